#include "synth/notes.h"

#include "base/containers.h"

#include <ctype.h>
#include <math.h>

enum { DEEPEST_PHRASE = 16, OCTAVE = 12 };

bool read_number(const char *word, float *number) {
    char *end;
    *number = strtof(word, &end);
    return end > word && !*end && isfinite(*number);
}

// Reads "C4", "F#5" or "Bb2", and moves past it.
static bool read_pitch(const char **cursor, float *pitch) {
    static const char scale[] = "C.D.EF.G.A.B";
    const char *text = *cursor, *letter = isupper((unsigned char)*text) ? strchr(scale, *text++) : NULL;
    if (!letter) return false;
    int accidental = *text == '#' ? 1 : *text == 'b' ? -1 : 0;
    text += accidental != 0;
    if (!isdigit((unsigned char)*text)) return false;
    *pitch = (float)((*text - '0' + 1) * OCTAVE + (letter - scale) + accidental);
    *cursor = text + 1;
    return true;
}

// Adds each pitch of "C4+E4+G4". Returns what follows them, or NULL.
static const char *add_chord(NoteReader *notes, const char *text, float length, float transposition) {
    for (;; text++) {
        Event event = {.start = notes->position, .length = length};
        if (!read_pitch(&text, &event.pitch)) return NULL;
        event.pitch += transposition;
        arrput(notes->events, event);
        if (*text != '+') return text;
    }
}

static bool add_note(NoteReader *notes, const char *word, float *length, float transposition, Error *error) {
    const char *colon = strchr(word, ':');
    if (colon && (!read_number(colon + 1, length) || *length <= 0))
        return error_set(error, "\"%s\" needs a length above 0", word);
    const char *end = *word == '-' ? word + 1 : add_chord(notes, word, *length, transposition);
    if (!end || (*end && end != colon)) return error_set(error, "\"%s\" is not a note", word);
    notes->position += *length;
    return true;
}

// `word` is "name", then perhaps a transposition such as "+5", then perhaps a count such as "*4".
static bool add_phrase(NoteReader *notes, const char *word, float transposition, Error *error) {
    size_t length = strcspn(word, "+-*");
    char *name = mem_substring(word, length), *rest;
    char **words = shget(notes->phrases, name);
    mem_free(name);
    transposition += strtof(word + length, &rest);
    float times = 1;
    if (!words || (*rest && (*rest != '*' || !read_number(rest + 1, &times))))
        return error_set(error, "\"$%s\" is not a phrase", word);
    if (++notes->depth > DEEPEST_PHRASE) return error_set(error, "the phrase \"$%s\" contains itself", word);
    for (int i = 0; i < times; i++)
        if (!notes_read(notes, words, (int)arrlen(words), transposition, error)) return false;
    notes->depth--;
    return true;
}

static bool check_bar_line(const NoteReader *notes, Error *error) {
    float bars = notes->position / notes->bar;
    return bars == roundf(bars) || error_set(error, "a bar line falls after %g bars", bars);
}

bool notes_read(NoteReader *notes, char *const *words, int count, float transposition, Error *error) {
    float length = 1;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        bool added = strcmp(word, "|") == 0 ? check_bar_line(notes, error)
                     : *word == '$'         ? add_phrase(notes, word + 1, transposition, error)
                                            : add_note(notes, word, &length, transposition, error);
        if (!added) return false;
    }
    return true;
}
