#include "frontend/play/error_screen.h"

#include "base/containers.h"
#include "files/path.h"
#include "frontend/play/notice.h"

#include <math.h>

enum { MARGIN = 24, GAP = 10, PADDING = 8, CONTEXT_LINES = 4 };
enum { MOST_MESSAGE_ROWS = 8, MOST_TRACEBACK_ROWS = 6, MOST_LOCAL_ROWS = 7, FEWEST_TRACEBACK_ROWS = 2 };

void error_view_set(ErrorView *error_view, const Error *error, Files *files) {
    error_view_clear(error_view);
    error_view->is_set = true;
    error_view->error = *error;
    if (files) error_view->source = excerpt_read(files, error->file, error->line, CONTEXT_LINES);
}

void error_view_clear(ErrorView *error_view) {
    excerpt_free(&error_view->source);
    mem_free(error_view->traceback);
    mem_free(error_view->replay_note);
    inspected_free(error_view->locals);
    *error_view = (ErrorView){0};
}

const char *error_explain_to_player(const Error *error) {
    if (error->is_limit)
        return "It was stuck, or wanted far more than any battle needs, "
               "and was stopped to keep your computer running.";
    if (strstr(error->message, "cannot be read from"))
        return "The archive that it came in cannot be read. Unpack it with another program, or download it "
               "again.";
    if (strstr(error->message, "legacy code page"))
        return "Its archive does not say how its file names are spelled. In the list of mods, choose Manage, "
               "then File names.";
    if (strstr(error->message, "Attempted to load"))
        return "It needs a file that is not there. Its download may be incomplete, or it may count on a file "
               "from Create Your Frisk's own Default folder.";
    if (!path_has_extension(error->file, ".lua"))
        return "One of its files, or its saved data, could not be used. Downloading it again may help.";
    return "One of its scripts has a mistake, or was written for another version of Unitale or Create Your "
           "Frisk. You did nothing wrong.";
}

static void write_heading(Canvas *canvas, Pen *pen, const char *heading, const char *explanation) {
    pen->scale = 2;
    pen->color = INK_ALARM;
    canvas_write(canvas, pen, "%s", heading);
    pen->scale = 1;
    pen->color = INK_PLAIN;
    pen->y += GAP / 2.0F;
    canvas_write(canvas, pen, "%s", explanation);
    pen->y += GAP;
}

static void write_at_most(Canvas *canvas, Pen *pen, int rows, Color color, const char *text) {
    Pen limited = *pen;
    limited.limit = fminf(pen->limit, pen->y + (float)(rows * CELL_HEIGHT));
    limited.color = color;
    canvas_write(canvas, &limited, "%s", text);
    pen->y = limited.y;
}

// Short ones share a row. A little room is left for the traceback.
static void write_locals(Canvas *canvas, Pen *pen, const Inspected *locals) {
    const float right = pen->x + pen->width, space = 3 * CELL_WIDTH;
    const float bottom =
        fminf(pen->y + MOST_LOCAL_ROWS * CELL_HEIGHT, pen->limit - GAP - FEWEST_TRACEBACK_ROWS * CELL_HEIGHT);
    Vec2 at = {pen->x, pen->y};
    FOR_EACH (local, locals) {
        float width =
            canvas_text_width(local->name) + canvas_text_width(" = ") + canvas_text_width(local->text);
        if (at.x > pen->x && at.x + width > right) at = (Vec2){pen->x, at.y + CELL_HEIGHT};
        if (at.y + CELL_HEIGHT > bottom) break;
        at.x = canvas_label(canvas, at, right - at.x, INK_COOL, "%s", local->name);
        at.x = canvas_label(canvas, at, right - at.x, INK_PLAIN, " = %s", local->text) + space;
        pen->y = at.y + CELL_HEIGHT + GAP;
    }
}

