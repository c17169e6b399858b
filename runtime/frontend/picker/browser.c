#include "frontend/picker/browser.h"

#include "base/containers.h"

#include <math.h>
#include <stdio.h>

enum {
    LIST_WIDTH = 272,
    SEARCH_HEIGHT = 30,
    ROW_HEIGHT = 21,
    ROWS = 15,
    PADDING = 8,
    SCROLLBAR_WIDTH = 4,
    SCROLLBAR_ROOM = 12,
    SHORTEST_THUMB = 16,
    CARET_WIDTH = 2,
};

static const Rect search_box = {MARGIN, CONTENT_TOP, LIST_WIDTH, SEARCH_HEIGHT + BORDER};
static const Rect list_box = {MARGIN, CONTENT_TOP + SEARCH_HEIGHT, LIST_WIDTH,
                              CONTENT_BOTTOM - CONTENT_TOP - SEARCH_HEIGHT};

static int match_count(const Browser *browser) {
    return (int)arrlen(browser->list.matches);
}

static int last_top(const Browser *browser) {
    return max_int(match_count(browser) - ROWS, 0);
}

void browser_end_search(Browser *browser) {
    filtered_list_erase_search(&browser->list);
    browser->is_searching = false;
}

// ---- Input ----

// The cursor is taken along, so that what a button would act on is always in sight.
static void scroll_to(Browser *browser, int top) {
    browser->top = clamp_int(top, 0, last_top(browser));
    browser->list.cursor = clamp_int(browser->list.cursor, browser->top, browser->top + ROWS - 1);
}

// A space or a slash opens the search, for a name that begins with the Confirm key's letter.
static void type(Browser *browser, const char *text) {
    if (browser->is_searching || !strchr(" /", text[0])) filtered_list_type(&browser->list, text);
    browser->is_searching = true;
    browser->button = 0;
}

static void erase(Browser *browser) {
    filtered_list_erase_character(&browser->list);
    browser->is_searching = browser->list.search.length > 0;
}

// The first click on a row shows it, and the second plays it.
static int click(Browser *browser, Gui *gui, Target target) {
    if (target.zone == ZONE_SEARCH) browser->is_searching = true;
    if (target.zone == ZONE_SCROLLBAR) scroll_to(browser, last_top(browser) * target.index / (ROWS - 1));
    if (target.zone != ZONE_ROW || target.index >= match_count(browser)) return BROWSER_BUSY;
    browser->button = 0;
    if (target.index == browser->list.cursor) return 0;
    gui_move(gui, &browser->list.cursor, target.index);
    return BROWSER_BUSY;
}

static int back_out(Browser *browser) {
    if (!browser->is_searching) return BROWSER_BACK;
    browser_end_search(browser);
    return BROWSER_BUSY;
}

// Letters go to the search even if they are bound, as W, A, S, D and X are; so does Shift, for capitals.
static bool is_for_typing(const Browser *browser, const Intent *intent) {
    return intent_is_typing(intent) && (browser->is_searching || intent->kind != INTENT_ACCEPT);
}

int browser_handle(Browser *browser, Gui *gui, const Intent *intent) {
    if (is_for_typing(browser, intent)) return BROWSER_BUSY;
    if (intent->key != KEY_NONE) gui_consume_key(gui);
    if (widget_handle_buttons(gui, intent, browser->buttons, &browser->button)) return browser->button;
    if (intent->key == KEY_BACKSPACE) erase(browser);
    switch (intent->kind) {
    case INTENT_VERTICAL: gui_step(gui, &browser->list.cursor, match_count(browser), intent); break;
    case INTENT_SCROLL: scroll_to(browser, browser->top + intent->amount); break;
    case INTENT_TYPE: type(browser, intent->text); break;
    case INTENT_CLICK: return click(browser, gui, intent->target);
    case INTENT_BACK: return back_out(browser);
    default: break;
    }
    return BROWSER_BUSY;
}

// ---- Drawing ----

// Writes a note at the right end of a row, and returns what is left of the row.
static Rect draw_note(Gui *gui, Rect row, Color ink, const char *note) {
    ui_text_line(&gui->ui_text, (Style){FACE_SMALL, ink, ALIGN_RIGHT}, row, note);
    row.width -= ui_text_width(&gui->ui_text, FACE_SMALL, note) + PADDING;
    return row;
}

