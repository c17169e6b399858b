#include "frontend/display/gui.h"

#include "base/containers.h"
#include "platform/os.h"

#include <math.h>

#define BACKDROP_SHADE faded(PAPER, 0.72F)
#define TITLE "Understudy"
#define LONGEST_WAIT 1.0 // seconds; a gamepad that is plugged in is noticed this soon
#define SHORT_WAIT 0.05
#define DEBOUNCE_SECONDS 0.3 // longer than the gap between taps

enum { ROWS_PER_PAGE = 12, ROWS_PER_NOTCH = 3, ALL_ROWS = 1 << 24, GAMEPAD_START = 7 };

typedef struct Hotspot {
    Rect place;
    Target target;
} Hotspot;

typedef struct KeyIntent {
    int key;
    IntentKind kind;
    int amount;
} KeyIntent;

// These work whatever the player has bound, so that no choice of keys can lock them out.
static const KeyIntent fixed_intents[] = {
    {KEY_RETURN, INTENT_ACCEPT, 0},
    {KEY_KEYPAD_ENTER, INTENT_ACCEPT, 0},
    {KEY_ESCAPE, INTENT_BACK, 0},
    {KEY_MOUSE_0, INTENT_CLICK, 0},
    {KEY_MOUSE_0 + 1, INTENT_BACK, 0},
    {KEY_UP_ARROW, INTENT_VERTICAL, -1},
    {KEY_DOWN_ARROW, INTENT_VERTICAL, 1},
    {KEY_LEFT_ARROW, INTENT_HORIZONTAL, -1},
    {KEY_RIGHT_ARROW, INTENT_HORIZONTAL, 1},
    {KEY_TAB, INTENT_HORIZONTAL, 1},
    {KEY_PAGE_UP, INTENT_VERTICAL, -ROWS_PER_PAGE},
    {KEY_PAGE_DOWN, INTENT_VERTICAL, ROWS_PER_PAGE},
    {KEY_HOME, INTENT_VERTICAL, -ALL_ROWS},
    {KEY_END, INTENT_VERTICAL, ALL_ROWS},
    {KEY_F(5), INTENT_REFRESH, 0},
};

static const KeyIntent button_intents[] = {
    {BUTTON_CONFIRM, INTENT_ACCEPT, 0},   {BUTTON_CANCEL, INTENT_BACK, 0},
    {BUTTON_UP, INTENT_VERTICAL, -1},     {BUTTON_DOWN, INTENT_VERTICAL, 1},
    {BUTTON_LEFT, INTENT_HORIZONTAL, -1}, {BUTTON_RIGHT, INTENT_HORIZONTAL, 1},
};

// A gamepad's, unless the player has bound them.
static const KeyIntent bumper_intents[] = {
    {KEY_JOYSTICK_BUTTON_0 + 4, INTENT_VERTICAL, -ROWS_PER_PAGE},
    {KEY_JOYSTICK_BUTTON_0 + 5, INTENT_VERTICAL, ROWS_PER_PAGE},
};

bool gui_open(Gui *gui, Display *display, Error *error) {
    *gui = (Gui){.display = display, .canvas = &display->canvas, .had_focus = true};
    if (!ui_text_open(&gui->ui_text, gui->canvas, error)) return false;
    gui->audio = audio_create(gui->canvas->context, gui->canvas->files);
    return true;
}

void gui_close(Gui *gui) {
    output_attach(gui->display->output, NULL);
    audio_destroy(gui->audio);
    ui_text_close(&gui->ui_text);
    arrfree(gui->hotspots);
}

static Vec2 mouse_place(const FrameInput *input) {
    return (Vec2){input->mouse_x, SCREEN_HEIGHT - 1 - input->mouse_y};
}

static void take_over(Gui *gui, bool debounces) {
    output_attach(gui->display->output, gui->audio);
    output_set_paused(gui->display->output, false);
    output_set_speed(gui->display->output, 1);
    window_set_cursor_visible(gui->display->window, true);
    FrameInput input = window_take_input(gui->display->window);
    gui->mouse = mouse_place(&input);
    gui->debounce_until = debounces ? os_monotonic_seconds() + DEBOUNCE_SECONDS : 0;
}

