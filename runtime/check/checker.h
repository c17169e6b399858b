// The inside of a check. Each script, with the modules that it loads, goes through three passes:
//
//     facts.c       what its variables are ever given
//     sure_code.c   which of its code is sure to run
//     inspect.c     what is wrong, with the help of calls.c, names.c, pages.c and portable.c
#pragma once

#include "assets/verify.h"
#include "base/containers.h"
#include "base/nearest.h"
#include "check/check.h"
#include "dialect/syntax.h"
#include "script/api/registry.h"
#include "script/api/signature.h"

// One Lua file.
typedef struct Unit {
    const File *file;
    SyntaxTree tree; // has no root if it could not be read or parsed
    Error problem;
    bool is_inspected;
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
    MARK_GLOBAL = 1 << 0,    // assigns a global of that name
    MARK_FIELD = 1 << 1,     // or a field
    MARK_INJECTED = 1 << 2,  // may set it in another script
    MARK_TESTED = 1 << 3,    // asks whether it exists
    MARK_STATE = 1 << 4,     // creates a state
    MARK_SOUND_KEY = 1 << 5, // redirects a sound
    MARK_STRING = 1 << 6,    // has it as a whole string
} Mark;

// Things that some file of the mod does, and that make other findings less certain.
typedef struct Habits {
    bool opens_files, names_images, names_scripts; // together, it may write what it then loads
    bool computes_states;
    bool injects_anything; // sets variables whose names it computes, perhaps in another script
    bool controls_states;  // so that the enemies' turn may never come
} Habits;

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
    Assignment *assignments; // these two are stb_ds arrays
    Place *items;            // what is inserted into it, or stored under a computed key
    Place iterated;          // the table whose values a loop gives it
    Type type;
    bool has_type;
    bool holds_state; // it is a parameter of EnteringState
    int visit;        // the last search for string sources that came through it
} Variable;

// An encounter, monster or wave, which has one set of globals.
typedef struct Script {
    Unit *root;           // NULL for the files that no script is known to load
    const ApiClass *kind; // likewise
    bool is_loaded;       // the engine will run it
    bool is_open;         // may load files, or set globals, whose names it computes
    bool is_framework;    // rearranges environments, so that any global may be something else
    Unit **units;         // the root and the modules that it names
    struct {
        const void *key; // a Local, or a global's interned name
        Variable *value;
    } * variables;
    struct {
        const void *key; // a node that is sure to be evaluated, or a Unit that is sure to be loaded
    } * sure;
} Script;

typedef struct NamedScript {
    const File *file;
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
    BadAsset *bad_assets; // stb_ds array
    Habits habits;
    bool has_framework;
    NamedScript *named; // the monsters and waves that loaded scripts ask for
    Script script;      // the one being checked
    int visits;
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
// Whether it is one of Understudy's libraries.
bool is_bundled(const Checker *checker, const File *file);
// Whether the call is to `require`, `dofile` or `loadfile`.
bool is_load(const Syntax *call);
// What such a call loads. NULL if the name is computed, or else with an error if there is no such file.
const File *loaded_file(Checker *checker, const Syntax *call, Error *error);

// ---- marks.c ----

void marks_gather(Checker *checker, const Unit *unit);
bool is_marked(Checker *checker, const char *word, unsigned marks);
// The same pointer for each use of a word.
const char *checker_intern(Checker *checker, const char *word);
// The name in `a.name`, `a["name"]` or `a:name()`; NULL for any other node.
const char *member_name(const Syntax *node);
// The name of the global, local or member that a call calls; NULL if it has none.
const char *called_name(const Syntax *call);

// ---- facts.c ----

void facts_gather(Checker *checker, Unit *unit);
void facts_free(Script *script);
// NULL if the node is no variable, or one that the script gives nothing.
Variable *variable_of(Checker *checker, const Syntax *node);
Variable *global_variable(Checker *checker, const char *name);
// Whether the mod may give the global a value of its own.
bool is_mods_own(Checker *checker, const char *global);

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

// ---- inspect.c, calls.c, names.c, pages.c, portable.c ----

void inspect_unit(Checker *checker, Unit *unit);

void calls_check(Checker *checker, Place call);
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
// For `==` or `~=`, which may compare the current state with one that it can never be.
void names_check_comparison(Checker *checker, Place comparison);
void names_check_load(Checker *checker, Place call);

// Checks the commands in a string, which may be no page at all.
void pages_check_string(Checker *checker, Place string, bool is_shown);
// Likewise for a page or list of pages that is sure to be shown.
void pages_check_shown(Checker *checker, Place value);

void portable_check_mod(Checker *checker);
void portable_check_node(Checker *checker, Place place);
// `wanted` is the end of the file's path as the script gave it, with or without the extension.
void portable_check_file(Checker *checker, Place place, const File *file, const char *wanted, bool is_sure);

// ---- findings.c ----

// A repeated finding is listed once, as an error if either was. A place with no unit is the whole mod.
void report(Checker *checker, Place place, const char *kind, bool is_error, const char *nearest,
            const char *format, ...) PRINTF_LIKE(6, 7);
void report_unparsed(Checker *checker, const Unit *unit, bool is_error);
void report_bad_asset(Checker *checker, const BadAsset *asset, bool is_error);
// What was offered, if it is near enough to be a typo; otherwise NULL.
const char *plausible(const Nearest *nearest);
// The name that a failed lookup suggests, or NULL.
const char *suggestion_in(Checker *checker, const Error *error);
// Sorts, merges and counts.
void findings_finish(CheckReport *report);

// ---- library.c ----

// The dialect's standard library, as a new script has it.
typedef struct Library Library;

Library *library_open(void);
void library_close(Library *library);
// `table` is a name such as "math", or NULL for the globals.
bool library_has(Library *library, const char *table, const char *name);
bool library_is_table(Library *library, const char *name);
void library_offer(Library *library, const char *table, Nearest *nearest);
