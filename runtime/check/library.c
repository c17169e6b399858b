// Asks the dialect itself what it has, so that there is no second list to keep in step.
#include "check/checker.h"
#include "dialect/dialect.h"

struct Library {
    Context *context;
    Dialect *dialect;
    lua_State *lua; // has a script's globals on top
};

Library *library_open(void) {
    Library *library = NEW(Library);
    library->context = context_create(0);
    library->dialect = dialect_create(library->context, (DialectOptions){.no_jit = true});
    library->lua = dialect_lua(library->dialect);
    dialect_require(library->lua, "dialect.scripts");
    lua_getfield(library->lua, -1, "create");
    lua_call(library->lua, 0, 1);
    lua_getfield(library->lua, -1, "globals");
    return library;
}

void library_close(Library *library) {
    dialect_destroy(library->dialect);
    context_destroy(library->context);
    mem_free(library);
}

static void push_table(lua_State *lua, const char *table) {
    if (table)
        lua_getfield(lua, -1, table);
    else
        lua_pushvalue(lua, -1);
}

static int type_in(Library *library, const char *table, const char *name) {
    push_table(library->lua, table);
    lua_getfield(library->lua, -1, name);
    int type = lua_type(library->lua, -1);
    lua_pop(library->lua, 2);
    return type;
}

bool library_has(Library *library, const char *table, const char *name) {
    return type_in(library, table, name) != LUA_TNIL;
}

bool library_is_table(Library *library, const char *name) {
    return !is_named(name, "_G") && type_in(library, NULL, name) == LUA_TTABLE;
}

void library_add_names(Library *library, const char *table, Dictionary *names) {
    lua_State *lua = library->lua;
    push_table(lua, table);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING && lua_tostring(lua, -2)[0] != '\xFF')
            dictionary_add(names, lua_tostring(lua, -2));
    lua_pop(lua, 1);
}
