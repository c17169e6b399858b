-- The Lua side of the work limit, which budget.c explains.
local native = require "dialect.native"

local LONGEST_UNRESERVED = 4096

local budget = {}

-- Work that may be done before C is asked for more. Every emitted function shares this upvalue.
local fuel = 0

---Exists to be the function whose first upvalue is the fuel.
---@return number
function budget.fuel()
    return fuel
end

---For emitted code, or a function that is too hot to call `spend`: makes its first upvalue the fuel.
---@generic T: function
---@param spender T
---@return T spender
function budget.share_fuel(spender)
    debug.upvaluejoin(spender, 1, budget.fuel, 1)
    return spender
end

---Called once the fuel is negative. Raises if a limit has been passed.
local function refuel()
    fuel = native.refuel(-fuel)
end
budget.refuel = refuel
jit.off(refuel) -- or a trace recorded at the wrong moment would take this rare path as its usual one

---@param work number in turns of a short loop; not negative
function budget.spend(work)
    fuel = fuel - work
    if fuel < 0 then refuel() end
end

---Charges for copying or scanning bytes, or for moving a table's elements.
---@param count number
function budget.spend_bulk(count)
    fuel = fuel - count * (1 / 16)
    if fuel < 0 then refuel() end
end

---Charges for a string that is about to be built. Only a long one is worth checking the memory for.
---@param bytes number
function budget.spend_on_string(bytes)
    if bytes > LONGEST_UNRESERVED then native.reserve(bytes) else budget.spend_bulk(bytes) end
end

return budget
