// Which of a mod's waves and ACT commands --explore has reached. A reach is a JSON object of three sets,
// which hold names as their keys: the scripts "loaded", and the commands "offered" and "chosen".
#pragma once

#include "files/files.h"
#include "testing/fields.h"

// The name of a monster's command. The caller frees it.
NEVER_NULL char *explored_command(const char *monster_file, const char *label);

void explored_note(cJSON *explored, const char *set, const char *name);
void explored_merge(cJSON *explored, const cJSON *other);

// These give stb_ds arrays, for strings_free. Commands include those that monsters' scripts spell out, even
// if no menu offered them.
char **explored_missed_waves(const cJSON *explored, Files *files);
char **explored_missed_commands(cJSON *explored, Files *files, const Limits *limits);
