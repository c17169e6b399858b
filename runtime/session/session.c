#include "session/session.h"

#include "audio/audio.h"
#include "base/containers.h"
#include "battle/observe.h"
#include "files/changes.h"
#include "files/saves.h"
#include "platform/address_space.h"
#include "render/software.h"
#include "scene/scene.h"
#include "script/profile.h"
#include "session/installation.h"

#include <assert.h>
#include <math.h>

enum { FRAMES_BETWEEN_DIGESTS = 60 };

// The allocator lets Lua reach about twice its limit. Addresses cost nothing until they are used.
static Heap *open_heap(const Limits *limits) {
    const size_t gigabyte = (size_t)1 << 30;
    size_t gigabytes = 8 + 4 * (size_t)fmin((double)limits->most[LIMIT_MEMORY] / (double)gigabyte + 1, 256);
    HeapSpace space = address_space_reserve(gigabytes * gigabyte);
    Heap *heap = NEW(Heap);
    if (space.start && heap_open(heap, space)) return heap;
    address_space_release(space);
    mem_free(heap);
    return NULL;
}

// A block that is left belongs to something outside the battle, which a restore would have corrupted.
static void close_heap(Heap *heap) {
    if (!heap) return;
#ifdef __SANITIZE_ADDRESS__
    assert(heap_is_empty(heap));
#endif
    heap_close(heap);
    address_space_release(heap->space);
    mem_free(heap);
}

static Context *create_context(const StartState *start, const SessionSetup *setup) {
    Context *context = context_create(start->seed);
    context->limits = start->limits;
    context->profile = start->profile;
    context->clock.uptime = start->uptime;
    context->clock.epoch = start->epoch;
    context->desktop = start->desktop;
    context->log.strict = start->strict;
    context->log.listen = setup->listen;
    context->log.listener = setup->listener;
    return context;
}

Files *setup_open_mod(const SessionSetup *setup, Error *error) {
    return files_open(&(FilesOptions){.mod = setup->mod, .limits = &setup->start.limits}, error);
}

static bool open_files(Session *session, const SessionSetup *setup, Error *error) {
    if (setup->replay && setup->replay->saves && !saves_import(session->saves, setup->replay->saves, error))
        return false;
    char *defaults = installed_path("Default"), *lualib = installed_path("lualib");
    session->files = files_open(&(FilesOptions){.mod = setup->mod,
                                                .defaults = defaults,
                                                .user_defaults = setup->user_defaults,
                                                .lualib = lualib,
                                                .saves = session->saves,
                                                .limits = &session->context->limits},
                                error);
    mem_free(defaults);
    mem_free(lualib);
    return session->files != NULL;
}

static void copy_real_globals(void *session) {
    host_copy_real_globals(((Session *)session)->host);
}

static void create_battle(Session *session, const SessionSetup *setup) {
    StartState *start = &session->recording.start;
    if (setup->detects_profile && !setup->replay)
        start->profile = session->context->profile = profile_detect(session->files);
    if (setup->tracks_file_uses) files_track_uses(session->files, &session->context->clock);
    session->recording.saves = saves_export(session->saves);
    session->assets = assets_create(session->context, session->files);
    session->battle = battle_create(&(BattleSetup){.context = session->context,
                                                   .files = session->files,
                                                   .assets = session->assets,
                                                   .saves = session->saves,
                                                   .encounter = start->encounter,
                                                   .invincible = start->invincible,
                                                   .user_keys = &start->keys,
                                                   .before_starting = copy_real_globals,
                                                   .listener = session});
    session->host = host_create(session->battle, &setup->host);
}

static void start_prefetcher(Session *session, const SessionSetup *setup) {
    assets_use_prefetcher(session->assets, setup->prefetcher);
    audio_use_prefetcher(session->battle->audio, setup->prefetcher);
    prefetcher_start(setup->prefetcher, setup->mod, &session->context->limits);
}

