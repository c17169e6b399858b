// Bullets as the search remembers them: their shapes, and what it has learnt of which ones hurt. This is only
// a guide, since the mod decides what hurts. Nothing here points into the battle.
#pragma once

#include "scene/scene.h"

// In pixels. The search sees no gain in keeping further than this from a bullet.
enum { SAFE_DISTANCE = 14 };

// Blue and orange bullets hurt only in one of these.
typedef enum Motion { MOTION_STILL, MOTION_MOVING, MOTION_COUNT } Motion;

typedef enum Threat { THREAT_NONE, THREAT_POSSIBLE, THREAT_CERTAIN } Threat;

// Bullets with the same image and about the same colour are taken to follow the same rule.
typedef struct HazardKind HazardKind;

// Start from `HazardKinds kinds = {0};`.
typedef struct HazardKinds {
    struct ImageEntry *images; // stb_ds map
} HazardKinds;

typedef struct Hazard {
    Vec2 centre;
    Vec2 reach; // how near the soul's centre may come, on each axis, before the boxes overlap
    Handle bullet;
    HazardKind *kind; // NULL if it stands for damage that no bullet explains

    // For a pixel-perfect bullet; otherwise `outline` is NULL.
    const struct Outline *outline;
    Vec2 turn, scale; // the first is the cosine and sine of its rotation
} Hazard;

// An stb_ds array of the bullets near an area, where the next frame will test them.
Hazard *hazards_observe(HazardKinds *kinds, const Scene *scene, Rect area);
void hazard_kinds_free(HazardKinds *kinds);

// The gap in pixels between it and a soul at this place; negative if they overlap. Exact for a box, and good
// to two pixels for a pixel-perfect bullet.
float hazard_clearance(const Hazard *hazard, Vec2 soul);

Threat hazard_threat(const Hazard *hazard, Motion motion);
// Notes what came of touching it.
void hazard_learn(const Hazard *hazard, Motion motion, bool hurt);
