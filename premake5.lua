-- Debian 12 has only premake4, which runs this file once the newer names are mapped onto its own.
if not workspace then
    workspace = solution
    filter = function(term) configuration((term:gsub("^%a+:", ""):gsub("^$", "*"))) end
    symbols = function() flags "Symbols" end
    os.target = os.get
end

-- Each module is a library that may use only those after it.
local modules = {
    "app", "frontend", "testing", "check", "session", "script", "dialect", "battle", "text", "render", "scene",
    "audio", "assets", "files", "platform", "input", "base",
}
local packages = "luajit physfs stb glfw3 epoxy openal sndfile expat libutf8proc libcjson libdeflate"
local libraries = {
    "luajit-5.1", "physfs", "z", "deflate", "epoxy", "openal", "sndfile", "expat", "utf8proc", "cjson",
}

-- Windows means mingw-w64. Whatever is not listed is taken to be like Linux.
local systems = {
    linux = { libraries = { "glfw", "X11", "Xext" }, options = {} },
    macosx = { libraries = { "glfw" }, options = { "-D_DARWIN_C_SOURCE" } },
    windows = {
        libraries = { "glfw3", "gdi32", "shell32" },
        options = { "-Wa,-muse-unaligned-vector-move" }, -- GCC cannot align its stack for AVX there
    },
}
local target = systems[os.target()] or systems.linux

-- Asks of each package by itself, since on some systems a few have no pkg-config file.
local function pkg_config(option)
    local flags = {}
    for name in packages:gmatch("%S+") do
        local pipe = assert(io.popen("pkg-config --silence-errors " .. option .. " " .. name))
        flags[#flags + 1] = pipe:read("*a"):match("%S.*%S")
        pipe:close()
    end
    return table.concat(flags, " ")
end

local function output_to(folder)
    for _, name in ipairs { "release", "sanitize", "fuzz" } do
        filter("configurations:" .. name)
        targetdir("build/" .. name .. "/" .. folder)
    end
    filter ""
end

local function has_sources(folder)
    return #os.matchfiles(folder .. "/**.c") > 0
end

local function program(name, folder)
    project(name)
    kind "ConsoleApp"
    language "C"
    output_to(folder)
    for _, module in ipairs(modules) do
        if has_sources("runtime/" .. module) then links(module) end
    end
    links(libraries)
    links(target.libraries)
    links { "m", "pthread" }
end

workspace "understudy"
configurations { "release", "sanitize", "fuzz" }
location "build/make"
objdir "build/objects"
symbols "On"
includedirs { "runtime", "build/generated" }
defines { "_XOPEN_SOURCE=700" }
buildoptions {
    "-std=c11", "-Wall", "-Wextra", "-Wshadow", "-Wstrict-prototypes", "-Wvla",
    "-ffp-contract=off", -- fused multiply-adds would make replays depend on the processor
    "-fexceptions", -- Lua errors unwind through C
    (pkg_config("--cflags"):gsub("%-I", "-isystem ")),
}
buildoptions(target.options)
linkoptions { pkg_config("--libs-only-L") }
filter "configurations:release"
buildoptions "-O2"
filter "configurations:sanitize"
buildoptions { "-O1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all" }
linkoptions "-fsanitize=address,undefined"
filter "configurations:fuzz" -- needs clang
buildoptions { "-O1", "-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow", "-fno-sanitize-recover=all" }
linkoptions "-fsanitize=fuzzer,address,undefined"
filter ""

for _, module in ipairs(modules) do
    if has_sources("runtime/" .. module) then
        project(module)
        kind "StaticLib"
        language "C"
        output_to "lib"
        files("runtime/" .. module .. "/**.c")
        excludes "runtime/app/main.c"
    end
end

if os.isfile("runtime/app/main.c") then
    program("understudy", "")
    files "runtime/app/main.c"
end

-- The programs that make the default pack from its sources.
for _, name in ipairs { "paint", "synth" } do
    if has_sources("tools/" .. name) then
        project(name)
        kind "ConsoleApp"
        language "C"
        output_to "tools"
        includedirs "tools"
        files("tools/" .. name .. "/*.c")
        links { "base", "utf8proc", "sndfile", "m" }
    end
end

project "test-support"
kind "StaticLib"
language "C"
output_to "lib"
includedirs "tests"
files "tests/support/*.c"

for _, folder in ipairs(os.matchdirs("tests/*")) do
    local name = path.getname(folder)
    if #os.matchfiles(folder .. "/*_test.c") > 0 then
        project("test-" .. name)
        links "test-support"
        program("test-" .. name, "tests")
        targetname(name)
        includedirs "tests"
        files(folder .. "/*.c")
        links "cmocka"
    end
end

program("bench", "")
includedirs "tests"
files { "bench/*.c", "tests/memory/footprint.c" }

-- Only tools/fuzz.sh builds this.
if os.getenv("FUZZING") then
    program("fuzzer", "")
    includedirs "tests"
    files "tests/fuzz/**.c"
    excludes "tests/fuzz/*_test.c"
end
