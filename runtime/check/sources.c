// The mod's Lua files, each parsed once.
#include "check/checker.h"
#include "files/path.h"

Unit *checker_unit(Checker *checker, const File *file) {
    Unit *unit = hmget(checker->units, file);
    if (unit) return unit;
    unit = NEW(Unit);
    unit->file = file;
    Buffer bytes = {0};
    if (files_read(checker->files, file, &bytes, &unit->problem) &&
        syntax_parse_file(&unit->tree, buffer_text(&bytes), bytes.length, file->short_path,
                          checker->options.limits, &unit->problem))
        marks_gather(checker, unit);
    buffer_free(&bytes);
    hmput(checker->units, file, unit);
    return unit;
}

void checker_free_units(Checker *checker) {
    for (ptrdiff_t i = 0; i < hmlen(checker->units); i++) {
        syntax_free(&checker->units[i].value->tree);
        mem_free(checker->units[i].value);
    }
    hmfree(checker->units);
}

bool is_bundled(const Checker *checker, const File *file) {
    return !path_after(file->path, files_mod_folder(checker->files)) && !path_after(file->path, "/Default");
}

bool is_load(const Syntax *call) {
    return call->kind == SYNTAX_CALL &&
           (syntax_is_global(call->object, "require") || syntax_is_global(call->object, "dofile") ||
            syntax_is_global(call->object, "loadfile"));
}

const File *loaded_file(Checker *checker, const Syntax *call, Error *error) {
    if (!is_string(call->values)) return NULL;
    return syntax_is_global(call->object, "require")
               ? files_find_module(checker->files, call->values->text, error)
               : files_find_chunk(checker->files, call->values->text, error);
}
