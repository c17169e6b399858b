#include "battle/hud.h"

#include "base/utf8.h"
#include "battle/builtin.h"
#include "battle/player.h"
#include "battle/scripting.h"

#include <math.h>

enum { HEALTH_X = 215, HEALTH_X_AFTER_LONG_NAME = 286, SHORT_NAME_CHARACTERS = 6 };
enum { BAR_HEIGHT = 20, BAR_MOST_WIDTH = 120, GAP_BEFORE_BAR = 8, GAP_AFTER_BAR = 14 };
enum { HP_MOST_DECIMALS = 5 };

#define ROW_POSITION ((Vec2){30, 74})
#define TEXT_OFFSET ((Vec2){0, -11})
#define LABEL_OFFSET ((Vec2){0, -9})
#define BAR_OFFSET ((Vec2){31, -14})
#define BAR_WIDTH_PER_HP 1.2F
#define LABEL_IMAGE "UI/spr_hpname_0"
#define PLAIN_BAR_IMAGE "bar-px"

void hud_build(Battle *battle) {
    Hud *hud = battle->hud;
    hud->background =
        sprite_create_plain(battle->scene->root, (Vec2){SCREEN_WIDTH, SCREEN_HEIGHT}, COLOR_BLACK);
    layers_fill_slot(battle->scene, SLOT_BACKGROUND, &hud->background->node);

    Node *row = layers_slot(battle->scene, SLOT_STATS);
    node_move_to_screen(row, ROW_POSITION);
    hud->name_text = builtin_text(battle, TEXT_LABEL, row, BOTTOM_LEFT, TEXT_OFFSET);
    hud->health = node_create(row, "HPRect");
    node_set_anchor(hud->health, BOTTOM_LEFT);

    hud->hp_label = builtin_sprite(battle, hud->health, LABEL_IMAGE);
    hud->hp_label->node.name = "HPLabel";
    builtin_place(&hud->hp_label->node, BOTTOM_LEFT, BOTTOM_LEFT, LABEL_OFFSET);
    hud->hp_bar = builtin_bar(battle, hud->health, (Vec2){1, BAR_HEIGHT});
    if (hud->hp_bar) hud->hp_bar->is_protected = true;
    hud->hp_text = builtin_text(battle, TEXT_LABEL, hud->health, BOTTOM_LEFT, TEXT_OFFSET);
}

static void show_background(Battle *battle) {
    Sprite *background = battle->hud->background;
    if (sprite_set_image(background, "bg", NULL)) background->color = COLOR_WHITE;
    sprite_set_size(background, (Vec2){SCREEN_WIDTH, SCREEN_HEIGHT});
}

void hud_lay_out(Battle *battle) {
    battle->hud->is_laid_out = true;
    show_background(battle);
    hud_show_all(battle);
    bar_set_now(battle->hud->hp_bar, fminf(battle->player->hp / player_max_hp(battle->player), 1));
}

static bool is_live(const Hud *hud) {
    return hud->is_laid_out && !hud->is_frozen;
}

static void show_text(Battle *battle, Handle handle, const char *words) {
    Text *text = texts_find(battle->texts, handle);
    if (text) text_set_page(text, words, PAGE_AT_ONCE);
}

static int decimals_of(float number) {
    int decimals = 0;
    for (double scale = 1; decimals < HP_MOST_DECIMALS && (float)(rint(number * scale) / scale) != number;
         scale *= 10)
        decimals++;
    return decimals;
}

void hud_show_hp(Battle *battle) {
    if (!is_live(battle->hud)) return;
    float hp = battle->player->hp;
    int max_hp = player_max_hp(battle->player);
    bar_set_next(battle->hud->hp_bar, clamp_float(hp / max_hp, 0, 1));
    show_text(battle, battle->hud->hp_text,
              region_format(&battle->context->scratch, "%s%.*f / %02d", hp < 10 ? "0" : "", decimals_of(hp),
                            hp, max_hp));
}

static void place_after(Node *node, const Node *leader, float gap) {
    float x = node_screen_position(leader).x + leader->size.x + gap;
    node_move_to_screen(node, (Vec2){x, node_screen_position(node).y});
}

