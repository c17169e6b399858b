#include "editor/message.h"

#include "base/utf8.h"

#include <string.h>

enum { LONGEST_HEADER_LINE = 256, LONGEST_MESSAGE = 256 << 20, NO_LENGTH = -1 };

static bool read_header_field(char *line, long *length, Error *error) {
    char *value = strchr(line, ':'), *end;
    if (!value) return error_set(error, "\"%s\" is no header, such as \"Content-Length: 2\"", line);
    *value++ = '\0';
    if (!utf8_equal_ignoring_case(line, "Content-Length")) return true;
    *length = strtol(value, &end, 10);
    if (end > value && !*end && *length >= 0 && *length <= LONGEST_MESSAGE) return true;
    return error_set(error, "Content-Length must be a number from 0 to %d, but is%s", LONGEST_MESSAGE, value);
}

static bool read_header(FILE *in, long *length, Error *error) {
    char line[LONGEST_HEADER_LINE];
    while (fgets(line, sizeof line, in)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (!line[0]) return *length != NO_LENGTH || error_set(error, "a message has no Content-Length");
        if (!read_header_field(line, length, error)) return false;
    }
    return error_set(error, "the input ends inside a message's header");
}

static bool has_ended(FILE *in) {
    return ungetc(getc(in), in) == EOF;
}

MessageStatus message_read(FILE *in, cJSON **message, Error *error) {
    long length = NO_LENGTH;
    *message = NULL;
    if (has_ended(in)) return MESSAGE_END;
    if (!read_header(in, &length, error)) return MESSAGE_BROKEN;
    Buffer body = {0};
    size_t got = fread(buffer_extend(&body, (size_t)length), 1, (size_t)length, in);
    if (got == (size_t)length) *message = cJSON_ParseWithLength(body.data, got);
    buffer_free(&body);
    if (got == (size_t)length) return *message ? MESSAGE_READ : MESSAGE_NOT_JSON;
    error_set(error, "the input ends after %ld of a message's %ld bytes", (long)got, length);
    return MESSAGE_BROKEN;
}

bool message_write(FILE *out, cJSON *message) {
    char *body = cJSON_PrintUnformatted(message);
    bool sent = fprintf(out, "Content-Length: %lu\r\n\r\n%s", (unsigned long)strlen(body), body) > 0;
    cJSON_free(body);
    cJSON_Delete(message);
    return sent && fflush(out) == 0;
}
