#include "mod_list.h"

#include "base/containers.h"
#include "files/mods.h"
#include "measure.h"
#include "platform/os.h"

static void add_mods(ListedEncounter **listed, const char *path) {
    ModList list = mods_find(path);
    if (!list.mods) give_up("there is no mod at %s", path);
    FOR_EACH (mod, list.mods)
        FOR_EACH (encounter, mod->encounters)
            arrput(*listed,
                   ((ListedEncounter){.mod = mem_string(mod->path), .encounter = mem_string(*encounter)}));
    mods_free(&list);
}

static void add_listed(ListedEncounter **listed, const char *list) {
    Buffer text = {0};
    Error error = {0};
    insist(os_read_file(list, &text, &error), &error);
    for (char *line = text.data ? strtok(text.data, "\r\n") : NULL; line; line = strtok(NULL, "\r\n")) {
        char *tab = strchr(line, '\t');
        if (tab)
            arrput(*listed, ((ListedEncounter){.mod = mem_substring(line, tab - line),
                                               .encounter = mem_string(tab + 1)}));
        else
            add_mods(listed, line);
    }
    buffer_free(&text);
}

ListedEncounter *mod_list_read(void) {
    const char *named = getenv("MODS") ? getenv("MODS") : "mods";
    ListedEncounter *listed = NULL;
    (os_path_info(named).kind == PATH_FILE ? add_listed : add_mods)(&listed, named);
    return listed;
}

void mod_list_free(ListedEncounter *listed) {
    FOR_EACH (entry, listed) {
        mem_free(entry->mod);
        mem_free(entry->encounter);
    }
    arrfree(listed);
}
