#include "fixture.h"

#include "benchmarks.h"
#include "dialect/dialect.h"
#include "measure.h"

Launch fixture_launch(const char *mod, const char *encounter, BotKind bot) {
    Launch launch = {.setup = {.mod = mod, .start = start_state_from_seed(0), .detects_profile = true},
                     .frames = ENDLESS,
                     .bot.kind = bot};
    launch.setup.start.invincible = true;
    snprintf(launch.setup.start.encounter, sizeof launch.setup.start.encounter, "%s", encounter);
    return launch;
}

static void check(const Fixture *fixture) {
    insist(!session_has_failed(fixture->session), &fixture->session->context->log.failure);
}

Fixture fixture_open(Launch launch) {
    Fixture fixture = {.launch = launch};
    Error error = {0};
    fixture.session = launch_begin(&fixture.launch, &error);
    insist(fixture.session, &error);
    check(&fixture);
    return fixture;
}

Launch fixture_launch_wave(const char *mod, const char *wave, const char *prologue) {
    Launch launch = fixture_launch(mod, "stage", BOT_NONE);
    if (wave) wave_loop_add(&launch.waves, wave);
    launch.prologue = prologue;
    return launch;
}

Fixture fixture_open_wave(const char *wave, int count) {
    char prologue[32];
    snprintf(prologue, sizeof prologue, "count = %d", count);
    Fixture fixture = fixture_open(fixture_launch_wave(BENCH_MOD, wave, prologue));
    fixture.launch.prologue = NULL;
    fixture.launch.waves.has_advised = true; // some make no bullets, on purpose
    return fixture;
}

Launch fixture_endless_example(void) {
    Launch launch = fixture_launch(EXAMPLE_MOD, "opening_night", BOT_FIGHT);
    launch.prologue = "enemies[1].SetVar('maxhp', 1e5) enemies[1].SetVar('hp', 1e5)";
    return launch;
}

void fixture_close(Fixture *fixture) {
    session_close(fixture->session);
    launch_free(&fixture->launch);
}

void fixture_step(Fixture *fixture, int frames) {
    for (int i = 0; i < frames; i++) launch_step(&fixture->launch, fixture->session, (FrameInput){0});
    check(fixture);
}

double fixture_time_batch(void *fixture) {
    double began = cpu_seconds();
    fixture_step(fixture, ((Fixture *)fixture)->batch);
    return cpu_seconds() - began;
}

double fixture_evaluate(Fixture *fixture, const char *lua) {
    Buffer reply = {0};
    if (!session_act(fixture->session, ACTION_EVALUATE, ENCOUNTER_SCRIPT, lua, &reply))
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

void fixture_count_flushes(Fixture *fixture, int *flushes) {
    lua_State *lua = dialect_lua(host_dialect(fixture->session->host));
    dialect_require(lua, "jit");
    lua_getfield(lua, -1, "attach");
    lua_pushlightuserdata(lua, flushes);
    lua_pushcclosure(lua, hear_of_trace, 1);
    lua_pushstring(lua, "trace");
    lua_call(lua, 2, 0);
    lua_pop(lua, 1);
}
