// The name under the cursor: what a string, or a part of a text command in it, refers to. This goes by the
// tokens around it, since a script that is being typed seldom parses.
#pragma once

#include "check/name_types.h"
#include "text/slice.h"

typedef enum MentionKind {
    MENTION_NONE,    // the cursor is in no string
    MENTION_STRING,  // whose place does not tell what it is
    MENTION_FILE,    // has a `type`
    MENTION_COMMAND, // the name of a text command
} MentionKind;

typedef struct Mention {
    MentionKind kind;
    const NameType *type;
    Slice name;      // which holds the cursor, and may be empty
    Slice folder;    // that SetAnimation puts before it; may be absent
    Slice neighbour; // another string of the same list; likewise
    char quote;      // around the string, or 0 for long brackets
} Mention;

Mention mention_at(const char *text, const char *cursor);

// The first type that has a file of that name, or NULL.
const NameType *guess_name_type(Files *files, Slice name);
// NULL if it names no file. Fills in the type of a MENTION_STRING that does.
const File *mention_file(Mention *mention, Files *files);
