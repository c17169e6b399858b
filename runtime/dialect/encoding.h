// Scripts that were saved in a Windows code page, such as Notepad's "ANSI".
#pragma once

#include "base/buffer.h"
#include "base/limit.h"

// False, with the first line, if bytes that are not UTF-8 spoil a string. In a comment they do no harm.
bool encoding_keeps_strings(const Buffer *source, const char *file, const Limits *limits, Error *error);
