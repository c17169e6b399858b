#include "frontend/play/debug_panel.h"

#include "base/containers.h"
#include "scene/scene.h"

enum { ROWS = 7, WIDTH = 300, PADDING = 6 };

static void open_for_first_line(DebugPanel *panel, const Log *log) {
    for (; !panel->has_opened && panel->lines_seen < arrlen(log->lines); panel->lines_seen++)
        if (log->lines[panel->lines_seen].kind == LOG_DEBUG) panel->is_open = panel->has_opened = true;
}

static Vec2 top_left(const Session *session) {
    const DebugPanelPlace *debug_panel = &session->context->debug_panel;
    Vec2 corner = vec2_sub(debug_panel->corner,
                           vec2_scale(session->battle->scene->camera.position, debug_panel->detached));
    return (Vec2){clamp_float(corner.x - WIDTH, -DRAW_FARTHEST / 2.0F, DRAW_FARTHEST / 2.0F),
                  clamp_float(SCREEN_HEIGHT - corner.y, -DRAW_FARTHEST / 2.0F, DRAW_FARTHEST / 2.0F)};
}

// Each line of a message takes a row, and the rows are filled from the last. Returns how many are left.
static int write_upwards(Canvas *canvas, Vec2 corner, int rows, const LogLine *line) {
    bool warns = line->kind == LOG_WARNING;
    for (const char *end = line->text + strlen(line->text), *start = end; rows > 0; end = --start) {
        while (start > line->text && start[-1] != '\n') start--;
        Vec2 at = {corner.x + PADDING, corner.y + PADDING + (float)(--rows * CELL_HEIGHT)};
        canvas_label(canvas, at, WIDTH - 2 * PADDING, warns ? INK_ACCENT : INK_PLAIN, "%s%.*s",
                     warns && start == line->text ? "[WARN] " : "", (int)(end - start), start);
        if (start == line->text) break;
    }
    return rows;
}

void debug_panel_draw(DebugPanel *panel, Canvas *canvas, const Session *session) {
    const Log *log = &session->context->log;
    open_for_first_line(panel, log);
    if (!debug_panel_is_visible(panel, session)) return;
    Vec2 corner = top_left(session);
    canvas_panel(canvas, (Rect){corner.x, corner.y, WIDTH, ROWS * CELL_HEIGHT + 2 * PADDING});
    int rows = ROWS;
    for (ptrdiff_t i = arrlen(log->lines) - 1; i >= 0 && rows > 0; i--)
        rows = write_upwards(canvas, corner, rows, &log->lines[i]);
}
