// Life bars. Every member outlives the bar: once it is removed, calls do nothing.
#include "script/api/tree_api.h"

static Bar *bar_of(const ApiCall *call) {
    return call->self;
}

static Value part(const ApiCall *call, BarPart which) {
    return value_object(OBJECT_SPRITE, bar_of(call)->parts[which]);
}

static Value get_background(ApiCall *call) {
    return part(call, BAR_BACKGROUND);
}

static Value get_mask(ApiCall *call) {
    return part(call, BAR_MASK);
}

static Value get_fill(ApiCall *call) {
    return part(call, BAR_FILL);
}

static Value get_outline(ApiCall *call) {
    return part(call, BAR_OUTLINE);
}

static Value get_has_outline(ApiCall *call) {
    return value_boolean(handle_is_set(bar_of(call)->parts[BAR_OUTLINE]));
}

static Value get_current_fill(ApiCall *call) {
    return value_number(bar_of(call)->shown);
}

static Value get_in_lerp(ApiCall *call) {
    return value_boolean(bar_of(call)->is_gliding);
}

static Value get_is_active(ApiCall *call) {
    return value_boolean(sprite_reports_active(api_scene(call), bar_of(call)->background));
}

static Value get_outline_thickness(ApiCall *call) {
    return value_number(bar_of(call)->outline_thickness);
}

static Value set_outline_thickness(ApiCall *call) {
    bar_set_outline_thickness(bar_of(call), arg_int(call, 0));
    return value_none();
}

static float share(float value, bool unclamped) {
    return unclamped ? value : clamp_float(value, 0, 1);
}

static Value set_instant(ApiCall *call) {
    bar_set_next(bar_of(call), share(arg_float(call, 0), arg_bool(call, 1)));
    return value_none();
}

// The target, the frames and the flag are the arguments from `first` on.
static Value glide_from(ApiCall *call, float from, int first) {
    bool unclamped = arg_bool(call, first + 2);
    bar_glide(bar_of(call), share(from, unclamped), share(arg_float(call, first), unclamped),
              arg_int(call, first + 1));
    return value_none();
}

static Value set_lerp_full(ApiCall *call) {
    return glide_from(call, arg_float(call, 0), 1);
}

// Until CYF 0.6.6 LTS 3, SetLerpFull was an overload of this.
static Value set_lerp(ApiCall *call) {
    if (call->args[2].type == VALUE_NUMBER) return set_lerp_full(call);
    return glide_from(call, bar_of(call)->shown, 0);
}

static Value add_outline(ApiCall *call) {
    Color color = {arg_float(call, 1), arg_float(call, 2), arg_float(call, 3), 1};
    bar_add_outline(bar_of(call), arg_int(call, 0), color, call->error);
    return value_none();
}

static Value remove_outline(ApiCall *call) {
    bar_remove_outline(bar_of(call));
    return value_none();
}

static Value resize(ApiCall *call) {
    bar_resize(bar_of(call), arg_vec2(call, 0), arg_bool(call, 2));
    return value_none();
}

static Value set_sprites(ApiCall *call) {
    const char *names[BAR_PART_COUNT] = {[BAR_BACKGROUND] = arg_string(call, 0),
                                         [BAR_FILL] = arg_string(call, 1),
                                         [BAR_MASK] = arg_string(call, 2),
                                         [BAR_OUTLINE] = arg_string(call, 3)};
    bar_set_images(bar_of(call), names, call->error);
    return value_none();
}

static Value set_visible(ApiCall *call) {
    bar_set_visible(bar_of(call), arg_bool(call, 0));
    return value_none();
}

static Value remove_bar(ApiCall *call) {
    if (bar_of(call)->is_protected && bar_of(call)->is_alive)
        return api_fail(call, "the player's life bar cannot be removed");
    bar_remove(bar_of(call));
    return value_none();
}

#define BAR_PROPERTY(...) API_PROPERTY(__VA_ARGS__, .flags = API_OUTLIVES)
#define BAR_METHOD(...) API_METHOD(__VA_ARGS__, .flags = API_OUTLIVES)

static const ApiMember members[] = {
    BAR_PROPERTY("background", "sprite", get_background, NULL,
                 "The empty bar. Without an outline, move and re-layer the bar through it."),
    BAR_PROPERTY("mask", "sprite", get_mask, NULL,
                 "The stencil whose width says how much of the fill shows."),
    BAR_PROPERTY("fill", "sprite", get_fill, NULL, "The full bar."),
    BAR_PROPERTY("outline", "sprite?", get_outline, NULL,
                 "The outline, which is the background's parent, or nil."),
    BAR_PROPERTY("hasOutline", "boolean", get_has_outline, NULL, "Whether it has an outline."),
    BAR_PROPERTY("outlineThickness", "integer", get_outline_thickness, set_outline_thickness,
                 "In pixels. Writes are ignored without an outline."),
    BAR_PROPERTY("currentFill", "float", get_current_fill, NULL, "How full it is drawn, from 0 to 1."),
    BAR_PROPERTY("inLerp", "boolean", get_in_lerp, NULL, "True while it glides to a new value."),
    BAR_PROPERTY("isactive", "boolean", get_is_active, NULL,
                 "False once it is removed; the reverse under the unitale profile."),
    BAR_METHOD("SetInstant", "(value: float, unclamped: boolean = false)", set_instant,
               "Sets how full it is, from the next frame on."),
    BAR_METHOD("SetLerp",
               "(value: float, frames: float = 60, unclamped: boolean|integer = false, "
               "fullUnclamped: boolean = false)",
               set_lerp, "Glides to a value from the current one. Given three numbers, it is SetLerpFull.",
               .forms = API_FORM(3)),
    BAR_METHOD("SetLerpFull", "(from: float, to: float, frames: integer = 60, unclamped: boolean = false)",
               set_lerp_full, "Glides from one value to another."),
    BAR_METHOD("AddOutline", "(thickness: integer, r: float = 0, g: float = 0, b: float = 0)", add_outline,
               "Gives it an outline, in place of any that it has."),
    BAR_METHOD("RemoveOutline", "()", remove_outline, "Takes its outline away."),
    BAR_METHOD("Resize", "(width: float, height: float, updateOutline: boolean = true)", resize,
               "Sets its scale, which is its size in pixels unless it has images of its own."),
    BAR_METHOD("SetSprites", "(background: image, fill: image?, mask: image?, outline: image?)", set_sprites,
               "Changes its images and sets its scale to 1. The fill defaults to the background."),
    BAR_METHOD("SetVisible", "(visible: boolean)", set_visible, "Shows or hides it and its descendants."),
    BAR_METHOD("Create", "(x: float, y: float, width: float|image, height: float|image?) -> bar",
               api_create_either_bar, "Makes another bar, as CreateBar or CreateBarWithSprites does."),
    BAR_METHOD("Remove", "()", remove_bar, "Removes it. The player's cannot be."),
    {0},
};

static Pool *bar_pool(Battle *battle) {
    return &battle->scene->bars;
}

static bool is_gone(const void *self) {
    return !((const Bar *)self)->is_alive;
}

const ApiClass bar_class = {
    .name = "bar",
    .class_name = "LifeBarController",
    .doc = "A life bar, made of three nested sprites.",
    .tables = {members},
    .pool = bar_pool,
    .is_gone = is_gone,
};
