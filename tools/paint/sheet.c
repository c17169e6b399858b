#include "paint/sheet.h"

#include "base/containers.h"
#include "base/geometry.h"
#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>

enum { LAST_ASCII = 0x7F, NO_BREAK_SPACE = 0xA0, SLOT_GAP = 2 };

// A glyph's place in the sheet, measured from the bottom left as CYF does.
typedef struct Slot {
    uint32_t character;
    int x, y, width, height;
    int rise; // of its bottom edge above the baseline
} Slot;

static const char *const CHARACTER_NAMES[] = {
    [' '] = "space",    ['/'] = "slash",     ['\\'] = "backslash",   ['.'] = "dot",
    ['|'] = "pipe",     [':'] = "colon",     ['?'] = "questionmark", ['"'] = "doublequote",
    ['*'] = "asterisk", ['&'] = "ampersand", ['<'] = "lt",           ['>'] = "rt",
};

// Reads `separator` and the number after it; anything else leaves the cursor NULL.
static int read_field(char **cursor, char separator) {
    if (*cursor && **cursor == separator) return (int16_t)strtol(*cursor + 1, cursor, 10);
    *cursor = NULL;
    return 0;
}

static Slot read_slot(Source *table) {
    const char *word = source_word(table, "a rectangle");
    char *cursor;
    Slot slot = {.character = (uint32_t)strtoul(word, &cursor, 16)};
    slot.width = read_field(&cursor, '=');
    slot.height = read_field(&cursor, 'x');
    if (cursor) slot.rise = (int16_t)strtol(cursor, &cursor, 10);
    slot.x = read_field(&cursor, '@');
    slot.y = read_field(&cursor, ',');
    if (!cursor || *cursor) source_fail(table, "\"%s\" is not a rectangle such as 67=12x20-6@2,222", word);
    return slot;
}

// A glyph is centred in its slot and stands on the baseline, or as near to it as the slot allows.
static void draw_glyph(const Sheet *sheet, Slot slot, const Source *table) {
    const Glyph *glyph = face_glyph(sheet->face, slot.character, table);
    int width = glyph->canvas.width * sheet->scale, height = glyph->canvas.height * sheet->scale;
    Box room = {slot.x + sheet->margin, slot.y + sheet->margin, slot.width - 2 * sheet->margin,
                slot.height - 2 * sheet->margin};
    if (width > room.width || height > room.height)
        source_fail(table, "U+%04X of the face \"%s\" is %dx%d, but has room for %dx%d", slot.character,
                    sheet->face->name, width, height, room.width, room.height);
    int top = room.y + clamp_int(glyph->top * sheet->scale - slot.rise, height, room.height);
    Point at = {room.x + (room.width - width) / 2, sheet->canvas->height - top};
    canvas_stamp(sheet->canvas, &glyph->canvas, at, sheet->scale, PIXEL_WHITE);
}

static void describe_glyph(Buffer *xml, Slot slot) {
    const char *name = slot.character < COUNT_OF(CHARACTER_NAMES) ? CHARACTER_NAMES[slot.character] : NULL;
    buffer_add(xml, "    <sprite name=\"");
    if (name)
        buffer_add(xml, name);
    else
        utf8_add(xml, slot.character);
    buffer_format(xml, "\"><rect x=\"%d\" y=\"%d\" w=\"%d\" h=\"%d\"/>", slot.x, slot.y, slot.width,
                  slot.height);
    if (slot.rise)
        buffer_format(xml, "<border x=\"0\" y=\"%d\" z=\"0\" w=\"%d\"/>", slot.rise < 0 ? -slot.rise : 0,
                      slot.rise > 0 ? slot.rise : 0);
    buffer_add(xml, "</sprite>\n");
}

static void describe_settings(Buffer *xml, Source *table) {
    static const char *const columns[] = {"linespacing", "charspacing", "color", "voice"};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const char *value = source_word(table, columns[i]);
        if (strcmp(value, "-") != 0) buffer_format(xml, "  <%s>%s</%s>\n", columns[i], value, columns[i]);
    }
}

