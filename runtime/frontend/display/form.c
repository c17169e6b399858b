#include "frontend/display/form.h"

#include <math.h>

#define INK_DISABLED color_from_hex(0x5E5A74)

enum {
    ROW_HEIGHT = 22,
    GROUP_GAP = 11,
    HEADING_HEIGHT = 44,
    PADDING = 8,
    LABEL_WIDTH = 160,
    VALUE_WIDTH = 240,
    ARROW_WIDTH = 24,
    POPUP_WIDTH = 400,
    POPUP_VALUE_WIDTH = 160,
    POPUP_ROW_HEIGHT = 26,
    POPUP_TITLE_HEIGHT = 48,
    POPUP_HELP_HEIGHT = 46,
};

static int count_rows(const Form *form) {
    return form->row_count + !form->is_popup;
}

static float row_height(const Form *form) {
    return form->is_popup ? POPUP_ROW_HEIGHT : ROW_HEIGHT;
}

static FormRow describe(const Form *form, int index) {
    FormRow row = {0};
    if (index == form->row_count)
        return (FormRow){
            .label = "Back", .help = "Changes are saved as you make them.", .starts_group = true};
    form->describe(form->owner, index, &row);
    return row;
}

static void draw_arrows(Gui *gui, Rect value, int index, Color ink) {
    Rect less = {value.x, value.y, ARROW_WIDTH, value.height}, more = less;
    more.x += value.width - ARROW_WIDTH;
    ui_text_line(&gui->ui_text, (Style){FACE_BODY, ink, ALIGN_LEFT}, less, "<");
    ui_text_line(&gui->ui_text, (Style){FACE_BODY, ink, ALIGN_RIGHT}, more, ">");
    less.width = more.width = value.width / 3;
    more.x = value.x + value.width - more.width;
    gui_hotspot(gui, less, ZONE_LESS, index);
    gui_hotspot(gui, more, ZONE_MORE, index);
}

static void draw_row(Gui *gui, const Form *form, const FormRow *row, int index, Rect place) {
    UiText *ui_text = &gui->ui_text;
    bool is_chosen = index == form->cursor;
    Color ink = row->is_disabled ? INK_DISABLED : is_chosen ? INK_CHOSEN : INK_PLAIN;
    if (is_chosen) {
        canvas_fill(gui->canvas, place, PAPER_RAISED);
        widget_soul(gui, place);
    }
    gui_hotspot(gui, place, ZONE_ROW, index);
    float right = place.x + place.width - PADDING;
    Rect label = {place.x + SOUL_ROOM, place.y, right - place.x - SOUL_ROOM, place.height};
    Rect value = {label.x + LABEL_WIDTH, place.y, VALUE_WIDTH, place.height};
    if (form->is_popup)
        value = (Rect){right - PADDING - POPUP_VALUE_WIDTH, place.y, POPUP_VALUE_WIDTH, place.height};
    Rect second_value = {value.x + value.width + PADDING, place.y, 0, place.height};
    second_value.width = right - second_value.x;
    if (!row->has_arrows && !row->second_value[0]) value.width = right - value.x;
    ui_text_line(ui_text, (Style){FACE_BODY, ink, ALIGN_LEFT}, label, row->label);
    ui_text_line(ui_text, (Style){FACE_BODY, ink, row->has_arrows ? ALIGN_CENTER : ALIGN_LEFT}, value,
                 row->value);
    if (row->second_value[0])
        ui_text_line(ui_text, (Style){FACE_BODY, is_chosen ? ink : INK_FAINT, ALIGN_LEFT}, second_value,
                     row->second_value);
    if (row->has_arrows) draw_arrows(gui, value, index, is_chosen ? ink : INK_FAINT);
}

static float rows_height(const Form *form) {
    float height = 0;
    for (int i = 0; i < count_rows(form); i++)
        height += row_height(form) + (describe(form, i).starts_group ? GROUP_GAP : 0);
    return height;
}

static void draw_rule(Gui *gui, Rect place) {
    canvas_fill(gui->canvas,
                (Rect){place.x + PADDING, place.y + floorf(GROUP_GAP / 2.0F), place.width - 2 * PADDING, 1},
                INK_DIM);
}

// Takes their height off the top of `room`.
static void draw_rows(Gui *gui, const Form *form, Rect *room) {
    for (int i = 0; i < count_rows(form); i++) {
        FormRow row = describe(form, i);
        if (row.starts_group) draw_rule(gui, rect_take_top(room, GROUP_GAP));
        draw_row(gui, form, &row, i, rect_take_top(room, row_height(form)));
    }
}

