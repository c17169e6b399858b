// An OpenAL device with its context, which is current for the whole process.
#pragma once

#include "base/memory.h"

typedef struct Device Device;

// The user's default. A sound server can take a good while to answer, so another thread waits for it.
NEVER_NULL Device *device_open(void);
// Mixes stereo floats on demand. NULL if OpenAL cannot.
Device *device_open_loopback(int rate);
void device_close(Device *device);

// False while it is opening, if there is none, and once it is lost, as when headphones are unplugged.
bool device_is_ready(Device *device);
// For a device that is not ready: now and then, opens the default anew. Delete its sources and buffers first.
void device_retry(Device *device);
void device_render(Device *device, float *levels, int count);
