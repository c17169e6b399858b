#include "testing/saved_data.h"

#include "base/containers.h"
#include "files/open_file.h"
#include "files/saves.h"
#include "testing/lua/test_values.h"

#include <math.h>

static const char *const kind_names[] = {[GLOBAL_REAL] = "real", [GLOBAL_ALMIGHTY] = "almighty"};

static bool can_be_saved(Value value) {
    return value.type == VALUE_NUMBER ? !isnan(value.number)
                                      : value.type == VALUE_STRING || value.type == VALUE_BOOLEAN;
}

static bool set_globals(Saves *saves, GlobalKind kind, Value wanted, const Limits *limits, Error *error) {
    Value globals = record_get(wanted, kind_names[kind]);
    for (int i = 0; i < record_count(globals); i++) {
        Field global = record_field(globals, i);
        if (!can_be_saved(global.value))
            return error_set(error, "saves.%s.%s must be a number, a string or a boolean", kind_names[kind],
                             global.name);
        if (!saves_set_global(saves, kind, global.name, global.value, limits, error)) return false;
    }
    return true;
}

static bool write_files(Files *files, Value wanted, Error *error) {
    for (int i = 0; i < record_count(wanted); i++) {
        Field text = record_field(wanted, i);
        if (text.value.type != VALUE_STRING)
            return error_set(error, "saves.files[\"%s\"] must be a string", text.name);
        OpenFile file = {0};
        bool written = open_file(&file, files, text.name, "w", error) &&
                       open_file_write(&file, text.value, false, error);
        open_file_close(&file);
        if (!written) return false;
    }
    return true;
}

static bool fill(Saves *saves, const TestedMod *mod, Value wanted, const Limits *limits, Error *error) {
    Files *files = files_open(&(FilesOptions){.mod = mod->path, .saves = saves, .limits = limits}, error);
    bool filled = files && set_globals(saves, GLOBAL_REAL, wanted, limits, error) &&
                  set_globals(saves, GLOBAL_ALMIGHTY, wanted, limits, error) &&
                  write_files(files, record_get(wanted, "files"), error);
    files_close(files);
    saves_detach(saves);
    return filled;
}

Saves *saved_data_create(const TestPlan *plan, const TestedMod *mod, Value wanted, Error *error) {
    Saves *saves = saves_create(plan->data_folder);
    if (wanted.type == VALUE_NIL && !plan->data_folder) return saves;
    if (fill(saves, mod, wanted, &plan->setup.start.limits, error)) return saves;
    saves_destroy(saves);
    return NULL;
}

Value saved_data_globals(Saves *saves, Region *region) {
    Value all = value_record();
    for (GlobalKind kind = 0; kind < COUNT_OF(kind_names); kind++) {
        Value globals = value_record();
        char **names = saves_global_names(saves, kind);
        FOR_EACH (name, names)
            record_add(region, &globals, region_string(region, *name), saves_global(saves, kind, *name));
        strings_free(names);
        record_add(region, &all, kind_names[kind], globals);
    }
    return all;
}
