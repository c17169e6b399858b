// The syntax tree of a mod's Lua, with every name resolved to a local or a global.
//
//     SyntaxTree tree;
//     bool parsed = syntax_parse_file(&tree, bytes, length, file, &limits, &error);
//     if (parsed) syntax_walk(tree.root, visit, user);
//     syntax_free(&tree);
#pragma once

#include "base/limit.h"
#include "base/region.h"

typedef struct Syntax Syntax;
typedef struct Local Local;

// What an expression gives, as far as its form shows. Arithmetic counts as a number, though a metamethod may
// answer with something else; nothing that relies on this can do harm when it is wrong.
typedef enum Known { KNOWN_NOTHING, KNOWN_NOT_NIL, KNOWN_NUMBER } Known;

// One for each spelling in a chunk.
typedef struct Name {
    const char *text;
    int length;
    int keyword;         // its TokenKind, if it is reserved
    bool names_function; // somewhere the chunk gives this name to a function of its own
    bool names_table;    // or to a table that it builds or puts a function in
    Local *local;        // while parsing, the innermost one in scope
    struct Name *next_in_bucket;
} Name;

enum { TOP_LEVEL_BLOCK = 1 };

struct Local {
    Name *name;
    Known holds;
    bool is_reassigned;
    bool starts_as_table; // its declaration builds one for it
    int block;  // numbers the block whose `local` statement declares it; 0 for parameters and loop variables
    int number; // unique in the chunk
    Local *shadowed, *previous;
};

typedef enum Operator {
    OPERATOR_OR,
    OPERATOR_AND,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_MODULO,
    OPERATOR_POWER,
    OPERATOR_NEGATE,
    OPERATOR_LENGTH,
    OPERATOR_NOT,
} Operator;

// Beside each kind are the fields that it uses. Plural ones, and `body`, are lists linked by `next`.
typedef enum SyntaxKind {
    SYNTAX_NIL,
    SYNTAX_TRUE,
    SYNTAX_FALSE,
    SYNTAX_NUMBER,      // number, and text as it was written
    SYNTAX_STRING,      // text
    SYNTAX_VARARG,      // also ends a function's targets
    SYNTAX_FUNCTION,    // targets (its parameters), body, name if it has one
    SYNTAX_TABLE,       // values, of which some may be pairs
    SYNTAX_PAIR,        // left (the key; a string for `name = value`), right
    SYNTAX_LOCAL,       // name, local
    SYNTAX_GLOBAL,      // name, local (the _ENV that it is read from)
    SYNTAX_FIELD,       // object, name
    SYNTAX_INDEX,       // object, values (the keys)
    SYNTAX_CALL,        // object (what is called), values; may stand as a statement
    SYNTAX_METHOD_CALL, // object, name, values; may stand as a statement
    SYNTAX_PARENTHESES, // left
    SYNTAX_UNARY,       // operation, left
    SYNTAX_BINARY,      // operation, left, right
    SYNTAX_CONCAT,      // values

    SYNTAX_DECLARE,        // targets, values
    SYNTAX_LOCAL_FUNCTION, // targets, values: one of each
    SYNTAX_ASSIGN,         // targets, values; `function a.b() end` is one too
    SYNTAX_DO,             // body
    SYNTAX_WHILE,          // condition, body
    SYNTAX_REPEAT,         // condition, body
    SYNTAX_IF,             // body, made of branches
    SYNTAX_BRANCH,         // condition (NULL for `else`), body
    SYNTAX_NUMERIC_FOR,    // targets, values, body
    SYNTAX_GENERIC_FOR,    // targets, values, body
    SYNTAX_RETURN,         // values
    SYNTAX_BREAK,
    SYNTAX_GOTO,  // name
    SYNTAX_LABEL, // name
} SyntaxKind;

enum { SYNTAX_CHILD_LISTS = 3 };

struct Syntax {
    SyntaxKind kind;
    Operator operation;
    int line, column; // from 1; of the name, for a field or a method call
    int end_column;   // of a statement that ends on the line where it starts; otherwise 0
    int weight;       // how many nodes one evaluation visits at most, leaving out inner loops and functions
    short height;     // of the tree below
    bool has_call;    // evaluating it calls something
    int length;       // of text
    union {
        const char *text; // CESU-8, which for all but emoji is UTF-8. A string's is NUL-terminated.
        Name *name;
    };
    union {
        double number;
        Local *local;
    };
    union {
        Syntax *children[SYNTAX_CHILD_LISTS];
        struct {
            union {
                Syntax *left, *object, *targets, *condition;
            };
            union {
                Syntax *right, *values;
            };
            Syntax *body;
        };
    };
    Syntax *next;
};

typedef struct SyntaxTree {
    Syntax *root;        // a function
    bool mentions_order; // `__lt` or `__le` appears in it
    int error_column;    // after a failure
    Region region;       // holds all of it
} SyntaxTree;

// Parses a mod's string, which must end in a NUL and outlive the tree. A failure has `file` and the line in
// the error, and the column in its message. The tree must be freed either way.
bool syntax_parse(SyntaxTree *tree, const char *source, size_t length, const char *file, const Limits *limits,
                  Error *error);
// Likewise for the bytes of a file, in any encoding that scripts are saved in. It keeps its own copy.
bool syntax_parse_file(SyntaxTree *tree, const char *bytes, size_t length, const char *file,
                       const Limits *limits, Error *error);
void syntax_free(SyntaxTree *tree);

// Returns whether to go on into the node's children. `parent` is NULL for the first node.
typedef bool SyntaxVisitor(void *user, const Syntax *node, const Syntax *parent);
// Visits a node and everything below it, parents first.
void syntax_walk(const Syntax *node, SyntaxVisitor *visit, void *user);

int syntax_count(const Syntax *list);
// NULL past the end. Counts from 0.
const Syntax *syntax_item(const Syntax *list, int index);
bool syntax_is_global(const Syntax *node, const char *name);

static inline bool syntax_is_named(const Syntax *node) {
    return node->kind == SYNTAX_LOCAL || node->kind == SYNTAX_GLOBAL || node->kind == SYNTAX_FIELD;
}

static inline bool syntax_is_call(const Syntax *node) {
    return node->kind == SYNTAX_CALL || node->kind == SYNTAX_METHOD_CALL;
}

static inline bool syntax_is_declaration(const Syntax *node) {
    return node->kind == SYNTAX_DECLARE || node->kind == SYNTAX_LOCAL_FUNCTION;
}
