// The parts that menus are made of, styled like a battle.
#pragma once

#include "frontend/display/gui.h"

enum { MARGIN = 16, BORDER = 3, CONTENT_TOP = 64, CONTENT_BOTTOM = 420, SOUL_ROOM = 30 };

#define INK_CHOSEN color_from_hex(0xFFFF40)
#define INK_DIM color_from_hex(0x3A3650)

static inline Rect rect_inset(Rect rect, float x, float y) {
    return (Rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

// Cuts a strip off the top of `room`, and gives it.
static inline Rect rect_take_top(Rect *room, float height) {
    Rect strip = {room->x, room->y, room->width, height};
    room->y += height;
    room->height -= height;
    return strip;
}

// The backdrop, and a curtain along the top with a title on it.
void widget_title_bar(Gui *gui, const char *title);
// A black box with a border, which lies inside `place`.
void widget_box(Gui *gui, Rect place, Color border);
// The soul, at the start of a row. It takes SOUL_ROOM.
void widget_soul(Gui *gui, Rect row);
// A row of buttons along the bottom of the screen, each a ZONE_BUTTON. NULL ends `labels`.
void widget_footer(Gui *gui, const char *const *labels, int chosen);

// Moves among a row's buttons. Returns whether the chosen one has been pressed.
bool widget_handle_buttons(Gui *gui, const Intent *intent, const char *const *labels, int *chosen);

// A message with buttons. Returns which was pressed; backing out counts as the first.
int widget_ask(Gui *gui, const char *title, const char *message, const char *const *labels);
// Shows an error if it is set, and clears it.
void widget_show_error(Gui *gui, const char *title, Error *error);
// Call it now and then during long work. False if the player cancels.
bool widget_show_progress(Gui *gui, const char *title, const char *subject, double fraction);
