#include "base/quirks.h"

enum { UNITALE = 1 << PROFILE_UNITALE, CYF_065 = 1 << PROFILE_CYF_065, OLDER = UNITALE | CYF_065 };

#define QUIRK(name, profiles, releases, doc) [QUIRK_##name] = {#name, profiles, releases, doc}

const QuirkInfo quirks[QUIRK_COUNT] = {
    // Scripts
    QUIRK(RETRO_FLAG, UNITALE, "Retro mode", "`isRetro` is true."),
    QUIRK(VERSION_065, CYF_065, "To 0.6.5",
          "`CYFversion` is \"0.6.5\", and the globals that 0.6.6 added, such as `UI`, are nil."),
    QUIRK(OWN_GLOBALS_KEPT, OLDER, "To 0.6.5",
          "A `Flee` or `CreateEnemy` that the encounter defines is not replaced by the engine's."),
    QUIRK(REAL_GLOBAL_TABLES, OLDER, "To 0.6.5",
          "A RealGlobal or an AlMightyGlobal can hold a table or a function, until the battle ends."),
    QUIRK(NON_FUNCTIONS_IGNORED, UNITALE, "Unitale",
          "An event or a `Call` whose name is not a function does nothing."),
    QUIRK(OWN_WAVE_VARIABLE, UNITALE, "Unitale",
          "A mod may keep a number, string or function of its own in `Wave`."),
    QUIRK(DEFAULT_LIBRARIES, OLDER, "To 0.6.5", "`require` also looks in the default folder."),
    QUIRK(ENEMIES_LISTED_FIRST, OLDER, "To 0.6.5",
          "At a monster's top level, all of the encounter's `enemies` are already scripts, not names."),
    QUIRK(
        ARENA_ONLY_IN_WAVES, OLDER, "To 0.6.5",
        "`Arena` is nil outside a wave, if the mod tests for that, as in `if Arena then` or `Arena == nil`."),

    // Turns
    QUIRK(UNKNOWN_STATE_IGNORED, UNITALE, "Unitale", "`State` with an unknown name only warns."),
    QUIRK(STATE_ENTERED_TWICE, UNITALE, "Unitale",
          "A state that `EndingWave` or `DefenseEnding` asks for is entered twice."),
    QUIRK(DIALOGUE_ALWAYS_ENDS_IN_WAVE, OLDER, "To 0.6.5",
          "The wave starts after `EnemyDialogueEnding`, whatever state that asked for."),
    QUIRK(MISSING_WAVE_SKIPPED, UNITALE, "Unitale",
          "A missing wave in `nextwaves` warns, and ends the enemies' turn at once."),
    QUIRK(LATE_ENCOUNTER_TEXT, UNITALE, "Unitale",
          "`encountertext` is read only at the start and after a wave."),
    QUIRK(FIXED_DIALOGUE_ARENA, UNITALE, "Unitale",
          "The arena is 155 by 130 while enemies speak, whatever `arenasize` is."),
    QUIRK(FLEEING_FAILS, UNITALE, "Unitale", "Fleeing never works, and `HandleFlee` does not run."),
    QUIRK(ANY_BATTLE_DIALOG, UNITALE, "Unitale",
          "`BattleDialog` accepts an empty table, or a value that is not text."),
    QUIRK(MULTI_TARGET_SETS_DAMAGE, OLDER, "To 0.6.5",
          "The damage given to `Player.MultiTarget` is what the next attack deals."),

    // Health and items
    QUIRK(WHOLE_PLAYER_HP, UNITALE, "Unitale", "The player's HP is rounded down to a whole number."),
    QUIRK(CAPPED_FORCE_HP, OLDER, "To 0.6.6",
          "`Player.ForceHP` gives at most one and a half times `maxhp`, unless it asks for more than 999."),
    QUIRK(MAX_HP_FOLLOWS_HP, UNITALE, "Unitale", "A monster's `maxhp` rises to its highest `hp`."),
    QUIRK(TEST_DOG_ITEMS, UNITALE, "Unitale", "The inventory starts with `DOGTEST1` to `DOGTEST7`."),
    QUIRK(MONSTERS_HANDLE_ITEMS, UNITALE, "Unitale", "`HandleItem` may be in a monster."),

    // Sprites and bullets
    QUIRK(CLAMPED_COLOR32, OLDER, "To 0.6.5",
          "`color32` keeps each channel between 0 and 255, instead of wrapping it around."),
    QUIRK(ANIMATION_KEEPS_ANGLE, OLDER, "To 0.6.5", "An animated sprite turns with its parent."),
    QUIRK(MISSING_FRAMES_HELD, OLDER, "To 0.6.2",
          "A missing image in `SetAnimation` only warns, and the picture before it stays up."),
    QUIRK(DUST_HIDES_CHILDREN, OLDER, "To 0.6.5", "`Dust` also hides the sprite's children."),
    QUIRK(INVERTED_ISACTIVE, UNITALE, "Retro mode",
          "A sprite's `isactive` is true once it has been removed, and false before."),
    QUIRK(ANY_SPRITE_REMOVABLE, UNITALE, "Unitale",
          "The player's sprite can be removed, and a bullet's without the bullet."),
    QUIRK(SOUL_HITBOX_STAYS, UNITALE, "Unitale", "Moving `Player.sprite` leaves the soul's hitbox behind."),
    QUIRK(FIXED_BULLET_HITBOX, UNITALE, "Unitale", "A bullet's hitbox keeps its first size."),
    QUIRK(BULLET_MOVES_IN_PARENT, UNITALE, "Unitale",
          "A bullet that has a parent is placed from that parent."),
    QUIRK(BULLET_XY_IN_PARENT, CYF_065, "To 0.6.6 LTS 2",
          "`x` and `y` of a bullet that has a parent go by its offset from that parent, less the arena's "
          "centre."),
    QUIRK(REMOVED_BULLETS_USABLE, UNITALE, "Unitale",
          "Moving or ordering a removed bullet does nothing, without a warning."),
    QUIRK(TIMER_CLEARS_BULLETS, UNITALE, "Unitale",
          "All bullets go when the wave's timer ends, and none when `State` ends the wave."),

    // Text
    QUIRK(RAISED_UNNAMED_BUBBLE, OLDER, "To 0.6.5",
          "A speech bubble whose XML name starts with none of `right`, `left`, `top` and `bottom` is raised "
          "by the enemy's height less its own."),
    QUIRK(BAD_EFFECT_IGNORED, OLDER, "To 0.6.5", "An unknown or malformed `[effect]` only warns."),
    QUIRK(NEXT_LINE_KEEPS_LAST_PAGE, OLDER, "To 0.6.5",
          "`NextLine` does nothing on a last page that is still typing."),
    QUIRK(FINISHED_TEXT_USABLE, OLDER, "To 0.6.1",
          "Using a text that has finished gives neither a warning nor, under `pcall`, an error."),
    QUIRK(WHOLE_TEXT_POSITIONS, OLDER, "To 0.6.6 LTS 2",
          "A text's position is cut to whole pixels when written, and rounded when read."),
    QUIRK(TEXT_BRACKETS_WRITE_MEMBERS, OLDER, "To 0.6.6 LTS 1",
          "`text[\"x\"] = 5` sets the member, not a variable."),
    QUIRK(LASTING_BOX_EFFECT, UNITALE, "Unitale",
          "An `[effect]` in the arena's text lasts for the rest of the battle."),
    QUIRK(PAGE_WIDE_COMMANDS, UNITALE, "Unitale",
          "`[instant]` and `[noskip]` act from the start of the page, wherever they stand."),
    QUIRK(
        LOOSE_COMMANDS, UNITALE, "Unitale",
        "Outside `CreateText`, a command's name may be in any case, and other words in brackets are hidden."),
    QUIRK(MISSPELT_COMMANDS_HIDDEN, OLDER, "To 0.6.3",
          "What has the form of a command with an argument, such as `[wait:5]`, is never shown, and its name "
          "may be in any case."),
    QUIRK(MISSING_FUNC_IGNORED, UNITALE, "Unitale", "A `[func]` that names no function does nothing."),
    QUIRK(SKIP_SHOWS_PAGE, UNITALE, "Unitale",
          "Skipping shows the whole page, and runs none of the commands that it passes."),
    QUIRK(VOICED_SPACES, UNITALE, "Unitale", "The voice also sounds for spaces."),
    QUIRK(TALL_TEXT_NOT_RAISED, UNITALE, "Unitale", "A page of four lines is not moved up to fit the arena."),

    // Audio
    QUIRK(EARLY_MUSIC, OLDER, "To 0.6.5", "A monster's top level may use `Audio`."),
    QUIRK(BAD_AUDIO_ALLOWED, UNITALE, "Retro mode",
          "Missing or damaged audio only warns, even under `--strict`."),
    QUIRK(MOD_AUDIO_FIRST, OLDER, "To 0.6.5", "The mod's `.wav` comes before a default `.ogg`."),
};
