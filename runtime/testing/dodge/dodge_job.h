// One battle of --dodge, inside a worker.
#pragma once

#include "testing/job.h"
#include "testing/test_plan.h"

// Lets the dodging bot play. The result has any failure of the mod, and a record of each wave.
void dodge_job_play(TestPlan *plan, const Job *job, JobResult *result);

// Adds a record to the one with the same name in an stb_ds array, taking over or freeing all that it owns. Of
// their two examples the more useful is kept, and the other's files are removed.
void wave_records_add(WaveRecord **records, WaveRecord record);
