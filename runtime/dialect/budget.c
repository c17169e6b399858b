// The limits on work and memory.
//
// Emitted code counts its work down in a Lua variable, the fuel, and asks for another slice when that runs
// out. Memory is checked then too, because garbage can be collected first and the mod's line is known.
// Neither is true inside the allocator, which therefore refuses a block only far beyond the limit.
//
// One step, such as a conversion to a number, may read a whole string. So where strings can be huge, a slice
// is given in parts, and the time is checked between them. The count of work is the same either way.
#include "dialect/state.h"

enum { MOST_FUEL = 1 << 14, FEWEST_SLICES = 16, MEMORY_MARGIN = 64 << 20, LARGE_GROWTH = 64 << 10 };

static int64_t limit_of(const Dialect *dialect, Limit limit) {
    return dialect->context->limits.most[limit];
}

static lua_Number get_fuel(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, dialect_of(lua)->fuel);
    lua_getupvalue(lua, -1, 1);
    lua_Number fuel = lua_tonumber(lua, -1);
    lua_pop(lua, 2);
    return fuel;
}

static void set_fuel(lua_State *lua, lua_Number fuel) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, dialect_of(lua)->fuel);
    lua_pushnumber(lua, fuel);
    lua_setupvalue(lua, -2, 1);
    lua_pop(lua, 1);
}

// Returns as much of that fuel as is sure to be spent within about a second, and withholds the rest.
static lua_Number next_part(Dialect *dialect, lua_Number fuel) {
    const int64_t bytes_read = (int64_t)1 << 30;
    int64_t longest = dialect->largest_block < dialect->memory ? dialect->largest_block : dialect->memory;
    int64_t steps = bytes_read / (longest + 1);
    lua_Number given = fuel < (lua_Number)steps ? fuel : (lua_Number)steps;
    dialect->withheld_fuel = fuel - given;
    return given;
}

static void note_growth(lua_State *lua, lua_Debug *unused) {
    (void)unused;
    Dialect *dialect = dialect_of(lua);
    lua_sethook(lua, NULL, 0, 0);
    dialect_locate(dialect, &dialect->place_of_growth, NULL);
    // With no fuel left `refuel` is about to run, and would overwrite a change.
    lua_Number fuel = dialect->fuel ? get_fuel(lua) : 0;
    if (fuel > 0) set_fuel(lua, next_part(dialect, fuel + dialect->withheld_fuel));
}

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
    Dialect *dialect = user;
    int64_t growth = (int64_t)size - (int64_t)old_size;
    int64_t most = 2 * limit_of(dialect, LIMIT_MEMORY) + MEMORY_MARGIN;
    if (dialect->memory + growth > most && growth > 0 && dialect->protected_calls > 0) {
        dialect->refused_memory = true;
        return NULL;
    }
    // Setting a hook is the one thing that is safe here. It runs at the next instruction that is interpreted.
    if (growth >= LARGE_GROWTH) {
        lua_sethook(dialect->main, note_growth, LUA_MASKCOUNT, 1);
        if (!block && growth > dialect->largest_block) dialect->largest_block = growth;
    }
    dialect->memory += growth;
    return dialect->allocate(dialect->allocator, block, old_size, size);
}

void budget_limit_memory(Dialect *dialect) {
    lua_State *lua = dialect->main;
    dialect->memory = lua_gc(lua, LUA_GCCOUNT, 0) * 1024 + lua_gc(lua, LUA_GCCOUNTB, 0);
    dialect->memory_to_check = limit_of(dialect, LIMIT_MEMORY);
    dialect->allocate = lua_getallocf(lua, &dialect->allocator);
    lua_setallocf(lua, allocate, dialect);
}

// LuaJIT unmaps its heap on closing only if it finds its own allocator in place.
void budget_release_memory(Dialect *dialect) {
    lua_setallocf(dialect->main, dialect->allocate, dialect->allocator);
}

int budget_raise(lua_State *lua, Limit limit, const char *subject) {
    Error error = {0};
    limit_exceeded(&dialect_of(lua)->context->limits, limit, subject, &error);
    return dialect_raise(lua, &error);
}

