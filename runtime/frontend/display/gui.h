// The event loop of the menus. It turns the keyboard, the mouse and gamepads into intents, and has the screen
// draw itself.
//
//     for (;;) switch (gui_wait(gui, draw_screen, &screen).kind) ...
#pragma once

#include "frontend/display/display.h"
#include "frontend/display/ui_text.h"

typedef enum IntentKind {
    INTENT_LEAVE, // the display is interrupted, so every screen returns
    INTENT_ACCEPT,
    INTENT_BACK,
    INTENT_VERTICAL,   // by `amount` rows; down is positive
    INTENT_HORIZONTAL, // likewise, to the right
    INTENT_SCROLL,     // the wheel, in rows
    INTENT_POINT,      // the mouse has moved onto `target`
    INTENT_CLICK,
    INTENT_TYPE,    // `text`
    INTENT_REFRESH, // the window has the focus again, so files may have changed
    INTENT_KEY,     // one that means none of the above
} IntentKind;

// A part of the screen that responds to the mouse.
typedef enum Zone {
    ZONE_NONE,
    ZONE_ROW,
    ZONE_BUTTON,
    ZONE_SEARCH,
    ZONE_SCROLLBAR,
    ZONE_LESS,
    ZONE_MORE
} Zone;

typedef struct Target {
    Zone zone;
    int index;
} Target;

typedef struct Intent {
    IntentKind kind;
    int amount;
    Target target;
    Key key; // that was pressed, whatever it meant; otherwise KEY_NONE
    unsigned modifiers;
    bool is_repeat;
    const char *text; // valid until the next gui_wait
} Intent;

// Whether its key is one that types, or Shift for a capital.
static inline bool intent_is_typing(const Intent *intent) {
    Key key = intent->key;
    return (key >= KEY_SPACE && key < KEY_DELETE) || key == KEY_LEFT_SHIFT || key == KEY_RIGHT_SHIFT;
}

typedef struct Gui {
    Display *display;
    Canvas *canvas;
    UiText ui_text;
    Audio *audio;

    const DrawList *backdrop; // optional: a battle's picture, which screens are drawn over
    bool redraws_soon;        // set while drawing, by a screen that awaits something other than input

    struct Hotspot *hotspots; // stb_ds array, of the last drawing
    Vec2 mouse;
    int scroll; // that has yet to add up to a row
    bool had_focus;
    double debounce_until;
    const char *title; // of the window, from then on
    bool ignores_text; // that the last key types, since the key has been dealt with as a key
} Gui;

bool gui_open(Gui *gui, Display *display, Error *error);
void gui_close(Gui *gui);
// Call it before showing a menu. After a battle it ignores Confirm and Cancel for a moment, so that a player
// who is still tapping through dialogue does not press a button by accident.
void gui_resume(Gui *gui, bool after_battle);

// The same for a menu over a battle. The picture and the window's title must last until gui_uncover.
void gui_cover(Gui *gui, const DrawList *picture, const char *title, bool debounces);
void gui_uncover(Gui *gui);

typedef void DrawScreen(Gui *gui, void *screen);

// Sleeps until there is an intent. Draws only once no input is waiting.
Intent gui_wait(Gui *gui, DrawScreen *draw, void *screen);
// Draws once, for a screen that takes no input.
void gui_present(Gui *gui, DrawScreen *draw, void *screen);
// While drawing. A later hotspot covers an earlier one.
void gui_hotspot(Gui *gui, Rect place, Zone zone, int index);

// The last key has done something, so its character is not to be typed as well.
static inline void gui_consume_key(Gui *gui) {
    gui->ignores_text = true;
}

// A gamepad's Start, unless the player has bound it. It opens and closes the menu over a battle.
bool gui_is_menu_button(const Gui *gui, Key key);

typedef enum UiSound { UI_SOUND_MOVE, UI_SOUND_ACCEPT } UiSound;

void gui_play_sound(Gui *gui, UiSound sound);
// Sets a cursor, with a sound if that moves it.
void gui_move(Gui *gui, int *cursor, int wanted);
// Moves a cursor among `count` things. A single step wraps round, unless its key is repeating.
void gui_step(Gui *gui, int *cursor, int count, const Intent *intent);
