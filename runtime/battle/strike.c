#include "battle/strike.h"

#include "audio/audio.h"
#include "base/containers.h"
#include "battle/builtin.h"
#include "battle/player.h"

#include <math.h>

enum { BAR_HEIGHT = 13, BAR_GLIDE_FRAMES = 60, NUMBER_BOUNCE = 40, MISS_RISE = 40, MISS_HIGHEST_Y = 430 };

#define STANDARD_SLASH_FRAME_TIME (1.0F / 6)
#define SHAKE_STEP_SECONDS 0.1875F
#define NUMBER_SECONDS 1.5F
#define BAR_OFFSET ((Vec2){-1, 19}) // of its centre, from the enemy's bottom centre

static const float shake_offsets[] = {12, 0, 7, 0, 3, 0, 1, 0, 0};

static const char *const standard_slash[] = {
    "UI/Battle/spr_slice_o_0", "UI/Battle/spr_slice_o_1", "UI/Battle/spr_slice_o_2",
    "UI/Battle/spr_slice_o_3", "UI/Battle/spr_slice_o_4", "UI/Battle/spr_slice_o_5",
};

// Moves by the difference, so that a script may move the enemy meanwhile.
static void displace_enemy(Strike *strike, float shake) {
    Node *node = &strike->enemy->sprite->node;
    node_move_to(node, vec2_add(node_offset(node), (Vec2){shake - strike->shake, 0}));
    strike->shake = shake;
}

static void remove_slash(Strike *strike) {
    sprite_destroy(strike->slash);
    strike->slash = NULL;
}

void strike_end(Battle *battle, Strike *strike) {
    displace_enemy(strike, 0);
    remove_slash(strike);
    bar_destroy(strike->bar);
    strike->bar = NULL;
    builtin_remove_text(battle, strike->number);
    strike->phase = STRIKE_OVER;
}

// The swing

// Takes the enemy's SetDamage if it has one, and otherwise rolls.
static int roll_damage(Battle *battle, Enemy *enemy, float multiplier) {
    int fixed = enemy->next_damage;
    enemy->next_damage = DAMAGE_UNSET;
    if (fixed != DAMAGE_UNSET) return fixed;
    const Player *player = battle->player;
    float strength = (float)player->attack + (float)player->weapon.bonus -
                     (float)variable_int(battle, enemy->script, "def");
    float damage = rintf((strength + random_between(&battle->context->random, 0, 2)) * multiplier);
    return truncate_to_int(clamp_float(damage, 0, (float)(1 << 30)));
}

static void start_slash(Battle *battle, Strike *strike, const Slash *slash) {
    strike->slash = builtin_sprite(battle, &strike->enemy->sprite->node, "empty");
    node_move_to(&strike->slash->node, strike->enemy->slash_offset);
    animation_set_loop_mode(strike->slash, LOOP_ONE_SHOT);
    Error error = {0};
    if (!slash->images)
        builtin_animate(battle, strike->slash, standard_slash, COUNT_OF(standard_slash),
                        STANDARD_SLASH_FRAME_TIME);
    else if (!animation_start(strike->slash, (const char *const *)slash->images, arrlen(slash->images),
                              slash->frame_time, slash->folder, &error))
        log_fail(&battle->context->log, &error);
}

void strike_swing(Battle *battle, Strike *strike, const Slash *slash, float multiplier) {
    if (strike->phase != STRIKE_WAITING) return;
    bool is_settled = strike->damage != DAMAGE_UNSET;
    event_fire(battle, strike->enemy->script, "BeforeDamageCalculation");
    if (strike->phase != STRIKE_WAITING) return;
    if (!is_settled) strike->damage = roll_damage(battle, strike->enemy, multiplier);
    strike->phase = STRIKE_SLASHING;
    start_slash(battle, strike, slash);
}

void strike_retarget(Battle *battle, Strike *strike, Enemy *enemy) {
    displace_enemy(strike, 0);
    strike->enemy = enemy;
    strike->damage = roll_damage(battle, enemy, battle->player->last_hit_multiplier);
    if (strike->slash) node_set_parent(&strike->slash->node, &enemy->sprite->node);
}

// The landing

static Text *show_words(Battle *battle, Strike *strike, Node *parent, const char *color, const char *words) {
    strike->number = builtin_text(battle, TEXT_PLAIN, parent, BOTTOM_CENTRE, (Vec2){0, 0});
    Text *text = texts_find(battle->texts, strike->number);
    if (!text) return NULL;
    builtin_set_font(battle, text, "uidamagetext");
    text_set_page(text, region_format(&battle->context->scratch, "[color:%s]%s", color, words), PAGE_AT_ONCE);
    return text;
}

