-- Answers the questions of inspection.h. Each function takes the stack frame that it is about, and the words of the
-- question, and gives a list of rows.
local chunks = require "dialect.chunks"
local crossing = require "script.crossing"
local describe = require "script.tools.describe"
local environments = require "script.environments"
local errors = require "dialect.errors"
local locals = require "dialect.locals"
local native = require "dialect.native"
local scripts = require "dialect.scripts"
local values = require "dialect.values"

local ENCOUNTER_ID = 1
local MOST_FRAMES, PAGE = 200, 1000
local LINE_WIDTH, STRING_WIDTH = 100, 4000

---@class Scope where a question is asked
---@field frame? Frame
---@field script Script
---@field globals any the _ENV there

---@type any[] what changes gave, since those cannot be evaluated again in order to be opened
local kept_results = {}

---@param frame Frame
---@return any
local function environment_of(frame)
    local variable = locals.find(locals.of_frame(frame), "_ENV")
        or locals.find(locals.upvalues(frame.callee, frame.emitted_line), "_ENV")
    return variable and variable.get()
end

---A function that uses no global does not say whose it is. It is then taken to be of a script that ran its file.
---@param file string
---@param environment any
---@param running Script
---@return Script
local function script_of(file, environment, running)
    local likeliest = running.keepers[file] and running
    for _, script in pairs(environments.by_id) do
        if script.globals == environment then return script end
        if script.keepers[file] and likeliest ~= running and script.id > (likeliest and likeliest.id or 0) then
            likeliest = script
        end
    end
    return likeliest or running
end

---@param frame Frame?
---@return Scope
local function scope_of(frame)
    local running = assert(scripts.running())
    if not frame then return { script = running, globals = running.globals } end
    local environment = environment_of(frame)
    local script = script_of(frame.file, environment, running)
    return { frame = frame, script = script, globals = environment or script.globals }
end

