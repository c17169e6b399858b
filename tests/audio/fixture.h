// A mod with sound files that the test writes, and its Audio.
#pragma once

#include "audio/audio.h"
#include "files/files.h"
#include "support/test.h"

#include <sndfile.h>

enum { RATE = 48000, WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };

// A level for each sample, from 0, of each channel.
typedef float Signal(int sample, int channel);

// 480 Hz on the left and 960 Hz on the right, at level 0.5.
float tones(int sample, int channel);

// `path` is inside the mod. Write the files before opening the fixture.
void write_sound(const char *path, int format, int channels, double seconds, Signal *signal);

typedef struct Fixture {
    Context *context;
    Files *files;
    Audio *audio;
    Channel *music;
} Fixture;

Fixture fixture_open(void);
// The same mod as it now is, packed into "Mod.zip".
Fixture fixture_open_zipped(void);
void fixture_close(Fixture *fixture);
void fixture_step(Fixture *fixture, int frames);
// Loads the music channel and plays it at full volume.
void fixture_play(Fixture *fixture, const char *name, bool loop);
