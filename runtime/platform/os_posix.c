// os.h for Linux and macOS.

// NOLINTBEGIN(bugprone-reserved-identifier): these ask for d_type, which saves a stat for every file listed
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE 1 // as the build has it
// NOLINTEND(bugprone-reserved-identifier)

#include "platform/os_internal.h"

#ifndef _WIN32

#include "base/containers.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#endif

enum { NANOSECONDS = 1000000000, FILE_MODE = 0666, FOLDER_MODE = 0777 };

struct OsFile {
    int descriptor;
};

bool os_fail(Error *error, const char *verb, const char *path) {
    return error_set(error, "cannot %s %s: %s", verb, path, strerror(errno));
}

void os_normalize_path(char *path) {
    (void)path;
}

static PathKind kind_of(const struct stat *status) {
    if (S_ISDIR(status->st_mode)) return PATH_FOLDER;
    return S_ISREG(status->st_mode) ? PATH_FILE : PATH_MISSING;
}

PathInfo os_path_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (PathInfo){0};
    uint64_t modified = (uint64_t)status.st_mtim.tv_sec * NANOSECONDS + (uint64_t)status.st_mtim.tv_nsec;
    return (PathInfo){kind_of(&status), status.st_size, (int64_t)modified};
}

bool os_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

char *os_absolute_path(const char *path) {
    return realpath(path, NULL);
}

static FolderEntry describe(DIR *folder, const struct dirent *found) {
    FolderEntry entry = {mem_string(found->d_name), found->d_type == DT_DIR ? PATH_FOLDER : PATH_FILE, false};
    if (found->d_type == DT_DIR || found->d_type == DT_REG) return entry;
    struct stat status;
    entry.is_link =
        fstatat(dirfd(folder), entry.name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISLNK(status.st_mode);
    entry.kind = fstatat(dirfd(folder), entry.name, &status, 0) == 0 ? kind_of(&status) : PATH_MISSING;
    return entry;
}

FolderEntry *os_list_unsorted(const char *path) {
    DIR *folder = opendir(path);
    if (!folder) return NULL;
    FolderEntry *entries = NULL;
    for (const struct dirent *found; (found = readdir(folder));)
        if (strcmp(found->d_name, ".") != 0 && strcmp(found->d_name, "..") != 0)
            arrput(entries, describe(folder, found));
    closedir(folder);
    return entries;
}

bool os_make_one_folder(const char *path, Error *error) {
    if (mkdir(path, FOLDER_MODE) == 0) return true;
    if (errno == EEXIST && os_path_info(path).kind == PATH_FOLDER) return true;
    return os_fail(error, "make the folder", path);
}

bool os_rename(const char *from, const char *to, Error *error) {
    return rename(from, to) == 0 || os_fail(error, "rename", from);
}

bool os_remove(const char *path, Error *error) {
    return remove(path) == 0 || errno == ENOENT || os_fail(error, "remove", path);
}

static bool write_all(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return false;
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

// A file system without locks, as some network ones are, is still better used than refused.
static int open_locked(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, FILE_MODE);
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    while (descriptor >= 0 && fcntl(descriptor, F_SETLKW, &whole) != 0 && errno == EINTR) continue;
    return descriptor;
}

// Another writer may rename the file into place while we wait for its lock; then we start a new one.
static int open_partial(const char *path) {
    for (;;) {
        int descriptor = open_locked(path);
        struct stat held, named;
        if (descriptor < 0 || fstat(descriptor, &held) != 0) return descriptor;
        if (stat(path, &named) == 0 && named.st_ino == held.st_ino) return descriptor;
        close(descriptor);
    }
}

static bool replace_file(const char *path, const void *bytes, size_t length, Error *error) {
    char *partial = mem_format("%s" PARTIAL_SUFFIX, path);
    int descriptor = open_partial(partial);
    bool ok = descriptor >= 0 && ftruncate(descriptor, 0) == 0 && write_all(descriptor, bytes, length) &&
              fsync(descriptor) == 0 && rename(partial, path) == 0;
    if (!ok) os_fail(error, "write", path);
    if (descriptor >= 0) {
        if (!ok) unlink(partial);
        close(descriptor);
    }
    mem_free(partial);
    return ok;
}

static bool write_device(const char *path, const void *bytes, size_t length, Error *error) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    bool ok = (descriptor >= 0 && write_all(descriptor, bytes, length)) || os_fail(error, "write", path);
    if (descriptor >= 0) close(descriptor);
    return ok;
}

