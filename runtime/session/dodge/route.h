// Plans keys that lead the soul between the bullets of an earlier attempt, supposing that they would fly the
// same way again. It runs no frame, so a route is only a guess until it has been tried.
#pragma once

#include "session/dodge/frame_record.h"

// Where an attempt was hurt. A bullet that vanished as it hit is carried on in a straight line, since it
// would have flown on had it missed.
typedef struct HitMark {
    int first, end; // the records that it lasts, as indices
    Hazard hazard;
    Vec2 velocity;
} HitMark;

typedef struct RouteRequest {
    const FrameRecord *records; // stb_ds array
    int first, end;             // those to plan for
    const HitMark *marks;       // stb_ds array

    int step, first_step; // frames between chances to change keys
    Vec2 goal;            // where it would rather be: from 0 to 1 across the arena
    float pull;           // the cost of each frame and pixel away from there
} RouteRequest;

// An stb_ds array of the keys for each frame. Adds its work, in look-ups, to `*work`.
ButtonSet *route_plan(const RouteRequest *request, int64_t *work);
