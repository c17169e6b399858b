// A screen of rows that each show a value, or do something.
#pragma once

#include "frontend/display/widgets.h"

enum { LONGEST_FORM_VALUE = 200 };

typedef struct FormRow {
    const char *label;
    const char *help;
    char value[LONGEST_FORM_VALUE];
    char second_value[LONGEST_FORM_VALUE];
    bool has_arrows; // left and right change it
    bool starts_group;
    bool is_disabled;
} FormRow;

typedef struct Form {
    const char *title;
    const char *heading; // optional
    int row_count;       // a full screen adds a last one, Back
    void *owner;
    void (*describe)(void *owner, int row, FormRow *out);
    // `direction` is -1 or 1 for the arrows, and 0 for accepting the row.
    void (*activate)(void *owner, int row, int direction);

    // A popup is a small box over a battle, with its title inside. Its owner may draw below that title.
    bool is_popup;
    Color title_ink;
    float header_height;
    void (*draw_header)(void *owner, Gui *gui, Rect place);

    int cursor;
    bool is_done;        // set by `activate`, to leave
    const char *message; // optional: shown in place of the help until the cursor moves
} Form;

// Returns when the player leaves: true if that was by `is_done`.
bool form_run(Gui *gui, Form *form);
// A DrawScreen, for an owner that has to wait for input itself.
void form_draw(Gui *gui, void *form);

// The next of `count` values, wrapping round. Accepting steps forward.
static inline int form_cycle(int value, int count, int direction) {
    return (value + (direction < 0 ? count - 1 : 1)) % count;
}
