#include "testing/lcov.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "files/path.h"

#include <inttypes.h>

static void collect_line(void *user, const char *file, int line, int64_t hits) {
    CoveredFile **files = user;
    if (!path_after(file, "Lua") || strpbrk(file, "\r\n")) return;
    if (!*files || strcmp(arrlast(*files).path, file) != 0)
        arrput(*files, (CoveredFile){.path = mem_string(file)});
    arrput(arrlast(*files).lines, ((LineHits){line, hits}));
}

void coverage_collect(TestState *test, ScriptHost *battle, CoveredFile **files) {
    test_coverage(test, battle, collect_line, files);
}

void coverage_add(Coverage *coverage, const char *mod_path, const CoveredFile *files) {
    if (!coverage->files) sh_new_strdup(coverage->files);
    FOR_EACH (file, files) {
        char *path = path_join(mod_path, file->path);
        int64_t *counts = shget(coverage->files, path);
        FOR_EACH (at, file->lines) {
            while (!counts || arrlen(counts) <= at->line) arrput(counts, 0);
            counts[at->line] += (counts[at->line] == 0) + at->hits;
        }
        shput(coverage->files, path, counts);
        mem_free(path);
    }
}

// The format has no escapes: a path is the very bytes that name the file, up to the end of the line.
static void add_path(Buffer *out, const char *path) {
    size_t start = out->length;
    for (const char *at = path; *at; at++) buffer_format(out, strchr("\r\n", *at) ? "\\x%02X" : "%c", *at);
    if (strpbrk(path, "\r\n"))
        print_line(stderr, "warning: lcov cannot hold a line break, so tools will not find %s",
                   out->data + start);
}

void coverage_format(const Coverage *coverage, Buffer *out, int *lines, int *lines_hit) {
    *lines = *lines_hit = 0;
    for (ptrdiff_t i = 0; i < shlen(coverage->files); i++) {
        const int64_t *counts = coverage->files[i].value;
        int found = 0, hit = 0;
        buffer_add(out, "TN:\nSF:");
        add_path(out, coverage->files[i].key);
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
