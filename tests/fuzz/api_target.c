// Every two bytes of the input seed a few steps of a random mod (api_script.h), so a small change to the
// input is a small change to the mod. A bot plays it twice, with the JIT and the fast paths and without, and
// all that the steps saw must agree. Some frames are drawn in software and, if there is a display, by OpenGL.
#include "base/containers.h"
#include "battle/observe.h"
#include "fuzz/api_script.h"
#include "fuzz/fuzz.h"
#include "render/presenter.h"
#include "render/software.h"
#include "scene/scene.h"
#include "session/bot.h"
#include "session/session.h"

enum {
    FRAMES = 90,
    FRAMES_BETWEEN_PICTURES = 60,
    LARGEST_SIDE = 700,
    STEPS_PER_SEED = 6,
    SCRIPTS = SCRIPT_WAVE + 1
};
enum { MOST_WORK = 2000000, MOST_OBJECTS = 20000, MOST_MEMORY = 64 << 20 };

// Never closed: unloading the driver would make its own allocations look like leaks.
static Presenter *opengl;

static void open_window(void) {
    if (opengl || !getenv("DISPLAY")) return;
    Error error = {0};
    opengl = presenter_open(&(WindowOptions){0}, BACKEND_OPENGL, &error);
    fuzz_require(opengl, "%s", error.message);
}

static void write_mod(const uint8_t *bytes, size_t length) {
    static const ScriptKind owners[] = {SCRIPT_ENCOUNTER, SCRIPT_ENCOUNTER, SCRIPT_MONSTER, SCRIPT_WAVE};
    Buffer scripts[SCRIPTS] = {{0}};
    for (ScriptKind kind = 0; kind <= SCRIPT_WAVE; kind++) api_script_begin(&scripts[kind], kind);
    for (size_t at = 1; at + 1 < length; at += 2) {
        Random random = {(uint64_t)bytes[0] << 16 | (uint64_t)bytes[at] << 8 | bytes[at + 1]};
        ScriptKind kind = owners[random_below(&random, COUNT_OF(owners))];
        for (int i = 0; i < STEPS_PER_SEED; i++) api_script_add_step(&scripts[kind], kind, &random);
    }
    for (ScriptKind kind = 0; kind <= SCRIPT_WAVE; kind++)
        api_script_end(&scripts[kind], kind, &(Random){bytes[0]});
    fuzz_write_mod(scripts[SCRIPT_ENCOUNTER].data, scripts[SCRIPT_MONSTER].data, scripts[SCRIPT_WAVE].data);
    for (ScriptKind kind = 0; kind <= SCRIPT_WAVE; kind++) buffer_free(&scripts[kind]);
}

static void draw(const Session *session) {
    DrawList list = {0};
    scene_draw(session->battle->scene, &list);
    list.width = clamp_int(list.width, 0, LARGEST_SIDE); // or one picture could take most of a run
    list.height = clamp_int(list.height, 0, LARGEST_SIDE);
    SoftwareRenderer *renderer = software_create();
    software_draw(renderer, &list, NULL);
    software_destroy(renderer);
    if (opengl) presenter_show(opengl, &list, NULL);
    draw_list_free(&list);
}

static Session *open_session(uint8_t seed, bool no_jit) {
    SessionSetup setup = {
        .mod = fuzz_path("Moth"), .start = start_state_from_seed(seed), .host.no_jit = no_jit};
    strcpy(setup.start.encounter, "encounter");
    setup.start.profile = seed % 4 == 0 ? PROFILE_UNITALE : seed % 16 == 1 ? PROFILE_CYF_065 : PROFILE_CYF;
    setup.start.limits.most[LIMIT_WORK] = MOST_WORK;
    setup.start.limits.most[LIMIT_OBJECTS] = MOST_OBJECTS;
    setup.start.limits.most[LIMIT_MEMORY] = MOST_MEMORY;
    Error error = {0};
    Session *session = session_open(&setup, &error);
    fuzz_require(session, "%s", error.message);
    return session;
}

static void tell_story(const Session *session, Buffer *story) {
    const Log *log = &session->context->log;
    FOR_EACH (line, log->lines) buffer_format(story, "%s\n", line->text);
    buffer_add(story, error_text(&log->failure).text);
    buffer_format(story, "\ndigest %llx\n", (unsigned long long)battle_digest(session->battle));
}

static char *play(uint8_t seed, bool no_jit) {
    Session *session = open_session(seed, no_jit);
    Bot bot = bot_start(BOT_RANDOM, seed);
    session_start(session);
    for (int frame = 1; frame <= FRAMES && !session_is_over(session); frame++) {
        FrameInput input = {0};
        bot_play(&bot, session->battle, &input);
        session_step(session, &input);
        if (!no_jit && (frame % FRAMES_BETWEEN_PICTURES == 0 || session_is_over(session))) draw(session);
    }
    Buffer story = {0};
    tell_story(session, &story);
    session_close(session);
    return buffer_take(&story);
}

static void compare(const char *fast, const char *plain) {
    size_t line = 0;
    for (size_t at = 0; fast[at] && fast[at] == plain[at]; at++)
        if (fast[at] == '\n') line = at + 1;
    fuzz_require(strcmp(fast, plain) == 0, "in %s\nwith the JIT: %.300s\nwithout: %.300s", fuzz_path("Moth"),
                 fast + line, plain + line);
}

static void run(const char *bytes, size_t length) {
    if (length == 0) return;
    write_mod((const uint8_t *)bytes, length);
    char *fast = play((uint8_t)bytes[0], false), *plain = play((uint8_t)bytes[0], true);
    compare(fast, plain);
    free(fast);
    free(plain);
}

const FuzzTarget api_target = {"api", run, open_window, .mutations = 20};
