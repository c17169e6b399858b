#include "session/replay.h"

#include "base/containers.h"
#include "platform/os.h"

#include <cjson/cJSON.h>
#include <stdio.h>

StartState start_state_from_seed(uint64_t seed) {
    // Mods seed their own generators from os.time(), so each seed needs a different time.
    enum { NEW_YEAR_2025 = 1735689600, SECONDS_BETWEEN_SEEDS = 7919, DISTINCT_TIMES = 40000 };
    return (StartState){
        .seed = seed,
        .limits = limits_default(),
        .uptime = SECONDS_BEFORE_ANY_BATTLE,
        .epoch = NEW_YEAR_2025 + (double)(seed % DISTINCT_TIMES * SECONDS_BETWEEN_SEEDS) + 0.25,
        .desktop = default_desktop,
        .keys = default_user_keys,
    };
}

void start_state_set_encounter(StartState *start, const char *name) {
    snprintf(start->encounter, sizeof start->encounter, "%s", name);
}

void replay_free(Replay *replay) {
    cJSON_Delete(replay->saves);
    FOR_EACH (action, replay->actions) mem_free(action->text);
    arrfree(replay->inputs);
    arrfree(replay->input_states);
    arrfree(replay->actions);
    arrfree(replay->checkpoints);
    *replay = (Replay){0};
}

Replay replay_copy(const Replay *replay) {
    Replay copy = *replay;
    copy.saves = cJSON_Duplicate(replay->saves, true);
    copy.inputs = NULL;
    copy.input_states = NULL;
    copy.actions = NULL;
    copy.checkpoints = NULL;
    FOR_EACH (change, replay->inputs) arrput(copy.inputs, *change);
    FOR_EACH (state, replay->input_states) arrput(copy.input_states, *state);
    FOR_EACH (action, replay->actions) arrput(copy.actions, *action);
    FOR_EACH (action, copy.actions) action->text = mem_string(action->text);
    FOR_EACH (checkpoint, replay->checkpoints) arrput(copy.checkpoints, *checkpoint);
    return copy;
}

static int find_or_add_state(Replay *replay, const FrameInput *input) {
    enum { MOST_SEARCHED = 256 };
    int count = (int)arrlen(replay->input_states);
    for (int i = count - 1; i >= 0 && i >= count - MOST_SEARCHED; i--)
        if (frame_input_equal(&replay->input_states[i], input)) return i;
    arrput(replay->input_states, *input);
    return count;
}

void replay_set_input(Replay *replay, int frame, const FrameInput *input) {
    if (arrlen(replay->inputs) && arrlast(replay->inputs).frame == frame) (void)arrpop(replay->inputs);
    InputChange change = {frame, find_or_add_state(replay, input)};
    arrput(replay->inputs, change);
}

void replay_add_frame(Replay *replay, const FrameInput *input) {
    static const FrameInput nothing;
    const FrameInput *last =
        arrlen(replay->inputs) ? &replay->input_states[arrlast(replay->inputs).state] : &nothing;
    replay->frames++;
    if (!frame_input_equal(input, last)) replay_set_input(replay, replay->frames, input);
}

FrameInput replay_input_at(const Replay *replay, int frame) {
    ptrdiff_t low = 0, high = arrlen(replay->inputs);
    while (low < high) {
        ptrdiff_t middle = (low + high) / 2;
        if (replay->inputs[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? replay->input_states[replay->inputs[low - 1].state] : (FrameInput){0};
}

bool replay_save(const Replay *replay, const char *path, Error *error) {
    Buffer text = {0};
    replay_format(replay, &text);
    bool saved = os_write_file(path, text.data, text.length, error);
    buffer_free(&text);
    return saved;
}

bool replay_load(Replay *replay, const char *path, Error *error) {
    Buffer bytes = {0};
    bool loaded = os_read_file(path, &bytes, error) &&
                  replay_parse(replay, path, buffer_text(&bytes), bytes.length, error);
    buffer_free(&bytes);
    return loaded;
}
