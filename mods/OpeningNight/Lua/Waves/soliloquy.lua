-- His speech drifts across the box, word by word. A wave's file runs afresh each time the wave starts.

local stagecraft = require "stagecraft"

local SPEECH = { "to", "beam", "or", "not", "to", "beam", "alas", "woe", "hark", "fie" }
local SPEED = 105 -- pixels a second
local WINGS = 165 -- how far from the centre a word enters and leaves
local FADE = 30 -- over how many pixels it appears and vanishes

Arena.Resize(260, 130)

---@param count integer
local function speak(count)
    -- Every third word is aimed, so that standing still does not work.
    local height = count % 3 == 0 and Player.y or math.random(-54, 54)
    local word = CreateProjectile("words/" .. SPEECH[(count - 1) % #SPEECH + 1], WINGS, height)
    word.sprite.alpha = 0

    stagecraft.animate(function(age)
        local x = WINGS - SPEED * age
        word.MoveTo(x, height + 6 * math.sin(age * 4))
        word.sprite.alpha = (WINGS - math.abs(x)) / FADE
        if x < -WINGS then word.Remove() end
        return not word.isactive
    end)
end

stagecraft.every(0.4, speak)

Update = stagecraft.update

-- Called on every frame in which a bullet touches the soul. Hurt does nothing while the soul is blinking.
function OnHit()
    Player.Hurt(2)
end
