#include "app/play/error_screen.h"

enum { MARGIN = 24, BANNER_HEIGHT = 48, FOOTER_HEIGHT = 32, LONGEST_LARGE_MESSAGE = 300 };

static void draw_failure(Canvas *canvas, Pen *pen, const Error *failure) {
    pen->color = INK_ACCENT;
    if (failure->file[0] && failure->line > 0)
        canvas_write(canvas, pen, "%s:%d", failure->file, failure->line);
    else
        canvas_write(canvas, pen, "%s", failure->file);
    pen->y += CELL_HEIGHT / 2.0F;
    pen->color = INK_PLAIN;
    pen->scale = strlen(failure->message) > LONGEST_LARGE_MESSAGE ? 1 : 2;
    canvas_write(canvas, pen, "%s", failure->message);
}

void error_screen_draw(Canvas *canvas, const Log *log) {
    canvas_begin(canvas, SCREEN_WIDTH, SCREEN_HEIGHT);
    canvas_fill(canvas, (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, PAPER);
    canvas_fill(canvas, (Rect){0, 0, SCREEN_WIDTH, BANNER_HEIGHT}, PAPER_RAISED);
    Pen pen = {MARGIN, CELL_HEIGHT, SCREEN_WIDTH - 2 * MARGIN, SCREEN_HEIGHT - FOOTER_HEIGHT, 2, INK_ALARM};
    canvas_write(canvas, &pen, "The mod stopped with an error");
    pen.y = BANNER_HEIGHT + MARGIN;
    draw_failure(canvas, &pen, &log->failure);
    pen = (Pen){MARGIN, pen.y + MARGIN, pen.width, pen.limit, 1, INK_FAINT};
    if (log->traceback) canvas_write(canvas, &pen, "%s", log->traceback);
    pen.y = pen.limit + CELL_HEIGHT / 2.0F;
    pen.limit = SCREEN_HEIGHT;
    canvas_write(canvas, &pen, "Escape: leave");
}
