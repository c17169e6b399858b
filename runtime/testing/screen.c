#include "testing/screen.h"

#include "battle/states.h"
#include "scene/scene.h"
#include "text/text.h"

enum { STRIKING_DISTANCE = 10 }; // pixels from the attack target's centre

bool screen_shows(const Node *node) {
    const Node *required = node->scene->only_drawn;
    for (; node; node = node->parent) {
        if (node->is_hidden || !node_is_alive(node)) return false;
        if (node == required) required = NULL;
    }
    return !required;
}

// ---- Menus ----

// The library draws the box on a layer of its own: a text for each option, one below another, and then a
// heart.
static const Node *find_select_heart(Scene *scene) {
    const Node *layer = layers_find(scene, "TheaterInterface");
    for (const Node *node = layer ? layer->last_child : NULL; node; node = node->previous) {
        const Sprite *sprite = node_as_sprite(node);
        if (sprite && screen_shows(node) && strcmp(sprite->image_name, "ut-heart") == 0) return node;
    }
    return NULL;
}

static char *label_of(const Battle *battle, const Node *node) {
    Buffer label = {0};
    const Text *text = texts_find(battle->texts, node->text);
    if (text) text_add_visible(text, &label);
    return buffer_take(&label);
}

// The caption and the options' notes are among those texts, but start elsewhere.
static ScreenMenu read_select_box(const Battle *battle, const Node *heart) {
    ScreenMenu menu = {.facts = {.columns = 1, .is_ready = true}};
    Vec2 pointer = node_screen_position(heart);
    int below_cursor = 0;
    for (const Node *node = heart->previous; node && node->kind == NODE_TEXT; node = node->previous) {
        Vec2 place = node_screen_position(node);
        if (place.x != node_screen_position(heart->previous).x) continue;
        below_cursor += place.y < pointer.y; // which counts its own option, whose baseline is under the heart
        arrins(menu.box_labels, 0, label_of(battle, node));
    }
    menu.facts.labels = menu.box_labels;
    menu.facts.page_size = (int)arrlen(menu.box_labels);
    menu.facts.cursor = menu.facts.page_size - max_int(below_cursor, 1);
    return menu;
}

ScreenMenu screen_menu_read(const Battle *battle) {
    const Node *heart = find_select_heart(battle->scene);
    ScreenMenu menu = heart ? read_select_box(battle, heart) : (ScreenMenu){0};
    if (!menu.box_labels) menu.facts = battle_menu_facts(battle);
    return menu;
}

void screen_menu_free(ScreenMenu *menu) {
    strings_free(menu->box_labels);
    *menu = (ScreenMenu){0};
}

Button screen_menu_button(const MenuFacts *menu, int entry) {
    if (entry == menu->cursor) return BUTTON_CONFIRM;
    int below = entry - entry % menu->columns + menu->cursor % menu->columns;
    bool is_same_page = menu->cursor / menu->page_size == entry / menu->page_size;
    return is_same_page && below != menu->cursor && below < arrlen(menu->labels) ? BUTTON_DOWN : BUTTON_RIGHT;
}

FrameInput screen_hurry(const Battle *battle, int interval) {
    FrameInput input = {0};
    float cursor;
    int frame = battle->context->clock.frame;
    bool is_playing = battle_menu_facts(battle).labels || state_is(battle, STATE_DEFENDING);
    bool is_reading = !is_playing || battle_is_game_over(battle);
    if (battle_attack_cursor(battle, &cursor)) {
        if (cursor <= STRIKING_DISTANCE && !input_down(battle->input, BUTTON_CONFIRM))
            input_press_button(battle->input, BUTTON_CONFIRM, &input);
    } else if (is_reading && frame % interval == 0) {
        input_press_button(battle->input, frame / interval % 2 ? BUTTON_CONFIRM : BUTTON_CANCEL, &input);
    }
    return input;
}
