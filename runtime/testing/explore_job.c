#include "testing/explore_job.h"

#include "base/containers.h"
#include "battle/enemies.h"
#include "battle/observe.h"
#include "battle/states.h"
#include "files/files.h"
#include "files/path.h"
#include "files/saves.h"
#include "platform/os.h"
#include "session/bot.h"
#include "testing/artefacts.h"
#include "testing/explored.h"
#include "testing/lcov.h"
#include "testing/saved_data.h"
#include "testing/shorten.h"

// Seeds take these in turn.
// Only the invincible see the end of a hard fight, and only the mortal its game over.
static const struct {
    BotKind bot;
    bool invincible;
} styles[] = {{BOT_RANDOM, true}, {BOT_FIGHT, true}, {BOT_RANDOM, false}, {BOT_RANDOM, true}};

typedef struct ExploreJob {
    SessionSetup setup;
    Session *session;
    Bot bot;
    int frames;
    double deadline;
    cJSON *result;
} ExploreJob;

static bool set_out(ExploreJob *explore_job, TestPlan *plan, const cJSON *job, cJSON *result) {
    TestedMod *mod = mod_of_job(plan, job);
    uint64_t seed = (uint64_t)plan->seed + (uint64_t)field_int(job, "number");
    *explore_job = (ExploreJob){.setup = tested_mod_setup(plan, mod, field_text(job, "encounter"), seed),
                                .bot = bot_start(styles[seed % COUNT_OF(styles)].bot, seed),
                                .frames = plan->frames,
                                .deadline = os_monotonic_seconds() + plan->timeout,
                                .result = result};
    explore_job->setup.start.invincible = styles[seed % COUNT_OF(styles)].invincible;
    explore_job->setup.host.coverage = true; // which also tells what `require` has loaded
    Error error = {0};
    explore_job->setup.saves = saved_data_create(plan, mod, NULL, &error);
    if (explore_job->setup.saves) explore_job->session = session_open(&explore_job->setup, &error);
    if (!explore_job->session) add_failure(result, &error, NULL);
    return explore_job->session != NULL;
}

static void clean_up(ExploreJob *explore_job) {
    session_close(explore_job->session);
    saves_destroy(explore_job->setup.saves);
}

// Notes what the ACT menu offers, and gives the name of the entry under the cursor. The caller frees it.
static char *read_act_menu(const Battle *battle, cJSON *result) {
    const Enemy *enemy = enemies_by_number(battle, battle->enemies->selected + 1, NULL);
    if (!enemy) return NULL;
    const char *monster = battle->context->scripts->file(battle->context->scripts, enemy->script);
    MenuFacts menu = battle_menu_facts(battle);
    FOR_EACH (label, menu.labels) {
        char *command = explored_command(monster, *label);
        explored_note(result, "offered", command);
        mem_free(command);
    }
    return menu.labels ? explored_command(monster, menu.labels[menu.cursor]) : NULL;
}

static void take_step(ExploreJob *explore_job) {
    const Battle *battle = explore_job->session->battle;
    char *command = state_is(battle, STATE_ACTMENU) ? read_act_menu(battle, explore_job->result) : NULL;
    ptrdiff_t chosen = arrlen(battle_commands_chosen(battle));
    InputSnapshot input = {0};
    bot_play(&explore_job->bot, battle, &input);
    session_step(explore_job->session, &input);
    if (command && arrlen(battle_commands_chosen(battle)) > chosen)
        explored_note(explore_job->result, "chosen", command);
    mem_free(command);
}

// A slow mod is no faulty one, so running out of time only ends the battle early.
static void travel(ExploreJob *explore_job) {
    Session *session = explore_job->session;
    session_start(session);
    while (!session_is_over(session) && session_frame(session) < explore_job->frames &&
           os_monotonic_seconds() < explore_job->deadline)
        take_step(explore_job);
}

static void report(const Session *session, cJSON *result) {
    const Log *log = &session->context->log;
    if (log->failed) add_failure(result, &log->failure, log->traceback);
    cJSON_AddNumberToObject(result, "frame", session_frame(session));
}

static void note_loaded(void *result, const char *file, int line, int64_t hits) {
    (void)line;
    (void)hits;
    if (path_after(file, "Lua/Waves")) explored_note(result, "loaded", file);
}

void explore_job_play(TestPlan *plan, const cJSON *job, cJSON *result) {
    ExploreJob explore_job;
    if (set_out(&explore_job, plan, job, result)) {
        Session *session = explore_job.session;
        travel(&explore_job);
        report(session, result);
        test_coverage(NULL, session->host, note_loaded, result);
        FOR_EACH (wave, battle_waves_seen(session->battle)) { // one with no code has no lines to count
            const File *file = files_find_script(session->files, SCRIPT_WAVE, *wave, NULL);
            if (file) explored_note(result, "loaded", file->short_path);
        }
        if (plan->coverage) coverage_collect(NULL, session->host, result);
    }
    clean_up(&explore_job);
}

static void leave_artefacts(const TestPlan *plan, const cJSON *job, Session *session, cJSON *result) {
    const Error *failure = &session->context->log.failure;
    char *name = mem_format("%s %d seed %s %s", path_name(failure->file), failure->line,
                            field_text(job, "seed"), field_text(job, "encounter"));
    char *stem = artefact_stem(plan, mod_of_job(plan, job), "explore", name);
    artefacts_clear(stem);
    artefacts_save_battle(session, stem, result);
    mem_free(stem);
    mem_free(name);
}

static void note_shortening(const Session *whole, const Session *shortened, cJSON *result) {
    char *note = mem_format("the replay is shortened from %d frames and %d presses to %d and %d",
                            session_frame(whole), count_presses(&whole->recording), session_frame(shortened),
                            count_presses(&shortened->recording));
    add_to_list(result, "notes", note);
    mem_free(note);
}

void explore_job_shorten(TestPlan *plan, const cJSON *job, cJSON *result) {
    ExploreJob explore_job;
    if (set_out(&explore_job, plan, job, result)) travel(&explore_job);
    if (explore_job.session && session_has_failed(explore_job.session)) {
        SessionSetup setup = explore_job.setup;
        setup.host.coverage = false;
        Session *shortened = shorten_failure(&setup, explore_job.session, explore_job.deadline);
        if (shortened) note_shortening(explore_job.session, shortened, result);
        report(shortened ? shortened : explore_job.session, result);
        leave_artefacts(plan, job, shortened ? shortened : explore_job.session, result);
        session_close(shortened);
    }
    clean_up(&explore_job);
}
