#include "text/prepare.h"

#include "base/buffer.h"
#include "base/words.h"
#include "text/markup.h"

#include <ctype.h>
#include <string.h>

#define NAME_COMMAND "[name]"

// The control character that `at` spells with a backslash, or 0.
static char escaped(const char *at) {
    if (at[0] != '\\') return 0;
    switch (at[1]) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    default: return 0;
    }
}

static char *substituted(const char *page, const char *player_name) {
    Buffer out = {0};
    for (const char *at = page; *at;) {
        if (escaped(at)) {
            buffer_add_char(&out, escaped(at));
            at += 2;
        } else if (starts_with(at, NAME_COMMAND)) {
            buffer_add(&out, player_name);
            at += strlen(NAME_COMMAND);
        } else {
            size_t plain = 1 + strcspn(at + 1, "\\[");
            buffer_append(&out, at, plain);
            at += plain;
        }
    }
    return buffer_take(&out);
}

const char *after_leading_groups(const char *paragraph) {
    const char *at = paragraph;
    while (*at == '[' && !starts_with(at, "[starcolor") && !starts_with(at, "[letters")) {
        const char *close = at + strcspn(at, "]\n");
        if (*close != ']') break;
        at = close + 1;
    }
    return at;
}

// Returns the end of the paragraph.
static const char *add_paragraph(Buffer *out, const char *start) {
    const char *at = after_leading_groups(start);
    buffer_append(out, start, at - start);
    buffer_add(out, "* ");
    if (*at == ' ') at++;
    for (; *at && *at != '\n'; at++) {
        if (*at == '\r')
            buffer_add(out, "\n  ");
        else
            buffer_add_char(out, *at);
    }
    return at;
}

static char *with_asterisks(const char *page) {
    Buffer out = {0};
    for (const char *at = add_paragraph(&out, page); *at; at = add_paragraph(&out, at + 1))
        buffer_add_char(&out, '\n');
    return buffer_take(&out);
}

char *prepare_page(const char *page, const char *player_name, bool asterisks) {
    char *plain = substituted(page, player_name);
    if (!asterisks) return plain;
    char *starred = with_asterisks(plain);
    mem_free(plain);
    return starred;
}

static void add_if_command(Buffer *out, const char *start, size_t length) {
    char *group = mem_format("%.*s", (int)length, start);
    for (char *c = group; *c && *c != ':'; c++) *c = (char)tolower((unsigned char)*c);
    if (markup_named_command(group + 1) || strcmp(group, NAME_COMMAND) == 0) buffer_add(out, group);
    mem_free(group);
}

static bool has_word_and_argument(const char *group) {
    const char *end = group + 1;
    while (isalpha((unsigned char)*end)) end++;
    return end > group + 1 && end[0] == ':' && end[1] != ' ';
}

static char *tidy_groups(const char *page, bool takes_every_group) {
    Buffer out = {0};
    for (const char *open, *close; (open = strchr(page, '[')) && (close = strchr(open, ']'));
         page = close + 1) {
        buffer_append(&out, page, open - page);
        if (takes_every_group || has_word_and_argument(open))
            add_if_command(&out, open, close + 1 - open);
        else
            buffer_append(&out, open, close + 1 - open);
    }
    buffer_add(&out, page);
    return buffer_take(&out);
}

char *prepare_unitale_commands(const char *page) {
    return tidy_groups(page, true);
}

char *prepare_misspelt_commands(const char *page) {
    return tidy_groups(page, false);
}
