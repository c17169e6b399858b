#include "script/api/color32.h"
#include "script/api/declarations.h"

#include "battle/arena.h"

static Arena *arena_of(const ApiCall *call) {
    return call->battle->arena;
}

// Size and place

static Value get_width(ApiCall *call) {
    return value_number(arena_of(call)->target_size.x);
}

static Value get_height(ApiCall *call) {
    return value_number(arena_of(call)->target_size.y);
}

static Value get_x(ApiCall *call) {
    return value_number(arena_of(call)->target_position.x);
}

static Value get_y(ApiCall *call) {
    return value_number(arena_of(call)->target_position.y);
}

static Value get_current_width(ApiCall *call) {
    return value_number(arena_of(call)->size.x);
}

static Value get_current_height(ApiCall *call) {
    return value_number(arena_of(call)->size.y);
}

static Value get_current_x(ApiCall *call) {
    return value_number(arena_of(call)->position.x);
}

static Value get_current_y(ApiCall *call) {
    return value_number(arena_of(call)->position.y + ARENA_BORDER);
}

static Value is_resizing(ApiCall *call) {
    return value_boolean(arena_is_resizing(arena_of(call)));
}

static Value is_moving(ApiCall *call) {
    return value_boolean(arena_is_moving(arena_of(call)));
}

static Value is_modifying(ApiCall *call) {
    return value_boolean(arena_is_changing(arena_of(call)));
}

static Value resize(ApiCall *call) {
    arena_resize(arena_of(call), arg_vec2(call, 0));
    return value_none();
}

static Value resize_immediate(ApiCall *call) {
    resize(call);
    arena_snap_size(call->battle);
    return value_none();
}

static Value move_from(ApiCall *call, Vec2 origin) {
    arena_move_to(arena_of(call), vec2_add(origin, arg_vec2(call, 0)), arg_bool(call, 2));
    if (arg_bool(call, 3)) arena_snap_position(call->battle);
    return value_none();
}

static Value move(ApiCall *call) {
    return move_from(call, arena_of(call)->target_position);
}

static Value move_to(ApiCall *call) {
    return move_from(call, (Vec2){0, 0});
}

static Value move_from_and_resize(ApiCall *call, Vec2 origin) {
    arena_move_to(arena_of(call), vec2_add(origin, arg_vec2(call, 0)), arg_bool(call, 4));
    arena_resize(arena_of(call), arg_vec2(call, 2));
    if (arg_bool(call, 5)) arena_snap(call->battle);
    return value_none();
}

static Value move_and_resize(ApiCall *call) {
    return move_from_and_resize(call, arena_of(call)->target_position);
}

static Value move_to_and_resize(ApiCall *call) {
    return move_from_and_resize(call, (Vec2){0, 0});
}

// Looks

static Value hide(ApiCall *call) {
    arena_set_visible(arena_of(call), false);
    arena_of(call)->shows_after_wave = arg_bool(call, 0);
    return value_none();
}

static Value show(ApiCall *call) {
    arena_set_visible(arena_of(call), true);
    return value_none();
}

static Value get_inner_color(ApiCall *call) {
    return api_color(call, arena_of(call)->interior->color, 1, 3);
}

static Value get_inner_color32(ApiCall *call) {
    return api_color32(call, arena_of(call)->interior->color);
}

static Value get_outer_color(ApiCall *call) {
    return api_color(call, arena_of(call)->border->color, 1, 3);
}

static Value get_outer_color32(ApiCall *call) {
    return api_color32(call, arena_of(call)->border->color);
}

static Value set_inner_color(ApiCall *call) {
    api_read_color(call, call->args[0], 1, &arena_of(call)->interior->color);
    return value_none();
}

static Value set_inner_color32(ApiCall *call) {
    api_read_color32(call, call->args[0], &arena_of(call)->interior->color);
    return value_none();
}

