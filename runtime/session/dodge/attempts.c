#include "session/dodge/attempts.h"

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
// These are small enough only to decide between attempts with the same hits.
#define NEARNESS_COST 1e-3 // for a frame in which the soul grazes a bullet
#define KEY_CHANGE_COST 5e-5

// ---- Moving about the best attempt ----

static int present(const Attempts *attempts) {
    return session_frame(attempts->session) - attempts->first_frame;
}

static int best_length(const Attempts *attempts) {
    return (int)arrlen(attempts->best);
}

static bool has_reached_end(const Attempts *attempts) {
    return !is_in_turn(attempts->session->battle, attempts->turn) || present(attempts) >= attempts->longest;
}

static void charge_for_frame(Attempts *attempts) {
    const Scene *scene = attempts->session->battle->scene;
    attempts->work +=
        1 + scene->live_bullets / BULLETS_PER_WORK + scene->sprites.slot_count / SPRITES_PER_WORK;
}

static int index_of(const Attempts *attempts, const Snapshot *snapshot) {
    return snapshot_frame(snapshot) - attempts->first_frame;
}

// A death would hide the rest of the wave from an attempt.
static void restore(Attempts *attempts, const Snapshot *snapshot) {
    session_restore(attempts->session, snapshot);
    attempts->session->battle->setup.invincible = true;
    attempts->work += RESTORE_WORK;
    attempts->is_on_best = true;
}

static void replay_best_to(Attempts *attempts, int frame) {
    while (present(attempts) < frame && !session_is_over(attempts->session)) {
        FrameInput input = {0};
        buttons_hold(attempts->best[present(attempts)].buttons, attempts->session->battle, &input);
        session_step(attempts->session, &input);
        charge_for_frame(attempts);
    }
}

// The first stays, to put the battle back.
static void add_snapshot(Attempts *attempts, int place) {
    Snapshot *snapshot = session_snapshot(attempts->session);
    arrins(attempts->snapshots, place, snapshot);
    attempts->work += RESTORE_WORK;
    if (arrlen(attempts->snapshots) <= MOST_SNAPSHOTS) return;
    snapshot_free(attempts->snapshots[1]);
    arrdel(attempts->snapshots, 1);
}

static void go_to(Attempts *attempts, int frame) {
    int nearest = (int)arrlen(attempts->snapshots) - 1;
    while (index_of(attempts, attempts->snapshots[nearest]) > frame) nearest--;
    int from = index_of(attempts, attempts->snapshots[nearest]), stop = frame / SNAPSHOT_GAP * SNAPSHOT_GAP;
    if (attempts->is_on_best && present(attempts) == frame) return;
    restore(attempts, attempts->snapshots[nearest]);
    if (stop > from) {
        replay_best_to(attempts, stop);
        add_snapshot(attempts, nearest + 1);
    }
    replay_best_to(attempts, frame);
}

void attempts_begin(Attempts *attempts, Session *session, int longest, bool wanders) {
    *attempts = (Attempts){.session = session,
                           .longest = longest,
                           .random = {session->recording.start.seed + (uint64_t)session_frame(session)},
                           .first_frame = session_frame(session),
                           .turn = turns_count(battle_turns(session->battle)),
                           .is_on_best = true,
                           .wanders = wanders,
                           .had_disk = saves_use_disk(session->saves),
                           .listen = session->context->log.listen};
    add_snapshot(attempts, 0);
    session->context->log.listen = NULL;
    session->battle->setup.invincible = true;
    if (attempts->had_disk) saves_detach(session->saves);
}

void attempts_end(Attempts *attempts) {
    Session *session = attempts->session;
    Error error = {0};
    session_restore(session, attempts->snapshots[0]);
    session->context->log.listen = attempts->listen;
    if (attempts->had_disk && !saves_attach(session->saves, &error))
        log_warn(&session->context->log, "%s", error.message);
    FOR_EACH (snapshot, attempts->snapshots) snapshot_free(*snapshot);
    arrfree(attempts->snapshots);
    frame_records_drop_from(attempts->best, 0);
    arrfree(attempts->best);
    arrfree(attempts->marks);
    arrfree(attempts->latest.keys);
    hazard_kinds_free(&attempts->kinds);
}

// ---- New frames ----

// A wave that looks at Confirm may want shots fired or its text read.
static ButtonSet taps(const Attempts *attempts) {
    bool is_due = session_frame(attempts->session) % FRAMES_BETWEEN_TAPS == 0;
    return is_due && bot_sees_use_for_confirm(attempts->session->battle) ? HOLD_CONFIRM : 0;
}

// Shots from one place would miss most targets, and that may hurt too late for a search to mend.
static ButtonSet undecided_keys(const Attempts *attempts) {
    Random random = {(uint64_t)session_frame(attempts->session) / WANDERING_FRAMES};
    bool wanders = attempts->wanders || bot_sees_use_for_confirm(attempts->session->battle);
    return wanders ? directions[random_below(&random, DIRECTION_COUNT)] : 0;
}

static const Hazard *find_bullet(const FrameRecord *record, Handle bullet) {
    FOR_EACH (hazard, record->hazards)
        if (hazard->bullet.slot == bullet.slot && hazard->bullet.generation == bullet.generation)
            return hazard;
    return NULL;
}

