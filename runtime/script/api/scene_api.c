// The globals that add to the scene, and Misc's members for the view of it.
#include "script/api/tree_api.h"

enum { ON_TOP = -1, DEFAULT_BAR_HEIGHT = 20 };

static const char default_layer[] = "BelowArena";

static bool parse_integer(const char *text, int *integer) {
    char *end;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < INT32_MIN || value > INT32_MAX) return false;
    *integer = (int)value;
    return true;
}

static Value create_sprite(ApiCall *call) {
    Scene *scene = api_scene(call);
    const char *layer_name = arg_string(call, 1);
    int place = arg_int(call, 2);
    if (place == ON_TOP && parse_integer(layer_name, &place)) layer_name = default_layer;
    Node *layer =
        strcmp(layer_name, "none") == 0 ? scene->root : layers_require(scene, layer_name, call->error);
    Sprite *sprite = layer ? sprite_create(layer, arg_string(call, 0), call->error) : NULL;
    if (!sprite) return value_none();
    node_move_to_screen(&sprite->node, (Vec2){SCREEN_WIDTH / 2.0F, SCREEN_HEIGHT / 2.0F});
    if (place > 0) node_set_index(&sprite->node, place - 1);
    node_release(&sprite->node);
    return sprite_value(sprite);
}

static bool has_room_for_layer(ApiCall *call) {
    return scene_has_room(api_scene(call), &api_scene(call)->nodes, "layers", call->error);
}

static Value create_layer(ApiCall *call) {
    const char *name = arg_string(call, 0);
    return value_boolean(name && has_room_for_layer(call) &&
                         layers_create(api_scene(call), name, arg_string(call, 1), arg_bool(call, 2)));
}

static Value create_projectile_layer(ApiCall *call) {
    const char *name = arg_string(call, 0);
    if (has_room_for_layer(call))
        layers_create_projectile(api_scene(call), name ? name : "", arg_string(call, 1), arg_bool(call, 2));
    return value_none();
}

static Bar *add_bar(ApiCall *call, Vec2 size) {
    return bar_create(layers_find(api_scene(call), default_layer), arg_vec2(call, 0), size, call->error);
}

static Value give_to_script(Bar *bar) {
    if (bar) bar_release(bar);
    return bar_value(bar);
}

static Value create_bar(ApiCall *call) {
    return give_to_script(add_bar(call, arg_vec2(call, 2)));
}

static Value create_bar_with_sprites(ApiCall *call) {
    const char *names[BAR_PART_COUNT] = {
        [BAR_BACKGROUND] = arg_string(call, 2), [BAR_FILL] = arg_string(call, 3)};
    Bar *bar = add_bar(call, (Vec2){1, 1});
    if (!bar || !bar_set_images(bar, names, call->error)) {
        bar_destroy(bar);
        return value_none();
    }
    bar->background->color = bar->fill->color = COLOR_WHITE;
    return give_to_script(bar);
}

Value api_create_either_bar(ApiCall *call) {
    if (call->args[2].type == VALUE_STRING) return create_bar_with_sprites(call);
    if (call->args[3].type != VALUE_NUMBER) call->args[3] = value_number(DEFAULT_BAR_HEIGHT);
    return create_bar(call);
}

static Value unload_sprite(ApiCall *call) {
    assets_unload_image(call->battle->assets, arg_string(call, 0));
    return value_none();
}

static Value set_pixel_perfect(ApiCall *call) {
    collision_set_default_mode(api_scene(call), arg_bool(call, 0));
    return value_none();
}

const ApiMember scene_globals[] = {
    API_METHOD("CreateSprite",
               "(path: image, layer: string = \"BelowArena\", childNumber: integer = -1) -> sprite",
               create_sprite,
               "Makes a sprite in the middle of the screen, at the front of its layer unless given a place."),
    API_METHOD("CreateLayer",
               "(name: id?, relativeTo: string = \"BasisNewest\", below: boolean = false) -> boolean",
               create_layer,
               "Adds a sprite layer next to another, or at VeryHighest or VeryLowest. False if it cannot."),
    API_METHOD("CreateProjectileLayer", "(name: id?, relativeTo: string = \"\", below: boolean = false)",
               create_projectile_layer, "Adds a layer for bullets next to another."),
    API_METHOD("CreateBar", "(x: float, y: float, width: float, height: float = 20) -> bar", create_bar,
               "Makes a full bar, yellow on red, with its bottom left at a place on the screen.",
               .flags = API_SINCE_066),
    API_METHOD(
        "CreateBarWithSprites", "(x: float, y: float, backgroundSprite: image, fillSprite: image?) -> bar",
        create_bar_with_sprites, "Makes a bar from images, at their own size.", .flags = API_SINCE_066),
    API_METHOD("UnloadSprite", "(path: string)", unload_sprite,
               "Forgets an image, so that its next use reads the file again.", .flags = API_SINCE_066),
    API_METHOD(
        "SetPPCollision", "(on: boolean)", set_pixel_perfect,
        "Sets whether bullets hit only with their opaque pixels, unless their own ppcollision was written."),
    {0},
};

