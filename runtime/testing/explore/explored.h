// Which of a mod's waves and ACT commands --explore has reached.
#pragma once

#include "testing/job.h"
#include "testing/test_plan.h"

// The name of a monster's command. The caller frees it.
NEVER_NULL char *explored_command(const char *monster_file, const char *label);

bool explored_has(char *const *set, const char *name);
// Adds a copy of the name to one of an Explored's sets, unless it is there.
void explored_add(char ***set, const char *name);
// Adds those that the battle has played.
void explored_note_waves(Explored *explored, const Session *session);
void explored_merge(Explored *explored, const Explored *other);
void explored_free(Explored *explored);

// Prints the waves that these battles of one mod never reached, and perhaps the commands, leaving out what
// belongs to its other encounters. Commands include those that monsters' scripts spell out, even if no menu
// offered them.
void explored_print_missed(Explored *explored, const TestPlan *plan, const Job *battles, bool lists_commands);
