#include "frontend/display/widgets.h"

#include <math.h>

enum {
    TITLE_BAR_HEIGHT = 44,
    ARC_WIDTH = 80,
    ARC_DROP = 10,
    ART_PIXEL = 2, // the pack's pictures are drawn in pixels this large
    SOUL_SIZE = 16,
    BUTTON_WIDTH = 143,
    BUTTON_HEIGHT = 38,
    BUTTON_GAP = 12,
    DIALOG_WIDTH = 520,
    DIALOG_PADDING = 22,
    DIALOG_TITLE_HEIGHT = 40,
    TALLEST_MESSAGE = 250,
};

#define CURTAIN color_from_hex(0xB01C3C)
#define CURTAIN_FOLD color_from_hex(0x73102C)
#define GOLD color_from_hex(0xFFC83A)
#define INK_BUTTON color_from_hex(0xFF8A28)
#define INK_SOUL color_from_hex(0xFF0000)

// How far a line of the curtain that drops by `drop` in the middle of each arc has sagged at `x`.
static float sag(int x, int drop) {
    return ART_PIXEL *
           roundf((float)sin(PI * (x % ARC_WIDTH + ART_PIXEL / 2.0) / ARC_WIDTH) * drop / ART_PIXEL);
}

static void draw_curtain(Canvas *canvas) {
    static const struct {
        int top, drop;
    } folds[] = {{4, 6}, {8, 20}, {TITLE_BAR_HEIGHT - 4, ARC_DROP}, {TITLE_BAR_HEIGHT - 2, ARC_DROP}};
    for (int x = 0; x < SCREEN_WIDTH; x += ART_PIXEL) {
        float hem = TITLE_BAR_HEIGHT + sag(x, ARC_DROP);
        canvas_fill(canvas, (Rect){x, 0, ART_PIXEL, hem}, CURTAIN);
        canvas_fill(canvas, (Rect){x, hem, ART_PIXEL, ART_PIXEL}, GOLD);
        for (size_t i = 0; i < COUNT_OF(folds); i++)
            canvas_fill(canvas, (Rect){x, folds[i].top + sag(x, folds[i].drop), ART_PIXEL, ART_PIXEL},
                        CURTAIN_FOLD);
    }
}

