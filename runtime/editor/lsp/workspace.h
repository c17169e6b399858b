// The scripts that are open in the editor, and the mods that they belong to.
#pragma once

#include "files/files.h"

typedef struct WorkspaceOptions {
    const char *user_defaults; // may be NULL
    Limits limits;
    bool detects_profile;
    Profile profile; // otherwise
} WorkspaceOptions;

// What decoding an image, sound or font showed, while the file stays as it was.
typedef struct Verdict {
    uint64_t stamp;
    bool is_bad;
} Verdict;

typedef struct OpenMod {
    char *folder;
    Profile profile;
    bool has_profile;
    bool needs_check, needs_decoding;
    struct {
        char *key; // a short path
        Verdict value;
    } * verdicts;
    char **flagged; // the URIs for which the editor now shows findings; an stb_ds array
} OpenMod;

typedef struct Document {
    char *uri, *text;
    int version;
    OpenMod *mod;
    char *short_path; // in the mod
} Document;

typedef struct Workspace {
    WorkspaceOptions options;
    Document *documents; // these two are stb_ds arrays
    OpenMod **mods;
} Workspace;

void workspace_free(Workspace *workspace);

// NULL for a file that is not in a mod's Lua folder. A Document lasts until the next is opened or closed.
Document *workspace_open(Workspace *workspace, const char *uri);
void workspace_close(Workspace *workspace, const char *uri);
// Each gives NULL if it is not open.
Document *workspace_find(const Workspace *workspace, const char *uri);
Document *workspace_find_in_mod(const Workspace *workspace, const OpenMod *mod, const char *short_path);

void document_set_text(Document *document, const char *text, int version);
// For when any of its files may have changed on disk.
void open_mod_refresh(OpenMod *mod);

// A view of the mod as it now is on disk, under its profile. The caller closes it.
Files *workspace_view(const Workspace *workspace, OpenMod *mod, Error *error);
// Where a file of that view really is. The caller frees the path.
NEVER_NULL char *open_mod_real_path(const OpenMod *mod, Files *files, const File *file);
