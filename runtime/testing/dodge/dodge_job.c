#include "testing/dodge/dodge_job.h"

#include "files/saves.h"
#include "platform/os.h"
#include "session/dodge/dodger.h"
#include "testing/artefacts.h"
#include "testing/explore/explored.h"
#include "testing/lcov.h"
#include "testing/saved_data.h"

#include <inttypes.h>
#include <math.h>

enum { LONGEST_OVERTIME = 60 * FRAMES_PER_SECOND }; // to finish a turn that --frames would cut short

typedef struct DodgeRun {
    TestPlan *plan;
    const Job *job;
    JobResult *result;
    Session *session;
    Bot bot;
    Dodger dodger;
    double deadline;
    bool has_been_hit;
} DodgeRun;

// ---- Records ----

// A hit comes first, then a turn that was cut short. Of dodges, a replay with no hit in an earlier turn comes
// first, then a close one.
static bool is_better_example(const TurnExample *a, const TurnExample *b) {
    if (a->hits || b->hits) return a->hits && (!b->hits || a->hits < b->hits);
    if (a->has_ended != b->has_ended) return b->has_ended;
    if (a->follows_hit != b->follows_hit) return b->follows_hit;
    return a->margin < b->margin;
}

static WaveRecord *find_record(WaveRecord *records, const char *name) {
    FOR_EACH (record, records)
        if (strcmp(record->name, name) == 0) return record;
    return NULL;
}

static void discard_file(char *path) {
    if (path) os_remove(path, NULL);
    mem_free(path);
}

void wave_records_add(WaveRecord **records, WaveRecord record) {
    WaveRecord *known = find_record(*records, record.name);
    if (!known) {
        arrput(*records, record);
        return;
    }
    known->turns += record.turns;
    known->dodged += record.dodged;
    known->margin = min_int(known->margin, record.margin);
    TurnExample dropped = record.example;
    if (is_better_example(&record.example, &known->example)) {
        dropped = known->example;
        known->example = record.example;
    }
    discard_file(dropped.replay);
    discard_file(dropped.screenshot);
    mem_free(record.name);
}

// ---- Playing ----

static bool can_go_on(DodgeRun *run, int64_t last_frame) {
    if (os_monotonic_seconds() > run->deadline && !run->result->failed) {
        Error error = {0};
        error_set(&error, "the search passed the --timeout of %d s", run->plan->timeout);
        job_fail(run->result, &error, NULL);
    }
    return !run->result->failed && !session_is_over(run->session) && session_frame(run->session) < last_frame;
}

static int step(DodgeRun *run) {
    FrameInput input = {0};
    dodger_play(&run->dodger, &run->bot, run->session, &input);
    PlayerFacts before = battle_player_facts(run->session->battle);
    session_step(run->session, &input);
    int hits = hits_between(before, battle_player_facts(run->session->battle));
    run->has_been_hit |= hits > 0;
    return hits;
}

// Waves that come together are dodged together. The caller frees the name.
static char *name_of_turn(const Turns *turns, const Turn *turn) {
    Buffer name = {0};
    for (int i = 0; i < turn->wave_count; i++)
        buffer_format(&name, "%s%s", i ? " + " : "", turn_wave(turns, turn, i));
    return buffer_take(&name);
}

static void save_example(DodgeRun *run, const char *name, TurnExample *example, const uint8_t *picture) {
    char *label = mem_format("seed %" PRId64 " frame %d %s", example->seed, example->began, name);
    char *group = mem_format("dodge %s", run->job->encounter);
    char *stem = artefact_stem(run->plan, &run->plan->mods[run->job->mod], group, label);
    artefacts_clear(stem);
    example->replay = artefacts_save_replay(run->session, stem, run->result);
    if (picture) example->screenshot = artefacts_save_picture(picture, stem, run->result);
    mem_free(stem);
    mem_free(group);
    mem_free(label);
}

static void record_turn(DodgeRun *run, char *name, TurnExample example, const uint8_t *picture) {
    const WaveRecord *known = find_record(run->result->waves, name);
    if (!known || is_better_example(&example, &known->example)) save_example(run, name, &example, picture);
    bool is_dodged = example.has_ended && !example.hits;
    int margin = is_dodged ? example.margin : NO_MARGIN;
    wave_records_add(&run->result->waves, (WaveRecord){name, 1, is_dodged, margin, example});
}

static void play_turn(DodgeRun *run) {
    const Battle *battle = run->session->battle;
    const Turns *turns = battle_turns(battle);
    int number = turns_count(turns);
    Turn turn = arrlast(turns->all);
    char *name = name_of_turn(turns, &turn);
    TurnExample example = {run->job->seed, turn.frame, .hits = turn.hits, .first_hit = turn.frame,
                           .follows_hit = run->has_been_hit};
    uint8_t *picture = turn.hits ? session_screenshot(run->session) : NULL;
    while (is_in_turn(battle, number) && can_go_on(run, (int64_t)run->plan->frames + LONGEST_OVERTIME)) {
        example.hits += step(run);
        if (example.hits == 0 || picture) continue;
        example.first_hit = session_frame(run->session);
        picture = session_screenshot(run->session);
    }
    example.has_ended = !is_in_turn(battle, number);
    example.margin = run->dodger.margin < (float)SCREEN_WIDTH ? (int)run->dodger.margin : NO_MARGIN;
    if (turn.wave_count > 0 && !run->result->failed && !session_has_failed(run->session))
        record_turn(run, name, example, picture);
    else
        mem_free(name);
    mem_free(picture);
}

static void report_failure(DodgeRun *run) {
    const Log *log = &run->session->context->log;
    if (log->failed) job_fail(run->result, &log->failure, log->traceback);
    if (!run->result->failed) return;
    char *name = mem_format("failure seed %" PRId64 " %s", run->job->seed, run->job->encounter);
    char *stem = artefact_stem(run->plan, &run->plan->mods[run->job->mod], "dodge", name);
    artefacts_clear(stem);
    artefacts_save_battle(run->session, stem, run->result);
    mem_free(stem);
    mem_free(name);
}

static void play_battle(DodgeRun *run) {
    Session *session = run->session;
    session_start(session);
    while (can_go_on(run, run->plan->frames)) {
        if (is_in_turn(session->battle, turns_count(battle_turns(session->battle))))
            play_turn(run);
        else
            step(run);
    }
    report_failure(run);
    explored_note_waves(&run->result->explored, session);
    if (run->plan->coverage) coverage_collect(NULL, session->host, &run->result->coverage);
    run->result->frame = session_frame(session);
}

void dodge_job_play(TestPlan *plan, const Job *job, JobResult *result) {
    TestedMod *mod = &plan->mods[job->mod];
    DodgeRun run = {plan, job, result, .bot = bot_start(BOT_DODGE, (uint64_t)job->seed),
                    .deadline = os_monotonic_seconds() + plan->timeout};
    SessionSetup setup = tested_mod_setup(plan, mod, job->encounter, (uint64_t)job->seed);
    setup.start.invincible = setup.allows_snapshots = setup.keeps_digests = true;
    Error error = {0};
    setup.saves = saved_data_create(plan, mod, value_nil(), &error);
    run.session = setup.saves ? session_open(&setup, &error) : NULL;
    if (run.session && dodger_can_search(run.session, &error))
        play_battle(&run);
    else
        job_fail(result, &error, NULL);
    dodger_free(&run.dodger);
    session_close(run.session);
    saves_destroy(setup.saves);
}
