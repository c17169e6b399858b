#include "base/terminal.h"

#include "base/containers.h"
#include "base/utf8.h"

#include <cjson/cJSON.h>

void print_line(FILE *out, const char *format, ...) {
    Buffer safe = {0};
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat_printable(&safe, format, arguments);
    va_end(arguments);
    fprintf(out, "%s\n", buffer_text(&safe));
    fflush(out);
    buffer_free(&safe);
}

ExitStatus print_problem(const Error *error, ExitStatus status) {
    print_line(stderr, "%s%s", error->file[0] ? "" : "understudy: ", error_text(error).text);
    return status;
}

void print_failure(const Log *log) {
    print_problem(&log->failure, EXIT_MOD_FAILED);
    for (const char *line = log->traceback; line && *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        print_line(stderr, "    %.*s", length, line);
        line += length;
    }
}

void print_log_line(void *unused, const LogLine *line) {
    if (line->kind == LOG_DEBUG) print_line(stdout, "%s", line->text);
    print_log_warning(unused, line);
}

void print_log_warning(void *unused, const LogLine *line) {
    (void)unused;
    if (line->kind == LOG_WARNING) print_line(stderr, "warning: %s", line->text);
}

// cJSON escapes the controls below space, but not DEL or those from U+0080, which some terminals obey.
void print_json(cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    Buffer safe = {0};
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        uint32_t c = utf8_next(&at, end);
        if (c >= 0x7F && c < 0xA0)
            buffer_format(&safe, "\\u%04x", (unsigned)c);
        else
            utf8_add(&safe, c);
    }
    puts(buffer_text(&safe));
    buffer_free(&safe);
    cJSON_free(text);
    cJSON_Delete(json);
}
