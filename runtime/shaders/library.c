#include "shaders/library.h"

#include "base/containers.h"
#include "base/nearest.h"
#include "files/disk.h"
#include "files/path.h"
#include "shaders/bundle.h"
#include "shaders/glsl_file.h"
#include "shaders/unity_archive.h"

#include <string.h>

enum { BYTES_PER_WORK = 4 };

// Failures are kept too, so that a script cannot spend time by repeating one under pcall.
typedef struct Outcome {
    const ModShader *shader;
    const char *failure;
} Outcome;

typedef struct ShaderFile {
    const File *key;
    Bundle *bundle;
    Outcome outcome;   // a .glsl file's shader, or why the file cannot be read
    Outcome *outcomes; // for each of a bundle's shaders
} ShaderFile;

struct ShaderLibrary {
    Context *context;
    Files *files;
    ShaderFile *read; // stb_ds map
    Region region;    // holds the shaders
    size_t bundle_bytes;
};

ShaderLibrary *shader_library_create(Context *context, Files *files) {
    ShaderLibrary *library = NEW(ShaderLibrary);
    *library = (ShaderLibrary){.context = context, .files = files};
    return library;
}

void shader_library_destroy(ShaderLibrary *library) {
    if (!library) return;
    for (ptrdiff_t i = 0; i < hmlen(library->read); i++) bundle_close(library->read[i].bundle);
    hmfree(library->read);
    region_free(&library->region);
    mem_free(library);
}

// --- Finding files

static const File *find_file(Files *files, const char *bundle, const char *name, const char *extension) {
    char *path = mem_format("Shaders/%s/%s%s", bundle, name, extension);
    const File *file = files_find(files, path);
    mem_free(path);
    return file;
}

const File *shader_bundle_for_opengl(Files *files, const char *bundle) {
    const File *file = find_file(files, bundle, "linux", "");
    return file ? file : find_file(files, bundle, "mac", "");
}

// Offers the folders in `path`, or else its .glsl files. False if there is no such folder.
static bool offer_contents(ShaderLibrary *library, const char *path, bool folders, Nearest *nearest) {
    char **names;
    bool exists = disk_list(library->files, path, folders, &names, NULL);
    FOR_EACH (name, names) {
        bool is_glsl = path_has_extension(*name, GLSL_EXTENSION);
        if (is_glsl) (*name)[strlen(*name) - strlen(GLSL_EXTENSION)] = '\0';
        if (is_glsl || folders) nearest_offer(nearest, *name);
    }
    strings_free(names);
    return exists;
}

// `opened` is NULL unless the folder holds a Unity bundle.
static void explain_missing(ShaderLibrary *library, const char *bundle, const char *name,
                            const Bundle *opened, Error *error) {
    Nearest nearest = {.wanted = name};
    char *folder = mem_format("Shaders/%s", bundle);
    if (offer_contents(library, folder, false, &nearest)) {
        error_set(error, "the bundle \"%s\" has no shader \"%s\"", bundle, name);
    } else {
        nearest.wanted = bundle;
        offer_contents(library, "Shaders", true, &nearest);
        error_set(error, "the shader bundle \"%s\" is not in the mod's Shaders folder", bundle);
    }
    for (int i = 0; opened && i < bundle_shader_count(opened); i++)
        nearest_offer(&nearest, bundle_shader_name(opened, i));
    nearest_suggest(&nearest, error);
    mem_free(folder);
}

// --- Reading them

bool shader_file_read(Files *files, const File *file, Buffer *out, Error *error) {
    bool is_glsl = path_has_extension(file->path, GLSL_EXTENSION);
    int most = is_glsl ? GLSL_MOST_BYTES : BUNDLE_MOST_BYTES;
    if (files_size(files, file) > most)
        return error_at(error, file->short_path, 0, "the file is too large: it may have %d MB", most >> 20);
    return is_glsl ? files_read_text(files, file, out, error) : files_read(files, file, out, error);
}

static size_t bytes_held(const ShaderLibrary *library) {
    return library->bundle_bytes + region_size(&library->region);
}

