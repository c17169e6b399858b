#include "frontend/display/reader.h"

#include "frontend/display/widgets.h"

#include <math.h>

enum { PADDING = 14, SCROLLBAR_WIDTH = 4, SHORTEST_THUMB = 16 };

static const char *const buttons[] = {"BACK", NULL};
static const Rect box = {MARGIN, CONTENT_TOP, SCREEN_WIDTH - 2 * MARGIN, CONTENT_BOTTOM - CONTENT_TOP};

typedef struct Reader {
    const char *title, *text;
    int top, last_top; // in lines
} Reader;

static void draw_scrollbar(Gui *gui, const Reader *reader, Rect page) {
    Rect bar = {page.x + page.width + SCROLLBAR_WIDTH / 2.0F, page.y, SCROLLBAR_WIDTH, page.height};
    canvas_fill(gui->canvas, bar, INK_DIM);
    float hidden = (float)reader->last_top * ui_text_line_height(FACE_BODY);
    bar.height = floorf(fmaxf(SHORTEST_THUMB, page.height * page.height / (page.height + hidden)));
    bar.y += floorf((page.height - bar.height) * (float)reader->top / (float)reader->last_top);
    canvas_fill(gui->canvas, bar, INK_PLAIN);
}

static void draw(Gui *gui, void *screen) {
    const Reader *reader = screen;
    Rect page = rect_inset(box, PADDING, PADDING);
    widget_title_bar(gui, reader->title);
    widget_box(gui, box, COLOR_WHITE);
    ui_text_page(&gui->ui_text, (Style){FACE_BODY, INK_PLAIN, ALIGN_LEFT}, page, reader->text, reader->top);
    if (reader->last_top > 0) draw_scrollbar(gui, reader, page);
    widget_footer(gui, buttons, 0);
}

void reader_run(Gui *gui, const char *title, const char *text) {
    Rect page = rect_inset(box, PADDING, PADDING);
    float hidden = ui_text_height(&gui->ui_text, FACE_BODY, page.width, text) - page.height;
    Reader reader = {title, text, 0, max_int((int)ceilf(hidden / ui_text_line_height(FACE_BODY)), 0)};
    for (int chosen = 0;;) {
        Intent intent = gui_wait(gui, draw, &reader);
        gui_consume_key(gui);
        if (intent.kind == INTENT_LEAVE || intent.kind == INTENT_BACK) return;
        if (widget_handle_buttons(gui, &intent, buttons, &chosen)) return;
        if (intent.kind == INTENT_VERTICAL || intent.kind == INTENT_SCROLL)
            reader.top = clamp_int(reader.top + intent.amount, 0, reader.last_top);
    }
}
