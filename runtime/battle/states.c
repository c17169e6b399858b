#include "battle/states.h"

#include "base/containers.h"
#include "base/nearest.h"
#include "base/quirks.h"
#include "battle/arena.h"
#include "battle/attack.h"
#include "battle/box.h"
#include "battle/buttons.h"
#include "battle/ending.h"
#include "battle/game_over.h"
#include "battle/menu.h"
#include "battle/soul.h"
#include "battle/speech.h"
#include "battle/waves.h"
#include "scene/scene.h"

enum { SOUL_ABOVE_ARENA_BOTTOM = 70 }; // whatever the arena's height
enum { MOST_CUSTOM_STATES = 1000 };

static const char *const built_in_names[STATE_COUNT] = {
    "NONE",         "ACTIONSELECT",  "ENEMYSELECT", "ACTMENU", "ITEMMENU", "MERCYMENU", "ATTACKING",
    "DIALOGRESULT", "ENEMYDIALOGUE", "DEFENDING",   "DONE",    "UNUSED",   "PAUSE",
};

void states_init(States *states) {
    *states = (States){.current = STATE_ACTIONSELECT, .deferred = STATE_UNUSED};
    for (int i = 0; i < STATE_COUNT; i++) arrput(states->names, mem_string(built_in_names[i]));
}

void states_free(States *states) {
    strings_free(states->names);
    strings_free(states->seen);
}

// -1 if it is not there.
static int index_of(char *const *names, const char *name) {
    for (int i = 0; i < arrlen(names); i++)
        if (strcmp(names[i], name) == 0) return i;
    return -1;
}

const char *names_add_once(char ***names, const char *name) {
    int index = index_of(*names, name);
    if (index >= 0) return (*names)[index];
    arrput(*names, mem_string(name));
    return arrlast(*names);
}

// Fires EnteringState, and says whether the change still stands. A change that it asks for does not
// fire it again.
static bool fire_entering_state(Battle *battle, State next) {
    States *states = battle->states;
    if (states->is_announcing) {
        states->was_redirected = true;
        return true;
    }
    Value names[] = {value_string(state_name(battle, next)),
                     value_string(state_name(battle, states->current))};
    states->is_announcing = true;
    states->was_redirected = false;
    event_fire_with(battle, ENCOUNTER_SCRIPT, "EnteringState", names, COUNT_OF(names));
    states->is_announcing = false;
    return !states->was_redirected;
}

// Pausing

static void set_paused(Battle *battle, bool paused) {
    battle->states->is_paused = battle->scene->is_paused = paused;
    attack_set_paused(battle, paused);
}

static void freeze(Battle *battle) {
    States *states = battle->states;
    if (states->is_paused) return;
    set_paused(battle, true);
    states->paused_at = battle->context->clock.elapsed;
    states->soul_was_blank = battle->soul->sprite->is_blank;
    soul_set_visible(battle->soul, true);
    box_pause(battle);
}

static void resume(Battle *battle) {
    set_paused(battle, false);
    battle->waves->ends_at += battle->context->clock.elapsed - battle->states->paused_at;
    soul_set_visible(battle->soul, !battle->states->soul_was_blank);
    battle->soul->is_slowed = false;
}

// Leaving and entering

static bool is_enemys_turn(State state) {
    return state == STATE_ENEMYDIALOGUE || state == STATE_DEFENDING;
}

static void begin_enemys_turn(Battle *battle, State next) {
    soul_set_steerable(battle->soul, next == STATE_DEFENDING);
    soul_place(battle, vec2_add(battle->arena->position, (Vec2){0, SOUL_ABOVE_ARENA_BOTTOM}), true);
    soul_set_visible(battle->soul, true);
    box_clear(battle);
    box_pause(battle);
}

static void end_enemys_turn(Battle *battle) {
    arena_return_to_menu(battle);
    battle->soul->invulnerable_for = 0;
    soul_set_steerable(battle->soul, false);
}

static void leave(Battle *battle, State next) {
    if (is_enemys_turn(next))
        begin_enemys_turn(battle, next);
    else if (is_enemys_turn(battle->states->current))
        end_enemys_turn(battle);

    menu_close(battle);
    if (state_is(battle, STATE_ENEMYDIALOGUE)) speech_close(battle);
    if (state_is(battle, STATE_ATTACKING)) attack_remove_meter(battle);
    if (state_is(battle, STATE_DIALOGRESULT)) box_end_dialog(battle);
}

static void enter_action_select(Battle *battle) {
    battle->buttons->forced = ACTION_NONE;
    soul_set_steerable(battle->soul, false);
    soul_set_visible(battle->soul, true);
    box_show_encounter_text(battle);
}

