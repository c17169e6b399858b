-- Every animation in the mod, as data. Any script may require this.

local anim = require "understudy.anim"

local FOLDER = "plummet"

return {
    plummet = anim.define("plummet", {
        IDLE = { "stand", "sag", "stand", { "blink", 0.15 }, seconds = 0.45, folder = FOLDER },
        FLAP = { "flap", "stand", "flap", "cheer", seconds = 0.15, folder = FOLDER },
        BOW = { "flap", { "bow", 0.7 }, "flap", { "cheer", 0.5 }, seconds = 0.15, folder = FOLDER, next = "IDLE" },
        HURT = { "dazed-left", "dazed-right", "dazed-left", seconds = 0.3, folder = FOLDER, next = "IDLE" },
        WADDLE_L = { "lean-left", "flap", seconds = 0.15, folder = FOLDER },
        WADDLE_R = { "lean-right", "flap", seconds = 0.15, folder = FOLDER },
        DIVE_START = { "ready", "crouch", "spring", seconds = 0.3, folder = FOLDER, next = "DIVE" },
        DIVE = { "glide1", "glide2", seconds = 0.2, folder = FOLDER },
        DIVE_FAST = { "glide1", "glide2", "rush1", seconds = 0.1, folder = FOLDER, next = "DIVE_FAST_LOOP" },
        DIVE_FAST_LOOP = { "rush1", "rush2", seconds = 0.06, folder = FOLDER },
        DIVE_FAST_END = { { "slide", 0.4 }, "crouch", "cheer", seconds = 0.3, folder = FOLDER, next = "IDLE" },
        DIVE_DAMAGE = { { "slide", 0.4 }, "dazed-left", "dazed-right", seconds = 0.3, folder = FOLDER, next = "IDLE" },
    }),
    herring = anim.define("herring", {
        swim = { 1, 2, seconds = 0.12, folder = "herring" },
    }),
}
