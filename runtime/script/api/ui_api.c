#include "script/api/declarations.h"

#include "base/containers.h"
#include "battle/box.h"
#include "battle/buttons.h"
#include "battle/hud.h"
#include "battle/menu.h"
#include "scene/scene.h"

// The parts

static Value get_background(ApiCall *call) {
    return sprite_value(call->battle->hud->background);
}

static Value get_name_text(ApiCall *call) {
    return value_object(OBJECT_TEXT, call->battle->hud->name_text);
}

static Value get_hp_label(ApiCall *call) {
    return sprite_value(call->battle->hud->hp_label);
}

static Value get_hp_bar(ApiCall *call) {
    return bar_value(call->battle->hud->hp_bar);
}

static Value get_hp_text(ApiCall *call) {
    return value_object(OBJECT_TEXT, call->battle->hud->hp_text);
}

static Value get_main_text(ApiCall *call) {
    return value_object(OBJECT_TEXT, call->battle->box->text);
}

static Value get_mugshot(ApiCall *call) {
    return sprite_value(call->battle->box->mugshot);
}

static Value get_mugshot_mask(ApiCall *call) {
    return sprite_value(call->battle->box->mugshot_mask);
}

static Value get_life_bars(ApiCall *call) {
    Bar **bars = call->battle->menu->life_bars;
    Value list = value_list(&call->context->scratch, arrlen(bars));
    for (int i = 0; i < list.length; i++) list.items[i] = bar_value(bars[i]);
    return list;
}

static Value get_root(ApiCall *call) {
    return node_value(call->battle->scene->root);
}

static Value stop_update(ApiCall *call) {
    call->battle->hud->is_frozen = arg_bool(call, 0);
    return value_none();
}

static Value hide(ApiCall *call) {
    float alpha = arg_bool(call, 0) ? 0 : 1;
    hud_set_alpha(call->battle, alpha);
    buttons_set_alpha(call->battle->buttons, alpha);
    return value_none();
}

static Value reposition_hp_elements(ApiCall *call) {
    hud_close_gaps(call->battle);
    return value_none();
}

static Value reset(ApiCall *call) {
    hud_reset(call->battle);
    buttons_reset(call->battle);
    return value_none();
}

static const ApiMember part_members[] = {
    API_PROPERTY("background", "sprite", get_background, NULL,
                 "The image `bg` stretched over the screen, or plain black."),
    API_PROPERTY("namelv", "text", get_name_text, NULL, "The player's name and level."),
    API_PROPERTY("hplabel", "sprite", get_hp_label, NULL, "The letters HP."),
    API_PROPERTY("hpbar", "bar", get_hp_bar, NULL, "The player's life bar."),
    API_PROPERTY("hptext", "text", get_hp_text, NULL, "The numbers after the life bar."),
    API_PROPERTY("maintext", "text", get_main_text, NULL, "The text in the arena, menus included."),
    API_PROPERTY("mugshot", "sprite", get_mugshot, NULL, "The picture that [mugshot] shows."),
    API_PROPERTY("mugshotmask", "sprite", get_mugshot_mask, NULL, "The square that clips the mugshot."),
    API_PROPERTY("enemylifebarlist", "bar[]", get_life_bars, NULL,
                 "The life bars now showing in the FIGHT menu."),
    API_PROPERTY("root", "object", get_root, NULL, "The top of the tree of everything that is drawn."),
    API_METHOD("StopUpdate", "(stop: boolean)", stop_update,
               "Stops the engine from refreshing the name, level and health."),
    API_METHOD("Hide", "(hide: boolean)", hide,
               "Makes the name, level, health and buttons transparent, or opaque again."),
    API_METHOD("RepositionHPElements", "()", reposition_hp_elements,
               "Lines up the life bar after its label, and the numbers after the bar."),
    API_METHOD("Reset", "()", reset, "Restores the background, the health row and the buttons.",
               .flags = API_REENTERS),
    {0},
};

// The buttons

static Value button_sprite(ApiCall *call, Action action) {
    return sprite_value(call->battle->buttons->each[action].sprite);
}

static Value get_fight_button(ApiCall *call) {
    return button_sprite(call, ACTION_FIGHT);
}

static Value get_act_button(ApiCall *call) {
    return button_sprite(call, ACTION_ACT);
}

static Value get_item_button(ApiCall *call) {
    return button_sprite(call, ACTION_ITEM);
}

static Value get_mercy_button(ApiCall *call) {
    return button_sprite(call, ACTION_MERCY);
}

// The button that the first argument names, or NULL with the error set.
static ActionButton *arg_button(ApiCall *call) {
    Action action;
    return action_parse(arg_string(call, 0), &action, call->error) ? &call->battle->buttons->each[action]
                                                                   : NULL;
}

static Value get_current_button(ApiCall *call) {
    return value_string(action_name(call->battle->buttons->current));
}

