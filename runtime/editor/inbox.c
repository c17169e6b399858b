#include "editor/inbox.h"

#include "base/containers.h"
#include "platform/thread.h"

struct Inbox {
    FILE *in;
    bool (*is_last)(const cJSON *message);
    Thread *reader;

    Lock *lock;       // guards the rest
    cJSON **messages; // stb_ds array, oldest first; NULL for one that is not JSON
    bool has_stopped;
    Error error; // if the stream broke
};

static void read_messages(void *argument) {
    Inbox *inbox = argument;
    for (bool stops = false; !stops;) {
        cJSON *message;
        Error error = {0};
        MessageStatus status = message_read(inbox->in, &message, &error);
        bool is_message = status == MESSAGE_READ || status == MESSAGE_NOT_JSON;
        stops = !is_message || (message && inbox->is_last(message));
        lock_acquire(inbox->lock);
        if (is_message) arrput(inbox->messages, message);
        inbox->has_stopped = stops;
        inbox->error = error;
        lock_wake_all(inbox->lock);
        lock_release(inbox->lock);
    }
}

Inbox *inbox_open(FILE *in, bool (*is_last)(const cJSON *message)) {
    Inbox *inbox = NEW(Inbox);
    *inbox = (Inbox){.in = in, .is_last = is_last, .lock = lock_create()};
    inbox->reader = thread_start(read_messages, inbox);
    return inbox;
}

void inbox_close(Inbox *inbox) {
    thread_join(inbox->reader);
    FOR_EACH (message, inbox->messages) cJSON_Delete(*message);
    arrfree(inbox->messages);
    lock_destroy(inbox->lock);
    mem_free(inbox);
}

MessageStatus inbox_take(Inbox *inbox, cJSON **message, Error *error) {
    lock_acquire(inbox->lock);
    while (arrlen(inbox->messages) == 0 && !inbox->has_stopped) lock_wait(inbox->lock);
    MessageStatus status = error_is_set(&inbox->error) ? MESSAGE_BROKEN : MESSAGE_END;
    *message = NULL;
    if (arrlen(inbox->messages) > 0) {
        *message = inbox->messages[0];
        arrdel(inbox->messages, 0);
        status = *message ? MESSAGE_READ : MESSAGE_NOT_JSON;
    }
    if (status == MESSAGE_BROKEN) *error = inbox->error;
    lock_release(inbox->lock);
    return status;
}

bool inbox_is_empty(Inbox *inbox) {
    lock_acquire(inbox->lock);
    bool is_empty = arrlen(inbox->messages) == 0 && !inbox->has_stopped;
    lock_release(inbox->lock);
    return is_empty;
}

const cJSON *inbox_peek(Inbox *inbox) {
    lock_acquire(inbox->lock);
    const cJSON *message = arrlen(inbox->messages) > 0 ? inbox->messages[0] : NULL;
    lock_release(inbox->lock);
    return message;
}
