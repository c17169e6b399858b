#include "script/api/declarations.h"

#include "battle/arena.h"
#include "battle/player.h"
#include "battle/soul.h"
#include "battle/states.h"

// The soul

static Value get_absx(ApiCall *call) {
    return value_number(soul_position(call->battle->soul).x);
}

static Value get_absy(ApiCall *call) {
    return value_number(soul_position(call->battle->soul).y);
}

static Value get_x(ApiCall *call) {
    return value_number(soul_position(call->battle->soul).x - arena_centre(call->battle->arena).x);
}

static Value get_y(ApiCall *call) {
    return value_number(soul_position(call->battle->soul).y - arena_centre(call->battle->arena).y);
}

static Value get_sprite(ApiCall *call) {
    return sprite_value(call->battle->soul->sprite);
}

static Value get_speed(ApiCall *call) {
    return value_number(call->battle->soul->speed);
}

static Value set_speed(ApiCall *call) {
    call->battle->soul->speed = arg_float(call, 0);
    return value_none();
}

static Value is_hurting(ApiCall *call) {
    return value_boolean(call->battle->soul->invulnerable_for > 0);
}

static Value is_moving(ApiCall *call) {
    return value_boolean(call->battle->soul->is_moving);
}

static Value move_from(ApiCall *call, Vec2 origin) {
    soul_place(call->battle, vec2_add(origin, arg_vec2(call, 0)), arg_bool(call, 2));
    return value_none();
}

static Value move(ApiCall *call) {
    return move_from(call, soul_position(call->battle->soul));
}

static Value move_to(ApiCall *call) {
    return move_from(call, arena_centre(call->battle->arena));
}

static Value move_to_abs(ApiCall *call) {
    return move_from(call, (Vec2){0, 0});
}

static Value set_control_override(ApiCall *call) {
    if (state_is(call->battle, STATE_DEFENDING)) soul_set_steerable(call->battle->soul, !arg_bool(call, 0));
    return value_none();
}

static const ApiMember soul_members[] = {
    API_PROPERTY("x", "float", get_x, NULL, "The soul's distance right of the arena's centre."),
    API_PROPERTY("y", "float", get_y, NULL, "The soul's distance above the arena's centre."),
    API_PROPERTY("absx", "float", get_absx, NULL, "The soul's distance from the screen's left edge."),
    API_PROPERTY("absy", "float", get_absy, NULL, "The soul's distance from the screen's bottom edge."),
    API_PROPERTY("sprite", "sprite", get_sprite, NULL, "The soul's sprite."),
    API_PROPERTY("speed", "float", get_speed, set_speed, "Pixels a second on each axis; 120 at first."),
    API_PROPERTY("isHurting", "boolean", is_hurting, NULL, "True while the player is invulnerable."),
    API_PROPERTY("ishurting", "boolean", is_hurting, NULL, "The same as isHurting."),
    API_PROPERTY("isMoving", "boolean", is_moving, NULL,
                 "Whether the keys or the arena last moved the soul; a script's moves do not count."),
    API_PROPERTY("ismoving", "boolean", is_moving, NULL, "The same as isMoving."),
    API_METHOD("Move", "(dx: float, dy: float, ignoreWalls: boolean = false)", move, "Shifts the soul."),
    API_METHOD("MoveTo", "(x: float, y: float, ignoreWalls: boolean = false)", move_to,
               "Places the soul, from the arena's centre."),
    API_METHOD("MoveToAbs", "(x: float, y: float, ignoreWalls: boolean = false)", move_to_abs,
               "Places the soul on the screen."),
    API_METHOD("SetControlOverride", "(override: boolean)", set_control_override,
               "During a wave, stops the keys and the walls from moving the soul."),
    {0},
};

// Health

static Value get_hp(ApiCall *call) {
    return value_number(call->battle->player->hp);
}

static Value set_hp(ApiCall *call) {
    player_set_hp(call->battle, arg_float(call, 0));
    return value_none();
}

static Value force_hp(ApiCall *call) {
    player_force_hp(call->battle, arg_float(call, 0));
    return value_none();
}

static Value get_max_hp(ApiCall *call) {
    return value_number(player_max_hp(call->battle->player));
}

static Value set_max_hp(ApiCall *call) {
    player_change_max_hp(call->battle, (MaxHpChange){.max_hp = arg_int(call, 0), .is_silent = true});
    return value_none();
}

static Value get_max_hp_shift(ApiCall *call) {
    return value_number(call->battle->player->max_hp_shift);
}

static Value set_max_hp_shift(ApiCall *call) {
    double start = arg_bool(call, 2) ? 0 : player_max_hp(call->battle->player);
    player_change_max_hp(call->battle, (MaxHpChange){.max_hp = truncate_to_int(start + arg_int(call, 0)),
                                                     .invulnerability = arg_float(call, 1),
                                                     .heals = arg_bool(call, 3),
                                                     .is_silent = !arg_bool(call, 4)});
    return value_none();
}

static Value hurt(ApiCall *call) {
    player_hurt(call->battle, (Hurt){.damage = arg_float(call, 0),
                                     .invulnerability = arg_float(call, 1),
                                     .ignores_defense = arg_bool(call, 2),
                                     .is_silent = !arg_bool(call, 3)});
    return value_none();
}

