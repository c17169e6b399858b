// What a failure leaves behind, in a folder of --output that is named after the mod.
#pragma once

#include "testing/fields.h"
#include "testing/test_plan.h"

// A path without an extension, which the caller frees. Only the letters and digits of the names are used.
NEVER_NULL char *artefact_stem(const TestPlan *plan, const TestedMod *mod, const char *group,
                               const char *name);
// Removes what an earlier run left there, or a link that a downloaded mod has put in its place.
void artefacts_clear(const char *stem);

// These add each file's path to the result's "artefacts", or else why it could not be written to its "notes".
void artefacts_save_battle(Session *session, const char *stem, cJSON *result);
// The pixels fill the screen.
void artefacts_save_difference(const uint8_t *pixels, const char *stem, cJSON *result);

// Adds to a list in a result, making it if need be.
void add_to_list(cJSON *result, const char *list, const char *text);
