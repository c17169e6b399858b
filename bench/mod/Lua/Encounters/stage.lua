-- An empty battle. Each benchmark sets `count` and starts one of the waves, or calls a library.
enemies, enemypositions, nextwaves = {}, {}, {}
encountertext, wavetimer, arenasize = "Places.", math.huge, { 155, 130 }
count, volleys = 0, 0
