#include "session/replay_format.h"

#include "base/containers.h"

#include <cjson/cJSON.h>
#include <inttypes.h>

#define FIELD(name, type, member)                                                                            \
    { name, type, offsetof(Replay, member), sizeof(((Replay *)0)->member) }

const ReplayField replay_fields[] = {
    FIELD("encounter", FIELD_TEXT, start.encounter),
    FIELD("seed", FIELD_SEED, start.seed),
    FIELD("compat", FIELD_PROFILE, start.profile),
    FIELD("invincible", FIELD_FLAG, start.invincible),
    FIELD("strict", FIELD_FLAG, start.strict),
    FIELD("frames", FIELD_INT, frames),
    FIELD("mod-hash", FIELD_HASH, mod_hash),
    FIELD("defaults-hash", FIELD_HASH, defaults_hash),
    FIELD("uptime", FIELD_NUMBER, start.uptime),
    FIELD("epoch", FIELD_NUMBER, start.epoch),
    FIELD("user", FIELD_TEXT, start.desktop.user),
    FIELD("system", FIELD_TEXT, start.desktop.system),
    FIELD("monitor-width", FIELD_INT, start.desktop.monitor_width),
    FIELD("monitor-height", FIELD_INT, start.desktop.monitor_height),
    FIELD("fullscreen", FIELD_FLAG, start.desktop.fullscreen),
    FIELD("title", FIELD_TEXT, start.desktop.title),
    FIELD("window-x", FIELD_INT, start.desktop.window_x),
    FIELD("window-y", FIELD_INT, start.desktop.window_y),
    {0},
};

static void add_json(Buffer *out, const cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    buffer_add(out, text);
    cJSON_free(text);
}

static void add_quoted(Buffer *out, const char *text) {
    cJSON *json = cJSON_CreateStringReference(text);
    add_json(out, json);
    cJSON_Delete(json);
}

static void add_field(Buffer *out, const ReplayField *field, const void *value) {
    buffer_format(out, "%s ", field->name);
    switch (field->type) {
    case FIELD_TEXT: add_quoted(out, value); break;
    case FIELD_FLAG: buffer_add(out, *(const bool *)value ? "yes" : "no"); break;
    case FIELD_INT: buffer_format(out, "%d", *(const int *)value); break;
    case FIELD_NUMBER: buffer_format(out, "%.17g", *(const double *)value); break;
    case FIELD_SEED: buffer_format(out, "%" PRIu64, *(const uint64_t *)value); break;
    case FIELD_HASH: buffer_format(out, "%016" PRIx64, *(const uint64_t *)value); break;
    case FIELD_PROFILE: buffer_add(out, profile_name(*(const Profile *)value)); break;
    }
    buffer_add_char(out, '\n');
}

static void add_keybinds(Buffer *out, const UserKeys *user) {
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        buffer_format(out, "bind %s", button_name(button));
        for (int i = 0; i < MOST_USER_KEYS && user->keys[button][i] != KEY_NONE; i++)
            buffer_format(out, "%s%s", i ? "," : " ", key_name(user->keys[button][i]));
        buffer_add_char(out, '\n');
    }
}

static void add_header(Buffer *out, const Replay *replay) {
    buffer_format(out, "%s %d\n", REPLAY_MAGIC, REPLAY_VERSION);
    for (const ReplayField *field = replay_fields; field->name; field++)
        add_field(out, field, (const char *)replay + field->offset);
    add_keybinds(out, &replay->start.keys);
    Limits usual = limits_default();
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (replay->start.limits.most[limit] != usual.most[limit])
            buffer_format(out, "limit %s=%" PRId64 "\n", limit_name(limit), replay->start.limits.most[limit]);
    if (!replay->saves) return;
    buffer_add(out, "saves ");
    add_json(out, replay->saves);
    buffer_add_char(out, '\n');
}

static bool mouse_moved(const FrameInput *a, const FrameInput *b) {
    return a->mouse_x != b->mouse_x || a->mouse_y != b->mouse_y || a->window_x != b->window_x ||
           a->window_y != b->window_y || a->mouse_in_window != b->mouse_in_window;
}

static void add_input_change(Buffer *out, int frame, const FrameInput *before, const FrameInput *now) {
    for (Key key = 0; key < KEY_COUNT; key++) {
        bool is_down = key_set_has(&now->down, key);
        if (is_down != key_set_has(&before->down, key))
            buffer_format(out, "%d %s %s\n", frame, is_down ? "hold" : "release", key_name(key));
    }
    if (mouse_moved(before, now))
        buffer_format(out, "%d mouse %d %d %d %d %d\n", frame, now->mouse_x, now->mouse_y, now->window_x,
                      now->window_y, now->mouse_in_window);
    if (now->scroll != before->scroll) buffer_format(out, "%d scroll %d\n", frame, now->scroll);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (now->axes[axis] != before->axes[axis])
            buffer_format(out, "%d axis %d %d\n", frame, axis, now->axes[axis]);
}

static void add_action(Buffer *out, const Action *action) {
    buffer_format(out, "%d %s ", action->frame, action_word(action->kind));
    if (action->kind == ACTION_EVALUATE) buffer_format(out, "%u ", (unsigned)action->script);
    add_quoted(out, action->text);
    buffer_add_char(out, '\n');
}

void replay_format(const Replay *replay, Buffer *out) {
    add_header(out, replay);
    FrameInput before = {0};
    FOR_EACH (change, replay->inputs) {
        add_input_change(out, change->frame, &before, &replay->input_states[change->state]);
        before = replay->input_states[change->state];
    }
    FOR_EACH (action, replay->actions) add_action(out, action);
    FOR_EACH (checkpoint, replay->checkpoints)
        buffer_format(out, "%d digest %016" PRIx64 "\n", checkpoint->frame, checkpoint->digest);
    buffer_add(out, "end\n");
}
