// Carries out a recipe: a file of drawing commands, which tools/defaults/pictures/README.md describes.
#pragma once

#include "paint/workspace.h"

// `name` is relative to the workspace's source folder. Returns false if it cannot be read.
bool recipe_run(Workspace *workspace, const char *name);
