// A battle is stuck if it shows nothing of the mod's own, no key makes a difference, and waiting changes
// nothing.
#include "testing/explore/stuck.h"

#include "battle/arena.h"
#include "battle/observe.h"
#include "battle/states.h"
#include "scene/scene.h"
#include "session/bot.h"
#include "session/snapshot.h"
#include "testing/lua/test_state.h"
#include "testing/screen.h"
#include "text/text.h"

#include <stdio.h>

enum {
    FIRST_PROBE = 10 * FRAMES_PER_SECOND,
    LONGEST_WAIT = 5 * 60 * FRAMES_PER_SECOND,
    FRAMES_BETWEEN_LOOKS = 5 * FRAMES_PER_SECOND,
    FRAMES_PER_KEY = 8,
    MOST_KEYS = 40,
};

// ---- The mod's own screens ----

static OwnTexts read_own_texts(const Battle *battle) {
    OwnTexts texts = {0};
    Buffer words = {0};
    const Text *text;
    for (int at = 0; texts.count < MOST_NOTED_TEXTS && (text = texts_next(battle->texts, &at));) {
        if (text_kind(text) != TEXT_OBJECT || !text_is_active(text) || !screen_shows(text_node(text)))
            continue;
        Digest digest = {0};
        buffer_truncate(&words, 0);
        text_add_visible(text, &words);
        digest_string(&digest, buffer_text(&words));
        if (words.length > 0) texts.hashes[texts.count++] = digest.hash;
    }
    buffer_free(&words);
    return texts;
}

static bool has_text(const OwnTexts *texts, uint64_t hash) {
    for (int i = 0; i < texts->count; i++)
        if (texts->hashes[i] == hash) return true;
    return false;
}

// Text that was already there in the state before is part of the battle's display.
static bool shows_new_text(const StuckWatch *watch, const Battle *battle) {
    OwnTexts texts = read_own_texts(battle);
    for (int i = 0; i < texts.count; i++)
        if (!has_text(&watch->before_entry, texts.hashes[i])) return true;
    return false;
}

static bool covers_arena(const Battle *battle) {
    const Sprite *sprite = battle->arena->interior;
    if (!screen_shows(&sprite->node)) return true;
    while ((sprite = scene_next_sprite(battle->scene, sprite))) {
        bool is_large = sprite->node.size.x * sprite->node.size.y >= SCREEN_WIDTH * SCREEN_HEIGHT / 2.0F;
        if (is_large && sprite->color.a >= 1 && !sprite->is_blank && screen_shows(&sprite->node)) return true;
    }
    return false;
}

static bool shows_own_screen(const StuckWatch *watch, const Battle *battle) {
    return shows_new_text(watch, battle) || covers_arena(battle);
}

// ---- Watching ----

static bool has_left(const StuckWatch *watch, const Battle *battle) {
    return (int)battle->states->current != watch->state || turns_count(battle_turns(battle)) != watch->turn ||
           battle_is_over(battle) || battle_is_game_over(battle);
}

bool stuck_watch_step(StuckWatch *watch, const Battle *battle) {
    int frame = battle->context->clock.frame;
    if (has_left(watch, battle) || !watch->next_probe)
        *watch = (StuckWatch){(int)battle->states->current,
                              turns_count(battle_turns(battle)),
                              frame,
                              frame + FIRST_PROBE,
                              read_own_texts(battle),
                              watch->at_entry};
    return frame >= watch->next_probe;
}

// ---- Probing ----

static bool is_live_wave(const Battle *battle) {
    bool will_end = battle_timer_will_end_wave(battle) && !battle->states->is_paused;
    return state_is(battle, STATE_DEFENDING) && (will_end || battle->scene->live_bullets > 0);
}

