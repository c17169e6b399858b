#!/usr/bin/env bash
# Installs or packages a finished release build. build.sh runs it from the project's folder.
#
#     tools/package.sh install PREFIX      under $DESTDIR, if that is set
#     tools/package.sh package FOLDER      a tarball and a .deb
#     tools/package.sh windows FOLDER      a zip; `cross` is the prefix of the names of mingw-w64's tools
set -euo pipefail
umask 022

source tools/dependencies.sh

program=build/release/understudy
version=$(sed -n 's/.*UNDERSTUDY_VERSION "\(.*\)"/\1/p' runtime/app/version.h)

# Replaces @NAME@ in a template, for each NAME and value that follow it.
fill_in() {
    local text
    text=$(<"$1")
    while [ $# -gt 1 ]; do
        text=${text//"@$2@"/"$3"}
        shift 2
    done
    printf '%s\n' "$text"
}

# Lays everything out under a folder. The second argument is how the desktop entry starts the program.
# Nothing is deleted: under ~/.local, share/understudy is also where the player's mods and saves are.
lay_out() {
    local share=$1/share
    mkdir -p "$1/bin" "$share"/{understudy,applications,icons/hicolor/64x64/apps,man/man1,doc/understudy}
    install -s $program "$1/bin/understudy"
    cp -RL build/share/understudy/. "$share/understudy"
    cp build/share/understudy/Default/Sprites/Understudy/icon.png "$share/icons/hicolor/64x64/apps/understudy.png"
    fill_in packaging/understudy.desktop PROGRAM "$2" >"$share/applications/understudy.desktop"
    $program --man-page >"$share/man/man1/understudy.1"
    cp -R docs "$share/doc/understudy"
    cp LICENSE "$share/doc/understudy/copyright"
    cp build/share/understudy/Licences/newlib.txt "$share/doc/understudy/COPYING.NEWLIB"
}

# What a download has at its top on every system. Takes the folder, and the program's and manual's paths in it.
add_front_matter() {
    fill_in packaging/README.txt VERSION "$version" PROGRAM "$2" MANUAL "$3" >"$1/README.txt"
    mkdir -p "$1/Mods"
    cp packaging/Mods.txt "$1/Mods/README.txt"
    cp -R build/share/understudy/Licences "$1"
}

# Gives the path of a copy of the program that also links what it loads only on first use, for tools to inspect.
with_late_libraries() {
    patchelf --add-needed libarchive.so.13 --output "$work/linked" $program
    chmod +x "$work/linked"
    echo "$work/linked"
}

# The program looks in lib first, then in the system's folders, and last in lib/fallback. An RPATH, unlike a RUNPATH,
# also serves the libraries' own needs. The program is in bin, or in a standalone game at the top.
bundle_linux_libraries() {
    local root=$1 shared static library folder system_folders
    shared=$(shared_libraries_of "$(with_late_libraries)")
    mapfile -t shared <<<"$shared"
    mapfile -t static < <(static_libraries_in $program.map | grep -v '/libc_nonshared\.a$')
    mkdir -p "$root/lib/fallback"
    for library in "${shared[@]}"; do
        if is_used_by_drivers "${library##*/}"; then folder=lib/fallback; else folder=lib; fi
        install -m 644 "$library" "$root/$folder"
    done
    system_folders=/usr/lib/$(uname -m)-linux-gnu:/usr/lib64:/usr/lib
    patchelf --force-rpath --set-rpath \
        "\$ORIGIN/lib:\$ORIGIN/../lib:$system_folders:\$ORIGIN/lib/fallback:\$ORIGIN/../lib/fallback" \
        "$root/bin/understudy"
    gather_licences "$root/Licences" "${shared[@]}" "${static[@]}"
}

make_tarball() {
    local name
    name=understudy-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
    lay_out "$work/$name" understudy
    add_front_matter "$work/$name" bin/understudy share/doc/understudy
    if [ "$(uname -s)" = Linux ]; then bundle_linux_libraries "$work/$name"; fi
    tar -C "$work" --owner=0 --group=0 -czf "$1/$name.tar.gz" "$name"
    echo "Made $1/$name.tar.gz"
}

make_zip() {
    local built=build/windows/release zip=$1/understudy-$version-windows-x86_64.zip dlls static
    mapfile -t dlls < <(dlls_of $built/understudy.exe)
    mapfile -t static < <(static_libraries_in $built/understudy.map)
    "${cross}strip" -o "$work/understudy.exe" $built/understudy.exe
    cp "${dlls[@]}" "$work"
    mkdir "$work/share"
    cp -RL build/share/understudy "$work/share"
    cp -R docs "$work/Manual"
    add_front_matter "$work" understudy.exe Manual
    gather_licences "$work/Licences" "${dlls[@]}" "${static[@]}"
    (cd "$work" && zip -qr download.zip .)
    mv "$work/download.zip" "$zip"
    echo "Made $zip"
}

# The packages that hold the libraries that a program links. dpkg-shlibdeps insists on a debian/control.
dependencies_of() {
    mkdir -p "$work/debian"
    touch "$work/debian/control"
    (cd "$work" && dpkg-shlibdeps --warnings=0 -O "$1") | sed 's/^shlibs:Depends=//'
}

make_deb() {
    local root=$work/root architecture depends
    architecture=$(dpkg --print-architecture)
    lay_out "$root/usr" understudy
    gzip -9n "$root/usr/share/man/man1/understudy.1"
    mkdir "$root/DEBIAN"
    depends=$(dependencies_of "$(with_late_libraries)")
    fill_in packaging/control VERSION "$version" ARCHITECTURE "$architecture" DEPENDS "$depends" \
        SIZE "$(du -sk "$root/usr" | cut -f1)" >"$root/DEBIAN/control"
    local deb=$1/understudy_${version}_$architecture.deb
    dpkg-deb --root-owner-group -Zgzip --build "$root" "$deb" >/dev/null
    echo "Made $deb"
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[ "$1" = install ] || mkdir -p "$2"

case $1 in
install)
    lay_out "${DESTDIR:-}$2" "\"$2/bin/understudy\""
    echo "Installed ${DESTDIR:-}$2/bin/understudy"
    ;;
windows) make_zip "$2" ;;
package)
    make_tarball "$2"
    if command -v dpkg-deb >/dev/null; then make_deb "$2"; else echo "There is no dpkg-deb here, so no .deb was made."; fi
    ;;
esac
