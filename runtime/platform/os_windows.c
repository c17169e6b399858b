// os.h for Windows, whose calls take UTF-16.
#include "platform/os_internal.h"

#ifdef _WIN32

#include "base/containers.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <mmsystem.h>
#include <shellapi.h>
#include <stdio.h>

enum {
    LONGEST_PATH = 4096,
    LONGEST_PLAIN_PATH = MAX_PATH - 12, // a folder's must leave room for a short name
    LARGEST_TRANSFER = 1 << 30,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    BUSY_TRIES = 100,
    BUSY_PAUSE_MS = 10,
    NANOSECONDS_PER_TICK = 100,
};

#define LONG_PREFIX L"\\\\?\\"
#define LONG_NETWORK_PREFIX LONG_PREFIX L"UNC"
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

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

// Windows takes a path of more than about 250 characters only in full, behind a prefix.
static WideText widen_path(const char *path) {
    WideText given = widen(path), full, prefixed;
    DWORD length = GetFullPathNameW(given.text, LONGEST_PATH, full.text, NULL);
    if (length < LONGEST_PLAIN_PATH || length >= LONGEST_PATH - wcslen(LONG_NETWORK_PREFIX) ||
        starts_with(full.text, LONG_PREFIX))
        return given;
    bool is_network = starts_with(full.text, L"\\\\");
    wcscpy(prefixed.text, is_network ? LONG_NETWORK_PREFIX : LONG_PREFIX);
    wcscat(prefixed.text, full.text + is_network);
    return prefixed;
}

