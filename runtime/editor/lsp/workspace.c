#include "editor/lsp/workspace.h"

#include "base/containers.h"
#include "editor/lsp/uri.h"
#include "files/path.h"
#include "platform/os.h"
#include "script/profile.h"
#include "session/installation.h"

static bool is_scripts_folder(const char *folder) {
    if (!utf8_equal_ignoring_case(path_name(folder), "Lua")) return false;
    FolderEntry *listing = os_list_folder(folder);
    bool has_encounters = false;
    FOR_EACH (entry, listing) has_encounters |= utf8_equal_ignoring_case(entry->name, "Encounters");
    os_free_listing(listing);
    return has_encounters;
}

// The folder of the mod whose Lua folder holds the file, or NULL. The caller frees it.
static char *find_mod_folder(const char *path) {
    char *folder = mem_string(path);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        bool is_found = is_scripts_folder(folder);
        *slash = '\0';
        if (is_found) return folder;
    }
    mem_free(folder);
    return NULL;
}

static OpenMod *ensure_mod(Workspace *workspace, const char *folder) {
    FOR_EACH (mod, workspace->mods)
        if (strcmp((*mod)->folder, folder) == 0) return *mod;
    OpenMod *mod = NEW(OpenMod);
    mod->folder = mem_string(folder);
    sh_new_strdup(mod->verdicts);
    arrput(workspace->mods, mod);
    return mod;
}

void open_mod_refresh(OpenMod *mod) {
    mod->has_profile = false;
    mod->needs_check = mod->needs_decoding = true;
}

Document *workspace_open(Workspace *workspace, const char *uri) {
    workspace_close(workspace, uri);
    char *path = uri_to_path(uri);
    char *folder = path && path_has_extension(path, ".lua") ? find_mod_folder(path) : NULL;
    Document *document = folder ? arraddnptr(workspace->documents, 1) : NULL;
    if (document) {
        *document = (Document){.uri = mem_string(uri),
                               .text = mem_string(""),
                               .mod = ensure_mod(workspace, folder),
                               .short_path = mem_string(path + strlen(folder) + 1)};
        open_mod_refresh(document->mod);
    }
    mem_free(path);
    mem_free(folder);
    return document;
}

static void free_document(Document *document) {
    mem_free(document->uri);
    mem_free(document->text);
    mem_free(document->short_path);
}

void workspace_close(Workspace *workspace, const char *uri) {
    Document *document = workspace_find(workspace, uri);
    if (!document) return;
    document->mod->needs_check = true;
    free_document(document);
    ptrdiff_t index = document - workspace->documents;
    arrdel(workspace->documents, index);
}

Document *workspace_find(const Workspace *workspace, const char *uri) {
    FOR_EACH (document, workspace->documents)
        if (strcmp(document->uri, uri) == 0) return document;
    return NULL;
}

Document *workspace_find_in_mod(const Workspace *workspace, const OpenMod *mod, const char *short_path) {
    FOR_EACH (document, workspace->documents)
        if (document->mod == mod && utf8_equal_ignoring_case(document->short_path, short_path))
            return document;
    return NULL;
}

void document_set_text(Document *document, const char *text, int version) {
    mem_free(document->text);
    document->text = mem_string(text);
    document->version = version;
    document->mod->needs_check = true;
}

void workspace_free(Workspace *workspace) {
    FOR_EACH (document, workspace->documents) free_document(document);
    FOR_EACH (mod, workspace->mods) {
        mem_free((*mod)->folder);
        shfree((*mod)->verdicts);
        strings_free((*mod)->flagged);
        mem_free(*mod);
    }
    arrfree(workspace->documents);
    arrfree(workspace->mods);
}

Files *workspace_view(const Workspace *workspace, OpenMod *mod, Error *error) {
    const WorkspaceOptions *options = &workspace->options;
    Files *files = installed_view(mod->folder, options->user_defaults, &options->limits, error);
    if (!files) return NULL;
    if (!mod->has_profile) mod->profile = options->detects_profile ? profile_detect(files) : options->profile;
    mod->has_profile = true;
    files_set_profile(files, mod->profile);
    return files;
}

char *open_mod_real_path(const OpenMod *mod, Files *files, const File *file) {
    if (path_after(file->path, files_mod_folder(files))) return path_join(mod->folder, file->short_path);
    char *relative = mem_format(path_after(file->path, "/Default") ? ".%s" : "lualib/%s", file->path);
    char *path = installed_path(relative), *resolved = os_absolute_path(path);
    mem_free(relative);
    if (resolved) mem_free(path);
    return resolved ? resolved : path;
}
