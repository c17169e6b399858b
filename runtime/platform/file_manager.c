#include "platform/file_manager.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

enum { LONGEST_PATH = 4096, LAST_SHELL_ERROR = 32 };

bool file_manager_show(const char *path, Error *error) {
    wchar_t wide[LONGEST_PATH] = L"";
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH);
    for (wchar_t *slash = wide; (slash = wcschr(slash, L'/'));) *slash = L'\\';
    return (INT_PTR)ShellExecuteW(NULL, L"explore", wide, NULL, NULL, SW_SHOWNORMAL) > LAST_SHELL_ERROR ||
           error_set(error, "cannot open %s", path);
}

#else

#include <spawn.h>
#include <sys/wait.h>

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

extern char **environ;

// The opener may run for as long as the file manager does, so a shell leaves it in the background.
bool file_manager_show(const char *path, Error *error) {
    char script[] = "command -v " OPENER " >/dev/null && { " OPENER " \"$0\" >/dev/null 2>&1 & }";
    char *words[] = {"sh", "-c", script, (char *)path, NULL};
    pid_t id;
    int status = -1;
    if (posix_spawn(&id, "/bin/sh", NULL, NULL, words, environ) == 0) waitpid(id, &status, 0);
    return status == 0 || error_set(error, "this system has no " OPENER " to open %s with", path);
}

#endif
