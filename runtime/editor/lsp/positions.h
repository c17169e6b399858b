// Places in a text as the protocol gives them: a line and a count of UTF-16 units, both from 0. The text is
// UTF-8, and its lines end in LF, CRLF or CR.
#pragma once

#include <cjson/cJSON.h>

// Each of these stops at the end of the text or line, if that comes first.
const char *skip_lines(const char *text, int count);
const char *skip_units(const char *line, int count);
const char *line_end(const char *at);

// The place that a {line, character} object names.
const char *position_in(const char *text, const cJSON *position);
// A range within one line, which starts at `line` and has that number.
cJSON *range_in_line(const char *line, int number, const char *start, const char *end);
// Likewise in the line that holds `start`.
cJSON *range_in_text(const char *text, const char *start, const char *end);
