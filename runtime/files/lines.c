#include "files/lines.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "base/words.h"

typedef struct SharedText {
    Files *files;
    int users;
    Entry *entry;  // which points back here for as long as this is its text
    bool is_saved; // byte for byte, and in the overlay
    Buffer bytes;
    int *starts;    // of each line; an stb_ds array
    int64_t weight; // its part of files->line_bytes
} SharedText;

static int count_line_feeds(Value text) {
    int count = 0;
    const char *end = text.string + text.length;
    for (const char *at = text.string; (at = memchr(at, '\n', (size_t)(end - at))); at++) count++;
    return count;
}

static bool make_room(SharedText *text, int64_t length, int64_t count, Error *error) {
    Files *files = text->files;
    int64_t growth = length + count * (int64_t)sizeof(int) - text->weight;
    if (!limit_allows(&files->limits, LIMIT_MEMORY, files->line_bytes + growth, "the open files", error))
        return false;
    if (length >= INT32_MAX) return error_set(error, "a file of 2 GB or more cannot be opened");
    text->weight += growth;
    files->line_bytes += growth;
    return true;
}

static void share(Lines *lines, SharedText *text) {
    text->users++;
    lines_release(lines);
    *lines = (Lines){text, (int)text->bytes.length, (int)arrlen(text->starts)};
}

static void leave_entry(SharedText *text) {
    if (text->entry && text->entry->text == text) text->entry->text = NULL;
    text->entry = NULL;
}

static void join_entry(SharedText *text, const File *file, bool is_saved) {
    text->entry = file_entry(file);
    text->entry->text = text;
    text->is_saved = is_saved;
}

void lines_release(Lines *lines) {
    SharedText *text = lines->text;
    *lines = (Lines){0};
    if (!text || --text->users > 0) return;
    leave_entry(text);
    text->files->line_bytes -= text->weight;
    buffer_free(&text->bytes);
    arrfree(text->starts);
    mem_free(text);
}

static void note_starts(int *starts, Value text, int offset) {
    const char *end = text.string + text.length;
    for (const char *at = text.string; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        *starts++ = offset + (int)(at + 1 - text.string);
}

bool lines_split(Lines *lines, Files *files, const char *bytes, size_t length, Error *error) {
    Value whole = {.type = VALUE_STRING, .length = length < INT32_MAX ? (int)length : 0, .string = bytes};
    int count = 1 + count_line_feeds(whole);
    SharedText made = {.files = files};
    if (!make_room(&made, (int64_t)length, count, error)) return false;
    SharedText *text = memcpy(NEW(SharedText), &made, sizeof made);
    buffer_append(&text->bytes, bytes, length);
    arrput(text->starts, 0);
    note_starts(arraddnptr(text->starts, count - 1), whole, 0);
    share(lines, text);
    return true;
}

// Carriage returns are kept, since in a mod's own data they may be part of a page of dialogue.
bool lines_load(Lines *lines, Files *files, const File *file, Error *error) {
    if (file_entry(file)->text) {
        share(lines, file_entry(file)->text);
        return true;
    }
    lines_release(lines);
    Buffer bytes = {0}, decoded = {0};
    bool ok = files_read(files, file, &bytes, error);
    if (ok) utf8_decode(&decoded, buffer_text(&bytes), bytes.length);
    ok = ok && lines_split(lines, files, buffer_text(&decoded), decoded.length, error);
    bool is_same = decoded.length == bytes.length &&
                   memcmp(buffer_text(&decoded), buffer_text(&bytes), bytes.length) == 0;
    if (ok) join_entry(lines->text, file, file->is_written && is_same);
    buffer_free(&bytes);
    buffer_free(&decoded);
    return ok;
}

static int start_of(const Lines *lines, int index) {
    return lines->text->starts[index];
}

static int end_of(const Lines *lines, int index) {
    return index + 1 < lines->count ? start_of(lines, index + 1) - 1 : lines->length;
}

static Value part(const Lines *lines, int start, int end) {
    return (Value){.type = VALUE_STRING, .length = end - start, .string = lines->text->bytes.data + start};
}

Value lines_at(const Lines *lines, int index) {
    return part(lines, start_of(lines, index), end_of(lines, index));
}

Value lines_text(const Lines *lines) {
    return part(lines, 0, lines->length);
}

static void splice_bytes(Buffer *bytes, int start, int end, Value added) {
    size_t rest = bytes->length - (size_t)end;
    if (added.length > end - start) buffer_extend(bytes, (size_t)(added.length - (end - start)));
    memmove(bytes->data + start + added.length, bytes->data + end, rest);
    memcpy(bytes->data + start, added.string, (size_t)added.length);
    buffer_truncate(bytes, (size_t)(start + added.length) + rest);
}

static bool prepare_to_change(Lines *lines, int from, Error *error) {
    const SharedText *text = lines->text;
    bool has_all = (size_t)lines->length == text->bytes.length;
    if (has_all && (text->users == 1 || from == lines->length)) return true;
    return lines_split(lines, text->files, text->bytes.data, (size_t)lines->length, error);
}

// Replaces the bytes from `start`, which is in the line at `index`, up to `end`.
static bool splice(Lines *lines, int index, int start, int end, Value added, Error *error) {
    if (!prepare_to_change(lines, start, error)) return false;
    SharedText *text = lines->text;
    int gained = count_line_feeds(added), lost = count_line_feeds(part(lines, start, end));
    int shift = added.length - (end - start), count = lines->count + gained - lost;
    if (!make_room(text, (int64_t)lines->length + shift, count, error)) return false;
    leave_entry(text);
    splice_bytes(&text->bytes, start, end, added);
    if (lost > 0) arrdeln(text->starts, index + 1, lost);
    if (gained > 0) arrinsn(text->starts, index + 1, gained);
    note_starts(text->starts + index + 1, added, start);
    for (int i = index + 1 + gained; shift != 0 && i < count; i++) text->starts[i] += shift;
    share(lines, text);
    return true;
}

bool lines_append(Lines *lines, Value text, Error *error) {
    return splice(lines, lines->count - 1, lines->length, lines->length, text, error);
}

bool lines_replace(Lines *lines, int index, Value text, Error *error) {
    return splice(lines, index, start_of(lines, index), end_of(lines, index), text, error);
}

// A line goes with the line feed after it, and the last with the one before.
bool lines_delete(Lines *lines, int index, Error *error) {
    Value nothing = value_string("");
    if (index + 1 < lines->count)
        return splice(lines, index, start_of(lines, index), start_of(lines, index + 1), nothing, error);
    if (index > 0) return splice(lines, index - 1, end_of(lines, index - 1), lines->length, nothing, error);
    lines_release(lines);
    return true;
}

bool lines_are_saved(const Lines *lines, const File *file) {
    const SharedText *text = file_entry(file)->text;
    return text && text == lines->text && text->is_saved && (size_t)lines->length == text->bytes.length;
}

// Loading would drop a byte-order mark.
void lines_note_saved(Lines *lines, const File *file) {
    if (!starts_with(lines->text->bytes.data, UTF8_MARK)) join_entry(lines->text, file, true);
}