static char *narrow(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = mem_zeroed((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

// From a terminal, "C:\My Mod\" arrives as C:\My Mod" because the backslash escapes the quote.
void os_normalize_path(char *path) {
    for (char *c = path; *c; c++)
        if (*c == '\\' || (*c == '"' && !c[1])) *c = '/';
}

static char *narrow_path(const wchar_t *wide) {
    char *path = narrow(wide);
    os_normalize_path(path);
    return path;
}

bool os_fail(Error *error, const char *verb, const char *path) {
    WideText wide = {0};
    DWORD code = GetLastError();
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, code, 0, wide.text, LONGEST_PATH, NULL);
    char *reason = narrow(wide.text);
    for (char *end = reason + strlen(reason); end > reason && strchr(". ", end[-1]);) *--end = '\0';
    error_set(error, "cannot %s %s: %s", verb, path, reason);
    mem_free(reason);
    SetLastError(code); // a caller may describe the same failure in its own words
    return false;
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static PathKind kind_of(DWORD attributes) {
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

// Follows links, opens folders too, and is in no other program's way.
static HANDLE open_to_inspect(const char *path) {
    return CreateFileW(widen_path(path).text, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                       NULL);
}

static PathInfo make_info(DWORD attributes, DWORD size_high, DWORD size_low, FILETIME modified) {
    uint64_t ticks = join_halves(modified.dwHighDateTime, modified.dwLowDateTime);
    return (PathInfo){kind_of(attributes), (int64_t)join_halves(size_high, size_low),
                      (int64_t)(ticks * NANOSECONDS_PER_TICK)};
}

static PathInfo info_of_target(const char *link) {
    HANDLE handle = open_to_inspect(link);
    if (handle == INVALID_HANDLE_VALUE) return (PathInfo){0};
    BY_HANDLE_FILE_INFORMATION data;
    bool ok = GetFileInformationByHandle(handle, &data);
    CloseHandle(handle);
    if (!ok) return (PathInfo){0};
    return make_info(data.dwFileAttributes, data.nFileSizeHigh, data.nFileSizeLow, data.ftLastWriteTime);
}

// Such as NUL, CON or a named pipe.
static bool is_device(const char *path) {
    WideText full = {0};
    GetFullPathNameW(widen(path).text, LONGEST_PATH, full.text, NULL);
    return starts_with(full.text, L"\\\\.\\");
}

PathInfo os_path_info(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (is_device(path) || !GetFileAttributesExW(widen_path(path).text, GetFileExInfoStandard, &data))
        return (PathInfo){0};
    if (data.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) return info_of_target(path);
    return make_info(data.dwFileAttributes, data.nFileSizeHigh, data.nFileSizeLow, data.ftLastWriteTime);
}

static const wchar_t *without_long_prefix(wchar_t *path) {
    if (!starts_with(path, LONG_NETWORK_PREFIX))
        return path + (starts_with(path, LONG_PREFIX) ? wcslen(LONG_PREFIX) : 0);
    path += wcslen(LONG_NETWORK_PREFIX) - 1;
    path[0] = L'\\';
    return path;
}

char *os_absolute_path(const char *path) {
    HANDLE handle = open_to_inspect(path);
    if (handle == INVALID_HANDLE_VALUE) return NULL;
    WideText full;
    DWORD length = GetFinalPathNameByHandleW(handle, full.text, LONGEST_PATH, 0);
    CloseHandle(handle);
    // Some virtual drives cannot resolve a handle.
    if (length == 0) length = GetFullPathNameW(widen(path).text, LONGEST_PATH, full.text, NULL);
    return length > 0 && length < LONGEST_PATH ? narrow_path(without_long_prefix(full.text)) : NULL;
}

// Junctions and symbolic links. Files kept by OneDrive are reparse points too, but do not stand for another
// name. Wine gives its links no tag.
static bool is_link(const WIN32_FIND_DATAW *found) {
    return found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           (IsReparseTagNameSurrogate(found->dwReserved0) || found->dwReserved0 == 0);
}

bool os_is_link(const char *path) {
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(widen_path(path).text, &found);
    return search != INVALID_HANDLE_VALUE && FindClose(search) && is_link(&found);
}

FolderEntry *os_list_unsorted(const char *path) {
    char *pattern = mem_format("%s/*", path);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(widen_path(pattern).text, &found);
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
    if (CreateDirectoryW(widen_path(path).text, NULL)) return true;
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
    while (!MoveFileExW(widen_path(from).text, widen_path(to).text,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        if (!waited_for_busy_file(&tries)) return os_fail(error, "rename", from);
    return true;
}

bool os_remove(const char *path, Error *error) {
    PathKind kind = os_path_info(path).kind;
    if (kind == PATH_MISSING) return true;
    return (kind == PATH_FOLDER ? RemoveDirectoryW : DeleteFileW)(widen_path(path).text) ||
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

// Keeps other writers out until it is closed, and lets the file be renamed meanwhile.
static HANDLE open_partial(const char *path) {
    HANDLE handle;
    int tries = 0;
    do
        handle = CreateFileW(widen_path(path).text, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                             CREATE_ALWAYS, 0, NULL);
    while (handle == INVALID_HANDLE_VALUE && waited_for_busy_file(&tries));
    return handle;
}

static bool replace_file(const char *path, const void *bytes, size_t length, Error *error) {
    char *partial = mem_format("%s" PARTIAL_SUFFIX, path);
    HANDLE handle = open_partial(partial);
    bool ok = handle != INVALID_HANDLE_VALUE && write_all(handle, bytes, length) &&
              FlushFileBuffers(handle) && os_rename(partial, path, NULL);
    if (!ok) os_fail(error, "write", path);
    if (handle != INVALID_HANDLE_VALUE) {
        if (!ok) DeleteFileW(widen_path(partial).text);
        CloseHandle(handle);
    }
    mem_free(partial);
    return ok;
}

static bool write_device(const char *path, const void *bytes, size_t length, Error *error) {
    HANDLE handle = CreateFileW(widen(path).text, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    bool ok =
        (handle != INVALID_HANDLE_VALUE && write_all(handle, bytes, length)) || os_fail(error, "write", path);
    if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
    return ok;
}

bool os_write_file(const char *path, const void *bytes, size_t length, Error *error) {
    if (is_device(path)) return write_device(path, bytes, length, error);
    char *target = os_absolute_path(path); // so that a link stays a link
    bool ok = replace_file(target ? target : path, bytes, length, error);
    mem_free(target);
    return ok;
}

static OsFile *open_shared(const char *path, DWORD access, DWORD creation, Error *error) {
    HANDLE handle = CreateFileW(widen_path(path).text, access, SHARE_ALL, NULL, creation, 0, NULL);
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

OsFile *os_create(const char *path, Error *error) {
    return open_shared(path, GENERIC_WRITE, CREATE_ALWAYS, error);
}

bool os_append(OsFile *file, const char *path, const void *bytes, size_t length, Error *error) {
    return write_all(file->handle, bytes, length) || os_fail(error, "write", path);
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
            return GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE ? (int64_t)done
                                                                                             : -1;
    }
    return (int64_t)done;
}

void os_close(OsFile *file) {
    if (file) CloseHandle(file->handle);
    mem_free(file);
}

// The XDG variables are not Windows's, but let a script keep the program out of the user's folders on any
// system.
static char *user_folder(const wchar_t *xdg_variable, const wchar_t *variable, const char *subfolder) {
    const wchar_t *chosen = _wgetenv(xdg_variable);
    bool is_chosen = chosen && chosen[0];
    const wchar_t *wide = is_chosen ? chosen : _wgetenv(variable);
    if (!wide) return NULL;
    char *parent = narrow_path(wide);
    char *folder = mem_format("%s/understudy%s", parent, is_chosen ? "" : subfolder);
    mem_free(parent);
    return folder;
}

char *os_data_folder(void) {
    return user_folder(L"XDG_DATA_HOME", L"APPDATA", "");
}

char *os_config_folder(void) {
    return user_folder(L"XDG_CONFIG_HOME", L"APPDATA", "");
}

char *os_cache_folder(void) {
    return user_folder(L"XDG_CACHE_HOME", L"LOCALAPPDATA", "/cache");
}

char *os_executable_path(void) {
    WideText executable;
    DWORD length = GetModuleFileNameW(NULL, executable.text, LONGEST_PATH);
    return length > 0 && length < LONGEST_PATH ? narrow_path(executable.text) : NULL;
}

char *os_find_program(const char *name) {
    const wchar_t *folders = _wgetenv(L"PATH");
    if (!folders || !folders[0]) return NULL;
    WideText found;
    DWORD length = SearchPathW(folders, widen(name).text, L".exe", LONGEST_PATH, found.text, NULL);
    return length > 0 && length < LONGEST_PATH ? narrow_path(found.text) : NULL;
}

char *os_font_folder(void) {
    WideText windows = {0};
    GetWindowsDirectoryW(windows.text, LONGEST_PATH);
    char *parent = narrow_path(windows.text);
    char *folder = mem_format("%s/Fonts", parent);
    mem_free(parent);
    return folder;
}

static UINT users_code_page;

static void restore_code_page(void) {
    fflush(NULL);
    SetConsoleOutputCP(users_code_page);
}

// Unbuffered, a character's bytes would reach a console one at a time, and show as several wrong ones.
static void prepare_stream(FILE *stream) {
    _setmode(_fileno(stream), _O_BINARY); // or every LF would become CRLF
    if (stream != stdin && _isatty(_fileno(stream))) setvbuf(stream, NULL, _IOFBF, BUFSIZ);
}

static void prepare_console(void) {
    users_code_page = GetConsoleOutputCP();
    if (users_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) atexit(restore_code_page);
    prepare_stream(stdin);
    prepare_stream(stdout);
    prepare_stream(stderr);
}

// main's arguments are in the user's code page, which may lack some of a path's characters.
char **os_start(int argc, char **argv) {
    (void)argv;
    prepare_console();
    timeBeginPeriod(1); // sleeps otherwise end on ticks of 15.6 ms, almost a whole frame
    char **words = NULL;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    for (int i = 1; wide && i < argc; i++) arrput(words, narrow(wide[i]));
    LocalFree(wide);
    return words;
}

// The console's handles are closed with it. A stream that kept one would write to whatever is opened next.
static void take_off_console(FILE *stream, const char *mode) {
    if (_isatty(_fileno(stream))) freopen("NUL", mode, stream);
}

void os_close_own_console(void) {
    DWORD sharers[2];
    if (GetConsoleProcessList(sharers, COUNT_OF(sharers)) != 1) return;
    take_off_console(stdin, "rb");
    take_off_console(stdout, "wb");
    take_off_console(stderr, "wb");
    FreeConsole();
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
    if (seconds > 0) Sleep((DWORD)ceil(seconds * 1000));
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
