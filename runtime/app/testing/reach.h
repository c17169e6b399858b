// Which of a mod's waves and ACT commands --explore has reached. A reach is a JSON object of three sets,
// which hold names as their keys: the scripts "loaded", and the commands "offered" and "chosen".
#pragma once

#include "app/testing/fields.h"
#include "files/files.h"

// The name of a monster's command. The caller frees it.
NEVER_NULL char *reach_command(const char *monster_file, const char *label);

void reach_note(cJSON *reach, const char *set, const char *name);
void reach_merge(cJSON *reach, const cJSON *other);

// These give stb_ds arrays, for strings_free. Commands include those that monsters' scripts spell out, even
// if no menu offered them.
char **reach_missed_waves(const cJSON *reach, Files *files);
char **reach_missed_commands(cJSON *reach, Files *files, const Limits *limits);
