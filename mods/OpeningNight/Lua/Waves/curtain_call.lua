-- Once the play is over, roses fly up from the stalls. They are green, so they heal.

local stagecraft = require "stagecraft"

local GRAVITY = 260
local STALLS = -110 -- below the box, where a rose starts and ends

Arena.Resize(260, 130)

local function throw_rose()
    local x, drift, lift = math.random(-110, 110), math.random(-30, 30), math.random(240, 330)
    local rose = CreateProjectile("rose", x, STALLS)

    stagecraft.animate(function(age)
        if not rose.isactive then return true end -- it was caught
        rose.MoveTo(x + drift * age, STALLS + lift * age - GRAVITY * age * age / 2)
        rose.sprite.rotation = -6 * drift * age
        rose.sprite.alpha = (rose.y - STALLS) / 40
        if rose.y < STALLS then rose.Remove() end
    end)
end

stagecraft.every(0.25, throw_rose)

Update = stagecraft.update

---@param rose cyf.projectile the bullet that touched the soul
function OnHit(rose)
    Player.Heal(1)
    rose.Remove()
end
