#include "files/open_file.h"
#include "files/hidden.h"

#include "base/geometry.h"
#include "base/utf8.h"
#include "files/overlay.h"

static ViewPath place_of(const OpenFile *file) {
    ViewPath place;
    path_resolve(&place, "", file->path);
    return place;
}

static const File *find(const OpenFile *file) {
    return entry_file(tree_find(&file->files->tree, file->files->root, file->path));
}

// Mods cut their own folder's name out of this file's errors, so paths are set off as they are in CYF's.
static const File *need_existing(const OpenFile *file, Error *error) {
    const File *found = find(file);
    if (found) return found;
    error_set(error, "the file at the path \"%s\" doesn't exist", file->path);
    files_explain_hidden(file->files, file->path, error);
    return NULL;
}

static bool need_mode(const OpenFile *file, char letter, Error *error) {
    return strchr(file->mode, letter) ||
           error_set(error, "cannot %s %s: it was opened in %s-only mode", letter == 'r' ? "read" : "change",
                     file->path, letter == 'r' ? "write" : "read");
}

static bool need_line(const OpenFile *file, char mode, int number, Error *error) {
    if (!need_mode(file, mode, error) || !need_existing(file, error)) return false;
    int count = file->lines.count;
    return (number >= 1 && number <= count) ||
           error_set(error, "there is no line %d in %s, which has %d", number, file->path, count);
}

static bool load_encoded_lines(OpenFile *file, const File *found, Error *error) {
    Buffer bytes = {0}, text = {0};
    bool ok = files_read(file->files, found, &bytes, error);
    if (ok) byte_encoding_read(file->encoding, buffer_text(&bytes), bytes.length, &text);
    ok = ok && lines_split(&file->lines, file->files, buffer_text(&text), text.length, error);
    buffer_free(&bytes);
    buffer_free(&text);
    return ok;
}

static bool load_lines(OpenFile *file, Error *error) {
    const File *found = find(file);
    if (found && file->encoding) return load_encoded_lines(file, found, error);
    if (found) return lines_load(&file->lines, file->files, found, error);
    lines_release(&file->lines);
    return true;
}

static bool is_mode(const char *mode) {
    static const char *const modes[] = {"r", "w", "rw", "wr", "rb", "wb", "rwb", "wrb"};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (strcmp(mode, modes[i]) == 0) return true;
    return false;
}

// The mod's file, else the default one, else a new path in the mod.
static bool choose_place(Files *files, const char *path, ViewPath *place, Error *error) {
    if (!view_resolve(files, path, place, error)) return false;
    ViewPath in_defaults;
    bool is_default = !view_find(files, place) && !path_is_absolute(path) &&
                      path_resolve(&in_defaults, DEFAULT_FOLDER, path) &&
                      entry_file(view_find(files, &in_defaults));
    if (is_default) *place = in_defaults;
    const Entry *parent = view_parent(files, place);
    if (!parent) {
        error_set(error, "Invalid path: \"%s\" is in a folder that doesn't exist", place->text);
        files_explain_hidden(files, place->text, error);
        return false;
    }
    return view_is_within(files, parent) || view_find(files, place) ||
           error_set(error, "cannot open %s: it is outside the mod", place->text);
}

// Mods open "" to learn their own folder, and expect a slash at its end.
bool open_file(OpenFile *file, Files *files, const char *path, const char *mode, Error *error) {
    if (!is_mode(mode)) return error_set(error, "a file's mode is \"r\", \"w\" or \"rw\", not \"%s\"", mode);
    ViewPath place;
    if (!choose_place(files, path, &place, error)) return false;
    bool ends_in_slash = !path[0] || strchr("/\\", path[strlen(path) - 1]);
    *file = (OpenFile){.files = files, .path = mem_format("%s%s", place.text, ends_in_slash ? "/" : "")};
    memcpy(file->mode, mode, strlen(mode) + 1);
    if (strchr(mode, 'b')) file->encoding = byte_encoding_find("Unicode");
    if (strchr(mode, 'w') || find(file)) return load_lines(file, error);
    error_set(error, "cannot open a file that doesn't exist (%s) in read-only mode", file->path);
    files_explain_hidden(files, file->path, error);
    return false;
}

void open_file_close(OpenFile *file) {
    lines_release(&file->lines);
    mem_free(file->path);
    file->path = NULL;
}

const char *open_file_encoding(const OpenFile *file, Error *error) {
    if (!file->encoding) error_set(error, "%s has no encoding: its mode does not end in \"b\"", file->path);
    return file->encoding ? file->encoding->name : NULL;
}

bool open_file_set_encoding(OpenFile *file, const char *name, Error *error) {
    if (!open_file_encoding(file, error)) return false;
    const ByteEncoding *encoding = byte_encoding_find(name);
    if (!encoding)
        return error_set(
            error, "\"%s\" is not an encoding; use Unicode, BigEndianUnicode, UTF32, ASCII or UTF8", name);
    file->encoding = encoding;
    return load_lines(file, error);
}

int open_file_line_count(const OpenFile *file) {
    return file->lines.count;
}

static Value copy_line(const OpenFile *file, int index, Region *region) {
    Value line = lines_at(&file->lines, index);
    line.string = region_substring(region, line.string, (size_t)line.length);
    return line;
}

bool open_file_line(const OpenFile *file, int number, Region *region, Value *line, Error *error) {
    if (!need_line(file, 'r', number, error)) return false;
    *line = copy_line(file, number - 1, region);
    return true;
}

