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
    rm -f $out/release/understudy.exe # make does not know that it depends on them
}

# From here on, `compile` builds for Windows, in build/windows. Call it after `prepare`, whose tools run here.
prepare_for_windows() {
    need_packages "${windows_packages[@]}"
    export cross=x86_64-w64-mingw32-
    [ -z "${MSYSTEM:-}" ] || cross=
    config=release out=build/windows make_options=(CC="${cross}gcc" AR="${cross}ar")
    mkdir -p $out
    PKG_CONFIG_LIBDIR=$WINDOWS_PREFIX/lib/pkgconfig generate_makefiles --os=windows --into=$out
    compile_resources
}
