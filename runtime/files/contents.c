// A mod or the defaults as a whole: what files there are, and their hash.
#include "files/view.h"

#include "base/containers.h"
#include "base/digest.h"

static Entry *top_of(Files *files, FilesPart part) {
    if (part == FILES_SCRIPTS) return tree_find(&files->tree, files->mod, "Lua");
    return part == FILES_MOD ? files->mod : files->defaults;
}

static void collect(Files *files, Entry *folder, const File ***all) {
    Entry **children = tree_children(&files->tree, folder);
    FOR_EACH (child, children) {
        if ((*child)->shipped_kind == PATH_FILE) arrput(*all, &(*child)->shipped.file);
        if ((*child)->shipped_kind == PATH_FOLDER) collect(files, *child, all);
    }
}

const File **files_list_all(Files *files, FilesPart part) {
    const File **all = NULL;
    Entry *top = top_of(files, part);
    if (top) collect(files, top, &all);
    return all;
}

uint64_t files_hash(Files *files, FilesPart part) {
    const File **all = files_list_all(files, part);
    Digest digest = {0};
    Buffer bytes = {0};
    FOR_EACH (file, all) {
        const char *path = (*file)->short_path;
        if (path_after(path, "Tests")) continue;
        buffer_truncate(&bytes, 0);
        path_fold(&bytes, path, strlen(path));
        buffer_add_char(&bytes, '\0');
        digest_int(&digest, files_read(files, *file, &bytes, NULL));
        digest_bytes(&digest, bytes.data, bytes.length);
    }
    buffer_free(&bytes);
    arrfree(all);
    return digest.hash;
}

char *files_real_path(const File *file) {
    const Source *source = file_entry(file)->sources;
    if (file->is_written || !source) return NULL;
    char *path = path_join(volume_real_path(source->volume), source->path),
         *real_path = os_absolute_path(path);
    mem_free(path);
    return real_path;
}
