// Notices when a mod's files have been saved. It looks at names, sizes and times rather than holding files
// open, so it makes no difference whether an editor overwrites a file or renames a new one over it.
#pragma once

#include "files/changes.h"
#include "frontend/play/error_screen.h"
#include "session/session.h"

// Start from `Watch watch = {0};`.
typedef struct Watch {
    const char *other_file;  // optional: one outside the mod, which counts as used from the start
    uint64_t loaded, latest; // stamps of all the files
    FileStamp *files;        // as loaded
    double next_poll;
    struct {
        char *key;
        uint64_t value;
    } * scripts; // stb_ds map: the hash of each Lua file that is known not to hold a new syntax error
} Watch;

typedef struct FileChanges {
    int first_use; // the first frame on which the battle used any of the files; or NEVER
    bool files_came_or_went, has_script;
} FileChanges;

void watch_begin(Watch *watch, Session *session, const char *other_file);
void watch_end(Watch *watch);

// True once for each change, when the files have stopped changing. Call it as often as you like.
bool watch_poll(Watch *watch, const Session *session, FileChanges *changes);

// Parses the scripts that have changed, so that a syntax error shows at once even in a wave that has not run
// yet.
bool watch_check_syntax(Watch *watch, const SessionSetup *setup, ErrorView *error_view);
