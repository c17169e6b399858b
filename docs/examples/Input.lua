-- In the encounter script:
function Update()
    if Input.GetKey("Space") == 1 then -- on the frame when it goes down
        DEBUG("Jump!") -- prints Jump!
    end
end
