#include "frontend/play/turn_tools.h"

#include "battle/observe.h"
#include "frontend/play/play_state.h"
#include "frontend/play/seeking.h"

#include <math.h>

TurnPlace turn_place_of(const Battle *battle) {
    const Turns *turns = battle_turns(battle);
    TurnPlace place = {.turn = turns_count(turns), .is_over = battle_wave_time(battle) < 0};
    if (place.turn > 0 && arrlast(turns->all).wave_count > 0)
        snprintf(place.wave, sizeof place.wave, "%s", turn_wave(turns, &arrlast(turns->all), 0));
    return place;
}

void turn_place_describe(const TurnPlace *place, Buffer *out) {
    if (place->turn == 0)
        buffer_add(out, "before the first turn");
    else
        buffer_format(out, "%s turn %d", place->is_over ? "after" : "in", place->turn);
    if (place->wave[0]) buffer_format(out, " (%s)", place->wave);
}

static const Battle *battle_of(const PlayState *play) {
    return play_session(play)->battle;
}

static void go_to_turn(PlayState *play, int turn, SeekReason reason) {
    play_go_to(play, battle_turns(battle_of(play))->all[turn - 1].frame, reason);
}

// 0, with a message, if there is none.
static int latest_turn(PlayState *play) {
    int turn = turns_count(battle_turns(battle_of(play)));
    if (turn == 0) play_announce(play, "no turn has begun yet");
    return turn;
}

void turn_tools_toggle_loop(PlayState *play) {
    TurnTools *tools = &play->turn_tools;
    if (tools->looped) {
        tools->looped = 0;
        play_announce(play, "no longer looping");
    } else if (!play->timeline.is_seeking && (tools->looped = latest_turn(play))) {
        tools->watched = turn_place_of(battle_of(play));
        tools->offers_watched = false;
        play->is_paused = false;
        go_to_turn(play, tools->looped, SEEK_QUIET);
        play_announce(play, "looping turn %d", tools->looped);
        play->toast_until = 0; // the badge says it
    }
}

// A death starts the turn again too. An error stays on the screen, and Escape still leaves.
void turn_tools_keep_looping(PlayState *play) {
    int looped = play->turn_tools.looped;
    const Battle *battle = battle_of(play);
    if (!looped || play->error_view.is_set || play->is_leaving) return;
    TurnPlace place = turn_place_of(battle);
    bool has_ended = place.is_over || battle_is_game_over(battle) || battle_is_over(battle);
    if (place.turn > looped || (place.turn == looped && has_ended)) go_to_turn(play, looped, SEEK_QUIET);
}

// Of the turns so far that have the wave, the nearest to the one that had it; or 0.
static int find_moved_turn(const Turns *turns, const TurnPlace *watched) {
    int nearest = 0;
    for (int number = 1; number <= turns_count(turns); number++) {
        const Turn *turn = &turns->all[number - 1];
        bool is_nearer = !nearest || abs(number - watched->turn) < abs(nearest - watched->turn);
        for (int i = 0; is_nearer && i < turn->wave_count; i++)
            if (strcmp(turn_wave(turns, turn, i), watched->wave) == 0) nearest = number;
    }
    return nearest;
}

// If the turn has not begun yet, the fight bot plays on to it.
static void go_to_watched(PlayState *play) {
    const TurnPlace *watched = &play->turn_tools.watched;
    const Turns *turns = battle_turns(battle_of(play));
    int turn = find_moved_turn(turns, watched);
    if (turn && watched->turn > turns_count(turns))
        play_run_until(play, (Until){.kind = UNTIL_TURN, .turn = watched->turn});
    else if (turn)
        go_to_turn(play, turn, SEEK_TURN);
    else
        play_run_until(play, (Until){.kind = UNTIL_WAVE, .name = watched->wave});
}

void turn_tools_go_to_start(PlayState *play) {
    TurnTools *tools = &play->turn_tools;
    if (play->timeline.is_seeking) return;
    play->is_paused = true;
    if (tools->offers_watched)
        go_to_watched(play);
    else if (latest_turn(play))
        go_to_turn(play, latest_turn(play), SEEK_TURN);
    tools->offers_watched = false;
}

bool turn_tools_is_in_looped_wave(const PlayState *play) {
    const TurnTools *tools = &play->turn_tools;
    TurnPlace now = turn_place_of(battle_of(play));
    return tools->looped && now.turn == tools->looped && strcmp(now.wave, tools->watched.wave) == 0;
}

void turn_tools_notice_shift(PlayState *play) {
    TurnTools *tools = &play->turn_tools;
    TurnPlace now = turn_place_of(battle_of(play)), *before = &tools->watched;
    bool is_same =
        now.turn == before->turn && now.is_over == before->is_over && strcmp(now.wave, before->wave) == 0;
    tools->offers_watched = !is_same && before->wave[0];
    if (is_same) return;
    tools->looped = 0;
    Buffer text = {0};
    buffer_format(&text, "the edit shifted the battle: frame %d is now ", session_frame(play_session(play)));
    turn_place_describe(&now, &text);
    buffer_add(&text, ", not ");
    turn_place_describe(before, &text);
    if (tools->offers_watched) buffer_format(&text, ". Shift+F10 goes to the start of %s", before->wave);
    play->is_paused = true;
    play_announce(play, "%s", text.data);
    play->toast_until = INFINITY;
    buffer_free(&text);
}
