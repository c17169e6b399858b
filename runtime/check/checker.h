// The inside of a check. Each script, with the modules that it loads, goes through three passes:
//
//     facts.c       what its variables are ever given
//     sure_code.c   which of its code is sure to run
//     inspect.c     what is wrong, with the help of a file for each sort of mistake
#pragma once

#include "assets/verify.h"
#include "base/containers.h"
#include "base/utf8.h"
#include "check/check.h"
#include "check/dictionary.h"
#include "check/name_types.h"
#include "dialect/syntax.h"
#include "script/api/registry.h"
#include "script/api/signature.h"

// One Lua file.
typedef struct Unit {
    const File *file;
    SyntaxTree tree; // has no root if it could not be read or parsed
    Error problem;
    bool is_inspected;
    bool is_loaded;        // it is part of a script that the engine will run
    bool drops_characters; // in CYF, which has been reported
    unsigned named_as;     // a bit for each ScriptKind that it is asked for as
    int script;            // the number of the last script that it was part of
} Unit;

typedef struct Place {
    Unit *unit;
    const Syntax *node;
} Place;

static inline Place beside(Place place, const Syntax *node) {
    return (Place){place.unit, node};
}

// What any file of the mod does with a word.
typedef enum Mark {
    MARK_IN_ENCOUNTER = 1 << 0, // these four: a file of that sort assigns a global of that name
    MARK_IN_MONSTER = 1 << 1,
    MARK_IN_WAVE = 1 << 2,
    MARK_IN_MODULE = 1 << 3,
    MARK_GLOBAL = MARK_IN_ENCOUNTER | MARK_IN_MONSTER | MARK_IN_WAVE | MARK_IN_MODULE,
    MARK_FIELD = 1 << 4,      // assigns a field
    MARK_INJECTED = 1 << 5,   // may set it in another script
    MARK_READ = 1 << 6,       // reads a global
    MARK_REQUESTED = 1 << 7,  // asks another script for it, or has a page call it
    MARK_TESTED = 1 << 8,     // asks whether it exists
    MARK_STATE = 1 << 9,      // creates a state
    MARK_SOUND_KEY = 1 << 10, // redirects a sound
    MARK_SHARED = 1 << 11,    // stores it with SetGlobal
    MARK_COMPARED = 1 << 12,  // compares something with it, as a string
    MARK_VALUE = 1 << 13,     // has it as a whole string, for a purpose that no other mark tells
    MARK_STRING = MARK_COMPARED | MARK_VALUE,
    MARK_PREFIX = 1 << 14, // builds a string that starts with it
    MARK_SUFFIX = 1 << 15, // or that ends with it
} Mark;

// Things that some file of the mod does, and that make other findings less certain.
typedef struct ModTraits {
    bool opens_files, names_images, names_scripts; // together, it may write what it then loads
    bool tests_files;                              // calls FileExists
    bool computes_states;
    bool injects_anything;  // sets variables whose names it computes, perhaps in another script
    bool controls_states;   // so that the enemies' turn may never come
    bool names_environment; // uses _G or _ENV, and so may set globals as fields
    bool loads_scripts;     // runs an encounter's, monster's or wave's file as a module
} ModTraits;

typedef enum TypeKind { TYPE_UNKNOWN, TYPE_NIL, TYPE_OBJECT, TYPE_LIST, TYPE_METHOD } TypeKind;

typedef struct Type {
    TypeKind kind;
    const ApiClass *class; // of the object, of the list's items, or that has the method; NULL for a global's
    const ApiMember *member; // the method
    bool is_guess;           // other code could have changed what it was worked out from
} Type;

typedef struct Assignment {
    Place value; // has no node if the value cannot be seen
    const Syntax *target;
    bool is_in_function;
} Assignment;

typedef struct Variable {
    const char *name;
    Assignment *assignments; // these two are stb_ds arrays
    Place *items;            // what is inserted into it, or stored under a computed key
    Place iterated;          // the table whose values a loop gives it
    Type type;
    bool has_type;
    bool is_read;        // once the script `knows_reads`
    bool is_given_value; // other than one that is worked out from its own, as in `n = n + 1`
    bool is_matched;     // a loop over gmatch gives it pieces of a string
    const char *event;   // whose string parameter it is, if it is never changed
    int visit;           // the last search for string sources that came through it
} Variable;

// An encounter, monster or wave, which has one set of globals.
typedef struct Script {
    Unit *root;            // NULL for the files that no script is known to load
    const ApiClass *kind;  // likewise
    bool is_loaded;        // the engine will run it
    bool is_open;          // may get globals from any file, or under any name that the mod spells
    bool computes_globals; // sets `_G[name]`
    bool hides_globals;    // may even have globals whose names the mod never spells
    bool is_framework;     // has an _ENV of its own, so that any global may be something else
    bool knows_reads;
    int number;
    Unit **units;        // the root and the modules that it names; then, if it is open, all the others
    Dictionary names;    // of its variables and the engine's; filled when needed
    Dictionary commands; // a monster's, in capitals; likewise
    struct {
        const void *key; // a Local, or a global's interned name
        Variable *value;
    } * variables;
    struct {
        const void *key; // a node that is sure to be evaluated, or a Unit that is sure to be loaded
    } * sure;
} Script;

