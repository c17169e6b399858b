// One battle of --explore, inside a worker. A job has a "mod", an "encounter" and the "number" of its seed.
#pragma once

#include "app/testing/fields.h"
#include "app/testing/request.h"

// Lets a bot play. Beside any failure, the result has the scripts that were "loaded", and the ACT commands
// that were "offered" and "chosen", as reach_command names them.
void expedition_play(Request *request, const cJSON *job, cJSON *result);
// Plays it again, then leaves a screenshot and the shortest replay found that fails at the same place.
void expedition_shorten(Request *request, const cJSON *job, cJSON *result);
