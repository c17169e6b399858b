// What the bindings of sprites, bullets, texts and generic objects share: their place in the scene's tree.
#pragma once

#include "battle/battle.h"
#include "scene/scene.h"
#include "script/api/declarations.h"

// name, childIndex, childCount and GetParent.
extern const ApiMember tree_members[];
// SetParent, GetChild and GetChildren, which text does without.
extern const ApiMember family_members[];
// The part of the sprite class that is in animation_api.c.
extern const ApiMember animation_members[];

// The node behind a sprite, bullet, text or generic object. NULL for any other value, or one that is gone.
Node *api_node(ApiCall *call, Value object);
// Fails if `parent` has no node, or if only one of the two is a letter.
bool api_set_parent(ApiCall *call, Node *node, Value parent);
// Defined with the text class. NULL once the text is removed.
Node *api_text_node(const void *text_item);

// The index of a name in a list, ignoring case. If it is absent: -1, and an error that lists the choices.
int api_choose(ApiCall *call, const char *what, const char *name, const char *const *choices, int count);

static inline Scene *api_scene(const ApiCall *call) {
    return call->battle->scene;
}

// Gives the sprite the image that the first argument names.
void api_set_image(ApiCall *call, Sprite *sprite);

// CreateBar, or CreateBarWithSprites if the third argument is a string.
Value api_create_either_bar(ApiCall *call);
