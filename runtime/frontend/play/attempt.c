#include "frontend/play/attempt.h"

#include "base/terminal.h"
#include "battle/observe.h"
#include "frontend/display/widgets.h"
#include "frontend/play/play_state.h"
#include "frontend/play/saved_place.h"
#include "frontend/play/seeking.h"
#include "frontend/play/view.h"
#include "frontend/settings/bindings.h"
#include "platform/os.h"

bool launch_is_for_player(const Launch *launch) {
    return launch->frames == ENDLESS && !launch->watches && !launch->setup.replay && !launch->bot.kind &&
           !launch->input_script && !launch->start_at && !launch->until.kind &&
           !wave_loop_is_set(&launch->waves) && !launch->prologue && !launch->debugger;
}

static const char *encounter_of(const PlayState *play) {
    return play->launch->setup.start.encounter;
}

// ---- Records ----

// No death and the console's Lua are both among the recording's actions.
static bool is_assisted_now(const PlayState *play) {
    const Session *session = play_session(play);
    return session_frame(session) != play->attempt.next_frame || play->speed < 0 || play_is_paused(play) ||
           session->battle->setup.invincible || arrlen(session->recording.actions) > 0;
}

void attempt_prepare_step(PlayState *play, FrameInput *input) {
    Session *session = play_session(play);
    Attempt *attempt = &play->attempt;
    if (!play->has_menus) return;
    bindings_translate(&play->display->keys, &session->recording.start.keys, input);
    if (session->battle->setup.invincible != play->practice.prevents_death && !session_is_replaying(session))
        session_act(session, ACTION_INVINCIBLE, 0, play->practice.prevents_death ? "on" : "off", NULL);
    attempt->is_assisted |= is_assisted_now(play);
    if (!attempt->has_begun && !attempt->is_assisted)
        records_add_attempt(play->player.records, play->player.mod_name, encounter_of(play));
    attempt->has_begun = true;
}

int attempt_hits(const PlayState *play) {
    PlayerFacts facts = battle_player_facts(play_session(play)->battle);
    return facts.hits + facts.scripted_hits;
}

void attempt_note_clear(PlayState *play) {
    Attempt *attempt = &play->attempt;
    const PlayerData *player = &play->player;
    attempt->is_cleared = true;
    play->timeline.protects_saves = true; // practising afterwards must not take back what the win unlocked
    saved_place_forget(player->data_folder, player->mod_name, encounter_of(play));
    if (attempt->is_assisted) return;
    attempt->former_record = records_get(player->records, player->mod_name, encounter_of(play));
    records_add_clear(player->records, player->mod_name, encounter_of(play), attempt_hits(play),
                      attempt_frames(play));
}

void attempt_note_step(PlayState *play) {
    const Session *session = play_session(play);
    play->attempt.next_frame = session_frame(session);
    bool has_won = play->has_menus && session->battle->outcome == OUTCOME_WON && !session_has_failed(session);
    if (has_won && !play->attempt.is_cleared) attempt_note_clear(play);
    play->attempt.is_cleared = has_won;
}

// ---- Coming back ----

int attempt_frames(const PlayState *play) {
    return min_int(play->timeline.decided_at, session_frame(play_session(play)));
}

int attempt_last_turn(const PlayState *play) {
    const Turns *turns = battle_turns(play_session(play)->battle);
    int turn = turns_count(turns);
    while (turn > 0 && turns->all[turn - 1].frame >= play->timeline.decided_at) turn--;
    return turn;
}

bool attempt_has_much_to_lose(const PlayState *play) {
    return play->has_menus && play_can_step(play) && play_session(play)->battle->outcome == OUTCOME_RUNNING &&
           attempt_last_turn(play) > 1;
}

void attempt_keep_place(PlayState *play) {
    const char *folder = play->player.data_folder;
    Session *session = play_session(play);
    bool was_won = play->timeline.protects_saves;
    bool is_unfinished = play->attempt.has_begun && !was_won && session->battle->outcome != OUTCOME_FLED;
    Error error;
    if (folder && is_unfinished && !play->timeline.is_seeking && attempt_last_turn(play) > 0 &&
        !saved_place_keep(folder, session, attempt_last_turn(play), &error))
        print_line(stderr, "warning: your place in the fight was not kept: %s", error.message);
    play->attempt.has_begun = false;
}

bool attempt_mod_keeps_escape(const PlayState *play) {
    const Session *session = play_session(play);
    Heap *before = mem_use_heap(session->heap);
    bool keeps = !battle_is_game_over(session->battle) && encounter_flag(session->context, "unescape");
    mem_use_heap(before);
    return keeps;
}

// A running battle is given the Escape that ends it in CYF, so that its report and its recording end too.
void attempt_leave(PlayState *play) {
    FrameInput escape = {0};
    frame_input_press(&escape, KEY_ESCAPE);
    attempt_keep_place(play);
    play->is_leaving = true;
    if (!play_can_step(play) || play_is_paused(play) || attempt_mod_keeps_escape(play)) return;
    timeline_step(&play->timeline, escape);
}

bool attempt_continue(PlayState *play, Error *error) {
    Replay replay = {0};
    if (!saved_place_load(play->player.data_folder, &play->launch->setup, &replay, error) ||
        !timeline_begin_from(&play->timeline, replay, error))
        return false;
    play->attempt.is_assisted = true;
    play->seek = SEEK_CONTINUE;
    attempt_hold(play);
    return true;
}

void attempt_give_up_place(PlayState *play) {
    const char *message =
        "The fight no longer goes the way it did. The mod, its saved data, your CYF install or "
        "Understudy must have changed since you left it.";
    gui_resume(play->player.gui, false);
    play->is_leaving = !widget_ask(play->player.gui, "It cannot be continued", message,
                                   (const char *[]){"LEAVE", "RESTART", NULL});
    view_set_title(play);
    if (!play->is_leaving) play_restart(play);
}

void attempt_go_back(PlayState *play, int frame) {
    play->is_paused = false;
    play->attempt.is_assisted = true;
    play->attempt.is_cleared = false;
    play_go_to(play, frame, SEEK_QUIET);
    attempt_hold(play);
}

void attempt_hold(PlayState *play) {
    play->attempt.holds_after_seek = true;
}

bool attempt_is_holding(PlayState *play) {
    Attempt *attempt = &play->attempt;
    if (attempt->holds_after_seek && !play->timeline.is_seeking) {
        attempt->holds_after_seek = false;
        attempt->holds_until = os_monotonic_seconds() + HOLD_SECONDS;
    }
    return os_monotonic_seconds() < attempt->holds_until;
}
