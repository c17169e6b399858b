// The sprites, bars, texts and sounds that the battle makes for itself. A damaged image or a passed limit
// fails the battle here, so that callers can finish the frame without checking.
#pragma once

#include "battle/battle.h"
#include "scene/scene.h"
#include "text/text.h"

// Pivots and anchors.
#define BOTTOM_LEFT ((Vec2){0, 0})
#define BOTTOM_CENTRE ((Vec2){0.5F, 0})
#define CENTRE_LEFT ((Vec2){0, 0.5F})
#define CENTRE ((Vec2){0.5F, 0.5F})
#define TOP_LEFT ((Vec2){0, 1})
#define TOP_CENTRE ((Vec2){0.5F, 1})

// Puts the node's `pivot` at `offset` from its parent's `anchor`.
void builtin_place(Node *node, Vec2 pivot, Vec2 anchor, Vec2 offset);

// An empty rectangle stands in after a failure.
NEVER_NULL Sprite *builtin_sprite(Battle *battle, Node *parent, const char *image);
void builtin_set_image(Battle *battle, Sprite *sprite, const char *image);
void builtin_animate(Battle *battle, Sprite *sprite, const char *const *images, int count, float frame_time);

// NULL after a failure.
Bar *builtin_bar(Battle *battle, Node *parent, Vec2 size);

// Scripts can remove any text, so look the result up with texts_find at each use.
Handle builtin_text(Battle *battle, TextKind kind, Node *parent, Vec2 anchor, Vec2 offset);
void builtin_set_font(Battle *battle, Text *text, const char *font);
void builtin_remove_text(Battle *battle, Handle text);

void builtin_sound(Battle *battle, const char *name, float volume);

// Whether Confirm may turn the page: it is fully typed, or has said [finished].
static inline bool page_awaits_confirm(const Text *text) {
    return text_page_is_complete(text) || text_advance_requests(text) & ADVANCE_ON_CONFIRM;
}
