// From a mod's source to a LuaJIT function, by way of the cache.
#include "dialect/chunks.h"
#include "base/containers.h"
#include "base/digest.h"
#include "dialect/emitter.h"
#include "dialect/state.h"

enum { MOST_CACHED_BYTES = 64 << 20 };

struct DialectCache {
    struct {
        uint64_t key;
        Buffer value; // bytecode, which no mod can have supplied
    } * chunks;
    size_t bytes;
};

typedef struct Source {
    const char *text, *file;
    size_t length;
    bool is_file; // its bytes are as they were saved, and not yet a mod's string
} Source;

DialectCache *dialect_cache_create(void) {
    return NEW(DialectCache);
}

static void empty_cache(DialectCache *cache) {
    for (ptrdiff_t i = 0; i < hmlen(cache->chunks); i++) buffer_free(&cache->chunks[i].value);
    hmfree(cache->chunks);
    cache->bytes = 0;
}

void dialect_cache_destroy(DialectCache *cache) {
    if (cache) empty_cache(cache);
    mem_free(cache);
}

static uint64_t cache_key(const Dialect *dialect, const Source *source) {
    Digest digest = {0};
    digest_bytes(&digest, source->text, source->length);
    digest_string(&digest, source->file);
    digest_int(&digest, dialect->options.coverage);
    digest_int(&digest, dialect->options.before_statement != NULL);
    digest_int(&digest, dialect->context->limits.most[LIMIT_NESTING]);
    return digest.hash;
}

static int write_bytecode(lua_State *lua, const void *bytes, size_t length, void *out) {
    (void)lua;
    buffer_append(out, bytes, length);
    return 0;
}

static void save_in_cache(lua_State *lua, DialectCache *cache, uint64_t key) {
    Heap *heap = mem_use_heap(NULL);
    Buffer bytecode = {0};
    lua_dump(lua, write_bytecode, &bytecode);
    if (cache->bytes > MOST_CACHED_BYTES) empty_cache(cache);
    cache->bytes += bytecode.length;
    hmput(cache->chunks, key, bytecode);
    mem_use_heap(heap);
}

static bool load_from_cache(lua_State *lua, DialectCache *cache, uint64_t key) {
    ptrdiff_t index = cache->chunks ? hmgeti(cache->chunks, key) : -1; // on NULL, stb_ds would allocate
    if (index < 0) return false;
    const Buffer *bytecode = &cache->chunks[index].value;
    if (luaL_loadbuffer(lua, bytecode->data, bytecode->length, "") == LUA_OK) return true;
    lua_pop(lua, 1);
    return false;
}

// The parser leaves some faults to LuaJIT: its own limits, and a goto into the scope of a local.
static void explain_refusal(const char *message, const char *chunk_name, Error *error) {
    int line = 1;
    const char *text = source_map_skip_prefix(message, &line);
    if (!text || (!strstr(text, "label") && !strstr(text, "<goto")))
        text = "the code here passes LuaJIT's limits on size and nesting; split it into smaller functions";
    error_at(error, source_map_file(chunk_name), source_map_place(chunk_name, line).line, "%s", text);
}

static bool load_tree(lua_State *lua, const SyntaxTree *tree, const char *file, EmitOptions options,
                      Error *error) {
    Buffer code = {0}, name = {0};
    emit_chunk(tree, file, options, &code, &name);
    bool is_loaded = luaL_loadbufferx(lua, code.data, code.length, name.data, "t") == LUA_OK;
    bool may_fit_spilled = !is_loaded && !options.spill && strstr(lua_tostring(lua, -1), "function");
    if (!is_loaded) {
        if (!may_fit_spilled) explain_refusal(lua_tostring(lua, -1), name.data, error);
        lua_pop(lua, 1);
    }
    buffer_free(&code);
    buffer_free(&name);
    options.spill = true;
    return may_fit_spilled ? load_tree(lua, tree, file, options, error) : is_loaded;
}

bool syntax_compiles(const SyntaxTree *tree, const char *file, Error *error) {
    lua_State *lua = luaL_newstate();
    if (!lua) return error_at(error, file, 0, "there is not enough memory to compile it");
    bool is_loaded = load_tree(lua, tree, file, (EmitOptions){0}, error);
    lua_close(lua);
    return is_loaded;
}

// Pushes the emitted chunk, or a Failure.
static bool load_source(lua_State *lua, const Source *source) {
    SyntaxTree tree;
    Error error = {0};
    const Limits *limits = &dialect_of(lua)->context->limits;
    const DialectOptions *wanted = &dialect_of(lua)->options;
    EmitOptions options = {.coverage = wanted->coverage,
                           .steps = wanted->before_statement && source->is_file,
                           .keeps_locals = source->is_file};
    typeof(syntax_parse) *parse = source->is_file ? syntax_parse_file : syntax_parse;
    bool is_loaded = parse(&tree, source->text, source->length, source->file, limits, &error) &&
                     load_tree(lua, &tree, source->file, options, &error);
    syntax_free(&tree);
    if (!is_loaded) failure_push(lua, &error, tree.error_column);
    return is_loaded;
}

// Takes source, its name, and whether it is a file. Returns the chunk of emitter.h, or nil and a Failure.
static int compile(lua_State *lua) {
    Source source = {.file = luaL_checkstring(lua, 2), .is_file = lua_toboolean(lua, 3)};
    source.text = luaL_checklstring(lua, 1, &source.length);
    DialectCache *cache = source.is_file ? dialect_of(lua)->options.cache : NULL;
    uint64_t key = cache ? cache_key(dialect_of(lua), &source) : 0;
    if (cache && load_from_cache(lua, cache, key)) return 1;
    if (!load_source(lua, &source)) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (cache) save_in_cache(lua, cache, key);
    return 1;
}

const luaL_Reg chunk_functions[] = {{"compile", compile}, {0}};
