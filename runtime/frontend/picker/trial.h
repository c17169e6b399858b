// A short headless run of an encounter, which gives the picker a picture of it and a list of what it lacks.
#pragma once

#include "session/session.h"

enum { THUMBNAIL_WIDTH = SCREEN_WIDTH / 2, THUMBNAIL_HEIGHT = SCREEN_HEIGHT / 2 };

typedef struct Trial {
    uint8_t *thumbnail; // RGBA; NULL if the battle showed nothing
    char *missing;      // such as "music, shaders"; empty if nothing is
} Trial;

// This may take seconds. Nothing that the mod saves is kept.
Trial trial_run(const SessionSetup *setup);
void trial_free(Trial *trial);

// Averages RGBA pixels down to that size. The caller frees the result.
NEVER_NULL uint8_t *shrink_pixels(const uint8_t *pixels, int width, int height, int new_width,
                                  int new_height);
