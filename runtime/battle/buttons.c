#include "battle/buttons.h"

#include "assets/assets.h"
#include "audio/audio.h"
#include "base/containers.h"
#include "battle/builtin.h"
#include "battle/enemies.h"
#include "battle/inventory.h"
#include "battle/soul.h"
#include "battle/states.h"

#define ROW_POSITION ((Vec2){32, 6})

static const StandardButton standard[ACTION_COUNT] = {
    {"FIGHT", "FightBt", "UI/Buttons/fightbt_0", "UI/Buttons/fightbt_1", {0, 0}},
    {"ACT", "ActBt", "UI/Buttons/actbt_0", "UI/Buttons/actbt_1", {154, 0}},
    {"ITEM", "ItemBt", "UI/Buttons/itembt_0", "UI/Buttons/itembt_1", {313, 0}},
    {"MERCY", "MercyBt", "UI/Buttons/mercybt_0", "UI/Buttons/mercybt_1", {467, 0}},
};

const char *action_name(Action action) {
    return standard[action].name;
}

bool action_parse(const char *name, Action *action, Error *error) {
    for (*action = 0; *action != ACTION_NONE; ++*action)
        if (strcmp(name, standard[*action].name) == 0) return true;
    return error_set(error, "there is no button \"%s\"; they are FIGHT, ACT, ITEM and MERCY", name);
}

bool button_set_selected_image(Battle *battle, ActionButton *button, const char *image, Error *error) {
    const Image *found =
        assets_image(battle->assets, image ? image : button->standard->selected_image, error);
    if (found) button->selected_image = found;
    return found != NULL;
}

static void reset_button(Battle *battle, ActionButton *button) {
    button->is_disabled = false;
    button->soul_offset = SOUL_ON_BUTTON;
    node_move_to(&button->sprite->node, button->standard->home);
    Error error = {0};
    if (!button_set_selected_image(battle, button, NULL, &error)) log_fail(&battle->context->log, &error);
}

void buttons_build(Battle *battle) {
    Buttons *buttons = battle->buttons;
    Node *row = layers_slot(battle->scene, SLOT_BUTTONS);
    node_move_to_screen(row, ROW_POSITION);
    buttons->forced = ACTION_NONE;
    for (int i = 0; i < ACTION_COUNT; i++) {
        ActionButton *button = &buttons->each[i];
        *button = (ActionButton){.standard = &standard[i],
                                 .sprite = builtin_sprite(battle, row, standard[i].image)};
        button->sprite->node.name = standard[i].node_name;
        builtin_place(&button->sprite->node, BOTTOM_LEFT, BOTTOM_LEFT, standard[i].home);
        reset_button(battle, button);
        arrput(buttons->labels, mem_string(standard[i].name));
    }
}

void buttons_free(Buttons *buttons) {
    strings_free(buttons->labels);
}

void buttons_reset(Battle *battle) {
    for (int i = 0; i < ACTION_COUNT; i++) reset_button(battle, &battle->buttons->each[i]);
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
    builtin_sound(battle, "menumove", VOLUME_FULL);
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
