// The files that hold unpacked archives: the entries' bytes, an index in JSON, and the index's length.
#pragma once

#include "files/entry_list.h"

typedef struct CacheIndex {
    EntryList list;
    char *problem;      // with the archive as a whole, or NULL; kept so that a slow failure is met only once
    bool is_over_limit; // unpacking stopped at list.total_size
} CacheIndex;

void cache_index_free(CacheIndex *index);

// NULL unless the archive, as it is now, has been unpacked with that encoding.
OsFile *unpack_cache_open(const char *real_path, const char *encoding, CacheIndex *index);

typedef struct CacheWriter CacheWriter;

// Also deletes what was unpacked from archives that are gone.
CacheWriter *unpack_cache_begin(const char *real_path, const char *encoding, Error *error);
bool unpack_cache_write(CacheWriter *writer, const void *bytes, size_t length, Error *error);
// Frees the writer. With no index, what it wrote is discarded.
bool unpack_cache_end(CacheWriter *writer, const CacheIndex *index, Error *error);
