// A node that shows an image. Move, order, hide and remove it through `&sprite->node`, and see node.h for how
// long the pointer lasts.
#pragma once

#include "assets/image.h"
#include "scene/node.h"

typedef struct Animation Animation;
typedef struct Bullet Bullet;

// Enemies and the player are safe from scripts' Remove.
typedef enum SpriteRole { ROLE_PLAIN, ROLE_BULLET, ROLE_ENEMY, ROLE_PLAYER, ROLE_LETTER } SpriteRole;

typedef enum MaskMode {
    MASK_OFF,
    MASK_BOX,
    MASK_SPRITE,
    MASK_STENCIL, // as MASK_SPRITE, but the sprite itself is not drawn
    MASK_INVERTED_SPRITE,
    MASK_INVERTED_STENCIL,
} MaskMode;

typedef enum LoopMode { LOOP_REPEAT, LOOP_ONE_SHOT, LOOP_ONE_SHOT_EMPTY } LoopMode;

typedef struct Sprite {
    Node node;
    const Image *image;     // NULL is plain white
    const Image *stand_in;  // writable: if set, it is drawn in place of `image`, and nothing else sees it
    const char *image_name; // writable: as last given; lasts as long as the scene
    Rect source;            // the part of the image that is stretched over the sprite, in texels
    Vec2 image_size;
    Vec2 scale;
    float rotation; // as last set, from 0 up to 360; a turning parent leaves it alone
    Color color;    // writable; clamped only when drawn
    float depth;    // writable: `absz`, which affects nothing
    Vec2 heading;   // where `rotation` turns the x axis, unless it is 0

    uint8_t role;      // a SpriteRole
    uint8_t mask;      // writable: a MaskMode, which applies to the descendants
    uint8_t loop_mode; // a LoopMode
    bool is_blank;     // writable: it is not drawn, though its children are

    int character_number; // of a letter

    Bullet *bullet;        // the one it shows now, if any
    Animation *animation;  // NULL if never animated
    Handle shader;         // unset until asked for
    const char *call_site; // "file:line" that made it, if the scene records them

    // Letters only.
    Vec2 nudge; // writable, even while painting: added on the screen when drawn, and seen by nothing else
} Sprite;

// Pivot and anchor start at the centre, and the offset at zero.
// NULL if the image is missing or there are too many sprites.
Sprite *sprite_create(Node *parent, const char *image, Error *error);
// A rectangle of one colour. Its image counts as 1 by 1, so its scale is its size.
NEVER_NULL Sprite *sprite_create_plain(Node *parent, Vec2 size, Color color);
// One glyph of a font's sheet, with its pivot at the bottom left. `character` is copied.
NEVER_NULL Sprite *sprite_create_letter(Node *text, const Image *sheet, Rect glyph, const char *character,
                                        int character_number);
// node_destroy for a sprite. NULL is ignored.
void sprite_destroy(Sprite *sprite);
// Gives it a new sprite's looks, but for its image. Follow it with sprite_show or sprite_set_scale.
void sprite_reset(Sprite *sprite);
void sprite_set_role(Sprite *sprite, SpriteRole role);

// NULL unless the node is a sprite.
static inline Sprite *node_as_sprite(const Node *node) {
    return node && node->kind == NODE_SPRITE ? (Sprite *)node : NULL;
}

// NULL gives nil.
static inline Value sprite_value(const Sprite *sprite) {
    return sprite ? value_object(OBJECT_SPRITE, sprite->node.handle) : value_nil();
}

// Each of these also puts the sprite back at its own rotation, discarding any that it inherited.
bool sprite_set_image(Sprite *sprite, const char *name, Error *error);
void sprite_show(Sprite *sprite, const Image *image);
void sprite_set_scale(Sprite *sprite, Vec2 scale);
void sprite_set_rotation(Sprite *sprite, float degrees);
// Scales it to a size in pixels.
void sprite_set_size(Sprite *sprite, Vec2 size);

// The angles as scripts read them, which depends on the scene's `reports_true_angles`.
float sprite_reported_rotation(const Sprite *sprite);
float sprite_local_rotation(const Sprite *sprite);
void sprite_set_local_rotation(Sprite *sprite, float degrees);

// A script's Remove, which refuses enemies and the player.
bool sprite_remove(Sprite *sprite, Error *error);
// `isactive`, which QUIRK_INVERTED_ISACTIVE inverts.
bool sprite_reports_active(const Scene *scene, const Sprite *sprite);

// Where the middle of its picture is on the screen.
Vec2 sprite_screen_centre(const Sprite *sprite);
