#include "paint/source.h"

#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_NUMBER = 2048 };
static const char BLANKS[] = " \t\r";

bool source_open(Source *source, const char *folder, const char *name) {
    char *path = mem_format("%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        mem_free(path);
        return false;
    }
    Buffer text = {0};
    for (int c; (c = fgetc(file)) != EOF;) buffer_add_char(&text, (char)c);
    fclose(file);
    *source = (Source){.path = path, .text = buffer_take(&text)};
    source->rest = source->text;
    return true;
}

void source_substitute(Source *source, const char *const *words, int count) {
    Buffer text = {0};
    for (const char *at = source->text; *at; at++) {
        int index = *at == '$' ? at[1] - '1' : -1;
        if (index >= 0 && index < count) {
            buffer_add(&text, words[index]);
            at++;
        } else {
            buffer_add_char(&text, *at);
        }
    }
    mem_free(source->text);
    source->rest = source->text = buffer_take(&text);
}

void source_close(Source *source) {
    mem_free(source->path);
    mem_free(source->text);
}

void source_fail(const Source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", source->path, source->line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

// Ends the piece at `*cursor` at its first separator, and moves the cursor past that.
static char *cut(char **cursor, const char *separators) {
    char *piece = *cursor;
    *cursor += strcspn(piece, separators);
    if (**cursor) *(*cursor)++ = '\0';
    return piece;
}

static void take_line(Source *source) {
    if (source_has_word(source)) source_fail(source, "unexpected \"%s\"", cut(&source->word, BLANKS));
    source->word = cut(&source->rest, "\n");
    source->line++;
}

bool source_next_line(Source *source) {
    do {
        take_line(source);
        if (source_has_word(source) && *source->word != '#') return true;
        source->word = NULL;
    } while (*source->rest);
    return false;
}

bool source_next_row(Source *source) {
    if (source->rest[strspn(source->rest, BLANKS)] != '|') return false;
    take_line(source);
    source->word += strspn(source->word, BLANKS) + 1;
    return true;
}

bool source_has_word(Source *source) {
    if (!source->word) return false;
    source->word += strspn(source->word, BLANKS);
    return *source->word != '\0';
}

static const char *take_until(Source *source, const char *separators, const char *what) {
    if (!source_has_word(source)) source_fail(source, "%s is missing", what);
    return cut(&source->word, separators);
}

const char *source_word(Source *source, const char *what) {
    return take_until(source, BLANKS, what);
}

const char *source_rest_of_line(Source *source, const char *what) {
    return take_until(source, "\r", what);
}

static int number_from(Source *source, const char *what, int lowest) {
    const char *word = source_word(source, what);
    char *end;
    long number = strtol(word, &end, 10);
    if (*end || number < lowest || number > LARGEST_NUMBER)
        source_fail(source, "%s must be a whole number from %d to %d, not \"%s\"", what, lowest,
                    LARGEST_NUMBER, word);
    return (int)number;
}

int source_number(Source *source, const char *what) {
    return number_from(source, what, -LARGEST_NUMBER);
}

int source_size(Source *source, const char *what) {
    return number_from(source, what, 1);
}

int source_optional_size(Source *source, const char *what, int otherwise) {
    return source_has_word(source) ? source_size(source, what) : otherwise;
}
