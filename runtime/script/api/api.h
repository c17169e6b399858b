// The mod API, declared once, as data. Argument checks, the fast FFI paths, the reference manual, the editor
// definitions and `check` are all derived from these tables. A binding is plain C that knows nothing of Lua:
//
//     static Value move_to(ApiCall *call) {
//         node_move_to(call->self, arg_vec2(call, 0));
//         return value_none();
//     }
//     static const ApiMember members[] = {
//         API_METHOD("MoveTo", "(x: float, y: float)", move_to, "Places the sprite in its parent's frame."),
//         API_PROPERTY("x", "float", get_x, set_x, "Offset from the anchor."),
//         {0},
//     };
//
// A signature is "(name: type, name: type = default) -> type". Arguments are converted as MoonSharp does:
//
//     number, float, integer   a number: as it is, rounded to 32 bits, truncated
//     boolean
//     string                   also takes numbers, booleans and objects, as text
//     id                       a string that the engine may keep, so LIMIT_NAME_BYTES applies to it
//     color                    a list of floats; the binding checks how many
//     any                      unconverted; a table arrives as a list
//     T[]                      a list of T
//     T?                       T or nil
//     A|B                      the first that fits exactly, else the first that converts
//
// An object of a class is a sprite, projectile, text, bar, shader, matrix, object, file or script.
// An id that `check` should look up is an image, sound, music, voice, font, state, monster, wave or bubble.
//
// A default is a number, a fraction such as 1/30, true, false or a "string". It stands in for a missing
// argument, and for nil unless the type allows nil. A setter receives the new value as argument 0.
#pragma once

#include "base/context.h"
#include "base/geometry.h"

typedef struct Battle Battle;

enum { API_MOST_ARGUMENTS = 8 };

typedef struct ApiCall {
    Battle *battle;
    Context *context;
    Error *error;    // fill it to raise a Lua error once the binding has returned
    void *self;      // the object's pool item; NULL for functions, and for objects such as Player
    Handle handle;   // of the object
    ScriptId script; // whose global function this is; for an object's member, the running script
    int count;       // of arguments that the script passed
    Value args[API_MOST_ARGUMENTS];
} ApiCall;

// A string or list returned is copied at once, so it may live in call->context->scratch.
typedef Value ApiFunction(ApiCall *call);

typedef enum ApiKind {
    API_KIND_METHOD,
    API_KIND_PROPERTY,
    API_KIND_INDEXER,  // object[key] and object[a, b]
    API_KIND_HANDLER,  // a property that holds a function for Scripts.call_handler
    API_KIND_CONSTANT, // a global that is set once, when a script is made
    API_KIND_VARIABLE, // a global that the engine reads or writes
    API_KIND_EVENT,    // a global function that the engine calls
    API_KIND_COMMAND,  // an inline text command
} ApiKind;

enum {
    // May run a script or read its variables (anything through Context.scripts). C that was entered through
    // the FFI must never re-enter Lua, so these members take the slower way.
    API_REENTERS = 1 << 0,
    API_OUTLIVES = 1 << 1,         // works on an object that is gone; without it that is an error
    API_SINCE_066 = 1 << 2,        // a global that the cyf-0.6.5 profile lacks
    API_AFTER_TOP_LEVEL = 1 << 3,  // the encounter gets it only once its top level has run
    API_ON_SCRIPT_OBJECT = 1 << 4, // a monster's function that is also a member of its script object
    API_IN_LUA = 1 << 5,           // handles Lua values themselves, so it is written in Lua
    API_YIELDS = 1 << 6,           // new in 0.6.6: under older profiles a mod's global of its name is kept
    API_UNTIL_065 = 1 << 7,        // a global that only the cyf-0.6.5 profile has
};

typedef struct ApiMember {
    ApiKind kind;
    unsigned flags;
    const char *name; // NULL ends a table
    const char *type; // a signature, or one type
    ApiFunction *get; // or the method itself
    ApiFunction *set; // NULL if read-only
    const char *doc;  // one line
    // API_FORM(n) for each overload, in some release of CYF, that takes only the first n arguments. As in
    // MoonSharp, the longest one that fits is chosen, and it ignores the rest.
    unsigned forms;
} ApiMember;

#define API_FORM(count) (1U << (count))

// How many arguments a call keeps when the one at `index` does not fit; -1 if it is refused.
static inline int api_shorter_form(const ApiMember *member, int index) {
    while (index >= 0 && !(member->forms & API_FORM(index))) index--;
    return index;
}