static Value update_buttons(ApiCall *call) {
    buttons_force(call->battle, call->battle->buttons->current);
    return value_none();
}

static Value enable_button(ApiCall *call) {
    ActionButton *button = arg_button(call);
    if (button) button->is_disabled = false;
    return value_none();
}

static Value disable_button(ApiCall *call) {
    ActionButton *button = arg_button(call);
    if (!button) return value_none();
    button->is_disabled = true;
    return update_buttons(call);
}

// The second and third arguments say which axes to reset.
static Vec2 reset_axes(const ApiCall *call, Vec2 now, Vec2 standard) {
    return (Vec2){arg_bool(call, 1) ? standard.x : now.x, arg_bool(call, 2) ? standard.y : now.y};
}

static Value reset_button_position(ApiCall *call) {
    ActionButton *button = arg_button(call);
    if (!button) return value_none();
    node_move_to(&button->sprite->node,
                 reset_axes(call, node_offset(&button->sprite->node), button->standard->home));
    return update_buttons(call);
}

static Value get_soul_x(ApiCall *call) {
    const ActionButton *button = arg_button(call);
    return button ? value_number(button->soul_offset.x) : value_none();
}

static Value get_soul_y(ApiCall *call) {
    const ActionButton *button = arg_button(call);
    return button ? value_number(button->soul_offset.y) : value_none();
}

static Value set_soul_x(ApiCall *call) {
    ActionButton *button = arg_button(call);
    if (!button) return value_none();
    button->soul_offset.x = arg_float(call, 1);
    return update_buttons(call);
}

static Value set_soul_y(ApiCall *call) {
    ActionButton *button = arg_button(call);
    if (!button) return value_none();
    button->soul_offset.y = arg_float(call, 1);
    return update_buttons(call);
}

static Value reset_soul_offset(ApiCall *call) {
    ActionButton *button = arg_button(call);
    if (!button) return value_none();
    button->soul_offset = reset_axes(call, button->soul_offset, SOUL_ON_BUTTON);
    return update_buttons(call);
}

static Value use_selected_image(ApiCall *call, const char *image) {
    ActionButton *button = arg_button(call);
    if (!button || !button_set_selected_image(call->battle, button, image, call->error)) return value_none();
    return update_buttons(call);
}

static Value set_selected_image(ApiCall *call) {
    return use_selected_image(call, arg_string(call, 1));
}

static Value reset_selected_image(ApiCall *call) {
    return use_selected_image(call, NULL);
}

static const ApiMember button_members[] = {
    API_PROPERTY("fightbtn", "sprite", get_fight_button, NULL, "The FIGHT button."),
    API_PROPERTY("actbtn", "sprite", get_act_button, NULL, "The ACT button."),
    API_PROPERTY("itembtn", "sprite", get_item_button, NULL, "The ITEM button."),
    API_PROPERTY("mercybtn", "sprite", get_mercy_button, NULL, "The MERCY button."),
    API_METHOD("GetCurrentButton", "() -> string", get_current_button, "FIGHT, ACT, ITEM or MERCY."),
    API_METHOD("UpdateButtons", "()", update_buttons,
               "Selects the current button again, which puts the soul back on it."),
    API_METHOD("EnableButton", "(button: string)", enable_button, "Undoes DisableButton."),
    API_METHOD("DisableButton", "(button: string)", disable_button,
               "Makes the cursor pass over that button."),
    API_METHOD("ResetButtonPosition", "(button: string, resetX: boolean = true, resetY: boolean = true)",
               reset_button_position, "Returns the button to its place."),
    API_METHOD("GetPlayerXPosOnButton", "(button: string) -> float", get_soul_x,
               "How far right of the button's corner the soul sits."),
    API_METHOD("GetPlayerYPosOnButton", "(button: string) -> float", get_soul_y,
               "How far above the button's corner the soul sits."),
    API_METHOD("SetPlayerXPosOnButton", "(button: string, x: float)", set_soul_x,
               "Changes how far right of the button's corner the soul sits."),
    API_METHOD("SetPlayerYPosOnButton", "(button: string, y: float)", set_soul_y,
               "Changes how far above the button's corner the soul sits."),
    API_METHOD("ResetPlayerPosOnButton", "(button: string, resetX: boolean = true, resetY: boolean = true)",
               reset_soul_offset, "Returns the soul's place on the button to (16, 19)."),
    API_METHOD("SetButtonActiveSprite", "(button: string, sprite: image)", set_selected_image,
               "Sets the image that the button shows while selected."),
    API_METHOD("ResetButtonActiveSprite", "(button: string)", reset_selected_image,
               "Undoes SetButtonActiveSprite."),
    {0},
};

const ApiClass ui_class = {
    .name = "UI",
    .class_name = "LuaPlayerUI",
    .doc = "The background, the health row, the buttons and the arena's text.",
    .tables = {part_members, button_members},
    .flags = API_SINCE_066,
};
