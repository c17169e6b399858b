#include "input/input_script.h"

#include "base/containers.h"
#include "base/utf8.h"

#include <limits.h>

#define BLANKS " \t"

typedef enum Action { ACTION_PRESS, ACTION_HOLD, ACTION_RELEASE, ACTION_COUNT } Action;

static const char *const action_names[ACTION_COUNT] = {"press", "hold", "release"};

typedef struct Change {
    int frame, line;
    Action action;
    const char *name; // in the script's text
} Change;

struct InputScript {
    char *file;
    char *text;      // cut into words
    Change *changes; // by frame, then by line

    bool names_checked;
    int frame;     // the last one played
    int next;      // the first change that is still to come
    Change **held; // the holds in force
};

// Cuts the next word off `*cursor`.
static char *take_word(char **cursor) {
    char *word = *cursor + strspn(*cursor, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static char *trim(char *text) {
    text += strspn(text, BLANKS);
    for (char *end = text + strlen(text); end > text && strchr(BLANKS, end[-1]);) *--end = '\0';
    return text;
}

static bool parse_frame(const char *word, Change *change) {
    char *end;
    long long frame = strtoll(word, &end, 10);
    if (*end || frame < 1 || frame > INT_MAX) return false;
    change->frame = (int)frame;
    return true;
}

static bool parse_action(const char *word, Change *change) {
    for (change->action = 0; change->action < ACTION_COUNT; change->action++)
        if (strcmp(word, action_names[change->action]) == 0) return true;
    return false;
}

static bool parse_line(InputScript *script, char *rest, int line, Error *error) {
    rest[strcspn(rest, "#")] = '\0';
    const char *frame = take_word(&rest), *action = take_word(&rest);
    if (!*frame) return true;
    Change change = {.line = line, .name = trim(rest)}; // the name of an axis key has a space in it
    if (!parse_frame(frame, &change))
        return error_at(error, script->file, line, "a line starts with a frame number from 1, not \"%s\"",
                        frame);
    if (!parse_action(action, &change))
        return error_at(error, script->file, line, "expected press, hold or release, not \"%s\"", action);
    if (!*change.name) return error_at(error, script->file, line, "%s needs a keybind or a key", action);
    arrput(script->changes, change);
    return true;
}

static bool parse_lines(InputScript *script, Error *error) {
    char *start = script->text;
    for (int line = 1; start; line++) {
        char *end = strchr(start, '\n');
        if (end) *end++ = '\0';
        if (!parse_line(script, start, line, error)) return false;
        start = end;
    }
    return true;
}

static int compare_changes(const void *first, const void *second) {
    const Change *a = first, *b = second;
    return a->frame != b->frame ? a->frame - b->frame : a->line - b->line;
}

InputScript *input_script_parse(const char *file, const char *text, size_t length, Error *error) {
    Buffer decoded = {0};
    utf8_from_file(&decoded, text, length);
    bool is_text = strlen(buffer_text(&decoded)) == decoded.length;
    InputScript *script = NEW(InputScript);
    script->file = mem_string(file);
    script->text = buffer_take(&decoded);
    if (!is_text) error_at(error, file, 0, "an input script is text, but this file holds a zero byte");
    if (!is_text || !parse_lines(script, error)) {
        input_script_destroy(script);
        return NULL;
    }
    arrsort(script->changes, compare_changes);
    return script;
}

void input_script_destroy(InputScript *script) {
    if (!script) return;
    arrfree(script->changes);
    arrfree(script->held);
    mem_free(script->text);
    mem_free(script->file);
    mem_free(script);
}

static Key key_of_change(const Input *input, const Change *change) {
    return input_resolve_name(input, change->name, NULL);
}

static bool check_names(InputScript *script, const Input *input, Error *error) {
    Error cause;
    FOR_EACH (change, script->changes)
        if (input_resolve_name(input, change->name, &cause) == KEY_UNKNOWN)
            return error_at(error, script->file, change->line, "%s", cause.message);
    script->names_checked = true;
    return true;
}

// A key that was held under one name may be released under another: `hold Confirm`, then `release Z`.
static void release(InputScript *script, const Input *input, const Change *change) {
    Key key = key_of_change(input, change);
    for (ptrdiff_t i = arrlen(script->held) - 1; i >= 0; i--)
        if (key_of_change(input, script->held[i]) == key) arrdel(script->held, i);
}

static void apply_changes(InputScript *script, const Input *input, FrameInput *pressed) {
    for (; script->next < arrlen(script->changes); script->next++) {
        Change *change = &script->changes[script->next];
        if (change->frame > script->frame) return;
        if (change->action != ACTION_PRESS) release(script, input, change);
        if (change->action == ACTION_HOLD) arrput(script->held, change);
        if (change->action == ACTION_PRESS && change->frame == script->frame)
            frame_input_press(pressed, key_of_change(input, change));
    }
}

bool input_script_play(InputScript *script, const Input *input, int frame, FrameInput *pressed,
                       Error *error) {
    if (!script->names_checked && !check_names(script, input, error)) return false;
    if (frame <= script->frame) {
        script->next = 0;
        arrclear(script->held);
    }
    script->frame = frame;
    apply_changes(script, input, pressed);
    FOR_EACH (change, script->held) frame_input_press(pressed, key_of_change(input, *change));
    return true;
}
