// The battle's DEBUG lines and warnings, above a prompt that runs Lua in any of its scripts.
#pragma once

#include "frontend/display/canvas.h"
#include "frontend/play/line_editor.h"
#include "session/session.h"

// A line that is the console's own, not the log's.
typedef struct ConsoleLine {
    char *text;
    Color color;
    int frame;
    ptrdiff_t follows; // this many lines of the log
} ConsoleLine;

// Start from `Console console = {0};`.
typedef struct Console {
    bool is_open;
    LineEditor editor;
    ConsoleLine *lines; // stb_ds array
    char *hint;         // the names that Tab could not choose between
    int script;         // which of the running ones the prompt is for
    int scroll;         // lines hidden below
} Console;

void console_free(Console *console);

// Takes a key or a character. Returns a line once it has been entered.
const char *console_take(Console *console, const Session *session, Window *window, const WindowEvent *event);
// Runs it as part of the session's recording. The reply also goes to standard error. Returns the script that
// it ran in, or 0 if it failed.
ScriptId console_run(Console *console, Session *session, const char *line);
// For a rewind, which takes back what was typed after that frame.
void console_forget_after(Console *console, int frame);

void console_draw(const Console *console, Canvas *canvas, const Session *session);
