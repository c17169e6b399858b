# Format, warnings and types. `lint FILE...` checks only those files; `lint` checks the whole project.

c_flags=(-std=c11 -D_XOPEN_SOURCE=700 -Iruntime -Itests -Ibuild/generated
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
    matching '\.[ch]$' | xargs -r -d '\n' clang-format --dry-run --Werror
    matching '^runtime/.*\.c$' | in_parallel cc -fsyntax-only "${c_flags[@]}" "${warning_flags[@]}" FILE
    # The analyzer's default depth finds nothing more here and takes several times as long.
    matching '\.c$' | in_parallel clang-tidy --quiet FILE -- "${c_flags[@]}" -fno-caret-diagnostics \
        -Xclang -analyzer-config -Xclang mode=shallow,max-nodes=10000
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

check_lua_types() {
    local server
    server=$(language_server)
    "$server" --check . --checklevel Warning --configpath "$PWD/.luarc.json" --logpath build/lint >build/lint.log ||
        { cat build/lint.log; return 1; }
}

lint_lua() {
    matching '\.lua$' | xargs -r -d '\n' luacheck --quiet
    [ -z "$(matching '^(runtime|lualib|mods|tools)/.*\.lua$')" ] || check_lua_types
}

lint() {
    need_packages "${lint_packages[@]}"
    lint_files=("$@")
    [ $# -gt 0 ] || mapfile -d '' lint_files < <(git ls-files -zco --exclude-standard)
    lint_c
    lint_lua
    echo "lint: clean"
}
