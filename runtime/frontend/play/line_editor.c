#include "frontend/play/line_editor.h"

#include "base/containers.h"
#include "base/utf8.h"

#include <string.h>

void line_editor_free(LineEditor *editor) {
    buffer_free(&editor->text);
    strings_free(editor->history);
    mem_free(editor->draft);
}

static void replace(LineEditor *editor, size_t from, size_t to, const char *text) {
    char *rest = mem_string(buffer_text(&editor->text) + to);
    buffer_truncate(&editor->text, from);
    for (const char *c = text; *c; c++) buffer_add_char(&editor->text, (unsigned char)*c < ' ' ? ' ' : *c);
    editor->cursor = editor->text.length;
    buffer_add(&editor->text, rest);
    mem_free(rest);
}

void line_editor_insert(LineEditor *editor, const char *text) {
    char *valid = utf8_repaired(text, strlen(text));
    replace(editor, editor->cursor, editor->cursor, valid);
    mem_free(valid);
}

static size_t after(const LineEditor *editor, size_t offset) {
    const char *text = buffer_text(&editor->text), *at = text + offset;
    if (offset < editor->text.length) utf8_next(&at, text + editor->text.length);
    return (size_t)(at - text);
}

static size_t before_cursor(const LineEditor *editor) {
    return utf8_previous(editor->text.data, editor->cursor);
}

static void recall(LineEditor *editor, int lines_back) {
    if (lines_back < 0 || lines_back > arrlen(editor->history)) return;
    if (editor->recalled == 0) {
        mem_free(editor->draft);
        editor->draft = mem_string(buffer_text(&editor->text));
    }
    editor->recalled = lines_back;
    replace(editor, 0, editor->text.length,
            lines_back ? editor->history[arrlen(editor->history) - lines_back] : editor->draft);
}

void line_editor_press(LineEditor *editor, Key key, unsigned modifiers) {
    if (key == 'u' && modifiers & MODIFIER_CONTROL) replace(editor, 0, editor->cursor, "");
    switch (key) {
    case KEY_LEFT_ARROW: editor->cursor = before_cursor(editor); break;
    case KEY_RIGHT_ARROW: editor->cursor = after(editor, editor->cursor); break;
    case KEY_HOME: editor->cursor = 0; break;
    case KEY_END: editor->cursor = editor->text.length; break;
    case KEY_BACKSPACE: replace(editor, before_cursor(editor), editor->cursor, ""); break;
    case KEY_DELETE: replace(editor, editor->cursor, after(editor, editor->cursor), ""); break;
    case KEY_UP_ARROW: recall(editor, editor->recalled + 1); break;
    case KEY_DOWN_ARROW: recall(editor, editor->recalled - 1); break;
    default: break;
    }
}

const char *line_editor_enter(LineEditor *editor) {
    const char *line = buffer_text(&editor->text);
    if (!line[strspn(line, " ")]) return NULL;
    if (!editor->history || strcmp(arrlast(editor->history), line) != 0)
        arrput(editor->history, mem_string(line));
    editor->recalled = 0;
    replace(editor, 0, editor->text.length, "");
    return arrlast(editor->history);
}
