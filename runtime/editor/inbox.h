// An editor's messages, read on a thread of their own, so that a server can work while there are none.
#pragma once

#include "editor/message.h"

typedef struct Inbox Inbox;

// Reads until the stream ends or breaks, or `is_last` says so of a message. That runs on the other thread.
NEVER_NULL Inbox *inbox_open(FILE *in, bool (*is_last)(const cJSON *message));
// Waits for the reading to stop.
void inbox_close(Inbox *inbox);

// Waits for the next message, as message_read does. After the last one it gives MESSAGE_END.
MessageStatus inbox_take(Inbox *inbox, cJSON **message, Error *error);
// Whether inbox_take would wait.
bool inbox_is_empty(Inbox *inbox);
// The message that inbox_take would give at once, or NULL.
const cJSON *inbox_peek(Inbox *inbox);
