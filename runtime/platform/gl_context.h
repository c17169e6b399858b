// An OpenGL context that shows nothing, and so needs no window and on Linux no display. The system's
// libraries for it are loaded only by gl_context_create, and then stay. Use it from the main thread.
#pragma once

#include "base/error.h"

typedef struct GlContext GlContext;

// The newest version that the driver has. It lasts as long as the process, and does not survive a fork.
GlContext *gl_context_create(Error *error);
// OpenGL's calls go to this context until gl_context_leave, and then to the window's again if there is one.
bool gl_context_enter(GlContext *context, Error *error);
void gl_context_leave(GlContext *context);
