-- In a wave script:
local has_warned = false

function Update()
    if Time.wave > 0.5 and not has_warned then
        has_warned = true
        DEBUG("Half a second has gone") -- prints Half a second has gone
    end
end