static bool has_room(const ShaderLibrary *library, Error *error) {
    return limit_allows(&library->context->limits, LIMIT_MEMORY, (int64_t)bytes_held(library), "shaders",
                        error);
}

static const char *keep_failure(ShaderLibrary *library, const File *file, const Error *error) {
    return region_format(&library->region, "%s: %s", file->short_path, error->message);
}

static ShaderFile read_file(ShaderLibrary *library, const File *file) {
    ShaderFile read = {.key = file};
    Buffer bytes = {0};
    Error error = {0};
    bool is_read = shader_file_read(library->files, file, &bytes, &error);
    if (is_read && path_has_extension(file->path, GLSL_EXTENSION))
        read.outcome.shader = glsl_file_read(buffer_text(&bytes), file->short_path, &library->region);
    else if (is_read)
        read.bundle = bundle_open(buffer_text(&bytes), bytes.length, &error);
    if (read.bundle) {
        read.outcomes = region_alloc(&library->region, bundle_shader_count(read.bundle) * sizeof(Outcome));
        library->bundle_bytes += bundle_size(read.bundle);
    }
    if (error_is_set(&error)) read.outcome.failure = keep_failure(library, file, &error);
    buffer_free(&bytes);
    return read;
}

// How much a damaged bundle unpacked before it failed is unknown, so it pays for the most.
static void charge(ShaderLibrary *library, size_t bytes_before, bool has_failed) {
    size_t bytes = has_failed ? BUNDLE_MOST_BYTES : bytes_held(library) - bytes_before;
    work_spend(library->context, (int64_t)(bytes / BYTES_PER_WORK));
}

static ShaderFile file_of(ShaderLibrary *library, const File *file) {
    if (hmgeti(library->read, file) < 0) {
        size_t before = bytes_held(library);
        ShaderFile read = read_file(library, file);
        charge(library, before, read.outcome.failure);
        hmputs(library->read, read);
    }
    return hmgets(library->read, file);
}

static Outcome shader_of(ShaderLibrary *library, ShaderFile file, int index) {
    Outcome *outcome = &file.outcomes[index];
    if (outcome->shader || outcome->failure) return *outcome;
    size_t before = bytes_held(library);
    Error error = {0};
    outcome->shader = bundle_read_shader(file.bundle, index, file.key->short_path, &library->region, &error);
    if (!outcome->shader) outcome->failure = keep_failure(library, file.key, &error);
    charge(library, before, outcome->failure);
    return *outcome;
}

// Neither part is set if there is no such shader.
static Outcome look_up(ShaderLibrary *library, const char *bundle, const char *name, const Bundle **opened) {
    // A bundle for Windows alone is never drawn, so one that cannot be read need not stop the mod.
    static const ModShader unreadable = {.is_unreadable = true};
    const File *file = find_file(library->files, bundle, name, GLSL_EXTENSION);
    if (!file) file = shader_bundle_for_opengl(library->files, bundle);
    bool is_for_windows = !file;
    if (!file) file = find_file(library->files, bundle, "windows", "");
    if (!file) return (Outcome){0};
    ShaderFile read = file_of(library, file);
    if (!read.bundle) return is_for_windows ? (Outcome){.shader = &unreadable} : read.outcome;
    *opened = read.bundle;
    int index = bundle_find(read.bundle, name);
    return index >= 0 ? shader_of(library, read, index) : (Outcome){0};
}

bool shader_library_has(ShaderLibrary *library, const char *bundle, const char *name) {
    const Bundle *opened;
    const ModShader *shader = look_up(library, bundle, name, &opened).shader;
    return shader && shader->pass_count > 0;
}

const ModShader *shader_library_find(ShaderLibrary *library, const char *bundle, const char *name,
                                     Error *error) {
    const Bundle *opened = NULL;
    Outcome outcome = look_up(library, bundle, name, &opened);
    if (!has_room(library, error)) return NULL;
    if (outcome.failure)
        error_set(error, "%s", outcome.failure);
    else if (!outcome.shader)
        explain_missing(library, bundle, name, opened, error);
    return outcome.shader;
}
