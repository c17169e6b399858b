#include "platform/pasting.h"

#include "base/utf8.h"
#include "platform/os.h"

#include <string.h>

#define PLAIN "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-./:"

typedef void Quoter(Buffer *out, const char *word);

// Whether the terminal is given the text as it is, on one line.
static bool is_printable(const char *text) {
    Buffer printed = {0};
    utf8_add_printable(&printed, text);
    bool is_same = strcmp(buffer_text(&printed), text) == 0 && !strpbrk(text, "\t\n");
    buffer_free(&printed);
    return is_same;
}

static void quote_by_bytes(Buffer *out, const char *word) {
    buffer_add(out, "$'");
    for (; *word; word++)
        if (strchr(PLAIN " ", *word))
            buffer_add_char(out, *word);
        else
            buffer_format(out, "\\%03o", (uint8_t)*word);
    buffer_add_char(out, '\'');
}

// A backslash goes outside the quotes too, since fish reads it as an escape inside them.
static void quote_for_posix(Buffer *out, const char *word) {
    if (!is_printable(word)) {
        quote_by_bytes(out, word);
        return;
    }
    buffer_add_char(out, '\'');
    for (; *word; word++) buffer_format(out, strchr("'\\", *word) ? "'\\%c'" : "%c", *word);
    buffer_add_char(out, '\'');
}

// PowerShell takes curly quotes for straight ones.
static bool is_single_quote(uint32_t c) {
    return c == '\'' || (c >= u'‘' && c <= u'‛');
}

static bool is_safe_in_double_quotes(const char *word) {
    return !strpbrk(word, "$`%") && !strstr(word, "“") && !strstr(word, "”") && !strstr(word, "„");
}

// Windows allows no double quote in a name, and takes '/' for a backslash, which could escape a closing
// quote. Quotes do not stop %NAME% from expanding.
static void quote_for_command_prompt(Buffer *out, const char *word) {
    buffer_add_char(out, '"');
    for (; *word; word++)
        if (*word == '%')
            buffer_add(out, "\"^%\"");
        else
            buffer_add_char(out, *word == '\\' ? '/' : *word);
    buffer_add_char(out, '"');
}

static void quote_for_powershell(Buffer *out, const char *word) {
    buffer_add_char(out, '\'');
    for (const char *end = word + strlen(word); word < end;) {
        uint32_t c = utf8_next(&word, end);
        if (is_single_quote(c)) utf8_add(out, c);
        utf8_add(out, c == '\\' ? '/' : c);
    }
    buffer_add_char(out, '\'');
}

// A path that begins with a dash would be read as an option.
static void add_path(Buffer *out, const char *path, Quoter *quote) {
    char *word = mem_format("%s%s", path[0] == '-' ? "./" : "", path);
    if (word[0] && !word[strspn(word, PLAIN)])
        buffer_add(out, word);
    else
        quote(out, word);
    mem_free(word);
}

static void add_command(Buffer *out, const char *pattern, const char *const *paths, Quoter *quote) {
    for (const char *gap; (gap = strstr(pattern, "{}")); pattern = gap + strlen("{}")) {
        buffer_append(out, pattern, (size_t)(gap - pattern));
        add_path(out, *paths++, quote);
    }
    buffer_add(out, pattern);
}

void pasting_add_windows_command(Buffer *out, const char *pattern, const char *const *paths) {
    bool suits_both = true;
    const char *const *path = paths;
    for (const char *gap = pattern; (gap = strstr(gap, "{}")); gap++)
        suits_both &= is_safe_in_double_quotes(*path++);
    if (!suits_both) {
        buffer_add(out, "the line for your shell\n        PowerShell:     ");
        add_command(out, pattern, paths, quote_for_powershell);
        buffer_add(out, "\n        Command Prompt: ");
    }
    add_command(out, pattern, paths, quote_for_command_prompt);
}

void pasting_add_command(Buffer *out, const char *pattern, const char *const *paths) {
    if (strcmp(os_name(), "Windows") == 0)
        pasting_add_windows_command(out, pattern, paths);
    else
        add_command(out, pattern, paths, quote_for_posix);
}
