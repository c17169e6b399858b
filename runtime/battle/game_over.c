#include "battle/game_over.h"

#include "audio/audio.h"
#include "base/containers.h"
#include "battle/arena.h"
#include "battle/builtin.h"
#include "battle/hud.h"
#include "battle/player.h"
#include "battle/scripting.h"
#include "battle/soul.h"
#include "battle/states.h"
#include "battle/waves.h"
#include "input/input.h"

#include <math.h>

enum { TEXT_WIDTH = 320, SHARD_SPEED = 100, SHARD_GRAVITY = 100, JITTER_LEAST = -3, JITTER_CHOICES = 5 };

#define TITLE_POSITION ((Vec2){320, 450})
#define DEATH_TEXT_POSITION ((Vec2){160, 112})
#define REVIVAL_TEXT_POSITION ((Vec2){160, 332})
#define SHARD_FRAME_TIME 0.2F
#define COVER_FADE_SECONDS 2
#define VOLUME_HEART 0.75F
#define UNTIL_READ INFINITY
#define STANDARD_VOICE "[voice:v_fluffybuns][waitall:2]"

// One step of a sequence. Both functions are optional.
typedef struct GameOverStep {
    void (*begin)(Battle *battle);
    void (*play)(Battle *battle, float progress); // each frame, from 0 to 1
    float seconds;
} GameOverStep;

static const char *const shard_images[] = {"UI/Battle/heartshard_0", "UI/Battle/heartshard_1",
                                           "UI/Battle/heartshard_2", "UI/Battle/heartshard_3"};

static const char *const default_death_texts[] = {
    STANDARD_VOICE "That was only\na rehearsal...",
    STANDARD_VOICE "The curtain is\nnot down yet...",
    STANDARD_VOICE "Everyone misses\na cue sometimes...",
    STANDARD_VOICE "Your part is\nfar from over...",
};

void game_over_free(GameOver *game_over) {
    strings_free(game_over->pages);
    mem_free(game_over->music);
}

static void start_step(Battle *battle, const GameOverStep *step) {
    battle->game_over->step = step;
    battle->game_over->time = 0;
    if (step->begin) step->begin(battle);
}

static void next_step(Battle *battle) {
    start_step(battle, battle->game_over->step + 1);
}

// The heart

static Sprite *add_piece_of_heart(Battle *battle, const char *image) {
    Sprite *sprite = builtin_sprite(battle, battle->game_over->screen, image);
    sprite->color = battle->soul->sprite->color;
    node_move_to_screen(&sprite->node, battle->game_over->heart_position);
    return sprite;
}

static void show_heart(Battle *battle, const char *image) {
    sprite_destroy(battle->game_over->heart);
    battle->game_over->heart = add_piece_of_heart(battle, image);
}

static void show_whole_heart(Battle *battle) {
    show_heart(battle, "ut-heart");
    sprite_show(battle->game_over->heart, battle->soul->sprite->image);
}

static void jitter(Battle *battle, float progress) {
    (void)progress;
    Random *random = &battle->context->random;
    float x = JITTER_LEAST + random_below(random, JITTER_CHOICES);
    float y = JITTER_LEAST + random_below(random, JITTER_CHOICES);
    node_move_to_screen(&battle->game_over->heart->node,
                        vec2_add(battle->game_over->heart_position, (Vec2){x, y}));
}

static void mend(Battle *battle) {
    show_whole_heart(battle);
    builtin_sound(battle, "heartbeatbreaker", VOLUME_HEART);
}

static Vec2 random_in_unit_circle(Random *random) {
    Vec2 point;
    do {
        point.x = random_between(random, -1, 1);
        point.y = random_between(random, -1, 1);
    } while (point.x * point.x + point.y * point.y > 1);
    return point;
}

static void shatter(Battle *battle) {
    battle->game_over->heart->is_blank = true;
    builtin_sound(battle, "heartsplosion", VOLUME_HEART);
    for (int i = 0; i < SHARD_COUNT; i++) {
        Shard *shard = &battle->game_over->shards[i];
        shard->sprite = add_piece_of_heart(battle, shard_images[0]);
        shard->velocity = vec2_scale(random_in_unit_circle(&battle->context->random), SHARD_SPEED);
        builtin_animate(battle, shard->sprite, shard_images, COUNT_OF(shard_images), SHARD_FRAME_TIME);
    }
}

