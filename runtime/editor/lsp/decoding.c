#include "assets/verify.h"
#include "base/containers.h"
#include "base/digest.h"
#include "editor/lsp/features.h"
#include "files/path.h"
#include "platform/os.h"

static void stamp_file(Digest *digest, const OpenMod *mod, const File *file) {
    if (!file) return;
    char *path = path_join(mod->folder, file->short_path);
    PathInfo info = os_path_info(path);
    digest_int(digest, info.size);
    digest_int(digest, info.modified);
    mem_free(path);
}

// An image or a font is read together with the XML or PNG beside it.
static uint64_t stamp_asset(const OpenMod *mod, Files *files, const File *file) {
    Digest digest = {0};
    stamp_file(&digest, mod, file);
    stamp_file(&digest, mod,
               files_find_sibling(files, file, path_has_extension(file->path, ".png") ? ".xml" : ".png"));
    return digest.hash;
}

bool is_known_bad(OpenMod *mod, const File *file) {
    return shget(mod->verdicts, file->short_path).is_bad;
}

static void decode_if_changed(OpenMod *mod, Files *files, const File *file, const Limits *limits) {
    Verdict old = shget(mod->verdicts, file->short_path), verdict = {.stamp = stamp_asset(mod, files, file)};
    if (verdict.stamp == old.stamp) return;
    verdict.is_bad = asset_seems_bad(files, file, limits);
    shput(mod->verdicts, file->short_path, verdict);
    mod->needs_check |= verdict.is_bad && !old.is_bad;
}

void decode_assets(const Workspace *workspace, OpenMod *mod, bool (*should_pause)(void *), void *user) {
    Files *files = workspace_view(workspace, mod, NULL);
    const File **all = files ? files_list_all(files, FILES_MOD) : NULL;
    ptrdiff_t done = 0;
    while (done < arrlen(all) && !should_pause(user))
        decode_if_changed(mod, files, all[done++], &workspace->options.limits);
    mod->needs_decoding = done < arrlen(all);
    arrfree(all);
    files_close(files);
}
