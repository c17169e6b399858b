// Carries out a recipe: a file of drawing commands, which ../pictures/README.md describes.
#pragma once

#include "defaults/paint/studio.h"

// `name` is relative to the studio's source folder. Returns false if it cannot be read.
bool recipe_run(Studio *studio, const char *name);
