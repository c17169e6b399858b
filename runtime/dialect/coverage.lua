-- How often each line has run. Emitted code adds to a file's counters directly.
local coverage = {}

---@type string[], table<string, table<integer, integer>>
local files, counters = {}, {}

---@param file string
---@return table<integer, integer> hits by line
function coverage.counters(file)
    if not counters[file] then files[#files + 1], counters[file] = file, {} end
    return counters[file]
end

---@return (string|integer)[] rows the file, the line and its hits, for each counted line in turn
function coverage.rows()
    local rows = {}
    for _, file in ipairs(files) do
        local lines = {}
        for line in pairs(counters[file]) do lines[#lines + 1] = line end
        table.sort(lines)
        for _, line in ipairs(lines) do
            local count = #rows
            rows[count + 1], rows[count + 2], rows[count + 3] = file, line, counters[file][line]
        end
    end
    return rows
end

return coverage
