// The mod's Lua files, each parsed once.
#include "check/checker.h"
#include "dialect/chunks.h"
#include "dialect/encoding.h"
#include "files/path.h"

static bool read_source(Checker *checker, const File *file, Buffer *out, Error *error) {
    const CheckHooks *hooks = &checker->options.hooks;
    const char *unsaved = hooks->unsaved_text ? hooks->unsaved_text(hooks->user, file) : NULL;
    if (unsaved) buffer_add(out, unsaved);
    return unsaved || files_read(checker->files, file, out, error);
}

static bool parse(Checker *checker, Unit *unit, const Buffer *bytes) {
    const char *path = unit->file->short_path;
    const Limits *limits = checker->options.limits;
    if (!syntax_parse_file(&unit->tree, buffer_text(bytes), bytes->length, path, limits, &unit->problem))
        return false;
    Error lost;
    if (!encoding_keeps_strings(bytes, path, limits, &lost))
        report(checker, (Place){unit, &(Syntax){.line = lost.line}}, "encoding", false, NULL, "%s",
               lost.message);
    if (!syntax_compiles(&unit->tree, path, &unit->problem)) unit->tree.root = NULL;
    return unit->tree.root != NULL;
}

Unit *checker_unit(Checker *checker, const File *file) {
    Unit *unit = hmget(checker->units, file);
    if (unit) return unit;
    unit = NEW(Unit);
    unit->file = file;
    Buffer bytes = {0};
    bool opened_files = checker->traits.opens_files;
    if (read_source(checker, file, &bytes, &unit->problem) && parse(checker, unit, &bytes))
        marks_gather(checker, unit);
    else
        marks_gather_words(checker, buffer_text(&bytes));
    if (is_bundled(checker, file)) checker->traits.opens_files = opened_files; // our libraries write none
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

bool find_script_kind(const Unit *unit, ScriptKind *kind) {
    static const char *const folders[] = {[SCRIPT_ENCOUNTER] = "Lua/Encounters",
                                          [SCRIPT_MONSTER] = "Lua/Monsters",
                                          [SCRIPT_WAVE] = "Lua/Waves"};
    for (*kind = SCRIPT_ENCOUNTER; *kind <= SCRIPT_WAVE; ++*kind) {
        const char *inside = path_after(unit->file->short_path, folders[*kind]);
        if (inside && !strchr(inside, '/')) return true;
    }
    return false;
}

bool is_bundled(const Checker *checker, const File *file) {
    return !path_after(file->path, files_mod_folder(checker->files)) && !path_after(file->path, "/Default");
}

bool is_load(const Syntax *call) {
    return call->kind == SYNTAX_CALL &&
           (syntax_is_global(call->object, "require") || syntax_is_global(call->object, "dofile") ||
            syntax_is_global(call->object, "loadfile"));
}

const NameType *loaded_type(Checker *checker, const Syntax *call) {
    if (is_load(call)) return name_type(syntax_is_global(call->object, "require") ? "module" : "chunk");
    bool plays_cutscene = call->kind == SYNTAX_CALL && is_named(called_name(call), "PlayDiEvent") &&
                          is_marked(checker, "understudy.theater", MARK_STRING);
    return plays_cutscene ? name_type("cutscene") : NULL;
}

const File *loaded_file(Checker *checker, const Syntax *call) {
    const NameType *type = loaded_type(checker, call);
    return type && is_string(call->values) ? name_type_find(type, checker->files, call->values->text) : NULL;
}

static bool is_mentioned(Checker *checker, const char *name) {
    const char *close = suggest_marked(checker, MARK_STRING, name);
    return (close && utf8_equal_ignoring_case(close, name)) || may_be_built(checker, name);
}

// With and without its extension, and with dots for slashes.
static bool is_path_mentioned(Checker *checker, const char *path) {
    char *stem = region_substring(&checker->region, path, strlen(path) - strlen(".lua"));
    if (is_mentioned(checker, path) || is_mentioned(checker, stem)) return true;
    for (char *slash = strchr(stem, '/'); slash; slash = strchr(slash, '/')) *slash = '.';
    return is_mentioned(checker, stem);
}

// The theater offers every cutscene.
bool may_be_loaded(Checker *checker, const Unit *unit) {
    const char *path = unit->file->short_path;
    if (!path_has_extension(path, ".lua") || path_after(path, name_type("cutscene")->folder)) return true;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (is_path_mentioned(checker, slash + 1)) return true;
    return false;
}