static bool find_row(Source *table, const char *font) {
    while (source_next_line(table)) {
        if (strcmp(source_word(table, "a font's name"), font) == 0) return true;
        source_rest_of_line(table, "a font's metrics");
    }
    return false;
}

// Starts the XML, and returns the rectangles of the font's row as an stb_ds array; NULL if there is no row.
static Slot *begin_sheet(const Sheet *sheet, Source *table) {
    if (!find_row(table, sheet->font)) return NULL;
    buffer_add(sheet->xml, "<font>\n");
    describe_settings(sheet->xml, table);
    buffer_add(sheet->xml, "  <spritesheet>\n");
    Slot *slots = NULL;
    while (source_has_word(table)) arrput(slots, read_slot(table));
    return slots;
}

// Frees the slots.
static void finish_sheet(const Sheet *sheet, Slot *slots, const Source *table) {
    FOR_EACH (slot, slots) {
        if (slot->character != ' ' && slot->character != NO_BREAK_SPACE) draw_glyph(sheet, *slot, table);
        describe_glyph(sheet->xml, *slot);
    }
    buffer_add(sheet->xml, "  </spritesheet>\n</font>\n");
    arrfree(slots);
}

bool sheet_fill(const Sheet *sheet, Source *table) {
    Slot *slots = begin_sheet(sheet, table);
    if (!slots) return false;
    finish_sheet(sheet, slots, table);
    return true;
}

static const Slot *find_slot(Slot *slots, uint32_t character) {
    FOR_EACH (slot, slots)
        if (slot->character == character) return slot;
    return NULL;
}

static const Slot *needed_slot(Slot *slots, uint32_t character, const Source *table) {
    const Slot *slot = find_slot(slots, character);
    if (!slot) source_fail(table, "extra glyphs need a rectangle for U+%04X", character);
    return slot;
}

// It gets the blank columns that its base letter has, or else H, so that "é" is as wide as "e".
static Slot extra_slot(const Sheet *sheet, const Glyph *glyph, Slot *fixed, const Source *table) {
    const Slot *model = needed_slot(fixed, find_slot(fixed, glyph->base) ? glyph->base : 'H', table);
    int wider = glyph->canvas.width - face_glyph(sheet->face, model->character, table)->canvas.width;
    return (Slot){.character = glyph->character,
                  .width = model->width + wider * sheet->scale,
                  .height = glyph->canvas.height * sheet->scale + 2 * sheet->margin,
                  .rise = (glyph->top - glyph->canvas.height) * sheet->scale};
}

static bool is_extra(const Glyph *glyph, Slot *fixed) {
    bool is_accent = utf8proc_category((int32_t)glyph->character) == UTF8PROC_CATEGORY_MN;
    return glyph->character > LAST_ASCII && !is_accent && !find_slot(fixed, glyph->character);
}

// In rows, from the bottom left.
static void place_slots(const Sheet *sheet, Slot *slots, const Source *table) {
    Point at = {SLOT_GAP, SLOT_GAP};
    int row_top = 0;
    FOR_EACH (slot, slots) {
        if (at.x + slot->width + SLOT_GAP > sheet->canvas->width) at = (Point){SLOT_GAP, row_top + SLOT_GAP};
        slot->x = at.x;
        slot->y = at.y;
        at.x += slot->width + SLOT_GAP;
        row_top = max_int(row_top, at.y + slot->height);
    }
    if (row_top > sheet->canvas->height)
        source_fail(table, "the extra glyphs of \"%s\" need a picture %d high", sheet->font, row_top);
}

bool sheet_fill_extra(const Sheet *sheet, Source *table) {
    Slot *fixed = begin_sheet(sheet, table), *slots = NULL;
    if (!fixed) return false;
    Slot space = *needed_slot(fixed, ' ', table);
    arrput(slots, space);
    space.character = NO_BREAK_SPACE;
    arrput(slots, space);
    FOR_EACH (glyph, sheet->face->glyphs)
        if (is_extra(glyph, fixed)) arrput(slots, extra_slot(sheet, glyph, fixed, table));
    place_slots(sheet, slots, table);
    finish_sheet(sheet, slots, table);
    arrfree(fixed);
    return true;
}
