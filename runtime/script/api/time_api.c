#include "script/api/declarations.h"

#include "battle/observe.h"

// Unity's own bounds.
#define FASTEST_TIME 100.0F

static Value get_time(ApiCall *call) {
    const Clock *clock = &call->context->clock;
    return value_number((float)(clock->uptime + clock->elapsed));
}

static Value get_dt(ApiCall *call) {
    return value_number(call->context->clock.dt);
}

static Value get_mult(ApiCall *call) {
    return value_number(call->context->clock.dt * FRAMES_PER_SECOND);
}

static Value get_wave(ApiCall *call) {
    return value_number(battle_wave_time(call->battle));
}

static Value get_frame_count(ApiCall *call) {
    return value_number(call->context->clock.frame);
}

static Value get_time_scale(ApiCall *call) {
    return value_number(call->context->clock.time_scale);
}

// Unity ignores a scale that is out of range.
static Value set_time_scale(ApiCall *call) {
    float scale = arg_float(call, 0);
    if (scale >= 0 && scale <= FASTEST_TIME) call->context->clock.time_scale = scale;
    return value_none();
}

static const ApiMember members[] = {
    API_PROPERTY("time", "float", get_time, NULL, "Seconds since the program started, counting from 10."),
    API_PROPERTY("dt", "float", get_dt, NULL, "Seconds in this frame: 1/60, times timeScale."),
    API_PROPERTY("mult", "float", get_mult, NULL, "dt times 60."),
    API_PROPERTY("wave", "float", get_wave, NULL, "Seconds since the wave began, or -1 outside DEFENDING."),
    API_PROPERTY("frameCount", "integer", get_frame_count, NULL, "Frames since the battle began."),
    API_PROPERTY(
        "timeScale", "float", get_time_scale, set_time_scale,
        "How fast game time runs, from 0 to 100, starting with the next frame. Sound is unaffected."),
    {0},
};

const ApiClass time_class = {
    .name = "Time",
    .class_name = "LuaUnityTime",
    .doc = "The battle's clock. It is simulated, so it reads the same on every machine and in every replay.",
    .tables = {members},
};
