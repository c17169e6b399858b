#include "frontend/settings/selections.h"

#include "base/terminal.h"
#include "files/path.h"

#define LAST_PATH "last"
#define ENCOUNTER_OF "encounter/%s"
#define ENCODING_OF "encoding/%s"
#define PROFILE_OF "profile/%s"

bool selections_load(Selections *selections, const char *folder, Error *error) {
    *selections = (Selections){.file.path = folder ? path_join(folder, "choices.json") : NULL};
    selections->file.store = (Store){.ignores_case = true, .keeps_bad_values = true};
    return save_file_load(&selections->file, error);
}

void selections_close(Selections *selections) {
    save_file_free(&selections->file);
}

// These two free the key.
static const char *get(Selections *selections, char *key) {
    const char *text = value_as_string(store_get(&selections->file.store, key));
    mem_free(key);
    return text;
}

static void set(Selections *selections, char *key, const char *text) {
    store_set(&selections->file.store, key, value_string(text));
    mem_free(key);
}

static void flush(Selections *selections) {
    Error error;
    if (!save_file_flush(&selections->file, &error)) print_line(stderr, "warning: %s", error.message);
}

const char *selections_last_path(Selections *selections) {
    return get(selections, mem_string(LAST_PATH));
}

const char *selections_encounter(Selections *selections, const char *mod_name) {
    return get(selections, mem_format(ENCOUNTER_OF, mod_name));
}

void selections_note_battle(Selections *selections, const char *mod_path, const char *mod_name,
                            const char *encounter) {
    set(selections, mem_string(LAST_PATH), mod_path);
    set(selections, mem_format(ENCOUNTER_OF, mod_name), encounter);
    flush(selections);
}

bool selections_profile(Selections *selections, const char *mod_name, Profile *profile) {
    const char *name = get(selections, mem_format(PROFILE_OF, mod_name));
    return name && profile_from_name(name, profile, NULL);
}

void selections_set_profile(Selections *selections, const char *mod_name, const Profile *profile) {
    set(selections, mem_format(PROFILE_OF, mod_name), profile ? profile_name(*profile) : NULL);
    flush(selections);
}

// An archive is known by its file's name, so the choice follows it into the mods folder.
const char *selections_encoding(Selections *selections, const char *archive_path) {
    return get(selections, mem_format(ENCODING_OF, path_name(archive_path)));
}

void selections_set_encoding(Selections *selections, const char *archive_path, const char *encoding) {
    set(selections, mem_format(ENCODING_OF, path_name(archive_path)), encoding);
    flush(selections);
}
