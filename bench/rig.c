#include "rig.h"

#include "benchmarks.h"
#include "dialect/dialect.h"
#include "measure.h"

Launch rig_launch(const char *mod, const char *encounter, BotKind bot) {
    Launch launch = {.setup = {.mod = mod, .origin = origin_from_seed(0), .detects_profile = true},
                     .frames = ENDLESS,
                     .bot.kind = bot};
    launch.setup.origin.invincible = true;
    snprintf(launch.setup.origin.encounter, sizeof launch.setup.origin.encounter, "%s", encounter);
    return launch;
}

static void check(const Rig *rig) {
    insist(!session_has_failed(rig->session), &rig->session->context->log.failure);
}

Rig rig_open(Launch launch) {
    Rig rig = {.launch = launch};
    Error error = {0};
    rig.session = launch_begin(&rig.launch, &error);
    insist(rig.session, &error);
    check(&rig);
    return rig;
}

Launch rig_launch_wave(const char *mod, const char *wave, const char *prologue) {
    Launch launch = rig_launch(mod, "stage", BOT_NONE);
    launch.wave = wave;
    launch.prologue = prologue;
    return launch;
}

Rig rig_open_wave(const char *wave, int count) {
    char prologue[32];
    snprintf(prologue, sizeof prologue, "count = %d", count);
    Rig rig = rig_open(rig_launch_wave(BENCH_MOD, wave, prologue));
    rig.launch.prologue = NULL;
    return rig;
}

Launch rig_endless_example(void) {
    Launch launch = rig_launch(EXAMPLE_MOD, "opening_night", BOT_FIGHT);
    launch.prologue = "enemies[1].SetVar('maxhp', 1e5) enemies[1].SetVar('hp', 1e5)";
    return launch;
}

void rig_close(Rig *rig) {
    session_close(rig->session);
    launch_free(&rig->launch);
}

void rig_step(Rig *rig, int frames) {
    for (int i = 0; i < frames; i++) launch_step(&rig->launch, rig->session, (InputSnapshot){0});
    check(rig);
}

double rig_time_batch(void *rig) {
    double began = cpu_seconds();
    rig_step(rig, ((Rig *)rig)->batch);
    return cpu_seconds() - began;
}

double rig_evaluate(Rig *rig, const char *lua) {
    Buffer reply = {0};
    if (!session_act(rig->session, ACTION_EVALUATE, ENCOUNTER_SCRIPT, lua, &reply))
        give_up("%s: %s", lua, buffer_text(&reply));
    double number = strtod(buffer_text(&reply), NULL);
    buffer_free(&reply);
    return number;
}

static int hear_of_trace(lua_State *lua) {
    int *flushes = lua_touserdata(lua, lua_upvalueindex(1));
    *flushes += strcmp(lua_tostring(lua, 1), "flush") == 0;
    return 0;
}

void rig_count_flushes(Rig *rig, int *flushes) {
    lua_State *lua = dialect_lua(host_dialect(rig->session->host));
    dialect_require(lua, "jit");
    lua_getfield(lua, -1, "attach");
    lua_pushlightuserdata(lua, flushes);
    lua_pushcclosure(lua, hear_of_trace, 1);
    lua_pushstring(lua, "trace");
    lua_call(lua, 2, 0);
    lua_pop(lua, 1);
}
