// Texts without a battle, over a mod whose fonts make sums easy. Every glyph of "monster" and "uidialog"
// is 7 by 10, so with its gap it takes 10 pixels, and lines are 20 apart. Those of "wide" take
// 20, and its lines are 30 apart. "g" hangs 3 pixels low, and "~" is missing.
#pragma once

#include "support/test.h"

#include "audio/audio.h"
#include "input/input.h"
#include "scene/scene.h"
#include "text/object.h"

typedef struct Fixture {
    Scripts scripts; // first, so that a Scripts can be cast to its Fixture
    Context *context;
    Files *files;
    Assets *assets;
    Scene *scene;
    Audio *audio;
    Input *input;
    Texts *texts;
    Text *text; // the last one made

    const char *flag;                  // the one encounter variable that is true
    Buffer calls;                      // "name " for each [func]
    void (*on_func)(struct Fixture *); // optional, like the next
    void (*on_display)(struct Fixture *);
    float hp; // of 20
} Fixture;

Fixture *fixture_open(void);
// Asserts that the battle failed with this message or, for NULL, that it did not.
void fixture_close(Fixture *fixture, const char *failure);

// Makes a text that is already laid out, with no bubble, and that leaves its pages alone.
Text *fixture_show(Fixture *fixture, const char *page, int width);
void fixture_run(Fixture *fixture, int frames);
// Runs one frame with the key down.
void fixture_press(Fixture *fixture, Key key);

// Of the last text made.
const char *fixture_visible(Fixture *fixture);
const char *fixture_page(const Fixture *fixture);
