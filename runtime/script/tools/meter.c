// Samples are taken by a count of instructions and weighed by the clock. A timer would tick only a few times
// in a headless run, which is over in milliseconds.
#include "script/tools/meter.h"

#include "base/containers.h"
#include "dialect/frames.h"
#include "platform/os.h"

#include <math.h>

#define METER_KEY "script.meter"

enum {
    INSTRUCTIONS_PER_SAMPLE = 499, // a prime, so that samples do not keep step with a loop
    DEEPEST_STACK = 48,
};

void meter_reset(Meter *meter) {
    shfree(meter->scripts);
    shfree(meter->stacks);
    *meter = (Meter){0};
}

static void add_seconds(Spent **map, const char *name, double seconds) {
    if (!*map) sh_new_arena(*map);
    Spent *entry = shgetp_null(*map, name);
    if (entry)
        entry->value += seconds;
    else
        shput(*map, name, seconds);
}

static void charge_running_script(Meter *meter) {
    double now = os_monotonic_seconds();
    if (meter->running) {
        add_seconds(&meter->scripts, meter->running, now - meter->since);
        meter->unsampled += now - meter->since;
    }
    meter->since = now;
}

static void on_switch(void *observer, const char *file) {
    Meter *meter = observer;
    charge_running_script(meter);
    meter->running = file;
}

void meter_listen(Meter *meter, HostOptions *options) {
    options->on_switch = on_switch;
    options->observer = meter;
}

// Adds "name (file:line)", in which nothing may look like the format's separators.
static void add_function(Buffer *stack, const ModFrame *frame) {
    size_t start = stack->length;
    if (!source_map_function(frame->chunk_name, frame->function_line, stack)) buffer_add(stack, "function");
    buffer_format(stack, " (%s:%d)", source_map_file(frame->chunk_name),
                  source_map_place(frame->chunk_name, frame->function_line).line);
    for (char *c = stack->data + start; *c; c++)
        if (*c == ';' || (unsigned char)*c < ' ') *c = '_';
}

static void describe_stack(lua_State *lua, Buffer *stack) {
    ModFrame frames[DEEPEST_STACK];
    int depth = 0;
    while (depth < DEEPEST_STACK && frames_find(lua, NULL, depth + 1, &frames[depth])) depth++;
    if (depth == 0) buffer_add(stack, "[engine]");
    if (depth == DEEPEST_STACK) buffer_add(stack, "[deeper];");
    while (depth-- > 0) {
        add_function(stack, &frames[depth]);
        if (depth > 0) buffer_add_char(stack, ';');
    }
}

static void take_sample(lua_State *lua, lua_Debug *unused) {
    (void)unused;
    lua_getfield(lua, LUA_REGISTRYINDEX, METER_KEY);
    Meter *meter = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    if (!meter->running) return;
    charge_running_script(meter);
    Buffer stack = {0};
    describe_stack(lua, &stack);
    add_seconds(&meter->stacks, stack.data, meter->unsampled);
    buffer_free(&stack);
    meter->unsampled = 0;
    meter->since = os_monotonic_seconds(); // sampling is not the script's time
}

void meter_sample(Meter *meter, ScriptHost *host) {
    lua_State *lua = dialect_lua(host_dialect(host));
    lua_pushlightuserdata(lua, meter);
    lua_setfield(lua, LUA_REGISTRYINDEX, METER_KEY);
    lua_sethook(lua, take_sample, LUA_MASKCOUNT, INSTRUCTIONS_PER_SAMPLE);
}

void meter_fold(const Meter *meter, Buffer *out) {
    for (ptrdiff_t i = 0; i < shlen(meter->stacks); i++)
        buffer_format(out, "%s %.0f\n", meter->stacks[i].key, ceil(meter->stacks[i].value * 1e6));
}
