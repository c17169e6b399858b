// Worker processes that do jobs. A worker does many in turn; one that crashes or hangs loses only its current
// job, and is replaced. The parent runs none of a mod's code.
#pragma once

#include "testing/job.h"
#include "testing/test_plan.h"

typedef struct WorkerPool WorkerPool;

// Runs in a worker, and fills in the result.
typedef void JobFunction(TestPlan *plan, const Job *job, JobResult *result);
// Runs in the parent. A lost job's result is a failure with no place. The result is freed afterwards, so to
// keep a part of it, move that out.
typedef void ResultListener(void *user, const Job *job, JobResult *result);

// Call it before the command has any effect: see process_resume_child.
NEVER_NULL WorkerPool *worker_pool_create(TestPlan *plan, JobFunction *do_job);
void worker_pool_destroy(WorkerPool *pool);

// Does an stb_ds array of jobs. The listener gets their results in that order, however many workers there
// are.
void worker_pool_run(WorkerPool *pool, const Job *jobs, ResultListener *listen, void *user);
