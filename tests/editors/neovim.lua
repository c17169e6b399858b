-- Run by tests/editors/run, in a new mod, with the manual's lines as init.lua.
local function wait(what, probe)
    assert(vim.wait(60000, probe, 20), "gave up waiting for " .. what)
end

local function set_line(text)
    vim.api.nvim_buf_set_lines(0, 0, 1, false, { text })
end

local function ask(method, column)
    vim.api.nvim_win_set_cursor(0, { 1, column })
    local replies = vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 60000)
    return select(2, next(replies)).result
end

vim.cmd.edit(vim.fn.glob("Lua/Waves/*.lua", false, true)[1])
wait("the server", function() return vim.lsp.get_clients { bufnr = 0 }[1] ~= nil end)
local client = vim.lsp.get_clients { bufnr = 0 }[1]

local line = 'DEBUG("é😀") CreateSprite("dorp")'
set_line(line)
wait("a finding", function() return vim.diagnostic.get(0)[1] ~= nil end)
local found = vim.diagnostic.get(0)[1]
assert(line:sub(found.col + 1, found.end_col) == '"dorp"', vim.inspect(found))
assert(found.message:find 'the nearest name is "drop"' and found.severity == vim.diagnostic.severity.ERROR)

local inside = line:find "dorp"
local drop = vim.iter(ask("textDocument/completion", inside)):find(function(item) return item.label == "drop" end)
vim.lsp.util.apply_text_edits({ drop.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
assert(vim.api.nvim_get_current_line() == line:gsub("dorp", "drop"))
wait("the finding to go", function() return #vim.diagnostic.get(0) == 0 end)

assert(ask("textDocument/hover", inside).contents.value:find "Sprites/drop.png.*data:image/png")

set_line 'require "understudy.anim"'
vim.api.nvim_win_set_cursor(0, { 1, 12 })
vim.lsp.buf.definition()
wait("the jump", function() return vim.api.nvim_buf_get_name(0):find "understudy/anim.lua$" ~= nil end)

client:stop()
wait("the server to end", function() return client:is_stopped() end)
