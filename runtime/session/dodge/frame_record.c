#include "session/dodge/frame_record.h"

#include "battle/arena.h"
#include "battle/soul.h"
#include "battle/states.h"
#include "session/bot.h"

#include <math.h>

// In pixels: how wrong a clearance may be, since an outline is rough and a bullet's parent may move it.
#define DOUBT 2.5F

const ButtonSet directions[DIRECTION_COUNT] = {
    0,
    HOLD_LEFT,
    HOLD_RIGHT,
    HOLD_UP,
    HOLD_DOWN,
    HOLD_LEFT | HOLD_UP,
    HOLD_RIGHT | HOLD_UP,
    HOLD_LEFT | HOLD_DOWN,
    HOLD_RIGHT | HOLD_DOWN,
};

Vec2 direction_of(ButtonSet buttons) {
    return (Vec2){!!(buttons & HOLD_RIGHT) - !!(buttons & HOLD_LEFT),
                  !!(buttons & HOLD_UP) - !!(buttons & HOLD_DOWN)};
}

ButtonSet buttons_towards(Vec2 offset, float stride) {
    ButtonSet across = offset.x > 0 ? HOLD_RIGHT : HOLD_LEFT, along = offset.y > 0 ? HOLD_UP : HOLD_DOWN;
    return (fabsf(offset.x) >= stride ? across : 0) | (fabsf(offset.y) >= stride ? along : 0);
}

void buttons_hold(ButtonSet buttons, const Battle *battle, FrameInput *input) {
    for (Button button = 0; button < BUTTON_COUNT; button++)
        if (buttons >> button & 1) bot_press(battle, button, input);
}

Rect rect_around(Rect a, Rect b) {
    float x = fminf(a.x, b.x), y = fminf(a.y, b.y);
    return (Rect){x, y, fmaxf(a.x + a.width, b.x + b.width) - x, fmaxf(a.y + a.height, b.y + b.height) - y};
}

bool is_in_turn(const Battle *battle, int turn) {
    return state_is(battle, STATE_DEFENDING) && !battle_is_over(battle) && !battle_is_game_over(battle) &&
           turn > 0 && turns_count(battle_turns(battle)) == turn;
}

int hits_between(PlayerFacts before, PlayerFacts after) {
    bool has_lost_hp = after.hp < before.hp || after.deaths_prevented > before.deaths_prevented;
    return max_int(after.hits - before.hits, has_lost_hp || after.scripted_hits > before.scripted_hits);
}

static Rect walls_of(const Battle *battle) {
    Vec2 room = vec2_sub(battle->arena->size, battle->soul->sprite->node.size);
    Vec2 corner = vec2_sub(arena_centre(battle->arena), vec2_scale(room, 0.5F));
    return (Rect){corner.x, corner.y, room.x, room.y};
}

static FrameRecord begin_record(const Battle *battle, Vec2 start, HazardKinds *kinds) {
    const Soul *soul = battle->soul;
    const Clock *clock = &battle->context->clock;
    float seconds = clock->time_scale / FRAMES_PER_SECOND;
    Rect area = rect_around(walls_of(battle), (Rect){start.x, start.y, 0, 0});
    return (FrameRecord){.start = start,
                         .is_steerable = soul->is_steerable,
                         .stride = soul->speed * (soul->moves_per_frame ? 1.0F / FRAMES_PER_SECOND : seconds),
                         .invulnerable_for = (int)clamp_float(soul->invulnerable_for / seconds, 0, INT16_MAX),
                         .hazards = hazards_observe(kinds, battle->scene, area)};
}

FrameRecord frame_record_play(Session *session, ButtonSet buttons, HazardKinds *kinds) {
    const Battle *battle = session->battle;
    PlayerFacts before = battle_player_facts(battle);
    FrameRecord record = begin_record(battle, before.position, kinds);
    FrameInput input = {0};
    buttons_hold(buttons, battle, &input);
    session_step(session, &input);

    PlayerFacts after = battle_player_facts(battle);
    Vec2 shift = vec2_scale(direction_of(buttons), buttons & HOLD_CANCEL ? record.stride / 2 : record.stride);
    record.buttons = buttons;
    // Making the mod fail is no way to dodge it.
    record.hits = hits_between(before, after) + session_has_failed(session);
    record.walls = walls_of(battle);
    record.tested =
        record.is_steerable ? within_rect(vec2_add(record.start, shift), record.walls) : record.start;
    record.end = after.position;
    record.motion = (record.is_steerable ? battle->soul->is_moving : (buttons & HOLD_ARROWS) != 0)
                        ? MOTION_MOVING
                        : MOTION_STILL;
    record.is_fatal = after.deaths_prevented > before.deaths_prevented;
    return record;
}

void frame_records_drop_from(FrameRecord *records, int first) {
    while (arrlen(records) > first) {
        FrameRecord last = arrpop(records);
        arrfree(last.hazards);
    }
}

static const Hazard *find_nearest(const FrameRecord *record, Threat least_threat, float *clearance) {
    const Hazard *nearest = NULL;
    *clearance = INFINITY;
    FOR_EACH (hazard, record->hazards) {
        if (hazard_threat(hazard, record->motion) < least_threat) continue;
        float gap = hazard_clearance(hazard, record->tested);
        if (gap >= *clearance) continue;
        *clearance = gap;
        nearest = hazard;
    }
    return nearest;
}

const Hazard *frame_record_nearest_threat(const FrameRecord *record, float *clearance) {
    return find_nearest(record, THREAT_POSSIBLE, clearance);
}

// The likeliest of those that were touched.
static const Hazard *find_culprit(const FrameRecord *record) {
    for (int threat = THREAT_CERTAIN; threat >= THREAT_NONE; threat--) {
        float clearance;
        const Hazard *nearest = find_nearest(record, (Threat)threat, &clearance);
        if (clearance < (threat == THREAT_POSSIBLE ? DOUBT : 0)) return nearest;
    }
    return NULL;
}

const Hazard *frame_record_learn(const FrameRecord *record, bool follows_hit) {
    if (record->hits > 0) {
        const Hazard *culprit = find_culprit(record);
        if (culprit) hazard_learn(culprit, record->motion, true);
        return culprit;
    }
    if (follows_hit || record->invulnerable_for > 0) return NULL;
    FOR_EACH (hazard, record->hazards)
        if (hazard_clearance(hazard, record->tested) < -DOUBT) hazard_learn(hazard, record->motion, false);
    return NULL;
}
