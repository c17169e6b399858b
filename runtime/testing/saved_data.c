#include "testing/saved_data.h"

#include "base/containers.h"
#include "files/open_file.h"
#include "files/saves.h"

static const char *const kind_names[] = {[GLOBAL_REAL] = "real", [GLOBAL_ALMIGHTY] = "almighty"};

static Value scalar_of(const cJSON *json) {
    if (cJSON_IsBool(json)) return value_boolean(cJSON_IsTrue(json));
    return cJSON_IsNumber(json) ? value_number(json->valuedouble) : value_string(cJSON_GetStringValue(json));
}

static bool set_globals(Saves *saves, GlobalKind kind, const cJSON *wanted, const Limits *limits,
                        Error *error) {
    FOR_EACH_ITEM (global, field(wanted, kind_names[kind])) {
        if (scalar_of(global).type == VALUE_NIL)
            return error_set(error, "saves.%s.%s must be a number, a string or a boolean", kind_names[kind],
                             global->string);
        if (!saves_set_global(saves, kind, global->string, scalar_of(global), limits, error)) return false;
    }
    return true;
}

static bool write_files(Files *files, const cJSON *wanted, Error *error) {
    FOR_EACH_ITEM (text, wanted) {
        if (!cJSON_IsString(text))
            return error_set(error, "saves.files[\"%s\"] must be a string", text->string);
        OpenFile file = {0};
        bool written = open_file(&file, files, text->string, "w", error) &&
                       open_file_write(&file, scalar_of(text), false, error);
        open_file_close(&file);
        if (!written) return false;
    }
    return true;
}

// Restoring a snapshot is what parts saved data from the disk.
static bool detach(Saves *saves, Error *error) {
    cJSON *snapshot = saves_snapshot(saves);
    bool restored = saves_restore(saves, snapshot, error);
    cJSON_Delete(snapshot);
    return restored;
}

static bool fill(Saves *saves, const TestedMod *mod, const cJSON *wanted, const Limits *limits,
                 Error *error) {
    Files *files = files_open(&(FilesOptions){.mod = mod->path, .saves = saves, .limits = limits}, error);
    bool filled = files && set_globals(saves, GLOBAL_REAL, wanted, limits, error) &&
                  set_globals(saves, GLOBAL_ALMIGHTY, wanted, limits, error) &&
                  write_files(files, field(wanted, "files"), error);
    files_close(files);
    return filled && detach(saves, error);
}

Saves *saved_data_create(const TestPlan *plan, const TestedMod *mod, const cJSON *wanted, Error *error) {
    Saves *saves = saves_create(plan->data_folder);
    if (!wanted && !plan->data_folder) return saves;
    if (fill(saves, mod, wanted, &plan->setup.start.limits, error)) return saves;
    saves_destroy(saves);
    return NULL;
}

static cJSON *json_of(Value value) {
    if (value.type == VALUE_BOOLEAN) return cJSON_CreateBool(value.boolean);
    return value.type == VALUE_STRING ? cJSON_CreateString(value.string) : cJSON_CreateNumber(value.number);
}

cJSON *saved_data_globals(Saves *saves) {
    cJSON *all = cJSON_CreateObject();
    for (GlobalKind kind = 0; kind < COUNT_OF(kind_names); kind++) {
        cJSON *globals = cJSON_AddObjectToObject(all, kind_names[kind]);
        char **names = saves_global_names(saves, kind);
        FOR_EACH (name, names)
            cJSON_AddItemToObject(globals, *name, json_of(saves_global(saves, kind, *name)));
        strings_free(names);
    }
    return all;
}
