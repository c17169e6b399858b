// Files that several suites need to make or read.
#pragma once

#include "base/buffer.h"

// A PNG of one colour, 0xRRGGBBAA.
Buffer plain_png(int width, int height, uint32_t color);
// Writes one to test_path(relative).
void write_png(const char *relative, int width, int height, uint32_t color);

// Packs a mod's folder, deflating what it can. Both paths are for test_path.
void zip_mod(const char *folder, const char *zip);

// A whole file, by its path from the project's folder. The test fails if it cannot be read.
Buffer read_project_file(const char *format, ...) PRINTF_LIKE(1, 2);
