-- For a process whose memory is measured from outside.
enemies, enemypositions, nextwaves = {}, {}, {}
encountertext, wavetimer, arenasize = "Places.", math.huge, { 155, 130 }
count = 200000
