#include "paint/recipe.h"

#include "base/containers.h"
#include "paint/accents.h"
#include "paint/sheet.h"

#include <string.h>

enum { FORMAT_VERSION = 1, DEEPEST_INCLUDE = 8, LARGEST_SCALE = 16, MOST_ARGUMENTS = 9 };
static const char FONT_TABLE[] = "fonts.tsv";

// Arguments

static Point read_point(Source *source) {
    int x = source_number(source, "x");
    return (Point){x, source_number(source, "y")};
}

static Box read_box(Source *source) {
    Point corner = read_point(source);
    int width = source_size(source, "the width");
    return (Box){corner.x, corner.y, width, source_size(source, "the height")};
}

static int read_scale(Source *source) {
    int scale = source_optional_size(source, "the scale", 1);
    if (scale > LARGEST_SCALE) source_fail(source, "a scale is at most %d", LARGEST_SCALE);
    return scale;
}

static Pixel read_colour(const Workspace *workspace, Source *source) {
    const char *word = source_word(source, "a colour");
    size_t length = strlen(word);
    if (strcmp(word, "clear") == 0) return (Pixel){0};
    if (length == 1 && workspace->palette[(uint8_t)*word].a) return workspace->palette[(uint8_t)*word];
    if ((length != 6 && length != 8) || strspn(word, "0123456789abcdefABCDEF") != length)
        source_fail(source, "\"%s\" is not rrggbb, rrggbbaa, clear or a key", word);
    uint32_t rgba = (uint32_t)strtoul(word, NULL, 16);
    if (length == 6) rgba = rgba << 8 | 255;
    return (Pixel){rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255};
}

static const Face *read_face(const Workspace *workspace, Source *source) {
    const char *name = source_word(source, "a face's name");
    const Face *face = workspace_face(workspace, name);
    if (!face) source_fail(source, "there is no face \"%s\" before this line", name);
    return face;
}

static const Canvas *read_earlier_picture(const Workspace *workspace, Source *source) {
    const char *name = source_word(source, "a picture's name");
    const Picture *picture = workspace_picture(workspace, name);
    if (!picture || picture == &arrlast(workspace->pictures))
        source_fail(source, "there is no finished picture or part \"%s\" before this line", name);
    return &picture->canvas;
}

static Picture *current_picture(const Workspace *workspace, const Source *source) {
    if (arrlen(workspace->pictures) == 0)
        source_fail(source, "this needs a `picture` or `part` line before it");
    return &arrlast(workspace->pictures);
}

static Canvas *current_canvas(const Workspace *workspace, const Source *source) {
    return &current_picture(workspace, source)->canvas;
}

static Face *current_face(const Workspace *workspace, const Source *source) {
    if (arrlen(workspace->faces) == 0) source_fail(source, "this needs a `face` line before it");
    return &arrlast(workspace->faces);
}

