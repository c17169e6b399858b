#include "battle/buttons.h"

#include "assets/assets.h"
#include "audio/audio.h"
#include "base/containers.h"
#include "battle/enemies.h"
#include "battle/inventory.h"
#include "battle/props.h"
#include "battle/soul.h"
#include "battle/states.h"

#define ROW_POSITION ((Vec2){32, 6})

static const struct {
    const char *name, *node_name, *image, *selected_image;
    float x;
} stock[ACTION_COUNT] = {
    {"FIGHT", "FightBt", "UI/Buttons/fightbt_0", "UI/Buttons/fightbt_1", 0},
    {"ACT", "ActBt", "UI/Buttons/actbt_0", "UI/Buttons/actbt_1", 154},
    {"ITEM", "ItemBt", "UI/Buttons/itembt_0", "UI/Buttons/itembt_1", 313},
    {"MERCY", "MercyBt", "UI/Buttons/mercybt_0", "UI/Buttons/mercybt_1", 467},
};

const char *action_name(Action action) {
    return action == ACTION_NONE ? "NONE" : stock[action].name;
}

Action action_from_name(const char *name) {
    Action action = 0;
    while (action != ACTION_NONE && strcmp(name, stock[action].name) != 0) action++;
    return action;
}

Vec2 buttons_home(Action action) {
    return (Vec2){stock[action].x, 0};
}

bool buttons_set_selected_image(Battle *battle, Action action, const char *image, Error *error) {
    const Image *found = assets_image(battle->assets, image ? image : stock[action].selected_image, error);
    if (found) battle->buttons->each[action].selected_image = found;
    return found != NULL;
}

static void reset_button(Battle *battle, Action action) {
    ActionButton *button = &battle->buttons->each[action];
    button->is_disabled = false;
    button->soul_offset = SOUL_ON_BUTTON;
    node_move_to(&button->sprite->node, buttons_home(action));
    Error error = {0};
    if (!buttons_set_selected_image(battle, action, NULL, &error)) log_fail(&battle->context->log, &error);
}

void buttons_build(Battle *battle) {
    Node *row = layers_slot(battle->scene, SLOT_BUTTONS);
    node_move_to_screen(row, ROW_POSITION);
    battle->buttons->forced = ACTION_NONE;
    for (Action action = 0; action != ACTION_NONE; action++) {
        Sprite *sprite = battle->buttons->each[action].sprite = prop_sprite(battle, row, stock[action].image);
        sprite->node.name = stock[action].node_name;
        prop_place(&sprite->node, BOTTOM_LEFT, BOTTOM_LEFT, buttons_home(action));
        reset_button(battle, action);
        arrput(battle->buttons->labels, mem_string(stock[action].name));
    }
}

void buttons_free(Buttons *buttons) {
    strings_free(buttons->labels);
}

void buttons_reset(Battle *battle) {
    for (Action action = 0; action != ACTION_NONE; action++) reset_button(battle, action);
    buttons_force(battle, battle->buttons->current);
}

void buttons_set_alpha(Buttons *buttons, float alpha) {
    for (int i = 0; i < ACTION_COUNT; i++) buttons->each[i].sprite->color = (Color){1, 1, 1, alpha};
}

void buttons_show(Battle *battle) {
    Buttons *buttons = battle->buttons;
    for (int i = 0; i < ACTION_COUNT; i++) buttons->each[i].sprite->stand_in = NULL;
    if (!state_is(battle, STATE_ACTIONSELECT)) return;
    ActionButton *button = &buttons->each[buttons->current];
    button->sprite->stand_in = button->selected_image;
    soul_place(battle, vec2_add(node_screen_position(&button->sprite->node), button->soul_offset), true);
}

// With all four disabled, the cursor stays.
static void select_enabled(Battle *battle, int first, int direction) {
    Buttons *buttons = battle->buttons;
    for (int tried = 0; tried < ACTION_COUNT; tried++) {
        Action action = (first + tried * direction + ACTION_COUNT) % ACTION_COUNT;
        if (buttons->each[action].is_disabled) continue;
        buttons->current = action;
        break;
    }
    buttons_show(battle);
}

void buttons_move(Battle *battle, int direction) {
    select_enabled(battle, (int)battle->buttons->current + direction, direction);
    prop_sound(battle, "menumove", VOLUME_FULL);
}

void buttons_force(Battle *battle, Action action) {
    battle->buttons->forced = action;
    if (action == ACTION_NONE) return;
    battle->buttons->current = action;
    select_enabled(battle, action, 1);
}

void buttons_confirm(Battle *battle) {
    Action action = battle->buttons->current;
    if (action == ACTION_MERCY)
        state_change(battle, STATE_MERCYMENU);
    else if (action == ACTION_ITEM && battle->inventory->count > 0)
        state_change(battle, STATE_ITEMMENU);
    else if (action != ACTION_ITEM && enemies_active(battle).count > 0)
        state_change(battle, STATE_ENEMYSELECT);
}
