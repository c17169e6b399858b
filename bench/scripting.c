// Mods' Lua against bare LuaJIT, and against itself at other sizes.
#include "base/containers.h"
#include "benchmarks.h"
#include "dialect/dialect.h"
#include "fixture.h"
#include "measure.h"
#include "platform/os.h"
#include "programs.h"

#include <glob.h>
#include <lualib.h>

enum { BULLET_LIFETIME = 120 };

// A line of Lua to run again and again: in a battle, or else in a bare state.
typedef struct Call {
    Fixture *fixture;
    lua_State *bare;
    char code[64];
    double answer;
} Call;

static lua_State *open_bare(const char *file) {
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    if (luaL_dofile(lua, file)) give_up("%s", lua_tostring(lua, -1));
    return lua;
}

static double evaluate_bare(lua_State *lua, const char *code) {
    if (luaL_loadstring(lua, code) || lua_pcall(lua, 0, 1, 0)) give_up("%s", lua_tostring(lua, -1));
    double answer = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return answer;
}

static Call call_of(Fixture *fixture, lua_State *bare, const char *function, int argument) {
    Call call = {.fixture = fixture, .bare = bare};
    snprintf(call.code, sizeof call.code, "return %s(%d)", function, argument);
    return call;
}

static double time_call(void *state) {
    Call *call = state;
    double began = cpu_seconds();
    call->answer =
        call->fixture ? fixture_evaluate(call->fixture, call->code) : evaluate_bare(call->bare, call->code);
    return cpu_seconds() - began;
}

// --- Bullets

// Once every bullet has been replaced, they lie in memory as they do in a long wave.
static Fixture open_swarm(int bullets, int batch) {
    Fixture fixture = fixture_open_wave("swarm", bullets);
    fixture.batch = batch;
    fixture_step(&fixture, BULLET_LIFETIME);
    return fixture;
}

static Result race_swarm(int bullets, int frames) {
    Fixture fixture = open_swarm(bullets, frames);
    lua_State *bare = open_bare("bench/rivals/swarm.lua");
    Call start = call_of(NULL, bare, "Start", bullets), warm = call_of(NULL, bare, "Run", BULLET_LIFETIME),
         run = call_of(NULL, bare, "Run", frames);
    time_call(&start);
    time_call(&warm);
    Result result = race((Runner){fixture_time_batch, &fixture}, (Runner){time_call, &run}, 2 * ROUNDS + 1);
    lua_close(bare);
    fixture_close(&fixture);
    return per(result, frames);
}

// The most that the process holds while each bullet is replaced twice, garbage and waste included.
static double peak_bytes_of_swarm(void) {
    char *frames = mem_format("%d", 2 * BULLET_LIFETIME);
    const char *words[] = {PROGRAM,  "run",   (BENCH_MOD), "--encounter", "horde",
                           "--wave", "swarm", "--frames",  frames,        NULL};
    double bytes = program_run(words, "/dev/null").peak_bytes;
    free(frames);
    return bytes;
}

// A round is long enough to hold a whole cycle of the collector.
static void scale_swarm(void) {
    enum { FEW = 20000, MANY = 200000, UPDATES = 5000000, MOST_BYTES = 1000 };
    double bytes = peak_bytes_of_swarm() / MANY;
    Fixture many = open_swarm(MANY, UPDATES / MANY), few = open_swarm(FEW, UPDATES / FEW);
    table_begin("A bullet's frame", "Among 20,000", SECONDS);
    table_add("Among 200,000",
              per(race((Runner){fixture_time_batch, &many}, (Runner){fixture_time_batch, &few}, 5), UPDATES),
              at_most(1.5));
    table_begin("A bullet's memory", "Allowed", BYTES);
    table_add("Among 200,000, at the peak", result_of(bytes, MOST_BYTES), at_most(1));
    fixture_close(&few);
    fixture_close(&many);
}

void bench_swarm(void) {
    table_begin("A whole headless frame", "Plain tables", SECONDS);
    table_add("2,000 bullets", race_swarm(2000, 240), at_most(2.5));
    table_add("20,000 bullets", race_swarm(20000, 24), at_most(2.5));
    scale_swarm();
}

// --- Script-heavy code

static Fixture open_chores(void) {
    Fixture fixture = fixture_open_wave(NULL, 0);
    fixture_evaluate(&fixture, "require 'chores'");
    return fixture;
}

static Result race_chore(const char *function, int steps) {
    Fixture fixture = open_chores();
    lua_State *bare = open_bare("bench/mod/Lua/Libraries/chores.lua");
    Call ours = call_of(&fixture, NULL, function, steps), theirs = call_of(NULL, bare, function, steps);
    Result result = race((Runner){time_call, &ours}, (Runner){time_call, &theirs}, 2 * ROUNDS + 1);
    if (ours.answer != theirs.answer) give_up("%s gave %g, not %g", function, ours.answer, theirs.answer);
    lua_close(bare);
    fixture_close(&fixture);
    return per(result, steps);
}