// After `doc` may come `.flags = ...`.
#define API_MEMBER(kind_, name_, type_, get_, set_, ...)                                                     \
    { .kind = (kind_), .name = (name_), .type = (type_), .get = (get_), .set = (set_), .doc = __VA_ARGS__ }
#define API_METHOD(name, signature, call, ...)                                                               \
    API_MEMBER(API_KIND_METHOD, name, signature, call, NULL, __VA_ARGS__)
#define API_PROPERTY(name, type, get, set, ...)                                                              \
    API_MEMBER(API_KIND_PROPERTY, name, type, get, set, __VA_ARGS__)
// The signature's arguments are the keys, and its last one is the value that only the setter receives.
#define API_INDEXER(signature, get, set, ...)                                                                \
    API_MEMBER(API_KIND_INDEXER, "[]", signature, get, set, __VA_ARGS__)
#define API_HANDLER(name, signature, ...)                                                                    \
    API_MEMBER(API_KIND_HANDLER, name, signature, NULL, NULL, __VA_ARGS__)
#define API_CONSTANT(name, type, get, ...) API_MEMBER(API_KIND_CONSTANT, name, type, get, NULL, __VA_ARGS__)
#define API_VARIABLE(name, type, ...) API_MEMBER(API_KIND_VARIABLE, name, type, NULL, NULL, __VA_ARGS__)
#define API_EVENT(name, signature, ...) API_MEMBER(API_KIND_EVENT, name, signature, NULL, NULL, __VA_ARGS__)
#define API_COMMAND(name, usage, ...) API_MEMBER(API_KIND_COMMAND, name, usage, NULL, NULL, __VA_ARGS__)

// A class lists its members in up to this many tables, so that classes can share some and files stay short.
enum { API_MOST_TABLES = 8 };

typedef struct ApiClass {
    const char *name;       // in signatures and the manual: "sprite", "Player"
    const char *class_name; // CYF's, which `tostring` and error messages give: "LuaSpriteController"
    const char *doc;
    const ApiMember *tables[API_MOST_TABLES];
    unsigned flags;                 // API_SINCE_066, for a global object
    bool is_quick;                  // members that take and give no strings or lists cost no work
    int (*weigh)(const void *self); // optional: the work that using an object of this size may take

    // A class with neither `pool` nor `size` has one object, the global of its name.

    // Objects that the engine owns. After pool_collect, `self` is a copy of the item as it was retired, or
    // all zeroes if no script held it then; `is_gone` must be true for both.
    Pool *(*pool)(Battle *battle);
    bool (*is_gone)(const void *self);
    bool (*revive)(ApiCall *call); // optional: may bring back an object that is gone, as it is used

    // Objects that last while a script holds them. See api_new_object.
    size_t size;
    void (*destroy)(void *self); // optional
} ApiClass;

// SetVar, GetVar and object[key], for classes whose objects have a variable store.
extern const ApiMember variable_store_members[];

// Makes a zeroed object of a class that has a `size`. Returns NULL, with the error set, past the limit.
void *api_new_object(ApiCall *call, ObjectKind kind, Value *object);
// The item behind an object value, or NULL if it is not an object or is gone.
void *api_item(ApiCall *call, Value object);

// For members that scripts may call, but that have no effect here.
Value api_do_nothing(ApiCall *call);

// For `return api_fail(call, ...)`.
Value api_fail(ApiCall *call, const char *format, ...) PRINTF_LIKE(2, 3);

// For a call that has failed harmlessly, and that some release of CYF let through. Turns its error into a
// warning, unless the mod is catching errors, and so may count on this one, or --strict is in force.
bool api_forgive(ApiCall *call);

// Three numbers replace the channels of `*color` but alpha, and four replace all; any other count is an
// error. `full` is the value that stands for 1: 1 or 255.
bool api_read_color(ApiCall *call, Value list, float full, Color *color);
// A list of the first `count` channels, times `full`.
Value api_color(ApiCall *call, Color color, float full, int count);
// A list of the strings in an stb_ds array, copied.
Value api_strings(ApiCall *call, char *const *strings);

static inline float arg_float(const ApiCall *call, int index) {
    return (float)call->args[index].number;
}

static inline int arg_int(const ApiCall *call, int index) {
    return truncate_to_int(call->args[index].number);
}

static inline bool arg_bool(const ApiCall *call, int index) {
    return call->args[index].boolean;
}

// NULL for nil.
static inline const char *arg_string(const ApiCall *call, int index) {
    return value_as_string(call->args[index]);
}

// Two arguments in a row.
static inline Vec2 arg_vec2(const ApiCall *call, int index) {
    return (Vec2){arg_float(call, index), arg_float(call, index + 1)};
}
