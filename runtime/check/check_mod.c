// Decides which files are checked, as which kind of script: the encounters, then the monsters and waves that
// they name, then whatever is left.
#include "check/checker.h"
#include "files/manifest.h"
#include "files/path.h"

static Unit **parse_all(Checker *checker) {
    Unit **units = NULL;
    const File **files = files_list_all(checker->files, FILES_MOD);
    FOR_EACH (file, files)
        if (path_after((*file)->short_path, "Lua") && path_has_extension((*file)->short_path, ".lua"))
            arrput(units, checker_unit(checker, *file));
    arrfree(files);
    ScriptKind kind;
    FOR_EACH (unit, units)
        if (!find_script_kind(*unit, &kind)) arrput(checker->modules, *unit);
    return units;
}

// A script that computes what it loads may get its globals from any module. Returns how many of the
// script's units it names outright.
static ptrdiff_t gather(Checker *checker) {
    Script *script = &checker->script;
    script->is_open = checker->traits.injects_anything;
    facts_add_unit(checker, script->root);
    facts_gather(checker, 0);
    ptrdiff_t named = arrlen(script->units);
    if (!script->is_open) return named;
    FOR_EACH (module, checker->modules) facts_add_unit(checker, *module);
    facts_gather(checker, named);
    return named;
}

static void check_script(Checker *checker, Unit *root, ScriptKind kind, bool is_loaded) {
    Script *script = &checker->script;
    *script = (Script){
        .root = root, .kind = api_script_globals(kind), .is_loaded = is_loaded, .number = ++checker->scripts};
    // A framework in the encounter may run the monsters and waves itself.
    script->is_framework = checker->has_framework && kind != SCRIPT_ENCOUNTER;
    ptrdiff_t named = gather(checker);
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
        if (find_script_kind(*unit, &kind) && kind == SCRIPT_ENCOUNTER)
            check_script(checker, *unit, kind, only ? only == (*unit)->file : !is_hidden(*unit));
    for (ptrdiff_t i = 0; i < arrlen(checker->named); i++)
        check_script(checker, checker->named[i].unit, checker->named[i].kind, true);
}

// CYF's overworld has another API.
static bool is_for_overworld(const Unit *unit) {
    return path_after(unit->file->short_path, "Lua/Events") ||
           path_after(unit->file->short_path, "Lua/Shops");
}

static void check_the_rest(Checker *checker, Unit **all) {
    ScriptKind kind;
    FOR_EACH (unit, all)
        if (!(*unit)->is_inspected && find_script_kind(*unit, &kind))
            check_script(checker, *unit, kind, false);
    checker->script = (Script){.is_framework = checker->has_framework, .number = ++checker->scripts};
    FOR_EACH (unit, all) {
        facts_add_unit(checker, *unit);
        if (path_after((*unit)->file->short_path, name_type("cutscene")->folder))
            facts_add_cutscene_calls(checker);
    }
    facts_gather(checker, 0);
    FOR_EACH (unit, all)
        if (!(*unit)->is_inspected && !is_for_overworld(*unit)) inspect_unit(checker, *unit);
    facts_free(&checker->script);
}

static void check_assets(Checker *checker) {
    const CheckHooks *hooks = &checker->options.hooks;
    const File **all = files_list_all(checker->files, FILES_MOD);
    FOR_EACH (file, all) {
        BadAsset asset;
        if (hooks->should_decode && !hooks->should_decode(hooks->user, *file)) continue;
        if (!asset_is_bad(checker->files, *file, checker->options.limits, &asset)) continue;
        arrput(checker->bad_assets, asset);
        report_bad_asset(checker, &asset, false);
    }
    arrfree(all);
}

static void check_manifest(Checker *checker) {
    Manifest manifest;
    Error error = {0};
    if (!manifest_read(checker->files, &manifest, &error)) {
        report_error(checker, &error, "bad-manifest", true);
        return;
    }
    if (error_is_set(&manifest.warning)) report_error(checker, &manifest.warning, "bad-manifest", false);
    manifest_free(&manifest);
}

CheckReport check_mod(Files *files, const CheckOptions *options) {
    Checker checker = {
        .files = files, .options = *options, .library = library_open(), .script.is_loaded = true};
    check_manifest(&checker);
    check_assets(&checker);
    files_set_profile(files, options->profile);
    shaders_check_files(&checker);
    if (options->is_portable) portable_check_mod(&checker);
    Unit **all = parse_all(&checker);
    check_encounters(&checker, all);
    check_the_rest(&checker, all);
    checker.report.scripts = (int)arrlen(all);
    findings_finish(&checker);

    arrfree(all);
    arrfree(checker.modules);
    suggestions_free(&checker);
    checker_free_units(&checker);
    library_close(checker.library);
    shfree(checker.marks);
    hmfree(checker.signatures);
    arrfree(checker.named);
    arrfree(checker.bad_assets);
    region_free(&checker.region);
    return checker.report;
}
