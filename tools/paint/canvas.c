#include "paint/canvas.h"

#include "base/geometry.h"
#include "base/memory.h"

Canvas canvas_new(int width, int height) {
    return (Canvas){width, height, mem_zeroed((size_t)width * height, sizeof(Pixel))};
}

void canvas_free(Canvas *canvas) {
    mem_free(canvas->pixels);
    *canvas = (Canvas){0};
}

static bool contains(const Canvas *canvas, int x, int y) {
    return x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
}

Pixel canvas_get(const Canvas *canvas, int x, int y) {
    return contains(canvas, x, y) ? canvas->pixels[y * canvas->width + x] : (Pixel){0};
}

static Pixel blend(Pixel over, Pixel under) {
    int kept = under.a * (255 - over.a) / 255, alpha = over.a + kept;
    return (Pixel){(over.r * over.a + under.r * kept) / alpha, (over.g * over.a + under.g * kept) / alpha,
                   (over.b * over.a + under.b * kept) / alpha, alpha};
}

void canvas_plot(Canvas *canvas, int x, int y, Pixel ink) {
    if (!contains(canvas, x, y)) return;
    Pixel *pixel = &canvas->pixels[y * canvas->width + x];
    *pixel = ink.a ? blend(ink, *pixel) : (Pixel){0};
}

// How far a pixel's centre reaches into the rounded end of a side, in half pixels.
static int into_corner(int at, int length, int radius) {
    int centre = 2 * at + 1;
    return centre - clamp_int(centre, 2 * radius, 2 * (length - radius));
}

void canvas_box(Canvas *canvas, Box box, int corner_radius, Pixel ink) {
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            int dx = into_corner(x, box.width, corner_radius), dy = into_corner(y, box.height, corner_radius);
            if (dx * dx + dy * dy <= 4 * corner_radius * corner_radius)
                canvas_plot(canvas, box.x + x, box.y + y, ink);
        }
    }
}

void canvas_ellipse(Canvas *canvas, Box box, Pixel ink) {
    int64_t width = box.width, height = box.height;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int64_t dx = (2 * x + 1 - width) * height, dy = (2 * y + 1 - height) * width;
            if (dx * dx + dy * dy <= width * width * height * height)
                canvas_plot(canvas, box.x + x, box.y + y, ink);
        }
    }
}

// Whether an edge passes to the left of a pixel's centre.
static bool passes_left(Point a, Point b, int x, int y) {
    Point top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
    if (y < top.y || y >= bottom.y) return false;
    return (2 * (y - top.y) + 1) * (bottom.x - top.x) < (2 * (x - top.x) + 1) * (bottom.y - top.y);
}

void canvas_polygon(Canvas *canvas, const Point *corners, int count, Pixel ink) {
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            bool inside = false;
            for (int i = 0; i < count; i++) inside ^= passes_left(corners[i], corners[(i + 1) % count], x, y);
            if (inside) canvas_plot(canvas, x, y, ink);
        }
    }
}

static int part_way(int from, int to, int step, int steps) {
    int distance = (2 * abs(to - from) * step + steps) / (2 * steps);
    return to < from ? from - distance : from + distance;
}

void canvas_line(Canvas *canvas, Point from, Point to, int pen, Pixel ink) {
    int across = abs(to.x - from.x), down = abs(to.y - from.y);
    int steps = clamp_int(max_int(across, down), 1, INT16_MAX);
    for (int step = 0; step <= steps; step++) {
        Point at = {part_way(from.x, to.x, step, steps), part_way(from.y, to.y, step, steps)};
        canvas_ellipse(canvas, (Box){at.x - pen / 2, at.y - pen / 2, pen, pen}, ink);
    }
}

static Pixel multiply(Pixel a, Pixel b) {
    return (Pixel){a.r * b.r / 255, a.g * b.g / 255, a.b * b.b / 255, a.a * b.a / 255};
}

void canvas_stamp(Canvas *canvas, const Canvas *stamp, Point at, int scale, Pixel tint) {
    for (int y = 0; y < stamp->height * scale; y++) {
        for (int x = 0; x < stamp->width * scale; x++) {
            Pixel pixel = canvas_get(stamp, x / scale, y / scale);
            if (pixel.a) canvas_plot(canvas, at.x + x, at.y + y, multiply(pixel, tint));
        }
    }
}

static bool is_near_ink(const Canvas *canvas, int x, int y, int distance) {
    for (int dy = -distance; dy <= distance; dy++)
        for (int dx = -distance; dx <= distance; dx++)
            if (abs(dx) + abs(dy) < 2 * distance && canvas_get(canvas, x + dx, y + dy).a) return true;
    return false;
}

void canvas_outline(Canvas *canvas, int distance, Pixel ink) {
    Canvas edge = canvas_new(canvas->width, canvas->height);
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            if (!canvas_get(canvas, x, y).a && is_near_ink(canvas, x, y, distance))
                canvas_plot(&edge, x, y, ink);
    canvas_stamp(canvas, &edge, (Point){0}, 1, PIXEL_WHITE);
    canvas_free(&edge);
}

static void reflect(Canvas *canvas, bool both_ways) {
    for (int y = 0; y < canvas->height; y++) {
        Pixel *left = &canvas->pixels[y * canvas->width], *right = left + canvas->width - 1;
        for (; left < right; left++, right--) {
            Pixel replaced = *right;
            *right = *left;
            if (both_ways) *left = replaced;
        }
    }
}

void canvas_flip(Canvas *canvas) {
    reflect(canvas, true);
}

void canvas_mirror(Canvas *canvas) {
    reflect(canvas, false);
}
