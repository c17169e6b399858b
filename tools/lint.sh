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

# lua-language-server is not in Debian, so it comes from conda-forge.
language_server() {
    command -v lua-language-server && return
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/understudy/lua-language-server
    if [ ! -x "$prefix/bin/lua-language-server" ]; then
        command -v micromamba >/dev/null || { echo "Install lua-language-server, or micromamba to fetch it." >&2; return 1; }
        micromamba create -q -y -p "$prefix" -c conda-forge lua-language-server >&2
    fi
    echo "$prefix/bin/lua-language-server"
}

# Checks one folder against a configuration.
check_lua_types() {
    [ -n "$(matching "^$1/.*\.lua$")" ] || return 0
    local server
    server=$(language_server)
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
    wait $lua_job
    echo "lint: clean"
}
