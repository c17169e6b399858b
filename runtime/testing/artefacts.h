// What a failure leaves behind, in a folder of --output that is named after the mod.
#pragma once

#include "testing/job.h"
#include "testing/test_plan.h"

// A path without an extension, which the caller frees. Only the letters and digits of the names are used.
NEVER_NULL char *artefact_stem(const TestPlan *plan, const TestedMod *mod, const char *group,
                               const char *name);
// Removes what an earlier run left there, or a link that a downloaded mod has put in its place.
void artefacts_clear(const char *stem);

// These give the file's path, which the caller frees; or NULL, and the result a note of why. Pixels fill the
// screen.
char *artefacts_save_replay(Session *session, const char *stem, JobResult *result);
char *artefacts_save_picture(const uint8_t *pixels, const char *stem, JobResult *result);

// These give the result each file's path, or else a note of why it could not be written.
void artefacts_save_battle(Session *session, const char *stem, JobResult *result);
void artefacts_save_difference(const uint8_t *pixels, const char *stem, JobResult *result);
