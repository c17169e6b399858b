#include "testing/test_plan.h"

#include "base/containers.h"
#include "dialect/dialect.h"
#include "files/files.h"
#include "files/manifest.h"
#include "files/mods.h"
#include "files/path.h"
#include "platform/os.h"
#include "script/profile.h"
#include "session/installation.h"

static char *distinct_name(const TestPlan *plan, const char *name) {
    FOR_EACH (other, plan->mods)
        if (strcmp(other->name, name) == 0) return mem_format("%s-%d", name, (int)arrlen(plan->mods) + 1);
    return mem_string(name);
}

static bool open_mod(const TestPlan *plan, TestedMod *mod, Error *error) {
    char *lualib = installed_path("lualib");
    mod->files = files_open(
        &(FilesOptions){.mod = mod->path, .lualib = lualib, .limits = &plan->setup.start.limits}, error);
    mem_free(lualib);
    Manifest manifest;
    if (!mod->files || !manifest_read(mod->files, &manifest, error)) return false;
    manifest_free(&manifest);
    return true;
}

bool test_plan_add_mod(TestPlan *plan, const char *path, Error *error) {
    ModList list = mods_find(path);
    const FoundMod *found = arrlen(list.mods) == 1 && !list.mods[0].problem ? &list.mods[0] : NULL;
    TestedMod mod = {.path = mem_string(found ? found->path : path),
                     .name = distinct_name(plan, found ? found->name : path_name(path))};
    mod.is_in_zip = os_path_info(mod.path).kind != PATH_FOLDER;
    arrput(plan->mods, mod);
    mods_free(&list);
    return open_mod(plan, &arrlast(plan->mods), error);
}

void test_plan_free(TestPlan *plan) {
    FOR_EACH (mod, plan->mods) {
        files_close(mod->files);
        mem_free(mod->path);
        mem_free(mod->name);
    }
    arrfree(plan->mods);
    dialect_cache_destroy(plan->setup.host.cache);
    mem_free(plan->coverage);
}

bool is_in_shard(const TestPlan *plan, int number) {
    return number % plan->shard_count == plan->shard - 1;
}

SessionSetup tested_mod_setup(const TestPlan *plan, TestedMod *mod, const char *encounter, uint64_t seed) {
    const SessionSetup *shared = &plan->setup;
    if (!mod->has_profile)
        mod->profile = shared->detects_profile ? profile_detect(mod->files) : shared->start.profile;
    mod->has_profile = true;
    SessionSetup setup = {.mod = mod->path,
                          .user_defaults = shared->user_defaults,
                          .start = start_state_from_seed(seed),
                          .host = shared->host};
    setup.start.profile = mod->profile;
    setup.start.strict = shared->start.strict;
    setup.start.limits = shared->start.limits;
    start_state_set_encounter(&setup.start, encounter);
    return setup;
}

const File **tested_mod_scripts(const TestedMod *mod, const char *folder) {
    const File **all = files_list_all(mod->files, FILES_MOD), **scripts = NULL;
    FOR_EACH (file, all)
        if (path_after((*file)->short_path, folder) && path_has_extension((*file)->short_path, ".lua"))
            arrput(scripts, *file);
    arrfree(all);
    return scripts;
}
