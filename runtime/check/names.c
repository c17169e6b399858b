// Strings that name something: a file of the mod, or a state.
#include "base/quirks.h"
#include "base/utf8.h"
#include "battle/states.h"
#include "check/checker.h"

typedef struct AssetType {
    const char *type, *noun, *finding;
    AssetKind kind;
    const char *folder; // within the kind's own
} AssetType;

static const AssetType asset_types[] = {
    {"image", "sprite", "missing-sprite", ASSET_SPRITE, NULL},
    {"bubble", "speech bubble", "missing-bubble", ASSET_SPRITE, "UI/SpeechBubbles"},
    {"font", "font", "missing-font", ASSET_FONT, NULL},
    {"music", "music", "missing-audio", ASSET_MUSIC, NULL},
    {"sound", "sound", "missing-audio", ASSET_SOUND, NULL},
    {"voice", "voice", "missing-audio", ASSET_VOICE, NULL},
};

static bool is_audio(const AssetType *asset) {
    return asset->kind == ASSET_MUSIC || asset->kind == ASSET_SOUND || asset->kind == ASSET_VOICE;
}

static bool stands_for_no_file(Checker *checker, const AssetType *asset, const char *name) {
    if (asset->kind == ASSET_VOICE && (is_named(name, "none") || is_named(name, "default"))) return true;
    if (asset->kind == ASSET_SOUND && is_marked(checker, name, MARK_SOUND_KEY)) return true;
    return !name[0] && (asset->folder || asset->kind == ASSET_VOICE || asset->kind == ASSET_FONT);
}

// Missing audio is silence here, as it is in CYF's retro mode.
static bool is_fatal(const Checker *checker, const AssetType *asset) {
    if (is_audio(asset))
        return checker->options.is_portable &&
               !profile_has_quirk(checker->options.profile, QUIRK_BAD_AUDIO_ALLOWED);
    return !(checker->habits.opens_files && checker->habits.names_images);
}

static const char *in_folder(Checker *checker, const char *folder, const char *name) {
    if (!folder || !folder[0]) return name;
    bool has_slash = folder[strlen(folder) - 1] == '/';
    return region_format(&checker->region, "%s%s%s", folder, has_slash ? "" : "/", name);
}

static void check_asset(Checker *checker, Place place, const AssetType *asset, const char *name,
                        NameUse use) {
    if (stands_for_no_file(checker, asset, name)) return;
    name = in_folder(checker, use.folder, name);
    const char *path = in_folder(checker, asset->folder, name);
    bool is_needed = use.is_sure && !use.is_optional;
    Error error = {0};
    const File *file = files_find_asset(checker->files, asset->kind, path, &error);
    if (file &&
        (asset->kind != ASSET_FONT || files_find_asset(checker->files, ASSET_FONT_SHEET, path, NULL))) {
        portable_check_file(checker, place, file, path, is_needed);
        FOR_EACH (bad, checker->bad_assets)
            if (bad->file == file && bad->is_fatal && is_needed && is_fatal(checker, asset))
                report_bad_asset(checker, bad, true);
        return;
    }
    const char *nearest = suggestion_in(checker, &error);
    if (nearest && asset->folder && strrchr(nearest, '/')) nearest = strrchr(nearest, '/') + 1;
    report(checker, place, asset->finding, is_needed && is_fatal(checker, asset), nearest,
           file ? "the %s \"%s\" has no PNG" : "there is no %s \"%s\"", asset->noun, name);
}

static bool may_write_scripts(const Checker *checker) {
    return checker->habits.opens_files && checker->habits.names_scripts;
}

static void note_named(Checker *checker, const File *file, ScriptKind kind) {
    FOR_EACH (named, checker->named)
        if (named->file == file) return;
    arrput(checker->named, ((NamedScript){file, kind}));
}

