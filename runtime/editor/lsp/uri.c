#include "editor/lsp/uri.h"

#include "base/buffer.h"
#include "base/words.h"

#include <ctype.h>

static bool starts_with_drive(const char *path) {
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

static void add_decoded(Buffer *out, const char *at) {
    for (; *at; at++) {
        bool is_escape = at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        buffer_add_char(out, (char)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at));
        if (is_escape) at += 2;
    }
}

// Windows has file:///c%3A/folder, and file://server/share for //server/share.
char *uri_to_path(const char *uri) {
    if (!skip_prefix(&uri, "file:")) return NULL;
    if (starts_with(uri, "///")) uri += strlen("//");
    if (starts_with(uri, "//localhost/")) uri += strlen("//localhost");
    Buffer decoded = {0};
    add_decoded(&decoded, uri);
    const char *text = buffer_text(&decoded);
    char *path = mem_string(text[0] == '/' && starts_with_drive(text + 1) ? text + 1 : text);
    buffer_free(&decoded);
    return path;
}

char *uri_from_path(const char *path) {
    Buffer uri = {0};
    buffer_add(&uri, starts_with(path, "//") ? "file:" : starts_with_drive(path) ? "file:///" : "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (*at < 0x80 && (isalnum(*at) || strchr("/:-._~", *at)))
            buffer_add_char(&uri, (char)*at);
        else
            buffer_format(&uri, "%%%02X", *at);
    }
    return buffer_take(&uri);
}
