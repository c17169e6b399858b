// The file that a name stands for.
#include "editor/lsp/features.h"
#include "editor/lsp/positions.h"
#include "editor/lsp/uri.h"
#include "platform/os.h"

static cJSON *start_of_file(const char *path) {
    const char *top = "";
    char *uri = uri_from_path(path);
    cJSON *location = cJSON_CreateObject();
    cJSON_AddStringToObject(location, "uri", uri);
    cJSON_AddItemToObject(location, "range", range_in_line(top, 0, top, top));
    mem_free(uri);
    return location;
}

// A file that only --defaults has is not where our own would be.
cJSON *answer_definition(Query *query) {
    const File *file = mention_file(&query->mention, query->files);
    if (!file) return NULL;
    char *path = open_mod_real_path(query->document->mod, query->files, file);
    cJSON *location = os_path_info(path).kind == PATH_FILE ? start_of_file(path) : NULL;
    mem_free(path);
    return location;
}
