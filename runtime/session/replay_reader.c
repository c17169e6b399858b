#include "session/replay_format.h"

#include "base/containers.h"
#include "base/utf8.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>

// The rest of one line, which reading cuts into pieces.
typedef struct Line {
    char *rest;
    Error *error;
} Line;

static char *take_until(Line *line, const char *separators) {
    char *word = line->rest, *end = word + strcspn(word, separators);
    line->rest = end + (*end != '\0');
    line->rest += strspn(line->rest, " \t");
    *end = '\0';
    return word;
}

static char *take_word(Line *line) {
    return take_until(line, " \t");
}

static bool take_int(Line *line, int lowest, int highest, int *value) {
    char *word = take_word(line), *end;
    long long number = strtoll(word, &end, 10);
    if (end == word || *end || number < lowest || number > highest)
        return error_set(line->error, "\"%s\" is not a whole number from %d to %d", word, lowest, highest);
    *value = (int)number;
    return true;
}

static bool take_short(Line *line, int16_t *value) {
    int number = 0;
    bool taken = take_int(line, INT16_MIN, INT16_MAX, &number);
    *value = (int16_t)number;
    return taken;
}

static bool take_unsigned(Line *line, int base, uint64_t *value) {
    char *word = take_word(line), *end;
    errno = 0;
    *value = strtoull(word, &end, base);
    return (end != word && !*end && !errno) || error_set(line->error, "\"%s\" is not a 64-bit number", word);
}

static bool take_seconds(Line *line, double *value) {
    char *word = take_word(line), *end;
    *value = strtod(word, &end);
    bool is_time = end != word && !*end && *value >= 0 && *value < 1e11;
    return is_time || error_set(line->error, "\"%s\" is not a time in seconds", word);
}

static bool take_flag(Line *line, bool *value) {
    char *word = take_word(line);
    *value = strcmp(word, "yes") == 0;
    return *value || strcmp(word, "no") == 0 || error_set(line->error, "\"%s\" is neither yes nor no", word);
}

static cJSON *take_json(Line *line) {
    cJSON *json = cJSON_ParseWithOpts(take_until(line, ""), NULL, true);
    if (!json) error_set(line->error, "the value is not valid JSON");
    return json;
}

// The caller frees it.
static char *take_quoted(Line *line) {
    cJSON *json = take_json(line);
    char *text = cJSON_IsString(json) ? mem_string(json->valuestring) : NULL;
    cJSON_Delete(json);
    if (!text) error_set(line->error, "the value is not a text in double quotes");
    return text;
}

static bool take_text(Line *line, char *value, size_t size) {
    char *text = take_quoted(line);
    bool fits = text && (strlen(text) < size || error_set(line->error, "the text is too long"));
    if (fits) memcpy(value, text, strlen(text) + 1);
    mem_free(text);
    return fits;
}

static bool read_field(Line *line, const ReplayField *field, void *value) {
    switch (field->type) {
    case FIELD_TEXT: return take_text(line, value, field->size);
    case FIELD_FLAG: return take_flag(line, value);
    case FIELD_INT: return take_int(line, INT_MIN, INT_MAX, value);
    case FIELD_NUMBER: return take_seconds(line, value);
    case FIELD_SEED: return take_unsigned(line, 10, value);
    case FIELD_HASH: return take_unsigned(line, 16, value);
    default: return profile_from_name(take_word(line), value, line->error);
    }
}

static bool read_keybind(Line *line, UserKeys *user) {
    const char *name = take_word(line);
    Button button = 0;
    while (button < BUTTON_COUNT && strcmp(button_name(button), name) != 0) button++;
    if (button == BUTTON_COUNT) return error_set(line->error, "there is no keybind \"%s\"", name);
    for (int i = 0; i < MOST_USER_KEYS; i++) {
        user->keys[button][i] = *line->rest ? key_from_name(take_until(line, ","), line->error) : KEY_NONE;
        if (user->keys[button][i] == KEY_UNKNOWN) return false;
    }
    return true;
}

static bool read_header_line(Line *line, Replay *replay) {
    const char *name = take_word(line);
    for (const ReplayField *field = replay_fields; field->name; field++)
        if (strcmp(field->name, name) == 0) return read_field(line, field, (char *)replay + field->offset);
    if (strcmp(name, "bind") == 0) return read_keybind(line, &replay->start.keys);
    if (strcmp(name, "limit") == 0) return limits_parse(&replay->start.limits, take_word(line), line->error);
    if (strcmp(name, "saves") != 0) return error_set(line->error, "a replay has no \"%s\" line", name);
    cJSON_Delete(replay->saves);
    replay->saves = take_json(line);
    return replay->saves != NULL;
}

static bool read_key(Line *line, bool is_down, FrameInput *input) {
    Key key = key_from_name(take_until(line, ""), line->error);
    if (key != KEY_UNKNOWN) key_set_put(&input->down, key, is_down);
    return key != KEY_UNKNOWN;
}

