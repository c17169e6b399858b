#include "session/installation.h"

#include "platform/os.h"

#include <string.h>

char *installed_root(void) {
    char *folder = os_executable_folder();
    if (!folder) return mem_string("..");
    char *share = mem_format("%s/" INSTALLED_SHARE, folder), *last_slash = strrchr(folder, '/');
    if (last_slash && os_path_info(share).kind != PATH_FOLDER) *last_slash = '\0';
    mem_free(share);
    return folder;
}

char *installed_path(const char *relative) {
    const char *override = getenv("UNDERSTUDY_SHARE");
    if (override && override[0]) return mem_format("%s/%s", override, relative);
    char *root = installed_root(), *path = mem_format("%s/" INSTALLED_SHARE "/%s", root, relative);
    mem_free(root);
    return path;
}

bool installed_as_game(void) {
    char *folder = installed_path(INSTALLED_GAME);
    bool exists = os_path_info(folder).kind == PATH_FOLDER;
    mem_free(folder);
    return exists;
}

char *installed_mods_folder(void) {
    char *root = installed_root(), *mods = mem_format("%s/Mods", root);
    mem_free(root);
    if (os_path_info(mods).kind == PATH_FOLDER) return mods;
    mem_free(mods);
    return NULL;
}

Files *installed_view(const char *mod, const char *user_defaults, const Limits *limits, Error *error) {
    char *defaults = installed_path("Default"), *lualib = installed_path("lualib");
    FilesOptions options = {
        .mod = mod, .defaults = defaults, .user_defaults = user_defaults, .lualib = lualib, .limits = limits};
    Files *files = files_open(&options, error);
    mem_free(defaults);
    mem_free(lualib);
    return files;
}
