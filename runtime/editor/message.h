// The framing that editors' protocols share: header lines, of which one is "Content-Length: N", an empty
// line, and then N bytes of JSON. The streams must be binary, as os_start makes the standard ones.
#pragma once

#include "base/error.h"

#include <cjson/cJSON.h>
#include <stdio.h>

typedef enum MessageStatus {
    MESSAGE_READ,
    MESSAGE_NOT_JSON, // the next one can still be read
    MESSAGE_END,      // the editor has closed the stream, between two messages
    MESSAGE_BROKEN,   // the error says how; there is no telling where the next one starts
} MessageStatus;

// Waits for a whole message. After MESSAGE_READ the caller deletes it.
MessageStatus message_read(FILE *in, cJSON **message, Error *error);
// Sends the message at once, and deletes it. False if the editor has gone.
bool message_write(FILE *out, cJSON *message);
