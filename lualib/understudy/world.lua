-- A world of objects that update in order, send events, and refer to each other without leaking.
--
--     local World = require "understudy.world"
--     local Spark = World.Object:extend { updatePriority = 1 }
--     function Spark:spawn(x, y) self.bullet = CreateProjectile("spark", x, y) end
--     function Spark:update() self.bullet.Move(0, -2) end
--     function Spark:destroy() self.bullet.Remove() end
--
--     local world = World.new()
--     world:spawn(Spark, 0, 60)
--     function Update() world:tick() end
--
-- This file needs no engine at all: copy it into Lua/Libraries to use it in Create Your Frisk.

local ALIVE, DESTROYED, FINALIZED = 1, 2, 3
local CALLER = 2
local BATCH = 64
local OWNERS = { _order = "a world from World.new", _record = "a spawned object", newest = "a ref" }

-- The event of an object's refs, which are cleared after `finalize` so that their own listeners get that first.
-- They subscribe in person: making a closure for each would keep LuaJIT from compiling the tick.
local RELEASE = "(release refs)"

--- What the world knows of an object, kept apart from the object's own fields.
---@class world.Record
---@field object world.Object
---@field priority number by which it is now ordered
---@field wanted number its updatePriority
---@field serial integer
---@field state integer
---@field is_placed boolean false during its `spawn` method
---@field listeners table<any, world.Subscription|false>|false the first of each event

--- Catches `world.tick()` for `world:tick()`, which would otherwise fail somewhere deep in this file.
---@param self any
---@param field string one that only the right kind of table has
---@param call string
local function check_self(self, field, call)
    if type(self) ~= "table" or rawget(self, field) == nil then
        error(string.format("write %s(...), with a colon, on %s", call, OWNERS[field]), CALLER + 1)
    end
end

---- Listeners ----

--- A link in the list of one event's listeners. A cancelled one keeps its `next`, for an emit that is standing on it.
---@class world.Subscription
---@field record world.Record of the object that is listened to
---@field event any
---@field listener function|world.Ref|false false once cancelled
---@field serial integer higher along the list
---@field previous world.Subscription for the first, the last
---@field next world.Subscription|false
---@field sibling world.Subscription|false the one that the same ref made before it

local subscribed = 0

---@param record world.Record
---@param event any
---@return world.Subscription|false|nil
local function first_of(record, event)
    return record.listeners and record.listeners[event]
end

--- A large world does not fit in the processor's cache, and every further table that a tick reads for an object costs
--- as much as the object's own. So all that a tick asks of a record is summed up in the object.
---@param record world.Record
local function sum_up_turn(record)
    local first = first_of(record, "update")
    local hearers = not first or first.next and first or first.listener --[[@as function]]
    record.object._turn = record.state == ALIVE and hearers
end

---@param record world.Record
---@param state integer
local function set_state(record, state)
    record.state = state
    sum_up_turn(record)
end

---@param record world.Record
---@param event any
---@param listener function|world.Ref
---@param sibling world.Subscription|false
---@return world.Subscription
local function subscribe(record, event, listener, sibling)
    local listeners = record.listeners or {}
    local first = listeners[event]
    subscribed = subscribed + 1
    local subscription = {
        record = record, event = event, listener = listener, serial = subscribed,
        previous = first and first.previous or false, next = false, sibling = sibling,
    }
    if first then first.previous.next = subscription else listeners[event], first = subscription, subscription end
    record.listeners, first.previous = listeners, subscription
    if event == "update" then sum_up_turn(record) end
    return subscription
end

---@param subscription world.Subscription
local function cancel(subscription)
    if not subscription.listener then return end
    local record, event, previous = subscription.record, subscription.event, subscription.previous
    local first, following = record.listeners[event], subscription.next
    if subscription == first then record.listeners[event] = following else previous.next = following end
    local heir = following or first --[[@as world.Subscription]]
    heir.previous, subscription.listener = previous, false
    if event == "update" then sum_up_turn(record) end
end

---@param first world.Subscription
---@param ... any
local function notify_all(first, ...)
    local subscription, newest = first, first.previous.serial ---@type world.Subscription|false, integer
    while subscription and subscription.serial <= newest do
        local listener = subscription.listener
        if listener then listener(...) end
        subscription = subscription.next
    end
end

--- A lone listener is called without a loop, which would keep LuaJIT from compiling the tick around it.
---@param record world.Record
---@param event any
---@param ... any
local function emit(record, event, ...)
    local first = first_of(record, event)
    if not first then return end
    local listener = first.listener --[[@as function]]
    if first.next then notify_all(first, ...) else listener(...) end
end

