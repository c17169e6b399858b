#!/usr/bin/env bash
# Installs or packages a finished release build. build.sh runs it from the project's folder.
#
#     tools/package.sh install PREFIX      under $DESTDIR, if that is set
#     tools/package.sh package FOLDER
set -euo pipefail
umask 022

program=build/release/understudy
version=$($program --version | cut -d' ' -f2)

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
}

make_tarball() {
    local name
    name=understudy-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
    lay_out "$work/$name" understudy
    tar -C "$work" --owner=0 --group=0 -czf "$1/$name.tar.gz" "$name"
    echo "Made $1/$name.tar.gz"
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
    depends=$(dependencies_of "$root/usr/bin/understudy")
    fill_in packaging/control VERSION "$version" ARCHITECTURE "$architecture" DEPENDS "$depends" \
        SIZE "$(du -sk "$root/usr" | cut -f1)" >"$root/DEBIAN/control"
    local deb=$1/understudy_${version}_$architecture.deb
    dpkg-deb --root-owner-group -Zgzip --build "$root" "$deb" >/dev/null
    echo "Made $deb"
}

case $1 in
install)
    lay_out "${DESTDIR:-}$2" "\"$2/bin/understudy\""
    echo "Installed ${DESTDIR:-}$2/bin/understudy"
    ;;
package)
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$2"
    make_tarball "$2"
    if command -v dpkg-deb >/dev/null; then make_deb "$2"; else echo "There is no dpkg-deb here, so no .deb was made."; fi
    ;;
esac
