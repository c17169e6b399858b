// What runs here but would fail for a player of CYF 0.6.6.
#include "base/utf8.h"
#include "check/checker.h"
#include "files/disk.h"
#include "files/path.h"

#include <ctype.h>
#include <math.h>

// Our fonts' accents, Cyrillic and punctuation all lie between these.
enum { FIRST_ADDED_CHARACTER = 0xA1, LAST_ADDED_CHARACTER = 0x2BFF };

static const char *read_own_fonts(Checker *checker) {
    const File **all = files_list_all(checker->files, FILES_MOD);
    Buffer xml = {0};
    FOR_EACH (file, all)
        if (path_after((*file)->short_path, "Sprites/UI/Fonts") && path_has_extension((*file)->path, ".xml"))
            files_read_text(checker->files, *file, &xml, NULL);
    const char *text = region_string(&checker->region, buffer_text(&xml));
    buffer_free(&xml);
    arrfree(all);
    return text;
}

void portable_check_mod(Checker *checker) {
    checker->own_fonts = read_own_fonts(checker);
    const File **all = files_list_all(checker->files, FILES_MOD);
    bool has_sprites = false;
    FOR_EACH (file, all) has_sprites |= path_after((*file)->short_path, "Sprites") != NULL;
    arrfree(all);
    // A zip or a repository usually loses an empty folder.
    if (!has_sprites && !checker->options.will_be_packed)
        report(checker, (Place){0}, FINDING_UNPORTABLE, !disk_folder_exists(checker->files, "Sprites"), NULL,
               "CYF refuses a mod without a Sprites folder, so keep a file in one");
    if (checker->options.profile != PROFILE_CYF)
        report(checker, (Place){0}, FINDING_UNPORTABLE, false, NULL,
               "this mod runs under the %s profile, so its players need %s",
               profile_name(checker->options.profile),
               checker->options.profile == PROFILE_UNITALE ? "CYF's retro mode" : "an older CYF");
}

// The end of the file's path that is as long as `wanted`, leaving out an extension that `wanted` lacks.
static char *spelling_on_disk(const File *file, const char *wanted) {
    const char *path = file->path, *end = strrchr(path, '.');
    if (!end || path_has_extension(wanted, end)) end = path + strlen(path);
    size_t length = strlen(wanted);
    return length <= (size_t)(end - path) ? mem_substring(end - length, length) : mem_string("");
}

static bool is_added_default(const File *file) {
    return path_after(file->path, "/Default/Sprites/Understudy") ||
           (path_after(file->path, "/Default") && strstr(file->path, "/understudy-"));
}

void portable_check_file(Checker *checker, Place place, const File *file, const char *wanted, bool is_sure) {
    if (!checker->options.is_portable) return;
    bool will_be_copied =
        checker->options.will_be_packed && path_after(file->path, "/Default/Sprites/UI/Fonts");
    if (is_added_default(file) && !will_be_copied)
        report(checker, place, FINDING_UNPORTABLE, is_sure, NULL, "CYF's defaults do not have \"%s\"",
               wanted);
    char *spelling = spelling_on_disk(file, wanted);
    if (!is_named(spelling, wanted) && utf8_equal_ignoring_case(spelling, wanted))
        report(checker, place, "letter-case", is_sure, spelling,
               "CYF will not find \"%s\" where letter case matters, as on Linux", wanted);
    mem_free(spelling);
}

static bool starts_from_root(const char *path, const File *file) {
    ViewPath resolved;
    return path_resolve(&resolved, "", path) && utf8_equal_ignoring_case(resolved.text, file->path);
}

static void check_load(Checker *checker, Place call) {
    const File *file = loaded_file(checker, call.node);
    if (!file) return;
    bool sure = is_sure(checker, call.node), is_module = is_named(called_name(call.node), "require");
    char *path = region_string(&checker->region, call.node->values->text);
    if (is_bundled(checker, file)) {
        if (!checker->options.will_be_packed)
            report(checker, call, FINDING_UNPORTABLE, sure, NULL, "CYF does not have the library \"%s\"",
                   path);
        return;
    }
    if (!is_module && checker->options.profile == PROFILE_CYF && !starts_from_root(path, file))
        report(checker, call, FINDING_UNPORTABLE, sure, NULL,
               "since LTS 3, CYF's %s does not look for \"%s\" in the mod's Lua folder; use require",
               called_name(call.node), path);
    for (char *dot = strchr(path, '.'); dot && is_module; dot = strchr(dot, '.')) *dot = '/';
    portable_check_file(checker, call, file, path, sure);
}

static bool holds_only_plain_values(const Syntax *table) {
    for (const Syntax *item = table->values; item; item = item->next)
        if (item->kind == SYNTAX_TABLE || item->kind == SYNTAX_FUNCTION) return false;
    return true;
}