void gui_resume(Gui *gui, bool after_battle) {
    Display *display = gui->display;
    window_set_picture_size(display->window, (Size){SCREEN_WIDTH, SCREEN_HEIGHT});
    window_set_fullscreen(display->window, display->prefers_fullscreen);
    take_over(gui, after_battle);
    gui->title = display->game_title ? display->game_title : TITLE;
    if (!after_battle) window_set_title(display->window, gui->title);
}

// A menu needs the usual screen, however small the mod has made its own.
void gui_cover(Gui *gui, const DrawList *picture, const char *title, bool debounces) {
    gui->backdrop = picture->width >= SCREEN_WIDTH && picture->height >= SCREEN_HEIGHT ? picture : NULL;
    gui->title = title;
    take_over(gui, debounces);
    if (!debounces) window_set_title(gui->display->window, title);
}

void gui_uncover(Gui *gui) {
    gui->backdrop = NULL;
    gui->debounce_until = 0;
}

void gui_hotspot(Gui *gui, Rect place, Zone zone, int index) {
    arrput(gui->hotspots, ((Hotspot){place, {zone, index}}));
}

static Target target_at(const Gui *gui, Vec2 point) {
    Target target = {ZONE_NONE, 0};
    FOR_EACH (spot, gui->hotspots) {
        float x = point.x - spot->place.x, y = point.y - spot->place.y;
        if (x >= 0 && y >= 0 && x < spot->place.width && y < spot->place.height) target = spot->target;
    }
    return target;
}

// Returns whether the mouse has moved.
static bool update_mouse(Gui *gui) {
    FrameInput input = window_take_input(gui->display->window);
    Vec2 before = gui->mouse;
    gui->mouse = mouse_place(&input);
    gui->scroll -= input.scroll * ROWS_PER_NOTCH;
    return before.x != gui->mouse.x || before.y != gui->mouse.y;
}

static bool look_up(const KeyIntent *table, size_t count, int key, Intent *intent) {
    for (size_t i = 0; i < count; i++) {
        if (table[i].key != key) continue;
        intent->kind = table[i].kind;
        intent->amount = table[i].amount;
        return true;
    }
    return false;
}

static Intent intent_of_key(Gui *gui, const WindowEvent *event) {
    Intent intent = {
        .kind = INTENT_KEY, .key = event->key, .modifiers = event->modifiers, .is_repeat = event->is_repeat};
    Button button;
    if (look_up(fixed_intents, COUNT_OF(fixed_intents), event->key, &intent)) return intent;
    if (user_keys_find(&gui->display->keys, event->key, &button))
        look_up(button_intents, COUNT_OF(button_intents), button, &intent);
    else
        look_up(bumper_intents, COUNT_OF(bumper_intents), event->key, &intent);
    return intent;
}

static bool is_accidental(Gui *gui, const Intent *intent) {
    if (intent->kind != INTENT_ACCEPT && intent->kind != INTENT_BACK) return false;
    double now = os_monotonic_seconds();
    if (now >= gui->debounce_until) return intent->is_repeat;
    gui->debounce_until = now + DEBOUNCE_SECONDS;
    return true;
}

static bool take_event(Gui *gui, Intent *intent) {
    WindowEvent event;
    while (display_next_event(gui->display, &event)) {
        if (event.kind == WINDOW_TEXT) {
            *intent = (Intent){.kind = INTENT_TYPE, .text = event.text};
            if (gui->ignores_text) continue;
            return true;
        }
        window_swallow_key(gui->display->window, event.key); // or the battle that it starts would see it too
        *intent = intent_of_key(gui, &event);
        gui->ignores_text = is_accidental(gui, intent);
        if (!gui->ignores_text) return true;
    }
    return false;
}

static bool take_mouse(Gui *gui, Intent *intent) {
    bool has_moved = update_mouse(gui);
    int rows = gui->scroll / SCROLL_NOTCH;
    gui->scroll %= SCROLL_NOTCH;
    *intent = (Intent){rows ? INTENT_SCROLL : INTENT_POINT, rows, .target = target_at(gui, gui->mouse)};
    return rows || (has_moved && intent->target.zone != ZONE_NONE);
}