static void place_numbers(Battle *battle) {
    Text *text = texts_find(battle->texts, battle->hud->hp_text);
    if (text) place_after(text_node(text), &battle->hud->hp_bar->background->node, GAP_AFTER_BAR);
}

void hud_show_max_hp(Battle *battle) {
    if (!is_live(battle->hud)) return;
    Bar *bar = battle->hud->hp_bar;
    float width = fminf(player_max_hp(battle->player) * BAR_WIDTH_PER_HP, BAR_MOST_WIDTH);
    // A bar made of the mod's own images keeps their size.
    if (strcmp(bar->background->image_name, PLAIN_BAR_IMAGE) == 0)
        bar_resize(bar, (Vec2){width, BAR_HEIGHT}, true);
    place_numbers(battle);
    hud_show_hp(battle);
}

static bool is_long(const char *name) {
    return *utf8_skip(name, SHORT_NAME_CHARACTERS) != '\0';
}

static void reset_text_position(Battle *battle, Handle handle) {
    Text *text = texts_find(battle->texts, handle);
    if (text) node_move_to(text_node(text), TEXT_OFFSET);
}

void hud_show_all(Battle *battle) {
    Hud *hud = battle->hud;
    const Player *player = battle->player;
    if (!is_live(hud)) return;
    show_text(battle, hud->name_text,
              region_format(&battle->context->scratch, "%s  LV %d", scratch_upper(battle, player->name),
                            player->level));
    reset_text_position(battle, hud->name_text);
    reset_text_position(battle, hud->hp_text);
    node_move_to(hud->health, (Vec2){is_long(player->name) ? HEALTH_X_AFTER_LONG_NAME : HEALTH_X, 0});
    node_move_to(&hud->hp_label->node, LABEL_OFFSET);
    node_move_to(bar_node(hud->hp_bar), BAR_OFFSET);
    hud_show_max_hp(battle);
}

static void fade_text(Battle *battle, Handle handle, float alpha) {
    Text *text = texts_find(battle->texts, handle);
    if (text) text_fade(text, alpha);
}

void hud_set_alpha(Battle *battle, float alpha) {
    Hud *hud = battle->hud;
    fade_text(battle, hud->name_text, alpha);
    fade_text(battle, hud->hp_text, alpha);
    hud->hp_label->color.a = hud->hp_bar->background->color.a = hud->hp_bar->fill->color.a = alpha;
}

void hud_close_gaps(Battle *battle) {
    place_after(bar_node(battle->hud->hp_bar), &battle->hud->hp_label->node, GAP_BEFORE_BAR);
    place_numbers(battle);
}

static void reset_text(Battle *battle, Handle handle) {
    Text *text = texts_find(battle->texts, handle);
    if (!text) return;
    builtin_set_font(battle, text, "uibattlesmall");
    text_hide_bubble(text);
    text_tint(text, COLOR_WHITE);
}

static void reset_bar(Bar *bar) {
    bar_remove_outline(bar);
    builtin_place(bar_node(bar), BOTTOM_LEFT, BOTTOM_LEFT, BAR_OFFSET);
    bar->background->color = COLOR_RED;
    bar->fill->color = COLOR_YELLOW;
    bar_set_images(bar, (const char *[BAR_PART_COUNT]){PLAIN_BAR_IMAGE}, NULL);
}

void hud_reset(Battle *battle) {
    Hud *hud = battle->hud;
    show_background(battle);
    reset_text(battle, hud->name_text);
    reset_text(battle, hud->hp_text);
    builtin_set_image(battle, hud->hp_label, LABEL_IMAGE);
    builtin_place(&hud->hp_label->node, BOTTOM_LEFT, BOTTOM_LEFT, LABEL_OFFSET);
    sprite_set_scale(hud->hp_label, (Vec2){1, 1});
    reset_bar(hud->hp_bar);
    hud_show_all(battle);
}

void hud_move_to_layer(Battle *battle, const char *layer) {
    Scene *scene = battle->scene;
    Node *row = layers_slot(scene, SLOT_STATS);
    Node *parent = layers_find(scene, layer);
    if (strcmp(layer, "default") == 0)
        node_place_beside(row, layers_find(scene, "BelowUI"), true);
    else if (parent)
        node_set_parent(row, parent);
    node_place_beside(layers_slot(scene, SLOT_BUTTONS), row, true);
}
