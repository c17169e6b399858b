#include "app/pack/mod_zip.h"

#include "base/containers.h"
#include "files/path.h"

// Backups, what the program's other commands leave, and earlier packs, wherever they were written.
static const char *const litter_endings[] = {"~",    ".bak",    ".orig", ".rej",  ".swp",           ".swo",
                                             ".tmp", ".replay", ".zip",  ".lcov", ".code-workspace"};
// Deflating these gains little, and a stored entry can be read from the middle.
static const char *const media_endings[] = {".png", ".jpg", ".jpeg", ".gif", ".ogg", ".wav"};

static bool ends_in_any(const char *path, const char *const *endings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (path_has_extension(path, endings[i])) return true;
    return false;
}

static bool is_for_players(const char *path) {
    const char *name = path_name(path);
    bool is_hidden = path[0] == '.' || strstr(path, "/.");
    bool is_autosave = name[0] == '#' && path_has_extension(name, "#");
    return !is_hidden && !is_autosave && !path_after(path, "Tests") && !path_after(path, "test-results") &&
           !ends_in_any(path, litter_endings, COUNT_OF(litter_endings));
}

const File **files_for_players(Files *files) {
    const File **all = files_list_all(files, FILES_MOD), **kept = NULL;
    FOR_EACH (file, all)
        if (is_for_players((*file)->short_path)) arrput(kept, *file);
    arrfree(all);
    return kept;
}

void mod_zip_add(const ModZip *zip, const char *path, const void *bytes, size_t length) {
    char *whole_path = path_join(zip->folder, path);
    if (ends_in_any(path, media_endings, COUNT_OF(media_endings)))
        zip_writer_store(zip->writer, whole_path, bytes, length);
    else
        zip_writer_add(zip->writer, whole_path, bytes, length);
    mem_free(whole_path);
}

bool mod_zip_copy(const ModZip *zip, const File *file, const char *path, Error *error) {
    Buffer bytes = {0};
    bool was_read = files_read(zip->files, file, &bytes, error);
    if (was_read) mod_zip_add(zip, path, buffer_text(&bytes), bytes.length);
    buffer_free(&bytes);
    return was_read;
}

bool mod_zip_add_own_files(const ModZip *zip, Error *error) {
    const File **own = files_for_players(zip->files);
    bool ok = true;
    FOR_EACH (file, own) ok = ok && mod_zip_copy(zip, *file, (*file)->short_path, error);
    arrfree(own);
    return ok;
}
