// Gives each target its kept cases, and then seeded mutations of them. An input that crashes is left in
// build/logs/TARGET.input, for `./build.sh fuzz TARGET FILE`.
#include "support/test.h"

#include "base/containers.h"
#include "base/random.h"
#include "fuzz/fuzz.h"
#include "platform/os.h"

#include <stdio.h>

enum { MOST_EDITS = 3, LONGEST_PIECE = 12 };

static Buffer *read_cases(const FuzzTarget *target) {
    char *folder = mem_format("tests/fuzz/cases/%s", target->name);
    FolderEntry *entries = os_list_folder(folder);
    Buffer *cases = NULL;
    FOR_EACH (entry, entries) {
        char *path = mem_format("%s/%s", folder, entry->name);
        Buffer bytes = {0};
        assert_true(os_read_file(path, &bytes, NULL) && bytes.length > 0);
        arrput(cases, bytes);
        free(path);
    }
    os_free_listing(entries);
    free(folder);
    return cases;
}

// Replaces a few bytes by nothing, by any byte, or by a piece of another case.
static void edit(Buffer *input, const Buffer *donor, Random *random) {
    size_t at = (size_t)random_below(random, (int)input->length + 1);
    size_t end = at + (size_t)(random_below(random, 2) * random_below(random, LONGEST_PIECE));
    size_t from = (size_t)random_below(random, (int)donor->length);
    size_t taken = (size_t)random_below(random, LONGEST_PIECE);
    Buffer edited = {0};
    buffer_append(&edited, buffer_text(input), at);
    if (taken == 1)
        buffer_add_char(&edited, (char)random_bits(random));
    else
        buffer_append(&edited, donor->data + from, from + taken < donor->length ? taken : 0);
    if (end < input->length) buffer_append(&edited, input->data + end, input->length - end);
    buffer_free(input);
    *input = edited;
}

// The copy has no NUL after it, and no spare room, so that the sanitizer sees a read past the end.
static void give(const FuzzTarget *target, const Buffer *input, const char *evidence) {
    FILE *file = fopen(evidence, "wb");
    assert_non_null(file);
    fwrite(buffer_text(input), 1, input->length, file);
    fclose(file);
    char *bytes = memcpy(mem_resize(NULL, input->length + !input->length), buffer_text(input), input->length);
    target->run(bytes, input->length);
    free(bytes);
    remove(evidence);
}

static void give_mutation(const FuzzTarget *target, const Buffer *cases, Random *random,
                          const char *evidence) {
    const Buffer *original = &cases[random_below(random, (int)arrlen(cases))];
    Buffer input = {0};
    buffer_append(&input, original->data, original->length);
    for (int edits = random_below(random, MOST_EDITS); edits >= 0; edits--)
        edit(&input, &cases[random_below(random, (int)arrlen(cases))], random);
    give(target, &input, evidence);
    buffer_free(&input);
}

static void run_target(void **state) {
    const FuzzTarget *target = *state;
    Buffer *cases = read_cases(target);
    assert_non_null(cases);
    char *evidence = mem_format("build/logs/%s.input", target->name);
    fuzz_open(target, test_path("fuzz"));
    FOR_EACH (input, cases) give(target, input, evidence);
    Random random = {0};
    for (int i = 0; i < target->mutations; i++) give_mutation(target, cases, &random, evidence);
    fuzz_close(target);
    FOR_EACH (input, cases) buffer_free(input);
    arrfree(cases);
    free(evidence);
}

__attribute__((constructor)) static void add_targets(void) {
    for (int i = 0; fuzz_targets[i]; i++)
        test_add(fuzz_targets[i]->name, run_target, (void *)fuzz_targets[i]);
}