---@param lists Variable[][] the innermost first
---@param from? integer the first list that is wanted; those before it only hide names
---@return Variable[]
local function visible(lists, from)
    local all, seen = {}, { _ENV = true }
    for index, list in ipairs(lists) do
        for _, variable in ipairs(list) do
            if not seen[variable.name] and index >= (from or 1) then all[#all + 1] = variable end
            seen[variable.name] = true
        end
    end
    return all
end

---@param scope Scope
---@return Variable[][] lists the function's own locals, its upvalues, and the other locals of its file
local function lexical_variables(scope)
    local frame, script = scope.frame, scope.script
    if not frame then return { {}, {}, locals.of_file(script, script.file) } end
    local line = frame.emitted_line
    return { locals.of_frame(frame), locals.upvalues(frame.callee, line), locals.of_file(script, frame.file, line) }
end

---@param name any
---@param value any
---@return boolean
local function is_engine_object(name, value)
    return values.type(value) == "userdata" and (name == "Encounter" or describe.type(value) == name)
end

---@param scope Scope
---@param is_wanted fun(name: any, value: any): boolean
---@return Variable[]
local function globals_of(scope, is_wanted)
    return values.type(scope.globals) == "table" and describe.fields(scope.globals, is_wanted) or {}
end

---@type table<string, fun(scope: Scope): Variable[]>
local groups = {}

function groups.Locals(scope)
    return visible { lexical_variables(scope)[1] }
end

function groups.Upvalues(scope)
    return visible(lexical_variables(scope), 2)
end

function groups.Globals(scope)
    return globals_of(scope, function(name, value)
        if type(value) == "function" and native.function_place(value) then return true end
        return not is_engine_object(name, value) and not environments.is_api_name(scope.script.kind, name)
    end)
end

function groups.Engine(scope)
    return globals_of(scope, is_engine_object)
end

---@param scope Scope
---@param source string an expression, or statements
---@return any ...
local function run(scope, source)
    local environment = locals.environment(source, visible(lexical_variables(scope)), scope.globals)
    local chunk, failure = chunks.load("return " .. source, "debugger", false, environment)
    if not chunk then chunk, failure = chunks.load(source, "debugger", false, environment) end
    return values.results((chunk or error(failure))())
end

---@param list Variable[]
---@return Variable[] page whose last entry opens into the rest, if there are too many to show at once
local function first_page(list)
    if #list <= PAGE then return list end
    local page, rest = { unpack(list, 1, PAGE) }, {}
    for index = PAGE + 1, #list do rest[index - PAGE] = list[index] end
    page[PAGE + 1] = { name = "(more)", get = function() end, rest = rest }
    return page
end

---@param list Variable[]
---@param name string
---@return Variable|{rest: Variable[]}
local function find_part(list, name)
    return locals.find(list, name) or errors.raise("%s is no longer there", name)
end

---@param scope Scope
---@param root string see inspection.h
---@param ... string
---@return Variable[]
local function parts_at(scope, root, ...)
    local list
    if groups[root] then
        list = groups[root](scope)
    elseif string.sub(root, 1, 1) == "#" then
        list = describe.parts(kept_results[tonumber(string.sub(root, 2))])
    else
        list = describe.parts((run(scope, string.sub(root, 2))))
    end
    for _, name in ipairs { ... } do
        local part = find_part(first_page(list), name)
        list = part.rest or describe.parts(part.get())
    end
    return first_page(list)
end

---@param name string
---@param value any
---@return table row
local function value_row(name, value)
    local text = describe.text(value, type(value) == "string" and STRING_WIDTH or LINE_WIDTH)
    return { name = name, text = text, type = describe.type(value), has_parts = describe.has_parts(value) }
end

---@param name string
---@param ... any
---@return table[] rows just one
local function results_row(name, ...)
    if select("#", ...) == 1 then return { value_row(name, (...)) } end
    local texts = {}
    for index = 1, select("#", ...) do texts[index] = describe.text(select(index, ...), LINE_WIDTH) end
    return { { text = table.concat(texts, ", ") } }
end

---@type table<string, fun(scope: Scope, ...: string): table[]>
local questions = {}

function questions.parts(scope, ...)
    local rows = {}
    for index, part in ipairs(parts_at(scope, ...)) do
        local rest = part.rest --[[@as table?]]
        rows[index] = rest and { name = part.name, text = #rest .. " more", has_parts = true }
            or value_row(part.name, part.get())
    end
    return rows
end

function questions.value(scope, source)
    return results_row("=" .. source, run(scope, source))
end

function questions.text(scope, source)
    local value = run(scope, source)
    return { { text = type(value) == "string" and value or describe.text(value, LINE_WIDTH) } }
end

function questions.truth(scope, source)
    return run(scope, source) and { {} } or {}
end

---@param ... any
---@return table[]
local function keep_result(...)
    kept_results[#kept_results + 1] = ... or false
    return results_row("#" .. #kept_results, ...)
end

function questions.run(scope, source)
    return keep_result(run(scope, source))
end

function questions.set(scope, source, name, ...)
    local part = find_part(parts_at(scope, ...), name)
    if not part.set then errors.raise("%s cannot be changed", name) end
    part.set((run(scope, "(" .. source .. "\n)")))
    return { value_row(name, part.get()) }
end

function questions.failed_locals(scope)
    local rows, lists = {}, lexical_variables(scope)
    for _, variable in ipairs(scope.frame and visible { lists[1], lists[2] } or {}) do
        local value = variable.get()
        if type(value) ~= "function" then rows[#rows + 1] = value_row(variable.name, value) end
    end
    return rows
end

---@param has_failed boolean
---@param most integer
---@return Frame[]
local function stack(has_failed, most)
    if has_failed then return native.failed_frames() or {} end
    return most > 0 and native.stack_frames(most) or {}
end

local inspection = {}

---@param question string
---@param level integer of the frame, from 1
---@param has_failed boolean whether the stack is that of the battle's error, and not the present one
---@param ... string
---@return table[] rows
function inspection.answer(question, level, has_failed, ...)
    if question == "stack" then return stack(has_failed, MOST_FRAMES) end
    local scope = scope_of(stack(has_failed, level)[level])
    local succeeded, rows = crossing.enter(scope.script, questions[question], scope, ...)
    if not succeeded then errors.raise("%s", values.from_utf8(rows.message)) end
    if scope.frame and not has_failed then locals.write_back(scope.frame, level) end
    return rows
end

---@return Script
function inspection.running_script()
    return scripts.running() or environments.by_id[ENCOUNTER_ID]
end

return inspection
