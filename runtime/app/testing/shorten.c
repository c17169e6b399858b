#include "app/testing/shorten.h"

#include "base/containers.h"
#include "platform/os.h"

#include <math.h>

enum { MOST_ATTEMPTS = 400, MOST_SECONDS = 10 };

typedef enum Edit { EDIT_CUT, EDIT_BLANK } Edit;

typedef struct Search {
    SessionSetup setup;
    Replay start; // the origin and saved data, with no frames
    const Error *failure;
    const Session *best;
    Session *found; // the best, unless that is still the original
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

static InputSnapshot edited_input(const Replay *replay, Edit edit, int first, int count, int frame) {
    if (frame >= first && edit == EDIT_CUT) frame += count;
    bool is_blank = frame > replay->frames || (frame >= first && frame < first + count);
    return is_blank ? (InputSnapshot){0} : replay_input_at(replay, frame);
}

static bool is_better(const Search *search, const Session *session) {
    const Session *best = search->best;
    if (!session_has_failed(session) || !is_same_place(&session->context->log.failure, search->failure))
        return false;
    return session_frame(session) < session_frame(best) ||
           arrlen(session->recording.inputs) < arrlen(best->recording.inputs);
}

static bool attempt(Search *search, Edit edit, int first, int count) {
    const Replay *replay = &search->best->recording;
    Session *session = session_open(&search->setup, NULL);
    search->attempts_left--;
    if (!session) return false;
    session_leave_replay(session);
    session_start(session);
    while (!session_is_over(session) && session_frame(session) < replay->frames && may_go_on(search)) {
        InputSnapshot input = edited_input(replay, edit, first, count, session_frame(session) + 1);
        session_step(session, &input);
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

// Tries ever smaller stretches, with half of the attempts.
static void sweep(Search *search, Edit edit) {
    search->attempts_left = MOST_ATTEMPTS / 2;
    for (int count = session_frame(search->best); count > 0; count /= 2) {
        for (int first = 1; first <= session_frame(search->best) && may_go_on(search);) {
            const Replay *replay = &search->best->recording;
            bool matters = edit == EDIT_CUT ? has_change_in(replay, first, replay->frames)
                                            : has_change_in(replay, first, count);
            if (!matters || !attempt(search, edit, first, count) || edit == EDIT_BLANK) first += count;
        }
    }
}

Session *shorten_failure(const SessionSetup *setup, const Session *failed, double deadline) {
    Search search = {.setup = *setup,
                     .start = {.origin = failed->recording.origin, .saves = failed->recording.saves},
                     .failure = &failed->context->log.failure,
                     .best = failed};
    search.setup.replay = &search.start;
    search.setup.saves = NULL;
    search.setup.keeps_digests = true;
    double seconds = fmin(MOST_SECONDS, (deadline - os_monotonic_seconds()) / 2);
    for (Edit edit = EDIT_CUT; edit <= EDIT_BLANK; edit++) {
        search.deadline = os_monotonic_seconds() + seconds / 2;
        sweep(&search, edit);
    }
    return search.found;
}
