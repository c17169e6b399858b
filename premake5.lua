-- Debian 12 has only premake4, which runs this file once the newer names are mapped onto its own.
if not workspace then
    workspace = solution
    filter = function(terms) configuration(terms[1] and terms[1]:match ":(.*)" or "*") end
    symbols = function() flags "Symbols" end
    os.target = os.get
end

newoption { trigger = "into", value = "FOLDER", description = "Build there, rather than in build" }
local out = _OPTIONS.into or "build"

-- Each module is a library that may use only those after it.
local modules = {
    "app", "editor", "frontend", "testing", "check", "video", "session", "script", "dialect", "battle", "text",
    "render", "scene", "shaders", "audio", "assets", "files", "platform", "input", "base",
}

-- Each library's name for pkg-config, then its name for the linker on systems where pkg-config does not know it.
local libraries = {
    { "luajit", "luajit-5.1" },
    { "physfs", "physfs" },
    { "zlib", "z" },
    { "libdeflate", "deflate" },
    { "libarchive", "archive" },
    { "liblzma", "lzma" },
    { "liblz4", "lz4" },
    { "glfw3", "glfw" },
    { "epoxy", "epoxy" },
    { "openal", "openal" },
    { "sndfile", "sndfile" },
    { "ogg", "ogg" },
    { "expat", "expat" },
    { "libutf8proc", "utf8proc" },
    { "libcjson", "cjson" },
    { "libgif", "gif" },
    { "stb" }, -- only headers
}

-- Windows means mingw-w64. Whatever is not listed is taken to be like Linux.
local windows_prefix = os.getenv "WINDOWS_PREFIX" or os.getenv "MINGW_PREFIX" or "."
local systems = {
    linux = { libraries = { "X11", "Xext" } },
    macosx = { options = { "-D_DARWIN_C_SOURCE" } },
    windows = {
        libraries = { "gdi32", "shell32", "winmm" },
        options = {
            "-Wa,-muse-unaligned-vector-move", -- GCC cannot align its stack for AVX there
            "-DUTF8PROC_STATIC", -- which links with its DLL too
            ('-isystem "%s/include" -isystem "%s/include/stb"'):format(windows_prefix, windows_prefix),
        },
        link_options = {
            ('-L"%s/lib"'):format(windows_prefix),
            "-Wl,--stack,8388608", -- as on Linux; the limits on recursion count on it
        },
    },
}
local target = systems[os.target()] or systems.linux

-- Gives nil if there is no such package, or nothing to say.
local function pkg_config(options, name)
    local pipe = assert(io.popen(("pkg-config --silence-errors %s %s"):format(options, name)))
    local flags = pipe:read("*a"):match("%S.*%S")
    pipe:close()
    return flags
end

