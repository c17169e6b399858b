#include "battle/arena.h"

#include "battle/builtin.h"
#include "battle/scripting.h"
#include "battle/soul.h"
#include "battle/states.h"

#include <math.h>

enum { RESIZE_SPEED = 1000, MOVE_SPEED = 500 }; // pixels a second, on each axis
enum { SMALLEST_WAVE_SIDE = 16 };

// A negative size would mirror all that the arena holds.
static void set_side_lengths(Sprite *sprite, Vec2 size, float margin) {
    sprite_set_size(sprite, (Vec2){fmaxf(size.x + 2 * margin, 0), fmaxf(size.y + 2 * margin, 0)});
}

static void lay_out(Battle *battle) {
    Arena *arena = battle->arena;
    set_side_lengths(arena->border, arena->size, ARENA_BORDER);
    set_side_lengths(arena->interior, arena->size, 0);
    node_move_to_screen(&arena->border->node, arena->position);
    battle->scene->arena_centre = arena_centre(arena);
}

void arena_build(Battle *battle) {
    Arena *arena = battle->arena;
    arena->size = arena->target_size = ARENA_MENU_SIZE;
    arena->position = arena->target_position = ARENA_HOME;

    arena->border = sprite_create_plain(layers_slot(battle->scene, SLOT_ARENA), arena->size, COLOR_WHITE);
    arena->border->node.name = "arena_border_outer";
    node_set_pivot(&arena->border->node, BOTTOM_CENTRE);

    arena->enemy_stand = node_create(&arena->border->node, "LuaEnemyEncounterGO");
    node_set_size(arena->enemy_stand, (Vec2){SCREEN_WIDTH, SCREEN_HEIGHT / 2.0F});
    builtin_place(arena->enemy_stand, BOTTOM_CENTRE, TOP_CENTRE, (Vec2){0, 1});

    arena->interior = sprite_create_plain(&arena->border->node, arena->size, COLOR_BLACK);
    arena->interior->node.name = "arena";
    lay_out(battle);
}

// While it carries the soul, the arena also confines it, even when standing still. As in CYF, the walls that
// do so have the new size but the old place, so a soul at the leading wall lags behind.
static void change_to(Battle *battle, Vec2 position, Vec2 size) {
    Arena *arena = battle->arena;
    Vec2 shift = vec2_sub(position, arena->position);
    bool changes = shift.x != 0 || shift.y != 0 || size.x != arena->size.x || size.y != arena->size.y;
    arena->size = size;
    if (arena->carries_soul && !state_is(battle, STATE_ACTIONSELECT)) soul_push(battle, shift);
    arena->position = position;
    if (changes) lay_out(battle);
}

static float approach(float value, float target, float step) {
    return fabsf(target - value) > step ? value + copysignf(step, target - value) : target;
}

static Vec2 approach_on_each_axis(Vec2 value, Vec2 target, float step) {
    return (Vec2){approach(value.x, target.x, step), approach(value.y, target.y, step)};
}

void arena_step(Battle *battle) {
    const Arena *arena = battle->arena;
    float dt = battle->context->clock.dt;
    change_to(battle, approach_on_each_axis(arena->position, arena->target_position, MOVE_SPEED * dt),
              approach_on_each_axis(arena->size, arena->target_size, RESIZE_SPEED * dt));
}

void arena_resize(Arena *arena, Vec2 size) {
    arena->target_size = size;
}

void arena_move_to(Arena *arena, Vec2 position, bool carries_soul) {
    // A place that is not a number could never be reached, and the menu waits for that.
    if (isfinite(position.x) && isfinite(position.y)) arena->target_position = position;
    arena->carries_soul = carries_soul;
}

void arena_snap_size(Battle *battle) {
    change_to(battle, battle->arena->position, battle->arena->target_size);
}

void arena_snap_position(Battle *battle) {
    change_to(battle, battle->arena->target_position, battle->arena->size);
}

void arena_snap(Battle *battle) {
    change_to(battle, battle->arena->target_position, battle->arena->target_size);
}

static float wave_side(float wanted) {
    return fmaxf((float)truncate_to_int(wanted), SMALLEST_WAVE_SIDE);
}

void arena_resize_for_wave(Battle *battle) {
    Value value = variable_get(battle, ENCOUNTER_SCRIPT, "arenasize");
    Vec2 size = value.type == VALUE_LIST ? vec2_from_list(value) : ARENA_WAVE_SIZE;
    arena_resize(battle->arena, (Vec2){wave_side(size.x), wave_side(size.y)});
}

void arena_return_to_menu(Battle *battle) {
    arena_move_to(battle->arena, ARENA_HOME, false);
    arena_snap_position(battle);
    arena_resize(battle->arena, ARENA_MENU_SIZE);
}

void arena_set_visible(Arena *arena, bool visible) {
    arena->border->is_blank = arena->interior->is_blank = !visible;
}
