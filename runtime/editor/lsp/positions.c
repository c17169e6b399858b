#include "editor/lsp/positions.h"

#include "base/json.h"
#include "base/utf8.h"

#include <string.h>

enum { LAST_OF_ONE_UNIT = 0xFFFF };

const char *line_end(const char *at) {
    return at + strcspn(at, "\r\n");
}

const char *skip_lines(const char *text, int count) {
    for (; count > 0 && *text; count--) {
        text = line_end(text);
        if (text[0] == '\r' && text[1] == '\n') text++;
        if (*text) text++;
    }
    return text;
}

static int next_units(const char **at, const char *end) {
    return utf8_next(at, end) > LAST_OF_ONE_UNIT ? 2 : 1;
}

const char *skip_units(const char *line, int count) {
    for (const char *end = line_end(line); count > 0 && line < end;) count -= next_units(&line, end);
    return line;
}

const char *position_in(const char *text, const cJSON *position) {
    return skip_units(skip_lines(text, field_int(position, "line")), field_int(position, "character"));
}

static cJSON *position_json(const char *line, int number, const char *place) {
    int units = 0;
    while (line < place) units += next_units(&line, place);
    cJSON *position = cJSON_CreateObject();
    cJSON_AddNumberToObject(position, "line", number);
    cJSON_AddNumberToObject(position, "character", units);
    return position;
}

cJSON *range_in_line(const char *line, int number, const char *start, const char *end) {
    const char *last = line_end(line);
    cJSON *range = cJSON_CreateObject();
    cJSON_AddItemToObject(range, "start", position_json(line, number, start));
    cJSON_AddItemToObject(range, "end", position_json(line, number, end < last ? end : last));
    return range;
}

cJSON *range_in_text(const char *text, const char *start, const char *end) {
    int number = 0;
    for (; line_end(text) < start; number++) text = skip_lines(text, 1);
    return range_in_line(text, number, start, end);
}