static Text *show_miss(Battle *battle, Strike *strike, Node *parent, const char *variable) {
    return show_words(battle, strike, parent, "c0c0c0",
                      variable_string(battle, strike->enemy->script, variable, "MISS"));
}

static void place_number(Battle *battle, Strike *strike, float height) {
    Text *text = texts_find(battle->texts, strike->number);
    if (text)
        node_move_to(text_node(text),
                     vec2_add((Vec2){-text_measured_width(text) / 2, height}, strike->enemy->damage_offset));
}

static void show_number(Battle *battle, Strike *strike) {
    Node *parent = &strike->enemy->sprite->node;
    if (strike->damage == 0)
        show_miss(battle, strike, parent, "defensemisstext");
    else
        show_words(battle, strike, parent, strike->damage > 0 ? "ff0000" : "00ff00",
                   region_format(&battle->context->scratch, "%d", strike->damage));
    place_number(battle, strike, NUMBER_BOUNCE);
}

static void show_bar(Battle *battle, Strike *strike, float from, float to) {
    Node *parent = &strike->enemy->sprite->node;
    Bar *bar = strike->bar = builtin_bar(battle, parent, (Vec2){parent->size.x, BAR_HEIGHT});
    if (!bar) return;
    bar->background->color = color_from_hex(0x404040);
    bar->fill->color = COLOR_GREEN;
    bar_add_outline(bar, 1, COLOR_BLACK, NULL);
    builtin_place(bar_node(bar), CENTRE, BOTTOM_CENTRE, vec2_add(BAR_OFFSET, strike->enemy->damage_offset));
    bar_set_now(bar, from);
    bar_glide(bar, from, to, BAR_GLIDE_FRAMES);
}

static void apply_damage(Battle *battle, Strike *strike) {
    const Enemy *enemy = strike->enemy;
    double before = enemy_hp(battle, enemy), after = before - strike->damage;
    show_bar(battle, strike, enemy_share_of_max(battle, enemy, before),
             enemy_share_of_max(battle, enemy, after));
    variable_set(battle, enemy->script, "hp", value_number(after));
}

// An event that kills the enemy ends the strike, but the rest of this still happens, as in CYF.
static void land(Battle *battle, Strike *strike) {
    remove_slash(strike);
    strike->phase = STRIKE_SHAKING;
    event_fire_number(battle, strike->enemy->script, "BeforeDamageValues", strike->damage);
    if (strike->damage > 0) builtin_sound(battle, "hitsound", VOLUME_FULL);
    if (strike->damage != 0) apply_damage(battle, strike);
    show_number(battle, strike);
    event_fire_number(battle, strike->enemy->script, "HandleAttack", strike->damage);
}

void strike_miss(Battle *battle, Strike *strike) {
    if (strike->phase != STRIKE_WAITING) return;
    strike->phase = STRIKE_MISSING;
    strike->holds_turn = false;
    event_fire_number(battle, strike->enemy->script, "HandleAttack", -1);
    Text *text = show_miss(battle, strike, battle->scene->root, "noattackmisstext");
    if (!text) return;
    const Sprite *sprite = strike->enemy->sprite;
    Vec2 centre = sprite_screen_centre(sprite);
    float y = fminf(centre.y + sprite->node.size.y / 2 + MISS_RISE, MISS_HIGHEST_Y);
    node_move_to_screen(text_node(text), (Vec2){centre.x - text_measured_width(text) / 2, y});
}

// Each frame

static void follow_slash(Battle *battle, Strike *strike) {
    if (!node_is_alive(&strike->slash->node) || animation_is_complete(strike->slash))
        land(battle, strike);
    else
        node_move_to(&strike->slash->node, strike->enemy->slash_offset);
}

static void shake(Battle *battle, Strike *strike) {
    int steps = COUNT_OF(shake_offsets);
    int step = clamp_int(truncate_to_int(strike->time / SHAKE_STEP_SECONDS), 0, steps - 1);
    if (strike->damage > 0) displace_enemy(strike, shake_offsets[step]);
    if (strike->time < NUMBER_SECONDS)
        place_number(battle, strike, NUMBER_BOUNCE * (2 + sin(0.75 * PI * strike->time)));
    strike->time += battle->context->clock.dt;
    if (strike->time >= steps * SHAKE_STEP_SECONDS) strike_end(battle, strike);
}

static void step_miss(Battle *battle, Strike *strike) {
    strike->time += battle->context->clock.dt;
    if (strike->time > NUMBER_SECONDS) strike_end(battle, strike);
}

void strike_step(Battle *battle, Strike *strike) {
    if (strike->enemy->is_removed) return;
    if (strike->phase == STRIKE_SLASHING)
        follow_slash(battle, strike);
    else if (strike->phase == STRIKE_SHAKING)
        shake(battle, strike);
    else if (strike->phase == STRIKE_MISSING)
        step_miss(battle, strike);
}
