#include "frontend/play/excerpt.h"

#include "base/containers.h"

enum { LONGEST_LINE = 400, NUMBER_WIDTH = 7 * CELL_WIDTH };

static char *without_tabs(const char *text, size_t length) {
    Buffer line = {0};
    for (size_t i = 0; i < length && i < LONGEST_LINE; i++)
        buffer_add(&line, text[i] == '\t' ? "    " : (const char[]){text[i], '\0'});
    return buffer_take(&line);
}

static void remove_shared_indent(char **lines) {
    size_t shared = SIZE_MAX;
    FOR_EACH (line, lines) {
        size_t indent = strspn(*line, " ");
        if ((*line)[indent] && indent < shared) shared = indent;
    }
    FOR_EACH (line, lines)
        if (strlen(*line) > shared) memmove(*line, *line + shared, strlen(*line) - shared + 1);
}

Excerpt excerpt_read(Files *files, const char *path, int line, int context_lines) {
    Excerpt excerpt = {.first = max_int(line - context_lines, 1), .marked = line};
    const File *file = line > 0 ? files_find(files, path) : NULL;
    Buffer source = {0};
    const char *at = file && files_read_text(files, file, &source, NULL) ? buffer_text(&source) : "";
    for (int number = 1; *at && number - context_lines <= line; number++) {
        if (number >= excerpt.first) arrput(excerpt.lines, without_tabs(at, strcspn(at, "\n")));
        at += strcspn(at, "\n");
        at += *at == '\n';
    }
    buffer_free(&source);
    remove_shared_indent(excerpt.lines);
    return excerpt;
}

void excerpt_free(Excerpt *excerpt) {
    strings_free(excerpt->lines);
    *excerpt = (Excerpt){0};
}

float excerpt_height(const Excerpt *excerpt) {
    return (float)(arrlen(excerpt->lines) * CELL_HEIGHT);
}

void excerpt_draw(const Excerpt *excerpt, Canvas *canvas, Vec2 corner, float width, Color mark) {
    for (int i = 0; i < arrlen(excerpt->lines); i++, corner.y += CELL_HEIGHT) {
        bool is_marked = excerpt->first + i == excerpt->marked;
        if (is_marked)
            canvas_fill(canvas, (Rect){corner.x, corner.y, width, CELL_HEIGHT}, faded(mark, 0.25F));
        canvas_label(canvas, corner, NUMBER_WIDTH, is_marked ? mark : faded(INK_FAINT, 0.6F), "%5d",
                     excerpt->first + i);
        canvas_label(canvas, (Vec2){corner.x + NUMBER_WIDTH, corner.y}, width - NUMBER_WIDTH,
                     is_marked ? INK_PLAIN : INK_FAINT, "%s", excerpt->lines[i]);
    }
}
