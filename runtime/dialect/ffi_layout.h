// Checks a struct that the engine's Lua declares for the FFI against the C struct that it copies.
#pragma once

#include <lua.h>
#include <stdbool.h>

// A list of these ends with {0}.
typedef struct FfiLayout {
    const char *type, *field; // as Lua names them; no field stands for the type's size
    size_t bytes;             // the offset or size in C
} FfiLayout;

#define FFI_FIELD(type, field)                                                                               \
    { #type, #field, offsetof(type, field) }
#define FFI_SIZE(type)                                                                                       \
    { #type, NULL, sizeof(type) }

// For `assert`. Names the first difference on standard error.
bool ffi_layout_matches(lua_State *lua, const FfiLayout *layout);
