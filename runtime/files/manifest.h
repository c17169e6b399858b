// understudy.json, in which an author says what a mod is called and how it is to be run. The file is
// optional, and so is each of its fields.
#pragma once

#include "files/files.h"

#define MANIFEST_NAME "understudy.json"

typedef struct Manifest {
    // Each is NULL if it is left out or empty.
    char *title, *author, *description;
    char *encounter; // one that the mod has, spelled as files_encounters does

    bool has_profile; // false for "auto"
    Profile profile;

    Error warning; // about a field that means nothing; empty if there is none
} Manifest;

// A mod without the file has an empty manifest. A failure names the file, and leaves nothing to free.
bool manifest_read(Files *files, Manifest *manifest, Error *error);
void manifest_free(Manifest *manifest);
// Adds the text of the file for a new mod.
void manifest_write_new(const char *title, Buffer *out);

// Which of files_encounters' names a person means, or NULL. The exact spelling wins over one that differs in
// case, and ".lua" may be given.
const char *find_encounter_name(char *const *names, const char *wanted);