static bool take_focus(Gui *gui, Intent *intent) {
    bool had_focus = gui->had_focus;
    gui->had_focus = window_has_focus(gui->display->window);
    *intent = (Intent){.kind = INTENT_REFRESH};
    return gui->had_focus && !had_focus;
}

// A screen is laid out in the middle of a picture that is larger than usual.
static void centre_on(DrawList *list, const DrawList *picture) {
    Vec2 shift = {floorf((float)(picture->width - list->width) / 2),
                  floorf((float)(picture->height - list->height) / 2)};
    FOR_EACH (item, list->items) item->quad.origin = vec2_add(item->quad.origin, shift);
}

void gui_present(Gui *gui, DrawScreen *draw, void *screen) {
    DrawList *list = &gui->canvas->list;
    arrclear(gui->hotspots);
    gui->redraws_soon = false;
    canvas_begin(gui->canvas, SCREEN_WIDTH, SCREEN_HEIGHT);
    if (gui->backdrop) {
        Rect all = {0, 0, (float)gui->backdrop->width, (float)gui->backdrop->height};
        canvas_fill(gui->canvas, (Rect){-all.width, -all.height, 3 * all.width, 3 * all.height},
                    BACKDROP_SHADE);
    }
    draw(gui, screen);
    if (gui->backdrop) centre_on(list, gui->backdrop);
    presenter_show(gui->display->presenter, gui->backdrop ? gui->backdrop : list,
                   gui->backdrop ? list : NULL);
}

// The battle's title stays until every key is heeded again, which shows a script that drives the window when
// to go on. Gives the longest that the screen may sleep.
static double end_debounce_when_due(Gui *gui) {
    double left = gui->debounce_until - os_monotonic_seconds();
    if (left > 0) return left;
    if (gui->debounce_until > 0) window_set_title(gui->display->window, gui->title);
    gui->debounce_until = 0;
    return gui->redraws_soon ? SHORT_WAIT : LONGEST_WAIT;
}

// Keys that came just before a click may have led to a screen that has not been drawn yet.
static Target find_clicked(Gui *gui, DrawScreen *draw, void *screen) {
    update_mouse(gui);
    gui_present(gui, draw, screen);
    return target_at(gui, gui->mouse);
}

Intent gui_wait(Gui *gui, DrawScreen *draw, void *screen) {
    Intent intent;
    while (!take_event(gui, &intent)) {
        if (display_is_interrupted(gui->display)) return (Intent){.kind = INTENT_LEAVE};
        if (take_mouse(gui, &intent) || take_focus(gui, &intent)) break;
        gui_present(gui, draw, screen);
        window_wait(gui->display->window, end_debounce_when_due(gui));
    }
    if (intent.kind == INTENT_CLICK) intent.target = find_clicked(gui, draw, screen);
    return intent;
}

bool gui_is_menu_button(const Gui *gui, Key key) {
    Button button;
    return key == key_of_joystick_button(0, GAMEPAD_START) &&
           !user_keys_find(&gui->display->keys, key, &button);
}

void gui_play_sound(Gui *gui, UiSound sound) {
    audio_step(gui->audio);
    audio_play_sound(gui->audio, sound == UI_SOUND_MOVE ? "menumove" : "menuconfirm", VOLUME_SOUND, NULL);
    output_sync(gui->display->output);
}

void gui_move(Gui *gui, int *cursor, int wanted) {
    if (*cursor != wanted) gui_play_sound(gui, UI_SOUND_MOVE);
    *cursor = wanted;
}

void gui_step(Gui *gui, int *cursor, int count, const Intent *intent) {
    if (count == 0) return;
    bool wraps = abs(intent->amount) == 1 && !intent->is_repeat;
    int wanted = *cursor + intent->amount;
    gui_move(gui, cursor, wraps ? (wanted + count) % count : clamp_int(wanted, 0, count - 1));
}