static Camera *camera_of(const ApiCall *call) {
    return &api_scene(call)->camera;
}

static Value get_camera_x(ApiCall *call) {
    return value_number(camera_of(call)->position.x);
}

static Value get_camera_y(ApiCall *call) {
    return value_number(camera_of(call)->position.y);
}

static Value place_camera(ApiCall *call, Vec2 position) {
    camera_of(call)->position = position;
    return value_none();
}

static Value set_camera_x(ApiCall *call) {
    return place_camera(call, (Vec2){arg_float(call, 0), camera_of(call)->position.y});
}

static Value set_camera_y(ApiCall *call) {
    return place_camera(call, (Vec2){camera_of(call)->position.x, arg_float(call, 0)});
}

static Value move_camera(ApiCall *call) {
    return place_camera(call, vec2_add(camera_of(call)->position, arg_vec2(call, 0)));
}

static Value move_camera_to(ApiCall *call) {
    return place_camera(call, arg_vec2(call, 0));
}

static Value reset_camera(ApiCall *call) {
    return place_camera(call, (Vec2){0, 0});
}

static Value shake_screen(ApiCall *call) {
    camera_shake(camera_of(call), &call->context->random, arg_float(call, 0), arg_float(call, 1),
                 arg_bool(call, 2));
    return value_none();
}

static Value stop_shake(ApiCall *call) {
    camera_stop_shake(camera_of(call));
    return value_none();
}

static Value get_screen_shader(ApiCall *call) {
    return value_object(OBJECT_SHADER, api_scene(call)->screen_shader);
}

static Value resize_view(ApiCall *call, int width, int height) {
    const Desktop *desktop = &call->context->desktop;
    if (width <= 0 || height <= 0)
        return api_fail(call, "the window's size must be positive, not %d by %d", width, height);
    if (width >= desktop->monitor_width || height >= desktop->monitor_height) return value_boolean(false);
    camera_of(call)->width = width;
    camera_of(call)->height = height;
    return value_boolean(true);
}

static Value resize_window(ApiCall *call) {
    return resize_view(call, arg_int(call, 0), arg_int(call, 1));
}

static Value get_window_width(ApiCall *call) {
    return value_number(camera_of(call)->width);
}

static Value get_window_height(ApiCall *call) {
    return value_number(camera_of(call)->height);
}

static Value set_window_width(ApiCall *call) {
    return resize_view(call, arg_int(call, 0), camera_of(call)->height);
}

static Value set_window_height(ApiCall *call) {
    return resize_view(call, camera_of(call)->width, arg_int(call, 0));
}

static Value set_wide_fullscreen(ApiCall *call) {
    call->context->desktop.wide_fullscreen = arg_bool(call, 0);
    return value_none();
}

const ApiMember misc_camera_members[] = {
    API_PROPERTY("cameraX", "float", get_camera_x, set_camera_x,
                 "How far the view is moved to the right, shake included."),
    API_PROPERTY("cameraY", "float", get_camera_y, set_camera_y,
                 "How far the view is moved up, shake included."),
    API_METHOD("MoveCamera", "(dx: float, dy: float)", move_camera,
               "Moves the view. No object's coordinates change."),
    API_METHOD("MoveCameraTo", "(x: float, y: float)", move_camera_to, "Sets cameraX and cameraY."),
    API_METHOD("ResetCamera", "()", reset_camera, "Puts the view back at (0, 0)."),
    API_METHOD("ShakeScreen", "(frames: float, intensity: float = 3, fade: boolean = true)", shake_screen,
               "Jolts the view by up to that many pixels each frame. Ignored while a shake runs."),
    API_METHOD("StopShake", "()", stop_shake, "Ends the shake at its next step."),
    API_PROPERTY("ScreenShader", "shader", get_screen_shader, NULL,
                 "The shader that is applied to the finished picture."),
    API_PROPERTY("WindowWidth", "integer", get_window_width, set_window_width,
                 "How many pixels across the view is."),
    API_PROPERTY("WindowHeight", "integer", get_window_height, set_window_height,
                 "How many pixels high the view is."),
    API_METHOD(
        "ResizeWindow", "(width: integer = 640, height: integer = 480) -> boolean", resize_window,
        "Shows more or less of the scene around the same centre. False if that would not fit the monitor."),
    API_METHOD("SetWideFullscreen", "(on: boolean)", set_wide_fullscreen,
               "In full screen, shows more of the scene in place of the bars at the sides."),
    {0},
};
