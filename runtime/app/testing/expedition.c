#include "app/testing/expedition.h"

#include "app/session/bot.h"
#include "app/testing/artefacts.h"
#include "app/testing/lcov.h"
#include "app/testing/reach.h"
#include "app/testing/saved_data.h"
#include "app/testing/shorten.h"
#include "base/containers.h"
#include "battle/enemies.h"
#include "battle/observe.h"
#include "battle/states.h"
#include "files/files.h"
#include "files/path.h"
#include "files/saves.h"
#include "platform/os.h"

// Seeds take these in turn.
// Only the invincible see the end of a hard fight, and only the mortal its game over.
static const struct {
    BotKind bot;
    bool invincible;
} styles[] = {{BOT_RANDOM, true}, {BOT_FIGHT, true}, {BOT_RANDOM, false}, {BOT_RANDOM, true}};

typedef struct Expedition {
    SessionSetup setup;
    Session *session;
    Bot bot;
    int frames;
    double deadline;
    cJSON *result;
} Expedition;

static bool set_out(Expedition *expedition, Request *request, const cJSON *job, cJSON *result) {
    Subject *subject = subject_of(request, job);
    uint64_t seed = (uint64_t)request->seed + (uint64_t)field_int(job, "number");
    *expedition = (Expedition){.setup = subject_setup(request, subject, field_text(job, "encounter"), seed),
                               .bot = bot_start(styles[seed % COUNT_OF(styles)].bot, seed),
                               .frames = request->frames,
                               .deadline = os_monotonic_seconds() + request->timeout,
                               .result = result};
    expedition->setup.origin.invincible = styles[seed % COUNT_OF(styles)].invincible;
    expedition->setup.host.coverage = true; // which also tells what `require` has loaded
    Error error = {0};
    expedition->setup.saves = saved_data_create(request, subject, NULL, &error);
    if (expedition->setup.saves) expedition->session = session_open(&expedition->setup, &error);
    if (!expedition->session) add_failure(result, &error, NULL);
    return expedition->session != NULL;
}

static void come_home(Expedition *expedition) {
    session_close(expedition->session);
    saves_destroy(expedition->setup.saves);
}

// Notes what the ACT menu offers, and gives the name of the entry under the cursor. The caller frees it.
static char *read_act_menu(const Battle *battle, cJSON *result) {
    const Enemy *enemy = enemies_by_number(battle, battle->enemies->selected + 1, NULL);
    if (!enemy) return NULL;
    const char *monster = battle->context->scripts->file(battle->context->scripts, enemy->script);
    MenuFacts menu = battle_menu_facts(battle);
    FOR_EACH (label, menu.labels) {
        char *command = reach_command(monster, *label);
        reach_note(result, "offered", command);
        free(command);
    }
    return menu.labels ? reach_command(monster, menu.labels[menu.cursor]) : NULL;
}

static void take_step(Expedition *expedition) {
    const Battle *battle = expedition->session->battle;
    char *command = state_is(battle, STATE_ACTMENU) ? read_act_menu(battle, expedition->result) : NULL;
    ptrdiff_t chosen = arrlen(battle_commands_chosen(battle));
    InputSnapshot input = {0};
    bot_play(&expedition->bot, battle, &input);
    session_step(expedition->session, &input);
    if (command && arrlen(battle_commands_chosen(battle)) > chosen)
        reach_note(expedition->result, "chosen", command);
    free(command);
}

// A slow mod is no faulty one, so running out of time only ends the battle early.
static void travel(Expedition *expedition) {
    Session *session = expedition->session;
    session_start(session);
    while (!session_is_over(session) && session_frame(session) < expedition->frames &&
           os_monotonic_seconds() < expedition->deadline)
        take_step(expedition);
}

static void report(const Session *session, cJSON *result) {
    const Log *log = &session->context->log;
    if (log->failed) add_failure(result, &log->failure, log->traceback);
    cJSON_AddNumberToObject(result, "frame", session_frame(session));
}

static void note_loaded(void *result, const char *file, int line, int64_t hits) {
    (void)line;
    (void)hits;
    if (path_after(file, "Lua/Waves")) reach_note(result, "loaded", file);
}

void expedition_play(Request *request, const cJSON *job, cJSON *result) {
    Expedition expedition;
    if (set_out(&expedition, request, job, result)) {
        Session *session = expedition.session;
        travel(&expedition);
        report(session, result);
        test_coverage(NULL, session->host, note_loaded, result);
        FOR_EACH (wave, battle_waves_seen(session->battle)) { // one with no code has no lines to count
            const File *file = files_find_script(session->files, SCRIPT_WAVE, *wave, NULL);
            if (file) reach_note(result, "loaded", file->short_path);
        }
        if (request->coverage) coverage_collect(NULL, session->host, result);
    }
    come_home(&expedition);
}

static void leave_artefacts(const Request *request, const cJSON *job, Session *session, cJSON *result) {
    const Error *failure = &session->context->log.failure;
    char *name = mem_format("%s %d seed %s %s", path_name(failure->file), failure->line,
                            field_text(job, "seed"), field_text(job, "encounter"));
    char *stem = artefact_stem(request, subject_of(request, job), "explore", name);
    artefacts_clear(stem);
    artefacts_save_battle(session, stem, result);
    free(stem);
    free(name);
}

static void note_shortening(const Session *whole, const Session *shortened, cJSON *result) {
    char *note = mem_format("the replay is shortened from %d frames and %d presses to %d and %d",
                            session_frame(whole), count_presses(&whole->recording), session_frame(shortened),
                            count_presses(&shortened->recording));
    add_to_list(result, "notes", note);
    free(note);
}

void expedition_shorten(Request *request, const cJSON *job, cJSON *result) {
    Expedition expedition;
    if (set_out(&expedition, request, job, result)) travel(&expedition);
    if (expedition.session && session_has_failed(expedition.session)) {
        SessionSetup setup = expedition.setup;
        setup.host.coverage = false;
        Session *shortened = shorten_failure(&setup, expedition.session, expedition.deadline);
        if (shortened) note_shortening(expedition.session, shortened, result);
        report(shortened ? shortened : expedition.session, result);
        leave_artefacts(request, job, shortened ? shortened : expedition.session, result);
        session_close(shortened);
    }
    come_home(&expedition);
}
