// The outer layer of a Unity bundle, UnityFS. Its numbers are big-endian:
//
//     header   "UnityFS\0", u32 version, two strings, u64 size,
//              and of the index: u32 packed size, u32 unpacked size, u32 flags
//     index    packed: 16 bytes, a list of blocks (u32 unpacked size, u32 packed size, u16 flags),
//              and a list of files (u64 offset, u64 size, u32 flags, string)
//     blocks   which join into one stream that holds the files
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "shaders/byte_reader.h"

// Of a bundle's file, of what it unpacks to, and of each shader. The largest public one unpacks to 0.6 MB.
enum { BUNDLE_MOST_BYTES = 32 << 20 };

// Unpacks into `stream`, which the caller frees in any case. `objects` is then its file of Unity objects.
bool unity_archive_unpack(ByteReader archive, Buffer *stream, ByteReader *objects, Error *error);
// Appends an LZ4 block, which must unpack to exactly `size` bytes.
bool unity_unpack_lz4(ByteReader packed, uint64_t size, Buffer *out, Error *error);

// Fails with "the bundle is damaged: " and the reason.
bool bundle_damaged(Error *error, const char *reason);
bool bundle_too_large(Error *error);
bool bundle_from_other_unity(Error *error, const char *version);
