// Finds a mod's mistakes without running it, from its syntax trees and the API's declarations.
//
// An error is a fault that the engine is sure to run into. Whatever may be dead code, may be caught, or is
// forgiven is a warning. Where the mod may have given a name a meaning of its own, nothing is said.
#pragma once

#include "files/files.h"

// What an editor knows better than the disk does. Each function is optional.
typedef struct CheckHooks {
    const char *(*unsaved_text)(void *user, const File *script); // NULL to have the file read
    bool (*should_decode)(void *user, const File *file);         // an image, sound or font
    void *user;
} CheckHooks;

typedef struct CheckOptions {
    Profile profile;
    bool is_portable;      // also find what runs here but would fail in CYF
    bool will_be_packed;   // by `pack --portable`, which adds our libraries, fonts and a Sprites folder
    const char *encounter; // the only one whose faults are errors; NULL for all of them
    bool lists_all;        // each use of an unset global, and each finding in a file that nothing loads
    const Limits *limits;
    CheckHooks hooks;
} CheckOptions;

#define FINDING_UNPORTABLE "not-portable"

typedef struct Finding {
    bool is_error;
    const char *kind;    // "missing-sprite"; docs/check.md lists them
    const char *file;    // relative to the mod; empty if it concerns the whole mod
    int line, column;    // 0 when there is none
    const char *message; // which ends by giving the nearest name, if there is one
    const char *nearest; // or NULL
    int folded;          // how many more of its file's findings it stands for
} Finding;

typedef struct CheckReport {
    Finding *findings; // stb_ds array, in order of place
    int errors, warnings, scripts;
    Region region; // holds the strings
} CheckReport;

CheckReport check_mod(Files *files, const CheckOptions *options);
void check_report_free(CheckReport *report);
