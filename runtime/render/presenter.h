// A window that shows draw lists, by whichever back end suits the machine. It holds on to nothing of a list
// or its images after a call, so it can outlive any battle.
#pragma once

#include "platform/window.h"
#include "render/frame.h"
#include "scene/draw_list.h"

typedef enum Backend {
    BACKEND_AUTO, // OpenGL, unless it is missing, older than 3.3, or emulated and so slower than software
    BACKEND_OPENGL,
    BACKEND_SOFTWARE,
} Backend;

// "auto", "opengl" or "software".
const char *backend_name(Backend backend);
bool backend_from_name(const char *name, Backend *backend, Error *error);

typedef struct Presenter Presenter;

// Fails with no display, or if BACKEND_OPENGL cannot be had.
Presenter *presenter_open(const WindowOptions *options, Backend backend, Error *error);
// Closes the window too.
void presenter_close(Presenter *presenter);

Window *presenter_window(const Presenter *presenter);
// Never BACKEND_AUTO.
Backend presenter_backend(const Presenter *presenter);

// Call it every frame: when the window already shows this picture it draws nothing, and returns false.
// `overlay` is as for software_draw.
bool presenter_show(Presenter *presenter, const DrawList *list, const DrawList *overlay);
// What was last shown, at its logical size; empty before that. It lasts until the presenter's next call.
NEVER_NULL const Frame *presenter_capture(Presenter *presenter);
// Why one of the mod's shaders in that picture did not compile, or NULL. It lasts until anything is next
// drawn.
const char *presenter_shader_failure(const Presenter *presenter);
