// The file: URIs by which editors name files. The caller frees what these return.
#pragma once

#include "base/memory.h"

// With '/' between names. NULL for any other sort of URI.
char *uri_to_path(const char *uri);
// For an absolute path with '/' between names.
NEVER_NULL char *uri_from_path(const char *path);
