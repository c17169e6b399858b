#include "session/snapshot.h"

#include "dialect/dialect.h"
#include "files/store.h"

#include <assert.h>

struct Snapshot {
    HeapImage image;
    Replay recording; // whose lists are in the image
    SavedValues saved;
    int first_difference;
};

static _Thread_local size_t saved_bytes;

// The next snapshot is likely to have much in common with this one.
static void remember_image(Session *session, const HeapImage *image) {
    heap_image_free(&session->latest_image);
    session->latest_image = heap_image_share(image);
}

Snapshot *session_snapshot(Session *session) {
    assert(session_allows_snapshots(session) && !mem_heap());
    dialect_before_copy(host_dialect(session->host));
    Snapshot *snapshot = NEW(Snapshot);
    *snapshot = (Snapshot){.image = heap_image_take(session->heap, &session->latest_image),
                           .recording = session->recording,
                           .saved = saves_copy_values(session->saves),
                           .first_difference = session->first_difference};
    remember_image(session, &snapshot->image);
    saved_bytes += saved_values_size(&snapshot->saved);
    return snapshot;
}

static void restore_heap(Session *session, const HeapImage *image) {
    Context *context = session->context, present = *context;
    dialect_before_restore(host_dialect(session->host));
    heap_image_restore(session->heap, image);
    dialect_after_restore(host_dialect(session->host));
    remember_image(session, image);
    context->log.listen = present.log.listen;
    context->log.listener = present.log.listener;
    context->keep_going = present.keep_going;
    context->supervisor = present.supervisor;
}

void session_undo(Session *session, const Snapshot *snapshot) {
    assert(!mem_heap());
    restore_heap(session, &snapshot->image);
    session->recording = snapshot->recording;
    session->first_difference = snapshot->first_difference;
    saves_set_values(session->saves, &snapshot->saved);
}

void session_restore(Session *session, const Snapshot *snapshot) {
    session_undo(session, snapshot);
    if (session->replay) session_follow_replay(session, session->replay);
}

void snapshot_free(Snapshot *snapshot) {
    if (!snapshot) return;
    saved_bytes -= saved_values_size(&snapshot->saved);
    saved_values_free(&snapshot->saved);
    heap_image_free(&snapshot->image);
    mem_free(snapshot);
}

int snapshot_frame(const Snapshot *snapshot) {
    return snapshot->recording.frames;
}

size_t snapshots_size(void) {
    return heap_images_size() + saved_bytes;
}
