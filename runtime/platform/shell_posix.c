// shell.h for Linux and macOS.
#include "platform/shell.h"

#ifndef _WIN32

#include <locale.h>
#include <spawn.h>
#include <sys/wait.h>

#ifdef __APPLE__
#define CACHE_UNDER_HOME "Library/Caches"
#define OPENER "open"
#define UTF8_LOCALE "UTF-8"
#else
#define CACHE_UNDER_HOME ".cache"
#define OPENER "xdg-open"
#define UTF8_LOCALE "C.UTF-8"
#endif

extern char **environ;

char *shell_cache_folder(void) {
    const char *folder = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (folder && folder[0] == '/') return mem_format("%s/understudy", folder);
    return home && home[0] ? mem_format("%s/" CACHE_UNDER_HOME "/understudy", home) : NULL;
}

// The opener may run for as long as the file manager does, so a shell leaves it in the background.
bool shell_show_folder(const char *path, Error *error) {
    char script[] = "command -v " OPENER " >/dev/null && { " OPENER " \"$0\" >/dev/null 2>&1 & }";
    char *words[] = {"sh", "-c", script, (char *)path, NULL};
    pid_t id;
    int status = -1;
    if (posix_spawn(&id, "/bin/sh", NULL, NULL, words, environ) == 0) waitpid(id, &status, 0);
    return status == 0 || error_set(error, "this system has no " OPENER " to open %s with", path);
}

void *shell_begin_utf8(void) {
    locale_t locale = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, (locale_t)0);
    if (locale) uselocale(locale);
    return locale;
}

void shell_end_utf8(void *locale) {
    uselocale(LC_GLOBAL_LOCALE);
    if (locale) freelocale(locale);
}

#endif
