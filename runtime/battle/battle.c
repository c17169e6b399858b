#include "battle/battle.h"

#include "audio/audio.h"
#include "base/quirks.h"
#include "battle/arena.h"
#include "battle/attack.h"
#include "battle/box.h"
#include "battle/buttons.h"
#include "battle/controls.h"
#include "battle/ending.h"
#include "battle/game_over.h"
#include "battle/hud.h"
#include "battle/inventory.h"
#include "battle/menu.h"
#include "battle/observe.h"
#include "battle/player.h"
#include "battle/scripted_hits.h"
#include "battle/soul.h"
#include "battle/speech.h"
#include "battle/waves.h"
#include "input/input.h"
#include "scene/scene.h"

// Creating and destroying

static const char *host_player_name(void *battle) {
    return ((Battle *)battle)->player->name;
}

static float host_hp(void *battle) {
    return ((Battle *)battle)->player->hp;
}

static float host_max_hp(void *battle) {
    return player_max_hp(((Battle *)battle)->player);
}

static void host_set_hp(void *battle, float hp) {
    player_set_hp_from_text(battle, hp);
}

// One allocation holds the battle and its parts.
typedef struct BattleBlock {
    Battle battle;
    Arena arena;
    Attack attack;
    Box box;
    Buttons buttons;
    Ending ending;
    Enemies enemies;
    GameOver game_over;
    Hud hud;
    Inventory inventory;
    Menu menu;
    Player player;
    Soul soul;
    States states;
    Waves waves;
    char encounter[];
} BattleBlock;

static Battle *allocate(const BattleSetup *setup) {
    size_t name_size = strlen(setup->encounter) + 1;
    BattleBlock *block = mem_zeroed(1, sizeof(BattleBlock) + name_size);
    block->battle = (Battle){
        .context = setup->context,
        .files = setup->files,
        .assets = setup->assets,
        .saves = setup->saves,
        .setup = *setup,
        .arena = &block->arena,
        .attack = &block->attack,
        .box = &block->box,
        .buttons = &block->buttons,
        .ending = &block->ending,
        .enemies = &block->enemies,
        .game_over = &block->game_over,
        .hud = &block->hud,
        .inventory = &block->inventory,
        .menu = &block->menu,
        .player = &block->player,
        .soul = &block->soul,
        .states = &block->states,
        .waves = &block->waves,
    };
    block->battle.setup.encounter = memcpy(block->encounter, setup->encounter, name_size);
    return &block->battle;
}

Battle *battle_create(const BattleSetup *setup) {
    Battle *battle = allocate(setup);
    battle->input = input_create(battle->context, setup->user_keys);
    battle->audio = audio_create(battle->context, battle->files);
    battle->scene = scene_create(battle->context, battle->assets);
    battle->texts = texts_create(&(TextsSetup){
        .context = battle->context,
        .assets = battle->assets,
        .scene = battle->scene,
        .audio = battle->audio,
        .input = battle->input,
        .host = {battle, host_player_name, host_hp, host_max_hp, host_set_hp},
    });
    player_init(battle->player);
    inventory_init(battle->inventory);
    states_init(battle->states);
    arena_build(battle);
    soul_build(battle);
    return battle;
}

void battle_destroy(Battle *battle) {
    if (!battle) return;
    attack_free(battle->attack);
    box_free(battle->box);
    buttons_free(battle->buttons);
    enemies_free(battle->enemies);
    game_over_free(battle->game_over);
    inventory_free(battle->inventory);
    menu_free(battle->menu);
    states_free(battle->states);
    waves_free(battle->waves);
    texts_destroy(battle->texts);
    scene_destroy(battle->scene);
    audio_destroy(battle->audio);
    input_destroy(battle->input);
    mem_free(battle);
}

// Starting

static bool has_failed(const Battle *battle) {
    return battle->context->log.failed;
}

static void load_music(Battle *battle) {
    const char *own = variable_string(battle, ENCOUNTER_SCRIPT, "music", NULL);
    Channel *music = audio_music(battle->audio);
    audio_load(battle->audio, music, CLIP_MUSIC, own ? own : "mus_battle1", true, NULL);
    channel_set_volume(music, own ? VOLUME_MUSIC : VOLUME_DEFAULT_MUSIC);
}

static bool load_scripts(Battle *battle) {
    Scripts *scripts = battle->context->scripts;
    if (!scripts->create(scripts, SCRIPT_ENCOUNTER, battle->setup.encounter)) return false;
    hud_build(battle);
    buttons_build(battle);
    box_build(battle);
    if (has_failed(battle) || !scripts->run(scripts, ENCOUNTER_SCRIPT)) return false;
    box_read_encounter_text(battle);
    load_music(battle);
    // The older engines have the music playing by now, so a monster's top level may change it.
    if (has_quirk(battle->context, QUIRK_EARLY_MUSIC)) audio_begin(battle->audio);
    enemies_load(battle);
    waves_publish_none(battle);
    return !has_failed(battle);
}

