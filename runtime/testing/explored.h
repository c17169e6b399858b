// Which of a mod's waves and ACT commands --explore has reached.
#pragma once

#include "testing/job.h"
#include "testing/test_plan.h"

// The name of a monster's command. The caller frees it.
NEVER_NULL char *explored_command(const char *monster_file, const char *label);

// Adds a copy of the name to one of an Explored's sets, unless it is there.
void explored_add(char ***set, const char *name);
void explored_merge(Explored *explored, const Explored *other);
void explored_free(Explored *explored);

// These give stb_ds arrays, for strings_free. Commands include those that monsters' scripts spell out, even
// if no menu offered them.
char **explored_missed_waves(const Explored *explored, const TestedMod *mod);
char **explored_missed_commands(Explored *explored, const TestedMod *mod, const Limits *limits);