static Value set_outer_color(ApiCall *call) {
    api_read_color(call, call->args[0], 1, &arena_of(call)->border->color);
    return value_none();
}

static Value set_outer_color32(ApiCall *call) {
    api_read_color32(call, call->args[0], &arena_of(call)->border->color);
    return value_none();
}

#define SIZE "width: integer, height: integer"
#define MOVE_OPTIONS "movePlayer: boolean = true, immediate: boolean = false"

static const ApiMember members[] = {
    API_PROPERTY("width", "float", get_width, NULL, "The inner width that the arena is heading for."),
    API_PROPERTY("height", "float", get_height, NULL, "The inner height that the arena is heading for."),
    API_PROPERTY("x", "float", get_x, NULL, "Where its centre is heading on the screen."),
    API_PROPERTY("y", "float", get_y, NULL, "Where the outside of its bottom edge is heading on the screen."),
    API_PROPERTY("currentwidth", "float", get_current_width, NULL, "The inner width now."),
    API_PROPERTY("currentheight", "float", get_current_height, NULL, "The inner height now."),
    API_PROPERTY("currentx", "float", get_current_x, NULL, "Where its centre is now."),
    API_PROPERTY("currenty", "float", get_current_y, NULL, "Where the inside of its bottom edge is now."),
    API_PROPERTY("isResizing", "boolean", is_resizing, NULL, "True until it has reached its size."),
    API_PROPERTY("isresizing", "boolean", is_resizing, NULL, "The same as isResizing."),
    API_PROPERTY("isMoving", "boolean", is_moving, NULL,
                 "True while it moves sideways; up and down do not count."),
    API_PROPERTY("ismoving", "boolean", is_moving, NULL, "The same as isMoving."),
    API_PROPERTY("isModifying", "boolean", is_modifying, NULL, "True if isResizing or isMoving is."),
    API_PROPERTY("ismodifying", "boolean", is_modifying, NULL, "The same as isModifying."),
    API_PROPERTY("innerColor", "color", get_inner_color, set_inner_color,
                 "The interior's colour, from 0 to 1."),
    API_PROPERTY("innerColor32", "color", get_inner_color32, set_inner_color32,
                 "The interior's colour, from 0 to 255."),
    API_PROPERTY("outerColor", "color", get_outer_color, set_outer_color,
                 "The border's colour, from 0 to 1."),
    API_PROPERTY("outerColor32", "color", get_outer_color32, set_outer_color32,
                 "The border's colour, from 0 to 255."),
    API_METHOD("Resize", "(" SIZE ")", resize,
               "Grows or shrinks at 1,000 pixels a second, keeping the bottom edge still."),
    API_METHOD("ResizeImmediate", "(" SIZE ")", resize_immediate, "Takes that size at once."),
    API_METHOD("Move", "(dx: float, dy: float, " MOVE_OPTIONS ")", move,
               "Glides by that much, at 500 pixels a second."),
    API_METHOD("MoveTo", "(x: float, y: float, " MOVE_OPTIONS ")", move_to,
               "Glides until its bottom centre is at that place on the screen."),
    API_METHOD("MoveAndResize", "(dx: float, dy: float, " SIZE ", " MOVE_OPTIONS ")", move_and_resize,
               "Move and Resize together."),
    API_METHOD("MoveToAndResize", "(x: float, y: float, " SIZE ", " MOVE_OPTIONS ")", move_to_and_resize,
               "MoveTo and Resize together."),
    API_METHOD("Hide", "(showWhenWaveEnds: boolean = true)", hide,
               "Hides the border and interior; the walls still hold.", .forms = API_FORM(0)),
    API_METHOD("Show", "()", show, "Undoes Hide."),
    {0},
};

const ApiClass arena_class = {
    .name = "Arena",
    .class_name = "LuaArenaStatus",
    .doc = "The box that holds the menus, and the soul during a wave.",
    .tables = {members},
};