static void check_script(Checker *checker, Place place, ScriptKind kind, const char *name, NameUse use) {
    Error error = {0};
    const File *file = files_find_script(checker->files, kind, name, &error);
    if (file) {
        if (checker->script.is_loaded) note_named(checker, file, kind);
        portable_check_file(checker, place, file, name, use.is_sure);
        return;
    }
    bool is_forgiven =
        kind == SCRIPT_WAVE && profile_has_quirk(checker->options.profile, QUIRK_MISSING_WAVE_SKIPPED);
    report(checker, place, kind == SCRIPT_WAVE ? "missing-wave" : "missing-monster",
           would_stop(checker, use.is_sure, is_forgiven) && !may_write_scripts(checker),
           suggestion_in(checker, &error), "there is no %s \"%s\"", use.type, name);
}

static void offer_states(Checker *checker, Nearest *nearest) {
    States states;
    states_init(&states);
    FOR_EACH (name, states.names) nearest_offer(nearest, *name);
    states_free(&states);
    for (ptrdiff_t i = 0; i < shlen(checker->marks); i++)
        if (checker->marks[i].value & MARK_STATE) nearest_offer(nearest, checker->marks[i].key);
}

static void check_state(Checker *checker, Place place, const char *name, NameUse use) {
    char *upper = utf8_upper(name);
    Nearest nearest = {.wanted = upper};
    offer_states(checker, &nearest);
    bool is_forgiven = profile_has_quirk(checker->options.profile, QUIRK_UNKNOWN_STATE_IGNORED) || !name[0];
    bool is_error = would_stop(checker, use.is_sure, is_forgiven);
    if (nearest.distance == 0 && !is_named(nearest.best, upper))
        report(checker, place, "unknown-state", is_error, NULL,
               "State puts \"%s\" in capitals, so CreateState must be given \"%s\"", name, upper);
    else if (nearest.distance > 0 && !checker->habits.computes_states)
        report(checker, place, "unknown-state", is_error, name[0] ? nearest.best : NULL,
               "there is no state \"%s\"", name);
    mem_free(upper);
}

static bool gives_state(Checker *checker, const Syntax *node) {
    Type callee = syntax_is_call(node) ? callee_type(checker, node) : (Type){0};
    if (callee.kind == TYPE_METHOD) return is_named(callee.member->name, "GetCurrentState");
    const Variable *variable = variable_of(checker, node);
    return variable && variable->holds_state && !checker->script.is_framework &&
           !is_mods_own(checker, "State");
}

void names_check_comparison(Checker *checker, Place comparison) {
    const Syntax *left = comparison.node->left, *right = comparison.node->right;
    const Syntax *name = is_string(left) ? left : right, *other = is_string(left) ? right : left;
    if (!is_string(name) || checker->habits.computes_states || !gives_state(checker, other)) return;
    Nearest nearest = {.wanted = name->text};
    offer_states(checker, &nearest);
    if (!is_named(nearest.best, name->text))
        report(checker, beside(comparison, name), "unknown-state", false, nearest.best,
               "the state is never \"%s\"", name->text);
}

void names_check(Checker *checker, Place place, const char *name, NameUse use) {
    if (is_named(use.type, "state")) check_state(checker, place, name, use);
    if (is_named(use.type, "wave")) check_script(checker, place, SCRIPT_WAVE, name, use);
    if (is_named(use.type, "monster")) check_script(checker, place, SCRIPT_MONSTER, name, use);
    for (size_t i = 0; i < COUNT_OF(asset_types); i++)
        if (is_named(use.type, asset_types[i].type)) check_asset(checker, place, &asset_types[i], name, use);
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

void names_check_load(Checker *checker, Place call) {
    const Syntax *name = call.node->values;
    if (!is_string(name) || is_mods_own(checker, called_name(call.node))) return;
    Error error = {0};
    if (loaded_file(checker, call.node, &error)) return;
    report(checker, beside(call, name), "missing-module",
           is_sure(checker, call.node) && !may_write_scripts(checker), suggestion_in(checker, &error),
           "there is no %s \"%s\"", is_named(called_name(call.node), "require") ? "module" : "file",
           name->text);
}
