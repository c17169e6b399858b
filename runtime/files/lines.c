#include "files/lines.h"

#include "base/utf8.h"

struct Lines {
    int users;
    Entry *entry; // which may point back here
    int64_t bytes;
    char *text;  // with a NUL in place of each line feed
    int *starts; // of each line, and of where one more would be
    int count;
};

static int64_t count_lines(const Buffer *text) {
    int64_t count = 1;
    for (size_t i = 0; i < text->length; i++) count += text->data[i] == '\n';
    return count;
}

static void split(Lines *lines, const Buffer *text) {
    lines->text = memcpy(mem_zeroed(text->length + 1, 1), buffer_text(text), text->length);
    for (size_t i = 0; i <= text->length; i++) {
        if (i < text->length && lines->text[i] != '\n') continue;
        lines->text[i] = '\0';
        lines->starts[++lines->count] = (int)i + 1;
    }
}

bool lines_read_text(Files *files, const File *file, Buffer *out, Error *error) {
    Buffer bytes = {0};
    bool ok = files_read(files, file, &bytes, error);
    if (ok) utf8_decode(out, buffer_text(&bytes), bytes.length);
    buffer_free(&bytes);
    return ok;
}

Lines *lines_of_text(Files *files, const Buffer *text, Error *error) {
    int64_t count = count_lines(text), bytes = (int64_t)text->length + count * (int64_t)sizeof(int);
    if (!limit_allows(&files->limits, LIMIT_MEMORY, files->line_bytes + bytes, "the open files", error))
        return NULL;
    if (text->length >= INT32_MAX) {
        error_set(error, "a file of 2 GB or more cannot be opened");
        return NULL;
    }
    Lines *lines = NEW(Lines);
    *lines = (Lines){.users = 1, .bytes = bytes, .starts = mem_zeroed((size_t)count + 1, sizeof(int))};
    split(lines, text);
    files->line_bytes += bytes;
    return lines;
}

Lines *lines_of_file(Files *files, const File *file, Error *error) {
    Entry *entry = file_entry(file);
    if (entry->lines) {
        entry->lines->users++;
        return entry->lines;
    }
    Buffer text = {0};
    entry->lines = lines_read_text(files, file, &text, error) ? lines_of_text(files, &text, error) : NULL;
    if (entry->lines) entry->lines->entry = entry;
    buffer_free(&text);
    return entry->lines;
}

void lines_release(Files *files, Lines *lines) {
    if (!lines || --lines->users > 0) return;
    if (lines->entry && lines->entry->lines == lines) lines->entry->lines = NULL;
    files->line_bytes -= lines->bytes;
    mem_free(lines->text);
    mem_free(lines->starts);
    mem_free(lines);
}

int lines_count(const Lines *lines) {
    return lines ? lines->count : 0;
}

Value lines_at(const Lines *lines, int index) {
    int start = lines->starts[index];
    return (Value){
        .type = VALUE_STRING, .length = lines->starts[index + 1] - start - 1, .string = lines->text + start};
}

void lines_join_replacing(const Lines *lines, int index, Value replacement, Buffer *out) {
    bool is_first = true;
    for (int i = 0; i < lines_count(lines); i++) {
        Value line = i == index ? replacement : lines_at(lines, i);
        if (line.type == VALUE_NIL) continue;
        if (!is_first) buffer_add_char(out, '\n');
        buffer_append(out, line.string, (size_t)line.length);
        is_first = false;
    }
}
