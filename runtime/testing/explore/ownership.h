// Which monsters and waves belong to which encounter, going by the names that its scripts spell out.
#pragma once

#include "testing/test_plan.h"

// The scripts that other encounters name and the given ones do not, as an stb_ds array of paths in the mod,
// for strings_free. A script that nobody names is not among them, since its name may be computed.
char **scripts_of_other_encounters(const TestedMod *mod, char *const *encounters, const Limits *limits);
// The waves that an encounter's scripts name, as the same kind of array, leaving out lists at a script's top
// level such as `possible_attacks`. Those either come in ordinary turns, or are left over from the skeleton.
char **named_waves_of_encounter(const TestedMod *mod, const char *encounter, const Limits *limits);
