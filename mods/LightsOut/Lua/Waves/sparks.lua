local sparks, frame = {}, 0

function Update()
    frame = frame + 1
    if frame % 14 == 1 then
        local spark = CreateProjectileAbs("spark", 320, 385)
        spark.sprite.shader.Set("effects", "fire")
        spark.SetVar("speed_x", math.random() * 2.6 - 1.3)
        spark.SetVar("speed_y", 2)
        sparks[#sparks + 1] = spark
    end
    for i = #sparks, 1, -1 do
        local spark = sparks[i]
        spark.SetVar("speed_y", math.max(spark.GetVar("speed_y") - 0.12, -3))
        spark.Move(spark.GetVar("speed_x"), spark.GetVar("speed_y"))
        if spark.absy < 80 then table.remove(sparks, i).Remove() end
    end
    Encounter.SetVar("sparks", sparks)
end