static void drop_shards(GameOver *game_over, float dt) {
    for (Shard *shard = game_over->shards; shard < game_over->shards + SHARD_COUNT && shard->sprite;
         shard++) {
        Node *node = &shard->sprite->node;
        node_move_to(node, vec2_add(node_offset(node), vec2_scale(shard->velocity, dt)));
        shard->velocity.y -= SHARD_GRAVITY * dt;
    }
}

// The text

static void show_pages(Battle *battle, Vec2 position) {
    GameOver *game_over = battle->game_over;
    if (!game_over->pages) return;
    game_over->text = builtin_text(battle, TEXT_PLAIN, game_over->screen, BOTTOM_LEFT, position);
    Text *text = texts_find(battle->texts, game_over->text);
    if (!text) return;
    text_set_width(text, TEXT_WIDTH);
    text_set_pages(text, (const char *const *)game_over->pages, arrlen(game_over->pages), 0);
}

static void show_death_text(Battle *battle) {
    GameOver *game_over = battle->game_over;
    if (!game_over->pages) {
        const char *first_page =
            default_death_texts[random_below(&battle->context->random, COUNT_OF(default_death_texts))];
        arrput(game_over->pages, mem_string(first_page));
        arrput(game_over->pages, mem_string(STANDARD_VOICE "[name]!\n[w:15]Once more,\nfrom the top..."));
    }
    show_pages(battle, DEATH_TEXT_POSITION);
}

static void show_revival_text(Battle *battle) {
    show_pages(battle, REVIVAL_TEXT_POSITION);
}

static bool wants_next_page(const Battle *battle, const Text *text) {
    return text_advance_requests(text) & (ADVANCE_THIS | ADVANCE_ALL) ||
           (input_pressed(battle->input, BUTTON_CONFIRM) && page_awaits_confirm(text));
}

static void turn_pages(Battle *battle, float progress) {
    (void)progress;
    Text *text = texts_find(battle->texts, battle->game_over->text);
    if (text && !wants_next_page(battle, text)) return;
    if (text && text_has_next_page(text)) {
        text_show_next_page(text);
        return;
    }
    builtin_remove_text(battle, battle->game_over->text);
    next_step(battle);
}

void game_over_type(Battle *battle) {
    Text *text = texts_find(battle->texts, battle->game_over->text);
    if (text) texts_update_only(battle->texts, text);
}

// The end

static void show_title(Battle *battle) {
    GameOver *game_over = battle->game_over;
    game_over->title = builtin_sprite(battle, game_over->screen, "UI/spr_gameoverbg_0");
    game_over->title->color.a = 0;
    builtin_place(&game_over->title->node, TOP_CENTRE, BOTTOM_LEFT, TITLE_POSITION);

    Channel *music = audio_music(battle->audio);
    audio_load(battle->audio, music, CLIP_MUSIC, game_over->music ? game_over->music : "mus_gameover", true,
               NULL);
    channel_set_volume(music, VOLUME_FULL);
    channel_set_pitch(music, 1);
    channel_play(music);
}

static void fade_title_in(Battle *battle, float progress) {
    battle->game_over->title->color.a = progress;
}

static void fade_title_out(Battle *battle, float progress) {
    fade_title_in(battle, 1 - progress);
}

static void fade_music_out(Battle *battle, float progress) {
    channel_set_volume(audio_music(battle->audio), 1 - progress);
}

// The revival

static void add_white_cover(Battle *battle) {
    GameOver *game_over = battle->game_over;
    sprite_destroy(game_over->white_cover);
    game_over->white_cover =
        sprite_create_plain(game_over->screen, (Vec2){SCREEN_WIDTH, SCREEN_HEIGHT}, (Color){1, 1, 1, 0});
    node_move_to_screen(&game_over->white_cover->node, (Vec2){SCREEN_WIDTH / 2.0F, SCREEN_HEIGHT / 2.0F});
}

static void fade_to_white(Battle *battle, float progress) {
    battle->game_over->white_cover->color.a = progress;
}

static void fade_white_cover(GameOver *game_over, float dt) {
    game_over->white_cover->color.a -= dt / COVER_FADE_SECONDS;
    if (game_over->white_cover->color.a > 0) return;
    sprite_destroy(game_over->white_cover);
    game_over->white_cover = NULL;
}

