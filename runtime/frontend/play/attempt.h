// A player's run at a battle, from its start or restart: how they practise, whether it counts for their
// record, and where they can come back to.
#pragma once

#include "frontend/display/gui.h"
#include "frontend/settings/active_settings.h"
#include "frontend/settings/records.h"
#include "session/launch.h"

#define HOLD_SECONDS 0.8

typedef struct PlayState PlayState;

// What a battle in the window borrows from the frontend.
typedef struct PlayerData {
    Gui *gui;
    ActiveSettings *settings;
    Records *records;
    const char *data_folder; // NULL if the user has no home
    const char *mod_name;
} PlayerData;

// These stay through a restart. Slow motion is the PlayState's speed.
typedef struct Practice {
    bool prevents_death, counts_hits;
} Practice;

typedef struct Attempt {
    bool has_begun, is_assisted, is_cleared, holds_after_seek;
    int next_frame;       // of the battle, unless it has been taken to another
    Record former_record; // as it stood before this clear
    double holds_until;   // the battle waits for the player to find the keys again
} Attempt;

// Whether a person plays it from the start, rather than an author's options or a script. Only then are there
// menus, records and a place to come back to.
bool launch_is_for_player(const Launch *launch);

// Around each frame that is played.
void attempt_prepare_step(PlayState *play, FrameInput *input);
void attempt_note_step(PlayState *play);
// The engine's own victory does this by itself. A mod that ends the battle may have shown an ending or a game
// over of its own, so then the player is asked.
void attempt_note_clear(PlayState *play);
// As the battle is left, however that is.
void attempt_keep_place(PlayState *play);
// From the menu.
void attempt_leave(PlayState *play);
// Whether the mod has taken Escape for itself, so that it does not open the menu.
bool attempt_mod_keeps_escape(const PlayState *play);

// Begins the timeline at the player's saved place.
bool attempt_continue(PlayState *play, Error *error);
// For when that place can no longer be reached. Says so, and restarts.
void attempt_give_up_place(PlayState *play);

int attempt_hits(const PlayState *play);
// The frame on which the battle was won or lost, or else the present one.
int attempt_frames(const PlayState *play);
// The latest turn that began before that; 0 if there is none.
int attempt_last_turn(const PlayState *play);
// Whether a restart should ask first.
bool attempt_has_much_to_lose(const PlayState *play);
// Begins a seek, after which the battle goes on from that frame.
void attempt_go_back(PlayState *play, int frame);

// Has the battle wait for a moment, once any seek is over.
void attempt_hold(PlayState *play);
bool attempt_is_holding(PlayState *play);
