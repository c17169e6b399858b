// Turns a case into a mod on disk.
#include "cases/case_file.h"

#include "assets/image.h"
#include "base/containers.h"
#include "support/test.h"

#include <stdio.h>

// Each prelude is on the script's first line, so that a case's own line numbers stay true.
#define HELPERS                                                                                              \
    "local function _shown(v) "                                                                              \
    "  if type(v) == 'number' and math.abs(v) < 1e12 then v = math.floor(v * 1000 + 0.5) / 1000 end "        \
    "  if type(v) ~= 'table' then return tostring(v) end "                                                   \
    "  local parts = {} "                                                                                    \
    "  for i = 1, #v do parts[i] = _shown(v[i]) end "                                                        \
    "  return '{' .. table.concat(parts, ',') .. '}' "                                                       \
    "end "                                                                                                   \
    "function show(...) "                                                                                    \
    "  local all, parts = table.pack(...), {} "                                                              \
    "  for i = 1, all.n do parts[i] = _shown(all[i]) end "                                                   \
    "  DEBUG(table.concat(parts, ' ')) "                                                                     \
    "end "                                                                                                   \
    "function fails(f, part) "                                                                               \
    "  local ok, why = pcall(f) "                                                                            \
    "  if ok then error('expected an error', 2) end "                                                        \
    "  if part and not why:find(part, 1, true) then "                                                        \
    "    error('expected \"' .. part .. '\" in: ' .. why, 2) "                                               \
    "  end "                                                                                                 \
    "end "

static const char encounter_prelude[] =
    HELPERS "encountertext = 'A moth drifts by.' enemies = {'moth'} enemypositions = {{0, 0}} "
            "nextwaves = {'wave'} wavetimer = 1 arenasize = {155, 130} ";
static const char monster_prelude[] =
    HELPERS "name, sprite, hp, atk, def, check = 'Moth', 'moth', 30, 1, 1, 'Dusty.' commands = {'Wave'} "
            "comments, randomdialogue = {'It flutters.'}, {'Hi.'} dialogbubble, cancheck = 'right', true ";

// Frees the bytes.
static void write_file(const char *path, Buffer *bytes) {
    char *in_mod = mem_format("Moth Fight/%s", path);
    test_write_bytes(in_mod, buffer_text(bytes), bytes->length);
    free(in_mod);
    buffer_free(bytes);
}

static void add_sections(Buffer *out, const Case *test, const char *kind) {
    FOR_EACH (section, test->sections)
        if (strcmp(section->kind, kind) == 0) buffer_add(out, buffer_text(&section->body));
}

static void add_events(Buffer *out, const Case *test) {
    if (case_section(test, "start")) {
        buffer_add(out, "function EncounterStarting() ");
        add_sections(out, test, "start");
        buffer_add(out, "end\n");
    }
    if (!case_section(test, "frame")) return;
    buffer_add(out, "local _update = Update function Update() if _update then _update() end ");
    FOR_EACH (section, test->sections)
        if (strcmp(section->kind, "frame") == 0)
            buffer_format(out, "if Time.frameCount == %s then %send\n", section->argument,
                          buffer_text(&section->body));
    buffer_add(out, "end\n");
}

static void write_script(const Case *test, const char *kind, const char *path, const char *prelude) {
    Buffer source = {0};
    buffer_add(&source, prelude);
    add_sections(&source, test, kind);
    if (prelude == encounter_prelude) add_events(&source, test);
    write_file(path, &source);
}

// `rows` of # and ., if any, say which pixels are there.
static void write_image(const char *path, int width, int height, unsigned long rgba, const char *rows) {
    uint8_t *pixels = mem_zeroed((size_t)width * height, 4);
    for (int i = 0; i < width * height; i++) {
        bool is_there = !rows[0] || rows[i / width * (width + 1) + i % width] == '#';
        for (int channel = 0; is_there && channel < 4; channel++)
            pixels[4 * i + channel] = rgba >> (24 - 8 * channel) & 255;
    }
    Buffer png = {0};
    png_encode(pixels, width, height, &png);
    write_file(path, &png);
    free(pixels);
}

// Splits "Sprites/a b.png 8x4" after the extension.
static char *take_path(const char *argument, const char **rest) {
    const char *dot = strchr(argument, '.');
    assert_non_null(dot);
    *rest = dot + strcspn(dot, " ");
    return mem_substring(argument, (size_t)(*rest - argument));
}

static void write_image_section(const Section *section) {
    const char *rest, *rows = buffer_text(&section->body);
    char *path = take_path(section->argument, &rest), *end = (char *)rest;
    long width = (long)strcspn(rows, "\n"), height = (long)section->body.length / (width + 1);
    if (!rows[0]) {
        width = strtol(rest, &end, 10);
        height = strtol(end + 1, &end, 10);
    }
    write_image(path, (int)width, (int)height, *end ? strtoul(end, NULL, 16) : 0xFFFFFFFF, rows);
    free(path);
}

static void write_sound_section(const Section *section) {
    enum { RATE = 8000, HEADER_AFTER_SIZE = 36, SILENCE = 0x80 };
    const char *rest;
    char *path = take_path(section->argument, &rest);
    uint32_t samples = (uint32_t)(strtod(rest, NULL) * RATE + 0.25);
    const uint32_t riff_size = HEADER_AFTER_SIZE + samples;
    const uint32_t format[] = {16, 1 | 1 << 16, RATE, RATE, 1 | 8 << 16}; // PCM, mono, 8 bits
    Buffer wav = {0};
    buffer_add(&wav, "RIFF");
    buffer_append(&wav, &riff_size, sizeof riff_size);
    buffer_add(&wav, "WAVEfmt ");
    buffer_append(&wav, format, sizeof format);
    buffer_add(&wav, "data");
    buffer_append(&wav, &samples, sizeof samples);
    memset(buffer_extend(&wav, samples), SILENCE, samples);
    write_file(path, &wav);
    free(path);
}

static void write_text_section(const Section *section) {
    Buffer text = {0};
    buffer_add(&text, buffer_text(&section->body));
    write_file(section->argument, &text);
}

const char *case_write_mod(const Case *test) {
    write_script(test, "encounter", "Lua/Encounters/encounter.lua", encounter_prelude);
    write_script(test, "monster", "Lua/Monsters/moth.lua", monster_prelude);
    write_script(test, "wave", "Lua/Waves/wave.lua", HELPERS);
    write_image("Sprites/moth.png", 40, 60, 0xFFFFFFFF, "");
    write_image("Sprites/bullet.png", 16, 16, 0xFFFFFFFF, "");
    FOR_EACH (section, test->sections) {
        if (strcmp(section->kind, "file") == 0) write_text_section(section);
        if (strcmp(section->kind, "image") == 0) write_image_section(section);
        if (strcmp(section->kind, "sound") == 0) write_sound_section(section);
    }
    return test_path("Moth Fight");
}