typedef struct NamedScript {
    Unit *unit;
    ScriptKind kind;
} NamedScript;

typedef struct Checker {
    Files *files;
    CheckOptions options;
    CheckReport report;
    struct Library *library;
    struct {
        const File *key;
        Unit *value;
    } * units;
    struct {
        char *key;
        unsigned value;
    } * marks;
    struct {
        const ApiMember *key;
        ApiSignature *value;
    } * signatures;
    struct {
        const void *key;
        Dictionary *value;
    } * dictionaries;
    Unit **modules;        // the files in Lua/ that are no encounter, monster or wave
    BadAsset *bad_assets;  // stb_ds array
    const char *own_fonts; // the XML of the mod's fonts, for a portable check
    ModTraits traits;
    bool has_framework;
    NamedScript *named; // the monsters and waves that loaded scripts ask for
    Script script;      // the one being checked
    int scripts, visits;
    Region region;
} Checker;

// A fault that we only warn about still stops the mod in CYF, which is what --portable asks about.
static inline bool would_stop(const Checker *checker, bool is_sure, bool is_forgiven) {
    return is_sure && (!is_forgiven || checker->options.is_portable);
}

static inline bool is_string(const Syntax *node) {
    return node && node->kind == SYNTAX_STRING;
}

static inline bool is_named(const char *name, const char *wanted) {
    return name && strcmp(name, wanted) == 0;
}

// ---- sources.c ----

Unit *checker_unit(Checker *checker, const File *file);
void checker_free_units(Checker *checker);
// By its folder. False for a module.
bool find_script_kind(const Unit *unit, ScriptKind *kind);
// Whether it is one of Understudy's libraries.
bool is_bundled(const Checker *checker, const File *file);
// Whether the call is to `require`, `dofile` or `loadfile`.
bool is_load(const Syntax *call);
// The type of name that a call loads: "module", "chunk" or "cutscene". NULL for any other call.
const NameType *loaded_type(Checker *checker, const Syntax *call);
// What a call loads. NULL if the name is computed, or there is no such file.
const File *loaded_file(Checker *checker, const Syntax *call);
// Whether a script may load it under a name that cannot be followed.
bool may_be_loaded(Checker *checker, const Unit *unit);

// ---- marks.c ----

void marks_gather(Checker *checker, const Unit *unit);
// For a file that does not parse, and so may do anything with any of its words.
void marks_gather_words(Checker *checker, const char *source);
bool is_marked(Checker *checker, const char *word, unsigned marks);
// Whether the mod builds strings that start or end as the word does.
bool may_be_built(Checker *checker, const char *word);
unsigned global_mark(ScriptKind kind);
// The same pointer for each use of a word.
const char *checker_intern(Checker *checker, const char *word);
// The name in `a.name`, `a["name"]` or `a:name()`; NULL for any other node.
const char *member_name(const Syntax *node);
// The name of the global, local or member that a call calls; NULL if it has none.
const char *called_name(const Syntax *call);
// Whether its parent assigns to the node or declares it.
bool is_target(const Syntax *node, const Syntax *parent);
bool is_environment(const Syntax *node);
// `==` or `~=`.
bool is_equality(const Syntax *node);
// Whether a global is read from an _ENV that the file has set, rather than from the script's.
bool has_own_environment(const Syntax *global);

// ---- facts.c ----

// Makes it part of the script, unless it already is.
void facts_add_unit(Checker *checker, Unit *unit);
// For the script's units from `first` on, and those that they name.
void facts_gather(Checker *checker, ptrdiff_t first);
// Gives the script the theater's blocking calls as globals, as playing a cutscene does.
void facts_add_cutscene_calls(Checker *checker);
void facts_free(Script *script);
// NULL if the node is no variable, or one that the script gives nothing.
Variable *variable_of(Checker *checker, const Syntax *node);
Variable *global_variable(Checker *checker, const char *name);
// Whether the mod may give the global a value of its own.
bool is_set_by_mod(Checker *checker, const char *global);

// ---- sure_code.c ----

void mark_sure_code(Checker *checker);
bool is_sure(Checker *checker, const void *node_or_unit);
// Whether the engine is sure to read the value that this assignment gives one of its variables.
bool is_final(Checker *checker, const Syntax *target);
// Whether the engine reads the variable only once, when the script's top level has run.
bool is_read_at_load(const char *variable);

// ---- flow.c ----

const ApiSignature *signature_of(Checker *checker, const ApiMember *member);
// The declaration of a global in this kind of script, or NULL.
const ApiMember *declared_global(Checker *checker, const char *name);
const ApiClass *global_object(const char *name);
// By any spelling that scripts may use.
const ApiMember *find_member(const ApiClass *class, const char *name);
Type declared_type(const ApiType *type);
Type type_of(Checker *checker, const Syntax *node);
// TYPE_METHOD if the call is to the engine.
Type callee_type(Checker *checker, const Syntax *call);

// ---- string_sources.c ----

