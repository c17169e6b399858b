// Worker processes that do jobs. A worker does many in turn; one that crashes or hangs loses only the job in
// hand, and is replaced. The parent runs none of a mod's code.
#pragma once

#include "app/testing/fields.h"
#include "app/testing/request.h"

typedef struct Crew Crew;

// Runs in a worker, and fills in the result.
typedef void JobFunction(Request *request, const cJSON *job, cJSON *result);
// Runs in the parent. A lost job's result is a failure with no place.
typedef void ResultListener(void *user, const cJSON *job, const cJSON *result);

// Call it before the command has any effect: see process_resume_child.
NEVER_NULL Crew *crew_create(Request *request, JobFunction *perform);
void crew_destroy(Crew *crew);

// Does an array of jobs. The listener hears of them in that order, however many workers there are. Each
// result also has the "seconds" that it took.
void crew_run(Crew *crew, const cJSON *jobs, ResultListener *listen, void *user);
