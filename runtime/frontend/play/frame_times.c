#include "frontend/play/frame_times.h"

#include "base/containers.h"

#include <math.h>

enum { MARGIN = 8, PADDING = 8, BAR_WIDTH = 2, INNER_WIDTH = FRAMES_GRAPHED * BAR_WIDTH };
enum { GRAPH_HEIGHT = 32, MOST_SCRIPTS = 8, FRAMES_AVERAGED = 20, TIME_WIDTH = 10 * CELL_WIDTH };

#define FRAME_BUDGET (1.0F / FRAMES_PER_SECOND)
#define SMALLEST_GRAPH 0.0005F // seconds at the graph's top
#define NEGLIGIBLE 1e-8

static double take_seconds(TimeSpent *script) {
    double seconds = script->value;
    script->value = 0;
    return seconds;
}

void frame_times_free(FrameTimes *times) {
    shfree(times->scripts);
}

void frame_times_skip(Profiler *profiler) {
    for (ptrdiff_t i = 0; i < shlen(profiler->scripts); i++) take_seconds(&profiler->scripts[i]);
}

static double averaged(const FrameTimes *times, double average, double latest) {
    return average + (latest - average) / clamp_int(times->count, 1, FRAMES_AVERAGED);
}

void frame_times_add(FrameTimes *times, Profiler *profiler, double seconds) {
    times->recent[times->count++ % FRAMES_GRAPHED] = (float)seconds;
    if (!times->scripts) sh_new_arena(times->scripts);
    for (ptrdiff_t i = 0; i < shlen(profiler->scripts); i++) {
        const char *file = profiler->scripts[i].key;
        double spent = take_seconds(&profiler->scripts[i]), average = shget(times->scripts, file);
        shput(times->scripts, file, averaged(times, average, spent));
        seconds -= spent;
    }
    times->engine = averaged(times, times->engine, fmax(0, seconds));
}

void frame_times_add_drawing(FrameTimes *times, double seconds) {
    times->drawing = averaged(times, times->drawing, seconds);
}

static int slowest_first(const void *a, const void *b) {
    double first = ((const TimeSpent *)a)->value, second = ((const TimeSpent *)b)->value;
    return (first < second) - (first > second);
}

static TimeSpent *slowest_scripts(const FrameTimes *times) {
    TimeSpent *rows = NULL;
    for (ptrdiff_t i = 0; i < shlen(times->scripts); i++)
        if (times->scripts[i].value > NEGLIGIBLE) arrput(rows, times->scripts[i]);
    arrsort(rows, slowest_first);
    if (arrlen(rows) > MOST_SCRIPTS) arrsetlen(rows, MOST_SCRIPTS);
    return rows;
}

static void draw_row(Canvas *canvas, Vec2 *at, Color color, const char *name, double seconds) {
    canvas_label(canvas, *at, INNER_WIDTH - TIME_WIDTH, color, "%s", name);
    canvas_label(canvas, (Vec2){at->x + INNER_WIDTH - TIME_WIDTH, at->y}, 2 * TIME_WIDTH, color, "%7.3f ms",
                 seconds * 1000);
    at->y += CELL_HEIGHT;
}

static float slowest_frame(const FrameTimes *times) {
    float slowest = 0;
    for (int i = 0; i < FRAMES_GRAPHED; i++) slowest = fmaxf(slowest, times->recent[i]);
    return slowest;
}

static void draw_graph(const FrameTimes *times, Canvas *canvas, Vec2 corner) {
    float top = fmaxf(SMALLEST_GRAPH, slowest_frame(times));
    canvas_fill(canvas, (Rect){corner.x, corner.y, INNER_WIDTH, GRAPH_HEIGHT}, PAPER_RAISED);
    for (int i = 0; i < FRAMES_GRAPHED; i++, corner.x += BAR_WIDTH) {
        float seconds = times->recent[(times->count + i) % FRAMES_GRAPHED];
        float height = ceilf(GRAPH_HEIGHT * seconds / top);
        canvas_fill(canvas, (Rect){corner.x, corner.y + GRAPH_HEIGHT - height, BAR_WIDTH, height},
                    seconds > FRAME_BUDGET ? INK_ALARM : INK_GOOD);
    }
}

void frame_times_draw(const FrameTimes *times, Canvas *canvas) {
    enum { OTHER_ROWS = 3 };
    TimeSpent *scripts = slowest_scripts(times);
    ptrdiff_t rows = arrlen(scripts) + OTHER_ROWS;
    Rect panel = {MARGIN, MARGIN, INNER_WIDTH + 2 * PADDING,
                  (float)(rows * CELL_HEIGHT + GRAPH_HEIGHT + 3 * PADDING)};
    canvas_panel(canvas, panel);
    Vec2 at = {panel.x + PADDING, panel.y + PADDING};
    FOR_EACH (script, scripts) draw_row(canvas, &at, INK_PLAIN, script->key, script->value);
    draw_row(canvas, &at, INK_FAINT, "engine", times->engine);
    draw_row(canvas, &at, INK_FAINT, "drawing", times->drawing);
    draw_graph(times, canvas, (Vec2){at.x, at.y + PADDING / 2.0F});
    at.y += GRAPH_HEIGHT + PADDING;
    draw_row(canvas, &at, INK_ACCENT, "slowest of these frames", slowest_frame(times));
    arrfree(scripts);
}
