-- The encounter that `understudy theater` opens for a mod with no catalogue. None of the mod's scripts run in it.

encountertext = ""
enemies = {}
enemypositions = {}
nextwaves = {}
