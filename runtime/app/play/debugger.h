// CYF's debugger: a small panel with the last DEBUG lines. It opens by itself for the first of them.
#pragma once

#include "app/session/session.h"
#include "app/ui/canvas.h"

typedef struct DebuggerPanel {
    bool is_open, has_opened;
    ptrdiff_t lines_seen;
} DebuggerPanel;

static inline bool debugger_is_visible(const DebuggerPanel *panel, const Session *session) {
    return panel->is_open && !session->context->debugger.disabled;
}

void debugger_draw(DebuggerPanel *panel, Canvas *canvas, const Session *session);
