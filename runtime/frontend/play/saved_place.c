#include "frontend/play/saved_place.h"

#include "base/digest.h"
#include "base/json.h"
#include "base/utf8.h"
#include "battle/observe.h"
#include "files/save_file.h"
#include "platform/os.h"

#include <inttypes.h>
#include <stdio.h>

// Beside the replay is a note: {"version", "turn", "almighty", "files"}. The last two have a hash of each
// value that was saved when the player left.
enum { NOTE_VERSION = 1 };

static const char *const lasting_parts[] = {"almighty", "files"};

static char *path_of(const char *folder, const char *mod_name, const char *encounter, const char *extension) {
    char *name = mem_format("%s/%s", mod_name, encounter), *lower = utf8_lower(name);
    Digest digest = {0};
    digest_string(&digest, lower);
    mem_free(lower);
    mem_free(name);
    return mem_format("%s/continue/%016" PRIx64 "%s", folder, digest.hash, extension);
}

static cJSON *read_note(const char *folder, const char *mod_name, const char *encounter) {
    if (!folder) return NULL;
    char *path = path_of(folder, mod_name, encounter, ".json");
    Buffer text = {0};
    cJSON *note = os_read_file(path, &text, NULL) ? cJSON_Parse(buffer_text(&text)) : NULL;
    buffer_free(&text);
    mem_free(path);
    if (save_version_of(note) == NOTE_VERSION) return note;
    cJSON_Delete(note);
    return NULL;
}

int saved_place_turn(const char *folder, const char *mod_name, const char *encounter) {
    cJSON *note = read_note(folder, mod_name, encounter);
    int turn = max_int(truncate_to_int(field_number(note, "turn")), 0);
    cJSON_Delete(note);
    return turn;
}

void saved_place_forget(const char *folder, const char *mod_name, const char *encounter) {
    static const char *const extensions[] = {".json", ".replay"};
    for (size_t i = 0; folder && i < COUNT_OF(extensions); i++) {
        char *path = path_of(folder, mod_name, encounter, extensions[i]);
        os_remove(path, NULL);
        mem_free(path);
    }
}

// ---- Keeping ----

typedef struct Hash {
    char text[17];
} Hash;

static Hash hash_of(const cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    Digest digest = {0};
    digest_string(&digest, printed);
    cJSON_free(printed);
    Hash hash;
    snprintf(hash.text, sizeof hash.text, "%016" PRIx64, digest.hash);
    return hash;
}

static bool write_note(const char *path, const Saves *saves, int turn, Error *error) {
    cJSON *note = cJSON_CreateObject(), *saved = saves_export(saves);
    cJSON_AddNumberToObject(note, "version", NOTE_VERSION);
    cJSON_AddNumberToObject(note, "turn", turn);
    for (size_t i = 0; i < COUNT_OF(lasting_parts); i++) {
        cJSON *hashes = cJSON_AddObjectToObject(note, lasting_parts[i]);
        FOR_EACH_ITEM (value, field(saved, lasting_parts[i]))
            cJSON_AddStringToObject(hashes, value->string, hash_of(value).text);
    }
    char *text = cJSON_Print(note);
    bool ok = os_write_file(path, text, strlen(text), error);
    cJSON_free(text);
    cJSON_Delete(saved);
    cJSON_Delete(note);
    return ok;
}

static void cut_replay(Replay *replay, int frames) {
    replay->frames = frames;
    while (arrlen(replay->inputs) && arrlast(replay->inputs).frame > frames) (void)arrpop(replay->inputs);
    while (arrlen(replay->actions) && arrlast(replay->actions).frame > frames)
        mem_free(arrpop(replay->actions).text);
    while (arrlen(replay->checkpoints) && arrlast(replay->checkpoints).frame > frames)
        (void)arrpop(replay->checkpoints);
}

bool saved_place_keep(const char *folder, Session *session, int turn, Error *error) {
    if (!folder) return error_set(error, "there is no data folder");
    const char *mod_name = files_mod_name(session->files), *encounter = session->recording.start.encounter;
    char *replay_path = path_of(folder, mod_name, encounter, ".replay");
    char *note_path = path_of(folder, mod_name, encounter, ".json");
    Replay replay = replay_copy(&session->recording);
    cut_replay(&replay, battle_turns(session->battle)->all[turn - 1].frame);
    bool ok = os_make_folder_for(replay_path, error) && replay_save(&replay, replay_path, error) &&
              write_note(note_path, session->saves, turn, error);
    replay_free(&replay);
    mem_free(note_path);
    mem_free(replay_path);
    return ok;
}

// ---- Loading ----

static void put_value(cJSON *values, const cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(values, value->string);
    cJSON_AddItemToObject(values, value->string, cJSON_Duplicate(value, true));
}

static void add_later_changes(cJSON *start, const cJSON *hashes, const cJSON *now) {
    FOR_EACH_ITEM (value, now)
        if (strcmp(field_text(hashes, value->string), hash_of(value).text) != 0) put_value(start, value);
    FOR_EACH_ITEM (hash, hashes)
        if (!field(now, hash->string)) cJSON_DeleteItemFromObjectCaseSensitive(start, hash->string);
}

// RealGlobals end with the program, so the replay's own stay, and the present ones join them.
static void merge_saves(cJSON *start, const cJSON *note, const Saves *saves) {
    cJSON *now = saves_export(saves), *real = field(start, "real");
    for (size_t i = 0; i < COUNT_OF(lasting_parts); i++) {
        const char *part = lasting_parts[i];
        if (field(start, part)) add_later_changes(field(start, part), field(note, part), field(now, part));
    }
    FOR_EACH_ITEM (value, field(now, "real"))
        if (real && !field(real, value->string)) put_value(real, value);
    cJSON_Delete(now);
}

// Opening the mod reads what it has saved.
bool saved_place_load(const char *folder, const SessionSetup *setup, Replay *replay, Error *error) {
    Files *files = files_open(
        &(FilesOptions){.mod = setup->mod, .saves = setup->saves, .limits = &setup->start.limits}, error);
    if (!files) return false;
    char *path = path_of(folder, files_mod_name(files), setup->start.encounter, ".replay");
    cJSON *note = read_note(folder, files_mod_name(files), setup->start.encounter);
    bool ok = replay_load(replay, path, error);
    if (ok) merge_saves(replay->saves, note, setup->saves);
    cJSON_Delete(note);
    mem_free(path);
    files_close(files);
    return ok;
}
