// shell.h for Windows.
#include "platform/shell.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

enum { LONGEST_PATH = 4096, LAST_SHELL_ERROR = 32 };

// XDG_CACHE_HOME counts here too, as its kin do for os_data_folder.
char *shell_cache_folder(void) {
    const wchar_t *chosen = _wgetenv(L"XDG_CACHE_HOME");
    bool is_chosen = chosen && chosen[0];
    const wchar_t *wide = is_chosen ? chosen : _wgetenv(L"LOCALAPPDATA");
    char folder[LONGEST_PATH];
    if (!wide || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, folder, sizeof folder, NULL, NULL)) return NULL;
    for (char *slash = folder; (slash = strchr(slash, '\\'));) *slash = '/';
    return mem_format("%s/understudy%s", folder, is_chosen ? "" : "/cache");
}

bool shell_show_folder(const char *path, Error *error) {
    wchar_t wide[LONGEST_PATH] = L"";
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH);
    for (wchar_t *slash = wide; (slash = wcschr(slash, L'/'));) *slash = L'\\';
    return (INT_PTR)ShellExecuteW(NULL, L"explore", wide, NULL, NULL, SW_SHOWNORMAL) > LAST_SHELL_ERROR ||
           error_set(error, "cannot open %s", path);
}

// There libarchive converts through UTF-16, and the locale plays no part.
void *shell_begin_utf8(void) {
    return NULL;
}

void shell_end_utf8(void *locale) {
    (void)locale;
}

#endif
