// Finds a shorter way to a mod's error, by cutting stretches out of the input and then leaving keys out.
#pragma once

#include "session/session.h"

// Gives a battle that has failed at the same place as `failed`, sooner or with fewer keys; NULL if none is
// found. It stops well before the deadline, which is by os_monotonic_seconds.
Session *shorten_failure(const SessionSetup *setup, const Session *failed, double deadline);

// Errors without a line are told apart by their messages.
bool is_same_place(const Error *a, const Error *b);
// How often a key goes down.
int count_presses(const Replay *replay);
