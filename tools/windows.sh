# Building for Windows: with mingw-w64 on Linux, or in MSYS2. The libraries are those under WINDOWS_PREFIX.

find_windows_libraries() {
    WINDOWS_PREFIX=${WINDOWS_PREFIX:-${MINGW_PREFIX:-}}
    if [ ! -f "$WINDOWS_PREFIX/include/physfs.h" ]; then
        echo "Set WINDOWS_PREFIX to a folder whose bin, include and lib hold the libraries built for Windows." >&2
        echo "There is no \"$WINDOWS_PREFIX/include/physfs.h\". docs/building.md lists the libraries." >&2
        exit 2
    fi
    WINDOWS_PREFIX=$(cd "$WINDOWS_PREFIX" && { pwd -W 2>/dev/null || pwd; }) # MSYS2's compiler wants C:/...
    export WINDOWS_PREFIX
}

compile_resources() {
    local resources=$out/resources.o icon=$share/Default/Sprites/Understudy/icon.png numbers
    [ ! -f $resources ] || [ -n "$(find packaging runtime/app/version.h $icon -newer $resources)" ] || return 0
    "$(command -v magick || command -v convert)" $icon -sample 256x256 -filter box \
        -define icon:auto-resize=256,64,48,32,16 $out/understudy.ico
    numbers=$(grep -o '[0-9]*\.[0-9]*\.[0-9]*' runtime/app/version.h | tr . ,)
    "${cross}windres" -I runtime -I packaging -I $out -DVERSION_NUMBERS="$numbers,0" packaging/understudy.rc $resources
    rm -f $out/release/{,tests/}*.exe # make does not know that they depend on it
}

# From here on, `compile` builds for Windows, in build/windows. The default pack's tools are still built to run here.
prepare_for_windows() {
    find_windows_libraries
    prepare
    need_packages "${windows_packages[@]}"
    export cross=x86_64-w64-mingw32-
    [ -z "${MSYSTEM:-}" ] || cross=
    config=release out=build/windows make_options=(CC="${cross}gcc" AR="${cross}ar")
    mkdir -p $out
    PKG_CONFIG_LIBDIR=$WINDOWS_PREFIX/lib/pkgconfig generate_makefiles --os=windows --into=$out
    compile_resources
}

# For tools/test.sh. The end-to-end suites run here, and start the program through a script that calls Wine.
run_windows_suite() {
    local built=$PWD/$out/release
    if [ -n "${MSYSTEM:-}" ]; then
        [ ! -f "tests/e2e/$1_test.lua" ] || { echo "[  SKIPPED ] $1 runs only under Wine"; return; }
        WINDOWS_TMPDIR=$(cygpath -m /tmp) UNDERSTUDY_SHARE=$PWD/$share "$built/tests/$1.exe" "${@:2}"
        return
    fi
    local command=(env WINDOWS_TMPDIR="Z:${TMPDIR:-/tmp}" wine "$built/tests/$1.exe")
    [ ! -f "tests/e2e/$1_test.lua" ] || command=(luajit "tests/e2e/$1_test.lua")
    install /dev/stdin "$built/understudy" <<<$'#!/bin/sh\nexec wine "$0.exe" "$@"'
    UNDERSTUDY=$built/understudy UNDERSTUDY_SHARE=$PWD/$share UNDERSTUDY_UNDER_WINE=yes LUA_PATH='tests/e2e/?.lua' \
        tools/with-display tools/with-wine "${command[@]}" "${@:2}"
}

# One at a time, since Wine serves one display.
run_all_windows_suites() {
    compile understudy $(find tests -name '*_test.c' | cut -d/ -f2 | sort -u | sed 's/^/test-/')
    for suite in $(list_suites); do log_suite "$suite"; done
}