static HitMark mark_hit(const Attempts *attempts, const FrameRecord *record, const FrameRecord *previous,
                        const Hazard *culprit) {
    int at = present(attempts) - 1;
    if (!culprit)
        return (HitMark){
            at, at + MARK_FRAMES, {record->tested, {MARK_REACH, MARK_REACH}, .kind = NULL}, {0, 0}};
    const Hazard *before = previous ? find_bullet(previous, culprit->bullet) : NULL;
    const Bullet *bullet = pool_get(&attempts->session->battle->scene->bullets, culprit->bullet);
    bool has_vanished = !bullet || !bullet_is_alive(bullet);
    HitMark mark = {at, at + (has_vanished ? MARK_FRAMES : 1), *culprit, {0, 0}};
    if (before) mark.velocity = vec2_sub(culprit->centre, before->centre);
    mark.hazard.kind = NULL;
    return mark;
}

static bool has_recent_hit(const FrameRecord *records) {
    for (ptrdiff_t i = arrlen(records) - 1; i >= 0 && i >= arrlen(records) - LONGEST_OWN_INVULNERABILITY; i--)
        if (records[i].hits) return true;
    return false;
}

static void play_frame(Attempts *attempts, ButtonSet keys) {
    FrameRecord record = frame_record_play(attempts->session, keys | taps(attempts), &attempts->kinds);
    bool follows_hit = has_recent_hit(attempts->best);
    const Hazard *culprit = frame_record_learn(&record, follows_hit);
    const FrameRecord *previous = arrlen(attempts->best) ? &arrlast(attempts->best) : NULL;
    if (record.hits && !(previous && previous->hits))
        arrput(attempts->marks, mark_hit(attempts, &record, previous, culprit));
    arrput(attempts->best, record);
    attempts->is_complete = has_reached_end(attempts);
    charge_for_frame(attempts);
}

static void play_next_frame(Attempts *attempts) {
    const Change *change = &attempts->latest;
    int at = best_length(attempts) - change->first;
    play_frame(attempts, at < arrlen(change->keys) ? change->keys[at] : undecided_keys(attempts));
}

void attempts_extend(Attempts *attempts, int length) {
    if (attempts->is_complete || best_length(attempts) >= length) return;
    go_to(attempts, best_length(attempts));
    while (!attempts->is_complete && best_length(attempts) < length) play_next_frame(attempts);
}

// ---- Trying a change ----

static double cost_of_frame(const FrameRecord *records, int at, int focus) {
    const FrameRecord *record = &records[at];
    float clearance;
    frame_record_nearest_threat(record, &clearance);
    double nearness = 1 - clamp_float(clearance / SAFE_DISTANCE, -0.25F, 1);
    double hits = record->hits * (record->hits ? pow(DISCOUNT, at - focus) : 0);
    bool changes_key = at > 0 && (record->buttons ^ records[at - 1].buttons) & HOLD_ARROWS;
    return hits + nearness * nearness * nearness * nearness * nearness * NEARNESS_COST +
           changes_key * KEY_CHANGE_COST;
}

// Gives the records from `first` on, and leaves them out of `best`.
static FrameRecord *take_tail(Attempts *attempts, int first) {
    FrameRecord *tail = NULL;
    for (int at = first; at < best_length(attempts); at++) arrput(tail, attempts->best[at]);
    if (attempts->best) arrsetlen(attempts->best, (size_t)first);
    return tail;
}

// It stops as soon as the cost is too high.
static bool plays_within_cost(Attempts *attempts, int focus, double most) {
    double cost = 0;
    while (!attempts->is_complete && best_length(attempts) < focus + JUDGED_FRAMES && cost <= most) {
        play_next_frame(attempts);
        cost += cost_of_frame(attempts->best, best_length(attempts) - 1, focus);
    }
    return cost <= most;
}

static void drop_snapshots_after(Attempts *attempts, int frame) {
    while (index_of(attempts, arrlast(attempts->snapshots)) > frame)
        snapshot_free(arrpop(attempts->snapshots));
}

void attempts_try(Attempts *attempts, Change change, int focus) {
    attempts_extend(attempts, focus + JUDGED_FRAMES);
    double former_cost = 0;
    for (int at = change.first; at < min_int(best_length(attempts), focus + JUDGED_FRAMES); at++)
        former_cost += cost_of_frame(attempts->best, at, focus);
    go_to(attempts, change.first);
    bool was_complete = attempts->is_complete;
    Change former = attempts->latest;
    FrameRecord *former_tail = take_tail(attempts, change.first);
    attempts->is_complete = false;
    attempts->latest = change;
    if (plays_within_cost(attempts, focus, former_cost)) {
        drop_snapshots_after(attempts, change.first);
        frame_records_drop_from(former_tail, 0);
        arrfree(former.keys);
    } else {
        frame_records_drop_from(attempts->best, change.first);
        FOR_EACH (record, former_tail) arrput(attempts->best, *record);
        attempts->is_complete = was_complete;
        attempts->is_on_best = false;
        attempts->latest = former;
        arrfree(change.keys);
    }
    arrfree(former_tail);
}
