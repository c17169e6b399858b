// The language server's work after a keystroke, in the listed mod that has the most Lua.
#include "base/containers.h"
#include "benchmarks.h"
#include "editor/lsp/features.h"
#include "editor/lsp/uri.h"
#include "files/files.h"
#include "files/path.h"
#include "measure.h"
#include "mod_list.h"
#include "platform/os.h"
#include "programs.h"

typedef struct Subject {
    char *mod, *script; // real paths; the script is its largest
    int64_t bytes;      // of all its scripts
} Subject;

static Subject weigh(const char *mod) {
    Error error = {0};
    Files *files = files_open(&(FilesOptions){.mod = mod}, &error);
    insist(files != NULL, &error);
    const File **scripts = files_list_all(files, FILES_SCRIPTS), *largest = NULL;
    Subject subject = {.mod = os_absolute_path(mod)};
    FOR_EACH (script, scripts) {
        if (!path_has_extension((*script)->path, ".lua")) continue;
        subject.bytes += files_size(files, *script);
        if (!largest || files_size(files, *script) > files_size(files, largest)) largest = *script;
    }
    if (largest) subject.script = path_join(subject.mod, largest->short_path);
    arrfree(scripts);
    files_close(files);
    return subject;
}

static void free_subject(Subject subject) {
    mem_free(subject.mod);
    mem_free(subject.script);
}

static Subject largest_mod(void) {
    Subject largest = {0};
    ListedEncounter *listed = mod_list_read();
    FOR_EACH (entry, listed) {
        bool is_repeated = entry > listed && strcmp(entry->mod, entry[-1].mod) == 0;
        if (is_repeated || os_path_info(entry->mod).kind != PATH_FOLDER) continue;
        Subject subject = weigh(entry->mod);
        bool is_larger = subject.bytes > largest.bytes;
        free_subject(is_larger ? largest : subject);
        if (is_larger) largest = subject;
    }
    mod_list_free(listed);
    if (!largest.mod) give_up("none of the mods is a folder with scripts");
    return largest;
}

typedef struct Editing {
    Workspace workspace;
    Document *document;
    Buffer text;
    int edits;
} Editing;

static double time_edit(void *state) {
    Editing *editing = state;
    // At the start, since the script may end in a `return`.
    char *text = mem_format("CreateSprite(\"misspelt%d\") %s", ++editing->edits, buffer_text(&editing->text));
    double began = cpu_seconds();
    document_set_text(editing->document, text, editing->document->version + 1);
    cJSON *results = diagnose_mod(&editing->workspace, editing->document->mod);
    char *sent = cJSON_PrintUnformatted(results);
    double seconds = cpu_seconds() - began;
    if (!strstr(sent, "misspelt")) give_up("the edit caused no finding");
    mem_free(text);
    cJSON_free(sent);
    cJSON_Delete(results);
    return seconds;
}

static double time_check(void *mod) {
    return program_try((const char *[]){PROGRAM, "check", mod, NULL}, "/dev/null").cpu;
}

void bench_editing(void) {
    Subject subject = largest_mod();
    Editing editing = {.workspace.options = {.limits = limits_default(), .detects_profile = true}};
    Error error = {0};
    insist(os_read_file(subject.script, &editing.text, &error), &error);
    char *uri = uri_from_path(subject.script);
    editing.document = workspace_open(&editing.workspace, uri);
    if (!editing.document) give_up("%s is in no mod", subject.script);
    time_edit(&editing); // the first also chooses the profile
    table_begin("Findings after an edit", "A whole check", SECONDS);
    table_add(path_name(subject.mod),
              race((Runner){time_edit, &editing}, (Runner){time_check, subject.mod}, 3), at_most(0.1));
    mem_free(uri);
    buffer_free(&editing.text);
    workspace_free(&editing.workspace);
    free_subject(subject);
}
