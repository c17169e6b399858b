enemies, enemypositions = { "moth" }, { { 0, 0 } }
if Misc.FileExists "Saves/one.txt" then
    DEBUG(Misc.OpenFile("Saves/one.txt", "r").ReadLine(1))
    DEBUG(table.concat(Misc.OpenFile("Saves/two.bin", "r").ReadBytes(), " "))
    DEBUG(GetAlMightyGlobal "wins" .. " " .. tostring(Misc.FileExists "shipped.txt"))
else
    Misc.CreateDir "Saves"
    Misc.OpenFile("Saves/one.txt").Write "Zoë"
    Misc.OpenFile("Saves/two.bin").WriteBytes { 0, 255 }
    Misc.OpenFile("shipped.txt").Delete()
    SetAlMightyGlobal("wins", 3)
end
