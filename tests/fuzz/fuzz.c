#include "fuzz/fuzz.h"

#include "base/containers.h"
#include "dialect/units.h"
#include "files/path.h"
#include "platform/os.h"

#include <stdio.h>

const FuzzTarget *const fuzz_targets[] = {
    &compiler_target, &pattern_target, &text_target,   &path_target,
    &replay_target,   &api_target,     &bundle_target, NULL,
};

static const char *target_folder;
static struct { char *key, *value; } * paths;

void fuzz_open(const FuzzTarget *target, const char *folder) {
    target_folder = folder;
    sh_new_arena(paths);
    if (target->open) target->open();
}

void fuzz_close(const FuzzTarget *target) {
    if (target->close) target->close();
    for (ptrdiff_t i = 0; i < shlen(paths); i++) free(paths[i].value);
    shfree(paths);
}

void fuzz_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

const char *fuzz_path(const char *relative) {
    if (shgeti(paths, relative) < 0) shput(paths, relative, path_join(target_folder, relative));
    return shget(paths, relative);
}

// Not by os_write_file, which waits for the disk.
void fuzz_write(const char *relative, const char *text) {
    const char *path = fuzz_path(relative);
    char *folder = mem_substring(path, (size_t)(path_name(path) - path - 1));
    FILE *file = os_make_folder(folder, NULL) ? fopen(path, "wb") : NULL;
    fuzz_require(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    free(folder);
}

static void write_script(const char *relative, const char *usual, const char *added) {
    char *source = mem_format("%s\n%s", usual, added);
    fuzz_write(relative, source);
    free(source);
}

void fuzz_write_mod(const char *encounter, const char *monster, const char *wave) {
    write_script("Moth/Lua/Encounters/encounter.lua",
                 "encountertext, enemies, enemypositions = 'Moths.', {'moth', 'moth'}, {{0, 0}, {90, 0}} "
                 "nextwaves, wavetimer, arenasize = {'wave'}, 0.2, {155, 130}",
                 encounter);
    write_script("Moth/Lua/Monsters/moth.lua",
                 "name, sprite, hp, atk, def, check = 'Moth', 'ut-heart', 9, 1, 1, 'Dusty.' "
                 "commands, comments, randomdialogue, dialogbubble = {'Wave'}, {'Hm.'}, {'Hi.'}, 'right'",
                 monster);
    write_script("Moth/Lua/Waves/wave.lua", "", wave);
}

char *fuzz_take_line(const char **bytes, size_t *length) {
    const char *end = memchr(*bytes, '\n', *length);
    size_t taken = end ? (size_t)(end - *bytes) : *length;
    char *line = mem_substring(*bytes, taken);
    *bytes += taken + (end != NULL);
    *length -= taken + (end != NULL);
    return line;
}

bool is_mod_string(const char *text, size_t length) {
    enum { TWO_BYTES = 0xC2, THREE_BYTES = 0xE0, FOUR_BYTES = 0xF0 };
    for (const char *end = text + length; text < end;) {
        uint8_t lead = (uint8_t)*text++;
        if (lead >= FOUR_BYTES || (lead >= 0x80 && lead < TWO_BYTES)) return false;
        for (int more = (lead >= TWO_BYTES) + (lead >= THREE_BYTES); more > 0; more--)
            if (text == end || !unit_continues(*text++)) return false;
    }
    return true;
}
