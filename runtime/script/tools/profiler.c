// Samples are taken by a count of instructions and weighed by the clock. A timer would tick only a few times
// in a headless run, which is over in milliseconds.
#include "script/tools/profiler.h"

#include "base/containers.h"
#include "dialect/frames.h"
#include "platform/os.h"

#include <math.h>

#define PROFILER_KEY "script.profiler"

enum {
    INSTRUCTIONS_PER_SAMPLE = 499, // a prime, so that samples do not keep step with a loop
    DEEPEST_STACK = 48,
};

void profiler_reset(Profiler *profiler) {
    shfree(profiler->scripts);
    shfree(profiler->stacks);
    *profiler = (Profiler){0};
}

static void add_seconds(TimeSpent **map, const char *name, double seconds) {
    Heap *heap = mem_use_heap(NULL);
    if (!*map) sh_new_arena(*map);
    TimeSpent *entry = shgetp_null(*map, name);
    if (entry)
        entry->value += seconds;
    else
        shput(*map, name, seconds);
    mem_use_heap(heap);
}

static void charge_running_script(Profiler *profiler) {
    double now = os_monotonic_seconds();
    if (profiler->running) {
        add_seconds(&profiler->scripts, profiler->running, now - profiler->since);
        profiler->unsampled += now - profiler->since;
    }
    profiler->since = now;
}

static void on_switch(void *observer, const char *file) {
    Profiler *profiler = observer;
    charge_running_script(profiler);
    profiler->running = file;
}

void profiler_listen(Profiler *profiler, HostOptions *options) {
    options->on_switch = on_switch;
    options->observer = profiler;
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
    lua_getfield(lua, LUA_REGISTRYINDEX, PROFILER_KEY);
    Profiler *profiler = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    if (!profiler->running) return;
    charge_running_script(profiler);
    Buffer stack = {0};
    describe_stack(lua, &stack);
    add_seconds(&profiler->stacks, stack.data, profiler->unsampled);
    buffer_free(&stack);
    profiler->unsampled = 0;
    profiler->since = os_monotonic_seconds(); // sampling is not the script's time
}

void profiler_sample(Profiler *profiler, ScriptHost *host) {
    lua_State *lua = dialect_lua(host_dialect(host));
    lua_pushlightuserdata(lua, profiler);
    lua_setfield(lua, LUA_REGISTRYINDEX, PROFILER_KEY);
    lua_sethook(lua, take_sample, LUA_MASKCOUNT, INSTRUCTIONS_PER_SAMPLE);
}

void profiler_fold(const Profiler *profiler, Buffer *out) {
    for (ptrdiff_t i = 0; i < shlen(profiler->stacks); i++)
        buffer_format(out, "%s %.0f\n", profiler->stacks[i].key, ceil(profiler->stacks[i].value * 1e6));
}
