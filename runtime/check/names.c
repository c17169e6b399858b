// Strings that name something: a file of the mod, or a state.
#include "base/quirks.h"
#include "check/checker.h"

static bool is_audio(const NameType *type) {
    return type->asset == ASSET_MUSIC || type->asset == ASSET_SOUND || type->asset == ASSET_VOICE;
}

static bool stands_for_no_file(Checker *checker, const NameType *type, const char *name) {
    if (type->asset == ASSET_VOICE && (is_named(name, "none") || is_named(name, "default"))) return true;
    if (type->asset == ASSET_SOUND && is_marked(checker, name, MARK_SOUND_KEY)) return true;
    return !name[0] && (type->inner || type->asset == ASSET_VOICE || type->asset == ASSET_FONT);
}

// Missing audio is silence here, as it is in CYF's retro mode.
static bool is_fatal(const Checker *checker, const NameType *type) {
    if (is_audio(type))
        return checker->options.is_portable &&
               !profile_has_quirk(checker->options.profile, QUIRK_BAD_AUDIO_ALLOWED);
    return !(checker->traits.opens_files && checker->traits.names_images);
}

static const char *in_folder(Checker *checker, const char *folder, const char *name) {
    if (!folder || !folder[0]) return name;
    bool has_slash = folder[strlen(folder) - 1] == '/';
    return region_format(&checker->region, "%s%s%s", folder, has_slash ? "" : "/", name);
}

static void report_missing(Checker *checker, Place place, const NameType *type, const char *name,
                           bool is_error) {
    report(checker, place, type->finding, is_error, suggest_file_name(checker, type, name),
           "there is no %s \"%s\"", type->noun, name);
}

static void check_asset(Checker *checker, Place place, const NameType *type, const char *name, NameUse use) {
    if (stands_for_no_file(checker, type, name)) return;
    name = in_folder(checker, use.folder, name);
    bool is_needed = use.is_sure && !use.is_optional, is_error = is_needed && is_fatal(checker, type);
    const File *file = name_type_find(type, checker->files, name);
    if (!file) {
        report_missing(checker, place, type, name, is_error);
    } else if (type->asset == ASSET_FONT && !files_find_asset(checker->files, ASSET_FONT_SHEET, name, NULL)) {
        report(checker, place, type->finding, is_error, NULL, "the font \"%s\" has no PNG", name);
    } else {
        portable_check_file(checker, place, file, in_folder(checker, type->inner, name), is_needed);
        for (ptrdiff_t i = 0; is_error && i < arrlen(checker->bad_assets); i++)
            if (checker->bad_assets[i].file == file && checker->bad_assets[i].is_fatal)
                report_bad_asset(checker, &checker->bad_assets[i], true);
    }
}

static bool may_write_scripts(const Checker *checker) {
    return checker->traits.opens_files && checker->traits.names_scripts;
}

static void note_named(Checker *checker, const File *file, ScriptKind kind) {
    Unit *unit = checker_unit(checker, file);
    if (!(unit->named_as & 1U << kind)) arrput(checker->named, ((NamedScript){unit, kind}));
    unit->named_as |= 1U << kind;
}

static void check_script(Checker *checker, Place place, const NameType *type, const char *name, NameUse use) {
    const File *file = name_type_find(type, checker->files, name);
    if (file) {
        if (checker->script.is_loaded) note_named(checker, file, type->script);
        portable_check_file(checker, place, file, name, use.is_sure);
        return;
    }
    bool is_forgiven = type->script == SCRIPT_WAVE &&
                       profile_has_quirk(checker->options.profile, QUIRK_MISSING_WAVE_SKIPPED);
    report_missing(checker, place, type, name,
                   would_stop(checker, use.is_sure, is_forgiven) && !may_write_scripts(checker));
}

static void check_state(Checker *checker, Place place, const char *name, NameUse use) {
    char *upper = utf8_upper(name);
    const char *close = suggest_state(checker, upper);
    bool is_forgiven = profile_has_quirk(checker->options.profile, QUIRK_UNKNOWN_STATE_IGNORED) || !name[0];
    bool is_error = would_stop(checker, use.is_sure, is_forgiven);
    bool exists = close && utf8_equal_ignoring_case(close, upper);
    if (exists && !is_named(close, upper))
        report(checker, place, "unknown-state", is_error, NULL,
               "State puts \"%s\" in capitals, so CreateState must be given \"%s\"", name, upper);
    else if (!exists && !checker->traits.computes_states)
        report(checker, place, "unknown-state", is_error, close, "there is no state \"%s\"", name);
    mem_free(upper);
}

void names_check(Checker *checker, Place place, const char *name, NameUse use) {
    const NameType *type = name_type(use.type);
    if (is_named(use.type, "state")) check_state(checker, place, name, use);
    if (type && type->lookup == LOOKUP_SCRIPT) check_script(checker, place, type, name, use);
    if (type && type->lookup == LOOKUP_ASSET) check_asset(checker, place, type, name, use);
}

void names_check_value(Checker *checker, Place value, const ApiType *type, NameUse use) {
    const ApiChoice *choice = &type->choices[0];
    if (!choice->is_id || is_named(choice->name, "id")) return;
    StringSources sources =
        choice->depth ? string_sources_of_items(checker, value) : string_sources(checker, value);
    use.type = choice->name;
    use.is_sure &= sources.is_exact;
    // A variable often starts as "", until there is something to name.
    FOR_EACH (literal, sources.literals)
        if (sources.is_exact || literal->node->text[0])
            names_check(checker, *literal, literal->node->text, use);
    arrfree(sources.literals);
}

// FileExists takes a path from the mod's root, so a mod that asks first spells that path too.
static bool may_be_tested_first(Checker *checker, const Syntax *call) {
    return checker->traits.tests_files && !is_sure(checker, call) &&
           is_marked(checker, in_folder(checker, "Lua", call->values->text), MARK_STRING);
}

void names_check_load(Checker *checker, Place call) {
    const NameType *type = loaded_type(checker, call.node);
    const Syntax *name = call.node->values;
    if (!type || !is_string(name) || loaded_file(checker, call.node) ||
        may_be_tested_first(checker, call.node))
        return;
    if (!is_load(call.node) || !is_set_by_mod(checker, called_name(call.node)))
        report_missing(checker, beside(call, name), type, name->text,
                       is_load(call.node) && is_sure(checker, call.node) && !may_write_scripts(checker));
}
