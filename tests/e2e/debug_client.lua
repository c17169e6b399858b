-- Plays the editor for `understudy debug`.
local encode = require("json").encode
local ffi = require "ffi"
local t = require "harness"

ffi.cdef "int usleep(unsigned);"

local Client = {}
Client.__index = Client

-- Takes in the whole messages that have come.
function Client:receive()
    self.unread = self.unread .. (self.out:read "*a" or "")
    while true do
        local length, start = self.unread:match "^Content%-Length: (%d+)\r\n\r\n()"
        if not length or #self.unread < start + length - 1 then return end
        local message = t.json(self.unread:sub(start, start + length - 1))
        self.unread = self.unread:sub(start + length)
        if message.type == "response" then
            self.responses[message.request_seq] = message
        elseif message.event == "output" then
            self.output = self.output .. message.body.output
        elseif message.event == "stopped" or message.event == "exited" then
            table.insert(self.halts, message.body)
        end
    end
end

-- There are hundreds of requests, so this polls more finely than t.wait.
function Client:wait(what, probe)
    local deadline = os.time() + 60
    repeat
        self:receive()
        local value = probe()
        if value then return value end
        ffi.C.usleep(500)
    until os.time() > deadline
    error(("gave up waiting for %s\n%s%s"):format(what, self.output, t.read(t.path "debug.err")))
end

function Client:send_text(body)
    self.pipe:write("Content-Length: ", #body, "\r\n\r\n", body)
    self.pipe:flush()
end

-- Returns the whole response.
function Client:try(command, arguments)
    self.seq = self.seq + 1
    self:send_text(encode { seq = self.seq, type = "request", command = command, arguments = arguments })
    return self:wait("a response to " .. command, function() return self.responses[self.seq] end)
end

-- Returns the body of a response that must succeed.
function Client:request(command, arguments)
    local response = self:try(command, arguments)
    assert(response.success, response.message)
    return response.body
end

-- Each breakpoint is a line, or a table as the protocol has it.
function Client:break_at(path, ...)
    local breakpoints = {}
    for i, place in ipairs { ... } do breakpoints[i] = type(place) == "table" and place or { line = place } end
    return self:request("setBreakpoints", { source = { path = path }, breakpoints = breakpoints }).breakpoints
end

-- Headless, unless the arguments say otherwise.
function Client:launch(mod, arguments)
    arguments = arguments or {}
    arguments.mod, arguments.headless = mod, arguments.headless ~= false
    self:request("launch", arguments)
    self:request "configurationDone"
end

function Client:stack()
    local lines = {}
    for i, frame in ipairs(self:request("stackTrace", { threadId = 1 }).stackFrames) do
        lines[i] = ("%s %s:%d"):format(frame.name, frame.source and frame.source.name or "", frame.line)
    end
    return lines
end

-- Waits for the next stop, and gives "reason file:line"; or for the end, and gives "exited STATUS".
function Client:halt()
    self.event = self:wait("a stop", function() return table.remove(self.halts, 1) end)
    if self.event.exitCode then return "exited " .. self.event.exitCode end
    return self.event.reason .. " " .. self:stack()[1]:match "%S*$"
end

-- Sends one of the requests that make the battle go on, and waits as `halt` does.
function Client:go(command)
    self:request(command, { threadId = 1 })
    return self:halt()
end

function Client:evaluate(expression, context, frame)
    local body = self:request("evaluate", { expression = expression, context = context or "watch", frameId = frame })
    return body.result, body.variablesReference
end

local function find(list, name)
    for _, item in ipairs(list) do
        if item.name == name then return item.variablesReference end
    end
    error("there is no " .. name)
end

-- The reference that lies at the end of a scope's name and the names of its parts.
function Client:reference(frame, scope, ...)
    local reference = find(self:request("scopes", { frameId = frame }).scopes, scope)
    for _, name in ipairs { ... } do
        reference = find(self:request("variables", { variablesReference = reference }).variables, name)
    end
    return reference
end

-- Their texts by name.
function Client:parts(reference)
    local texts = {}
    for _, variable in ipairs(self:request("variables", { variablesReference = reference }).variables) do
        texts[variable.name] = variable.value
    end
    return texts
end

function Client:variables(...)
    return self:parts(self:reference(...))
end

function Client:set(reference, name, value)
    return self:request("setVariable", { variablesReference = reference, name = name, value = value }).value
end

function Client:digest()
    return self:wait("the digest", function() return self.output:match "digest (%x+)" end)
end

-- Runs a test with a server that has been initialized, and sees that it then ends well.
function Client.test(name, body)
    t.test(name, function()
        local self = setmetatable({ seq = 0, unread = "", output = "", responses = {}, halts = {} }, Client)
        local out, status = t.write(t.path "debug.out", ""), t.path "debug.status"
        self.out = io.open(out, "rb")
        self.pipe = io.popen(("%s timeout 120 %s debug >>%s 2>%s; echo $? >%s"):format(
            t.environment(), t.quote(t.program), out, t.path "debug.err", status), "w")
        local passed, why = xpcall(function()
            self:request("initialize", { adapterID = "understudy" })
            body(self)
            self:request "disconnect"
        end, function(e) return type(e) == "table" and e or debug.traceback(e, 2) end)
        self.pipe:close()
        self.out:close()
        if not passed then error(why, 0) end
        t.equal(t.read(status), "0\n")
    end)
end

return Client
