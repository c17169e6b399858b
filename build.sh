#!/usr/bin/env bash
set -euo pipefail
called_from=$PWD
cd "$(dirname "$0")"

usage() {
    cat <<'END'
./build.sh                         build build/release/understudy
./build.sh run                     play the example mod
./build.sh test [SUITE [PATTERN]]  run the tests; with no SUITE, all of them, then again under the sanitizers
./build.sh test windows [SUITE]    build them for Windows instead, and run them under Wine
./build.sh fuzz [TARGET [SECONDS]] run libFuzzer on each target of tests/fuzz; a FILE for SECONDS tries one input
./build.sh bench [NAME...]         measure speed and memory against their targets; MODS=FOLDER adds your own mods
./build.sh lint [FILE...]          check formatting, warnings and types
./build.sh lint macos              compile every source for macOS
./build.sh windows                 build build/windows/release/understudy.exe, from the libraries under WINDOWS_PREFIX
./build.sh install PREFIX          install under PREFIX, such as ~/.local or /usr/local
./build.sh package                 make a .deb and a tarball in build/packages
./build.sh package windows         make a zip for Windows there
./build.sh package vscode          make the VS Code extension there, as a .vsix
./build.sh docs                    regenerate docs/api from the API's declarations
./build.sh format                  reformat the C
CONFIG=sanitize builds and tests with AddressSanitizer and UBSan instead, and CONFIG=threads with ThreadSanitizer.
END
}

config=${CONFIG:-release}
out=build make_options=() # tools/windows.sh changes these
share=build/share/understudy
jobs=$(getconf _NPROCESSORS_ONLN)

source tools/numbers.sh
source tools/packages.sh
source tools/vscode.sh
source tools/windows.sh

# Moves the first file over the second only if they differ, so that make sees no change where there is none.
replace_if_changed() {
    if cmp -s "$1" "$2"; then rm "$1"; return 1; fi
    mv "$1" "$2"
}

# Make's record of what an object came from would ask for a source that has since been moved.
forget_moved_sources() {
    local record source
    for record in "$out"/objects/*/*/*.d; do
        [ -f "$record" ] && source=$(grep -om 1 '[^ ]*\.c\b' "$record") || continue
        [ -f "$out/make/$source" ] || rm -f "$record" "${record%.d}.o"
    done
}

run_premake() {
    "$(command -v premake5 || command -v premake4)" --file=premake5.lua "$@" gmake >/dev/null
}

# The arguments are premake's.
generate_makefiles() {
    { find runtime tests bench tools -name '*.c' | LC_ALL=C sort; cat premake5.lua; echo "${PKG_CONFIG_LIBDIR:-}"; } >$out/new
    if replace_if_changed $out/new $out/sources || [ ! -f $out/make/Makefile ]; then
        rm -rf $out/*/lib # an archive would keep the objects of deleted files
        forget_moved_sources
        run_premake "$@"
    fi
}

generate() {
    mkdir -p build/generated
    find runtime -name '*.lua' | LC_ALL=C sort | xargs luajit tools/embed.lua >build/generated/new
    replace_if_changed build/generated/new build/generated/engine_lua.inc || true
    generate_makefiles
}

compile() {
    make -s -C $out/make -j"$jobs" config="$config" "${make_options[@]}" "$@" |
        { grep -v '^\(====\|Creating\|Linking\|[a-z_0-9]*\.c$\)' || true; }
}

# Runs one of the default pack's generators if it or its sources have changed.
make_defaults() {
    local tool=$1 sources=tools/defaults/$2 stamp=build/generated/$1.stamp
    [ -d "$sources" ] || return 0
    [ ! -f $stamp ] || [ -n "$(find "tools/$tool" "$sources" -newer $stamp | head -n 1)" ] || return 0
    config=release compile "$tool"
    mkdir -p $share/Default
    "build/release/tools/$tool" "$sources" $share/Default
    touch $stamp
}

prepare() {
    need_packages "${build_packages[@]}"
    refuse_old_luajit
    unpack_newlib
    generate
    make_defaults paint pictures
    make_defaults synth sounds
    mkdir -p $share/Licences # for pack, which passes them on
    cp LICENSE $share/Licences/Understudy.txt
    cp build/newlib/COPYING.NEWLIB $share/Licences/newlib.txt
    [ -L $share/lualib ] || rm -rf $share/{lualib,examples,template} # MSYS2's ln makes copies
    ln -sfn ../../../lualib $share/lualib
    ln -sfn ../../../mods $share/examples
    ln -sfn ../../../template $share/template
}

build() {
    prepare
    compile understudy
}

make_packages() {
    config=release
    case $* in
    '')
        need_packages "${packaging_packages[@]}"
        build
        tools/package.sh package build/packages
        ;;
    windows)
        prepare_for_windows
        compile understudy
        tools/package.sh windows build/packages
        ;;
    vscode) package_extension ;;
    *) usage >&2; exit 2 ;;
    esac
}

run_example() {
    local program=build/$config/understudy example=mods/OpeningNight
    if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ "$(uname)" != Linux ]; then exec "$program" play $example; fi
    "$program" run $example --bot fight --frames 600 --screenshot build/example.png
    echo "There is no display, so a bot played the example headless. Its last frame is in $PWD/build/example.png"
}

case ${1:-build} in
build) build ;;
run)
    build
    run_example
    ;;
windows)
    prepare_for_windows
    compile understudy
    ;;
test)
    source tools/test.sh
    if [ "${2:-}" = windows ]; then prepare_for_windows; shift; else prepare; fi
    run_tests "${@:2}"
    ;;
install)
    [ $# = 2 ] && [ -n "$2" ] || { usage >&2; exit 2; }
    config=release build
    if [[ $2 = /* ]]; then prefix=$2; else prefix=$called_from/$2; fi
    tools/package.sh install "$prefix"
    ;;
package)
    make_packages "${@:2}"
    ;;
fuzz)
    prepare
    source tools/fuzz.sh
    fuzz "${@:2}"
    ;;
bench)
    config=release
    prepare
    source tools/bench.sh
    bench "${@:2}"
    ;;
docs)
    build
    rm -rf docs/api
    "build/$config/understudy" api --manual docs/api --examples docs/examples
    ;;
lint)
    build
    source tools/lint.sh
    if [ "${2:-}" = macos ]; then lint_for_macos; else lint "${@:2}"; fi
    ;;
format) git ls-files -zco --exclude-standard '*.c' '*.h' | xargs -0 clang-format -i ;;
-h | --help | help) usage ;;
*) usage >&2; exit 2 ;;
esac
