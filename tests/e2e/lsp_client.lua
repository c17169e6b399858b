-- Plays the editor for `understudy lsp`.
local encode = require("json").encode
local t = require "harness"

local Client = {}
Client.__index = Client

function Client.uri(path)
    return "file://" .. path:gsub("[^%w/._~-]", function(c) return ("%%%02X"):format(c:byte()) end)
end

function Client:send_text(body)
    self.pipe:write("Content-Length: ", #body, "\r\n\r\n", body)
    self.pipe:flush()
end

function Client:notify(method, params)
    self:send_text(encode { jsonrpc = "2.0", method = method, params = params })
end

-- Takes in the whole messages that have come. `findings` has the latest for each URI.
function Client:receive()
    local text = t.read(self.out) or ""
    while true do
        local length, start = text:match("^Content%-Length: (%d+)\r\n\r\n()", self.at)
        if not length or #text < start + length - 1 then return end
        self.at = start + length
        local message = t.json(text:sub(start, self.at - 1))
        if message.method == "textDocument/publishDiagnostics" then
            self.findings[message.params.uri] = message.params.diagnostics
        else
            self.replies[message.method or type(message.id) == "number" and message.id or "null"] = message
        end
    end
end

function Client:wait(what, probe)
    return t.wait(what, function()
        self:receive()
        return probe()
    end)
end

-- Returns the whole reply.
function Client:request(method, params)
    self.id = self.id + 1
    self:send_text(encode { jsonrpc = "2.0", id = self.id, method = method, params = params })
    return self:wait("a reply to " .. method, function() return self.replies[self.id] end)
end

function Client:open(path, text)
    self:notify("textDocument/didOpen", { textDocument = { uri = Client.uri(path), version = 1, text = text } })
end

function Client:change(path, text)
    self:notify("textDocument/didChange",
        { textDocument = { uri = Client.uri(path), version = 2 }, contentChanges = { { text = text } } })
end

-- A file's findings once all that was sent has been handled, each as "line:from-to kind".
function Client:findings_in(path)
    self:request "test/nothing"
    local list = {}
    for i, found in ipairs(self.findings[Client.uri(path)] or {}) do
        local from, to = found.range.start, found.range["end"]
        list[i] = ("%d:%d-%d %s"):format(from.line, from.character, to.character, found.code)
    end
    return list
end

-- Asks about the place that "|" marks in an ASCII text. Gives nil for a null.
function Client:ask(what, path, marked)
    local before, after = marked:match "^(.*)|(.*)$"
    self:open(path, before .. after)
    local position = { line = select(2, before:gsub("\n", "")), character = #before:match "[^\n]*$" }
    local place = { textDocument = { uri = Client.uri(path) }, position = position }
    local reply = self:request("textDocument/" .. what, place)
    return type(reply.result) == "table" and next(reply.result) and reply.result or nil
end

-- Runs a test with a server that has been initialized, and sees that it then ends well.
function Client.test(name, body, capabilities)
    t.test(name, function()
        local self = setmetatable({ out = t.path "lsp.out", at = 1, id = 0, findings = {}, replies = {} }, Client)
        local status = t.path "lsp.status"
        self.pipe = io.popen(("%s lsp >%s; echo $? >%s"):format(t.quote(t.program), self.out, status), "w")
        local passed, why = xpcall(function()
            self:request("initialize", { capabilities = capabilities or {} })
            self:notify("initialized", {})
            body(self)
            self:request "shutdown"
            self:notify "exit"
        end, debug.traceback)
        self.pipe:close()
        assert(passed, why)
        t.equal(t.read(status), "0\n")
    end)
end

return Client
