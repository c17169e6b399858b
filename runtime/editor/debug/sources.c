// Between the short paths that scripts know files by, and the paths that the editor knows.
#include "editor/debug/state.h"

#include "files/path.h"
#include "platform/os.h"
#include "session/installation.h"

// A view of its own, so that looking for a file leaves the battle's alone.
void sources_open(Debugger *debugger) {
    const SessionSetup *setup = &debugger->launch->setup;
    char *lualib = installed_path("lualib");
    debugger->files = files_open(
        &(FilesOptions){.mod = setup->mod, .lualib = lualib, .limits = &setup->start.limits}, NULL);
    mem_free(lualib);
    sh_new_arena(debugger->known_files);
}

void sources_close(Debugger *debugger) {
    for (ptrdiff_t i = 0; i < shlen(debugger->known_files); i++) mem_free(debugger->known_files[i].value);
    shfree(debugger->known_files);
    files_close(debugger->files);
}

static const File *find_file(Files *files, const char *short_path) {
    if (!files) return NULL;
    const File *file = files_find(files, short_path);
    if (file || !path_after(short_path, "understudy") || !path_has_extension(short_path, ".lua")) return file;
    char *module = mem_substring(short_path, strlen(short_path) - strlen(".lua"));
    file = files_find_module(files, module, NULL);
    mem_free(module);
    return file;
}

static ptrdiff_t known_index(Debugger *debugger, const char *short_path) {
    if (shgeti(debugger->known_files, short_path) < 0) {
        if (debugger->files && debugger->launch->watches) files_refresh(debugger->files);
        const File *file = find_file(debugger->files, short_path);
        char *real_path = file ? files_real_path(file) : NULL;
        shput(debugger->known_files, short_path, real_path);
    }
    return shgeti(debugger->known_files, short_path);
}

const char *source_real_path(Debugger *debugger, const char *short_path) {
    ptrdiff_t index = known_index(debugger, short_path);
    return debugger->known_files[index].value;
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || (path[0] && path[1] == ':');
}

// If the editor reaches the mod through a link, the real path would open each file a second time.
static cJSON *path_json(const Debugger *debugger, const char *real_path) {
    const char *mod = debugger->launch->setup.mod;
    char *real_mod = is_absolute(mod) ? os_absolute_path(mod) : NULL;
    const char *within = real_mod ? path_after(real_path, real_mod) : NULL;
    bool has_slash = mod[strlen(mod) - 1] == '/';
    char *path = within ? mem_format("%s%s%s", mod, has_slash ? "" : "/", within) : mem_string(real_path);
    cJSON *json = json_text(path);
    mem_free(path);
    mem_free(real_mod);
    return json;
}

// The editor asks for the text of a file that is in an archive.
cJSON *source_json(Debugger *debugger, const char *short_path) {
    const char *real_path = source_real_path(debugger, short_path);
    if (!real_path && !find_file(debugger->files, short_path)) return NULL;
    cJSON *source = cJSON_CreateObject();
    cJSON_AddItemToObject(source, "name", json_text(path_name(short_path)));
    if (real_path)
        cJSON_AddItemToObject(source, "path", path_json(debugger, real_path));
    else
        cJSON_AddNumberToObject(source, "sourceReference", (double)known_index(debugger, short_path) + 1);
    return source;
}

bool on_source(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    double reference = field_number(arguments, "sourceReference");
    bool is_known = reference >= 1 && reference <= (double)shlen(debugger->known_files);
    const File *file =
        is_known ? find_file(debugger->files, debugger->known_files[(int)reference - 1].key) : NULL;
    if (!file) return error_set(error, "there is no such file");
    Buffer text = {0};
    bool is_read = files_read_text(debugger->files, file, &text, error);
    if (is_read) cJSON_AddItemToObject(body, "content", json_text(buffer_text(&text)));
    buffer_free(&text);
    return is_read;
}
