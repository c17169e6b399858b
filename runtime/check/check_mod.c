// Decides which files are checked, as which kind of script: the encounters, then the monsters and waves that
// they name, then whatever is left.
#include "check/checker.h"
#include "files/path.h"

static const char *const script_folders[] = {
    [SCRIPT_ENCOUNTER] = "Lua/Encounters", [SCRIPT_MONSTER] = "Lua/Monsters", [SCRIPT_WAVE] = "Lua/Waves"};

// False for a library.
static bool find_kind(const Unit *unit, ScriptKind *kind) {
    for (*kind = SCRIPT_ENCOUNTER; *kind <= SCRIPT_WAVE; ++*kind) {
        const char *inside = path_after(unit->file->short_path, script_folders[*kind]);
        if (inside && !strchr(inside, '/')) return true;
    }
    return false;
}

static Unit **parse_all(Checker *checker) {
    Unit **units = NULL;
    const File **files = files_list_all(checker->files, FILES_MOD);
    FOR_EACH (file, files)
        if (path_after((*file)->short_path, "Lua") && path_has_extension((*file)->short_path, ".lua"))
            arrput(units, checker_unit(checker, *file));
    arrfree(files);
    return units;
}

static bool is_among(Unit *const *units, ptrdiff_t count, const Unit *unit) {
    for (ptrdiff_t i = 0; i < count; i++)
        if (units[i] == unit) return true;
    return false;
}

// A script that computes what it loads may get its globals from any library. Returns how many of the
// script's units it names outright.
static ptrdiff_t gather(Checker *checker, Unit **all) {
    Script *script = &checker->script;
    script->is_open = checker->habits.injects_anything;
    ptrdiff_t named = 0;
    for (; named < arrlen(script->units); named++) {
        Unit *unit = script->units[named];
        if (!is_bundled(checker, unit->file)) facts_gather(checker, unit);
        script->is_open |= is_bundled(checker, unit->file) || !unit->tree.root;
    }
    ScriptKind kind;
    FOR_EACH (unit, all)
        if (script->is_open && !find_kind(*unit, &kind) && !is_among(script->units, named, *unit))
            facts_gather(checker, *unit);
    return named;
}

static void check_script(Checker *checker, Unit **all, Unit *root, ScriptKind kind, bool is_loaded) {
    Script *script = &checker->script;
    *script = (Script){.root = root, .kind = api_script_globals(kind), .is_loaded = is_loaded};
    // A framework in the encounter may run the monsters and waves itself.
    script->is_framework = checker->has_framework && kind != SCRIPT_ENCOUNTER;
    arrput(script->units, root);
    ptrdiff_t named = gather(checker, all);
    checker->has_framework |= script->is_framework && kind == SCRIPT_ENCOUNTER;
    mark_sure_code(checker);
    for (ptrdiff_t i = 0; i < named; i++)
        if (!is_bundled(checker, script->units[i]->file)) inspect_unit(checker, script->units[i]);
    facts_free(script);
}

// CYF offers no such encounter, so authors keep drafts this way.
static bool is_hidden(const Unit *unit) {
    return path_name(unit->file->short_path)[0] == '@';
}

static void check_encounters(Checker *checker, Unit **all) {
    const char *chosen = checker->options.encounter;
    const File *only = chosen ? files_find_script(checker->files, SCRIPT_ENCOUNTER, chosen, NULL) : NULL;
    ScriptKind kind;
    FOR_EACH (unit, all)
        if (find_kind(*unit, &kind) && kind == SCRIPT_ENCOUNTER)
            check_script(checker, all, *unit, kind, only ? only == (*unit)->file : !is_hidden(*unit));
    for (ptrdiff_t i = 0; i < arrlen(checker->named); i++)
        check_script(checker, all, checker_unit(checker, checker->named[i].file), checker->named[i].kind,
                     true);
}

// CYF's overworld has another API.
static bool is_for_overworld(const Unit *unit) {
    return path_after(unit->file->short_path, "Lua/Events") ||
           path_after(unit->file->short_path, "Lua/Shops");
}

static void check_the_rest(Checker *checker, Unit **all) {
    ScriptKind kind;
    FOR_EACH (unit, all)
        if (!(*unit)->is_inspected && find_kind(*unit, &kind)) check_script(checker, all, *unit, kind, false);
    checker->script = (Script){.is_framework = checker->has_framework};
    FOR_EACH (unit, all) facts_gather(checker, *unit);
    FOR_EACH (unit, all)
        if (!(*unit)->is_inspected && !is_for_overworld(*unit)) inspect_unit(checker, *unit);
    facts_free(&checker->script);
}

CheckReport check_mod(Files *files, const CheckOptions *options) {
    Checker checker = {
        .files = files, .options = *options, .library = library_open(), .script.is_loaded = true};
    checker.bad_assets = find_bad_assets(files, options->limits);
    FOR_EACH (asset, checker.bad_assets) report_bad_asset(&checker, asset, false);
    files_set_profile(files, options->profile);
    if (options->is_portable) portable_check_mod(&checker);
    Unit **all = parse_all(&checker);
    check_encounters(&checker, all);
    check_the_rest(&checker, all);
    checker.report.scripts = (int)arrlen(all);
    findings_finish(&checker.report);

    arrfree(all);
    checker_free_units(&checker);
    library_close(checker.library);
    shfree(checker.marks);
    hmfree(checker.signatures);
    arrfree(checker.named);
    arrfree(checker.bad_assets);
    region_free(&checker.region);
    return checker.report;
}