static void return_to_battle(Battle *battle) {
    GameOver *game_over = battle->game_over;
    GameOver finished = *game_over;
    *game_over = (GameOver){.white_cover = finished.white_cover};
    node_set_parent(&finished.white_cover->node, battle->scene->root);
    battle->scene->only_drawn = NULL;
    sprite_destroy(finished.heart);
    node_destroy(finished.screen);
    game_over_free(&finished);

    battle->outcome = finished.outcome;
    variable_set(battle, ENCOUNTER_SCRIPT, "autolinebreak", value_boolean(finished.had_autolinebreak));
    if (finished.music_was_playing) channel_play(audio_music(battle->audio));
    arena_resize(battle->arena, ARENA_MENU_SIZE);
    arena_snap_size(battle);
    state_change(battle, STATE_ACTIONSELECT);
}

// The sequences

static const GameOverStep revival[] = {
    {NULL, NULL, 2.5F},
    {NULL, jitter, 1.5F},
    {mend, NULL, 1},
    {show_revival_text, turn_pages, UNTIL_READ},
    {add_white_cover, fade_to_white, 2},
    {NULL, NULL, 1},
    {return_to_battle, NULL, 0},
};

static void crack(Battle *battle) {
    show_heart(battle, "ut-heart-broken");
    builtin_sound(battle, "heartbeatbreaker", VOLUME_HEART);
    if (variable_flag(battle, ENCOUNTER_SCRIPT, "revive")) start_step(battle, revival);
}

static const GameOverStep death[] = {
    {show_whole_heart, NULL, 1},
    {crack, NULL, 1.5F},
    {shatter, NULL, 2},
    {show_title, fade_title_in, 2},
    {show_death_text, turn_pages, UNTIL_READ},
    {NULL, fade_title_out, 2},
    {NULL, fade_music_out, 1},
    {battle_end, NULL, INFINITY},
};

static void read_death_variables(Battle *battle) {
    GameOver *game_over = battle->game_over;
    Strings pages = strings_from_value(battle, variable_get(battle, ENCOUNTER_SCRIPT, "deathtext"));
    for (int i = 0; i < pages.count; i++) arrput(game_over->pages, mem_string(pages.items[i]));
    const char *music = variable_string(battle, ENCOUNTER_SCRIPT, "deathmusic", "");
    if (music[0]) game_over->music = mem_string(music);
}

static void halt_battle(Battle *battle) {
    GameOver *game_over = battle->game_over;
    Channel *music = audio_music(battle->audio);
    game_over->outcome = battle->outcome;
    game_over->music_was_playing = channel_is_playing(music);
    game_over->had_autolinebreak = variable_flag(battle, ENCOUNTER_SCRIPT, "autolinebreak");
    battle->outcome = OUTCOME_DIED;
    channel_stop(music);
    variable_set(battle, ENCOUNTER_SCRIPT, "autolinebreak", value_boolean(true));
    waves_abandon(battle);
    battle->soul->invulnerable_for = 0;
    soul_set_visible(battle->soul, true);
    soul_set_steerable(battle->soul, false);
}

void game_over_begin(Battle *battle) {
    GameOver *game_over = battle->game_over;
    Scene *scene = battle->scene;
    if (game_over_is_running(battle)) return;
    read_death_variables(battle);
    halt_battle(battle);

    game_over->heart_position =
        vec2_sub(node_screen_position(&battle->soul->sprite->node), scene->camera.position);
    camera_reset(&scene->camera);
    scene->only_drawn = game_over->screen = node_create(scene->root, "GameOver");
    node_move_to_screen(game_over->screen, (Vec2){0, 0});
    start_step(battle, death);
    battle->player->hp = player_max_hp(battle->player);
    hud_show_hp(battle);
}

void game_over_step(Battle *battle) {
    GameOver *game_over = battle->game_over;
    const GameOverStep *step = game_over->step;
    float dt = battle->context->clock.dt;
    if (!step) {
        if (game_over->white_cover) fade_white_cover(game_over, dt);
        return;
    }
    drop_shards(game_over, dt);
    game_over->time += dt;
    // To the nearest frame, so that rounding does not add up over the steps.
    bool is_last_frame = game_over->time + dt / 2 > step->seconds;
    if (step->play) step->play(battle, is_last_frame ? 1 : game_over->time / step->seconds);
    if (is_last_frame) next_step(battle);
}
