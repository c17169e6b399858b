#include "script/api/declarations.h"

#include "battle/ending.h"
#include "script/api/tree_api.h"

// The enemy whose function this is, or NULL with the error set.
static Enemy *own_enemy(ApiCall *call) {
    Enemy *enemy = enemies_find(call->battle, call->script);
    if (!enemy) error_set(call->error, "this enemy has been removed");
    return enemy;
}

static Value set_sprite(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) api_set_image(call, enemy->sprite);
    return value_none();
}

static Value is_active(ApiCall *call) {
    const Enemy *enemy = own_enemy(call);
    return value_boolean(enemy && enemy->is_active);
}

static Value set_active(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) enemy_set_active(call->battle, enemy, arg_bool(call, 0));
    return value_none();
}

static Value kill_enemy(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) ending_kill(call->battle, enemy, arg_bool(call, 0));
    return value_none();
}

static Value spare_enemy(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) ending_spare(call->battle, enemy, arg_bool(call, 0));
    return value_none();
}

static Value remove_enemy(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) enemy_remove(call->battle, enemy);
    return value_none();
}

static Value move(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    Node *node = enemy ? &enemy->sprite->node : NULL;
    if (node) node_move_to_screen(node, vec2_add(node_screen_position(node), arg_vec2(call, 0)));
    return value_none();
}

static Value move_to(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) node_move_to_screen(&enemy->sprite->node, arg_vec2(call, 0));
    return value_none();
}

static Value bind_to_arena(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    EnemyPlace loose = arg_bool(call, 1) ? PLACE_UNDER_ARENA : PLACE_OVER_ARENA;
    if (enemy) enemy_set_place(call->battle, enemy, arg_bool(call, 0) ? PLACE_ON_ARENA : loose);
    return value_none();
}

static Value set_damage(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) enemy->next_damage = arg_int(call, 0);
    return value_none();
}

static Value set_bubble_offset(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) enemy->bubble_offset = arg_vec2(call, 0);
    return value_none();
}

static Value set_damage_offset(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) enemy->damage_offset = arg_vec2(call, 0);
    return value_none();
}

static Value set_slash_offset(ApiCall *call) {
    Enemy *enemy = own_enemy(call);
    if (enemy) enemy->slash_offset = arg_vec2(call, 0);
    return value_none();
}

#define UNLESS_ENCOUNTER_HAS_IT "As in the encounter, and runs only if the encounter has none."