static void draw_search(const Browser *browser, Gui *gui) {
    char count[32];
    snprintf(count, sizeof count, "%d/%d",
             filtered_list_chosen(&browser->list) == NO_ITEM ? 0 : browser->list.cursor + 1,
             match_count(browser));
    widget_box(gui, search_box, COLOR_WHITE);
    gui_hotspot(gui, search_box, ZONE_SEARCH, 0);
    Rect row = draw_note(gui, rect_inset(search_box, BORDER + PADDING, PADDING), INK_FAINT, count);
    const char *text = browser->is_searching ? buffer_text(&browser->list.search) : browser->prompt;
    Color ink = browser->is_searching ? INK_ACCENT : INK_FAINT;
    ui_text_line(&gui->ui_text, (Style){FACE_BODY, ink, ALIGN_LEFT}, row, text);
    float end = row.x + fminf(row.width, ui_text_width(&gui->ui_text, FACE_BODY, text));
    if (browser->is_searching) canvas_fill(gui->canvas, (Rect){end + 1, row.y, CARET_WIDTH, row.height}, ink);
}

static void draw_row(Gui *gui, Rect row, const FilteredListItem *item, bool is_chosen) {
    Color ink = item->is_broken ? INK_ALARM : INK_PLAIN;
    if (is_chosen) {
        canvas_fill(gui->canvas, row, PAPER_RAISED);
        widget_soul(gui, row);
    }
    row = (Rect){row.x + SOUL_ROOM, row.y, row.width - SOUL_ROOM - SCROLLBAR_ROOM, row.height};
    if (item->tag) row = draw_note(gui, row, INK_FAINT, item->tag);
    ui_text_line(&gui->ui_text,
                 (Style){FACE_BODY, is_chosen && !item->is_broken ? INK_CHOSEN : ink, ALIGN_LEFT}, row,
                 item->name);
}

static void draw_scrollbar(const Browser *browser, Gui *gui, Rect rows) {
    Rect room = {rows.x + rows.width - SCROLLBAR_ROOM, rows.y, SCROLLBAR_ROOM, ROW_HEIGHT};
    for (int i = 0; i < ROWS; i++, room.y += ROW_HEIGHT) gui_hotspot(gui, room, ZONE_SCROLLBAR, i);
    Rect bar = {room.x + (SCROLLBAR_ROOM - SCROLLBAR_WIDTH) / 2.0F, rows.y, SCROLLBAR_WIDTH, rows.height};
    canvas_fill(gui->canvas, bar, INK_DIM);
    bar.height = floorf(fmaxf(SHORTEST_THUMB, rows.height * ROWS / match_count(browser)));
    bar.y += floorf((rows.height - bar.height) * browser->top / last_top(browser));
    canvas_fill(gui->canvas, bar, INK_PLAIN);
}

// A cursor that has jumped far is put in the middle.
static void bring_cursor_into_sight(Browser *browser) {
    int cursor = browser->list.cursor, top = clamp_int(browser->top, cursor - ROWS + 1, cursor);
    browser->top = clamp_int(abs(top - browser->top) > 1 ? cursor - ROWS / 2 : top, 0, last_top(browser));
}

static void draw_rows(const Browser *browser, Gui *gui) {
    const FilteredList *list = &browser->list;
    Rect rows = rect_inset(list_box, BORDER, floorf((list_box.height - ROWS * ROW_HEIGHT) / 2));
    Rect row = {rows.x, rows.y, rows.width, ROW_HEIGHT};
    for (int i = browser->top; i < match_count(browser) && i < browser->top + ROWS;
         i++, row.y += ROW_HEIGHT) {
        draw_row(gui, row, &list->items[list->matches[i]], i == list->cursor);
        gui_hotspot(gui, row, ZONE_ROW, i);
    }
    if (last_top(browser) > 0) draw_scrollbar(browser, gui, rows);
    if (match_count(browser) == 0)
        ui_text_line(&gui->ui_text, (Style){FACE_BODY, INK_FAINT, ALIGN_CENTER}, rows,
                     list->items ? "No name matches." : "Nothing here yet.");
}

void browser_draw(Browser *browser, Gui *gui) {
    bring_cursor_into_sight(browser);
    widget_title_bar(gui, gui->display->game_title ? gui->display->game_title : "UNDERSTUDY");
    widget_box(gui, list_box, COLOR_WHITE);
    draw_search(browser, gui);
    draw_rows(browser, gui);
    widget_footer(gui, browser->buttons, browser->button);
}