Session *session_open(const SessionSetup *setup, Error *error) {
    Session *session = NEW(Session);
    session->recording.start = setup->replay ? setup->replay->start : setup->start;
    session->replay = setup->replay;
    session->first_difference = -1;
    session->keeps_digests = setup->keeps_digests;
    session->owns_saves = !setup->saves || (setup->replay && !setup->replay->saves);
    session->saves = session->owns_saves ? saves_create(NULL) : setup->saves;
    if (setup->allows_snapshots) session->heap = open_heap(&session->recording.start.limits);
    Heap *before = mem_use_heap(session->heap);
    session->context = create_context(&session->recording.start, setup);
    bool is_open = open_files(session, setup, error);
    if (is_open) create_battle(session, setup);
    mem_use_heap(before);
    if (!is_open) {
        session_close(session);
        return NULL;
    }
    if (setup->prefetcher) start_prefetcher(session, setup);
    return session;
}

// A full disk does not end a fight: the changes stay pending, and are tried again.
static void warn_of_saves(Session *session, const Error *error) {
    log_warn(&session->context->log, "%s", error_text(error).text);
}

void session_close(Session *session) {
    if (!session) return;
    Error error = {0};
    if (session->files && !saves_flush(session->saves, &error)) warn_of_saves(session, &error);
    host_destroy(session->host);
    if (session->battle) battle_destroy(session->battle);
    assets_destroy(session->assets);
    files_close(session->files);
    if (session->owns_saves) saves_destroy(session->saves);
    context_destroy(session->context);
    replay_free(&session->recording);
    heap_image_free(&session->latest_image);
    close_heap(session->heap);
    mem_free(session);
}

static void keep_digest(Session *session) {
    Checkpoint **checkpoints = &session->recording.checkpoints;
    if (arrlen(*checkpoints) && arrlast(*checkpoints).frame == session_frame(session)) return;
    Heap *before = mem_use_heap(session->heap);
    arrput(*checkpoints, ((Checkpoint){session_frame(session), battle_digest(session->battle)}));
    mem_use_heap(before);
}

// Repeats what was done after this frame, then compares the battle with how it stood then.
static void follow_replay(Session *session) {
    const Replay *replay = session->replay;
    int frame = session_frame(session);
    for (; session->next_action < arrlen(replay->actions); session->next_action++) {
        const Action *action = &replay->actions[session->next_action];
        if (action->frame > frame) break;
        session_act(session, action->kind, action->script, action->text, NULL);
    }
    bool differs = session_is_over(session) && frame < replay->frames;
    for (; session->next_checkpoint < arrlen(replay->checkpoints); session->next_checkpoint++) {
        const Checkpoint *checkpoint = &replay->checkpoints[session->next_checkpoint];
        if (checkpoint->frame > frame) break;
        differs |= session->first_difference < 0 && checkpoint->digest != battle_digest(session->battle);
    }
    if (differs && session->first_difference < 0) session->first_difference = frame;
}

static void end_frame(Session *session) {
    if (session->keeps_digests && session_frame(session) % FRAMES_BETWEEN_DIGESTS == 0) keep_digest(session);
    if (session->replay) follow_replay(session);
    Error error;
    if (!saves_tick(session->saves, &error)) warn_of_saves(session, &error);
    region_clear(&session->context->scratch);
}

void session_start(Session *session) {
    Heap *before = mem_use_heap(session->heap);
    battle_start(session->battle);
    mem_use_heap(before);
    end_frame(session);
}

static FrameInput next_input(const Session *session, const FrameInput *given) {
    if (session_is_replaying(session)) return replay_input_at(session->replay, session_frame(session) + 1);
    return given ? *given : (FrameInput){0};
}

void session_step(Session *session, const FrameInput *input) {
    if (session_is_over(session)) return;
    FrameInput pressed = next_input(session, input);
    Heap *before = mem_use_heap(session->heap);
    replay_add_frame(&session->recording, &pressed);
    context_tick(session->context);
    host_begin_frame(session->host);
    battle_step(session->battle, &pressed);
    mem_use_heap(before);
    end_frame(session);
}