static void draw_help(Gui *gui, const Form *form, Rect place) {
    ui_text_paragraph(&gui->ui_text, (Style){FACE_BODY, form->message ? INK_ACCENT : INK_FAINT, ALIGN_CENTER},
                      place, form->message ? form->message : describe(form, form->cursor).help);
}

static void draw_screen(Gui *gui, const Form *form) {
    float height = rows_height(form) + (form->heading ? HEADING_HEIGHT : 0) + 2 * (BORDER + PADDING);
    Rect box = {MARGIN, floorf((CONTENT_TOP + CONTENT_BOTTOM - height) / 2), SCREEN_WIDTH - 2 * MARGIN,
                height};
    Rect room = rect_inset(box, BORDER, BORDER + PADDING);
    widget_title_bar(gui, form->title);
    widget_box(gui, box, COLOR_WHITE);
    if (form->heading)
        ui_text_line(&gui->ui_text, (Style){FACE_LARGE, INK_ACCENT, ALIGN_LEFT},
                     rect_inset(rect_take_top(&room, HEADING_HEIGHT), SOUL_ROOM, 0), form->heading);
    draw_rows(gui, form, &room);
    draw_help(gui, form, (Rect){box.x, box.y + height + PADDING, box.width, SCREEN_HEIGHT - CONTENT_BOTTOM});
}

static void draw_popup(Gui *gui, const Form *form) {
    float height = POPUP_TITLE_HEIGHT + form->header_height + rows_height(form) + GROUP_GAP +
                   POPUP_HELP_HEIGHT + 2 * BORDER + PADDING;
    Rect box = {(SCREEN_WIDTH - POPUP_WIDTH) / 2.0F, floorf((SCREEN_HEIGHT - height) / 2), POPUP_WIDTH,
                height};
    Rect room = rect_inset(box, BORDER, BORDER);
    if (!gui->backdrop) canvas_fill(gui->canvas, (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, PAPER);
    widget_box(gui, box, COLOR_WHITE);
    rect_take_top(&room, PADDING);
    ui_text_line(&gui->ui_text, (Style){FACE_TITLE, form->title_ink, ALIGN_CENTER},
                 rect_take_top(&room, POPUP_TITLE_HEIGHT), form->title);
    Rect header = rect_inset(rect_take_top(&room, form->header_height), 2 * PADDING, 0);
    if (form->draw_header) form->draw_header(form->owner, gui, header);
    draw_rows(gui, form, &room);
    draw_rule(gui, rect_take_top(&room, GROUP_GAP));
    draw_help(gui, form, rect_inset(room, PADDING, 0));
}

void form_draw(Gui *gui, void *screen) {
    const Form *form = screen;
    (form->is_popup ? draw_popup : draw_screen)(gui, form);
}

static void move_cursor(Gui *gui, Form *form, const Intent *intent) {
    int before = form->cursor;
    Zone zone = intent->target.zone;
    if (intent->kind == INTENT_VERTICAL) gui_step(gui, &form->cursor, count_rows(form), intent);
    if ((zone == ZONE_ROW || zone == ZONE_LESS || zone == ZONE_MORE) &&
        intent->target.index < count_rows(form))
        gui_move(gui, &form->cursor, intent->target.index);
    if (form->cursor != before) form->message = NULL;
}

// Whether the chosen row is activated, and which way.
static bool activates_row(const Form *form, const Intent *intent, int *direction) {
    if (describe(form, form->cursor).is_disabled) return false;
    Zone zone = intent->target.zone;
    *direction =
        intent->kind == INTENT_HORIZONTAL ? intent->amount : (zone == ZONE_MORE) - (zone == ZONE_LESS);
    if (intent->kind == INTENT_HORIZONTAL) return describe(form, form->cursor).has_arrows;
    return intent->kind == INTENT_ACCEPT ||
           (intent->kind == INTENT_CLICK && (zone == ZONE_ROW || *direction));
}

bool form_run(Gui *gui, Form *form) {
    for (form->is_done = false; !form->is_done;) {
        Intent intent = gui_wait(gui, form_draw, form);
        gui_consume_key(gui);
        if (intent.kind == INTENT_LEAVE || intent.kind == INTENT_BACK) return false;
        if (form->is_popup && !intent.is_repeat && gui_is_menu_button(gui, intent.key)) return false;
        move_cursor(gui, form, &intent);
        int direction;
        if (!activates_row(form, &intent, &direction)) continue;
        if (form->cursor == form->row_count) return false;
        form->message = NULL;
        gui_play_sound(gui, direction ? UI_SOUND_MOVE : UI_SOUND_ACCEPT);
        form->activate(form->owner, form->cursor, direction);
    }
    return true;
}
