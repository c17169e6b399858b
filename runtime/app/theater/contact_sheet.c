// Each animation is a strip of cells under its name. Strips follow one another as words do on a page, and
// one that is longer than a line wraps.
#include "app/theater/contact_sheet.h"

#include "app/theater/listing.h"
#include "base/containers.h"
#include "base/terminal.h"
#include "base/words.h"
#include "frontend/display/canvas.h"
#include "render/software.h"

#include <math.h>

enum {
    SHEET_WIDTH = 1280,
    MARGIN = 20,
    LINE_WIDTH = SHEET_WIDTH - 2 * MARGIN,
    HEADING_HEIGHT = 5 * CELL_HEIGHT,
    NAME_HEIGHT = 2 * CELL_HEIGHT + 4,
    STRIP_GAP = 20,
    CELL_GAP = 4,
    NUMBER_HEIGHT = CELL_HEIGHT + CELL_GAP,
    LARGEST_ZOOM = 4,
    // Cells shrink from the largest side to the smallest while the sheet is more than comfortably tall.
    LARGEST_SIDE = 192,
    SMALLEST_SIDE = 24,
    COMFORTABLE_HEIGHT = 4096,
};

#define CELL_COLOR color_from_hex(0x4A4A60) // which neither black nor white line art vanishes into

typedef struct Strip {
    const char *name;
    double seconds;
    const Image **frames; // stb_ds array; NULL for an image that cannot be read
    Vec2 size;            // of the largest

    // Set by lay_out.
    float zoom;
    Vec2 cell;
    int columns;
    Rect place;
} Strip;

static Strip read_strip(const cJSON *part, Assets *assets) {
    const cJSON *frames = field(part, "frames");
    Strip strip = {field_text(part, "animation"), listing_seconds(frames), .size = {1, 1}};
    FOR_EACH_ITEM (frame, frames) {
        Error error = {0};
        const Image *image = assets_image(assets, field_text(frame, "image"), &error);
        arrput(strip.frames, image);
        if (image)
            strip.size = (Vec2){fmaxf(strip.size.x, image->width), fmaxf(strip.size.y, image->height)};
        else
            print_problem(&error, EXIT_DONE);
    }
    return strip;
}

static bool has_strip(Strip *strips, const char *name) {
    FOR_EACH (strip, strips)
        if (strcmp(strip->name, name) == 0) return true;
    return false;
}

static Strip *read_strips(const cJSON *listing, Assets *assets) {
    Strip *strips = NULL;
    FOR_EACH_ITEM (entry, field(listing, "entries")) {
        FOR_EACH_ITEM (part, field(entry, "parts")) {
            if (field(part, "frames") && !has_strip(strips, field_text(part, "animation")))
                arrput(strips, read_strip(part, assets));
        }
    }
    return strips;
}

static char *describe(const Strip *strip) {
    return mem_format("%.0fx%.0f, %.2f s", strip->size.x, strip->size.y, strip->seconds);
}

static float caption_width(const Strip *strip) {
    char *details = describe(strip);
    float width = CELL_WIDTH * fmaxf((float)strlen(strip->name), (float)strlen(details));
    mem_free(details);
    return fminf(width, LINE_WIDTH);
}

// Small images grow by a whole factor, and only to half the side, which is enough to see their pixels.
static void measure(Strip *strip, float side) {
    float fit = side / fmaxf(strip->size.x, strip->size.y);
    strip->zoom = fit < 1 ? fit : clamp_float(floorf(fit / 2), 1, LARGEST_ZOOM);
    strip->cell = (Vec2){fmaxf(ceilf(strip->size.x * strip->zoom), SMALLEST_SIDE),
                         fmaxf(ceilf(strip->size.y * strip->zoom), SMALLEST_SIDE)};
    int count = (int)arrlen(strip->frames);
    strip->columns = clamp_int(count, 1, (LINE_WIDTH + CELL_GAP) / ((int)strip->cell.x + CELL_GAP));
    int rows = (count + strip->columns - 1) / strip->columns;
    strip->place.width = fmaxf(strip->columns * (strip->cell.x + CELL_GAP) - CELL_GAP, caption_width(strip));
    strip->place.height = NAME_HEIGHT + rows * (strip->cell.y + NUMBER_HEIGHT);
}

