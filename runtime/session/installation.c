#include "session/installation.h"

#include "platform/os.h"

char *installed_path(const char *relative) {
    const char *override = getenv("UNDERSTUDY_SHARE");
    if (override && override[0]) return mem_format("%s/%s", override, relative);
    char *folder = os_executable_folder();
    char *path = mem_format("%s/../share/understudy/%s", folder ? folder : ".", relative);
    mem_free(folder);
    return path;
}
