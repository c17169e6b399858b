// One frame of an attempt: the keys, where the soul and the bullets were, and whether the player was hurt.
#pragma once

#include "battle/observe.h"
#include "session/dodge/hazard.h"
#include "session/session.h"

typedef uint8_t ButtonSet; // a bit for each Button

enum {
    HOLD_CONFIRM = 1 << BUTTON_CONFIRM,
    HOLD_CANCEL = 1 << BUTTON_CANCEL,
    HOLD_UP = 1 << BUTTON_UP,
    HOLD_DOWN = 1 << BUTTON_DOWN,
    HOLD_LEFT = 1 << BUTTON_LEFT,
    HOLD_RIGHT = 1 << BUTTON_RIGHT,
    HOLD_ARROWS = HOLD_UP | HOLD_DOWN | HOLD_LEFT | HOLD_RIGHT,
    DIRECTION_COUNT = 9,
};

// Standing still comes first, then the straight ones.
extern const ButtonSet directions[DIRECTION_COUNT];
// Each part is -1, 0 or 1.
Vec2 direction_of(ButtonSet buttons);
// The arrows that bring the soul nearer by a stride.
ButtonSet buttons_towards(Vec2 offset, float stride);
void buttons_hold(ButtonSet buttons, const Battle *battle, FrameInput *input);

typedef struct FrameRecord {
    ButtonSet buttons;
    int hits; // see hits_between

    // As the frame began.
    Vec2 start;
    bool is_steerable;    // by the engine; if not, the mod may be moving the soul itself
    float stride;         // how far a key moves the soul
    int invulnerable_for; // frames
    Hazard *hazards;      // stb_ds array

    Rect walls;  // within which the soul's centre stays
    Vec2 tested; // where the soul met the bullets
    Vec2 end;    // where scripts then left it
    Motion motion;
    bool is_fatal; // but for invincibility
} FrameRecord;

// Runs the next frame.
FrameRecord frame_record_play(Session *session, ButtonSet buttons, HazardKinds *kinds);
// Frees those from `first` on in an stb_ds array, and shortens it.
void frame_records_drop_from(FrameRecord *records, int first);

// Whether the turn with this number, from 1, is being played.
bool is_in_turn(const Battle *battle, int turn);
// Between two frames in a row. A frame that takes HP without Player.Hurt counts as a hit too, and so does
// the hurt sound, which is all that can be seen of a mod that keeps the health itself.
int hits_between(PlayerFacts before, PlayerFacts after);

// The nearest hazard that may hurt, and its clearance. NULL and INFINITY if there is none.
const Hazard *frame_record_nearest_threat(const FrameRecord *record, float *clearance);
// Learns from the hazards that the soul touched, and gives the one that hurt it, if that can be told. A mod
// may keep its own time of invulnerability, so after a recent hit a harmless touch means nothing.
const Hazard *frame_record_learn(const FrameRecord *record, bool follows_hit);

static inline Vec2 within_rect(Vec2 point, Rect rect) {
    return (Vec2){clamp_float(point.x, rect.x, rect.x + rect.width),
                  clamp_float(point.y, rect.y, rect.y + rect.height)};
}

Rect rect_around(Rect a, Rect b);
