#include "app/theater/animation_scan.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "files/files.h"
#include "files/path.h"

enum { SETTLING_FRAMES = 2 }; // bcpanim makes its definitions in the first Update

void lua_add_string(Buffer *lua, const char *text) {
    buffer_add_char(lua, '"');
    for (; *text; text++)
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            buffer_format(lua, "\\%03d", *text);
        else
            buffer_add_char(lua, *text);
    buffer_add_char(lua, '"');
}

// Most mods use neither library, and are spared being run.
static bool names_a_library(Files *files, const File *file) {
    Buffer text = {0};
    bool found =
        path_has_extension(file->path, ".lua") && files_read_text(files, file, &text, NULL) &&
        (strstr(buffer_text(&text), "understudy.anim") || strstr(buffer_text(&text), "understudy/anim") ||
         strstr(buffer_text(&text), "DefineAnimations"));
    buffer_free(&text);
    return found;
}

static void ask(Session *session, Buffer *lua) {
    Buffer reply = {0};
    if (session_act(session, ACTION_EVALUATE, ENCOUNTER_SCRIPT,
                    "require('understudy.theater.survey').as_json()", &reply)) {
        buffer_add(lua, "require('understudy.theater.viewer').import(");
        lua_add_string(lua, buffer_text(&reply));
        buffer_add(lua, ")\n");
    }
    buffer_free(&reply);
}

static void warn_of_failure(const Session *session) {
    print_line(stderr, "warning: the animations of encounter \"%s\" may be missing, as it fails: %s",
               session->recording.start.encounter, error_text(&session->context->log.failure).text);
}

// A wave out of its turn may well fail, which is no fault of the mod's, so each has a battle to itself.
static void scan_battle(const SessionSetup *setup, const char *wave, Buffer *lua) {
    Session *session = session_open(setup, NULL);
    if (!session) return;
    session_start(session);
    if (wave) session_act(session, ACTION_WAVE, 0, wave, NULL);
    for (int frame = 0; frame < SETTLING_FRAMES; frame++) session_step(session, NULL);
    ask(session, lua);
    if (!wave && session_has_failed(session)) warn_of_failure(session);
    session_close(session);
}

static void scan_encounter(const SessionSetup *setup, const char *encounter, const File **files,
                           Buffer *lua) {
    SessionSetup unseen = {.mod = setup->mod,
                           .user_defaults = setup->user_defaults,
                           .start = setup->start,
                           .detects_profile = setup->detects_profile,
                           .host = setup->host};
    start_state_set_encounter(&unseen.start, encounter);
    scan_battle(&unseen, NULL, lua);
    FOR_EACH (file, files) {
        const char *wave = path_after((*file)->short_path, "Lua/Waves");
        if (wave && path_has_extension(wave, ".lua")) scan_battle(&unseen, wave, lua);
    }
}

void scan_animations(const SessionSetup *setup, Files *files, Buffer *lua) {
    const File **all = files_list_all(files, FILES_MOD);
    bool is_worthwhile = false;
    FOR_EACH (file, all) is_worthwhile = is_worthwhile || names_a_library(files, *file);
    char **encounters = is_worthwhile ? files_encounters(files) : NULL;
    const char *only = setup->start.encounter;
    FOR_EACH (encounter, encounters)
        if (!only[0] || strcmp(only, *encounter) == 0) scan_encounter(setup, *encounter, all, lua);
    strings_free(encounters);
    arrfree(all);
}