// A mod may be counting on a death that invincibility has prevented.
static bool may_be_intended(const StuckWatch *watch, const Session *session) {
    const Battle *battle = session->battle;
    return has_left(watch, battle) || is_live_wave(battle) ||
           battle_player_facts(battle).deaths_prevented > 0 || shows_own_screen(watch, battle);
}

// An stb_ds array of presses: each button, and each key that the mod has been looking at.
static FrameInput *keys_to_try(const Battle *battle) {
    FrameInput *keys = NULL;
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        arrput(keys, (FrameInput){0});
        bot_press(battle, button, &arrlast(keys));
    }
    for (Key key = KEY_NONE + 1; key < KEY_COUNT && arrlen(keys) < MOST_KEYS; key++) {
        if (key == KEY_ESCAPE || !battle->input->key_watched_at[key]) continue;
        arrput(keys, (FrameInput){0});
        frame_input_press(&arrlast(keys), key);
    }
    return keys;
}

static void digest_line(void *digest, const char *file, int line, int64_t hits) {
    (void)file;
    digest_int(digest, line);
    digest_int(digest, hits);
}

// A hash of what is shown meanwhile, and of the lines that run. In a wave the soul moves whatever the mod
// does.
static uint64_t play_keys(Session *session, const FrameInput *keys, bool presses, int *frames) {
    Digest digest = {0};
    const Battle *battle = session->battle;
    FOR_EACH (key, keys) {
        for (int i = 0; i < FRAMES_PER_KEY; i++)
            session_step(session, presses && i < FRAMES_PER_KEY / 2 ? key : NULL);
        *frames += FRAMES_PER_KEY;
        digest_int(&digest, battle->states->current);
        texts_digest(battle->texts, &digest);
        if (!state_is(battle, STATE_DEFENDING)) scene_digest(battle->scene, &digest);
    }
    test_coverage(NULL, session->host, digest_line, &digest);
    return digest.hash;
}

static bool answers_keys(Session *session, const Snapshot *start, int *frames) {
    FrameInput *keys = keys_to_try(session->battle);
    uint64_t pressed = play_keys(session, keys, true, frames);
    session_restore(session, start);
    uint64_t idle = play_keys(session, keys, false, frames);
    arrfree(keys);
    return pressed != idle;
}

static bool moves_on_in_time(const StuckWatch *watch, Session *session, int *frames) {
    Bot bot = bot_start(BOT_RANDOM, 0);
    for (int waited = 0; waited < LONGEST_WAIT; waited++, ++*frames) {
        if (has_left(watch, session->battle)) return true;
        if (waited % FRAMES_BETWEEN_LOOKS == 0 && may_be_intended(watch, session)) return true;
        FrameInput input = {0};
        bot_play(&bot, session->battle, &input);
        session_step(session, &input);
    }
    return false;
}

bool stuck_probe(StuckWatch *watch, Session *session, const Healing *healing, int *frames) {
    watch->next_probe =
        session_frame(session) + max_int(FIRST_PROBE, (session_frame(session) - watch->since) / 2);
    if (!session_allows_snapshots(session) || may_be_intended(watch, session)) return false;
    if (healing_may_have_saved(healing, session->battle)) return false;
    Snapshot *start = session_snapshot(session);
    bool is_stuck = !answers_keys(session, start, frames) && !moves_on_in_time(watch, session, frames);
    session_restore(session, start);
    snapshot_free(start);
    return is_stuck;
}

void stuck_explain(const Session *session, Error *error) {
    const Battle *battle = session->battle;
    const char *advice = battle->states->is_paused           ? "it is paused, and nothing calls State again"
                         : state_is(battle, STATE_DEFENDING) ? "nothing calls EndWave"
                                                             : "nothing calls State to go on";
    error_set(error, "the battle is stuck in %s: no key does anything, and %s", battle_state_name(battle),
              advice);
    Scripts *scripts = session->context->scripts;
    snprintf(error->file, sizeof error->file, "%s", scripts->file(scripts, ENCOUNTER_SCRIPT));
}
