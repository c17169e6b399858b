#include "testing/lcov.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "files/path.h"

#include <inttypes.h>

static void collect_line(void *files, const char *file, int line, int64_t hits) {
    if (!path_after(file, "Lua") || strchr(file, '\n')) return;
    cJSON *numbers = field(files, file);
    if (!numbers) numbers = cJSON_AddArrayToObject(files, file);
    cJSON_AddItemToArray(numbers, cJSON_CreateNumber(line));
    cJSON_AddItemToArray(numbers, cJSON_CreateNumber((double)hits));
}

void coverage_collect(TestState *test, ScriptHost *battle, cJSON *result) {
    test_coverage(test, battle, collect_line, cJSON_AddObjectToObject(result, "coverage"));
}

static void add_hits(int64_t **counts, const cJSON *numbers) {
    for (const cJSON *line = numbers->child; line; line = line->next->next) {
        while (!*counts || arrlen(*counts) <= line->valueint) arrput(*counts, 0);
        int64_t *count = &(*counts)[line->valueint];
        *count += (*count == 0) + (int64_t)line->next->valuedouble;
    }
}

void coverage_add(Coverage *coverage, const TestedMod *mod, const cJSON *result) {
    if (!coverage->files) sh_new_strdup(coverage->files);
    FOR_EACH_ITEM (numbers, field(result, "coverage")) {
        char *path = path_join(mod->path, numbers->string);
        int64_t *counts = shget(coverage->files, path);
        add_hits(&counts, numbers);
        shput(coverage->files, path, counts);
        mem_free(path);
    }
}

void coverage_format(const Coverage *coverage, Buffer *out, int *lines, int *lines_hit) {
    *lines = *lines_hit = 0;
    for (ptrdiff_t i = 0; i < shlen(coverage->files); i++) {
        const int64_t *counts = coverage->files[i].value;
        int found = 0, hit = 0;
        buffer_add(out, "TN:\nSF:");
        utf8_add_printable(out, coverage->files[i].key);
        for (int line = 0; line < arrlen(counts); line++) {
            if (counts[line]) buffer_format(out, "\nDA:%d,%" PRId64, line, counts[line] - 1);
            found += counts[line] > 0;
            hit += counts[line] > 1;
        }
        buffer_format(out, "\nLF:%d\nLH:%d\nend_of_record\n", found, hit);
        *lines += found;
        *lines_hit += hit;
    }
}

void coverage_free(Coverage *coverage) {
    for (ptrdiff_t i = 0; i < shlen(coverage->files); i++) arrfree(coverage->files[i].value);
    shfree(coverage->files);
}
