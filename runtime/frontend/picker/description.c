#include "frontend/picker/description.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "base/words.h"
#include "files/disk.h"
#include "files/path.h"

#include <ctype.h>
#include <utf8proc.h>

enum { LARGEST_README = 64 << 10, SHORTEST_SUMMARY = 100, FIRST_EMOJI = 0x2600, EMOJI_SELECTOR = 0xFE0F };

// "README.md", "Read Me.txt", "read_me_first.txt"...
static bool is_readme(const char *name) {
    Buffer letters = {0};
    for (const char *c = name; *c; c++)
        if (isalpha((unsigned char)*c)) buffer_add_char(&letters, (char)tolower((unsigned char)*c));
    bool is_named = starts_with(buffer_text(&letters), "readme");
    buffer_free(&letters);
    return is_named &&
           (!strchr(name, '.') || path_has_extension(name, ".txt") || path_has_extension(name, ".md"));
}

static const File *find_readme(Files *files) {
    char **names = NULL;
    const File *file = NULL;
    disk_list(files, "", false, &names, NULL);
    FOR_EACH (name, names)
        if (!file && is_readme(*name)) file = files_find(files, *name);
    strings_free(names);
    return file && files_size(files, file) <= LARGEST_README ? file : NULL;
}

// Where "[words](address)" ends, or NULL if that is not what begins here.
static const char *end_of_link(const char *at) {
    const char *middle = *at == '[' ? at + 1 + strcspn(at + 1, "[]\n") : NULL;
    const char *end = middle && starts_with(middle, "](") ? middle + strcspn(middle, ")\n") : NULL;
    return end && *end == ')' ? end + 1 : NULL;
}

static const char *end_of_tag(const char *at) {
    bool opens = at[0] == '<' && (islower((unsigned char)at[1]) || at[1] == '/') && !starts_with(at, "<http");
    const char *end = opens ? at + strcspn(at, ">\n") : NULL;
    return end && *end == '>' ? end + 1 : NULL;
}

// Leaves out pictures, tags, links' addresses and emphasis. It is no parser: whatever else stays is legible.
static void add_without_markup(Buffer *out, const char *at) {
    while (*at) {
        const char *skipped = *at == '!' ? end_of_link(at + 1) : end_of_tag(at), *link = end_of_link(at);
        if (link) buffer_append(out, at + 1, strcspn(at + 1, "]"));
        if (link || skipped)
            at = link ? link : skipped;
        else if (!skip_prefix(&at, "**") && !skip_prefix(&at, "`"))
            buffer_add_char(out, *at++);
    }
}

static bool has_letter(const char *line, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (isalnum((unsigned char)line[i]) || (unsigned char)line[i] >= 0x80) return true;
    return false;
}

// The text from its first line of prose to the next heading, or to a paragraph's end once there is enough.
static char *summarise(const char *text) {
    Buffer summary = {0};
    for (size_t length; *text; text += length + (text[length] != 0)) {
        text += strspn(text, " \t");
        length = strcspn(text, "\n");
        bool is_prose = *text != '#' && has_letter(text, length);
        if (summary.length && (*text == '#' || (!is_prose && summary.length >= SHORTEST_SUMMARY))) break;
        size_t kept = length;
        while (kept > 0 && isspace((unsigned char)text[kept - 1])) kept--;
        if (is_prose) buffer_format(&summary, "%s%.*s", summary.length ? " " : "", (int)kept, text);
    }
    return summary.length ? buffer_take(&summary) : NULL;
}

// The window has no font with emoji, and they would show as question marks. Frees the text.
static char *without_emoji(char *text) {
    Buffer plain = {0};
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        uint32_t character = utf8_next(&at, end);
        bool is_emoji =
            character >= FIRST_EMOJI && utf8proc_category((int32_t)character) == UTF8PROC_CATEGORY_SO;
        if (!is_emoji && character != EMOJI_SELECTOR) utf8_add(&plain, character);
    }
    mem_free(text);
    return buffer_take(&plain);
}

// A badge is a picture inside a link, so that takes two passes.
static char *read_readme(Files *files) {
    const File *file = find_readme(files);
    Buffer text = {0};
    bool is_read = file && files_read_text(files, file, &text, NULL);
    for (int pass = 0; is_read && pass < 2 && path_has_extension(file->path, ".md"); pass++) {
        char *marked = buffer_take(&text);
        add_without_markup(&text, marked);
        mem_free(marked);
    }
    if (is_read && text.length) return without_emoji(buffer_take(&text));
    buffer_free(&text);
    return NULL;
}

Description description_read(Files *files) {
    Description description = {.readme = read_readme(files)};
    manifest_read(files, &description.manifest, NULL);
    if (description.manifest.description)
        description.summary = mem_string(description.manifest.description);
    else if (description.readme)
        description.summary = summarise(description.readme);
    return description;
}

Description description_of(const char *mod_path) {
    Files *files = files_open(&(FilesOptions){.mod = mod_path}, NULL);
    Description description = files ? description_read(files) : (Description){0};
    files_close(files);
    return description;
}

void description_free(Description *description) {
    manifest_free(&description->manifest);
    mem_free(description->readme);
    mem_free(description->summary);
    *description = (Description){0};
}