static bool read_mouse(Line *line, FrameInput *input) {
    int is_inside = 0;
    bool read = take_short(line, &input->mouse_x) && take_short(line, &input->mouse_y) &&
                take_short(line, &input->window_x) && take_short(line, &input->window_y) &&
                take_int(line, 0, 1, &is_inside);
    input->mouse_in_window = is_inside;
    return read;
}

static bool read_axis(Line *line, FrameInput *input) {
    int axis = 0, position = 0;
    bool read = take_int(line, 0, AXIS_COUNT - 1, &axis) && take_int(line, -AXIS_FULL, AXIS_FULL, &position);
    input->axes[axis] = (int8_t)position;
    return read;
}

static bool in_order(Line *line, int frame, int previous) {
    return frame >= previous || error_set(line->error, "frame %d comes after frame %d", frame, previous);
}

static bool read_change(Line *line, const char *verb, FrameInput *input) {
    if (strcmp(verb, "hold") == 0 || strcmp(verb, "release") == 0)
        return read_key(line, verb[0] == 'h', input);
    if (strcmp(verb, "mouse") == 0) return read_mouse(line, input);
    if (strcmp(verb, "scroll") == 0) return take_short(line, &input->scroll);
    if (strcmp(verb, "axis") == 0) return read_axis(line, input);
    return error_set(line->error, "a replay has no \"%s\" change", verb);
}

static bool read_input(Line *line, const char *verb, int frame, Replay *replay) {
    if (arrlen(replay->inputs) && !in_order(line, frame, arrlast(replay->inputs).frame)) return false;
    FrameInput input = replay_input_at(replay, frame);
    if (!read_change(line, verb, &input)) return false;
    replay_set_input(replay, frame, &input);
    return true;
}

static bool read_action(Line *line, ActionKind kind, int frame, Replay *replay) {
    int script = 0;
    if (arrlen(replay->actions) && !in_order(line, frame, arrlast(replay->actions).frame)) return false;
    if (kind == ACTION_EVALUATE && !take_int(line, 1, INT_MAX, &script)) return false;
    char *text = take_quoted(line);
    if (text) arrput(replay->actions, ((Action){frame, kind, (ScriptId)script, text}));
    return text != NULL;
}

static bool read_checkpoint(Line *line, int frame, Replay *replay) {
    if (arrlen(replay->checkpoints) && !in_order(line, frame, arrlast(replay->checkpoints).frame))
        return false;
    arrput(replay->checkpoints, ((Checkpoint){.frame = frame}));
    return take_unsigned(line, 16, &arrlast(replay->checkpoints).digest);
}

static bool read_timed_line(Line *line, Replay *replay) {
    int frame = 0;
    if (!take_int(line, 0, INT_MAX, &frame)) return false;
    const char *verb = take_word(line);
    for (ActionKind kind = ACTION_WAVE; kind <= ACTION_EVALUATE; kind++)
        if (strcmp(verb, action_word(kind)) == 0) return read_action(line, kind, frame, replay);
    return strcmp(verb, "digest") == 0 ? read_checkpoint(line, frame, replay)
                                       : read_input(line, verb, frame, replay);
}

static bool read_version(Line *line, int *version) {
    if (strcmp(take_word(line), REPLAY_MAGIC) != 0) return error_set(line->error, "this is not a replay");
    if (!take_int(line, 1, INT_MAX, version)) return false;
    return *version <= REPLAY_VERSION ||
           error_set(line->error, "this replay is of version %d, and needs a newer Understudy", *version);
}

static bool read_line(Line *line, Replay *replay) {
    if (*line->rest == '\0' || *line->rest == '#') return true;
    bool read =
        isdigit((unsigned char)*line->rest) ? read_timed_line(line, replay) : read_header_line(line, replay);
    return read &&
           (*line->rest == '\0' || error_set(line->error, "\"%s\" is one value too many", line->rest));
}

static Line take_line(Line *lines) {
    Line line = {take_until(lines, "\n"), lines->error};
    for (char *end = line.rest + strlen(line.rest); end > line.rest && isspace((unsigned char)end[-1]);)
        *--end = '\0';
    return line;
}

// Leaves `*number` at the line that is wrong.
static bool read_lines(Line lines, Replay *replay, int *number) {
    Line line = take_line(&lines);
    if (!read_version(&line, &replay->version)) return false;
    while (*lines.rest) {
        ++*number;
        line = take_line(&lines);
        if (strcmp(line.rest, "end") == 0) return true;
        if (!read_line(&line, replay)) return false;
    }
    return error_set(lines.error, "the replay is cut short: its last line should be \"end\"");
}

bool replay_parse(Replay *replay, const char *file, const char *text, size_t length, Error *error) {
    Buffer lines = {0};
    utf8_from_file(&lines, text, length);
    char *editable = buffer_take(&lines);
    *replay = (Replay){.start = start_state_from_seed(0)};
    Error why = {0};
    int number = 1;
    bool read = read_lines((Line){editable, &why}, replay, &number) &&
                (replay->frames >= 0 || error_set(&why, "the number of frames is negative"));
    mem_free(editable);
    if (read) return true;
    replay_free(replay);
    return error_at(error, file, number, "%s", why.message);
}
