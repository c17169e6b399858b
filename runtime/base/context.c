#include "base/context.h"

static const char *const profile_names[] = {
    [PROFILE_CYF] = "cyf", [PROFILE_CYF_065] = "cyf-0.6.5", [PROFILE_UNITALE] = "unitale"};

const Desktop default_desktop = {
    .user = "Player", .system = "Linux", .monitor_width = 1920, .monitor_height = 1080};

const char *profile_name(Profile profile) {
    return profile_names[profile];
}

bool profile_from_name(const char *name, Profile *profile, Error *error) {
    for (size_t i = 0; i < COUNT_OF(profile_names); i++) {
        if (strcmp(name, profile_names[i]) != 0) continue;
        *profile = (Profile)i;
        return true;
    }
    return error_set(error, "there is no profile \"%s\"; the profiles are cyf, cyf-0.6.5 and unitale", name);
}

Context *context_create(uint64_t seed) {
    Context *context = NEW(Context);
    context->limits = limits_default();
    context->clock = (Clock){.dt = 1.0F / FRAMES_PER_SECOND, .time_scale = 1};
    context->desktop = default_desktop;
    context->debug_panel.corner = (Vec2){620, 480};
    context->random = (Random){seed};
    return context;
}

void context_destroy(Context *context) {
    if (!context) return;
    log_free(&context->log);
    region_free(&context->scratch);
    mem_free(context);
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
