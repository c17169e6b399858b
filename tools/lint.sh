# Includes, format, warnings and types. `lint FILE...` checks only those files; `lint` checks the whole project.

c_flags=(-std=c11 -D_XOPEN_SOURCE=700 -Iruntime -Itests -Itools -Ibuild/generated
    $(pkg-config --cflags luajit stb | sed 's/-I/-isystem /g'))
warning_flags=(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Werror)

# Prints those of the files being linted whose path matches a pattern.
matching() {
    printf '%s\n' "${lint_files[@]}" | { grep -E "$1" || true; }
}

in_parallel() {
    xargs -r -d '\n' -P "$jobs" -I FILE "$@"
}

lint_c() {
    matching '^runtime/.*\.[ch]$' | xargs -r -d '\n' luajit tools/check-includes.lua
    matching '\.[ch]$' | xargs -r -d '\n' clang-format --dry-run --Werror
    matching '^(runtime|tools)/.*\.c$' | in_parallel cc -fsyntax-only "${c_flags[@]}" "${warning_flags[@]}" FILE
    # The analyzer's default depth finds nothing more here and takes several times as long.
    matching '\.c$' | in_parallel clang-tidy --quiet FILE -- "${c_flags[@]}" -fno-caret-diagnostics \
        -Xclang -analyzer-config -Xclang mode=shallow,max-nodes=10000
}

# Our libraries' headers serve other systems too, but must be reached without Linux's own.
gather_portable_headers() {
    rm -rf "$1"
    mkdir -p "$1"
    dpkg -L libgl-dev $(printf '%s\n' "${build_packages[@]}" | grep -e '-dev$' | grep -vx 'libc6-dev\|libx11-dev\|libxext-dev') |
        grep -E '^/usr/include/([^/]*-linux-gnu/)?[^/]+$' | grep -v -e '-linux-gnu$' -e /GL$ | xargs ln -sf -t "$1"
}

lint_for_windows() {
    local headers=build/generated/portable-headers
    gather_portable_headers $headers
    matching '^(runtime|tools)/.*\.c$' | in_parallel x86_64-w64-mingw32-gcc -c -o /dev/null -isystem $headers \
        "${c_flags[@]}" "${warning_flags[@]}" FILE
}

# Prints the path of a program that Debian lacks, which is fetched from conda-forge if it is not installed.
program_from_conda() {
    command -v "$1" && return
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/understudy/$1
    if [ ! -x "$prefix/bin/$1" ]; then
        command -v micromamba >/dev/null || { echo "Install $1, or micromamba to fetch it." >&2; return 1; }
        micromamba create -q -y -p "$prefix" -c conda-forge "$1" >&2
    fi
    echo "$prefix/bin/$1"
}

# Zig carries the headers of macOS's C library. It is a large download, so this is not part of `lint`.
lint_for_macos() {
    local headers=build/generated/portable-headers zig
    zig=$(program_from_conda zig)
    gather_portable_headers $headers
    find runtime tools -name '*.c' | in_parallel "$zig" cc -target aarch64-macos -D_DARWIN_C_SOURCE -c \
        -o build/generated/macos.o -g0 -fno-sanitize=all -isystem $headers "${c_flags[@]}" "${warning_flags[@]}" \
        -Wno-missing-field-initializers FILE # unlike GCC, Clang says this even inside a designated initializer
    echo "lint: every source compiles for macOS"
}

# Checks one folder against a configuration.
check_lua_types() {
    [ -n "$(matching "^$1/.*\.lua$")" ] || return 0
    local server
    server=$(program_from_conda lua-language-server)
    "$server" --check "$1" --checklevel Warning --configpath "$PWD/$2" --logpath build/lint >build/lint.log ||
        { cat build/lint.log; return 1; }
}

lint_lua() {
    mkdir -p build/generated/api
    "build/$config/understudy" api >build/generated/api/cyf.lua
    matching '\.lua$' | xargs -r -d '\n' luacheck --quiet
    check_lua_types runtime .luarc.json
    check_lua_types tools .luarc.json

    sed "s|PROJECT|$PWD|g" tools/mod-luarc.json >build/generated/mod-luarc.json
    for folder in lualib template mods/*; do check_lua_types "$folder" build/generated/mod-luarc.json; done
}

lint() {
    need_packages "${lint_packages[@]}"
    lint_files=("$@")
    [ $# -gt 0 ] || mapfile -d '' lint_files < <(git ls-files -zco --exclude-standard)
    # The language server spends much of its time waiting, so it runs beside the compilers.
    trap wait EXIT
    lint_lua &
    local lua_job=$!
    lint_c
    lint_for_windows
    [ -z "$(matching '^editors/vscode/')" ] || lint_extension
    wait $lua_job
    echo "lint: clean"
}