static const char *last_segment(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Structure

static bool run_file(Workspace *workspace, const char *name, const char *const *arguments, int count);

static void do_include(Workspace *workspace, Source *source) {
    const char *name = source_word(source, "a file's name"), *arguments[MOST_ARGUMENTS];
    int count = 0;
    while (count < MOST_ARGUMENTS && source_has_word(source))
        arguments[count++] = source_word(source, "a word");
    if (++workspace->include_depth > DEEPEST_INCLUDE) source_fail(source, "includes are nested too deeply");
    if (!run_file(workspace, name, arguments, count)) source_fail(source, "cannot read \"%s\"", name);
    workspace->include_depth--;
}

static void do_part(Workspace *workspace, Source *source) {
    const char *name = source_word(source, "a name");
    if (workspace_picture(workspace, name)) source_fail(source, "\"%s\" has already been drawn", name);
    int width = source_size(source, "the width"), height = source_size(source, "the height");
    arrput(workspace->pictures, ((Picture){.name = mem_string(name), .canvas = canvas_new(width, height)}));
    workspace->ink = PIXEL_WHITE;
}

static void do_picture(Workspace *workspace, Source *source) {
    do_part(workspace, source);
    current_picture(workspace, source)->zoom = read_scale(source);
}

static void do_ink(Workspace *workspace, Source *source) {
    workspace->ink = read_colour(workspace, source);
}

static void do_key(Workspace *workspace, Source *source) {
    const char *key = source_word(source, "a character");
    if (key[1] || strchr(".#", *key)) source_fail(source, "a key is one character other than . and #");
    workspace->palette[(uint8_t)*key] = read_colour(workspace, source);
}

// Drawing

static void do_box(Workspace *workspace, Source *source) {
    Box box = read_box(source);
    canvas_box(current_canvas(workspace, source), box, source_optional_size(source, "the radius", 0),
               workspace->ink);
}

static void do_ellipse(Workspace *workspace, Source *source) {
    canvas_ellipse(current_canvas(workspace, source), read_box(source), workspace->ink);
}

static void do_polygon(Workspace *workspace, Source *source) {
    Point *corners = NULL;
    while (arrlen(corners) < 3 || source_has_word(source)) {
        Point corner = read_point(source);
        arrput(corners, corner);
    }
    canvas_polygon(current_canvas(workspace, source), corners, (int)arrlen(corners), workspace->ink);
    arrfree(corners);
}

static void do_line(Workspace *workspace, Source *source) {
    int pen = source_size(source, "the pen's width");
    Point from = read_point(source);
    do {
        Point to = read_point(source);
        canvas_line(current_canvas(workspace, source), from, to, pen, workspace->ink);
        from = to;
    } while (source_has_word(source));
}

static void draw_row(Workspace *workspace, Source *source, Box cell) {
    for (const char *key = source_word(source, "a row of pixels"); *key; key++, cell.x += cell.width) {
        if (*key == '.') continue;
        if (*key != '#' && !workspace->palette[(uint8_t)*key].a)
            source_fail(source, "'%c' has no `key` line", *key);
        canvas_box(current_canvas(workspace, source), cell, 0,
                   *key == '#' ? workspace->ink : workspace->palette[(uint8_t)*key]);
    }
}

static void do_pixels(Workspace *workspace, Source *source) {
    Point at = read_point(source);
    int scale = read_scale(source);
    for (; source_next_row(source); at.y += scale)
        draw_row(workspace, source, (Box){at.x, at.y, scale, scale});
}

static void stamp_with(Workspace *workspace, Source *source, Pixel tint) {
    const Canvas *stamp = read_earlier_picture(workspace, source);
    Point at = read_point(source);
    canvas_stamp(current_canvas(workspace, source), stamp, at, read_scale(source), tint);
}

static void do_stamp(Workspace *workspace, Source *source) {
    stamp_with(workspace, source, PIXEL_WHITE);
}

static void do_tint(Workspace *workspace, Source *source) {
    stamp_with(workspace, source, workspace->ink);
}

static void do_tile(Workspace *workspace, Source *source) {
    const Canvas *tile = read_earlier_picture(workspace, source);
    Box box = read_box(source);
    Canvas tiled = canvas_new(box.width, box.height);
    for (int y = 0; y < box.height; y += tile->height)
        for (int x = 0; x < box.width; x += tile->width)
            canvas_stamp(&tiled, tile, (Point){x, y}, 1, PIXEL_WHITE);
    canvas_stamp(current_canvas(workspace, source), &tiled, (Point){box.x, box.y}, 1, workspace->ink);
    canvas_free(&tiled);
}

static void do_cells(Workspace *workspace, Source *source) {
    Canvas *canvas = current_canvas(workspace, source);
    int columns = source_size(source, "the number of columns"),
        rows = source_size(source, "the number of rows");
    int width = canvas->width / columns, height = canvas->height / rows;
    for (int i = 0; i < columns * rows; i++) {
        const Canvas *stamp = read_earlier_picture(workspace, source);
        Point at = {i % columns * width + (width - stamp->width) / 2,
                    (i / columns + 1) * height - stamp->height};
        canvas_stamp(canvas, stamp, at, 1, PIXEL_WHITE);
    }
}

static void do_outline(Workspace *workspace, Source *source) {
    canvas_outline(current_canvas(workspace, source), read_scale(source), workspace->ink);
}

static void do_flip(Workspace *workspace, Source *source) {
    canvas_flip(current_canvas(workspace, source));
}

static void do_mirror(Workspace *workspace, Source *source) {
    canvas_mirror(current_canvas(workspace, source));
}

// Text, fonts and XML

static void do_face(Workspace *workspace, Source *source) {
    const char *name = source_word(source, "a name");
    if (workspace_face(workspace, name)) source_fail(source, "there already is a face \"%s\"", name);
    arrput(workspace->faces, ((Face){.name = mem_string(name)}));
}

static void do_glyphs(Workspace *workspace, Source *source) {
    face_read_strip(current_face(workspace, source), source);
}

static void do_same(Workspace *workspace, Source *source) {
    face_read_copies(current_face(workspace, source), source);
}

static void do_accented(Workspace *workspace, Source *source) {
    uint32_t first = face_read_character(source);
    accents_compose(current_face(workspace, source), first, face_read_character(source), source);
}

static void do_text(Workspace *workspace, Source *source) {
    const Face *face = read_face(workspace, source);
    Point pen = read_point(source);
    face_write(face, current_canvas(workspace, source), pen, read_scale(source), workspace->ink, source);
}

static void make_font(Workspace *workspace, Source *source, bool fill(const Sheet *, Source *)) {
    Picture *picture = current_picture(workspace, source);
    Sheet sheet = {.font = last_segment(picture->name), .canvas = &picture->canvas, .xml = &picture->xml};
    sheet.face = read_face(workspace, source);
    sheet.scale = read_scale(source);
    sheet.margin = source_optional_size(source, "the margin", 0);
    Source table;
    if (!source_open(&table, workspace->source_folder, FONT_TABLE))
        source_fail(source, "cannot read %s", FONT_TABLE);
    if (!fill(&sheet, &table)) source_fail(source, "%s has no row \"%s\"", FONT_TABLE, sheet.font);
    source_close(&table);
}

static void do_font(Workspace *workspace, Source *source) {
    make_font(workspace, source, sheet_fill);
}

static void do_extra_font(Workspace *workspace, Source *source) {
    make_font(workspace, source, sheet_fill_extra);
}

static void do_stand_in(Workspace *workspace, Source *source) {
    buffer_add(&current_picture(workspace, source)->xml, "<stand-in/>\n");
}

static void do_bubble(Workspace *workspace, Source *source) {
    Picture *picture = current_picture(workspace, source);
    Buffer *xml = &picture->xml;
    buffer_format(xml, "<spritesheet type=\"single\">\n  <sprite name=\"%s\">\n    <border",
                  last_segment(picture->name));
    for (const char *side = "xyzw"; *side; side++)
        buffer_format(xml, " %c=\"%d\"", *side, source_number(source, "a border"));
    buffer_format(xml, "/>\n  </sprite>\n  <width>%d</width>\n</spritesheet>\n",
                  source_size(source, "the text's width"));
}

static const struct {
    const char *name;
    void (*run)(Workspace *workspace, Source *source);
} COMMANDS[] = {
    {"include", do_include},
    {"picture", do_picture},
    {"part", do_part},
    {"ink", do_ink},
    {"key", do_key},
    {"box", do_box},
    {"ellipse", do_ellipse},
    {"polygon", do_polygon},
    {"line", do_line},
    {"pixels", do_pixels},
    {"stamp", do_stamp},
    {"tint", do_tint},
    {"tile", do_tile},
    {"outline", do_outline},
    {"flip", do_flip},
    {"mirror", do_mirror},
    {"face", do_face},
    {"glyphs", do_glyphs},
    {"text", do_text},
    {"font", do_font},
    {"bubble", do_bubble},
    {"cells", do_cells},
    {"same", do_same},
    {"accented", do_accented},
    {"extra_font", do_extra_font},
    {"stand_in", do_stand_in},
};

static void run_command(Workspace *workspace, Source *source) {
    const char *name = source_word(source, "a command");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(COMMANDS[i].name, name) != 0) continue;
        COMMANDS[i].run(workspace, source);
        return;
    }
    source_fail(source, "\"%s\" is not a command", name);
}

static void check_version(Source *source) {
    if (!source_next_line(source) || strcmp(source_word(source, "a command"), "art") != 0 ||
        source_number(source, "the version") != FORMAT_VERSION)
        source_fail(source, "a recipe must start with \"art %d\"", FORMAT_VERSION);
}

static bool run_file(Workspace *workspace, const char *name, const char *const *arguments, int count) {
    Source source;
    if (!source_open(&source, workspace->source_folder, name)) return false;
    source_substitute(&source, arguments, count);
    check_version(&source);
    while (source_next_line(&source)) run_command(workspace, &source);
    source_close(&source);
    return true;
}

bool recipe_run(Workspace *workspace, const char *name) {
    return run_file(workspace, name, NULL, 0);
}
