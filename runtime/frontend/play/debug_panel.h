// CYF's debugger: a small panel with the last DEBUG lines. It opens by itself for the first of them.
#pragma once

#include "frontend/display/canvas.h"
#include "session/session.h"

typedef struct DebugPanel {
    bool is_open, has_opened;
    ptrdiff_t lines_seen;
} DebugPanel;

static inline bool debug_panel_is_visible(const DebugPanel *panel, const Session *session) {
    return panel->is_open && !session->context->debug_panel.disabled;
}

void debug_panel_draw(DebugPanel *panel, Canvas *canvas, const Session *session);
