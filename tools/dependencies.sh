# For tools/package.sh: which libraries a built program needs, and where their licences are.

# Libraries that are compiled in from their headers, so that the linker never sees them.
header_libraries=(stb xxhash)

# The static libraries, not our own, that the linker took code from.
static_libraries_in() {
    sed -nE 's/^((\/|[A-Za-z]:)[^(]*\.a)\(.*/\1/p' "$1" | { grep -v '\.dll\.a$' || true; } | sort -u
}

# Every Linux desktop has the C library and X11, and its own must be used.
is_part_of_linux() {
    [[ $1 =~ ^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|X11|xcb|Xau|Xdmcp|Xext)\.so.*)$ ]]
}

# The system's graphics and sound drivers load these too, and may need newer ones than ours.
is_used_by_drivers() {
    [[ $1 =~ ^lib(asound|stdc\+\+|gcc_s|atomic|z|zstd|lzma|lz4|expat|xml2|icu[a-z]*|bsd|md)\.so ]]
}

# The paths of the shared libraries that a Linux program loads, but for the system's own.
shared_libraries_of() {
    local name path
    ldd "$1" | while read -r name _ path _; do
        [ "$path" != not ] || { echo "$1 needs $name, which is not installed." >&2; exit 1; }
        if [[ $path = /* ]] && ! is_part_of_linux "$name"; then echo "$path"; fi
    done
}

# Windows 10 has its C runtime, which some prefixes carry as well. A DLL that is found nowhere is Windows's own.
find_dll() {
    [[ ! ${1,,} =~ ^(api-ms-win-.*|ucrtbase\.dll)$ ]] || return 0
    local of_compiler
    of_compiler=$("${cross}gcc" -print-file-name="$1")
    [ -f "$of_compiler" ] || of_compiler=
    find "$WINDOWS_PREFIX/bin" ${of_compiler:+"$of_compiler"} -maxdepth 1 -iname "$1" -print -quit
}

# The paths of the DLLs that a Windows program loads, and those that they load.
dlls_of() {
    local queue=("$1") next name path
    local -A seen
    for ((next = 0; next < ${#queue[@]}; next++)); do
        for name in $("${cross}objdump" -p "${queue[next]}" | tr -d '\r' | sed -n 's/^\tDLL Name: //p'); do
            [ -z "${seen[${name,,}]:-}" ] || continue
            seen[${name,,}]=yes path=$(find_dll "$name")
            [ -z "$path" ] || { queue+=("$path"); echo "$path"; }
        done
    done
}

# From a library's path to a word that its package's name is likely to hold: libepoxy-0.dll is "epoxy".
short_name() {
    basename "${1,,}" | sed -E 's/^lib//; s/[-_.].*//; s/^(.{4,}[^0-9])[0-9]+$/\1/
        s/^glfw3$/glfw/; s/^crypto$/ssl/; s/^icu.*/icu/; s/^charset$/iconv/'
}

# The installed package that holds a file, if any. dpkg may know the file by its name from before /usr was merged.
owner_of() {
    local path
    path=$(realpath "$1")
    if command -v pacman >/dev/null; then
        pacman -Qqo "$path" 2>/dev/null || true
    else
        { dpkg -S "$path" "${path#/usr}" 2>/dev/null || true; } | sed -n '1s/[:,].*//p'
    fi
}

licences_of_package() {
    if command -v pacman >/dev/null; then
        pacman -Qql "$1" | grep '/share/licenses/.*[^/]$' || true
    else
        ls "/usr/share/doc/$1/copyright" 2>/dev/null || true
    fi
}

# No package manager knows the files of a prefix that was built by hand. Its share/licenses is tried, and then
# Debian's package of the same library.
licences_by_name() {
    local folder
    for folder in "${WINDOWS_PREFIX:-/usr}"/share/licenses/{,lib}"$1"*; do
        if [ -e "$folder" ]; then find "$folder" -type f; return; fi
    done
    for folder in /usr/share/doc/{lib,}"$1"{,[-0-9]*}; do
        if [ -f "$folder/copyright" ]; then echo "$folder/copyright"; return; fi
    done
}

# Writes a text file into a folder for each library that follows it.
gather_licences() {
    local folder=$1 library name files common
    mkdir -p "$folder"
    for library in "${@:2}" "${header_libraries[@]}"; do
        name= files=
        [ ! -f "$library" ] || name=$(owner_of "$library")
        [ -z "$name" ] || files=$(licences_of_package "$name")
        [ -n "$files" ] || { name=$(short_name "$library"); files=$(licences_by_name "$name"); }
        if [ -n "$files" ]; then
            xargs -d '\n' cat <<<"$files" >"$folder/$name.txt"
        else
            echo "warning: no licence was found for $library. Put it in share/licenses/$name/ of its prefix." >&2
        fi
    done
    # Debian's files refer to these instead of quoting them.
    for common in $(grep -aohE '/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]' "$folder"/* | sort -u); do
        [ ! -f "$common" ] || install -D -m 644 "$common" "$folder/common-licenses/${common##*/}.txt"
    done
}
