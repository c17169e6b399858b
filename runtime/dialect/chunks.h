#pragma once

#include "dialect/syntax.h"

// Finds, without running anything, the faults that the parser leaves to LuaJIT, such as too large a function.
bool syntax_compiles(const SyntaxTree *tree, const char *file, Error *error);
