-- The host as the engine's Lua sees it. native/ supplies the functions; the structs repeat those of
-- internal.h and fast_calls.c.
local ffi = require "ffi"

---@class Declaration
---@field owner_name string
---@field name string
---@field kind "method"|"property"|"indexer"|"handler"|"constant"
---@field writable boolean
---@field in_lua boolean
---@field late boolean the encounter gets it only after its top level
---@field yields boolean older profiles keep a global of this name that the mod has set

---@alias ValueShape "none"|"number"|"boolean"|"string"|"object"|"color"|"other"

---@class Shape a signature, for generating a fast path
---@field binding lightuserdata
---@field result ValueShape
---@field result_kind integer
---@field [integer] {type: ValueShape, optional: boolean, tells_nil: boolean}

---@class HostState
---@field running integer
---@field depth integer
---@field catching_depth integer
---@field text ffi.cdata*
---@field channels table<integer, number>

---@class Native
---@field bind fun(declaration: Declaration, sets: boolean): function, Shape?
---@field finish fun(receiver: Wrapper): any
---@field find_member fun(kind: integer, name: string): Declaration?
---@field suggest_member fun(kind: integer, name: string): string
---@field list_properties fun(kind: integer): Declaration[]
---@field list_globals fun(script_kind: integer?): Declaration[]
---@field note_use fun(declaration: Declaration)
---@field find_module fun(name: string): string?, string
---@field find_file fun(path: string): string?, string
---@field fail fun(failure: table)
---@field lenient fun(message: string)
---@field read_scene_settings fun()
---@field exceed_recursion fun(subject: string)
---@field classes table<integer, {name: string, class_name: string, is_global: boolean}> by kind, from 0
---@field host lightuserdata
---@field state lightuserdata
---@field fast_calls lightuserdata
---@field arena_centre lightuserdata
---@field sprite_life_at integer
---@field sprite_size_at integer
---@field most_depth integer
---@field is_fast boolean
---@field notes_uses boolean
---@field hides_arena boolean from all scripts but waves
---@field quirks table<string, boolean> by the names of base/quirks.c
local native = require "script.native"

ffi.cdef [[
typedef struct { uint32_t running; int depth, catching_depth; char text[256]; double channels[4]; } HostState;
typedef struct {
    double (*plain)(void *, double, void *);
    double (*numbers)(void *, double, void *, int, double, double, double, double);
    double (*strings)(void *, double, void *, int, const char *, const char *, double, double, double);
    double (*color)(void *, double, void *, int, double, double, double, double);
    double (*item_at)(void *, int, double);
} FastCalls;
]]

---@type table<string, integer>
local kinds = {}
for kind = 0, #native.classes do
    kinds[native.classes[kind].name] = kind
end

return {
    native = native,
    kinds = kinds,
    shared = ffi.cast("HostState *", native.state) --[[@as HostState]],
    calls = ffi.cast("FastCalls *", native.fast_calls) --[[@as table<string, function>]],
}
