#include "session/dodge/trial.h"

#include "files/saves.h"
#include "session/bot.h"

#include <math.h>

enum {
    JUDGED_FRAMES = 40, // after the focus
    SNAPSHOT_GAP = 48,
    MOST_SNAPSHOTS = 12,
    RESTORE_WORK = 40,
    BULLETS_PER_WORK = 16,
    SPRITES_PER_WORK = 128,
    MARK_FRAMES = 45,
    MARK_REACH = 8,
    LONGEST_OWN_INVULNERABILITY = FRAMES_PER_SECOND,
    FRAMES_BETWEEN_TAPS = 12,
    WANDERING_FRAMES = 32,
};

// A hit weighs this much less with each frame, so putting one off is progress.
#define DISCOUNT 0.92
// These are small enough only to decide between trials with the same hits.
#define NEARNESS_COST 1e-3 // for a frame in which the soul grazes a bullet
#define KEY_CHANGE_COST 5e-5

// ---- Moving about the best trial ----

static int present(const Trials *trials) {
    return session_frame(trials->session) - trials->first_frame;
}

static int best_length(const Trials *trials) {
    return (int)arrlen(trials->best);
}

static bool has_reached_end(const Trials *trials) {
    return !is_in_turn(trials->session->battle, trials->turn) || present(trials) >= trials->longest;
}

static void charge_for_frame(Trials *trials) {
    const Scene *scene = trials->session->battle->scene;
    trials->work += 1 + scene->live_bullets / BULLETS_PER_WORK + scene->sprites.slot_count / SPRITES_PER_WORK;
}

static int index_of(const Trials *trials, const Snapshot *snapshot) {
    return snapshot_frame(snapshot) - trials->first_frame;
}

// A death would hide the rest of the wave from a trial.
static void restore(Trials *trials, const Snapshot *snapshot) {
    session_restore(trials->session, snapshot);
    trials->session->battle->setup.invincible = true;
    trials->work += RESTORE_WORK;
    trials->is_on_best = true;
}

static void replay_best_to(Trials *trials, int frame) {
    while (present(trials) < frame && !session_is_over(trials->session)) {
        InputSnapshot input = {0};
        buttons_hold(trials->best[present(trials)].buttons, trials->session->battle, &input);
        session_step(trials->session, &input);
        charge_for_frame(trials);
    }
}

// The first stays, to put the battle back.
static void add_snapshot(Trials *trials, int place) {
    Snapshot *snapshot = session_snapshot(trials->session);
    arrins(trials->snapshots, place, snapshot);
    trials->work += RESTORE_WORK;
    if (arrlen(trials->snapshots) <= MOST_SNAPSHOTS) return;
    snapshot_free(trials->snapshots[1]);
    arrdel(trials->snapshots, 1);
}

static void go_to(Trials *trials, int frame) {
    int nearest = (int)arrlen(trials->snapshots) - 1;
    while (index_of(trials, trials->snapshots[nearest]) > frame) nearest--;
    int from = index_of(trials, trials->snapshots[nearest]), stop = frame / SNAPSHOT_GAP * SNAPSHOT_GAP;
    if (trials->is_on_best && present(trials) == frame) return;
    restore(trials, trials->snapshots[nearest]);
    if (stop > from) {
        replay_best_to(trials, stop);
        add_snapshot(trials, nearest + 1);
    }
    replay_best_to(trials, frame);
}

void trials_begin(Trials *trials, Session *session, int longest, bool wanders) {
    *trials = (Trials){.session = session,
                       .longest = longest,
                       .random = {session->recording.start.seed + (uint64_t)session_frame(session)},
                       .first_frame = session_frame(session),
                       .turn = turns_count(battle_turns(session->battle)),
                       .is_on_best = true,
                       .wanders = wanders,
                       .had_disk = saves_use_disk(session->saves),
                       .listen = session->context->log.listen};
    add_snapshot(trials, 0);
    session->context->log.listen = NULL;
    session->battle->setup.invincible = true;
    if (trials->had_disk) saves_detach(session->saves);
}

void trials_end(Trials *trials) {
    Session *session = trials->session;
    Error error = {0};
    session_restore(session, trials->snapshots[0]);
    session->context->log.listen = trials->listen;
    if (trials->had_disk && !saves_attach(session->saves, &error))
        log_warn(&session->context->log, "%s", error.message);
    FOR_EACH (snapshot, trials->snapshots) snapshot_free(*snapshot);
    arrfree(trials->snapshots);
    moments_drop_from(trials->best, 0);
    arrfree(trials->best);
    arrfree(trials->marks);
    arrfree(trials->latest.keys);
    hazard_kinds_free(&trials->kinds);
}

// ---- New frames ----

// A wave that looks at Confirm may want shots fired or its text read.
static ButtonSet taps(const Trials *trials) {
    bool is_due = session_frame(trials->session) % FRAMES_BETWEEN_TAPS == 0;
    return is_due && bot_sees_use_for_confirm(trials->session->battle) ? HOLD_CONFIRM : 0;
}

static ButtonSet undecided_keys(const Trials *trials) {
    Random random = {(uint64_t)session_frame(trials->session) / WANDERING_FRAMES};
    return trials->wanders ? directions[random_below(&random, DIRECTION_COUNT)] : 0;
}

