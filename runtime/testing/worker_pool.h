// Worker processes that do jobs. A worker does many in turn; one that crashes or hangs loses only the job in
// hand, and is replaced. The parent runs none of a mod's code.
#pragma once

#include "testing/fields.h"
#include "testing/test_plan.h"

typedef struct WorkerPool WorkerPool;

// Runs in a worker, and fills in the result.
typedef void JobFunction(TestPlan *plan, const cJSON *job, cJSON *result);
// Runs in the parent. A lost job's result is a failure with no place.
typedef void ResultListener(void *user, const cJSON *job, const cJSON *result);

// Call it before the command has any effect: see process_resume_child.
NEVER_NULL WorkerPool *worker_pool_create(TestPlan *plan, JobFunction *do_job);
void worker_pool_destroy(WorkerPool *worker_pool);

// Does an array of jobs. The listener hears of them in that order, however many workers there are. Each
// result also has the "seconds" that it took.
void worker_pool_run(WorkerPool *worker_pool, const cJSON *jobs, ResultListener *listen, void *user);
