#include "support/on_windows.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/memory.h"
#include "platform/os.h"
#include "support/test.h"

#include <errno.h>
#include <string.h>

static int last_status;

static bool is_wine(void) {
    return GetProcAddress(GetModuleHandleA("ntdll.dll"), "wine_get_version") != NULL;
}

bool sees_links_to_files(void) {
    return !is_wine();
}

// _mktemp has only 26 names for each process id, and Wine gives out the same ids again.
char *mkdtemp(char *pattern) {
    char *digits = pattern + strlen(pattern) - strlen("XXXXXX");
    for (unsigned number = GetTickCount();; number++) {
        sprintf(digits, "%06x", number & 0xFFFFFF);
        if (_mkdir(pattern) == 0) return pattern;
        if (errno != EEXIST) return NULL;
    }
}

int setenv(const char *name, const char *value, int overwrite) {
    return overwrite || !getenv(name) ? _putenv_s(name, value) : 0;
}

int unsetenv(const char *name) {
    return _putenv_s(name, "");
}

// Wine's drive Z: is the host's root.
static void add_for_host(Buffer *out, const char *text) {
    for (; *text; text++) {
        if (strncmp(text, "Z:/", 3) == 0) text += 2;
        buffer_add_char(out, *text);
    }
}

static void write_script(const char *command) {
    char *text =
        mem_format("(%s\n) >'%s'\necho $? >'%s' && mv '%s' '%s'\n", command, test_path(".shell/output"),
                   test_path(".shell/part"), test_path(".shell/part"), test_path(".shell/status"));
    Buffer script = {0};
    add_for_host(&script, text);
    test_write(".shell/script", buffer_text(&script));
    buffer_free(&script);
    mem_free(text);
}

// Wine can start the host's programs but cannot wait for them, so the script leaves its status in a file.
int host_system(const char *command) {
    if (!is_wine()) skip();
    write_script(command);
    os_remove(test_path(".shell/status"), NULL);
    Buffer line = {0}, status = {0};
    buffer_add(&line, "sh ");
    add_for_host(&line, test_path(".shell/script"));
    assert_true(CreateProcessA("Z:\\bin\\sh", line.data, NULL, NULL, FALSE, 0, NULL, NULL,
                               &(STARTUPINFOA){.cb = sizeof(STARTUPINFOA)}, &(PROCESS_INFORMATION){0}));
    const char *status_path = test_path(".shell/status");
    while (!os_read_file(status_path, &status, NULL)) os_sleep(0.005);
    last_status = (int)strtol(buffer_text(&status), NULL, 10);
    buffer_free(&line);
    buffer_free(&status);
    return last_status;
}

FILE *host_popen(const char *command, const char *mode) {
    assert_string_equal(mode, "r");
    host_system(command);
    return fopen(test_path(".shell/output"), "rb");
}

int host_pclose(FILE *output) {
    fclose(output);
    return last_status;
}

int symlink(const char *target, const char *link) {
    if (!is_wine() && os_path_info(target).kind != PATH_FOLDER)
        return CreateSymbolicLinkA(link, target, SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE) ? 0 : -1;
    char *command = is_wine() ? mem_format("ln -s '%s' '%s'", target, link)
                              : mem_format("mklink /J \"%s\" \"%s\" >NUL", link, target);
    int status = is_wine() ? host_system(command) : (system)(command);
    mem_free(command);
    return status;
}

void remove_links_under_wine(const char *folder) {
    if (!is_wine() || os_path_info(test_path(".shell")).kind == PATH_MISSING) return;
    char *command = mem_format("find '%s' -type l -delete", folder);
    host_system(command);
    mem_free(command);
}

#endif
