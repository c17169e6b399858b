// A Unity bundle of shaders, as CYF's mods ship them. It is untrusted: any bytes give a shader or an error.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/region.h"
#include "shaders/mod_shader.h"

typedef struct Bundle Bundle;

// The bytes are not needed afterwards.
Bundle *bundle_open(const void *bytes, size_t length, Error *error);
void bundle_close(Bundle *bundle);
// The bytes that it holds.
size_t bundle_size(const Bundle *bundle);

int bundle_shader_count(const Bundle *bundle);
// What scripts call it: the name of its source file, in lower case and without ".shader".
const char *bundle_shader_name(const Bundle *bundle, int index);
// Ignores case, and like Unity also takes the file's whole name or path. -1 if there is no such shader.
int bundle_find(const Bundle *bundle, const char *name);
// The shader is allocated from `region`, and borrows `file`, the bundle's path in the mod.
const ModShader *bundle_read_shader(Bundle *bundle, int index, const char *file, Region *region,
                                    Error *error);
