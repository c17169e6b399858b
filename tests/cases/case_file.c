#include "cases/case_file.h"

#include "base/containers.h"
#include "base/words.h"
#include "platform/os.h"

#include <stdio.h>

static bool is_known_section(const char *kind) {
    static const char *const kinds[] = {"options", "encounter", "monster", "wave",   "start",
                                        "frame",   "file",      "image",   "sound",  "input",
                                        "log",     "warnings",  "error",   "report", "golden"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kind, kinds[i]) == 0) return true;
    return false;
}

static void add_section(Case *test, const char *heading) {
    size_t length = strcspn(heading, " ");
    Section section = {
        mem_substring(heading, length), mem_string(heading + length + strspn(heading + length, " ")), {0}};
    if (!is_known_section(section.kind)) {
        fprintf(stderr, "%s: there is no section \"%s\"\n", test->place, section.kind);
        exit(1);
    }
    arrput(test->sections, section);
}

static void read_line(const char *line, const char *file, int number, Case **cases) {
    Case *test = arrlen(*cases) ? &arrlast(*cases) : NULL;
    bool is_in_case = test && starts_with(test->place, file);
    if (starts_with(line, "=== ")) {
        char *name = mem_format("%.*s: %s", (int)strcspn(file, "."), file, line + 4);
        arrput(*cases, ((Case){name, mem_format("%s:%d", file, number), NULL}));
    } else if (is_in_case && starts_with(line, "--- ")) {
        add_section(test, line + 4);
    } else if (is_in_case && test->sections) {
        buffer_format(&arrlast(test->sections).body, "%s\n", line);
    }
}

static void read_file(const char *folder, const char *file, Case **cases) {
    char *path = mem_format("%s/%s", folder, file);
    Buffer text = {0};
    os_read_file(path, &text, NULL);
    int number = 1;
    for (char *line = text.data, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        read_line(line, file, number++, cases);
    }
    buffer_free(&text);
    free(path);
}

// The blank lines between cases belong to no section.
static void trim(Buffer *body) {
    while (body->length >= 1 && body->data[body->length - 1] == '\n' &&
           (body->length == 1 || body->data[body->length - 2] == '\n'))
        buffer_truncate(body, body->length - 1);
}

void cases_read(const char *folder, Case **cases) {
    FolderEntry *entries = os_list_folder(folder);
    FOR_EACH (entry, entries)
        if (strstr(entry->name, ".cases")) read_file(folder, entry->name, cases);
    os_free_listing(entries);
    FOR_EACH (test, *cases)
        FOR_EACH (section, test->sections) trim(&section->body);
}

void cases_free(Case *cases) {
    FOR_EACH (test, cases) {
        FOR_EACH (section, test->sections) {
            free(section->kind);
            free(section->argument);
            buffer_free(&section->body);
        }
        arrfree(test->sections);
        free(test->name);
        free(test->place);
    }
    arrfree(cases);
}

const Section *case_section(const Case *test, const char *kind) {
    FOR_EACH (section, test->sections)
        if (strcmp(section->kind, kind) == 0) return section;
    return NULL;
}
