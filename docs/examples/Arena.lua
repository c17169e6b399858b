-- In a wave script:
Arena.Resize(300, 60) -- a wide, low corridor
Arena.outerColor = { 0, 1, 0 }

function EndingWave()
    DEBUG(Arena.currentwidth) -- prints 300
    Arena.outerColor = { 1, 1, 1 }
end
