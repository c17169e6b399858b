// Makes a battle's pictures and sound for a video, one frame at a time, with no window or sound device.
#pragma once

#include "render/frame.h"
#include "session/session.h"

// Most mods' music has this rate, and so is not resampled.
enum { SOUND_RATE = 44100, SAMPLES_PER_FRAME = SOUND_RATE / FRAMES_PER_SECOND };

typedef struct FrameSound {
    float levels[SAMPLES_PER_FRAME][2]; // left and right
} FrameSound;

typedef struct Recorder Recorder;

// The session must outlive it. NULL if sound is wanted and OpenAL cannot mix it.
Recorder *recorder_create(Session *session, bool has_sound, Error *error);
void recorder_destroy(Recorder *recorder);

// The battle now. Every picture has the size of the first. It lasts until the next call.
NEVER_NULL const Frame *recorder_draw(Recorder *recorder);
// What is heard until the next step, or NULL without sound. From the first call on, call it after every step.
const FrameSound *recorder_mix(Recorder *recorder);