// A checkpoint describes the battle after all of its frame's actions.
static void renew_digest(Session *session) {
    Checkpoint *checkpoints = session->recording.checkpoints;
    if (arrlen(checkpoints) && arrlast(checkpoints).frame == session_frame(session))
        arrlast(checkpoints).digest = battle_digest(session->battle);
}

static bool set_wave_setup(Battle *battle, const char *text) {
    size_t length = strcspn(text, "\n");
    battle_set_wave_setup(battle, region_substring(&battle->context->scratch, text, length),
                          text + length + (text[length] != 0));
    return true;
}

static bool do_action(Session *session, const Action *action, Buffer *reply) {
    switch (action->kind) {
    case ACTION_EVALUATE: return host_evaluate(session->host, action->script, action->text, reply);
    case ACTION_INVINCIBLE: session->battle->setup.invincible = strcmp(action->text, "on") == 0; return true;
    case ACTION_SETUP: return set_wave_setup(session->battle, action->text);
    default: return battle_start_wave(session->battle, action->text, action->kind == ACTION_LOOP);
    }
}

bool session_act(Session *session, ActionKind kind, ScriptId script, const char *text, Buffer *reply) {
    if (session_is_over(session)) return false;
    if (reply) buffer_extend(reply, 0); // now, so that it is not made in the battle's heap
    Heap *before = mem_use_heap(session->heap);
    Action action = {session_frame(session), kind, script, mem_string(text)};
    arrput(session->recording.actions, action);
    host_begin_frame(session->host);
    bool done = do_action(session, &action, reply);
    mem_use_heap(before);
    renew_digest(session);
    return done;
}

bool session_is_replaying(const Session *session) {
    return session->replay && session_frame(session) < session->replay->frames;
}

void session_follow_replay(Session *session, const Replay *replay) {
    session->replay = replay;
    session->next_action = arrlen(session->recording.actions);
    session->next_checkpoint = 0;
    while (session->next_checkpoint < arrlen(replay->checkpoints) &&
           replay->checkpoints[session->next_checkpoint].frame <= session_frame(session))
        session->next_checkpoint++;
    follow_replay(session);
}

void session_leave_replay(Session *session) {
    session->replay = NULL;
}

void session_flush_saves(Session *session) {
    Error error = {0};
    if (!saves_flush(session->saves, &error)) log_fail(&session->context->log, &error);
}

bool session_save_replay(Session *session, const char *path, Error *error) {
    keep_digest(session);
    session->recording.mod_hash = files_hash(session->files, FILES_MOD);
    session->recording.defaults_hash = files_hash(session->files, FILES_DEFAULTS);
    return replay_save(&session->recording, path, error);
}

void session_draw(const Session *session, int width, int height, DrawList *list) {
    Scene *scene = session->battle->scene;
    Camera camera = scene->camera;
    scene->camera.width = width;
    scene->camera.height = height;
    scene_draw(scene, list);
    scene->camera = camera;
}

uint8_t *session_screenshot(const Session *session) {
    DrawList list = {0};
    session_draw(session, SCREEN_WIDTH, SCREEN_HEIGHT, &list);
    SoftwareRenderer *renderer = software_create();
    size_t size = (size_t)SCREEN_WIDTH * SCREEN_HEIGHT * BYTES_PER_PIXEL;
    uint8_t *pixels = memcpy(mem_resize(NULL, size), software_draw(renderer, &list, NULL)->pixels, size);
    software_destroy(renderer);
    draw_list_free(&list);
    return pixels;
}

bool session_save_screenshot(const Session *session, const char *path, Error *error) {
    uint8_t *pixels = session_screenshot(session);
    bool saved = png_save(path, pixels, SCREEN_WIDTH, SCREEN_HEIGHT, error);
    mem_free(pixels);
    return saved;
}
