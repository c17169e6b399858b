local t = require "harness"
local window = require "window"

local function succeed(line)
    local done = t.shell(line)
    assert(done.status == 0, done.err)
    return done.out
end

-- Runs tools/package.sh in a copy of the built project, which is then deleted.
local function deliver(...)
    if t.is_windows then t.skip "Windows has only the zip" end
    succeed(([[
        set -e; copy=%s; mkdir -p "$copy/build/release"
        cp -RP $(ls | grep -vx 'build\|tests') "$copy"; cp -RP build/share "$copy/build"
        cp %s %s "$copy/build/release"; cd "$copy"; tools/package.sh %s; rm -rf "$copy"]]):format(
        t.quote(t.path "source"), t.quote(t.program), t.quote(t.program .. ".map"), t.quote(...)))
end

local function check_installation(prefix)
    local program = "cd / && env -u UNDERSTUDY_SHARE " .. t.quote(prefix .. "/bin/understudy")
    local example = t.quote(prefix .. "/share/understudy/examples/OpeningNight")
    local report = t.json(succeed(("%s run %s --json --bot fight --frames 900"):format(program, example)))
    t.equal({ report.frames, report.warnings, #report.waves_seen > 0 }, { 900, {}, true })
    t.equal(succeed("find " .. t.quote(prefix) .. " -type l"), "")
    t.contains(t.read(prefix .. "/share/icons/hicolor/64x64/apps/understudy.png"), "PNG")
    t.contains(t.read(prefix .. "/share/applications/understudy.desktop"), "Icon=understudy")
    t.contains(succeed("zcat -f " .. t.quote(prefix) .. "/share/man/man1/understudy.1*"), ".SS understudy play MOD")
end

t.test("an installation plays the example once its source is gone", function()
    local prefix = t.path "my programs"
    local own = t.write(prefix .. "/share/understudy/mods/mine.zip", "kept")
    deliver("install", prefix)
    check_installation(prefix)
    t.equal(t.read(own), "kept")
    t.contains(t.read(prefix .. "/share/applications/understudy.desktop"), ('Exec="%s/bin/understudy"'):format(prefix))

    local built = t.program
    t.program = t.write(t.path "start", ("#!/bin/sh\ncd / && exec env -u UNDERSTUDY_SHARE %s"):format(
        t.quote(prefix .. "/bin/understudy")))
    succeed("chmod +x " .. t.quote(t.program))
    local opened, game = pcall(window.open)
    t.program = built
    if not opened then error(game, 0) end
    game.key "Return"
    t.wait("the example", function() return game.xdotool("getwindowname", game.id):find "OpeningNight" end)
end)

t.test("the tarball and the .deb each play the example", function()
    deliver("package", t.path "packages")
    local in_packages = "cd " .. t.quote(t.path "packages") .. " && "
    succeed(in_packages .. "mkdir tar && tar -xf *.tar.gz -C tar --strip-components 1 && dpkg-deb -x *.deb deb")
    check_installation(t.path "packages/tar")
    check_installation(t.path "packages/deb/usr")
    t.contains(succeed(in_packages .. "dpkg-deb -f *.deb Depends"), "libglfw3")
    -- The program loads this one itself, so the usual tools would not find it.
    t.contains(succeed(in_packages .. "dpkg-deb -f *.deb Depends"), "libarchive13")
    t.contains(succeed(in_packages .. "ls tar/lib"), "libarchive.so.13")
    t.equal("understudy " .. succeed(in_packages .. "dpkg-deb -f *.deb Version"), t.call("--version").out)
end)

-- As a double click would, with none of the build's DLLs in reach. Gives its window, and the titles of all windows.
local function start_on_windows(title, ...)
    succeed("cd / && env -u UNDERSTUDY_SHARE -u WINEPATH wine start /unix " .. t.quote(...) .. " >/dev/null 2>&1")
    local id = t.wait(title, function()
        return t.shell(t.quote("xdotool", "search", "--onlyvisible", "--name", title)).out:match "%d+"
    end)
    return id, succeed "xdotool search --onlyvisible --name . getwindowname %@"
end

-- A search of all windows also finds nothing when it fails, as it does if one vanishes meanwhile.
local function close_on_windows(id)
    succeed "wine taskkill /im understudy.exe"
    t.wait("the window to close", function() return t.shell("xdotool getwindowname " .. id).status ~= 0 end)
end

t.test("the zip lists its Mods folder, plays a dropped mod and leaves no console", function()
    if not t.is_windows then t.skip "only for Windows" end
    succeed(t.quote("tools/package.sh", "windows", t.path "packages"))
    succeed(("unzip -q %s/*.zip -d %s"):format(t.quote(t.path "packages"), t.quote(t.path "Игры é")))
    local program = t.path "Игры é/understudy.exe"
    t.mod { name = "Игры é/Mods/A Moth" }

    local id, titles = start_on_windows("^Understudy$", program)
    t.equal(titles, "Understudy\n")
    t.wait("the mod", function()
        succeed(t.quote("xdotool", "windowfocus", id, "key", "--delay", 60, "Return", "sleep", 0.3))
        return succeed("xdotool getwindowname " .. id):find "A Moth"
    end)
    close_on_windows(id)

    id, titles = start_on_windows("Dropped", program, "Z:" .. t.mod { name = "Dropped" })
    t.equal(titles, "Dropped - Understudy\n")
    close_on_windows(id)
end)

t.test("each command's --help and the man page list the same options", function()
    local man_page, commands = t.call("--man-page").out:gsub("\\%-", "-"), 0
    for command in t.call("--help").out:gmatch "\n  understudy (%l+)" do
        local section = man_page:match("%.SS understudy " .. command .. "(.-)\n%.S[SH] ")
        for option in t.call(command, "--help").out:gmatch "\n  (%-%S+)" do
            t.contains(section, "\\fB" .. option .. "\\fR")
        end
        commands = commands + 1
    end
    assert(commands >= 4)
end)
