#include "app/play/debugger.h"

#include "base/containers.h"
#include "scene/scene.h"

enum { ROWS = 7, WIDTH = 300, PADDING = 6 };

static void open_for_first_line(DebuggerPanel *panel, const Log *log) {
    for (; !panel->has_opened && panel->lines_seen < arrlen(log->lines); panel->lines_seen++)
        if (log->lines[panel->lines_seen].kind == LOG_DEBUG) panel->is_open = panel->has_opened = true;
}

static Vec2 top_left(const Session *session) {
    const Debugger *debugger = &session->context->debugger;
    Vec2 corner =
        vec2_sub(debugger->corner, vec2_scale(session->battle->scene->camera.position, debugger->detached));
    return (Vec2){clamp_float(corner.x - WIDTH, -DRAW_FARTHEST / 2.0F, DRAW_FARTHEST / 2.0F),
                  clamp_float(SCREEN_HEIGHT - corner.y, -DRAW_FARTHEST / 2.0F, DRAW_FARTHEST / 2.0F)};
}

void debugger_draw(DebuggerPanel *panel, Canvas *canvas, const Session *session) {
    const Log *log = &session->context->log;
    open_for_first_line(panel, log);
    if (!panel->is_open || session->context->debugger.disabled) return;
    Vec2 corner = top_left(session);
    canvas_fill(canvas, (Rect){corner.x, corner.y, WIDTH, ROWS * CELL_HEIGHT + 2 * PADDING},
                (Color){0, 0, 0, 0.75F});
    Pen pen = {corner.x + PADDING, corner.y + PADDING, WIDTH - 2 * PADDING, 0, 1, INK_PLAIN};
    for (ptrdiff_t i = arrlen(log->lines) > ROWS ? arrlen(log->lines) - ROWS : 0; i < arrlen(log->lines);
         i++) {
        pen.limit = pen.y + CELL_HEIGHT;
        pen.color = log->lines[i].kind == LOG_WARNING ? INK_ACCENT : INK_PLAIN;
        canvas_write(canvas, &pen, "%s", log->lines[i].text);
    }
}
