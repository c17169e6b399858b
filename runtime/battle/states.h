// The battle's state machine. A whole transition, with its events, runs before the request returns, and any
// of those events may ask for another.
#pragma once

#include "battle/battle.h"

// The values from STATE_COUNT up are the mod's own.
typedef enum State {
    STATE_NONE,
    STATE_ACTIONSELECT,
    STATE_ENEMYSELECT,
    STATE_ACTMENU,
    STATE_ITEMMENU,
    STATE_MERCYMENU,
    STATE_ATTACKING,
    STATE_DIALOGRESULT,
    STATE_ENEMYDIALOGUE,
    STATE_DEFENDING,
    STATE_DONE,
    STATE_UNUSED, // as a deferred request, none
    STATE_PAUSE,  // never current: it freezes the state that is
    STATE_COUNT,
} State;

typedef struct States {
    State current;
    int entered_at;     // a frame
    bool was_requested; // since the encounter's Update began, whether or not the request was granted
    int depth;          // of transitions inside one another

    bool is_announcing;  // EnteringState is running
    bool was_redirected; // and has asked for a state of its own

    bool is_deferring; // OnDeath is running, and requests are only remembered
    State deferred;

    bool is_paused;
    bool soul_was_blank;
    double paused_at;

    char **names; // stb_ds arrays; this one is indexed by State
    char **seen;
} States;

void states_init(States *states);
void states_free(States *states);

static inline bool state_is(const Battle *battle, State state) {
    return battle->states->current == state;
}

static inline const char *state_name(const Battle *battle, State state) {
    return battle->states->names[state];
}

// For the engine: if the state cannot be entered, the battle fails.
void state_change(Battle *battle, State state);
// For scripts, by name in any case.
bool state_request(Battle *battle, const char *name, Error *error);
// CreateState. Requests are put in capitals and this name is not, so only one in capitals can be reached.
bool state_define(Battle *battle, const char *name, Error *error);

// Adds a copy to an stb_ds array of owned strings, unless it is there.
// Returns the list's own copy.
const char *names_add_once(char ***names, const char *name);
