// The ways in which older engines differ from the newest, where both cannot hold at once. Code asks for a
// quirk and never for a profile. The table in quirks.c says which profiles have each, and becomes a page of
// the manual.
#pragma once

#include "base/context.h"

typedef enum Quirk {
    QUIRK_RETRO_FLAG,
    QUIRK_VERSION_065,
    QUIRK_OWN_GLOBALS_KEPT,
    QUIRK_REAL_GLOBAL_TABLES,
    QUIRK_NON_FUNCTIONS_IGNORED,
    QUIRK_OWN_WAVE_VARIABLE,
    QUIRK_DEFAULT_LIBRARIES,
    QUIRK_ENEMIES_LISTED_FIRST,
    QUIRK_ARENA_ONLY_IN_WAVES,

    QUIRK_UNKNOWN_STATE_IGNORED,
    QUIRK_STATE_ENTERED_TWICE,
    QUIRK_DIALOGUE_ALWAYS_ENDS_IN_WAVE,
    QUIRK_MISSING_WAVE_SKIPPED,
    QUIRK_LATE_ENCOUNTER_TEXT,
    QUIRK_FIXED_DIALOGUE_ARENA,
    QUIRK_FLEEING_FAILS,
    QUIRK_ANY_BATTLE_DIALOG,
    QUIRK_MULTI_TARGET_SETS_DAMAGE,

    QUIRK_WHOLE_PLAYER_HP,
    QUIRK_CAPPED_FORCE_HP,
    QUIRK_MAX_HP_FOLLOWS_HP,
    QUIRK_TEST_DOG_ITEMS,
    QUIRK_MONSTERS_HANDLE_ITEMS,

    QUIRK_CLAMPED_COLOR32,
    QUIRK_ANIMATION_KEEPS_ANGLE,
    QUIRK_MISSING_FRAMES_HELD,
    QUIRK_DUST_HIDES_CHILDREN,
    QUIRK_INVERTED_ISACTIVE,
    QUIRK_ANY_SPRITE_REMOVABLE,
    QUIRK_SOUL_HITBOX_STAYS,
    QUIRK_FIXED_BULLET_HITBOX,
    QUIRK_BULLET_MOVES_IN_PARENT,
    QUIRK_BULLET_XY_IN_PARENT,
    QUIRK_REMOVED_BULLETS_USABLE,
    QUIRK_TIMER_CLEARS_BULLETS,

    QUIRK_RAISED_UNNAMED_BUBBLE,
    QUIRK_BAD_EFFECT_IGNORED,
    QUIRK_NEXT_LINE_KEEPS_LAST_PAGE,
    QUIRK_FINISHED_TEXT_USABLE,
    QUIRK_WHOLE_TEXT_POSITIONS,
    QUIRK_TEXT_BRACKETS_WRITE_MEMBERS,
    QUIRK_LASTING_BOX_EFFECT,
    QUIRK_PAGE_WIDE_COMMANDS,
    QUIRK_LOOSE_COMMANDS,
    QUIRK_MISSPELT_COMMANDS_HIDDEN,
    QUIRK_MISSING_FUNC_IGNORED,
    QUIRK_SKIP_SHOWS_PAGE,
    QUIRK_VOICED_SPACES,
    QUIRK_TALL_TEXT_NOT_RAISED,

    QUIRK_EARLY_MUSIC,
    QUIRK_BAD_AUDIO_ALLOWED,
    QUIRK_MOD_AUDIO_FIRST,

    QUIRK_COUNT,
} Quirk;

typedef struct QuirkInfo {
    const char *name;     // the constant's, without QUIRK_
    unsigned profiles;    // a bit for each Profile that has it
    const char *releases; // the engines that behave so
    const char *doc;      // one line of Markdown
} QuirkInfo;

extern const QuirkInfo quirks[QUIRK_COUNT];

static inline bool profile_has_quirk(Profile profile, Quirk quirk) {
    return quirks[quirk].profiles >> profile & 1;
}

static inline bool has_quirk(const Context *context, Quirk quirk) {
    return profile_has_quirk(context->profile, quirk);
}
