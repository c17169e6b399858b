// The input is a script. If it parses, LuaJIT must accept what is emitted for it, and it must give one result
// with the JIT and without.
#include "dialect/emitter.h"
#include "fuzz/bare_script.h"
#include "fuzz/fuzz.h"

static lua_State *loader;

static void open_loader(void) {
    loader = luaL_newstate();
}

static void close_loader(void) {
    lua_close(loader);
}

// The parser leaves these to LuaJIT.
static bool is_fair_refusal(const char *message) {
    static const char *const reasons[] = {"has more than", "too complex",    "too many",
                                          "too long",      "jumps into the", "duplicate label"};
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (strstr(message, reasons[i])) return true;
    return false;
}

static void check_emitted(const SyntaxTree *tree, EmitOptions options) {
    Buffer code = {0}, name = {0};
    emit_chunk(tree, "main.lua", options, &code, &name);
    bool is_loaded = luaL_loadbufferx(loader, code.data, code.length, "=emitted", "t") == LUA_OK;
    fuzz_require(is_loaded || is_fair_refusal(lua_tostring(loader, -1)), "%s\n%s", code.data,
                 lua_tostring(loader, -1));
    lua_settop(loader, 0);
    buffer_free(&code);
    buffer_free(&name);
}

static void check_running(const char *bytes, size_t length) {
    Buffer results[2] = {{0}};
    bool is_repeatable = true;
    for (int no_jit = 0; no_jit <= 1; no_jit++) {
        BareScript script = bare_script_open(no_jit);
        is_repeatable &= bare_script_run(&script, bytes, length, NULL, 0, &results[no_jit]);
        bare_script_close(&script);
    }
    const char *compiled = buffer_text(&results[0]), *interpreted = buffer_text(&results[1]);
    fuzz_require(!is_repeatable || strcmp(compiled, interpreted) == 0, "with the JIT: %s\nwithout: %s",
                 compiled, interpreted);
    buffer_free(&results[0]);
    buffer_free(&results[1]);
}

static void run(const char *bytes, size_t length) {
    SyntaxTree tree;
    Limits limits = limits_default();
    Error error = {0};
    if (syntax_parse_file(&tree, bytes, length, "main.lua", &limits, &error)) {
        check_emitted(&tree, (EmitOptions){0});
        check_emitted(&tree, (EmitOptions){.coverage = true, .spill = true});
        check_running(bytes, length);
    } else {
        fuzz_require(error.line > 0 && strcmp(error.file, "main.lua") == 0, "no place in: %s", error.message);
    }
    syntax_free(&tree);
}

const FuzzTarget compiler_target = {"compiler", run, open_loader, close_loader, .mutations = 1500};
