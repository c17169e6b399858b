-- In a wave script:
local bullet = CreateProjectile("ut-heart", 0, 60)
bullet["damage"] = 3 -- a variable of your own

function Update()
    if bullet.isactive then bullet.Move(0, -2) end
end

function OnHit(hit)
    Player.Hurt(hit["damage"])
    hit.Remove()
    DEBUG(Player.hp) -- prints 17
end