static Value heal(ApiCall *call) {
    player_heal(call->battle, arg_float(call, 0));
    return value_none();
}

#define MAX_HP_SHIFT_SIGNATURE                                                                               \
    "(amount: integer, invulSeconds: float = 1.7, set: boolean = false, canHeal: boolean = false, "          \
    "playSound: boolean = true)"

static const ApiMember health_members[] = {
    API_PROPERTY("hp", "float", get_hp, set_hp, "Health. Writing it stops at maxhp, and 0 kills.",
                 .flags = API_REENTERS),
    API_PROPERTY("maxhp", "integer", get_max_hp, set_max_hp, "The most health, up to 999.",
                 .flags = API_REENTERS),
    API_PROPERTY("MaxHPShift", "integer", get_max_hp_shift, NULL,
                 "How far maxhp is from what the level gives."),
    API_PROPERTY("maxhpshift", "integer", get_max_hp_shift, NULL, "The same as MaxHPShift."),
    API_METHOD(
        "Hurt",
        "(damage: float, invulSeconds: float = 1.7, ignoreDef: boolean = false, playSound: boolean = true)",
        hurt, "Takes health unless the player is invulnerable; a negative time hurts even then.",
        .flags = API_REENTERS, .forms = API_FORM(3)),
    API_METHOD("Heal", "(amount: float)", heal, "Restores health, up to maxhp.", .flags = API_REENTERS),
    API_METHOD("ForceHP", "(hp: float)", force_hp, "Sets health, even above maxhp.", .flags = API_REENTERS),
    API_METHOD("SetMaxHPShift", MAX_HP_SHIFT_SIGNATURE, set_max_hp_shift,
               "Adds to maxhp, or sets it. A loss makes the player invulnerable.", .flags = API_REENTERS,
               .forms = API_FORM(4)),
    API_METHOD("setMaxHPShift", MAX_HP_SHIFT_SIGNATURE, set_max_hp_shift, "The same as SetMaxHPShift.",
               .flags = API_REENTERS, .forms = API_FORM(4)),
    {0},
};

// Statistics

static Value get_name(ApiCall *call) {
    return value_string(call->battle->player->name);
}

static Value set_name(ApiCall *call) {
    player_set_name(call->battle, arg_string(call, 0));
    return value_none();
}

static Value get_level(ApiCall *call) {
    return value_number(call->battle->player->level);
}

static Value set_level(ApiCall *call) {
    player_set_level(call->battle, arg_int(call, 0));
    return value_none();
}

static Value get_attack(ApiCall *call) {
    return value_number(call->battle->player->attack);
}

static Value set_attack(ApiCall *call) {
    call->battle->player->attack = arg_int(call, 0);
    return value_none();
}

static Value get_defense(ApiCall *call) {
    return value_number(call->battle->player->defense);
}

static Value set_defense(ApiCall *call) {
    call->battle->player->defense = arg_int(call, 0);
    return value_none();
}

static Value get_weapon(ApiCall *call) {
    return value_string(call->battle->player->weapon.name);
}

static Value get_weapon_bonus(ApiCall *call) {
    return value_number(call->battle->player->weapon.bonus);
}

static Value get_armor(ApiCall *call) {
    return value_string(call->battle->player->armor.name);
}

static Value get_armor_bonus(ApiCall *call) {
    return value_number(call->battle->player->armor.bonus);
}

static Value reset_stats(ApiCall *call) {
    player_reset_stats(call->battle, arg_bool(call, 0), arg_bool(call, 1), arg_bool(call, 2));
    return value_none();
}

static const ApiMember statistic_members[] = {
    API_PROPERTY("name", "string", get_name, set_name, "Cut to nine characters.", .flags = API_REENTERS),
    API_PROPERTY("lv", "integer", get_level, set_level,
                 "From 1 to 99. A change resets atk, def and the level's share of maxhp.",
                 .flags = API_REENTERS),
    API_PROPERTY("atk", "integer", get_attack, set_attack, "Attack, without the weapon."),
    API_PROPERTY("def", "integer", get_defense, set_defense,
                 "Defense, without the armor. See AllowPlayerDef."),
    API_PROPERTY("weapon", "string", get_weapon, NULL, "The weapon's name."),
    API_PROPERTY("weaponatk", "integer", get_weapon_bonus, NULL, "What the weapon adds to atk."),
    API_PROPERTY("armor", "string", get_armor, NULL, "The armor's name."),
    API_PROPERTY("armordef", "integer", get_armor_bonus, NULL, "What the armor adds to def."),
    API_METHOD("ResetStats", "(maxhp: boolean = true, atk: boolean = true, def: boolean = true)", reset_stats,
               "Returns each chosen one to what the level gives.", .flags = API_REENTERS),
    {0},
};

const ApiClass player_class = {
    .name = "Player",
    .class_name = "LuaPlayerStatus",
    .doc = "The player: the soul, health, statistics and attacks.",
    .tables = {soul_members, health_members, statistic_members, player_attack_members},
};
