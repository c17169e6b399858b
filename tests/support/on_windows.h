// The POSIX functions that tests use and Windows lacks. Under Wine the shell is the host's, so that xdotool
// and the build's tools can be run. On Windows itself a test that needs a shell is skipped.
#pragma once

#ifdef _WIN32

#include <direct.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Wine itself reads TMPDIR, so that one cannot hold a Windows path.
#define TEMPORARY_FOLDER_VARIABLE "WINDOWS_TMPDIR"

#define mkdir(path, mode) mkdir(path)
char *mkdtemp(char *pattern);
int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);
// Makes a junction if the target is a folder.
int symlink(const char *target, const char *link);
// Wine cannot remove a link, only its target. Only the shell can have made one.
void remove_links_under_wine(const char *folder);

#undef popen
#undef pclose
#define system(command) host_system(command)
#define popen(command, mode) host_popen(command, mode)
#define pclose(output) host_pclose(output)
int host_system(const char *command);
// Only for reading, and one at a time. The command has ended when it returns.
FILE *host_popen(const char *command, const char *mode);
int host_pclose(FILE *output);

// Wine shows a link to a folder as a junction, but a link to a file as the file itself.
bool sees_links_to_files(void);

#else

#define TEMPORARY_FOLDER_VARIABLE "TMPDIR"
#define remove_links_under_wine(folder) (void)(folder)
#define sees_links_to_files() true

#endif
