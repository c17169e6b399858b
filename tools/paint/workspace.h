// Everything that the recipes have made so far, and the writing of it to files.
#pragma once

#include "base/buffer.h"
#include "paint/face.h"

typedef struct Picture {
    char *name; // its path in the output folder, without an extension
    Canvas canvas;
    int zoom;   // how many times it is enlarged when saved; 0 for a part, which is not saved
    Buffer xml; // saved beside it unless empty
} Picture;

typedef struct Workspace {
    const char *source_folder;
    Picture *pictures; // the last is the one being drawn
    Face *faces;       // the last is the one being added to
    Pixel ink;
    Pixel palette[UINT8_MAX + 1]; // by the character that stands for it in rows of pixels
    int include_depth;
} Workspace;

// Return NULL if there is none of that name.
Picture *workspace_picture(const Workspace *workspace, const char *name);
Face *workspace_face(const Workspace *workspace, const char *name);

// Says why on standard error if it fails.
bool workspace_save(const Workspace *workspace, const char *folder);
void workspace_free(Workspace *workspace);
