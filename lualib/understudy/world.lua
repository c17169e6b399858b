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

-- The channel of an object's refs, which are cleared after `finalize` so that their own listeners get that first.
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
---@field channels table<any, world.Channel>|false by event

---- Listeners ----

--- One event's subscriptions. A cancelled one stays until half are, so that cancelling takes constant time.
---@class world.Channel
---@field subscriptions world.Subscription[]
---@field live integer

---@class world.Subscription
---@field channel world.Channel
---@field listener function|world.Ref|false

---@param record world.Record
---@param event any
---@param listener function|world.Ref
---@return world.Subscription
local function subscribe(record, event, listener)
    local channels = record.channels or {}
    local channel = channels[event] or { subscriptions = {}, live = 0 }
    record.channels, channels[event] = channels, channel
    local subscription = { channel = channel, listener = listener }
    channel.subscriptions[#channel.subscriptions + 1] = subscription
    channel.live = channel.live + 1
    return subscription
end

---@param subscription world.Subscription
local function cancel(subscription)
    if not subscription.listener then return end
    local channel = subscription.channel
    subscription.listener, channel.live = false, channel.live - 1
    if channel.live * 2 > #channel.subscriptions then return end
    local kept = {} -- a new list, since the old one may be being walked
    for _, other in ipairs(channel.subscriptions) do
        if other.listener then kept[#kept + 1] = other end
    end
    channel.subscriptions = kept
end

---@param record world.Record
---@param event any
---@return world.Channel?
local function channel_of(record, event)
    return record.channels and record.channels[event] or nil
end

---@param record world.Record
---@param event any
---@param ... any
local function emit(record, event, ...)
    local channel = channel_of(record, event)
    if not channel then return end
    local subscriptions = channel.subscriptions
    for i = 1, #subscriptions do
        local listener = subscriptions[i].listener
        if listener then listener(...) end
    end
end

---@param event any
---@param listener any
local function check_listener(event, listener)
    if event == nil or type(listener) ~= "function" then error("on needs an event and a function", CALLER + 1) end
end

---- Update order ----
-- The order is held as a few sorted runs, each under half as long as the one before, and merged into one at each
-- tick. So a spawn never shifts or renumbers the other objects, and `idx` is a few binary searches.

---@param a world.Record
---@param b world.Record
---@return boolean
local function precedes(a, b)
    return a.priority > b.priority or a.priority == b.priority and a.serial < b.serial
end

---@param runs world.Record[][]
local function merge_last_two(runs)
    local right, left = table.remove(runs), runs[#runs]
    local merged, l, r = {}, 1, 1
    for i = 1, #left + #right do
        local a, b = left[l], right[r]
        if not b or a and precedes(a, b) then merged[i], l = a, l + 1 else merged[i], r = b, r + 1 end
    end
    runs[#runs] = merged
end

---@param runs world.Record[][]
---@param record world.Record
local function insert(runs, record)
    local run = runs[#runs]
    if #run == 0 or precedes(run[#run], record) then run[#run + 1] = record else runs[#runs + 1] = { record } end
    while #runs > 1 and #runs[#runs] * 2 >= #runs[#runs - 1] do
        merge_last_two(runs)
    end
end

---@param runs world.Record[][]
---@return world.Record[]
local function merge_all(runs)
    while #runs > 1 do
        merge_last_two(runs)
    end
    return runs[1]
end

---@param runs world.Record[][]
---@param record world.Record
---@return integer
local function position_in(runs, record)
    local position = 1
    for _, run in ipairs(runs) do
        local low, high = 0, #run
        while low < high do
            local middle = math.ceil((low + high) / 2)
            if precedes(run[middle], record) then low = middle else high = middle - 1 end
        end
        position = position + low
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
        return object._record.state ~= FINALIZED and position_in(object.world._runs, object._record) or nil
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
    check_listener(event, listener)
    if self._record.state ~= FINALIZED then subscribe(self._record, event, listener) end
    return self
end

--- Undoes one `on`, or with no listener all of the event's. A removed listener is not called again, even by an
--- `emit` that is under way.
---@param event any
---@param listener function?
---@return world.Object self
function Object:off(event, listener)
    local channel = channel_of(self._record, event)
    local subscriptions = channel and channel.subscriptions or {}
    for i = #subscriptions, 1, -1 do
        local is_match = subscriptions[i].listener == listener
        if is_match or listener == nil then cancel(subscriptions[i]) end
        if is_match then break end
    end
    return self
end

---@param event any
---@param ... any
---@return world.Object self
function Object:emit(event, ...)
    emit(self._record, event, ...)
    return self
end

--- With no event, counts them all, and one more for each end of a ref.
---@param event any?
---@return integer
function Object:listenerCount(event)
    local count = 0
    for name, channel in pairs(self._record.channels or {}) do
        if event == nil or name == event then count = count + channel.live end
    end
    return count
end

---- Refs ----

---@class world.Ref
---@field object world.Object
---@field package owner world.Object
---@field package field any
---@field package subscriptions world.Subscription[]|false false once cleared
local Ref = {}
Ref.__index = Ref

--- Listens to the other object for as long as this ref lasts.
---@param event any
---@param listener function
---@return world.Ref self
function Ref:on(event, listener)
    check_listener(event, listener)
    local subscriptions = self.subscriptions
    if subscriptions then table.insert(subscriptions, subscribe(self.object._record, event, listener)) end
    return self
end

--- Removes its listeners and its owner's field.
function Ref:clear()
    for _, subscription in ipairs(self.subscriptions or {}) do
        cancel(subscription)
    end
    self.subscriptions = false
    if self.owner[self.field] == self then self.owner[self.field] = nil end
end

---@param record world.Record
local function release_refs(record)
    local channel = channel_of(record, RELEASE)
    for _, subscription in ipairs(channel and channel.subscriptions or {}) do
        local ref = subscription.listener --[[@as world.Ref|false]]
        if ref then ref:clear() end
    end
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
    if other and not is_object(other) then error("ref needs a spawned object or nil", CALLER) end
    local old = rawget(self, field)
    if getmetatable(old) == Ref and old.owner == self then
        if old.object == other then return old end
        old:clear()
    end
    self[field] = nil
    if not other or other._record.state == FINALIZED or self._record.state == FINALIZED then return nil end
    local ref = setmetatable({ object = other, owner = self, field = field, subscriptions = false }, Ref)
    ref.subscriptions = { subscribe(self._record, RELEASE, ref), subscribe(other._record, RELEASE, ref) }
    self[field] = ref
    return ref
end

---- Worlds ----

---@class world.World
---@field package _runs world.Record[][]
---@field package _destroyed world.Record[]
---@field package _spawned integer
---@field package _is_stale boolean whether some priority has changed
local World = { Object = Object }
World.__index = World

---@return world.World
function World.new()
    return setmetatable({ _runs = { {} }, _destroyed = {}, _spawned = 0, _is_stale = false }, World)
end

--- Makes an object, which is first updated by the next tick to begin.
---@param class world.Object
---@param ... any for its `spawn` method
---@return world.Object
function World:spawn(class, ...)
    local metatable = type(class) == "table" and rawget(class, "_metatable")
    if not metatable then error("world:spawn needs a class made by World.Object:extend", CALLER) end
    self._spawned = self._spawned + 1
    local object = setmetatable({ world = self, _record = false }, metatable)
    local priority = checked(class.updatePriority)
    local record = {
        object = object, priority = priority, wanted = priority, serial = self._spawned, state = ALIVE,
        is_placed = false, channels = false,
    }
    object._record = record
    if object.spawn then object:spawn(...) end
    record.is_placed = true
    insert(self._runs, record)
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
    local record = record_in(self, object)
    if record.state ~= ALIVE then return false end
    record.state = DESTROYED
    self._destroyed[#self._destroyed + 1] = record
    if object.destroy then object:destroy() end
    emit(record, "destroy")
    return true
end

--- Gives a destroyed object its place back, and emits `revive`.
---@param object world.Object
---@return boolean changed false if it is alive, or already finalized
function World:revive(object)
    local record = record_in(self, object)
    if record.state ~= DESTROYED then return false end
    record.state = ALIVE
    emit(record, "revive")
    return true
end

--- A new list of the living objects, in update order.
---@return world.Object[]
function World:objects()
    local objects = {}
    for _, record in ipairs(merge_all(self._runs)) do
        if record.state == ALIVE then objects[#objects + 1] = record.object end
    end
    return objects
end

---@param world world.World
local function sort_afresh(world)
    local runs = { {} }
    for _, record in ipairs(merge_all(world._runs)) do
        record.priority = record.wanted
        insert(runs, record)
    end
    world._runs, world._is_stale = runs, false
end

--- Removes the finalized. They are found by search, since reading every record costs a large world its cache.
---@param world world.World
local function drop_finalized(world)
    local records, kept, is_gone = merge_all(world._runs), {}, {}
    for i = 1, #records do
        is_gone[i] = false
    end
    for _, record in ipairs(world._destroyed) do
        local position = position_in(world._runs, record)
        if records[position] == record then is_gone[position] = record.state == FINALIZED end
    end
    for i = 1, #records do
        if not is_gone[i] then kept[#kept + 1] = records[i] end
    end
    world._runs = { kept }
end

---@param record world.Record
local function update(record)
    local object = record.object
    local method = object.update
    if method then method(object) end
    if record.channels and record.state == ALIVE then emit(record, "update") end
end

---@param world world.World
local function finalize_destroyed(world)
    for _, record in ipairs(world._destroyed) do -- including any that these listeners destroy
        if record.state == DESTROYED then
            record.state = FINALIZED
            emit(record, "finalize")
            release_refs(record)
            record.channels = false
        end
    end
    drop_finalized(world)
    world._destroyed = {}
end

--- Updates every living object, then finalizes the destroyed.
function World:tick()
    if self._is_stale then sort_afresh(self) end
    local records = merge_all(self._runs)
    for i = 1, #records do
        if records[i].state == ALIVE then update(records[i]) end
    end
    if #self._destroyed > 0 then finalize_destroyed(self) end
end

return World
