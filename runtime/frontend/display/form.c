#include "frontend/display/form.h"

#include <math.h>

enum {
    ROW_HEIGHT = 22,
    GROUP_GAP = 11,
    HEADING_HEIGHT = 44,
    PADDING = 8,
    LABEL_WIDTH = 160,
    VALUE_WIDTH = 240,
    ARROW_WIDTH = 24,
};

static FormRow describe(const Form *form, int index) {
    FormRow row = {0};
    if (index == form->row_count)
        return (FormRow){.label = "Back", .help = "Changes are saved as you make them."};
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
    Color ink = is_chosen ? INK_CHOSEN : INK_PLAIN;
    if (is_chosen) {
        canvas_fill(gui->canvas, place, PAPER_RAISED);
        widget_soul(gui, place);
    }
    gui_hotspot(gui, place, ZONE_ROW, index);
    Rect label = {place.x + SOUL_ROOM, place.y, LABEL_WIDTH, place.height};
    Rect value = {label.x + LABEL_WIDTH, place.y, VALUE_WIDTH, place.height};
    Rect second_value = {value.x + VALUE_WIDTH + PADDING, place.y, 0, place.height};
    second_value.width = place.x + place.width - PADDING - second_value.x;
    ui_text_line(ui_text, (Style){FACE_BODY, ink, ALIGN_LEFT}, label, row->label);
    ui_text_line(ui_text, (Style){FACE_BODY, ink, row->has_arrows ? ALIGN_CENTER : ALIGN_LEFT}, value,
                 row->value);
    ui_text_line(ui_text, (Style){FACE_BODY, is_chosen ? ink : INK_FAINT, ALIGN_LEFT}, second_value,
                 row->second_value);
    if (row->has_arrows) draw_arrows(gui, value, index, is_chosen ? ink : INK_FAINT);
}

static float content_height(const Form *form) {
    int height = form->heading ? HEADING_HEIGHT : 0;
    for (int i = 0; i <= form->row_count; i++)
        height += ROW_HEIGHT + describe(form, i).starts_group * GROUP_GAP;
    return (float)height;
}

static void draw_rows(Gui *gui, const Form *form, Rect inner) {
    Rect place = {inner.x, inner.y + (form->heading ? HEADING_HEIGHT : 0), inner.width, ROW_HEIGHT};
    for (int i = 0; i <= form->row_count; i++, place.y += ROW_HEIGHT) {
        FormRow row = describe(form, i);
        if (row.starts_group) {
            canvas_fill(
                gui->canvas,
                (Rect){place.x + PADDING, place.y + floorf(GROUP_GAP / 2.0F), place.width - 2 * PADDING, 1},
                INK_DIM);
            place.y += GROUP_GAP;
        }
        draw_row(gui, form, &row, i, place);
    }
}

void form_draw(Gui *gui, void *screen) {
    const Form *form = screen;
    float height = content_height(form) + 2 * (BORDER + PADDING);
    Rect box = {MARGIN, floorf((CONTENT_TOP + CONTENT_BOTTOM - height) / 2), SCREEN_WIDTH - 2 * MARGIN,
                height};
    Rect inner = rect_inset(box, BORDER, BORDER + PADDING);
    widget_title_bar(gui, form->title);
    widget_box(gui, box, COLOR_WHITE);
    if (form->heading)
        ui_text_line(
            &gui->ui_text, (Style){FACE_LARGE, INK_ACCENT, ALIGN_LEFT},
            (Rect){inner.x + SOUL_ROOM, inner.y, inner.width - 2 * SOUL_ROOM, HEADING_HEIGHT - PADDING},
            form->heading);
    draw_rows(gui, form, inner);
    Rect help = {box.x, box.y + box.height + PADDING, box.width, SCREEN_HEIGHT - CONTENT_BOTTOM};
    ui_text_paragraph(&gui->ui_text, (Style){FACE_BODY, form->message ? INK_ACCENT : INK_FAINT, ALIGN_CENTER},
                      help, form->message ? form->message : describe(form, form->cursor).help);
}

static void move_cursor(Gui *gui, Form *form, const Intent *intent) {
    int before = form->cursor;
    Zone zone = intent->target.zone;
    if (intent->kind == INTENT_VERTICAL) gui_step(gui, &form->cursor, form->row_count + 1, intent);
    if ((zone == ZONE_ROW || zone == ZONE_LESS || zone == ZONE_MORE) &&
        intent->target.index <= form->row_count)
        gui_move(gui, &form->cursor, intent->target.index);
    if (form->cursor != before) form->message = NULL;
}

// Whether the chosen row is activated, and which way.
static bool activates_row(const Form *form, const Intent *intent, int *direction) {
    Zone zone = intent->target.zone;
    *direction =
        intent->kind == INTENT_HORIZONTAL ? intent->amount : (zone == ZONE_MORE) - (zone == ZONE_LESS);
    if (intent->kind == INTENT_HORIZONTAL) return describe(form, form->cursor).has_arrows;
    return intent->kind == INTENT_ACCEPT ||
           (intent->kind == INTENT_CLICK && (zone == ZONE_ROW || *direction));
}

void form_run(Gui *gui, Form *form) {
    for (;;) {
        Intent intent = gui_wait(gui, form_draw, form);
        gui_consume_key(gui);
        if (intent.kind == INTENT_LEAVE || intent.kind == INTENT_BACK) return;
        move_cursor(gui, form, &intent);
        int direction;
        if (!activates_row(form, &intent, &direction)) continue;
        if (form->cursor == form->row_count) return;
        form->message = NULL;
        form->activate(form->owner, form->cursor, direction);
        gui_play_sound(gui, direction ? UI_SOUND_MOVE : UI_SOUND_ACCEPT);
    }
}
