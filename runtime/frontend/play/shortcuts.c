#include "frontend/play/shortcuts.h"

#include "base/utf8.h"
#include "frontend/play/play_state.h"
#include "frontend/play/seeking.h"
#include "frontend/settings/bindings.h"

#include <math.h>

enum { SLOWEST = -3, FASTEST = 4, GAMEPAD_CANCEL = 1 };

// Home lies beside the arrows, and is easily hit by mistake.
static void restart(PlayState *play) {
    if (attempt_has_much_to_lose(play))
        play->wanted_menu = WANTS_TO_RESTART;
    else
        play_restart(play);
}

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
    SHARED = 1 << 2,      // the battle sees it too, as it does in CYF
    EDITS_TEXT = 1 << 3,  // so an open console has it instead
    FOR_PLAYING = 1 << 4, // the help lists it before the authors' tools
};

typedef struct Shortcut {
    Key key;
    unsigned flags;
    void (*action)(PlayState *play); // NULL for a line that is only help
    const char *label, *help;        // NULL to leave it out of the help
} Shortcut;

static const Shortcut shortcuts[] = {
    {KEY_HOME, EDITS_TEXT | FOR_PLAYING, restart, "Home", "restart"},
    {KEY_NONE, SHARED | FOR_PLAYING, NULL, "F4", "fullscreen"},
    {KEY_F(12), FOR_PLAYING, play_save_screenshot, "F12", "save a screenshot"},
    {KEY_F(12), FOR_PLAYING | SHIFTED, play_save_clip, "Shift+F12", "save a clip"},
    {KEY_F(1), FOR_PLAYING, toggle_help, "F1", "this help"},
    {KEY_F(5), 0, toggle_pause, "F5", "pause, or carry on"},
    {KEY_PAUSE, 0, toggle_pause, NULL, NULL},
    {KEY_F(6), REPEATS, step_forward, "F6", "one frame on"},
    {KEY_F(6), REPEATS | SHIFTED, step_back, "Shift+F6", "one frame back"},
    {KEY_F(7), 0, slow_down, "F7", "slower"},
    {KEY_F(8), 0, speed_up, "F8", "faster"},
    {KEY_PAGE_UP, EDITS_TEXT, rewind_a_second, "Page Up", "rewind a second; hold to go on"},
    {KEY_F(10), 0, turn_tools_toggle_loop, "F10", "loop this turn, or stop looping"},
    {KEY_F(10), SHIFTED, turn_tools_go_to_start, "Shift+F10", "go to the start of this turn"},
    {KEY_F(2), 0, toggle_console, "F2", "console, with a Lua prompt"},
    {KEY_F(3), 0, toggle_hitboxes, "F3", "hitboxes"},
    {KEY_NONE, SHARED, NULL, "Click", "inspect a sprite, while paused"},
    {KEY_F(9), SHARED, toggle_debug_panel, "F9", "CYF's debugger; then H for hitboxes"},
    {KEY_F(11), 0, toggle_frame_times, "F11", "frame time by script"},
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

void shortcuts_hide(FrameInput *input) {
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++)
        if (!(shortcuts[i].flags & SHARED)) key_set_put(&input->down, shortcuts[i].key, false);
}

bool is_leaving_key(Key key) {
    return key == KEY_ESCAPE || key == key_of_joystick_button(0, GAMEPAD_CANCEL);
}

static void tell_of_escape(PlayState *play) {
    if (play->has_menus && !play->has_told_of_escape)
        play_announce(play, "this mod uses Escape itself; Shift+Escape opens the menu");
    play->has_told_of_escape = true;
}

// Without menus, Escape is the running battle's own, and ends it as in CYF.
static void escape(PlayState *play, unsigned modifiers) {
    bool is_live = play_can_step(play) && !play_is_paused(play) && !session_is_replaying(play_session(play));
    bool is_continuing = play->timeline.is_seeking && play->seek == SEEK_CONTINUE;
    if (play->shows_help) {
        play->shows_help = false;
    } else if (play->console.is_open) {
        play->console.is_open = false;
    } else if (!play->error_view.is_set &&
               inspector_node(&play->inspector, play_session(play)->battle->scene)) {
        inspector_clear(&play->inspector);
    } else if (is_live && !(modifiers & MODIFIER_SHIFT) &&
               (!play->has_menus || attempt_mod_keeps_escape(play))) {
        tell_of_escape(play);
        return;
    } else if (play->has_menus && !play->error_view.is_set && !is_continuing) {
        play->wanted_menu = WANTS_PAUSE_MENU;
    } else {
        play->is_leaving = true;
    }
    window_swallow_key(play->display->window, KEY_ESCAPE);
    swallow_shift(play);
}

