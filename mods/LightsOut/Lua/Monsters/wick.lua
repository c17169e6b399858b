name = "Wick"
sprite = "wick"
hp = 40
atk = 3
def = 0
check = "Burns at one end, so far."
cancheck = true
canspare = false
commands = { "Blow" }
comments = { "Wick stifles a yawn.", "It smells of birthdays." }
dialogbubble = "right"
randomdialogue = { "Five more minutes.", "I'm not even tired." }

local flame ---@type cyf.sprite?
local size, wind = 1, 0

local function light_flame()
    local made = CreateSprite("flame")
    made.SetParent(monstersprite)
    made.SetPivot(0.5, 0)
    made.SetAnchor(0.5, 1)
    made.MoveTo(0, -12)
    made.shader.Set("effects", "fire") -- Shaders/effects/fire.glsl
    return made
end

-- The encounter calls this on every frame. It returns how large the flame is, from 0 to 1.
---@return number
function Burn()
    if not isactive then size = size * 0.95 end
    flame = flame or light_flame()
    wind = wind * 0.98
    if flame.isactive then
        flame.Scale(size, size)
        flame.shader.SetFloat("wind", wind)
    end
    return size
end

function HandleCustomCommand()
    wind = 1
    size = math.max(size - 0.25, 0.5)
    canspare = size == 0.5
    BattleDialog(canspare and "You blow again.\nWick can hardly keep his eyes open." or "You blow.\nWick gutters.")
end
