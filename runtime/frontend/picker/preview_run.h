// A short headless run of an encounter, which gives the picker a picture of it and a list of what it lacks.
#pragma once

#include "session/session.h"

enum { THUMBNAIL_WIDTH = SCREEN_WIDTH / 2, THUMBNAIL_HEIGHT = SCREEN_HEIGHT / 2 };

typedef struct PreviewResult {
    uint8_t *thumbnail; // RGBA; NULL if the battle showed nothing
    char *missing;      // such as "music, shaders"; empty if nothing is
    bool is_whole;      // the scripts have been checked too, which may add to that
} PreviewResult;

// This may take seconds, so it reports twice: with the picture, and once it is whole. Nothing that the mod
// saves is kept.
void preview_run(const SessionSetup *setup, void (*report)(void *user, const PreviewResult *result),
                 void *user);
void preview_result_free(PreviewResult *result);
