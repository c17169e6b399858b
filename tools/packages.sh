# The system packages that each of build.sh's commands needs, by their Debian names.

build_packages=(gcc make libc6-dev pkg-config premake4 luajit libluajit-5.1-dev libphysfs-dev libstb-dev
    libglfw3-dev libepoxy-dev libopenal-dev libsndfile1-dev libexpat1-dev libutf8proc-dev libcjson-dev
    libogg-dev libxxhash-dev zlib1g-dev libdeflate-dev libarchive-dev libx11-dev libxext-dev libgl1 newlib-source
    liblzma-dev liblz4-dev libegl1 libgif-dev)
test_packages=(libcmocka-dev xvfb xdotool x11-apps imagemagick libgl1-mesa-dri zip unzip dpkg-dev patchelf ffmpeg)
lint_packages=(git clang-format clang-tidy lua-check libcmocka-dev gcc-mingw-w64-x86-64-win32)
packaging_packages=(dpkg-dev patchelf)
windows_packages=(gcc-mingw-w64-x86-64-win32 imagemagick zip)
wine_packages=(wine wine64 procps)
bench_packages=(love xvfb libgl1-mesa-dri)
fuzz_packages=(clang libclang-rt-14-dev)

# dpkg-query fails for a package that it has never seen, and gives another status for one that was removed.
are_installed() {
    local statuses
    statuses=$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null) && ! grep -qvx installed <<<"$statuses"
}

# Installs those of the packages that are missing. Without apt it can only name them.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    are_installed "$@" || install_missing "$@"
}

install_missing() {
    local missing=() as_root=(env)
    for package; do
        if [ "$package" = premake4 ] && command -v premake5 >/dev/null; then continue; fi
        are_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo env)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
