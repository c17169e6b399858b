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

#include <inttypes.h>

// Seeds take these in turn. A bot must be invincible to reach the end of a hard fight, and must not be to
// reach its game over.
static const struct {
    BotKind bot;
    bool invincible;
} styles[] = {{BOT_RANDOM, true}, {BOT_FIGHT, true}, {BOT_RANDOM, false}, {BOT_RANDOM, true}};

typedef struct Explorer {
    SessionSetup setup;
    Session *session;
    Bot bot;
    int frames;
    double deadline;
    JobResult *result;
} Explorer;

static bool open_battle(Explorer *explorer, TestPlan *plan, const Job *job, JobResult *result) {
    TestedMod *mod = &plan->mods[job->mod];
    uint64_t seed = (uint64_t)job->seed;
    *explorer = (Explorer){.setup = tested_mod_setup(plan, mod, job->encounter, seed),
                           .bot = bot_start(styles[seed % COUNT_OF(styles)].bot, seed),
                           .frames = plan->frames,
                           .deadline = os_monotonic_seconds() + plan->timeout,
                           .result = result};
    explorer->setup.start.invincible = styles[seed % COUNT_OF(styles)].invincible;
    explorer->setup.host.coverage = true; // which also tells what `require` has loaded
    Error error = {0};
    explorer->setup.saves = saved_data_create(plan, mod, value_nil(), &error);
    if (explorer->setup.saves) explorer->session = session_open(&explorer->setup, &error);
    if (!explorer->session) job_fail(result, &error, NULL);
    return explorer->session != NULL;
}

static void close_battle(Explorer *explorer) {
    session_close(explorer->session);
    saves_destroy(explorer->setup.saves);
}

// Notes what the ACT menu offers, and gives the name of the entry under the cursor. The caller frees it.
static char *read_act_menu(const Battle *battle, JobResult *result) {
    const Enemy *enemy = enemies_by_number(battle, battle->enemies->selected + 1, NULL);
    if (!enemy) return NULL;
    const char *monster = battle->context->scripts->file(battle->context->scripts, enemy->script);
    MenuFacts menu = battle_menu_facts(battle);
    FOR_EACH (label, menu.labels) {
        char *command = explored_command(monster, *label);
        explored_add(&result->explored.offered, command);
        mem_free(command);
    }
    return menu.labels ? explored_command(monster, menu.labels[menu.cursor]) : NULL;
}

static void take_step(Explorer *explorer) {
    const Battle *battle = explorer->session->battle;
    char *command = state_is(battle, STATE_ACTMENU) ? read_act_menu(battle, explorer->result) : NULL;
    ptrdiff_t chosen = arrlen(battle_commands_chosen(battle));
    InputSnapshot input = {0};
    bot_play(&explorer->bot, battle, &input);
    session_step(explorer->session, &input);
    if (command && arrlen(battle_commands_chosen(battle)) > chosen)
        explored_add(&explorer->result->explored.chosen, command);
    mem_free(command);
}

// Being slow is not a fault, so running out of time only ends the battle early.
static void play_battle(Explorer *explorer) {
    Session *session = explorer->session;
    session_start(session);
    while (!session_is_over(session) && session_frame(session) < explorer->frames &&
           os_monotonic_seconds() < explorer->deadline)
        take_step(explorer);
}

static void report(const Session *session, JobResult *result) {
    const Log *log = &session->context->log;
    if (log->failed) job_fail(result, &log->failure, log->traceback);
    result->frame = session_frame(session);
}

static void note_loaded(void *loaded, const char *file, int line, int64_t hits) {
    (void)line;
    (void)hits;
    if (path_after(file, "Lua/Waves")) explored_add(loaded, file);
}

void explore_job_play(TestPlan *plan, const Job *job, JobResult *result) {
    Explorer explorer;
    if (open_battle(&explorer, plan, job, result)) {
        Session *session = explorer.session;
        play_battle(&explorer);
        report(session, result);
        test_coverage(NULL, session->host, note_loaded, &result->explored.loaded);
        FOR_EACH (wave, battle_waves_seen(session->battle)) { // one with no code has no lines to count
            const File *file = files_find_script(session->files, SCRIPT_WAVE, *wave, NULL);
            if (file) explored_add(&result->explored.loaded, file->short_path);
        }
        if (plan->coverage) coverage_collect(NULL, session->host, &result->coverage);
    }
    close_battle(&explorer);
}

static void save_artefacts(const TestPlan *plan, const Job *job, Session *session, JobResult *result) {
    const Error *failure = &session->context->log.failure;
    char *name = mem_format("%s %d seed %" PRId64 " %s", path_name(failure->file), failure->line, job->seed,
                            job->encounter);
    char *stem = artefact_stem(plan, &plan->mods[job->mod], "explore", name);
    artefacts_clear(stem);
    artefacts_save_battle(session, stem, result);
    mem_free(stem);
    mem_free(name);
}

static void note_shortening(const Session *whole, const Session *shortened, JobResult *result) {
    char *note = mem_format("the replay is shortened from %d frames and %d presses to %d and %d",
                            session_frame(whole), count_presses(&whole->recording), session_frame(shortened),
                            count_presses(&shortened->recording));
    arrput(result->notes, note);
}

void explore_job_shorten(TestPlan *plan, const Job *job, JobResult *result) {
    Explorer explorer;
    if (open_battle(&explorer, plan, job, result)) play_battle(&explorer);
    if (explorer.session && session_has_failed(explorer.session)) {
        SessionSetup setup = explorer.setup;
        setup.host.coverage = false;
        Session *shortened = shorten_failure(&setup, explorer.session, explorer.deadline);
        if (shortened) note_shortening(explorer.session, shortened, result);
        report(shortened ? shortened : explorer.session, result);
        save_artefacts(plan, job, shortened ? shortened : explorer.session, result);
        session_close(shortened);
    }
    close_battle(&explorer);
}