void bench_scripts(void) {
    table_begin("A step of script", "Bare LuaJIT", SECONDS);
    table_add("Making tables", race_chore("Tables", 100000), at_most(2));
    table_add("Filling, walking and emptying lists", race_chore("Lists", 300000), at_most(2));
    table_add("Building strings", race_chore("Strings", 100000), at_most(2));
    table_add("Closures", race_chore("Closures", 100000), at_most(2));
    table_add("`pairs`", race_chore("Pairs", 1000000), at_most(4));
    table_add("Adding and removing keys, of 1,000", race_chore("ManyKeys", 100000), at_most(4));
    table_add("Adding and removing keys, of 64", race_chore("FewKeys", 100000), at_most(4));
    table_add("Patterns", race_chore("Patterns", 5000), at_most(2));
    table_add("`pcall`", race_chore("ProtectedCalls", 500000), at_most(2));
    table_add("Catching an error", race_chore("Errors", 1000), no_target());
    table_add("Coroutines", race_chore("Coroutines", 100000), at_most(2));
    table_add("Reading letters with `sub`", race_chore("Letters", 1000000), at_most(2));
}

// --- The compiler

typedef struct Loader {
    lua_State *lua; // with a function on top that takes source and its name, and gives a function
    Buffer *sources;
} Loader;

static Buffer *read_sources(const char *pattern) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found)) give_up("nothing matches %s", pattern);
    Buffer *sources = NULL;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Error error = {0};
        arrput(sources, (Buffer){0});
        insist(os_read_file(found.gl_pathv[i], &arrlast(sources), &error), &error);
    }
    globfree(&found);
    return sources;
}

static double time_loading(void *state) {
    const Loader *loader = state;
    double began = cpu_seconds();
    FOR_EACH (source, loader->sources) {
        lua_pushvalue(loader->lua, -1);
        lua_pushlstring(loader->lua, source->data, source->length);
        lua_pushstring(loader->lua, "source.lua");
        lua_pushstring(loader->lua, "t"); // to the dialect, true: a file
        lua_call(loader->lua, 3, 1);
        if (!lua_isfunction(loader->lua, -1)) give_up("this does not compile: %.60s", source->data);
        lua_pop(loader->lua, 1);
    }
    return cpu_seconds() - began;
}

void bench_compiler(void) {
    Buffer *sources = read_sources("lualib/understudy/theater/*.lua");
    Context *context = context_create(0);
    Dialect *dialect = dialect_create(context, (DialectOptions){0});
    Loader ours = {dialect_lua(dialect), sources}, theirs = {luaL_newstate(), sources};
    dialect_require(ours.lua, "dialect.native");
    lua_getfield(ours.lua, -1, "compile");
    luaL_openlibs(theirs.lua);
    lua_getglobal(theirs.lua, "load");
    table_begin("Source to bytecode", "LuaJIT's parser", SECONDS);
    table_add("The theater's scripts",
              race((Runner){time_loading, &ours}, (Runner){time_loading, &theirs}, 10 * ROUNDS), at_most(5));
    lua_close(theirs.lua);
    dialect_destroy(dialect);
    context_destroy(context);
    FOR_EACH (source, sources) buffer_free(source);
    arrfree(sources);
}

// --- Growth

enum { SMALL = 50000, GROWTH = 10 };

static double time_small_calls(void *call) {
    double seconds = 0;
    for (int i = 0; i < GROWTH; i++) seconds += time_call(call);
    return seconds;
}

static Result race_sizes(const char *function) {
    Fixture fixture = open_chores();
    Call large = call_of(&fixture, NULL, function, SMALL * GROWTH),
         small = call_of(&fixture, NULL, function, SMALL);
    Result result = race((Runner){time_call, &large}, (Runner){time_small_calls, &small}, ROUNDS);
    fixture_close(&fixture);
    return per(result, SMALL * GROWTH);
}

static Fixture open_world(int objects, int updates) {
    enum { FRAMES_TO_SETTLE = 20 };
    char *encounter = mem_format("%d", objects);
    Fixture fixture = fixture_open(fixture_launch("bench/world", encounter, BOT_NONE));
    free(encounter);
    fixture.batch = updates / objects;
    fixture_step(&fixture, FRAMES_TO_SETTLE);
    return fixture;
}

// A round is long enough to hold a whole cycle of the collector.
static Result race_worlds(int objects) {
    enum { UPDATES = 4000000, FEW = 1000 };
    Fixture large = open_world(objects, UPDATES), small = open_world(FEW, UPDATES);
    Result result = race((Runner){fixture_time_batch, &large}, (Runner){fixture_time_batch, &small}, 5);
    fixture_close(&small);
    fixture_close(&large);
    return per(result, UPDATES);
}

void bench_growth(void) {
    table_begin("An item among 500,000", "Among 50,000", SECONDS);
    table_add("`table.insert`", race_sizes("Append"), at_most(2));
    table_add("`t[#t + 1] = v`", race_sizes("Length"), at_most(2));
    table_add("`sub` along ASCII", race_sizes("WalkAscii"), at_most(2));
    table_add("`sub` along accented text", race_sizes("WalkAccents"), at_most(2));
    table_begin("An object's tick in `understudy.world`", "Among 1,000", SECONDS);
    table_add("Among 10,000", race_worlds(10000), at_most(3));
    table_add("Among 100,000", race_worlds(100000), at_most(3));
}