// The literals that an expression may evaluate to, as far as they can be seen.
typedef struct StringSources {
    Place *literals; // stb_ds array
    bool is_exact;   // it is sure to be that one, or to hold all of those
} StringSources;

StringSources string_sources(Checker *checker, Place expression);
// Likewise for the items of a list.
StringSources string_sources_of_items(Checker *checker, Place list);

// ---- suggestions.c ----

// Each gives a name that is close to the wanted one, as dictionary.h has it, or NULL.
const char *suggest_file_name(Checker *checker, const NameType *type, const char *wanted);
const char *suggest_member(Checker *checker, const ApiClass *class, const char *wanted);
const char *suggest_marked(Checker *checker, unsigned marks, const char *wanted);
const char *suggest_state(Checker *checker, const char *wanted);
const char *suggest_text_command(Checker *checker, const char *wanted);
const char *suggest_from_library(Checker *checker, const char *table, const char *wanted);
// Among the script's locals and globals, and the engine's.
const char *suggest_variable(Checker *checker, const char *wanted);
void suggestions_free(Checker *checker);

// ---- inspect.c, and the files that their prefixes name ----

void inspect_unit(Checker *checker, Unit *unit);

void calls_check(Checker *checker, Place call);
// Whether the node is an argument for which the engine refuses nil.
bool calls_need_argument(Checker *checker, const Syntax *node, const Syntax *parent);
// `value` is NULL if it cannot be seen.
void calls_check_property(Checker *checker, Place target, const Syntax *value, const ApiMember *property,
                          bool sure);
// For a value given to one of the script's own globals, and to another script's.
void calls_check_variable(Checker *checker, Place value, const Syntax *target, bool is_in_function);
void calls_check_injection(Checker *checker, Place value, const char *variable);

typedef struct NameUse {
    const char *type;   // as declared: "image", "wave"...
    const char *folder; // put before the name; may be NULL
    bool is_sure;
    bool is_optional; // CYF too carries on without it
} NameUse;

// Checks the names in a value that has the declared type. Ignores types that name nothing.
void names_check_value(Checker *checker, Place value, const ApiType *type, NameUse use);
void names_check(Checker *checker, Place place, const char *name, NameUse use);
void names_check_load(Checker *checker, Place call);

// For `==` or `~=`.
void comparisons_check(Checker *checker, Place comparison);

void globals_check_read(Checker *checker, Place global, const Syntax *parent, bool is_in_function);
// For the `a.b` of a call, where `a` is no object of the engine's.
void globals_check_field_call(Checker *checker, Place callee);
bool fails_on_nil(const Syntax *node, const Syntax *parent);
bool differ_only_in_digits(const char *a, const char *b);

// For a global or local that is given a value. `value` is NULL if it cannot be seen.
void unread_check_definition(Checker *checker, Place target, const Syntax *value);
// For a global that is set in another script.
void unread_check_injection(Checker *checker, Place place, const ApiClass *kind, const char *name);

// The kind of script that `Encounter`, `enemies[i]` or `Wave[i]` is. NULL for any other node.
const ApiClass *script_kind_of(const Syntax *object);
// For the name that is given to Call, to GetVar or in brackets, and to GetGlobal. `kind` may be NULL.
void other_scripts_check_call(Checker *checker, Place string, const ApiClass *kind);
void other_scripts_check_read(Checker *checker, Place string, const ApiClass *kind);
void other_scripts_check_shared(Checker *checker, Place string);

// Checks the commands in a string, which may be no page at all.
void pages_check_string(Checker *checker, Place string, bool is_shown);
// Likewise for a page or list of pages that is sure to be shown.
void pages_check_shown(Checker *checker, Place value);

void portable_check_mod(Checker *checker);
void portable_check_node(Checker *checker, Place place);
// `wanted` is the end of the file's path as the script gave it, with or without the extension.
void portable_check_file(Checker *checker, Place place, const File *file, const char *wanted, bool is_sure);

// ---- shaders.c ----

void shaders_check_files(Checker *checker);
// Ignores any call but shader.Set.
void shaders_check_call(Checker *checker, Place call, Type callee, bool sure);

// ---- findings.c ----

// A repeated finding is listed once, as an error if either was. A place with no unit is the whole mod.
void report(Checker *checker, Place place, const char *kind, bool is_error, const char *nearest,
            const char *format, ...) PRINTF_LIKE(6, 7);
void report_unparsed(Checker *checker, const Unit *unit, bool is_error);
// At the file and line that the error has.
void report_error(Checker *checker, const Error *error, const char *kind, bool is_error);
void report_bad_asset(Checker *checker, const BadAsset *asset, bool is_error);
// Sorts, merges, folds and counts.
void findings_finish(Checker *checker);

// ---- library.c ----

// The dialect's standard library, as a new script has it.
typedef struct Library Library;

Library *library_open(void);
void library_close(Library *library);
// `table` is a name such as "math", or NULL for the globals.
bool library_has(Library *library, const char *table, const char *name);
bool library_is_table(Library *library, const char *name);
void library_add_names(Library *library, const char *table, Dictionary *names);