static bool make_list(const OpenFile *file, int64_t length, Region *region, Value *list, Error *error) {
    if (!limit_allows(&file->files->limits, LIMIT_MEMORY, length * (int64_t)sizeof(Value), file->path, error))
        return false;
    *list = value_list(region, length < INT32_MAX ? (int)length : INT32_MAX);
    return true;
}

bool open_file_lines(const OpenFile *file, Region *region, Value *list, Error *error) {
    if (!need_mode(file, 'r', error) || !need_existing(file, error)) return false;
    if (!make_list(file, file->lines.count, region, list, error)) return false;
    for (int i = 0; i < list->length; i++) list->items[i] = copy_line(file, i, region);
    return true;
}

bool open_file_bytes(const OpenFile *file, Region *region, Value *list, Error *error) {
    const File *found = need_mode(file, 'r', error) ? need_existing(file, error) : NULL;
    Buffer bytes = {0};
    bool ok = found && files_read(file->files, found, &bytes, error) &&
              make_list(file, (int64_t)bytes.length, region, list, error);
    for (int i = 0; ok && i < list->length; i++) list->items[i] = value_number((uint8_t)bytes.data[i]);
    buffer_free(&bytes);
    return ok;
}

// Saves the bytes of `old`, which may be NULL, and then the text.
static bool save_encoded(const OpenFile *file, const File *old, Value text, Error *error) {
    ViewPath place = place_of(file);
    Buffer bytes = {0};
    bool ok = !old || files_read(file->files, old, &bytes, error);
    byte_encoding_write(file->encoding, text.string, (size_t)text.length, &bytes);
    ok = ok && overlay_write(file->files, &place, buffer_text(&bytes), bytes.length, error);
    buffer_free(&bytes);
    return ok;
}

static bool save_lines(const OpenFile *file, Error *error) {
    ViewPath place = place_of(file);
    Value text = lines_text(&file->lines);
    if (file->encoding) return save_encoded(file, NULL, text, error);
    return overlay_write(file->files, &place, text.string, (size_t)text.length, error);
}

// Once lines that have gained `added` are saved. They would load as they are, unless it needs repair.
static bool reload_lines(OpenFile *file, Value added, Error *error) {
    if (!file->encoding && text_is_utf8(added.string, (size_t)added.length))
        lines_note_saved(&file->lines, find(file));
    return load_lines(file, error);
}

static bool append_text(OpenFile *file, const File *old, Value text, Error *error) {
    if (!load_lines(file, error)) return false;
    bool is_rest_saved = lines_are_saved(&file->lines, old);
    return lines_append(&file->lines, text, error) &&
           (is_rest_saved ? overlay_append(file->files, old, text, error) : save_lines(file, error)) &&
           reload_lines(file, text, error);
}

bool open_file_write(OpenFile *file, Value text, bool append, Error *error) {
    if (!need_mode(file, 'w', error)) return false;
    const File *old = append ? find(file) : NULL;
    if (file->encoding) return save_encoded(file, old, text, error) && load_lines(file, error);
    if (old) return append_text(file, old, text, error);
    ViewPath place = place_of(file);
    return overlay_write(file->files, &place, text.string, (size_t)text.length, error) &&
           load_lines(file, error);
}

bool open_file_write_bytes(OpenFile *file, Value list, Error *error) {
    if (!need_mode(file, 'w', error)) return false;
    Buffer contents = {0};
    uint8_t *bytes = (uint8_t *)buffer_extend(&contents, (size_t)list.length);
    for (int i = 0; i < list.length; i++) bytes[i] = (uint8_t)truncate_to_int(value_as_number(list.items[i]));
    ViewPath place = place_of(file);
    bool ok = overlay_write(file->files, &place, contents.data, contents.length, error);
    buffer_free(&contents);
    return ok;
}

bool open_file_replace_line(OpenFile *file, int number, Value text, Error *error) {
    return need_line(file, 'w', number, error) && lines_replace(&file->lines, number - 1, text, error) &&
           save_lines(file, error) && reload_lines(file, text, error);
}

bool open_file_delete_line(OpenFile *file, int number, Error *error) {
    return need_line(file, 'w', number, error) && lines_delete(&file->lines, number - 1, error);
}

bool open_file_delete(OpenFile *file, Error *error) {
    if (!need_mode(file, 'w', error)) return false;
    const File *found = find(file);
    if (found) overlay_remove(file->files, file_entry(found));
    return true;
}

// Returns the source.
static const File *copy(OpenFile *file, const char *to, bool overwrite, ViewPath *place, Error *error) {
    const File *source = need_existing(file, error);
    if (!source || !view_place(file->files, to, place, error)) return NULL;
    const File *target = entry_file(view_find(file->files, place));
    if (target && !overwrite)
        error_set(error, "the file at the path \"%s\" already exists", place->text);
    else if (target == source)
        error_set(error, "cannot copy %s onto itself", place->text);
    else if (overlay_copy(file->files, source, place, error))
        return source;
    return NULL;
}

bool open_file_move(OpenFile *file, const char *to, Error *error) {
    ViewPath place;
    const File *source = copy(file, to, false, &place, error);
    if (!source) return false;
    overlay_remove(file->files, file_entry(source));
    mem_free(file->path);
    file->path = mem_string(place.text);
    return true;
}

bool open_file_copy(OpenFile *file, const char *to, bool overwrite, Error *error) {
    ViewPath place;
    return copy(file, to, overwrite, &place, error) != NULL;
}
