// A sprite's members for keyframe animation.
#include "script/api/tree_api.h"

static const char *const loop_modes[] = {
    [LOOP_REPEAT] = "LOOP", [LOOP_ONE_SHOT] = "ONESHOT", [LOOP_ONE_SHOT_EMPTY] = "ONESHOTEMPTY"};

static Animation *animation_of(const ApiCall *call) {
    return ((Sprite *)call->self)->animation;
}

static Value set_animation(ApiCall *call) {
    Value list = call->args[0];
    const char **names = region_alloc(&call->context->scratch, list.length * sizeof(char *));
    for (int i = 0; i < list.length; i++) names[i] = list.items[i].string;
    float frame_time = arg_float(call, 1);
    bool started =
        animation_start(call->self, names, list.length, frame_time, arg_string(call, 2), call->error);
    if (!started && !(frame_time > 0)) api_forgive(call); // CYF did not check this until 0.6.3
    return value_none();
}

static Value stop_animation(ApiCall *call) {
    animation_stop(call->self);
    return value_none();
}

static Value get_loop_mode(ApiCall *call) {
    return value_string(loop_modes[((Sprite *)call->self)->loop_mode]);
}

static Value set_loop_mode(ApiCall *call) {
    int mode = api_choose(call, "loop mode", arg_string(call, 0), loop_modes, COUNT_OF(loop_modes));
    if (mode >= 0) animation_set_loop_mode(call->self, mode);
    return value_none();
}

static Value get_paused(ApiCall *call) {
    return animation_of(call) ? value_boolean(animation_of(call)->is_paused) : value_nil();
}

static Value set_paused(ApiCall *call) {
    if (call->args[0].type != VALUE_BOOLEAN) return api_fail(call, "animationpaused must be true or false");
    if (!animation_of(call)) return api_fail(call, "a sprite that was never animated cannot be paused");
    animation_of(call)->is_paused = arg_bool(call, 0);
    return value_none();
}

static Value get_complete(ApiCall *call) {
    return value_boolean(animation_is_complete(call->self));
}

static Value get_frame(ApiCall *call) {
    return value_number(animation_frame(call->self));
}

static Value set_frame(ApiCall *call) {
    animation_set_frame(call->self, arg_int(call, 0), call->error);
    return value_none();
}

static Value get_time(ApiCall *call) {
    return value_number(animation_time(call->self));
}

static Value set_time(ApiCall *call) {
    animation_set_time(call->self, arg_float(call, 0), call->error);
    return value_none();
}

static Value get_total_time(ApiCall *call) {
    return value_number(animation_total_time(call->self));
}

static Value get_speed(ApiCall *call) {
    return value_number(animation_of(call) ? animation_of(call)->frame_time : 0);
}

static Value set_speed(ApiCall *call) {
    animation_set_frame_time(call->self, arg_float(call, 0), call->error);
    return value_none();
}

const ApiMember animation_members[] = {
    API_METHOD("SetAnimation", "(names: image[], secondsPerFrame: float = 1/30, prefix: string = \"\")",
               set_animation, "Shows the images in turn, starting now. The prefix is a folder for them all.",
               .forms = API_FORM(1)),
    API_METHOD("StopAnimation", "()", stop_animation, "Stops on the image shown.", .flags = API_OUTLIVES),
    API_PROPERTY("loopmode", "string", get_loop_mode, set_loop_mode,
                 "LOOP; ONESHOT, which stops on the last image; or ONESHOTEMPTY, which ends on none.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("animationpaused", "boolean?", get_paused, set_paused,
                 "Whether the animation is held; nil if there has been none."),
    API_PROPERTY("animcomplete", "boolean", get_complete, NULL,
                 "True once the animation has stopped or run out."),
    API_PROPERTY("currentframe", "integer", get_frame, set_frame, "The animation's frame, from 1."),
    API_PROPERTY("currenttime", "float", get_time, set_time,
                 "How many seconds into its loop the animation is."),
    API_PROPERTY("totaltime", "float", get_total_time, NULL, "The length of one loop, in seconds."),
    API_PROPERTY("animationspeed", "float", get_speed, set_speed,
                 "How many seconds each frame is shown for."),
    {0},
};
