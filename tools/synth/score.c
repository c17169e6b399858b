#include "synth/score.h"

#include "base/containers.h"
#include "base/region.h"
#include "synth/notes.h"

#include <stdio.h>

enum { LONGEST_LINE = 512 };

typedef struct Reader {
    const char *folder;
    Region words; // every word that has been read
    struct {
        char *key;
        Patch value;
    } * patches;
    Phrase *phrases;
    Piece *pieces;
} Reader;

// The part of a line that is still to be read.
typedef struct Line {
    char **words;
    int count;
} Line;

typedef struct Setting {
    const char *name; // NULL ends a table
    size_t offset;
    int count;
} Setting;

#define SETTING(Type, field)                                                                                 \
    { #field, offsetof(Type, field), COUNT_OF(((Type *)NULL)->field) }

static const Setting patch_settings[] = {
    SETTING(Patch, width),   SETTING(Patch, envelope),
    SETTING(Patch, fm),      SETTING(Patch, bend),
    SETTING(Patch, vibrato), SETTING(Patch, detune),
    SETTING(Patch, lowpass), SETTING(Patch, highpass),
    SETTING(Patch, echo),    {0},
};

static const Setting piece_settings[] = {
    SETTING(Piece, step),     SETTING(Piece, loop),   SETTING(Piece, bar),
    SETTING(Piece, loudness), SETTING(Piece, reverb), {0},
};

// Gives an empty word at the end of the line.
static char *take_word(Line *line) {
    if (line->count == 0) return "";
    line->count--;
    return *line->words++;
}

static bool take_numbers(Line *line, const char *name, float *numbers, int count, Error *error) {
    for (int i = 0; i < count; i++)
        if (!read_number(take_word(line), &numbers[i]))
            return error_set(error, "%s needs %d number(s)", name, count);
    return true;
}

static bool take_settings(Line *line, const Setting *settings, void *target, Error *error) {
    while (line->count > 0) {
        const char *name = take_word(line);
        const Setting *setting = settings;
        while (setting->name && strcmp(setting->name, name) != 0) setting++;
        if (!setting->name) return error_set(error, "\"%s\" is not a setting", name);
        float *numbers = (float *)((char *)target + setting->offset);
        if (!take_numbers(line, name, numbers, setting->count, error)) return false;
    }
    return true;
}

static bool find_patch(Reader *reader, const char *name, Patch *patch, Error *error) {
    static const char *const waves[WAVE_COUNT] = {"sine", "triangle", "saw", "pulse", "noise"};
    *patch = default_patch;
    for (patch->wave = 0; patch->wave < WAVE_COUNT; patch->wave++)
        if (strcmp(name, waves[patch->wave]) == 0) return true;
    if (shgeti(reader->patches, name) < 0)
        return error_set(error, "\"%s\" is neither a wave nor a patch", name);
    *patch = shget(reader->patches, name);
    return true;
}

static bool read_patch(Reader *reader, Line *line, Error *error) {
    char *name = take_word(line);
    Patch patch;
    if (!find_patch(reader, take_word(line), &patch, error) ||
        !take_settings(line, patch_settings, &patch, error))
        return false;
    shput(reader->patches, name, patch);
    return true;
}

static bool read_phrase(Reader *reader, Line *line, Error *error) {
    char *name = take_word(line);
    if (line->count == 0) return error_set(error, "a phrase needs a name and notes");
    char **words = shget(reader->phrases, name);
    while (line->count > 0) arrput(words, take_word(line));
    shput(reader->phrases, name, words);
    return true;
}

static bool read_sound(Reader *reader, Line *line, Error *error) {
    Piece piece = {.step = {0.01F}, .bar = {1}, .loudness = {-20, -3}};
    const char *path = take_word(line);
    if (!take_numbers(line, "sound", &piece.seconds, 1, error) ||
        !take_settings(line, piece_settings, &piece, error))
        return false;
    if (piece.seconds <= 0) return error_set(error, "a sound needs a length above 0");
    if (piece.loop[0] > 0) piece.step[0] = piece.seconds / piece.loop[0];
    piece.path = mem_string(path);
    arrput(reader->pieces, piece);
    return true;
}

static bool read_play(Reader *reader, Line *line, Error *error) {
    if (!reader->pieces) return error_set(error, "play must follow a sound");
    Piece *piece = &arrlast(reader->pieces);
    Patch patch;
    float mix[2];
    if (!find_patch(reader, take_word(line), &patch, error) ||
        !take_numbers(line, "play", mix, COUNT_OF(mix), error))
        return false;
    NoteReader notes = {.phrases = reader->phrases, .bar = piece->bar[0]};
    bool is_good = notes_read(&notes, line->words, line->count, 0, error);
    arrput(piece->tracks, ((Track){.patch = patch, .level = mix[0], .pan = mix[1], .events = notes.events}));
    if (is_good && piece->loop[0] > 0 && notes.position != piece->loop[0])
        return error_set(error, "this lasts %g steps, in a loop of %g", notes.position, piece->loop[0]);
    return is_good;
}

static bool read_file(Reader *reader, const char *name, Error *error);

static bool read_statement(Reader *reader, Line *line, Error *error) {
    const char *keyword = take_word(line);
    if (strcmp(keyword, "include") == 0) return read_file(reader, take_word(line), error);
    if (strcmp(keyword, "patch") == 0) return read_patch(reader, line, error);
    if (strcmp(keyword, "phrase") == 0) return read_phrase(reader, line, error);
    if (strcmp(keyword, "sound") == 0) return read_sound(reader, line, error);
    if (strcmp(keyword, "play") == 0) return read_play(reader, line, error);
    return !*keyword || error_set(error, "a line starts with include, patch, phrase, sound or play");
}

static bool read_line(Reader *reader, const char *text, Error *error) {
    static const char blanks[] = " \t\r\n";
    char **words = NULL;
    while (*(text += strspn(text, blanks)) && *text != '#') {
        bool is_quoted = *text == '"';
        text += is_quoted;
        size_t length = strcspn(text, is_quoted ? "\"" : blanks);
        arrput(words, region_substring(&reader->words, text, length));
        text += length + (text[length] == '"');
    }
    bool is_good = read_statement(reader, &(Line){words, (int)arrlen(words)}, error);
    arrfree(words);
    return is_good;
}

static bool read_file(Reader *reader, const char *name, Error *error) {
    const char *path = region_format(&reader->words, "%s/%s", reader->folder, name);
    FILE *file = fopen(path, "r");
    if (!file) return error_set(error, "cannot read %s", path);
    char text[LONGEST_LINE];
    int line = 0;
    bool is_good = true;
    for (; is_good && fgets(text, sizeof text, file); line++) is_good = read_line(reader, text, error);
    fclose(file);
    if (is_good || error->file[0]) return is_good;
    Error cause = *error;
    return error_at(error, path, line, "%s", cause.message);
}

Piece *score_read(const char *folder, Error *error) {
    Reader reader = {.folder = folder};
    sh_new_arena(reader.phrases);
    bool is_good = read_file(&reader, "index.txt", error);
    for (ptrdiff_t i = 0; i < shlen(reader.phrases); i++) arrfree(reader.phrases[i].value);
    shfree(reader.phrases);
    shfree(reader.patches);
    region_free(&reader.words);
    if (is_good) return reader.pieces;
    score_free(reader.pieces);
    return NULL;
}

void score_free(Piece *pieces) {
    FOR_EACH (piece, pieces) {
        mem_free(piece->path);
        FOR_EACH (track, piece->tracks) arrfree(track->events);
        arrfree(piece->tracks);
    }
    arrfree(pieces);
}
