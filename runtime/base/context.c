#include "base/context.h"

Context *context_create(uint64_t seed) {
    Context *context = NEW(Context);
    context->limits = limits_default();
    context->clock = (Clock){.dt = 1.0F / FRAMES_PER_SECOND, .time_scale = 1};
    context->desktop =
        (Desktop){.user = "Player", .system = "Linux", .monitor_width = 1920, .monitor_height = 1080};
    context->debugger.corner = (Vec2){620, 480};
    context->random = (Random){seed};
    return context;
}

void context_destroy(Context *context) {
    if (!context) return;
    log_free(&context->log);
    region_free(&context->scratch);
    free(context);
}

void context_tick(Context *context) {
    Clock *clock = &context->clock;
    clock->frame++;
    clock->dt = clock->time_scale / FRAMES_PER_SECOND;
    clock->elapsed += (double)clock->time_scale / FRAMES_PER_SECOND;
}

bool encounter_flag(const Context *context, const char *variable) {
    Scripts *scripts = context->scripts;
    return scripts && value_as_flag(scripts->get(scripts, ENCOUNTER_SCRIPT, variable));
}
