-- Compiles the engine's Lua to bytecode and prints it as C initialisers, so that a battle starts without
-- reading or parsing any. runtime/dialect/tables.lua becomes the module "dialect.tables".
-- Usage: luajit embed.lua FILE...

for _, file in ipairs(arg) do
    local module = file:gsub("^runtime/", ""):gsub("%.lua$", ""):gsub("/", ".")
    local source = assert(io.open(file, "rb")):read("*a")
    local bytecode = string.dump(assert(load(source, "=[engine] " .. module)))
    local escaped = bytecode:gsub(".", function(byte) return ("\\%03o"):format(byte:byte()) end)
    print(('{"%s", %d, "%s"},'):format(module, #bytecode, escaped))
end
