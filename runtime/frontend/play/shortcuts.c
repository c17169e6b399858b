#include "frontend/play/shortcuts.h"

#include "frontend/play/play_state.h"

#include <math.h>

enum { SLOWEST = -3, FASTEST = 4, GAMEPAD_CANCEL = 1 };

static void toggle_help(PlayState *play) {
    play->shows_help = !play->shows_help;
}

static void toggle_console(PlayState *play) {
    play->console.is_open = !play->console.is_open;
}

static void toggle_hitboxes(PlayState *play) {
    play->shows_hitboxes = !play->shows_hitboxes;
}

static void toggle_frame_times(PlayState *play) {
    play->shows_frame_times = !play->shows_frame_times;
}

static void toggle_debug_panel(PlayState *play) {
    if (!play_session(play)->context->debug_panel.disabled)
        play->debug_panel.is_open = !play->debug_panel.is_open;
}

static void toggle_pause(PlayState *play) {
    bool pauses = !play_is_paused(play);
    play_set_paused(play, pauses);
    play_announce(play, "%s at frame %d", pauses ? "paused" : "resumed", session_frame(play_session(play)));
    play->toast_until = 0; // the badge says it
}

static void step_forward(PlayState *play) {
    play_set_paused(play, true);
    if (play_can_step(play)) play_step(play);
}

// Shift is also Cancel.
static void swallow_shift(PlayState *play) {
    window_swallow_key(play->display->window, KEY_LEFT_SHIFT);
    window_swallow_key(play->display->window, KEY_RIGHT_SHIFT);
}

static void step_back(PlayState *play) {
    play_rewind(play, 1);
}

static void rewind_a_second(PlayState *play) {
    play_rewind(play, FRAMES_PER_SECOND);
}

static void slow_down(PlayState *play) {
    play->speed = clamp_int(play->speed - 1, SLOWEST, FASTEST);
}

static void speed_up(PlayState *play) {
    play->speed = clamp_int(play->speed + 1, SLOWEST, FASTEST);
}

enum {
    REPEATS = 1 << 0,
    SHIFTED = 1 << 1,
    SHARED = 1 << 2,     // the battle sees it too, as it does in CYF
    EDITS_TEXT = 1 << 3, // so an open console has it instead
};

typedef struct Shortcut {
    Key key;
    unsigned flags;
    void (*action)(PlayState *play); // NULL for a line that is only help
    const char *label, *help;        // NULL to leave it out of the help
} Shortcut;

static const Shortcut shortcuts[] = {
    {KEY_F(5), 0, toggle_pause, "F5", "pause, or carry on"},
    {KEY_PAUSE, 0, toggle_pause, NULL, NULL},
    {KEY_F(6), REPEATS, step_forward, "F6", "one frame on"},
    {KEY_F(6), REPEATS | SHIFTED, step_back, "Shift+F6", "one frame back"},
    {KEY_F(7), 0, slow_down, "F7", "slower"},
    {KEY_F(8), 0, speed_up, "F8", "faster"},
    {KEY_PAGE_UP, EDITS_TEXT, rewind_a_second, "Page Up", "rewind a second; hold to go on"},
    {KEY_F(10), 0, turn_tools_toggle_loop, "F10", "loop this turn, or stop looping"},
    {KEY_F(10), SHIFTED, turn_tools_go_to_start, "Shift+F10", "go to the start of this turn"},
    {KEY_HOME, EDITS_TEXT, play_restart, "Home", "restart"},
    {KEY_F(2), 0, toggle_console, "F2", "console, with a Lua prompt"},
    {KEY_F(3), 0, toggle_hitboxes, "F3", "hitboxes"},
    {KEY_NONE, SHARED, NULL, "Click", "inspect a sprite, while paused"},
    {KEY_F(9), SHARED, toggle_debug_panel, "F9", "CYF's debugger; then H for hitboxes"},
    {KEY_F(11), 0, toggle_frame_times, "F11", "frame time by script"},
    {KEY_F(12), 0, play_save_screenshot, "F12", "save a screenshot"},
    {KEY_NONE, SHARED, NULL, "F4", "fullscreen"},
    {KEY_F(1), 0, toggle_help, "F1", "this help"},
};

