-- What host.c keeps of the engine's Lua.
require "script.classes"

local environments = require "script.environments"
local variables = require "script.variables"
local wrappers = require "script.wrappers"

return {
    scripts = environments.by_id,
    globals = environments.globals_by_id,
    create = environments.create,
    run = environments.run,
    release = environments.release,
    evaluate = function(id, source) return require("script.tools.console").evaluate(id, source) end,
    caches = wrappers.caches,
    wrap = wrappers.wrap,
    handler = variables.find_handler,
    set_global = variables.set_global,
    set = require("dialect.tables").set,
    forget_bullets = require("script.bullets").forget,
}
