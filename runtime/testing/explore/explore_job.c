#include "testing/explore/explore_job.h"

#include "base/containers.h"
#include "files/path.h"
#include "files/saves.h"
#include "platform/os.h"
#include "testing/artefacts.h"
#include "testing/explore/branching.h"
#include "testing/explore/ownership.h"
#include "testing/explore/shorten.h"
#include "testing/saved_data.h"

#include <inttypes.h>

typedef struct Style {
    BotKind bot;
    Strategy strategy;
    bool is_casual;  // plays one battle straight through, at the bot's pace, and can die
    int spare_share; // see frames_for
} Style;

// Seeds take these in turn. A bot must be invincible to reach the end of a hard fight, and must not be to
// reach its game over.
static const Style styles[] = {
    {BOT_RANDOM, STRATEGY_CURIOUS, false, -1},
    {BOT_FIGHT, STRATEGY_FIGHTER, false, 2},
    {BOT_RANDOM, STRATEGY_CURIOUS, true, 0},
    {BOT_RANDOM, STRATEGY_PEACEFUL, false, -1},
};

// Battles of equal length would all see the same first turns. So in each full round of the styles, two hand
// what they have beyond half a minute to the fighter. Unless the user has set a limit, that may go on for
// much longer, since it stops by itself once nothing new turns up.
static int frames_for(const TestPlan *plan, const Job *job, Style style) {
    enum {
        SHORTEST = 30 * FRAMES_PER_SECOND,
        LONGEST = 30 * 60 * FRAMES_PER_SECOND,
        ROUND = COUNT_OF(styles)
    };
    if (style.strategy == STRATEGY_FIGHTER && !plan->has_frames) return LONGEST;
    bool is_in_full_round = job->seed - (int64_t)plan->seed < plan->explore / ROUND * ROUND;
    int64_t spare = is_in_full_round ? max_int(plan->frames - SHORTEST, 0) : 0;
    int64_t frames = plan->frames + spare * style.spare_share;
    return frames < INT32_MAX ? (int)frames : INT32_MAX;
}

typedef struct Explorer {
    SessionSetup setup;
    Style style;
    BranchingOptions branching;
    Walk walk;
} Explorer;

static bool open_battle(Explorer *explorer, TestPlan *plan, const Job *job, JobResult *result) {
    TestedMod *mod = &plan->mods[job->mod];
    uint64_t seed = (uint64_t)job->seed;
    Style style = styles[seed % COUNT_OF(styles)];
    *explorer = (Explorer){.setup = tested_mod_setup(plan, mod, job->encounter, seed),
                           .style = style,
                           .walk = {.state.bot = bot_start(style.bot, seed),
                                    .hurries = !style.is_casual,
                                    .heals = style.strategy == STRATEGY_FIGHTER,
                                    .frames_left = frames_for(plan, job, style),
                                    .deadline = os_monotonic_seconds() + plan->timeout,
                                    .result = result}};
    explorer->setup.start.invincible = !style.is_casual;
    explorer->setup.allows_snapshots = true;
    explorer->setup.host.coverage = true; // which also tells what `require` has loaded
    explorer->branching = (BranchingOptions){
        .strategy = style.strategy,
        .named_waves = named_waves_of_encounter(mod, job->encounter, &plan->setup.start.limits),
        .shortest_fight = plan->frames,
        .uses_all_frames = plan->has_frames};
    Error error = {0};
    explorer->setup.saves = saved_data_create(plan, mod, value_nil(), &error);
    if (explorer->setup.saves) explorer->walk.session = session_open(&explorer->setup, &error);
    if (!explorer->walk.session) job_fail(result, &error, NULL);
    return explorer->walk.session != NULL;
}

static void close_battle(Explorer *explorer) {
    session_close(explorer->walk.session);
    strings_free(explorer->branching.named_waves);
    saves_destroy(explorer->setup.saves);
}

// After a failure, the session is left in the branch that failed.
static void play_battle(Explorer *explorer, bool wants_coverage) {
    Walk *walk = &explorer->walk;
    session_start(walk->session);
    if (!explorer->style.is_casual && session_allows_snapshots(walk->session) &&
        !session_is_over(walk->session))
        branching_play(walk, explorer->branching);
    else
        while (walk_can_go_on(walk)) walk_step_bot(walk);
    walk_end(walk, wants_coverage);
}

void explore_job_play(TestPlan *plan, const Job *job, JobResult *result) {
    Explorer explorer;
    if (open_battle(&explorer, plan, job, result)) play_battle(&explorer, plan->coverage != NULL);
    close_battle(&explorer);
}

static void save_artefacts(const TestPlan *plan, const Job *job, Session *session, JobResult *result) {
    const Error *failure = &result->failure;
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

// NULL if nothing shorter was found.
static Session *shorten(const Explorer *explorer, JobResult *result) {
    SessionSetup setup = explorer->setup;
    setup.host.coverage = setup.allows_snapshots = false;
    Session *shortened = shorten_failure(&setup, explorer->walk.session, explorer->walk.deadline);
    if (!shortened) return NULL;
    note_shortening(explorer->walk.session, shortened, result);
    job_fail(result, &shortened->context->log.failure, shortened->context->log.traceback);
    result->frame = session_frame(shortened);
    return shortened;
}

// A stuck battle has raised no error, so its replay stays as it is.
void explore_job_shorten(TestPlan *plan, const Job *job, JobResult *result) {
    Explorer explorer;
    if (open_battle(&explorer, plan, job, result)) play_battle(&explorer, false);
    Session *session = explorer.walk.session;
    if (session && result->failed) {
        Session *shortened = session_has_failed(session) ? shorten(&explorer, result) : NULL;
        save_artefacts(plan, job, shortened ? shortened : session, result);
        session_close(shortened);
    } else {
        result->frame = NO_BATTLE;
    }
    close_battle(&explorer);
}