// The last that fits, so that a shifted key wins over its plain one.
static const Shortcut *find_shortcut(Key key, unsigned modifiers) {
    const Shortcut *found = NULL;
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++) {
        bool lacks_shift = shortcuts[i].flags & SHIFTED && !(modifiers & MODIFIER_SHIFT);
        if (shortcuts[i].action && shortcuts[i].key == key && !lacks_shift) found = &shortcuts[i];
    }
    return found;
}

void shortcuts_hide(InputSnapshot *input) {
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++)
        if (!(shortcuts[i].flags & SHARED)) key_set_put(&input->down, shortcuts[i].key, false);
}

bool is_leaving_key(Key key) {
    return key == KEY_ESCAPE || key == key_of_joystick_button(0, GAMEPAD_CANCEL);
}

// While the battle is taking keys, Escape is its own: a mod may have a use for it.
static void escape(PlayState *play) {
    bool is_live = play_can_step(play) && !play_is_paused(play) && !session_is_replaying(play_session(play));
    if (play->shows_help)
        play->shows_help = false;
    else if (play->console.is_open)
        play->console.is_open = false;
    else if (!play->error_view.is_set && inspector_node(&play->inspector, play_session(play)->battle->scene))
        inspector_clear(&play->inspector);
    else if (is_live)
        return;
    else
        play->is_leaving = true;
    window_swallow_key(play->display->window, KEY_ESCAPE);
}

static void type_in_console(PlayState *play, const WindowEvent *event) {
    if (event->kind == WINDOW_KEY) window_swallow_key(play->display->window, event->key);
    const char *line = console_take(&play->console, play_session(play), play->display->window, event);
    if (line) play_run_lua(play, line);
}

static void take_plain_key(PlayState *play, Key key) {
    if (play->error_view.is_set && is_leaving_key(key)) play->is_leaving = true;
    if (play->error_view.is_set && key == 'p' && session_has_failed(play_session(play)))
        play_try_other_profile(play);
    if (key == 'h' && debug_panel_is_visible(&play->debug_panel, play_session(play))) toggle_hitboxes(play);
}

void shortcuts_take(PlayState *play, const WindowEvent *event) {
    Key key = event->kind == WINDOW_KEY ? event->key : KEY_UNKNOWN;
    const Shortcut *shortcut = find_shortcut(key, event->modifiers);
    if (shortcut && !(play->console.is_open && shortcut->flags & EDITS_TEXT)) {
        if (shortcut->flags & SHIFTED) swallow_shift(play);
        if (!event->is_repeat || shortcut->flags & REPEATS) shortcut->action(play);
        if (event->is_repeat && key == KEY_PAGE_UP) rewinding_begin_hold(play);
    } else if (key == KEY_ESCAPE) {
        if (!event->is_repeat) escape(play);
    } else if (key == KEY_MOUSE_0 && (play_is_paused(play) || rewinding_shows_bar(play))) {
        if (!rewinding_begin_drag(play) && play_can_step(play)) play_inspect(play);
    } else if (play->console.is_open) {
        type_in_console(play, event);
    } else if (!event->is_repeat) {
        take_plain_key(play, key);
    }
}

void shortcuts_draw_help(Canvas *canvas) {
    enum { WIDTH = 324, PADDING = 16, ROW = CELL_HEIGHT + 3, LABEL_WIDTH = 11 * CELL_WIDTH, TITLE = 34 };
    Rect panel = {.width = WIDTH, .height = TITLE + 2 * PADDING};
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++) panel.height += shortcuts[i].label ? ROW : 0;
    panel.x = floorf(((float)canvas->list.width - panel.width) / 2);
    panel.y = floorf(((float)canvas->list.height - panel.height) / 2);
    canvas_panel(canvas, panel);
    Pen pen = {panel.x + PADDING, panel.y + PADDING, WIDTH, panel.y + panel.height, 2, INK_PLAIN};
    canvas_write(canvas, &pen, "Keys");
    Vec2 at = {pen.x, panel.y + PADDING + TITLE};
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++) {
        if (!shortcuts[i].label) continue;
        canvas_label(canvas, at, LABEL_WIDTH, INK_ACCENT, "%s", shortcuts[i].label);
        canvas_label(canvas, (Vec2){at.x + LABEL_WIDTH, at.y}, WIDTH, INK_PLAIN, "%s", shortcuts[i].help);
        at.y += ROW;
    }
}
