// The inline commands in a mod's strings.
#include "check/checker.h"
#include "text/effect.h"
#include "text/markup.h"

#include "base/nearest.h"
#include "base/quirks.h"
#include "base/words.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { SHORTEST_MISSPELLING = 5 }; // a shorter word in brackets, such as [Z] or [text], is meant to be shown

static bool controls_music(const char *order) {
    static const char *const orders[] = {"", "play", "pause", "unpause", "stop", "null", "nil"};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (is_named(order, orders[i])) return true;
    return false;
}

// The text may be shown by any script, so any file's function will do.
static void check_function(Checker *checker, Place place, const char *name, bool is_shown) {
    if (!name[0] || is_marked(checker, name, MARK_GLOBAL | MARK_FIELD | MARK_INJECTED)) return;
    if (library_has(checker->library, NULL, name)) return;
    for (int i = 0; api_owner(i) != api_text_commands(); i++)
        if (api_find(api_owner(i), name)) return;
    bool is_fatal = !profile_has_quirk(checker->options.profile, QUIRK_MISSING_FUNC_IGNORED) &&
                    !checker->script.hides_globals && !checker->script.computes_globals;
    report(checker, place, "unknown-function", is_shown && is_fatal,
           suggest_marked(checker, MARK_GLOBAL, name), "[func:%s] calls a function that no script defines",
           name);
}

static void check_effect(Checker *checker, Place place, Slice name, bool is_shown) {
    EffectKind kind;
    Error error = {0};
    if (name.length > 0 && !effect_kind_parse(name, &kind, &error))
        report(checker, place, "unknown-command", would_stop(checker, is_shown, true), NULL, "%s",
               error.message);
}

static void check_mugshot(Checker *checker, Place place, Slice pictures) {
    bool is_list = markup_open_braces(&pictures);
    while (pictures.start) {
        Slice picture = markup_next_argument(&pictures);
        float seconds;
        if (picture.length >= 2 && picture.start[0] == '"')
            picture = (Slice){picture.start + 1, picture.length - 2};
        if (picture.length == 0 || slice_is(picture, "null")) return;
        if (is_list && !pictures.start && slice_to_float(picture, &seconds)) return;
        names_check(checker, place, slice_string(picture, &checker->region), (NameUse){.type = "mugshot"});
    }
}

static void check_command(Checker *checker, Place place, Command command, bool is_shown) {
    Slice first = markup_argument(&command, 0);
    const char *name = slice_string(first, &checker->region);
    if (strpbrk(name, "%*")) return; // a pattern or a format, not a page
    switch (command.name) {
    case COMMAND_FONT:
        names_check(checker, place, name, (NameUse){.type = "font", .is_sure = is_shown});
        break;
    case COMMAND_VOICE: names_check(checker, place, name, (NameUse){.type = "voice"}); break;
    case COMMAND_SOUND: names_check(checker, place, name, (NameUse){.type = "sound"}); break;
    case COMMAND_MUSIC: // which CYF looks for among the sounds
        if (!controls_music(name)) names_check(checker, place, name, (NameUse){.type = "sound"});
        break;
    case COMMAND_EFFECT: check_effect(checker, place, first, is_shown); break;
    case COMMAND_FUNC: check_function(checker, place, name, is_shown); break;
    case COMMAND_MUGSHOT: check_mugshot(checker, place, first); break;
    default: break;
    }
}

// As [wait] is for [waitall], a word may be the start of a command rather than a slip.
static const char *command_starting_with(const char *word) {
    for (CommandName name = COMMAND_NONE + 1; name < COMMAND_COUNT; name++)
        if (starts_with(markup_command_name(name), word)) return markup_command_name(name);
    return NULL;
}

static bool is_one_edit_from(const char *command, const char *word) {
    Nearest nearest = {.wanted = word};
    nearest_offer(&nearest, command);
    return nearest.distance <= 1;
}

// Mods that set their own text have commands of their own, and then have their names as strings too.
static void check_other_group(Checker *checker, Place place, const char *inside) {
    size_t length = strspn(inside, LETTERS);
    bool has_arguments = inside[length] == ':' && inside[length + 1] != ' ' && strchr(inside, ']');
    if (length == 0 || !(has_arguments || (inside[length] == ']' && length >= SHORTEST_MISSPELLING))) return;
    const char *word = region_substring(&checker->region, inside, length);
    const char *close = suggest_text_command(checker, word);
    bool ignores_case = profile_has_quirk(checker->options.profile, QUIRK_LOOSE_COMMANDS);
    bool is_command = close && (ignores_case ? utf8_equal_ignoring_case(close, word) : is_named(close, word));
    if (is_command || is_marked(checker, word, MARK_STRING)) return;
    // A word alone in brackets is as often meant to be shown, so it must be very near to a command.
    if (has_arguments || (close && is_one_edit_from(close, word)))
        report(checker, place, "unknown-command", false, close ? close : command_starting_with(word),
               "there is no text command [%s]", word);
}

void pages_check_string(Checker *checker, Place string, bool is_shown) {
    const char *page = string.node->text;
    if (!strchr(page, '[')) return;
    PageToken *tokens = NULL;
    markup_parse(page, &tokens);
    FOR_EACH (token, tokens) {
        if (token->command) check_command(checker, string, markup_command(page, token), is_shown);
        if (token->character == '[') check_other_group(checker, string, page + token->offset + 1);
    }
    arrfree(tokens);
}

void pages_check_shown(Checker *checker, Place value) {
    StringSources sources = value.node->kind == SYNTAX_TABLE ? string_sources_of_items(checker, value)
                                                             : string_sources(checker, value);
    FOR_EACH (page, sources.literals) pages_check_string(checker, *page, sources.is_exact);
    arrfree(sources.literals);
}
