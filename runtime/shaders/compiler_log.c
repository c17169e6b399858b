#include "shaders/compiler_log.h"

#include "base/geometry.h"
#include "base/words.h"
#include "shaders/glsl_file.h"

#include <ctype.h>
#include <string.h>

// Warnings may come before it.
static const char *first_error(const char *log) {
    const char *word = strstr(log, "ERROR");
    if (!word) word = strstr(log, ": error");
    if (!word) return log;
    while (word > log && word[-1] != '\n') word--;
    return word;
}

// Moves past the place that a message begins with, and returns its line, or 0. Drivers differ:
//
//     0:12(5): error: ...         Mesa
//     0(12) : error C1008: ...    NVIDIA
//     ERROR: 0:12: ...            AMD, Intel and Apple
static int take_line_number(const char **message) {
    const char *text = *message;
    skip_prefix(&text, "ERROR: ");
    int line = 0;
    if (text[0] == '0' && (text[1] == ':' || text[1] == '(') && isdigit((unsigned char)text[2])) {
        line = truncate_to_int(strtod(text + 2, NULL));
        text += strspn(text, "0123456789:() ");
    }
    skip_prefix(&text, "error: ");
    skip_prefix(&text, "error ");
    *message = text;
    return line;
}

void compiler_log_explain(const ModShader *shader, const char *log, Error *error) {
    const char *message = first_error(log);
    int line = take_line_number(&message), length = (int)strcspn(message, "\r\n");
    if (shader->line_count == 0) {
        error_at(error, shader->file, 0, "OpenGL cannot compile the shader \"%s\" here: %.*s", shader->name,
                 length, message);
    } else if (line == 0 && strstr(log, "effect")) {
        error_at(error, shader->file, 1, "the file must define " GLSL_EFFECT);
    } else {
        error_at(error, shader->file, clamp_int(line, 0, shader->line_count), "%.*s", length, message);
    }
}
