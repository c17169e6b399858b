// Questions about a battle's scripts: their stack, their variables, and the value of some Lua. They may be
// asked between frames, or in the middle of one from a HostDebugger, and cost the mod none of its work.
#pragma once

#include "script/host.h"

// A path leads to a list of variables. It starts at a group ("Locals", "Upvalues", "Globals" or "Engine") or
// at the name of an answer to QUESTION_VALUE or QUESTION_RUN, and goes on by the names of parts.
typedef enum QuestionKind {
    QUESTION_STACK, // a row for each frame, the innermost first
    QUESTION_PARTS, // words: a path. A row for each variable there.
    QUESTION_VALUE, // words: Lua. One row, whose parts are found by evaluating it again.
    QUESTION_TEXT,  // likewise, but a string has no quotes
    QUESTION_TRUTH, // likewise, but no row if it is false or nil
    QUESTION_RUN,   // as QUESTION_VALUE, but the result is kept, so the Lua need not run again
    QUESTION_SET,   // words: Lua for the value, the variable's name, and its path. One row.
    QUESTION_FAILED_LOCALS,
} QuestionKind;

typedef struct Question {
    QuestionKind kind;
    int level;       // of the stack frame, from 1; with no such frame, it is about the running script's file
    char **words;    // an stb_ds array
    bool only_reads; // so it fails rather than bring back a removed object, or let a debugged script run
} Question;

// A variable, or a stack frame. No string is NULL.
typedef struct Inspected {
    char *name, *text, *type, *file;
    int line;
    bool has_parts;
} Inspected;

// Once the battle has failed, the stack is that of its error. The rows are an stb_ds array.
// Lua that is evaluated can change the battle, even if it then fails.
bool host_inspect(ScriptHost *host, const Question *question, Inspected **rows, Error *error);
void inspected_free(Inspected *rows);

// The locals and upvalues of the function that failed the battle, but for functions.
Inspected *host_failed_locals(ScriptHost *host);