void battle_read_scene_settings(Battle *battle) {
    battle->scene->reports_true_angles = variable_flag(battle, ENCOUNTER_SCRIPT, "noscalerotationbug");
}

// As in CYF, this undoes whatever the scripts' top levels did to the arena, the collision mode and the keys.
static void reset_screen(Battle *battle) {
    arena_return_to_menu(battle);
    arena_snap(battle);
    hud_lay_out(battle);
    box_clear(battle);
    soul_start(battle);
    collision_set_default_mode(battle->scene, false);
    input_reset_keybinds(battle->input);
    battle_read_scene_settings(battle);
    if (has_quirk(battle->context, QUIRK_TEST_DOG_ITEMS)) inventory_fill_with_test_dogs(battle);
}

static void end_frame(Battle *battle) {
    texts_end_frame(battle->texts);
    attack_collect(battle);
    enemies_collect(battle);
    scene_end_frame(battle->scene);
    scene_collect(battle->scene);
    if (has_failed(battle)) error_append(&battle->context->log.failure, "%s", battle_invincible_hint(battle));
}

bool battle_start(Battle *battle) {
    if (!load_scripts(battle)) return false;
    reset_screen(battle);
    if (battle->setup.before_starting) battle->setup.before_starting(battle->setup.listener);
    if (!audio_has_begun(battle->audio)) audio_begin(battle->audio);
    battle->has_started = true;
    enemies_broadcast(battle, "EncounterStarting", NULL, 0);
    if (!battle->states->was_requested) state_change(battle, STATE_ACTIONSELECT);
    end_frame(battle);
    return !has_failed(battle);
}

void battle_set_wave_setup(Battle *battle, const char *file, const char *source) {
    Waves *waves = battle->waves;
    mem_free(waves->setup_file);
    waves->setup_file = mem_string(file);
    buffer_truncate(&waves->setup, 0);
    buffer_add(&waves->setup, source);
}

bool battle_start_wave(Battle *battle, const char *names, bool repeat) {
    mem_free(battle->waves->chosen);
    battle->waves->chosen = mem_string(names);
    battle->waves->repeats_chosen = repeat;
    waves_start_chosen(battle);
    return !has_failed(battle);
}

void battle_end(Battle *battle) {
    if (battle->outcome == OUTCOME_RUNNING) battle->outcome = OUTCOME_DONE;
    battle->has_ended = true;
}

// A frame

static bool is_frozen(const Battle *battle) {
    return battle->states->is_paused || game_over_is_running(battle);
}

static void hurt_by_bullet(void *battle) {
    enum { USUAL_DAMAGE = 3 };
    player_hurt(battle, (Hurt){.damage = USUAL_DAMAGE, .invulnerability = USUAL_INVULNERABILITY});
}

// Any of these steps may run a script that freezes the rest.
static void move_everything(Battle *battle) {
    scene_animate(battle->scene);
    game_over_step(battle);
    ending_step(battle);
    if (!is_frozen(battle)) arena_step(battle);
    if (!is_frozen(battle)) attack_step_strikes(battle);
    if (!is_frozen(battle)) soul_step(battle);
    enemies_publish_positions(battle);
    if (!is_frozen(battle)) attack_step_cursor(battle);
    if (!game_over_is_running(battle)) collision_run(battle->scene, hurt_by_bullet, battle);
}

static void step_state(Battle *battle) {
    box_step(battle);
    if (state_is(battle, STATE_ENEMYDIALOGUE)) speech_step(battle);
    if (state_is(battle, STATE_DEFENDING)) {
        waves_step(battle);
    } else {
        controls_step(battle);
        attack_check_deaths(battle);
    }
    if (battle->waves->repeats_chosen && !state_is(battle, STATE_DEFENDING)) waves_start_chosen(battle);
}

static bool wants_to_quit(const Battle *battle) {
    return input_key_state(battle->input, KEY_ESCAPE) == KEY_PRESSED &&
           !variable_flag(battle, ENCOUNTER_SCRIPT, "unescape");
}

void battle_step(Battle *battle, const FrameInput *pressed) {
    if (battle_is_over(battle)) return;
    float hp_before = battle->player->hp;
    input_step(battle->input, pressed);
    audio_step(battle->audio);
    battle_read_scene_settings(battle);
    move_everything(battle);

    battle->states->was_requested = false;
    if (!game_over_is_running(battle)) event_fire(battle, ENCOUNTER_SCRIPT, "Update");
    if (!is_frozen(battle)) step_state(battle);
    if (wants_to_quit(battle)) battle_end(battle);

    if (game_over_is_running(battle))
        game_over_type(battle);
    else
        texts_update(battle->texts);
    scripted_hits_update(battle, hp_before);
    end_frame(battle);
}