const ApiMember monster_globals[] = {
    API_METHOD("SetSprite", "(name: image)", set_sprite,
               "Changes the enemy's image, keeping its colour and alpha.", .flags = API_ON_SCRIPT_OBJECT),
    API_METHOD("SetActive", "(active: boolean)", set_active,
               "An inactive enemy stays on screen, but is left out of the menus and the dialogue.",
               .flags = API_REENTERS | API_ON_SCRIPT_OBJECT),
    API_METHOD("isActive", "() -> boolean", is_active, "An older form of `isactive`.",
               .flags = API_UNTIL_065),
    API_METHOD("Kill", "(playSound: boolean = true)", kill_enemy,
               "Turns the enemy to dust, earning its xp and gold.",
               .flags = API_REENTERS | API_ON_SCRIPT_OBJECT, .forms = API_FORM(0)),
    API_METHOD("Spare", "(playSound: boolean = true)", spare_enemy, "Lets the enemy go, earning its gold.",
               .flags = API_REENTERS | API_ON_SCRIPT_OBJECT, .forms = API_FORM(0)),
    API_METHOD("Remove", "()", remove_enemy, "Deletes the enemy, with no reward and no victory."),
    API_METHOD("Move", "(dx: float, dy: float)", move, "Shifts the enemy."),
    API_METHOD("MoveTo", "(x: float, y: float)", move_to, "Places the enemy's bottom centre on the screen."),
    API_METHOD(
        "BindToArena", "(bind: boolean, underArena: boolean = false)", bind_to_arena,
        "Whether the enemy moves with the arena's top edge; if not, it is drawn over or under the arena."),
    API_METHOD("SetDamage", "(amount: integer)", set_damage,
               "Fixes the damage of the next attack on this enemy."),
    API_METHOD("SetBubbleOffset", "(x: integer, y: integer)", set_bubble_offset,
               "Shifts the speech bubble, from its next page on."),
    API_METHOD("SetDamageUIOffset", "(x: integer, y: integer)", set_damage_offset,
               "Shifts the damage number and life bar."),
    API_METHOD("SetSliceAnimOffset", "(x: integer, y: integer)", set_slash_offset, "Shifts the slash."),

    API_VARIABLE("sprite", "image", "The enemy's first image."),
    API_VARIABLE("name", "string", "Shown in the menus."),
    API_VARIABLE("check", "string", "What Check says of the enemy."),
    API_VARIABLE("hp", "integer", "Health. Attacks lower it, even below 0."),
    API_VARIABLE("maxhp", "integer?", "What a full life bar stands for; the first `hp` if unset."),
    API_VARIABLE("atk", "integer", "Shown by Check, and nothing more."),
    API_VARIABLE("def", "integer", "Taken from the player's attack."),
    API_VARIABLE("xp", "integer?", "Earned by killing the enemy."),
    API_VARIABLE("gold", "integer?", "Earned by killing or sparing the enemy."),
    API_VARIABLE("commands", "string[]", "The entries of the ACT menu."),
    API_VARIABLE("comments", "string[]", "What RandomEncounterText chooses from."),
    API_VARIABLE("randomdialogue", "string[]?",
                 "One of them is said each turn, unless `currentdialogue` is set."),
    API_VARIABLE("currentdialogue", "string[]|string?",
                 "A table of pages is said once; a string is said every turn."),
    API_VARIABLE("cancheck", "boolean?", "True puts Check first in the ACT menu."),
    API_VARIABLE("canspare", "boolean?", "True lets Spare work on the enemy."),
    API_VARIABLE("unkillable", "boolean?", "True keeps the enemy alive without HP."),
    API_VARIABLE("dialogbubble", "bubble?", "The speech bubble's image; if unset, one is drawn to fit."),
    API_VARIABLE("bubbleside", "string?", "Where a drawn bubble goes: LEFT, RIGHT, UP, DOWN or NONE."),
    API_VARIABLE("bubblewidth", "number?", "The width of a drawn bubble's text, from 16 up."),
    API_VARIABLE("dialogueprefix", "string?", "Put before each page; [effect:rotate] if unset."),
    API_VARIABLE("font", "font?", "The font of the enemy's speech; monster if unset."),
    API_VARIABLE("voice", "voice?", "Replaces the font's voice."),
    API_VARIABLE("defensemisstext", "string?", "Shown for an attack that does no damage; MISS if unset."),
    API_VARIABLE("noattackmisstext", "string?",
                 "Shown when the player lets the cursor run out; MISS if unset."),
    API_VARIABLE("sparecolor", "color?",
                 "The name's colour while the enemy can be spared, from 0 to 1; yellow if unset."),
    API_VARIABLE("sparecolor32", "color?", "The same from 0 to 255, if `sparecolor` is unset."),
    API_VARIABLE("isactive", "boolean",
                 "False once the enemy is killed, spared or set aside. The engine writes it."),
    API_VARIABLE("canmove", "boolean", "Always true; old mods test it before calling Move."),
    API_VARIABLE("monstersprite", "sprite", "The enemy's sprite."),
    API_VARIABLE("bubblesprite", "sprite", "The speech bubble's sprite."),
    API_VARIABLE("textobject", "text", "The text in the speech bubble."),
    API_VARIABLE("posx", "float", "The enemy's distance from the screen's left edge, written each frame."),
    API_VARIABLE("posy", "float", "The enemy's distance from the screen's bottom edge, written each frame."),

    API_EVENT("HandleCustomCommand", "(upperCaseCommand: string)",
              "Runs when an ACT command is chosen. The state stays unless this changes it."),
    API_EVENT("BeforeDamageCalculation", "()", "Runs as the player swings: the moment for SetDamage."),
    API_EVENT("BeforeDamageValues", "(damage: integer)", "Runs after the slash, before `hp` drops."),
    API_EVENT("HandleAttack", "(damage: integer)",
              "Runs after `hp` drops, or with -1 if the player never swung."),
    API_EVENT("OnDeath", "()", "Runs when the enemy is out of HP, in place of Kill."),
    API_EVENT("OnSpare", "()", "Runs when the enemy is spared from the menu, in place of Spare."),
    API_EVENT("EncounterStarting", "()", UNLESS_ENCOUNTER_HAS_IT),
    API_EVENT("EnemyDialogueStarting", "()", UNLESS_ENCOUNTER_HAS_IT),
    API_EVENT("EnemyDialogueEnding", "()", UNLESS_ENCOUNTER_HAS_IT),
    API_EVENT("DefenseEnding", "()", UNLESS_ENCOUNTER_HAS_IT),
    API_EVENT("HandleSpare", "()", UNLESS_ENCOUNTER_HAS_IT),
    API_EVENT("HandleFlee", "(success: boolean)", UNLESS_ENCOUNTER_HAS_IT),
    {0},
};
