// What Misc.OpenFile returns: a path, a mode, and the lines that the file had when this object last read it.
// Lines count from 1. Every change goes to the overlay.
#pragma once

#include "files/byte_mode.h"
#include "files/lines.h"

typedef struct OpenFile {
    Files *files;
    char *path; // absolute in the view
    char mode[sizeof "rwb"];
    const ByteEncoding *encoding; // NULL unless the mode has "b"
    Lines lines;
} OpenFile;

// Creates nothing. `file` starts zeroed; close it even after a failure, and before its Files.
bool open_file(OpenFile *file, Files *files, const char *path, const char *mode, Error *error);
void open_file_close(OpenFile *file);

// These two fail unless the mode has "b". Setting reloads the lines.
const char *open_file_encoding(const OpenFile *file, Error *error);
bool open_file_set_encoding(OpenFile *file, const char *name, Error *error);

int open_file_line_count(const OpenFile *file);
// These results are allocated from `region`.
bool open_file_line(const OpenFile *file, int number, Region *region, Value *line, Error *error);
bool open_file_lines(const OpenFile *file, Region *region, Value *list, Error *error);
bool open_file_bytes(const OpenFile *file, Region *region, Value *list, Error *error);

bool open_file_write(OpenFile *file, Value text, bool append, Error *error);
// As in CYF, the lines go stale.
bool open_file_write_bytes(OpenFile *file, Value list, Error *error);
// Saves all the lines.
bool open_file_replace_line(OpenFile *file, int number, Value text, Error *error);
// As in CYF, this is not saved until a line is replaced.
bool open_file_delete_line(OpenFile *file, int number, Error *error);

bool open_file_delete(OpenFile *file, Error *error);
bool open_file_move(OpenFile *file, const char *to, Error *error);
bool open_file_copy(OpenFile *file, const char *to, bool overwrite, Error *error);
