#include "battle/soul.h"

#include "base/quirks.h"
#include "battle/arena.h"
#include "battle/builtin.h"
#include "input/input.h"

#include <math.h>

enum { DEFAULT_SPEED = 120, HITBOX_INSET = 4 };

#define BLINK_SECONDS 0.18F
#define STARTING_POSITION ((Vec2){48, 25})

void soul_build(Battle *battle) {
    Soul *soul = battle->soul;
    soul->speed = DEFAULT_SPEED;
    soul->sprite = builtin_sprite(battle, battle->scene->root, "ut-heart");
    soul->sprite->color = COLOR_RED;
    sprite_set_role(soul->sprite, ROLE_PLAYER);
    layers_fill_slot(battle->scene, SLOT_PLAYER, &soul->sprite->node);
    builtin_place(&soul->sprite->node, CENTRE, BOTTOM_LEFT, STARTING_POSITION);
}

void soul_start(Battle *battle) {
    Vec2 size = battle->soul->sprite->image_size;
    battle->scene->soul_box = (Rect){.width = size.x - 2 * HITBOX_INSET, .height = size.y - 2 * HITBOX_INSET};
    battle->soul->moves_per_frame = false;
    soul_place(battle, STARTING_POSITION, true);
}

static void move_hitbox(Scene *scene, Vec2 corner) {
    scene->soul_box.x = corner.x;
    scene->soul_box.y = corner.y;
}

static Vec2 within_walls(const Arena *arena, Vec2 position, Vec2 soul_size) {
    Vec2 centre = arena_centre(arena);
    Vec2 reach = vec2_scale(vec2_sub(arena->size, soul_size), 0.5F);
    return (Vec2){clamp_float(position.x, centre.x - reach.x, centre.x + reach.x),
                  clamp_float(position.y, centre.y - reach.y, centre.y + reach.y)};
}

void soul_place(Battle *battle, Vec2 position, bool ignores_walls) {
    Node *node = &battle->soul->sprite->node;
    if (!ignores_walls) position = within_walls(battle->arena, position, node->size);
    node_move_to(node, position);
    battle->scene->soul_position = position;
    Vec2 corner = vec2_sub(position, vec2_scale(node->size, 0.5F));
    move_hitbox(battle->scene, vec2_add(corner, (Vec2){HITBOX_INSET, HITBOX_INSET}));
}

void soul_push(Battle *battle, Vec2 shift) {
    Vec2 before = soul_position(battle->soul);
    soul_place(battle, vec2_add(before, shift), false);
    Vec2 after = soul_position(battle->soul);
    battle->soul->is_moving = after.x != before.x || after.y != before.y;
}

void soul_set_steerable(Soul *soul, bool steerable) {
    soul->is_steerable = steerable;
    soul->is_slowed = false;
}

static void steer(Battle *battle) {
    Soul *soul = battle->soul;
    const Input *input = battle->input;
    if (input_pressed(input, BUTTON_CANCEL)) soul->is_slowed = true;
    if (input->buttons[BUTTON_CANCEL] == KEY_RELEASED) soul->is_slowed = false;

    Vec2 direction = {input_down(input, BUTTON_RIGHT) - input_down(input, BUTTON_LEFT),
                      input_down(input, BUTTON_UP) - input_down(input, BUTTON_DOWN)};
    float dt = soul->moves_per_frame ? 1.0F / FRAMES_PER_SECOND : battle->context->clock.dt;
    soul_push(battle, vec2_scale(direction, (soul->is_slowed ? soul->speed / 2 : soul->speed) * dt));
}

static void blink(Soul *soul, float dt) {
    soul->invulnerable_for -= dt;
    soul_set_visible(soul, !(fmodf(soul->invulnerable_for, BLINK_SECONDS) > BLINK_SECONDS / 2));
}

void soul_step(Battle *battle) {
    Soul *soul = battle->soul;
    if (soul->is_steerable) steer(battle);
    if (soul->invulnerable_for > 0) blink(soul, battle->context->clock.dt);

    Scene *scene = battle->scene;
    scene->soul_position = node_screen_position(&soul->sprite->node);
    // In Unitale, moving the sprite leaves the hitbox behind.
    if (!has_quirk(battle->context, QUIRK_SOUL_HITBOX_STAYS))
        move_hitbox(scene, vec2_sub(scene->soul_position, (Vec2){HITBOX_INSET, HITBOX_INSET}));
}
