#include "testing/script_lists.h"

#include "base/containers.h"
#include "files/path.h"

const File **scripts_under(Files *files, const char *folder) {
    const File **all = files_list_all(files, FILES_MOD), **scripts = NULL;
    FOR_EACH (file, all)
        if (path_after((*file)->short_path, folder) && path_has_extension((*file)->short_path, ".lua"))
            arrput(scripts, *file);
    arrfree(all);
    return scripts;
}
