encountertext = "Wick is up past his bedtime."
enemies = { "wick" }
enemypositions = { { 0, 10 } }
nextwaves = { "sparks" }
wavetimer = 6
arenasize = { 240, 130 }
autolinebreak = true

-- The wave lists its bullets here, so that each can give light.
sparks = {}

function EncounterStarting()
    Misc.ScreenShader.Set("effects", "darkness") -- Shaders/effects/darkness.glsl
    Misc.ScreenShader.SetFloat("gloom", 0.9)
    Update() -- so that the very first picture is lit
end

function Update()
    local wick = enemies[1] --[[@as cyf.script]]
    local size = wick.Call("Burn") --[[@as number]]
    local lights = { { 320, 385, 60 + 240 * size + 5 * math.sin(Time.time * 9), size } }
    for _, spark in ipairs(sparks) do
        if spark.isactive then lights[#lights + 1] = { spark.absx, spark.absy, 50, 0.9 } end
    end
    Misc.ScreenShader.SetVectorArray("lights", lights)
end
