// The soul breaks on a black screen. Then it shatters and the battle ends or, if the encounter sets `revive`,
// it mends and the battle goes on.
#pragma once

#include "battle/battle.h"
#include "scene/sprite.h"

enum { SHARD_COUNT = 6 };

typedef struct Shard {
    Sprite *sprite;
    Vec2 velocity;
} Shard;

typedef struct GameOver {
    const struct GameOverStep *step; // the step of the sequence being played; NULL while the player lives
    float time;                      // spent on it

    Node *screen; // all that is drawn meanwhile
    Sprite *heart, *title;
    Sprite *white_cover; // of a revival; it fades out over the battle
    Shard shards[SHARD_COUNT];
    Vec2 heart_position;
    Handle text;

    char **pages; // from `deathtext`; an stb_ds array
    char *music;  // from `deathmusic`; NULL for the default music

    // What a revival restores.
    Outcome outcome;
    bool music_was_playing, had_autolinebreak;
} GameOver;

void game_over_free(GameOver *game_over);
void game_over_begin(Battle *battle);
void game_over_step(Battle *battle);
// Stands in for texts_update.
void game_over_type(Battle *battle);

static inline bool game_over_is_running(const Battle *battle) {
    return battle->game_over->step != NULL;
}
