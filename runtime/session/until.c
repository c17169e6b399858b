#include "session/until.h"

#include "base/utf8.h"
#include "base/words.h"
#include "battle/observe.h"
#include "files/path.h"

#include <stdio.h>

// What follows the prefix, unless that is nothing.
static const char *after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 && text[length] ? text + length : NULL;
}

static int read_turn(const char *text) {
    char *end;
    long turn = strtol(text, &end, 10);
    return !*end && turn > 0 && turn < INT32_MAX ? (int)turn : 0;
}

bool until_parse(const char *text, Until *until, Error *error) {
    const char *wave = after(text, "wave:"), *state = after(text, "state:"), *turn = after(text, "turn:");
    if (wave || state)
        *until = (Until){wave ? UNTIL_WAVE : UNTIL_STATE, wave ? wave : state, 0};
    else if (turn && read_turn(turn))
        *until = (Until){.kind = UNTIL_TURN, .turn = read_turn(turn)};
    else
        return error_set(error, "--until needs wave:NAME, state:NAME or turn:N with N from 1, not \"%s\"",
                         text);
    return true;
}

static bool is_among(const char *name, char *const *names) {
    FOR_EACH (other, names)
        if (utf8_equal_ignoring_case(name, *other)) return true;
    return false;
}

// The user and the mod may each name a wave with or without the extension.
static ViewPath file_of_wave(const char *name) {
    ViewPath file;
    snprintf(file.text, sizeof file.text, "%s%s", name, path_has_extension(name, ".lua") ? "" : ".lua");
    return file;
}

static bool has_played_wave(const Battle *battle, const char *name) {
    ViewPath wanted = file_of_wave(name);
    FOR_EACH (wave, battle_waves_seen(battle))
        if (utf8_equal_ignoring_case(wanted.text, file_of_wave(*wave).text)) return true;
    return false;
}

bool until_is_reached(const Until *until, const Battle *battle) {
    switch (until->kind) {
    case UNTIL_WAVE: return has_played_wave(battle, until->name);
    case UNTIL_STATE:
        return is_among(until->name, battle_states_seen(battle)) ||
               utf8_equal_ignoring_case(until->name, battle_state_name(battle));
    case UNTIL_TURN: return turns_count(battle_turns(battle)) >= until->turn;
    default: return false;
    }
}

static void list_names(const char *kind, char *const *names, Error *error) {
    if (arrlen(names) == 0) return;
    error_append(error, "; the %s were", kind);
    FOR_EACH (name, names) error_append(error, "%s %s", name == names ? "" : ",", *name);
}

void until_explain_miss(const Until *until, const Battle *battle, Error *error) {
    int frames = battle->context->clock.frame, turns = turns_count(battle_turns(battle));
    if (until->kind == UNTIL_TURN)
        error_set(error, "turn %d never began", until->turn);
    else
        error_set(error, "the %s \"%s\" never began", until->kind == UNTIL_WAVE ? "wave" : "state",
                  until->name);
    error_append(error, ": %s after %d frame%s and %d turn%s",
                 battle_is_over(battle) ? "the battle ended" : "stopped", frames, plural(frames), turns,
                 plural(turns));
    if (until->kind == UNTIL_WAVE) list_names("waves", battle_waves_seen(battle), error);
    if (until->kind == UNTIL_STATE) list_names("states", battle_states_seen(battle), error);
}