---@param event any
---@param listener any
local function check_listener(event, listener)
    if event == nil or type(listener) ~= "function" then error("on needs an event and a function", CALLER + 1) end
end

---- Update order ----
-- New objects wait in a few sorted runs, each under half as long as the one before, and join the order at the next
-- tick. So a spawn never shifts or renumbers the other objects, and `idx` is a few binary searches.

---@param a world.Object
---@param b world.Object
---@return boolean
local function precedes(a, b)
    local ours, theirs = a._record, b._record
    return ours.priority > theirs.priority or ours.priority == theirs.priority and ours.serial < theirs.serial
end

--- How many of a sorted list precede the object, which is known to be from `low` to `high`.
---@param list world.Object[]
---@param object world.Object
---@param low integer
---@param high integer
---@return integer
local function count_preceding(list, object, low, high)
    while low < high do
        local middle = math.ceil((low + high) / 2)
        if precedes(list[middle], object) then low = middle else high = middle - 1 end
    end
    return low
end

--- Likewise, but quickest when the answer is near `high`.
---@param list world.Object[]
---@param object world.Object
---@param high integer
---@return integer
local function count_preceding_from(list, object, high)
    local low, stride = high, 1
    while low > 0 and not precedes(list[low], object) do
        low, high, stride = math.max(low - stride, 0), low - 1, stride * 2
    end
    return count_preceding(list, object, low, high)
end

--- Works backwards, in place. Most of a long list is moved without being compared.
---@param list world.Object[]
---@param additions world.Object[]
local function merge_into(list, additions)
    local unmoved = #list
    for i = 1, #additions do
        list[unmoved + i] = additions[i]
    end
    for i = #additions, 1, -1 do
        local staying = count_preceding_from(list, additions[i], unmoved)
        for j = unmoved, staying + 1, -1 do
            list[j + i] = list[j]
        end
        list[staying + i], unmoved = additions[i], staying
    end
end