// Returns the sheet's height.
static float lay_out(Strip *strips, float side) {
    Vec2 pen = {MARGIN, MARGIN + HEADING_HEIGHT};
    float bottom = pen.y;
    FOR_EACH (strip, strips) {
        measure(strip, side);
        if (pen.x + strip->place.width > MARGIN + LINE_WIDTH) pen = (Vec2){MARGIN, bottom + STRIP_GAP / 2.0F};
        strip->place.x = pen.x;
        strip->place.y = pen.y;
        pen.x += strip->place.width + STRIP_GAP;
        bottom = fmaxf(bottom, pen.y + strip->place.height);
    }
    return bottom + MARGIN;
}

static float lay_out_to_fit(Strip *strips) {
    float height = lay_out(strips, LARGEST_SIDE);
    for (int side = LARGEST_SIDE - SMALLEST_SIDE; height > COMFORTABLE_HEIGHT && side > 0;
         side -= SMALLEST_SIDE)
        height = lay_out(strips, (float)side);
    return height;
}

static Pen one_line(float x, float y, int scale, Color color) {
    return (Pen){x, y, .width = LINE_WIDTH, .limit = y + CELL_HEIGHT * scale, .scale = scale, .color = color};
}

// Frames of different sizes share a floor, as they do on an enemy.
static void draw_cell(Canvas *canvas, const Strip *strip, int index) {
    int column = index % strip->columns, row = index / strip->columns;
    Rect cell = {strip->place.x + column * (strip->cell.x + CELL_GAP),
                 strip->place.y + NAME_HEIGHT + row * (strip->cell.y + NUMBER_HEIGHT), strip->cell.x,
                 strip->cell.y};
    const Image *image = strip->frames[index];
    canvas_fill(canvas, cell, image ? CELL_COLOR : INK_ALARM);
    Pen pen = one_line(cell.x, cell.y + cell.height, 1, INK_FAINT);
    canvas_write(canvas, &pen, "%d", index + 1);
    if (!image) return;
    Vec2 size = {image->width * strip->zoom, image->height * strip->zoom};
    Rect place = {cell.x + floorf((cell.width - size.x) / 2), cell.y + cell.height - size.y, size.x, size.y};
    canvas_image(canvas, image, place, COLOR_WHITE);
}

static void draw_strip(Canvas *canvas, const Strip *strip) {
    char *details = describe(strip);
    Pen name = one_line(strip->place.x, strip->place.y, 1, INK_ACCENT);
    Pen below = one_line(strip->place.x, strip->place.y + CELL_HEIGHT, 1, INK_FAINT);
    canvas_write(canvas, &name, "%s", strip->name);
    canvas_write(canvas, &below, "%s", details);
    mem_free(details);
    for (int i = 0; i < arrlen(strip->frames); i++) draw_cell(canvas, strip, i);
}

static void draw_sheet(Canvas *canvas, Strip *strips, const char *title, int height) {
    canvas_begin(canvas, SHEET_WIDTH, height);
    canvas_fill(canvas, (Rect){0, 0, SHEET_WIDTH, height}, PAPER);
    Pen heading = one_line(MARGIN, MARGIN, 3, INK_PLAIN);
    canvas_write(canvas, &heading, "%s", title);
    Pen summary = one_line(MARGIN, heading.limit, 1, INK_FAINT);
    canvas_write(canvas, &summary, "%d animation%s", (int)arrlen(strips), plural(arrlen(strips)));
    FOR_EACH (strip, strips) draw_strip(canvas, strip);
}

static bool save_strips(Strip *strips, const char *title, const char *path, Error *error) {
    float height = lay_out_to_fit(strips);
    if (height > PLAN_LARGEST_SIDE)
        return error_set(error,
                         "the frames do not fit on a sheet %d pixels tall; list fewer in Lua/Theater.lua",
                         PLAN_LARGEST_SIDE);
    Canvas canvas;
    if (!canvas_open(&canvas, error)) return false;
    draw_sheet(&canvas, strips, title, (int)height);
    bool saved = software_save_png(&canvas.list, path, error);
    canvas_close(&canvas);
    return saved;
}

bool contact_sheet_save(const cJSON *listing, Session *session, const char *path, Error *error) {
    Strip *strips = read_strips(listing, session->assets);
    bool saved = save_strips(strips, files_mod_name(session->files), path, error);
    FOR_EACH (strip, strips) arrfree(strip->frames);
    arrfree(strips);
    return saved;
}
