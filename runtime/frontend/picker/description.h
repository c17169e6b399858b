// What a mod says about itself, in its manifest and its README.
#pragma once

#include "files/manifest.h"

typedef struct Description {
    Manifest manifest; // empty if it cannot be read
    char *readme;      // as plain text; NULL if there is none
    char *summary;     // the manifest's description, or else the README's first paragraph; or NULL
} Description;

Description description_read(Files *files);
// Empty if the mod cannot be read.
Description description_of(const char *mod_path);
void description_free(Description *description);
