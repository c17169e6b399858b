// What each system's file gives to os.c.
#pragma once

#include "platform/os.h"

// New contents are written under the file's name plus this, then renamed. The name is fixed so that a
// file left by a killed process is reused rather than joined by more.
#define PARTIAL_SUFFIX ".part"

FolderEntry *os_list_unsorted(const char *path);
// Succeeds if the folder is already there.
bool os_make_one_folder(const char *path, Error *error);
// Says "cannot <verb> <path>", with the system's reason for its latest failure. Returns false.
bool os_fail(Error *error, const char *verb, const char *path);