---@param runs world.Object[][]
local function merge_last_two(runs)
    local last = table.remove(runs)
    merge_into(runs[#runs], last)
end

---@param runs world.Object[][]
---@param object world.Object
local function insert(runs, object)
    local run = runs[#runs]
    if #run == 0 or precedes(run[#run], object) then run[#run + 1] = object else runs[#runs + 1] = { object } end
    while #runs > 1 and #runs[#runs] * 2 >= #runs[#runs - 1] do
        merge_last_two(runs)
    end
end

---@param runs world.Object[][]
---@return world.Object[]
local function merge_all(runs)
    while #runs > 1 do
        merge_last_two(runs)
    end
    return runs[1]
end

---@param world world.World
---@param object world.Object
---@return integer
local function position_of(world, object)
    local position = 1 + count_preceding(world._order, object, 0, #world._order)
    for _, run in ipairs(world._runs) do
        position = position + count_preceding(run, object, 0, #run)
    end
    return position
end

---@param priority any
---@return number
local function checked(priority)
    if type(priority) ~= "number" or priority ~= priority then
        error("updatePriority must be a number, not " .. tostring(priority), CALLER + 1)
    end
    return priority
end

---- Objects ----

---@class world.Object
---@field world world.World
---@field idx integer? its place in the update order, from 1; nil once finalized
---@field updatePriority number highest first; a change takes effect at the next tick
---@field spawn fun(self, ...: any)? gets the arguments of world:spawn
---@field update fun(self)?
---@field destroy fun(self)?
---@field package _record world.Record
---@field package _turn boolean|function|world.Subscription false unless alive; else who hears `update`, or true
---@field package _metatable table of a class's objects
---@field [string] any
local Object = { updatePriority = 0 }

--- `idx` and `updatePriority` are not stored in the object, so that a tick need neither write nor check them.
---@param class world.Object
---@return world.Object class
local function prepare_class(class)
    local metatable = {}
    function metatable.__index(object, key)
        if key == "updatePriority" then return object._record.wanted end
        if key ~= "idx" then return class[key] end
        return object._record.state ~= FINALIZED and position_of(object.world, object) or nil
    end
    function metatable.__newindex(object, key, value)
        if key ~= "updatePriority" then return rawset(object, key, value) end
        local record = object._record
        record.wanted = checked(value or class.updatePriority)
        if record.is_placed and record.wanted ~= record.priority then object.world._is_stale = true end
        if not record.is_placed then record.priority = record.wanted end
    end
    class._metatable = metatable
    return class
end
prepare_class(Object)

--- Makes a subclass with these fields and methods.
---@param fields table?
---@return world.Object
function Object:extend(fields)
    if type(self) ~= "table" or not rawget(self, "_metatable") then error("write Class:extend { ... }", CALLER) end
    local class = {}
    for key, value in pairs(fields or {}) do
        class[key] = value
    end
    return prepare_class(setmetatable(class, { __index = self }))
end

--- Listeners are called in the order added, with what `emit` was given.
---@param event any
---@param listener function
---@return world.Object self
function Object:on(event, listener)
    check_self(self, "_record", "object:on")
    check_listener(event, listener)
    if self._record.state ~= FINALIZED then subscribe(self._record, event, listener, false) end
    return self
end

--- Undoes one `on`, or with no listener all of the event's. A removed listener is not called again, even by an
--- `emit` that is under way.
---@param event any
---@param listener function?
---@return world.Object self
function Object:off(event, listener)
    check_self(self, "_record", "object:off")
    local first = first_of(self._record, event)
    local subscription = first and first.previous
    while subscription do
        local is_match = subscription.listener == listener
        if is_match or listener == nil then cancel(subscription) end
        subscription = not is_match and subscription ~= first and subscription.previous
    end
    return self
end

---@param event any
---@param ... any
---@return world.Object self
function Object:emit(event, ...)
    check_self(self, "_record", "object:emit")
    emit(self._record, event, ...)
    return self
end

--- With no event, counts them all, and one more for each end of a ref.
---@param event any?
---@return integer
function Object:listenerCount(event)
    check_self(self, "_record", "object:listenerCount")
    local count = 0
    for name, subscription in pairs(self._record.listeners or {}) do
        while subscription and (event == nil or name == event) do
            count, subscription = count + 1, subscription.next
        end
    end
    return count
end

---- Refs ----

---@class world.Ref
---@field object world.Object
---@field package owner world.Object
---@field package field any
---@field package newest world.Subscription|false the last that it made; false once cleared
local Ref = {}
Ref.__index = Ref

--- Listens to the other object for as long as this ref lasts.
---@param event any
---@param listener function
---@return world.Ref self
function Ref:on(event, listener)
    check_self(self, "newest", "ref:on")
    check_listener(event, listener)
    if self.newest then self.newest = subscribe(self.object._record, event, listener, self.newest) end
    return self
end

--- Removes its listeners and its owner's field.
function Ref:clear()
    check_self(self, "newest", "ref:clear")
    while self.newest do
        cancel(self.newest)
        self.newest = self.newest.sibling
    end
    if self.owner[self.field] == self then self.owner[self.field] = nil end
end

---@param record world.Record
local function release(record)
    local first = first_of(record, RELEASE)
    while first do
        Ref.clear(first.listener --[[@as world.Ref]])
        first = first_of(record, RELEASE)
    end
    record.listeners = false
end

---@param value any
---@return boolean
local function is_object(value)
    return type(value) == "table" and rawget(value, "_record") ~= nil
end

--- Sets `self[field]` to a ref to `other`, which clears itself when either of the two is finalized.
---@param field string
---@param other world.Object? nil only clears the field, as does an object that is already finalized
---@return world.Ref?
function Object:ref(field, other)
    check_self(self, "_record", "object:ref")
    if other and not is_object(other) then error("ref needs a spawned object or nil", CALLER) end
    local old = rawget(self, field)
    if getmetatable(old) == Ref and old.owner == self then
        if old.object == other then return old end
        old:clear()
    end
    self[field] = nil
    if not other or other._record.state == FINALIZED or self._record.state == FINALIZED then return nil end
    local ref = setmetatable({ object = other, owner = self, field = field, newest = false }, Ref)
    ref.newest = subscribe(other._record, RELEASE, ref, subscribe(self._record, RELEASE, ref, false))
    self[field] = ref
    return ref
end

---- Worlds ----

---@class world.World
---@field package _order world.Object[]
---@field package _runs world.Object[][] of those that have yet to join it
---@field package _is_ticking boolean whether some tick has begun walking the order and not ended
---@field package _destroyed world.Record[]
---@field package _finalized integer how many of those have been seen to
---@field package _spawned integer
---@field package _is_stale boolean whether some priority has changed
local World = { Object = Object }
World.__index = World

---@return world.World
function World.new()
    return setmetatable({
        _order = {}, _runs = { {} }, _is_ticking = false, _destroyed = {}, _finalized = 0, _spawned = 0,
        _is_stale = false,
    }, World)
end

--- Makes an object, which is first updated by the next tick to begin.
---@param class world.Object
---@param ... any for its `spawn` method
---@return world.Object
function World:spawn(class, ...)
    check_self(self, "_order", "world:spawn")
    local metatable = type(class) == "table" and rawget(class, "_metatable")
    if not metatable then error("world:spawn needs a class made by World.Object:extend", CALLER) end
    self._spawned = self._spawned + 1
    local object = setmetatable({ world = self, _record = false, _turn = true }, metatable)
    local priority = checked(class.updatePriority)
    local record = {
        object = object, priority = priority, wanted = priority, serial = self._spawned, state = ALIVE,
        is_placed = false, listeners = false,
    }
    object._record = record
    if object.spawn then object:spawn(...) end
    record.is_placed = true
    insert(self._runs, object)
    emit(record, "spawn")
    return object
end

---@param world world.World
---@param object any
---@return world.Record
local function record_in(world, object)
    if not is_object(object) or object.world ~= world then error("that is not an object of this world", CALLER + 1) end
    return object._record
end

--- Stops updating an object. Unless revived, it is finalized at the end of the current or next tick.
---@param object world.Object
---@return boolean changed false if it was already destroyed
function World:destroy(object)
    check_self(self, "_order", "world:destroy")
    local record = record_in(self, object)
    if record.state ~= ALIVE then return false end
    set_state(record, DESTROYED)
    self._destroyed[#self._destroyed + 1] = record
    if object.destroy then object:destroy() end
    emit(record, "destroy")
    return true
end

--- Gives a destroyed object its place back, and emits `revive`.
---@param object world.Object
---@return boolean changed false if it is alive, or already finalized
function World:revive(object)
    check_self(self, "_order", "world:revive")
    local record = record_in(self, object)
    if record.state ~= DESTROYED then return false end
    set_state(record, ALIVE)
    emit(record, "revive")
    return true
end

---@param world world.World
---@return world.Object[] objects a new list of them all, in order
local function copy_order(world)
    local objects = {}
    for i, object in ipairs(world._order) do
        objects[i] = object
    end
    merge_into(objects, merge_all(world._runs))
    return objects
end

--- A new list of the living objects, in update order.
---@return world.Object[]
function World:objects()
    check_self(self, "_order", "world:objects")
    local living = {}
    for _, object in ipairs(copy_order(self)) do
        if object._turn then living[#living + 1] = object end
    end
    return living
end

--- Brings the new objects into the order. A tick within a tick leaves the outer one its list.
---@param world world.World
local function settle(world)
    if world._is_ticking then world._order = copy_order(world) else merge_into(world._order, merge_all(world._runs)) end
    world._runs = { {} }
end

---@param world world.World
local function sort_afresh(world)
    local runs = { {} }
    for _, object in ipairs(world._order) do
        object._record.priority = object._record.wanted
        insert(runs, object)
    end
    world._order, world._is_stale = merge_all(runs), false
end

--- Looking an object up in a small set is much quicker than reading it.
---@param order world.Object[]
---@param records world.Record[] among them, those of all that are finalized
local function drop_finalized(order, records)
    local is_finalized, kept = {}, 0
    for _, record in ipairs(records) do
        is_finalized[record.object] = record.state == FINALIZED
    end
    for i = 1, #order do
        if not is_finalized[order[i]] then order[kept + 1], kept = order[i], kept + 1 end
    end
    for i = #order, kept + 1, -1 do
        order[i] = nil
    end
end

---@param record world.Record
local function finalize(record)
    record.state = FINALIZED
    emit(record, "finalize")
    release(record)
end

---@param world world.World
local function finalize_destroyed(world)
    local interrupted = world._destroyed[world._finalized] -- by an error in one of its listeners
    if interrupted then release(interrupted) end
    while world._finalized < #world._destroyed do -- including any that these listeners destroy
        world._finalized = world._finalized + 1
        local record = world._destroyed[world._finalized]
        if record.state == DESTROYED then finalize(record) end
    end
    settle(world)
    drop_finalized(world._order, world._destroyed)
    world._destroyed, world._finalized = {}, 0
end

---@param object world.Object
local function update(object)
    local method = object.update
    if method then method(object) end
    local turn = object._turn
    if type(turn) == "function" then turn() elseif type(turn) == "table" then notify_all(turn) end
end

--- The first loop only brings a batch into the processor's cache. Being short, it waits for several objects at once.
---@param order world.Object[]
local function update_all(order)
    for first = 1, #order, BATCH do
        local last = math.min(first + BATCH - 1, #order)
        for i = first, last do
            local _, _, _ = order[i]._turn, order[i]._record, order[i].world
        end
        for i = first, last do
            if order[i]._turn then update(order[i]) end
        end
    end
end

--- Updates every living object, then finalizes the destroyed.
function World:tick()
    check_self(self, "_order", "world:tick")
    settle(self)
    if self._is_stale then sort_afresh(self) end
    self._is_ticking = true
    update_all(self._order)
    self._is_ticking = false
    if #self._destroyed > 0 then finalize_destroyed(self) end
end

return World
