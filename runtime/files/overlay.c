#include "files/overlay.h"

#include "base/containers.h"

static const char *store_name(const Entry *entry) {
    return entry->written.file.short_path;
}

Value overlay_contents(Files *files, const Entry *entry) {
    Value contents = store_get(files->overlay, store_name(entry));
    return contents.type == VALUE_STRING ? contents : value_string("");
}

bool overlay_covers(const Files *files, const Entry *entry) {
    return view_is_within(files, entry->parent);
}

static void show(Entry *entry, Value stored) {
    entry->text = NULL;
    if (stored.type == VALUE_STRING) {
        entry->kind = PATH_FILE;
        entry->written.file.is_written = true;
    } else {
        entry->kind = value_as_flag(stored) ? PATH_FOLDER : PATH_MISSING;
    }
}

// The mod may have been updated since, so the folders on the way are made where they have gone.
static void apply_item(Files *files, const StoreItem *item) {
    const char *in_defaults = path_after(item->name, DEFAULT_FOLDER);
    ViewPath path;
    if (!path_resolve(&path, "", in_defaults ? in_defaults : item->name) || !path.text[0]) return;
    bool exists = item->value.type == VALUE_STRING || value_as_flag(item->value);
    Entry *entry = in_defaults ? files->defaults : files->mod;
    for (const char *rest = path.text; *rest++;) {
        size_t length = strcspn(rest, "/");
        if (exists) entry->kind = PATH_FOLDER;
        entry = tree_ensure_child(&files->tree, entry, rest, length);
        rest += length;
    }
    show(entry, item->value);
}

void overlay_apply(Files *files) {
    const StoreItem **items = store_sorted(files->overlay);
    FOR_EACH (item, items) apply_item(files, *item);
    arrfree(items);
}

// The entry that a path would have. A path that was deleted keeps its entry, and so its first spelling.
static Entry *entry_to_write(Files *files, const ViewPath *path, Error *error) {
    const char *name = path_name(path->text);
    Entry *parent = view_parent(files, path);
    if (!parent)
        error_set(error, "cannot write %s: its folder doesn't exist", path->text);
    else if (!view_is_within(files, parent))
        error_set(error, "cannot write %s: it is outside the mod", path->text);
    else if (limit_allows(&files->limits, LIMIT_OBJECTS, arrlen(files->tree.entries), "the mod's files",
                          error))
        return tree_ensure_child(&files->tree, parent, name, strlen(name));
    return NULL;
}

static bool record(Files *files, Entry *entry, Value value, Error *error) {
    if (!store_has_room(files->overlay, store_name(entry), value, &files->limits, error)) return false;
    store_set(files->overlay, store_name(entry), value);
    show(entry, value);
    return true;
}

bool overlay_write(Files *files, const ViewPath *path, const char *bytes, size_t length, Error *error) {
    if (entry_is(view_find(files, path), PATH_FOLDER))
        return error_set(error, "cannot write %s: it is a folder", path->text);
    if (length > INT32_MAX) return error_set(error, "cannot write %s: it would be over 2 GB", path->text);
    Entry *entry = entry_to_write(files, path, error);
    return entry &&
           record(files, entry, (Value){.type = VALUE_STRING, .length = (int)length, .string = bytes}, error);
}

bool overlay_append(Files *files, const File *file, Value text, Error *error) {
    Entry *entry = file_entry(file);
    if (text.length > INT32_MAX - overlay_contents(files, entry).length)
        return error_set(error, "cannot write %s: it would be over 2 GB", file->path);
    entry->text = NULL;
    return store_append(files->overlay, store_name(entry), text, &files->limits, error);
}

bool overlay_copy(Files *files, const File *source, const ViewPath *path, Error *error) {
    Buffer bytes = {0};
    bool ok = files_read(files, source, &bytes, error) &&
              overlay_write(files, path, buffer_text(&bytes), bytes.length, error);
    buffer_free(&bytes);
    return ok;
}

bool overlay_make_folder(Files *files, const ViewPath *path, Error *error) {
    if (view_find(files, path))
        return error_set(error, "cannot make the folder %s: that name is taken", path->text);
    Entry *entry = entry_to_write(files, path, error);
    return entry && record(files, entry, value_boolean(true), error);
}

// Each shipped file is hidden by itself, so that a new folder of the same name starts empty.
void overlay_remove(Files *files, Entry *entry) {
    if (entry->kind == PATH_MISSING) return;
    Entry **children = tree_children(&files->tree, entry);
    FOR_EACH (child, children) overlay_remove(files, *child);
    Value stored = entry->shipped_kind == PATH_MISSING ? value_nil() : value_boolean(false);
    store_set(files->overlay, store_name(entry), stored);
    show(entry, stored);
}
