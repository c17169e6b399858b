#include "frontend/play/attempt.h"

#include "base/terminal.h"
#include "battle/observe.h"
#include "frontend/display/widgets.h"
#include "frontend/play/play_state.h"
#include "frontend/play/saved_place.h"
#include "frontend/play/view.h"
#include "frontend/settings/bindings.h"
#include "platform/os.h"

#include <math.h>

#define HOLD_SECONDS 0.8

enum { QUITTING_FRAMES = 5 * FRAMES_PER_SECOND, BADGE_HEIGHT = 26, BADGE_PADDING = 8, BADGE_MARGIN = 8 };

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

void attempt_prepare_step(PlayState *play, InputSnapshot *input) {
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
    if (key_set_has(&input->down, KEY_ESCAPE)) attempt->escape_frame = session_frame(session) + 1;
}

// Most long fights have an ending of their own, and then end the battle themselves. So that is a clear too,
// unless it answers the player's Escape, or nothing has been fought.
static bool is_cleared(const PlayState *play) {
    const Session *session = play_session(play);
    const Battle *battle = session->battle;
    int escape_frame = play->attempt.escape_frame;
    bool has_quit = escape_frame && session_frame(session) - escape_frame < QUITTING_FRAMES;
    if (session_has_failed(session)) return false;
    return battle->outcome == OUTCOME_WON ||
           (battle->outcome == OUTCOME_DONE && !has_quit && attempt_last_turn(play) > 0);
}

void attempt_note_step(PlayState *play) {
    Attempt *attempt = &play->attempt;
    const PlayerData *player = &play->player;
    attempt->next_frame = session_frame(play_session(play));
    bool was_cleared = attempt->is_cleared;
    attempt->is_cleared = play->has_menus && is_cleared(play);
    if (!attempt->is_cleared || was_cleared) return;
    saved_place_forget(player->data_folder, player->mod_name, encounter_of(play));
    if (attempt->is_assisted) return;
    attempt->former_record = records_get(player->records, player->mod_name, encounter_of(play));
    records_add_clear(player->records, player->mod_name, encounter_of(play),
                      battle_player_facts(play_session(play)->battle).hits, attempt_frames(play));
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

void attempt_keep_place(PlayState *play) {
    const char *folder = play->player.data_folder;
    Session *session = play_session(play);
    bool is_unfinished =
        play->attempt.has_begun && !play->attempt.is_cleared && session->battle->outcome != OUTCOME_FLED;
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
    InputSnapshot escape = {0};
    snapshot_press(&escape, KEY_ESCAPE);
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
    play->attempt.escape_frame = 0;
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

// ---- Drawing ----

// `anchor` is its top, and as `align` says its middle or its right. Frees the text, and gives the badge's
// place.
static Rect draw_badge(Gui *gui, Vec2 anchor, Align align, Color ink, char *text) {
    float width = ui_text_width(&gui->ui_text, FACE_BODY, text) + 2 * BADGE_PADDING;
    Rect place = {floorf(anchor.x - width * (float)align / ALIGN_RIGHT), anchor.y, width, BADGE_HEIGHT};
    canvas_panel(gui->canvas, place);
    ui_text_line(&gui->ui_text, (Style){FACE_BODY, ink, ALIGN_CENTER}, place, text);
    mem_free(text);
    return place;
}

static void draw_hold(PlayState *play, Canvas *canvas) {
    int turn = attempt_last_turn(play);
    Rect bar =
        draw_badge(play->player.gui, (Vec2){(float)canvas->list.width / 2, BADGE_MARGIN}, ALIGN_CENTER,
                   INK_CHOSEN, turn ? mem_format("Turn %d: get ready", turn) : mem_string("Get ready"));
    bar.y += bar.height;
    bar.height = BORDER;
    bar.width *= (float)fmax(0, (play->attempt.holds_until - os_monotonic_seconds()) / HOLD_SECONDS);
    canvas_fill(canvas, bar, INK_CHOSEN);
}

static char *describe_hits(const Battle *battle) {
    const Turns *turns = battle_turns(battle);
    int hits = battle_player_facts(battle).hits;
    return turns_count(turns) ? mem_format("Hits: %d (%d this turn)", hits, arrlast(turns->all).hits)
                              : mem_format("Hits: %d", hits);
}

void attempt_draw(PlayState *play, Canvas *canvas) {
    Gui *gui = play->player.gui;
    const Battle *battle = play_session(play)->battle;
    Vec2 corner = {(float)canvas->list.width - BADGE_MARGIN, BADGE_MARGIN};
    if (!play->has_menus) return;
    if (attempt_is_holding(play)) draw_hold(play, canvas);
    if (battle_is_game_over(battle)) {
        corner.y = (float)canvas->list.height - BADGE_MARGIN - BADGE_HEIGHT;
        if (!play_is_paused(play))
            draw_badge(gui, corner, ALIGN_RIGHT, INK_FAINT, mem_string("Escape: try again"));
        return;
    }
    if (play->practice.counts_hits)
        corner.y += draw_badge(gui, corner, ALIGN_RIGHT, INK_PLAIN, describe_hits(battle)).height + BORDER;
    if (play->practice.prevents_death && !play->launch->setup.start.invincible)
        draw_badge(gui, corner, ALIGN_RIGHT, INK_COOL, mem_string("No death"));
}
