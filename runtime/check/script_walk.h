// For code that only looks for something in a mod's scripts, and reports no mistakes.
#pragma once

#include "dialect/syntax.h"
#include "files/files.h"

// Calls the visitor for each node of a script, unless it has a syntax error.
void script_walk(Files *files, const File *file, const Limits *limits, SyntaxVisitor *visit, void *user);
