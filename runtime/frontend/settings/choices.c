#include "frontend/settings/choices.h"

#include "base/terminal.h"
#include "files/path.h"

#define LAST_PATH "last"
#define ENCOUNTER_OF "encounter/%s"
#define PROFILE_OF "profile/%s"

bool choices_load(Choices *choices, const char *folder, Error *error) {
    *choices = (Choices){.file.path = folder ? path_join(folder, "choices.json") : NULL};
    choices->file.store.ignores_case = true;
    return save_file_load(&choices->file, error);
}

void choices_close(Choices *choices) {
    save_file_free(&choices->file);
}

// These two free the key.
static const char *get(Choices *choices, char *key) {
    const char *text = value_as_string(store_get(&choices->file.store, key));
    mem_free(key);
    return text;
}

static void set(Choices *choices, char *key, const char *text) {
    store_set(&choices->file.store, key, value_string(text));
    mem_free(key);
}

static void flush(Choices *choices) {
    Error error;
    if (!save_file_flush(&choices->file, &error)) print_line(stderr, "warning: %s", error.message);
}

const char *choices_last_path(Choices *choices) {
    return get(choices, mem_string(LAST_PATH));
}

const char *choices_encounter(Choices *choices, const char *mod_name) {
    return get(choices, mem_format(ENCOUNTER_OF, mod_name));
}

void choices_note_battle(Choices *choices, const char *mod_path, const char *mod_name,
                         const char *encounter) {
    set(choices, mem_string(LAST_PATH), mod_path);
    set(choices, mem_format(ENCOUNTER_OF, mod_name), encounter);
    flush(choices);
}

bool choices_profile(Choices *choices, const char *mod_name, Profile *profile) {
    const char *name = get(choices, mem_format(PROFILE_OF, mod_name));
    return name && profile_from_name(name, profile, NULL);
}

void choices_set_profile(Choices *choices, const char *mod_name, const Profile *profile) {
    set(choices, mem_format(PROFILE_OF, mod_name), profile ? profile_name(*profile) : NULL);
    flush(choices);
}
