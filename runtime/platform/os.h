// The operating system: real files and folders, clocks, and facts about the user. Paths are UTF-8 and may
// use '/' everywhere. The caller frees every `char *`, and gives every `char **` to strings_free.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Call it first, with main's arguments. Gives those after the program's name in UTF-8, and readies the
// standard streams for UTF-8 with LF line ends.
char **os_start(int argc, char **argv);
// Windows opens a console for a double click, which a player has no use for. This closes a console that no
// other program shares, and what would have been printed there is dropped.
void os_close_own_console(void);

// Rewrites a path that came from the user or the desktop to have '/' between names. Only Windows needs it.
void os_normalize_path(char *path);

typedef enum PathKind {
    PATH_MISSING, // or a device, a pipe, a broken link...
    PATH_FILE,
    PATH_FOLDER,
} PathKind;

typedef struct PathInfo {
    PathKind kind; // of what a link leads to
    int64_t size;
    int64_t modified; // in nanoseconds, from a moment that depends on the system
} PathInfo;

PathInfo os_path_info(const char *path);
// Whether the path's last name is a symbolic link or a junction.
bool os_is_link(const char *path);
// With links resolved and '/' between names. NULL if nothing is there.
char *os_absolute_path(const char *path);

typedef struct FolderEntry {
    char *name;
    PathKind kind;
    bool is_link;
} FolderEntry;

// An stb_ds array sorted by the names' bytes; NULL if the folder is empty or cannot be read.
FolderEntry *os_list_folder(const char *path);
void os_free_listing(FolderEntry *entries);

// Makes the folders on the way too.
bool os_make_folder(const char *path, Error *error);
// Likewise for the folder that would hold a file.
bool os_make_folder_for(const char *path, Error *error);
// Replaces a file that is already at `to`.
bool os_rename(const char *from, const char *to, Error *error);
// Removes a file or an empty folder. It is no failure if nothing is there.
bool os_remove(const char *path, Error *error);

// Appends the file's contents.
bool os_read_file(const char *path, Buffer *out, Error *error);
// Whatever becomes of the process or the disk, the file holds either its old contents or all of the new.
// Its folder must exist. A device or a pipe, such as /dev/stdout, is simply written to.
bool os_write_file(const char *path, const void *bytes, size_t length, Error *error);
// Likewise, but makes any folders on the way.
bool os_write_with_folders(const char *path, const Buffer *contents, Error *error);

// A file open for reading. It has no position of its own, so forked processes can share it.
typedef struct OsFile OsFile;

OsFile *os_open(const char *path, Error *error);
// Returns the count, which is short only at the end of the file, or -1.
int64_t os_read_at(OsFile *file, int64_t offset, void *bytes, size_t length);
void os_close(OsFile *file);

// An empty file, for contents that are too large to be held and given to os_write_file. End it with os_close.
OsFile *os_create(const char *path, Error *error);
// `path` is only for the error.
bool os_append(OsFile *file, const char *path, const void *bytes, size_t length, Error *error);

// Waits until no other process holds the lock file, which is made if need be. os_close releases it, and so
// does the death of the process.
OsFile *os_lock(const char *path, Error *error);

// Understudy's own folders under the user's. They may not exist yet; NULL if the user has no home.
char *os_data_folder(void);
char *os_config_folder(void);
char *os_cache_folder(void); // for what can be made again if it is deleted
// NULL if the system does not say.
char *os_executable_path(void);
char *os_executable_folder(void);
// The program of that name in a folder of the PATH, or NULL. The current folder is never searched, since it
// may be a mod's.
char *os_find_program(const char *name);
NEVER_NULL char *os_font_folder(void);

double os_monotonic_seconds(void);
double os_unix_seconds(void);
void os_sleep(double seconds);

// "Windows", "Linux" or "Mac".
const char *os_name(void);
NEVER_NULL char *os_user_name(void);
int os_processor_count(void);

typedef enum OsStream { OS_STDOUT = 1, OS_STDERR = 2 } OsStream;

// Whether the stream is a terminal that understands colour sequences.
bool os_is_terminal(OsStream stream);
