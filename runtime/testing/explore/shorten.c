#include "testing/explore/shorten.h"

#include "base/containers.h"
#include "platform/os.h"
#include "testing/explore/healing.h"

#include <math.h>

enum { ATTEMPTS_PER_PASS = 200, MOST_SECONDS = 10 };

typedef enum EditKind {
    EDIT_CUT,      // a stretch of frames is left out
    EDIT_BLANK,    // nothing is pressed in it
    EDIT_DROP_KEY, // one key is never pressed
} EditKind;

typedef struct Edit {
    EditKind kind;
    int first, count;
    Key key;
} Edit;

typedef struct Search {
    SessionSetup setup;
    Replay start; // the start state and saved data, with no frames
    const Error *failure;
    const Session *best;
    Session *found; // the best, unless that is still the original
    bool heals;
    int attempts_left;
    double deadline;
} Search;

bool is_same_place(const Error *a, const Error *b) {
    return a->line == b->line && strcmp(a->file, b->file) == 0 &&
           (a->line > 0 || strcmp(a->message, b->message) == 0);
}

static bool may_go_on(const Search *search) {
    return search->attempts_left > 0 && os_monotonic_seconds() < search->deadline;
}

static FrameInput edited_input(const Replay *replay, Edit edit, int frame) {
    if (edit.kind == EDIT_CUT && frame >= edit.first) frame += edit.count;
    bool is_blank = frame > replay->frames || (frame >= edit.first && frame < edit.first + edit.count);
    FrameInput input = is_blank ? (FrameInput){0} : replay_input_at(replay, frame);
    if (edit.kind == EDIT_DROP_KEY) key_set_put(&input.down, edit.key, false);
    return input;
}

int count_presses(const Replay *replay) {
    int presses = 0;
    KeySet before = {0};
    FOR_EACH (change, replay->inputs) {
        KeySet down = replay->input_states[change->state].down;
        for (int word = 0; word < KEY_SET_WORDS; word++)
            presses += __builtin_popcountll(down.words[word] & ~before.words[word]);
        before = down;
    }
    return presses;
}

static bool is_better(const Search *search, const Session *session) {
    const Session *best = search->best;
    if (!session_has_failed(session) || !is_same_place(&session->context->log.failure, search->failure))
        return false;
    return session_frame(session) < session_frame(best) ||
           count_presses(&session->recording) < count_presses(&best->recording);
}

static bool attempt(Search *search, Edit edit) {
    const Replay *replay = &search->best->recording;
    Session *session = session_open(&search->setup, NULL);
    search->attempts_left--;
    if (!session) return false;
    session_leave_replay(session);
    session_start(session);
    Healing healing = {0};
    while (!session_is_over(session) && session_frame(session) < replay->frames && may_go_on(search)) {
        FrameInput input = edited_input(replay, edit, session_frame(session) + 1);
        session_step(session, &input);
        if (search->heals) heal_if_low(&healing, session);
    }
    bool is_kept = is_better(search, session);
    session_close(is_kept ? search->found : session);
    if (is_kept) search->best = search->found = session;
    return is_kept;
}

static bool has_change_in(const Replay *replay, int first, int count) {
    FOR_EACH (change, replay->inputs)
        if (change->frame >= first && change->frame < first + count) return true;
    return false;
}

static bool uses_key(const Replay *replay, Key key) {
    FOR_EACH (change, replay->inputs)
        if (key_set_has(&replay->input_states[change->state].down, key)) return true;
    return false;
}

static void drop_keys(Search *search) {
    for (Key key = 0; key < KEY_COUNT && may_go_on(search); key++)
        if (uses_key(&search->best->recording, key)) attempt(search, (Edit){EDIT_DROP_KEY, .key = key});
}

// Tries ever smaller stretches. After a cut, the same place holds new frames, and is tried again.
static void sweep(Search *search, EditKind kind) {
    for (int count = session_frame(search->best); count > 0; count /= 2) {
        for (int first = 1; first <= session_frame(search->best) && may_go_on(search);) {
            const Replay *replay = &search->best->recording;
            bool matters = has_change_in(replay, first, kind == EDIT_CUT ? replay->frames : count);
            bool helped = matters && attempt(search, (Edit){kind, .first = first, .count = count});
            if (!helped || kind == EDIT_BLANK) first += count;
        }
    }
}

Session *shorten_failure(const SessionSetup *setup, const Session *failed, double deadline) {
    static const EditKind passes[] = {EDIT_DROP_KEY, EDIT_CUT, EDIT_BLANK, EDIT_CUT};
    Search search = {.setup = *setup,
                     .start = {.start = failed->recording.start, .saves = failed->recording.saves},
                     .failure = &failed->context->log.failure,
                     .best = failed,
                     .heals = has_been_healed(failed)};
    search.setup.replay = &search.start;
    search.setup.saves = NULL;
    search.setup.keeps_digests = true;
    double seconds = fmin(MOST_SECONDS, (deadline - os_monotonic_seconds()) / 2);
    for (size_t pass = 0, pass_count = COUNT_OF(passes); pass < pass_count; pass++) {
        search.attempts_left = ATTEMPTS_PER_PASS;
        search.deadline = os_monotonic_seconds() + seconds / (double)pass_count;
        if (passes[pass] == EDIT_DROP_KEY)
            drop_keys(&search);
        else
            sweep(&search, passes[pass]);
    }
    return search.found;
}