bool os_write_file(const char *path, const void *bytes, size_t length, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) return write_device(path, bytes, length, error);
    char *target = realpath(path, NULL); // so that a link stays a link
    bool ok = replace_file(target ? target : path, bytes, length, error);
    mem_free(target);
    return ok;
}

static OsFile *wrap(int descriptor, const char *verb, const char *path, Error *error) {
    if (descriptor < 0) {
        os_fail(error, verb, path);
        return NULL;
    }
    OsFile *file = NEW(OsFile);
    file->descriptor = descriptor;
    return file;
}

OsFile *os_open(const char *path, Error *error) {
    return wrap(open(path, O_RDONLY | O_CLOEXEC), "read", path, error);
}

OsFile *os_create(const char *path, Error *error) {
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC;
    return wrap(open(path, flags, FILE_MODE), "write", path, error);
}

bool os_append(OsFile *file, const char *path, const void *bytes, size_t length, Error *error) {
    return write_all(file->descriptor, bytes, length) || os_fail(error, "write", path);
}

OsFile *os_lock(const char *path, Error *error) {
    return wrap(open_locked(path), "write", path, error);
}

int64_t os_read_at(OsFile *file, int64_t offset, void *bytes, size_t length) {
    size_t done = 0;
    while (done < length) {
        char *rest = (char *)bytes + done;
        ssize_t count = pread(file->descriptor, rest, length - done, offset + (int64_t)done);
        if (count < 0 && errno == ESPIPE) count = read(file->descriptor, rest, length - done);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return -1;
        if (count > 0) done += (size_t)count;
    }
    return (int64_t)done;
}

void os_close(OsFile *file) {
    if (file) close(file->descriptor);
    mem_free(file);
}

// The XDG specification says to ignore a variable that holds a relative path.
static char *user_folder(const char *variable, const char *under_home, const char *under_mac_home) {
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (folder && folder[0] == '/') return mem_format("%s/understudy", folder);
    if (strcmp(os_name(), "Mac") == 0) under_home = under_mac_home;
    return home && home[0] ? mem_format("%s/%s/understudy", home, under_home) : NULL;
}

char *os_data_folder(void) {
    return user_folder("XDG_DATA_HOME", ".local/share", "Library/Application Support");
}

char *os_config_folder(void) {
    return user_folder("XDG_CONFIG_HOME", ".config", "Library/Application Support");
}

char *os_cache_folder(void) {
    return user_folder("XDG_CACHE_HOME", ".cache", "Library/Caches");
}

char *os_executable_path(void) {
    char executable[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    uint32_t size = sizeof executable;
    if (_NSGetExecutablePath(executable, &size) != 0) return NULL;
#endif
    return realpath(executable, NULL);
}

char *os_find_program(const char *name) {
    for (const char *folder = getenv("PATH"); folder && *folder; folder += *folder == ':') {
        int length = (int)strcspn(folder, ":");
        char *path = mem_format("%.*s/%s", length, folder, name);
        if (*folder == '/' && os_path_info(path).kind == PATH_FILE && access(path, X_OK) == 0) return path;
        mem_free(path);
        folder += length;
    }
    return NULL;
}

char *os_font_folder(void) {
#ifdef __APPLE__
    return mem_string("/System/Library/Fonts");
#else
    return mem_string("/usr/share/fonts");
#endif
}

char **os_start(int argc, char **argv) {
    char **words = NULL;
    for (int i = 1; i < argc; i++) arrput(words, mem_string(argv[i]));
    return words;
}

void os_close_own_console(void) {
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

double os_monotonic_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double os_unix_seconds(void) {
    return seconds_on(CLOCK_REALTIME);
}

void os_sleep(double seconds) {
    if (!(seconds > 0)) return;
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * NANOSECONDS)}, NULL);
}

const char *os_name(void) {
#ifdef __APPLE__
    return "Mac";
#else
    return "Linux";
#endif
}

char *os_user_name(void) {
    const char *name = getenv("USER");
    if (name && name[0]) return mem_string(name);
    const struct passwd *user = getpwuid(getuid());
    return mem_string(user ? user->pw_name : "player");
}

int os_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

bool os_is_terminal(OsStream stream) {
    const char *terminal = getenv("TERM");
    return isatty((int)stream) && !(terminal && strcmp(terminal, "dumb") == 0);
}

#endif
