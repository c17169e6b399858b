-- A short wave that makes one of everything, and has loops hot enough to be compiled.
local bullets, frame = {}, 0
local banner = CreateSprite("ut-heart", "Top")
local caption = CreateText({ "[instant]Volley " .. Time.frameCount }, { 320, 400 }, 200, "Top")

for i = 1, Encounter.GetVar("count") do
    bullets[i] = CreateProjectile("ut-heart", i - 100, 80)
    bullets[i].SetVar("fall", { speed = 1 + i % 3 })
end

function Update()
    for _, bullet in ipairs(bullets) do bullet.Move(0, -bullet.GetVar("fall").speed) end
    frame = frame + 1
    if frame == 10 then EndWave() end
end

function EndingWave()
    Encounter.SetVar("volleys", Encounter.GetVar("volleys") + 1)
    banner.Remove()
    caption.Remove()
end

function OnHit() end