local function flags_of_libraries(option)
    local all = {}
    for _, library in ipairs(libraries) do all[#all + 1] = pkg_config(option, library[1]) end
    return table.concat(all, " ")
end

-- On Windows a library may have been built without a DLL, and then needs its own libraries named too.
local function is_only_static(link_flags)
    local stem = ("%s/lib/lib%s"):format(windows_prefix, link_flags:match "%-l(%S+)")
    return target == systems.windows and os.isfile(stem .. ".a") and not os.isfile(stem .. ".dll.a")
end

local function link_flags_of(package, name)
    local flags = pkg_config("--libs-only-l", package)
    if not flags then return "-l" .. name end
    return is_only_static(flags) and pkg_config("--libs-only-l --static", package) or flags
end

-- A name that comes twice keeps its last place, since a static library must follow those that use it.
local function names_to_link()
    local all, last, names = {}, {}, {}
    for _, library in ipairs(libraries) do
        for name in (library[2] and link_flags_of(library[1], library[2]) or ""):gmatch "%-l(%S+)" do
            all[#all + 1] = name
            last[name] = #all
        end
    end
    for index, name in ipairs(all) do
        if last[name] == index then names[#names + 1] = name end
    end
    return names
end
local library_names = names_to_link()

local function output_to(folder)
    for _, name in ipairs { "release", "sanitize", "threads", "fuzz" } do
        filter { "configurations:" .. name }
        targetdir(out .. "/" .. name .. "/" .. folder)
    end
    filter {}
end

local function has_sources(folder)
    return #os.matchfiles(folder .. "/**.c") > 0
end

-- It links every module, or only `top_module` and those below it.
local function program(name, folder, top_module)
    project(name)
    kind "ConsoleApp"
    language "C"
    output_to(folder)
    local is_needed = not top_module
    for _, module in ipairs(modules) do
        is_needed = is_needed or module == top_module
        if is_needed and has_sources("runtime/" .. module) then links(module) end
    end
    files "runtime/base/maths.c" -- the linker would not take it from a library for LuaJIT's sake
    links { "stb-images", "newlib" }
    links(library_names)
    links(target.libraries or {})
    links { "m", "pthread" }
    if _OPTIONS.into and os.target() == "windows" then linkoptions "../resources.o" end -- see tools/windows.sh
end

workspace "understudy"
configurations { "release", "sanitize", "threads", "fuzz" }
location(out .. "/make")
objdir(out .. "/objects")
symbols "On"
includedirs { "runtime", "build/generated" }
defines { "_XOPEN_SOURCE=700" }
buildoptions {
    "-std=c11", "-Wall", "-Wextra", "-Wshadow", "-Wstrict-prototypes", "-Wvla",
    "-ffp-contract=off", -- fused multiply-adds would make replays depend on the processor
    "-fexceptions", -- Lua errors unwind through C
    (flags_of_libraries("--cflags-only-I"):gsub("%-I", "-isystem ")),
}
-- The compiler's own idea of these functions is not newlib's.
for name in ("acos asin atan atan2 cos cosh exp log pow sin sinh tan tanh"):gmatch "%S+" do
    buildoptions("-fno-builtin-" .. name)
end
buildoptions(target.options or {})
-- Only on Linux does a shared LuaJIT call the program's maths. Elsewhere the linker must find the static one first.
if target ~= systems.linux then
    local folder = pkg_config("--variable=libdir", "luajit") or windows_prefix .. "/lib"
    os.mkdir(out .. "/static")
    os.copyfile(folder .. "/libluajit-5.1.a", out .. "/static/libluajit-5.1.a")
    linkoptions('-L"' .. path.getabsolute(out .. "/static") .. '"')
end
linkoptions { flags_of_libraries "--libs-only-L" }
linkoptions(target.link_options or {})
filter { "configurations:release" }
buildoptions "-O2"
filter { "configurations:sanitize" }
buildoptions { "-O1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all" }
buildoptions "-g1" -- a report needs only line numbers, and those compile much faster
buildoptions "-fno-omit-frame-pointer" -- or a report cannot say where a block was allocated
linkoptions "-fsanitize=address,undefined"
filter { "configurations:threads" }
buildoptions { "-O1", "-g1", "-fsanitize=thread", "-w" } -- the other builds give the warnings
linkoptions "-fsanitize=thread"
filter { "configurations:fuzz" } -- needs clang
buildoptions { "-O1", "-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow", "-fno-sanitize-recover=all" }
linkoptions "-fsanitize=fuzzer,address,undefined"
filter {}

for _, module in ipairs(modules) do
    if has_sources("runtime/" .. module) then
        project(module)
        kind "StaticLib"
        language "C"
        output_to "lib"
        files("runtime/" .. module .. "/**.c")
        excludes { "runtime/app/main.c", "runtime/base/maths.c", "runtime/assets/stb_images.c" }
    end
end

-- Apart from its module, since ThreadSanitizer takes half a minute to follow its work on private buffers.
project "stb-images"
kind "StaticLib"
language "C"
output_to "lib"
files "runtime/assets/stb_images.c"
filter { "configurations:threads" }
buildoptions "-fno-sanitize=thread"
filter {}

-- See tools/numbers.sh. The code is older than C's rules on aliasing and overflow.
project "newlib"
kind "StaticLib"
language "C"
output_to "lib"
includedirs "tools/newlib"
files "build/newlib/*.c"
buildoptions { "-O2", "-w", "-fno-strict-aliasing", "-fwrapv", "-fno-sanitize=all" }

if os.isfile("runtime/app/main.c") then
    program("understudy", "")
    files "runtime/app/main.c"
    -- The map tells tools/package.sh whose licences to include.
    if os.target() ~= "macosx" then linkoptions "-Wl,-Map,../$(config)/understudy.map" end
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
        links "base"
        links(library_names)
        links "m"
    end
end

project "test-support"
kind "StaticLib"
language "C"
output_to "lib"
includedirs "tests"
files "tests/support/*.c"

-- These are built a third time, for ThreadSanitizer, so they take no module that they can do without.
local threaded_suites = { audio = "audio", assets = "assets", files = "assets" }

for _, folder in ipairs(os.matchdirs("tests/*")) do
    local name = path.getname(folder)
    if #os.matchfiles(folder .. "/*_test.c") > 0 then
        project("test-" .. name)
        links "test-support"
        program("test-" .. name, "tests", threaded_suites[name])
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
