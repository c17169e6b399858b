// The screen on which mods and encounters are chosen: a list to search on the left, and buttons below.
// Its owner draws the right half.
#pragma once

#include "frontend/display/widgets.h"
#include "frontend/picker/filtered_list.h"

typedef struct Browser {
    const char *prompt;         // in the empty search box
    const char *const *buttons; // NULL ends them; the first acts on the chosen row
    FilteredList list;
    int button;
    int top;           // the first row in sight
    bool is_searching; // so that the Confirm key types its letter too
} Browser;

// What browser_handle gives, if not the number of a button that has been pressed.
enum { BROWSER_BUSY = -1, BROWSER_BACK = -2 };

int browser_handle(Browser *browser, Gui *gui, const Intent *intent);
void browser_draw(Browser *browser, Gui *gui);
void browser_end_search(Browser *browser);