void budget_check_memory(lua_State *lua, double wanted) {
    Dialect *dialect = dialect_of(lua);
    int64_t most = limit_of(dialect, LIMIT_MEMORY);
    if ((double)dialect->memory + wanted <= (double)dialect->memory_to_check) return;
    lua_gc(lua, LUA_GCCOLLECT, 0);
    if ((double)dialect->memory + wanted > (double)most) budget_raise(lua, LIMIT_MEMORY, "the scripts");
    // Scripts that live just under the limit must not be collected at every turn.
    int64_t with_garbage = dialect->memory + dialect->memory / 4;
    dialect->memory_to_check = with_garbage > most ? with_garbage : most;
}

void budget_charge(lua_State *lua, int64_t work) {
    Error error;
    if (!work_charge(dialect_of(lua)->context, work, &error)) dialect_raise(lua, &error);
}

static lua_Number take_slice(Dialect *dialect) {
    int64_t slice = limit_of(dialect, LIMIT_WORK) / FEWEST_SLICES;
    if (slice > MOST_FUEL) slice = MOST_FUEL;
    work_spend(dialect->context, slice);
    return (lua_Number)slice;
}

// Most mods hold a few megabytes and make garbage on every frame. Letting a heap that small grow fourfold
// between collections, rather than twofold, marks it a third as often. A huge heap, such as that of 200,000
// bullets, is collected more often so that it does not double.
static void tune_collector(const Dialect *dialect) {
    static const struct {
        int64_t below;    // bytes
        int pause, speed; // percentages, as Lua's manual explains
    } settings[] = {{16 << 20, 400, 200}, {40 << 20, 200, 200}, {INT64_MAX, 140, 400}};
    size_t i = 0;
    while (dialect->memory >= settings[i].below) i++;
    lua_gc(dialect->main, LUA_GCSETPAUSE, settings[i].pause);
    lua_gc(dialect->main, LUA_GCSETSTEPMUL, settings[i].speed);
}

void dialect_begin_frame(Dialect *dialect) {
    tune_collector(dialect);
    work_renew(dialect->context);
    // Giving no fuel forces a memory check, even in scripts that never use a whole slice in a frame.
    bool is_check_due = dialect->memory > dialect->memory_to_check;
    set_fuel(dialect->main, next_part(dialect, is_check_due ? 0 : take_slice(dialect)));
}

bool dialect_call_apart(lua_State *lua, int arguments, int results, Error *error) {
    Dialect *dialect = dialect_of(lua);
    Work work = dialect->context->work;
    lua_Number fuel = get_fuel(lua), withheld_fuel = dialect->withheld_fuel;
    work_renew(dialect->context);
    set_fuel(lua, next_part(dialect, take_slice(dialect)));
    bool succeeded = dialect_call(lua, arguments, results, error, NULL);
    dialect->context->work = work;
    work_restart_clock(dialect->context);
    dialect->withheld_fuel = withheld_fuel;
    set_fuel(lua, fuel);
    return succeeded;
}

static lua_Number next_slice(lua_State *lua, lua_Number overrun) {
    tune_collector(dialect_of(lua));
    budget_check_memory(lua, 0);
    budget_charge(lua, overrun < 0x1p53 ? (int64_t)overrun : (int64_t)0x1p53);
    return take_slice(dialect_of(lua));
}

// Takes how far below zero the fuel is, and returns more.
static int refuel(lua_State *lua) {
    Dialect *dialect = dialect_of(lua);
    lua_Number left = dialect->withheld_fuel - lua_tonumber(lua, 1);
    Error error;
    if (left >= 0 && !work_review_time(dialect->context, &error)) return dialect_raise(lua, &error);
    lua_pushnumber(lua, next_part(dialect, left >= 0 ? left : next_slice(lua, -left)));
    return 1;
}

// Takes a number of bytes that are about to be allocated and filled.
static int reserve(lua_State *lua) {
    double bytes = lua_tonumber(lua, 1);
    budget_check_memory(lua, bytes);
    budget_charge(lua, (int64_t)(bytes / BYTES_PER_UNIT_OF_WORK));
    return 0;
}

// Takes a depth, and the name of what is nested, for the error.
static int check_recursion(lua_State *lua) {
    if (lua_tointeger(lua, 1) <= limit_of(dialect_of(lua), LIMIT_RECURSION)) return 0;
    return budget_raise(lua, LIMIT_RECURSION, lua_tostring(lua, 2));
}

const luaL_Reg budget_functions[] = {
    {"refuel", refuel},
    {"reserve", reserve},
    {"check_recursion", check_recursion},
    {0},
};
