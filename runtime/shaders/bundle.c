#include "shaders/bundle.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "files/path.h"
#include "shaders/unity_archive.h"
#include "shaders/unity_shader.h"

#include <string.h>

enum { SHADER_CLASS = 48, CONTENTS_CLASS = 142, MOST_ASSETS = 4096, LONGEST_ASSET_PATH = 1024 };

typedef struct Entry {
    char *path, *name; // "assets/editor/shaders/wave.shader" and "wave"
    const UnityObject *object;
} Entry;

struct Bundle {
    Buffer stream;
    UnityFile file;
    Entry *entries; // stb_ds array
};

static const UnityObject *find_shader(const UnityFile *file, uint64_t id) {
    FOR_EACH (object, file->objects)
        if (object->id == id && object->class_id == SHADER_CLASS) return object;
    return NULL;
}

static void add_entry(Bundle *bundle, UnityField pair) {
    ByteReader path = unity_bytes(unity_member(pair, "first"));
    UnityField asset = unity_member(unity_member(pair, "second"), "asset");
    const UnityObject *object = find_shader(&bundle->file, unity_integer(unity_member(asset, "m_PathID")));
    if (!object || path.size == 0 || path.size > LONGEST_ASSET_PATH) return;
    Entry entry = {.path = utf8_repaired((const char *)path.bytes, path.size), .object = object};
    const char *name = path_name(entry.path), *dot = strrchr(name, '.');
    entry.name = dot ? mem_substring(name, dot - name) : mem_string(name);
    arrput(bundle->entries, entry);
}

static bool read_contents(Bundle *bundle, Error *error) {
    FOR_EACH (object, bundle->file.objects) {
        if (object->class_id != CONTENTS_CLASS) continue;
        UnityList list = unity_list(unity_member(object->root, "m_Container"));
        if (list.count > MOST_ASSETS) return bundle_too_large(error);
        while (unity_next(&list)) add_entry(bundle, list.item);
        return !bundle->file.is_damaged || bundle_damaged(error, "its list of contents is wrong");
    }
    return bundle_damaged(error, "it has no list of contents");
}

Bundle *bundle_open(const void *bytes, size_t length, Error *error) {
    Bundle *bundle = NEW(Bundle);
    ByteReader objects;
    if (unity_archive_unpack((ByteReader){.bytes = bytes, .size = length}, &bundle->stream, &objects,
                             error) &&
        unity_file_open(&bundle->file, objects, error) && read_contents(bundle, error))
        return bundle;
    bundle_close(bundle);
    return NULL;
}

void bundle_close(Bundle *bundle) {
    if (!bundle) return;
    FOR_EACH (entry, bundle->entries) {
        mem_free(entry->path);
        mem_free(entry->name);
    }
    arrfree(bundle->entries);
    unity_file_close(&bundle->file);
    buffer_free(&bundle->stream);
    mem_free(bundle);
}

size_t bundle_size(const Bundle *bundle) {
    return bundle->stream.capacity;
}

int bundle_shader_count(const Bundle *bundle) {
    return (int)arrlen(bundle->entries);
}

const char *bundle_shader_name(const Bundle *bundle, int index) {
    return bundle->entries[index].name;
}

int bundle_find(const Bundle *bundle, const char *name) {
    FOR_EACH (entry, bundle->entries)
        if (utf8_equal_ignoring_case(name, entry->name) || utf8_equal_ignoring_case(name, entry->path) ||
            utf8_equal_ignoring_case(name, path_name(entry->path)))
            return (int)(entry - bundle->entries);
    return -1;
}

const ModShader *bundle_read_shader(Bundle *bundle, int index, const char *file, Region *region,
                                    Error *error) {
    const Entry *entry = &bundle->entries[index];
    ModShader *shader = region_alloc(region, sizeof *shader);
    shader->name = region_string(region, entry->name);
    shader->file = file;
    bundle->file.is_damaged = false; // an earlier shader's fault is not this one's
    if (!unity_shader_read(entry->object->root, region, shader, error)) return NULL;
    mod_shader_identify(shader);
    return shader;
}