static void check_script_call(Checker *checker, Place call, const ApiMember *method, bool sure) {
    const Syntax *value = syntax_item(call.node->values, 1);
    if (method->flags & API_ON_SCRIPT_OBJECT)
        report(checker, call, FINDING_UNPORTABLE, sure, NULL,
               "CYF's script objects have no %s; use Call(\"%s\", ...)", method->name, method->name);
    if (!value) return;
    if (is_named(method->name, "Call") && value->kind == SYNTAX_TABLE && !holds_only_plain_values(value))
        report(checker, call, FINDING_UNPORTABLE, sure, NULL,
               "CYF cannot pass a nested table or a function through Call");
    if (value->kind == SYNTAX_FUNCTION)
        report(checker, call, FINDING_UNPORTABLE, sure, NULL,
               "CYF cannot give one script's function to another");
}

static bool are_uneven_lists(const Syntax *a) {
    const Syntax *b = a ? a->next : NULL;
    return b && a->kind == SYNTAX_TABLE && b->kind == SYNTAX_TABLE && !a->has_call && !b->has_call &&
           syntax_count(a->values) != syntax_count(b->values);
}

static void check_call(Checker *checker, Place call) {
    Type callee = callee_type(checker, call.node);
    if (callee.kind != TYPE_METHOD) return;
    bool sure = is_sure(checker, call.node) && !callee.is_guess;
    const Syntax *first = call.node->values;
    if (callee.class == api_class(OBJECT_SCRIPT)) check_script_call(checker, call, callee.member, sure);
    if (is_named(callee.member->name, "State") && first && syntax_is_global(first, "EnemyDialogue") &&
        !is_set_by_mod(checker, "EnemyDialogue"))
        report(checker, call, FINDING_UNPORTABLE, sure, NULL,
               "CYF needs the state in quotes: State(\"ENEMYDIALOGUE\")");
    if (is_named(callee.member->name, "AddCustomItems") && are_uneven_lists(first))
        report(checker, call, FINDING_UNPORTABLE, sure, NULL, "CYF needs one type for each item's name");
}

// MoonSharp reads a sign that touches an exponent's digits as part of the number.
static void check_number(Checker *checker, Place place) {
    const Syntax *number = place.node;
    const char *text = number->text, *end = text + number->length;
    bool is_hex = number->length > 1 && tolower((unsigned char)text[1]) == 'x';
    bool has_exponent = !is_hex && (memchr(text, 'e', number->length) || memchr(text, 'E', number->length));
    if (isinf(number->number))
        report(checker, place, FINDING_UNPORTABLE, is_sure(checker, place.unit), NULL,
               "CYF cannot read a number as large as %.*s; use math.huge", number->length, text);
    else if (has_exponent && (*end == '-' || *end == '+'))
        report(checker, place, FINDING_UNPORTABLE, is_sure(checker, place.unit), NULL,
               "CYF needs a space between %.*s and the %c after it", number->length, text, *end);
}

static bool find_goto(void *label, const Syntax *node, const Syntax *parent) {
    (void)parent;
    const Syntax **unreached = label;
    if (*unreached && node->kind == SYNTAX_GOTO && node->name == (*unreached)->name) *unreached = NULL;
    return node->kind != SYNTAX_FUNCTION;
}

// Lua allows this where the label ends its block; MoonSharp does not.
static bool jumps_over_local(const Syntax *block, const Syntax *label) {
    const Syntax *unreached = label;
    for (const Syntax *statement = block; statement != label; statement = statement->next) {
        if (!unreached && (statement->kind == SYNTAX_DECLARE || statement->kind == SYNTAX_LOCAL_FUNCTION))
            return true;
        syntax_walk(statement, find_goto, &unreached);
    }
    return false;
}

static void check_labels(Checker *checker, Place owner) {
    for (const Syntax *label = owner.node->body; label; label = label->next)
        if (label->kind == SYNTAX_LABEL && jumps_over_local(owner.node->body, label))
            report(checker, beside(owner, label), FINDING_UNPORTABLE, is_sure(checker, owner.unit), NULL,
                   "CYF's goto cannot jump past a `local` to ::%s::", label->name->text);
}

// Which font will show a string is seldom known, so one that picks its own is trusted, and so is a character
// that any of the mod's fonts has. One font mends a whole translation, so each file is told only once.
static void check_characters(Checker *checker, Place string) {
    const char *at = string.node->text, *end = at + string.node->length;
    if (utf8_is_ascii(at, string.node->length) || strstr(at, "[font:")) return;
    while (at < end && !string.unit->drops_characters) {
        const char *start = at;
        uint32_t character = utf8_next(&at, end);
        if (character < FIRST_ADDED_CHARACTER || character > LAST_ADDED_CHARACTER) continue;
        const char *quoted = region_format(&checker->region, "\"%.*s\"", (int)(at - start), start);
        if (strstr(checker->own_fonts, quoted)) continue;
        string.unit->drops_characters = true;
        report(
            checker, string, "dropped-character", false, NULL,
            "CYF's usual fonts do not draw %s, or any character outside ASCII; give the mod a font that does",
            quoted);
    }
}

void portable_check_node(Checker *checker, Place place) {
    if (is_load(place.node)) check_load(checker, place);
    if (syntax_is_call(place.node)) check_call(checker, place);
    if (place.node->kind == SYNTAX_NUMBER) check_number(checker, place);
    if (is_string(place.node)) check_characters(checker, place);
    check_labels(checker, place);
}
