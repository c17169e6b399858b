-- A workload for understudy.world. Every frame, each object moves and hears a neighbour's event, while one in a
-- hundred is destroyed and replaced. The encounter's `objects` says how many there are.

local World = require "understudy.world"

enemies, enemypositions, nextwaves, encountertext = {}, {}, {}, ""

local LIFETIME, PRIORITIES = 100, 8

local world = World.new()
local slots, totals = {}, { updates = 0, heard = 0 }

local Particle = World.Object:extend {}

local function hear()
    totals.heard = totals.heard + 1
end

function Particle:spawn(slot, age)
    self.slot, self.age, self.x, self.updatePriority = slot, age, 0, slot % PRIORITIES
    slots[slot] = self
end

function Particle:update()
    if not self.leader then self:ref("leader", slots[self.slot % objects + 1]):on("update", hear) end
    self.x, self.age, totals.updates = self.x + 1, self.age + 1, totals.updates + 1
    if self.age >= LIFETIME then world:destroy(self) end
end

function Particle:destroy()
    world:spawn(Particle, self.slot, 0)
end

function EncounterStarting()
    State("NONE")
end

function Update()
    for slot = #slots + 1, objects do
        world:spawn(Particle, slot, slot % LIFETIME)
    end
    world:tick()
    if Time.frameCount % LIFETIME == 0 then DEBUG(totals.updates .. " updates, " .. totals.heard .. " events heard") end
end