void widget_title_bar(Gui *gui, const char *title) {
    canvas_fill(gui->canvas, (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, PAPER);
    draw_curtain(gui->canvas);
    ui_text_line(&gui->ui_text, (Style){FACE_TITLE, GOLD, ALIGN_CENTER},
                 (Rect){0, 0, SCREEN_WIDTH, TITLE_BAR_HEIGHT}, title);
}

void widget_box(Gui *gui, Rect place, Color border) {
    canvas_fill(gui->canvas, place, border);
    canvas_fill(gui->canvas, rect_inset(place, BORDER, BORDER), COLOR_BLACK);
}

void widget_soul(Gui *gui, Rect row) {
    const Image *soul = assets_image(gui->canvas->assets, "ut-heart", NULL);
    Rect place = {row.x + (SOUL_ROOM - SOUL_SIZE) / 2.0F, floorf(row.y + (row.height - SOUL_SIZE) / 2),
                  SOUL_SIZE, SOUL_SIZE};
    if (soul) canvas_image(gui->canvas, soul, place, INK_SOUL);
}

static void draw_button(Gui *gui, Rect place, const char *label, bool is_chosen) {
    Color ink = is_chosen ? INK_CHOSEN : INK_BUTTON;
    canvas_fill(gui->canvas, rect_inset(place, ART_PIXEL, 0), ink);
    canvas_fill(gui->canvas, rect_inset(place, 0, ART_PIXEL), ink);
    canvas_fill(gui->canvas, rect_inset(place, ART_PIXEL, ART_PIXEL), COLOR_BLACK);
    ui_text_line(&gui->ui_text, (Style){FACE_LARGE, ink, ALIGN_CENTER}, place, label);
}

static int count_labels(const char *const *labels) {
    int count = 0;
    while (labels[count]) count++;
    return count;
}

static float label_width(Gui *gui, const char *label) {
    return ui_text_width(&gui->ui_text, FACE_LARGE, label);
}

// They all have the usual width if that fits. Otherwise they fill the row, each by the length of its label.
static void draw_buttons(Gui *gui, Rect row, const char *const *labels, int chosen) {
    int count = count_labels(labels);
    float spare = row.width - count * (BUTTON_WIDTH + BUTTON_GAP) + BUTTON_GAP;
    float padding = row.width - (count - 1) * BUTTON_GAP;
    for (int i = 0; i < count; i++) padding -= label_width(gui, labels[i]);
    Rect place = {floorf(row.x + fmaxf(spare, 0) / 2), row.y, 0, row.height};
    for (int i = 0; i < count; i++, place.x += place.width + BUTTON_GAP) {
        place.width = spare >= 0 ? BUTTON_WIDTH : roundf(label_width(gui, labels[i]) + padding / count);
        draw_button(gui, place, labels[i], i == chosen);
        gui_hotspot(gui, place, ZONE_BUTTON, i);
    }
}

void widget_footer(Gui *gui, const char *const *labels, int chosen) {
    float top = (CONTENT_BOTTOM + SCREEN_HEIGHT - BUTTON_HEIGHT) / 2.0F;
    draw_buttons(gui, (Rect){MARGIN, top, SCREEN_WIDTH - 2 * MARGIN, BUTTON_HEIGHT}, labels, chosen);
}

bool widget_handle_buttons(Gui *gui, const Intent *intent, const char *const *labels, int *chosen) {
    bool is_on_button = intent->target.zone == ZONE_BUTTON && intent->target.index < count_labels(labels);
    if (intent->kind == INTENT_HORIZONTAL) gui_step(gui, chosen, count_labels(labels), intent);
    if (is_on_button) gui_move(gui, chosen, intent->target.index);
    bool is_pressed = intent->kind == INTENT_ACCEPT || (intent->kind == INTENT_CLICK && is_on_button);
    if (is_pressed) gui_play_sound(gui, UI_SOUND_ACCEPT);
    return is_pressed;
}

typedef struct Dialog {
    const char *title, *message;
    const char *const *labels;
    int chosen;
} Dialog;

static void draw_dialog(Gui *gui, void *screen) {
    const Dialog *dialog = screen;
    UiText *ui_text = &gui->ui_text;
    float width = DIALOG_WIDTH - 2 * DIALOG_PADDING;
    float text_height = fminf(ui_text_height(ui_text, FACE_BODY, width, dialog->message), TALLEST_MESSAGE);
    float height = DIALOG_TITLE_HEIGHT + text_height + BUTTON_HEIGHT + 3 * DIALOG_PADDING;
    Rect box = {(SCREEN_WIDTH - DIALOG_WIDTH) / 2.0F, floorf((SCREEN_HEIGHT + TITLE_BAR_HEIGHT - height) / 2),
                DIALOG_WIDTH, height};
    Rect inner = rect_inset(box, DIALOG_PADDING, DIALOG_PADDING);
    if (!gui->backdrop) widget_title_bar(gui, "UNDERSTUDY");
    widget_box(gui, box, COLOR_WHITE);
    ui_text_paragraph(ui_text, (Style){FACE_LARGE, INK_ACCENT, ALIGN_LEFT},
                      (Rect){inner.x, inner.y, width, DIALOG_TITLE_HEIGHT}, dialog->title);
    ui_text_paragraph(ui_text, (Style){FACE_BODY, INK_PLAIN, ALIGN_LEFT},
                      (Rect){inner.x, inner.y + DIALOG_TITLE_HEIGHT, width, text_height}, dialog->message);
    draw_buttons(gui, (Rect){inner.x, inner.y + inner.height - BUTTON_HEIGHT, width, BUTTON_HEIGHT},
                 dialog->labels, dialog->chosen);
}

int widget_ask(Gui *gui, const char *title, const char *message, const char *const *labels) {
    Dialog dialog = {title, message, labels, 0};
    for (;;) {
        Intent intent = gui_wait(gui, draw_dialog, &dialog);
        gui_consume_key(gui);
        if (intent.kind == INTENT_LEAVE || intent.kind == INTENT_BACK) return 0;
        if (widget_handle_buttons(gui, &intent, labels, &dialog.chosen)) return dialog.chosen;
    }
}

void widget_show_error(Gui *gui, const char *title, Error *error) {
    if (!error_is_set(error)) return;
    Error shown = *error;
    error_clear(error);
    if (shown.message[0] >= 'a' && shown.message[0] <= 'z') shown.message[0] += 'A' - 'a';
    widget_ask(gui, title, shown.message, (const char *[]){"OK", NULL});
}

typedef struct Progress {
    const char *title, *subject;
    float fraction;
} Progress;

static void draw_progress(Gui *gui, void *screen) {
    enum { HEIGHT = 160, LINE = 24, BAR_HEIGHT = 16 };
    const Progress *progress = screen;
    Rect box = {(SCREEN_WIDTH - DIALOG_WIDTH) / 2.0F, (SCREEN_HEIGHT + TITLE_BAR_HEIGHT - HEIGHT) / 2.0F,
                DIALOG_WIDTH, HEIGHT};
    Rect row = rect_inset(box, DIALOG_PADDING, DIALOG_PADDING);
    row.height = LINE;
    widget_title_bar(gui, "UNDERSTUDY");
    widget_box(gui, box, COLOR_WHITE);
    ui_text_line(&gui->ui_text, (Style){FACE_LARGE, INK_ACCENT, ALIGN_LEFT}, row, progress->title);
    row.y += DIALOG_TITLE_HEIGHT - 4;
    ui_text_line(&gui->ui_text, (Style){FACE_BODY, INK_PLAIN, ALIGN_LEFT}, row, progress->subject);
    Rect bar = {row.x, row.y + LINE + 8, row.width, BAR_HEIGHT};
    canvas_fill(gui->canvas, bar, INK_DIM);
    bar.width = floorf(bar.width * clamp_float(progress->fraction, 0, 1));
    canvas_fill(gui->canvas, bar, INK_CHOSEN);
    row.y = bar.y + BAR_HEIGHT + 4;
    ui_text_line(&gui->ui_text, (Style){FACE_SMALL, INK_FAINT, ALIGN_RIGHT}, row, "Escape cancels");
}

bool widget_show_progress(Gui *gui, const char *title, const char *subject, double fraction) {
    Window *window = gui->display->window;
    gui_present(gui, draw_progress, &(Progress){title, subject, (float)fraction});
    window_wait(window, 0);
    return !window_withdraw_key(window, KEY_ESCAPE) && !window_should_close(window);
}
