// os.h for Windows, whose calls take UTF-16.
#include "platform/os_internal.h"

#ifdef _WIN32

#include "base/containers.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

enum {
    LONGEST_PATH = 4096,
    LARGEST_TRANSFER = 1 << 30,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    BUSY_TRIES = 100,
    BUSY_PAUSE_MS = 10,
    NANOSECONDS_PER_TICK = 100,
};

#define TICKS_PER_SECOND 1e7
#define SECONDS_FROM_1601_TO_1970 11644473600.0

struct OsFile {
    HANDLE handle;
};

// Returned by value, so `widen(path).text` lasts for the call that it is passed to. Empty if too long.
typedef struct WideText {
    wchar_t text[LONGEST_PATH];
} WideText;

static WideText widen(const char *text) {
    WideText wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, LONGEST_PATH)) wide.text[0] = L'\0';
    return wide;
}

static char *narrow(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = mem_zeroed((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

static char *narrow_path(const wchar_t *wide) {
    char *path = narrow(wide);
    for (char *slash = path; (slash = strchr(slash, '\\'));) *slash = '/';
    return path;
}

bool os_fail(Error *error, const char *verb, const char *path) {
    WideText wide = {0};
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, GetLastError(), 0, wide.text, LONGEST_PATH, NULL);
    char *reason = narrow(wide.text);
    error_set(error, "cannot %s %s: %s", verb, path, reason);
    mem_free(reason);
    return false;
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static PathKind kind_of(DWORD attributes) {
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

PathInfo os_path_info(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(widen(path).text, GetFileExInfoStandard, &data)) return (PathInfo){0};
    uint64_t ticks = join_halves(data.ftLastWriteTime.dwHighDateTime, data.ftLastWriteTime.dwLowDateTime);
    return (PathInfo){kind_of(data.dwFileAttributes),
                      (int64_t)join_halves(data.nFileSizeHigh, data.nFileSizeLow),
                      (int64_t)(ticks * NANOSECONDS_PER_TICK)};
}

char *os_absolute_path(const char *path) {
    WideText full;
    DWORD length = GetFullPathNameW(widen(path).text, LONGEST_PATH, full.text, NULL);
    bool ok = length > 0 && length < LONGEST_PATH && os_path_info(path).kind != PATH_MISSING;
    return ok ? narrow_path(full.text) : NULL;
}

// Files kept by OneDrive are reparse points too, but do not stand for another name.
static bool is_link(const WIN32_FIND_DATAW *found) {
    return found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(found->dwReserved0);
}

FolderEntry *os_list_unsorted(const char *path) {
    char *pattern = mem_format("%s/*", path);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(widen(pattern).text, &found);
    mem_free(pattern);
    if (search == INVALID_HANDLE_VALUE) return NULL;
    FolderEntry *entries = NULL;
    do {
        if (wcscmp(found.cFileName, L".") == 0 || wcscmp(found.cFileName, L"..") == 0) continue;
        arrput(entries,
               ((FolderEntry){narrow(found.cFileName), kind_of(found.dwFileAttributes), is_link(&found)}));
    } while (FindNextFileW(search, &found));
    FindClose(search);
    return entries;
}

bool os_make_one_folder(const char *path, Error *error) {
    if (CreateDirectoryW(widen(path).text, NULL)) return true;
    if (GetLastError() == ERROR_ALREADY_EXISTS && os_path_info(path).kind == PATH_FOLDER) return true;
    return os_fail(error, "make the folder", path);
}

// Virus scanners and indexers hold new files for a moment.
static bool waited_for_busy_file(int *tries) {
    DWORD reason = GetLastError();
    if ((reason != ERROR_SHARING_VIOLATION && reason != ERROR_ACCESS_DENIED) || ++*tries > BUSY_TRIES)
        return false;
    Sleep(BUSY_PAUSE_MS);
    return true;
}

bool os_rename(const char *from, const char *to, Error *error) {
    int tries = 0;
    while (!MoveFileExW(widen(from).text, widen(to).text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        if (!waited_for_busy_file(&tries)) return os_fail(error, "rename", from);
    return true;
}

bool os_remove(const char *path, Error *error) {
    PathKind kind = os_path_info(path).kind;
    if (kind == PATH_MISSING) return true;
    return (kind == PATH_FOLDER ? RemoveDirectoryW : DeleteFileW)(widen(path).text) ||
           os_fail(error, "remove", path);
}

static DWORD transfer_size(size_t length) {
    return length < LARGEST_TRANSFER ? (DWORD)length : LARGEST_TRANSFER;
}

static bool write_all(HANDLE handle, const char *bytes, size_t length) {
    for (DWORD count; length > 0; bytes += count, length -= count)
        if (!WriteFile(handle, bytes, transfer_size(length), &count, NULL)) return false;
    return true;
}

static bool write_unshared(const char *path, const void *bytes, size_t length, Error *error) {
    HANDLE handle;
    int tries = 0;
    while ((handle = CreateFileW(widen(path).text, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL)) ==
           INVALID_HANDLE_VALUE)
        if (!waited_for_busy_file(&tries)) return os_fail(error, "write", path);
    bool ok = (write_all(handle, bytes, length) && FlushFileBuffers(handle)) || os_fail(error, "write", path);
    CloseHandle(handle);
    return ok;
}

bool os_write_file(const char *path, const void *bytes, size_t length, Error *error) {
    char *partial = mem_format("%s" PARTIAL_SUFFIX, path);
    bool ok = write_unshared(partial, bytes, length, error) && os_rename(partial, path, error);
    if (!ok) os_remove(partial, NULL);
    mem_free(partial);
    return ok;
}

static OsFile *open_shared(const char *path, DWORD access, DWORD creation, Error *error) {
    HANDLE handle = CreateFileW(widen(path).text, access, SHARE_ALL, NULL, creation, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        os_fail(error, access == GENERIC_READ ? "read" : "write", path);
        return NULL;
    }
    OsFile *file = NEW(OsFile);
    file->handle = handle;
    return file;
}

OsFile *os_open(const char *path, Error *error) {
    return open_shared(path, GENERIC_READ, OPEN_EXISTING, error);
}

OsFile *os_lock(const char *path, Error *error) {
    OsFile *file = open_shared(path, GENERIC_WRITE, OPEN_ALWAYS, error);
    if (file) LockFileEx(file->handle, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0});
    return file;
}

int64_t os_read_at(OsFile *file, int64_t offset, void *bytes, size_t length) {
    size_t done = 0;
    for (DWORD count = 1; done < length && count > 0; done += count) {
        uint64_t from = (uint64_t)offset + done;
        OVERLAPPED place = {.Offset = (DWORD)from, .OffsetHigh = (DWORD)(from >> 32)};
        if (!ReadFile(file->handle, (char *)bytes + done, transfer_size(length - done), &count, &place))
            return GetLastError() == ERROR_HANDLE_EOF ? (int64_t)done : -1;
    }
    return (int64_t)done;
}

void os_close(OsFile *file) {
    if (file) CloseHandle(file->handle);
    mem_free(file);
}

char *os_data_folder(void) {
    const wchar_t *roaming = _wgetenv(L"APPDATA");
    if (!roaming) return NULL;
    char *parent = narrow_path(roaming);
    char *folder = mem_format("%s/understudy", parent);
    mem_free(parent);
    return folder;
}

char *os_config_folder(void) {
    return os_data_folder();
}

char *os_executable_folder(void) {
    WideText executable;
    DWORD length = GetModuleFileNameW(NULL, executable.text, LONGEST_PATH);
    if (length == 0 || length == LONGEST_PATH) return NULL;
    char *path = narrow_path(executable.text);
    *strrchr(path, '/') = '\0';
    return path;
}

char *os_font_folder(void) {
    WideText windows = {0};
    GetWindowsDirectoryW(windows.text, LONGEST_PATH);
    char *parent = narrow_path(windows.text);
    char *folder = mem_format("%s/Fonts", parent);
    mem_free(parent);
    return folder;
}

// main's arguments are in the user's code page, which may lack some of a path's characters. A console that no
// other process shares was opened for a double click, and a player has no use for it.
char **os_start(int argc, char **argv) {
    (void)argv;
    DWORD sharers[2];
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleProcessList(sharers, COUNT_OF(sharers)) == 1) FreeConsole();
    char **words = NULL;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    for (int i = 1; wide && i < argc; i++) arrput(words, narrow(wide[i]));
    LocalFree(wide);
    return words;
}

double os_monotonic_seconds(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

double os_unix_seconds(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return (double)join_halves(now.dwHighDateTime, now.dwLowDateTime) / TICKS_PER_SECOND -
           SECONDS_FROM_1601_TO_1970;
}

void os_sleep(double seconds) {
    if (seconds > 0) Sleep((DWORD)(seconds * 1000));
}

const char *os_name(void) {
    return "Windows";
}

char *os_user_name(void) {
    const wchar_t *name = _wgetenv(L"USERNAME");
    return name ? narrow(name) : mem_string("player");
}

int os_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

// A console shows colour sequences only once it is told to.
bool os_is_terminal(OsStream stream) {
    HANDLE console = GetStdHandle(stream == OS_STDOUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

#endif
