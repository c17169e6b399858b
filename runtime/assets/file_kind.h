// Tells what a file really is from its first bytes, to explain why it cannot be loaded.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef enum AssetFormat { FORMAT_IMAGE, FORMAT_SOUND, FORMAT_XML } AssetFormat;

// Enough of a file's start to recognise it.
enum { FILE_KIND_BYTES = 64 };

// False, with the reason, if the file is empty or is plainly something else than `wanted`.
bool file_may_be(const Buffer *start, AssetFormat wanted, Error *error);
// For a file that its decoder refused: says what it is, and what to do. Returns false.
bool explain_unreadable(const Buffer *start, AssetFormat wanted, Error *error);
