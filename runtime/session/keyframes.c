#include "session/keyframes.h"

#include "base/containers.h"

// Within about this many frames of the present, all keyframes are equally likely to be wanted.
enum { NEAR_FRAMES = 10 * FRAMES_PER_SECOND, TURN_WEIGHT = 4 };

static int frame_at(const Keyframes *keyframes, ptrdiff_t index) {
    return snapshot_frame(keyframes->all[index].snapshot);
}

static ptrdiff_t count_up_to(const Keyframes *keyframes, int frame) {
    ptrdiff_t count = arrlen(keyframes->all);
    while (count > 0 && frame_at(keyframes, count - 1) > frame) count--;
    return count;
}

// The gap that losing it would leave, for its distance. Gaps so grow in step with distance.
static double usefulness(const Keyframes *keyframes, ptrdiff_t index, int present) {
    int frame = frame_at(keyframes, index);
    int before = frame_at(keyframes, index - 1);
    int after = index + 1 < arrlen(keyframes->all) ? frame_at(keyframes, index + 1) : 2 * frame - before;
    double weight = keyframes->all[index].begins_turn ? TURN_WEIGHT : 1;
    return weight * (after - before) / (abs(present - frame) + NEAR_FRAMES);
}

// Never the first, the latest up to the present, the start of the present turn, nor the one before that, from
// which the turn's wave is reloaded. -1 if there is no other.
static ptrdiff_t least_useful(const Keyframes *keyframes, int present) {
    ptrdiff_t latest = count_up_to(keyframes, present) - 1, turn = latest, least = -1;
    while (turn > 0 && !keyframes->all[turn].begins_turn) turn--;
    for (ptrdiff_t i = 1; i < arrlen(keyframes->all); i++) {
        if (i == latest || i == turn || i == turn - 1) continue;
        if (least < 0 || usefulness(keyframes, i, present) < usefulness(keyframes, least, present)) least = i;
    }
    return least;
}

void keyframes_add(Keyframes *keyframes, Keyframe keyframe) {
    int present = snapshot_frame(keyframe.snapshot);
    ptrdiff_t place = count_up_to(keyframes, present);
    arrins(keyframes->all, place, keyframe);
    while (arrlen(keyframes->all) > KEYFRAMES_MOST || snapshots_size() > KEYFRAMES_MOST_BYTES) {
        ptrdiff_t least = least_useful(keyframes, present);
        if (least < 0) break;
        snapshot_free(keyframes->all[least].snapshot);
        arrdel(keyframes->all, least);
    }
}

const Keyframe *keyframes_find(const Keyframes *keyframes, int frame) {
    ptrdiff_t count = count_up_to(keyframes, frame);
    return count > 0 ? &keyframes->all[count - 1] : NULL;
}

void keyframes_drop_from(Keyframes *keyframes, int frame) {
    for (ptrdiff_t kept = count_up_to(keyframes, frame - 1); arrlen(keyframes->all) > kept;)
        snapshot_free(arrpop(keyframes->all).snapshot);
}

void keyframes_free(Keyframes *keyframes) {
    keyframes_drop_from(keyframes, 0);
    arrfree(keyframes->all);
}