// Back and Start together are Escape, which must not close the menu again.
static void press_start(PlayState *play, Key key) {
    if (!play->has_menus || play->holds_back_button || play->error_view.is_set) return;
    window_swallow_key(play->display->window, key);
    window_withdraw_key(play->display->window, KEY_ESCAPE);
    play->wanted_menu = WANTS_PAUSE_MENU;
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
        if (!event->is_repeat) escape(play, event->modifiers);
    } else if (gui_is_menu_button(play->player.gui, key)) {
        if (!event->is_repeat) press_start(play, key);
    } else if (key == KEY_MOUSE_0 && pause_button_is_under_mouse(&play->pause_button)) {
        play->wanted_menu = WANTS_PAUSE_MENU;
    } else if (key == KEY_MOUSE_0 && (play_is_paused(play) || rewinding_shows_bar(play))) {
        if (!rewinding_begin_drag(play) && play_can_step(play)) play_inspect(play);
    } else if (play->console.is_open) {
        type_in_console(play, event);
    } else if (!event->is_repeat) {
        take_plain_key(play, key);
    }
}

// ---- The help ----

enum {
    HELP_PADDING = 16,
    HELP_ROW = CELL_HEIGHT + 5,
    HELP_TITLE = 34,
    PLAYING_WIDTH = 44 * CELL_WIDTH,
    PLAYING_LABEL = 23 * CELL_WIDTH,
    TOOLS_WIDTH = 47 * CELL_WIDTH,
    TOOLS_LABEL = 11 * CELL_WIDTH,
};

static void draw_help_row(Canvas *canvas, Pen *pen, float label_width, const char *label, const char *help) {
    canvas_label(canvas, (Vec2){pen->x, pen->y}, label_width - CELL_WIDTH, INK_ACCENT, "%s", label);
    canvas_label(canvas, (Vec2){pen->x + label_width, pen->y}, pen->width - label_width, INK_PLAIN, "%s",
                 help);
    pen->y += HELP_ROW;
}

static void draw_help_title(Canvas *canvas, Pen *pen, const char *title) {
    canvas_write(canvas, pen, "%s", title);
    pen->y += HELP_TITLE - CELL_HEIGHT * pen->scale;
}

static void draw_bound_keys(const UserKeys *keys, Canvas *canvas, Pen *pen) {
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        Buffer label = {0};
        for (int i = 0; i < user_keys_count(keys, button); i++)
            if (!key_is_on_gamepad(keys->keys[button][i]))
                buffer_format(&label, "%s%s", label.length ? ", " : "", key_label(keys->keys[button][i]));
        char *name = utf8_lower(button_name(button));
        draw_help_row(canvas, pen, PLAYING_LABEL, buffer_text(&label), name);
        mem_free(name);
        buffer_free(&label);
    }
}

static void draw_shortcuts(Canvas *canvas, Pen *pen, unsigned kind) {
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++)
        if (shortcuts[i].label && (shortcuts[i].flags & FOR_PLAYING) == kind)
            draw_help_row(canvas, pen, kind ? PLAYING_LABEL : TOOLS_LABEL, shortcuts[i].label,
                          shortcuts[i].help);
}

void shortcuts_draw_help(const PlayState *play, Canvas *canvas) {
    int tools = 0, playing = BUTTON_COUNT + 1;
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++)
        *(shortcuts[i].flags & FOR_PLAYING ? &playing : &tools) += shortcuts[i].label != NULL;
    Rect panel = {.width = PLAYING_WIDTH + TOOLS_WIDTH + 3 * HELP_PADDING,
                  .height = (float)(HELP_TITLE + 2 * HELP_PADDING + max_int(tools, playing) * HELP_ROW)};
    panel.x = fmaxf(0, floorf(((float)canvas->list.width - panel.width) / 2));
    panel.y = fmaxf(0, floorf(((float)canvas->list.height - panel.height) / 2));
    canvas_panel(canvas, panel);
    Pen pen = {
        panel.x + HELP_PADDING, panel.y + HELP_PADDING, PLAYING_WIDTH, panel.y + panel.height, 2, INK_PLAIN};
    draw_help_title(canvas, &pen, "Playing");
    draw_bound_keys(&play->display->keys, canvas, &pen);
    draw_help_row(canvas, &pen, PLAYING_LABEL, "Escape, Shift+Escape",
                  play->has_menus ? "pause, retry, leave" : "leave");
    draw_shortcuts(canvas, &pen, FOR_PLAYING);
    pen = (Pen){
        pen.x + PLAYING_WIDTH + HELP_PADDING, panel.y + HELP_PADDING, TOOLS_WIDTH, pen.limit, 2, INK_PLAIN};
    draw_help_title(canvas, &pen, "For authors");
    draw_shortcuts(canvas, &pen, 0);
}
