// Takes the window's battle to another frame: to reload, rewind, skip ahead or restart.
#pragma once

#include "frontend/play/play_state.h"

// Continues a seek for a moment.
void play_seek(PlayState *play);
Profile play_other_profile(const PlayState *play);

// ---- These begin a seek ----

void play_take_changes(PlayState *play, FileChanges changes);
// To any frame up to timeline_length. The battle goes on from there unless it is paused.
void play_go_to(PlayState *play, int frame, SeekReason reason);
// Pauses, and goes to one of many frames in quick succession.
void play_scrub(PlayState *play, int frame);
// Has the fight bot play on to that point, and pauses.
void play_run_until(PlayState *play, Until until);
void play_rewind(PlayState *play, int frames);
void play_restart(PlayState *play);
// Restarts under the profile that play_other_profile gives.
void play_try_other_profile(PlayState *play);
// Takes back the console's last line.
void play_undo_line(PlayState *play);
// Runs the battle again from its start, noting where each sprite is made.
void play_record_call_sites(PlayState *play);