static void enter_enemy_dialogue(Battle *battle) {
    if (has_quirk(battle->context, QUIRK_FIXED_DIALOGUE_ARENA))
        arena_resize(battle->arena, ARENA_WAVE_SIZE);
    else
        arena_resize_for_wave(battle);
    enemies_broadcast(battle, "EnemyDialogueStarting", NULL, 0);
    if (state_is(battle, STATE_ENEMYDIALOGUE)) speech_open(battle);
}

static void enter_defending(Battle *battle) {
    arena_resize_for_wave(battle);
    soul_set_steerable(battle->soul, true);
    waves_begin(battle);
}

static bool enter_current(Battle *battle, Error *error) {
    box_clear_mugshot(battle);
    buttons_show(battle);
    switch (battle->states->current) {
    case STATE_ENEMYSELECT:
    case STATE_ACTMENU:
    case STATE_ITEMMENU:
    case STATE_MERCYMENU: return menu_open(battle, error);
    case STATE_ATTACKING: return attack_begin(battle, error);
    case STATE_ACTIONSELECT: enter_action_select(battle); break;
    case STATE_DIALOGRESULT: soul_set_visible(battle->soul, false); break;
    case STATE_ENEMYDIALOGUE: enter_enemy_dialogue(battle); break;
    case STATE_DEFENDING: enter_defending(battle); break;
    case STATE_DONE: battle_end(battle); break;
    default: break;
    }
    return true;
}

static bool replace_current(Battle *battle, State next, Error *error) {
    States *states = battle->states;
    if (states->is_paused) set_paused(battle, false);
    leave(battle, next);
    bool ends_wave = states->current == STATE_DEFENDING && next != STATE_DEFENDING;
    states->current = next;
    states->entered_at = battle->context->clock.frame;
    names_add_once(&states->seen, state_name(battle, next));
    if (ends_wave) waves_end(battle);
    // If the wave's last events chose another state, Unitale enters that one a second time.
    return (states->current != next && !has_quirk(battle->context, QUIRK_STATE_ENTERED_TWICE)) ||
           enter_current(battle, error);
}

static bool run_transition(Battle *battle, State next, Error *error) {
    if (!fire_entering_state(battle, next)) return true;
    ending_resume_music(battle);
    if (next == STATE_PAUSE)
        freeze(battle);
    else if (battle->states->is_paused && state_is(battle, next))
        resume(battle);
    else
        return replace_current(battle, next, error);
    return true;
}

static bool try_change(Battle *battle, State next, Error *error) {
    States *states = battle->states;
    if (game_over_is_running(battle)) return true;
    states->was_requested = true;
    if (states->is_deferring) states->deferred = next;
    if (states->is_deferring || (battle->ending->is_fleeing && next != STATE_DONE)) return true;

    if (!limit_allows(&battle->context->limits, LIMIT_RECURSION, states->depth + 1,
                      "state changes inside state changes", error))
        return false;
    states->depth++;
    bool changed = run_transition(battle, next, error);
    states->depth--;
    return changed;
}

void state_change(Battle *battle, State state) {
    Error error = {0};
    if (!try_change(battle, state, &error)) log_fail(&battle->context->log, &error);
}

bool state_request(Battle *battle, const char *name, Error *error) {
    if (!battle->has_started) return error_set(error, "State cannot be used before EncounterStarting");
    if (game_over_is_running(battle)) return true;
    name = scratch_upper(battle, name);
    // Until CYF 0.6.6 this was a state, in which nothing happened.
    if (strcmp(name, "SPAREIDLE") == 0) names_add_once(&battle->states->names, name);
    int state = index_of(battle->states->names, name);
    if (state >= 0) return try_change(battle, state, error);

    // Unitale passed over an unknown state, and its mods ask for "" when they mean to stay.
    if (!name[0] || has_quirk(battle->context, QUIRK_UNKNOWN_STATE_IGNORED))
        return log_lenient(&battle->context->log, error, "there is no state \"%s\"", name);
    Nearest nearest = {.wanted = name};
    FOR_EACH (known, battle->states->names) nearest_offer(&nearest, *known);
    error_set(error, "there is no state \"%s\"", name);
    return nearest_suggest(&nearest, error);
}

bool state_define(Battle *battle, const char *name, Error *error) {
    States *states = battle->states;
    if (index_of(states->names, name) >= 0) return error_set(error, "the state \"%s\" already exists", name);
    if (arrlen(states->names) - STATE_COUNT >= MOST_CUSTOM_STATES)
        return error_set(error, "a battle can have at most %d states of its own", MOST_CUSTOM_STATES);
    arrput(states->names, mem_string(name));
    return true;
}