static const Hazard *find_bullet(const Moment *moment, Handle bullet) {
    FOR_EACH (hazard, moment->hazards)
        if (hazard->bullet.slot == bullet.slot && hazard->bullet.generation == bullet.generation)
            return hazard;
    return NULL;
}

static HitMark mark_hit(const Trials *trials, const Moment *moment, const Moment *previous,
                        const Hazard *culprit) {
    int at = present(trials) - 1;
    if (!culprit)
        return (HitMark){
            at, at + MARK_FRAMES, {moment->tested, {MARK_REACH, MARK_REACH}, .kind = NULL}, {0, 0}};
    const Hazard *before = previous ? find_bullet(previous, culprit->bullet) : NULL;
    const Bullet *bullet = pool_get(&trials->session->battle->scene->bullets, culprit->bullet);
    bool has_vanished = !bullet || !bullet_is_alive(bullet);
    HitMark mark = {at, at + (has_vanished ? MARK_FRAMES : 1), *culprit, {0, 0}};
    if (before) mark.velocity = vec2_sub(culprit->centre, before->centre);
    mark.hazard.kind = NULL;
    return mark;
}

static bool has_recent_hit(const Moment *moments) {
    for (ptrdiff_t i = arrlen(moments) - 1; i >= 0 && i >= arrlen(moments) - LONGEST_OWN_INVULNERABILITY; i--)
        if (moments[i].hits) return true;
    return false;
}

static void play_frame(Trials *trials, ButtonSet keys) {
    Moment moment = moment_play(trials->session, keys | taps(trials), &trials->kinds);
    bool follows_hit = has_recent_hit(trials->best);
    const Hazard *culprit = moment_learn(&moment, follows_hit);
    const Moment *previous = arrlen(trials->best) ? &arrlast(trials->best) : NULL;
    if (moment.hits && !(previous && previous->hits))
        arrput(trials->marks, mark_hit(trials, &moment, previous, culprit));
    arrput(trials->best, moment);
    trials->is_complete = has_reached_end(trials);
    charge_for_frame(trials);
}

static void play_next_frame(Trials *trials) {
    const Change *change = &trials->latest;
    int at = best_length(trials) - change->first;
    play_frame(trials, at < arrlen(change->keys) ? change->keys[at] : undecided_keys(trials));
}

void trials_extend(Trials *trials, int length) {
    if (trials->is_complete || best_length(trials) >= length) return;
    go_to(trials, best_length(trials));
    while (!trials->is_complete && best_length(trials) < length) play_next_frame(trials);
}

// ---- Trying a change ----

static double cost_of_frame(const Moment *moments, int at, int focus) {
    const Moment *moment = &moments[at];
    float clearance;
    moment_nearest_threat(moment, &clearance);
    double nearness = 1 - clamp_float(clearance / SAFE_DISTANCE, -0.25F, 1);
    double hits = moment->hits * (moment->hits ? pow(DISCOUNT, at - focus) : 0);
    bool changes_key = at > 0 && (moment->buttons ^ moments[at - 1].buttons) & HOLD_ARROWS;
    return hits + nearness * nearness * nearness * nearness * nearness * NEARNESS_COST +
           changes_key * KEY_CHANGE_COST;
}

// Gives the moments from `first` on, and leaves them out of `best`.
static Moment *take_tail(Trials *trials, int first) {
    Moment *tail = NULL;
    for (int at = first; at < best_length(trials); at++) arrput(tail, trials->best[at]);
    if (trials->best) arrsetlen(trials->best, (size_t)first);
    return tail;
}

// It stops as soon as the cost is too high.
static bool plays_within_cost(Trials *trials, int focus, double most) {
    double cost = 0;
    while (!trials->is_complete && best_length(trials) < focus + JUDGED_FRAMES && cost <= most) {
        play_next_frame(trials);
        cost += cost_of_frame(trials->best, best_length(trials) - 1, focus);
    }
    return cost <= most;
}

static void drop_snapshots_after(Trials *trials, int frame) {
    while (index_of(trials, arrlast(trials->snapshots)) > frame) snapshot_free(arrpop(trials->snapshots));
}

void trials_try(Trials *trials, Change change, int focus) {
    trials_extend(trials, focus + JUDGED_FRAMES);
    double former_cost = 0;
    for (int at = change.first; at < min_int(best_length(trials), focus + JUDGED_FRAMES); at++)
        former_cost += cost_of_frame(trials->best, at, focus);
    go_to(trials, change.first);
    bool was_complete = trials->is_complete;
    Change former = trials->latest;
    Moment *former_tail = take_tail(trials, change.first);
    trials->is_complete = false;
    trials->latest = change;
    if (plays_within_cost(trials, focus, former_cost)) {
        drop_snapshots_after(trials, change.first);
        moments_drop_from(former_tail, 0);
        arrfree(former.keys);
    } else {
        moments_drop_from(trials->best, change.first);
        FOR_EACH (moment, former_tail) arrput(trials->best, *moment);
        trials->is_complete = was_complete;
        trials->is_on_best = false;
        trials->latest = former;
        arrfree(change.keys);
    }
    arrfree(former_tail);
}
