#include "testing/explore/walk.h"

#include "battle/enemies.h"
#include "battle/states.h"
#include "files/path.h"
#include "platform/os.h"
#include "testing/explore/explored.h"
#include "testing/lua/test_state.h"
#include "testing/screen.h"

enum { FRAMES_BETWEEN_TAPS = 3 };

typedef struct CountedFile {
    char *key;
    int64_t *value; // an stb_ds array by line: 0 if it has no code, else 1 plus the most hits in any branch
} CountedFile;

typedef struct LineCount {
    Walk *walk;
    int new_lines;
} LineCount;

// Being slow is not a fault, so running out of time only ends the battle early.
bool walk_is_finished(const Walk *walk) {
    return walk->result->failed || walk->frames_left <= 0 || os_monotonic_seconds() >= walk->deadline;
}

bool walk_can_go_on(const Walk *walk) {
    return !walk_is_finished(walk) && !session_is_over(walk->session);
}

// ---- Frames ----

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

static void probe(Walk *walk) {
    StuckWatch *watch = &walk->state.watch;
    if (!stuck_probe(watch, walk->session, &walk->state.healing, &walk->result->other_frames)) return;
    Error error = {0};
    stuck_explain(walk->session, &error);
    job_fail(walk->result, &error, NULL);
    const Turns *turns = battle_turns(walk->session->battle);
    Buffer note = {0};
    buffer_format(&note, "it has been so since frame %d", watch->since);
    if (turns_count(turns) > 0 && arrlast(turns->all).wave_count > 0)
        buffer_format(&note, "; the last wave was \"%s\"", turn_wave(turns, &arrlast(turns->all), 0));
    arrput(walk->result->notes, buffer_take(&note));
}

static void check_for_failure(Walk *walk) {
    const Log *log = &walk->session->context->log;
    if (!log->failed || walk->result->failed) return;
    job_fail(walk->result, &log->failure, log->traceback);
    if (has_been_healed(walk->session))
        arrput(walk->result->notes, mem_string("the bot filled up the player's HP, which may be the cause"));
}

void walk_step(Walk *walk, const FrameInput *input) {
    const Battle *battle = walk->session->battle;
    char *command = state_is(battle, STATE_ACTMENU) ? read_act_menu(battle, walk->result) : NULL;
    ptrdiff_t chosen = arrlen(battle_commands_chosen(battle));
    session_step(walk->session, input);
    walk->frames_left--;
    walk->result->other_frames++;
    if (command && arrlen(battle_commands_chosen(battle)) > chosen)
        explored_add(&walk->result->explored.chosen, command);
    mem_free(command);
    if (walk->heals) heal_if_low(&walk->state.healing, walk->session);
    walk->state.has_played |= !battle_menu_facts(battle).labels;
    check_for_failure(walk);
    if (stuck_watch_step(&walk->state.watch, battle) ||
        (walk->frames_left == 0 && !session_is_over(walk->session)))
        probe(walk);
}

void walk_step_bot(Walk *walk) {
    const Battle *battle = walk->session->battle;
    FrameInput input = {0};
    bot_play(&walk->state.bot, battle, &input);
    float cursor;
    bool is_routine = state_is(battle, STATE_DIALOGRESULT) || state_is(battle, STATE_ENEMYDIALOGUE) ||
                      battle_attack_cursor(battle, &cursor);
    if (walk->hurries && is_routine) input = screen_hurry(battle, FRAMES_BETWEEN_TAPS);
    walk_step(walk, &input);
}

// ---- What was reached ----

static void note_line(void *user, const char *file, int line, int64_t hits) {
    LineCount *count = user;
    if (line < 1 || !path_after(file, "Lua") || strchr(file, '\n')) return;
    ptrdiff_t at = shgeti(count->walk->lines, file);
    if (at < 0) at = shputi(count->walk->lines, file, NULL);
    int64_t **counts = &count->walk->lines[at].value;
    while (arrlen(*counts) <= line) arrput(*counts, 0);
    bool is_new = hits > 0 && (*counts)[line] <= 1;
    count->new_lines += is_new;
    count->walk->unrun_lines += ((*counts)[line] == 0) - is_new;
    if (hits + 1 > (*counts)[line]) (*counts)[line] = hits + 1;
}

int walk_note_lines(Walk *walk) {
    Session *session = walk->session;
    LineCount count = {walk, 0};
    if (!walk->lines) sh_new_strdup(walk->lines);
    test_coverage(NULL, session->host, note_line, &count);
    explored_note_waves(&walk->result->explored, session);
    return count.new_lines;
}

static CoveredFile covered_file(const CountedFile *file) {
    CoveredFile covered = {.path = mem_string(file->key)};
    for (int line = 0; line < arrlen(file->value); line++)
        if (file->value[line]) arrput(covered.lines, ((LineHits){line, file->value[line] - 1}));
    return covered;
}

void walk_end(Walk *walk, bool wants_coverage) {
    JobResult *result = walk->result;
    check_for_failure(walk);
    walk_note_lines(walk);
    for (CountedFile *file = walk->lines; file < walk->lines + shlen(walk->lines); file++) {
        if (path_after(file->key, "Lua/Waves")) explored_add(&result->explored.loaded, file->key);
        if (wants_coverage) arrput(result->coverage, covered_file(file));
        arrfree(file->value);
    }
    shfree(walk->lines);
    result->frame = session_frame(walk->session);
    result->other_frames -= result->frame;
}

// ---- Snapshots ----

WalkSnapshot walk_snapshot(Walk *walk) {
    return (WalkSnapshot){session_snapshot(walk->session), walk->state};
}

void walk_restore(Walk *walk, const WalkSnapshot *saved) {
    session_restore(walk->session, saved->snapshot);
    walk->state = saved->state;
}

void walk_snapshot_free(WalkSnapshot *saved) {
    snapshot_free(saved->snapshot);
    saved->snapshot = NULL;
}
