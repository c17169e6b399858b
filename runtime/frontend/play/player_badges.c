#include "frontend/play/player_badges.h"

#include "battle/observe.h"
#include "frontend/display/widgets.h"
#include "frontend/play/play_state.h"
#include "platform/os.h"

#include <math.h>

#define BUTTON_SECONDS 2.0

enum { BADGE_HEIGHT = 26, BADGE_PADDING = 8, BADGE_MARGIN = 8 };

// `anchor` is its top, and as `align` says its left, middle or right. Frees the text, and gives the badge's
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

static char *describe_hits(const PlayState *play) {
    const Turns *turns = battle_turns(play_session(play)->battle);
    if (!turns_count(turns)) return mem_format("Hits: %d", attempt_hits(play));
    const Turn *turn = &arrlast(turns->all);
    return mem_format("Hits: %d (%d this turn)", attempt_hits(play), turn_all_hits(turn));
}

bool pause_button_is_under_mouse(const PauseButton *button) {
    Rect place = button->place;
    float x = button->mouse.x - place.x, y = button->mouse.y - place.y;
    return os_monotonic_seconds() < button->shown_until && x >= 0 && y >= 0 && x < place.width &&
           y < place.height;
}

// A mod that hides the mouse or reads its button has it to itself.
static void follow_mouse(PlayState *play) {
    PauseButton *button = &play->pause_button;
    const Input *input = play_session(play)->battle->input;
    Vec2 mouse = play_mouse_point(play, &input->now);
    mouse.y = (float)play->picture.height - 1 - mouse.y;
    bool has_moved = button->had_mouse && (mouse.x != button->mouse.x || mouse.y != button->mouse.y);
    button->mouse = mouse;
    button->had_mouse = input->now.mouse_in_window;
    if (!button->had_mouse || !input->mouse_visible || input->key_watched_at[KEY_MOUSE_0] ||
        play_is_paused(play))
        button->shown_until = 0;
    else if (has_moved || pause_button_is_under_mouse(button))
        button->shown_until = os_monotonic_seconds() + BUTTON_SECONDS;
}

static void draw_pause_button(PlayState *play) {
    PauseButton *button = &play->pause_button;
    follow_mouse(play);
    if (os_monotonic_seconds() >= button->shown_until) return;
    button->place =
        draw_badge(play->player.gui, (Vec2){BADGE_MARGIN, BADGE_MARGIN}, ALIGN_LEFT,
                   pause_button_is_under_mouse(button) ? INK_CHOSEN : INK_PLAIN, mem_string("Pause"));
}

void player_badges_draw(PlayState *play, Canvas *canvas) {
    Gui *gui = play->player.gui;
    const Battle *battle = play_session(play)->battle;
    Vec2 corner = {(float)canvas->list.width - BADGE_MARGIN, BADGE_MARGIN};
    if (!play->has_menus) return;
    draw_pause_button(play);
    if (attempt_is_holding(play)) draw_hold(play, canvas);
    if (battle_is_game_over(battle)) {
        corner.y = (float)canvas->list.height - BADGE_MARGIN - BADGE_HEIGHT;
        if (!play_is_paused(play))
            draw_badge(gui, corner, ALIGN_RIGHT, INK_FAINT, mem_string("Escape: try again"));
        return;
    }
    if (play->practice.counts_hits)
        corner.y += draw_badge(gui, corner, ALIGN_RIGHT, INK_PLAIN, describe_hits(play)).height + BORDER;
    if (play->practice.prevents_death && !play->launch->setup.start.invincible)
        draw_badge(gui, corner, ALIGN_RIGHT, INK_COOL, mem_string("No death"));
}