static void write_fault(Canvas *canvas, Pen *pen, const ErrorView *error_view) {
    const Error *error = &error_view->error;
    pen->color = INK_ACCENT;
    if (error->line > 0)
        canvas_write(canvas, pen, "%s, line %d", error->file, error->line);
    else
        canvas_write(canvas, pen, "%s", error->file);
    char *message = notice_without_tags(error->message);
    write_at_most(canvas, pen, MOST_MESSAGE_ROWS, INK_PLAIN, message);
    mem_free(message);
    pen->y += GAP;
    if (error_view->source.lines) {
        float height = excerpt_height(&error_view->source) + 2 * PADDING;
        canvas_fill(canvas, (Rect){pen->x, pen->y, pen->width, height}, PAPER_RAISED);
        excerpt_draw(&error_view->source, canvas, (Vec2){pen->x, pen->y + PADDING}, pen->width, INK_ALARM);
        pen->y += height + GAP;
    }
    write_locals(canvas, pen, error_view->locals);
    if (error_view->traceback)
        write_at_most(canvas, pen, MOST_TRACEBACK_ROWS, INK_FAINT, error_view->traceback);
}

static void write_for_player(Canvas *canvas, Pen *pen, const ErrorView *error_view) {
    write_heading(canvas, pen, "This mod cannot go on", error_explain_to_player(&error_view->error));
    pen->color = INK_FAINT;
    if (error_view->replay_note) canvas_write(canvas, pen, "%s", error_view->replay_note);
    pen->y += GAP;
    canvas_fill(canvas, (Rect){pen->x, pen->y, pen->width, 1}, faded(INK_FAINT, 0.4F));
    pen->y += 2 * GAP;
    write_fault(canvas, pen, error_view);
}

// The backing goes in first, and is given its height once the text has been laid out.
static void write_for_author(Canvas *canvas, Pen *pen, const ErrorView *error_view) {
    ptrdiff_t backing = arrlen(canvas->list.items);
    canvas_fill(canvas, (Rect){0, 0, (float)canvas->list.width, 0}, faded(PAPER, 0.94F));
    write_heading(canvas, pen, "The mod has an error", "Mend it and save, and the battle will carry on.");
    write_fault(canvas, pen, error_view);
    DrawQuad *quad = &canvas->list.items[backing].quad;
    quad->up.y = pen->y + GAP;
    quad->origin.y -= quad->up.y;
    canvas_fill(canvas, (Rect){0, pen->y + GAP, (float)canvas->list.width, 1}, INK_ALARM);
}

static void draw_hints(Canvas *canvas, const KeyHint *hints) {
    Rect footer = {0, (float)canvas->list.height - ERROR_FOOTER_HEIGHT, (float)canvas->list.width,
                   ERROR_FOOTER_HEIGHT};
    canvas_fill(canvas, footer, PAPER_RAISED);
    Vec2 at = {MARGIN, footer.y + (ERROR_FOOTER_HEIGHT - CELL_HEIGHT) / 2.0F};
    for (const KeyHint *hint = hints; hint->key; hint++) {
        at.x = canvas_label(canvas, at, footer.width - at.x, INK_ACCENT, "%s ", hint->key);
        at.x = canvas_label(canvas, at, footer.width - at.x, INK_PLAIN, "%s   ", hint->what);
    }
}

void error_screen_draw(Canvas *canvas, const ErrorView *error_view, Audience audience, const KeyHint *hints) {
    Rect whole = {0, 0, (float)canvas->list.width, (float)canvas->list.height};
    bool covers_all = audience == FOR_PLAYER || error_view->error.is_notice;
    canvas_fill(canvas, whole, faded(PAPER, covers_all ? 1 : 0.4F));
    Pen pen = {MARGIN, MARGIN, .width = whole.width - 2 * MARGIN, .scale = 1, .color = INK_PLAIN};
    pen.limit = whole.height - ERROR_FOOTER_HEIGHT - GAP;
    if (error_view->error.is_notice)
        notice_draw(canvas, (Rect){pen.x, pen.y, pen.width, pen.limit - pen.y}, error_view->error.message);
    else if (audience == FOR_PLAYER)
        write_for_player(canvas, &pen, error_view);
    else
        write_for_author(canvas, &pen, error_view);
    draw_hints(canvas, hints);
}
