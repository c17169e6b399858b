// The .cases files: a script, inputs and the expected log. tests/README.md describes them.
#pragma once

#include "base/buffer.h"

typedef struct Section {
    char *kind, *argument; // "frame", "2"
    Buffer body;
} Section;

typedef struct Case {
    char *name; // "topic: what it shows"
    char *place;
    Section *sections; // stb_ds array
} Case;

// Adds the cases of every .cases file in the folder to an stb_ds array.
void cases_read(const char *folder, Case **cases);
void cases_free(Case *cases);

// NULL if the case has none.
const Section *case_section(const Case *test, const char *kind);

// Writes the case's mod into the running test's folder, and returns its path.
const char *case_write_mod(const Case *test);
