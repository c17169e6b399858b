#include "script/api/declarations.h"

#include "base/quirks.h"
#include "battle/attack.h"
#include "battle/player.h"

static Value get_last_enemy_chosen(ApiCall *call) {
    return value_number(call->battle->player->last_enemy_chosen);
}

static Value get_last_hit_multiplier(ApiCall *call) {
    return value_number(call->battle->player->last_hit_multiplier);
}

static Value set_attack_animation(ApiCall *call) {
    attack_set_slash(call->battle->attack, strings_from_value(call->battle, call->args[0]),
                     arg_float(call, 1), arg_string(call, 2));
    return value_none();
}

static Value reset_attack_animation(ApiCall *call) {
    attack_reset_slash(call->battle->attack);
    return value_none();
}

static Value change_target(ApiCall *call) {
    attack_change_target(call->battle, arg_int(call, 0), call->error);
    return value_none();
}

static int damage_from(Value value) {
    return value.type == VALUE_NUMBER ? truncate_to_int(value.number) : DAMAGE_UNSET;
}

static Value force_attack(ApiCall *call) {
    int number = arg_int(call, 0), damage = damage_from(call->args[1]);
    attack_force(call->battle, &number, &damage, 1, call->error);
    return value_none();
}

typedef struct MultiAttack {
    int *numbers, *damages;
    int count;
} MultiAttack;

// The arguments are a damage alone, or the targets and then one damage or one for each. Until CYF 0.6.6, a
// boolean after a list made that the damages.
static bool read_multi_attack(ApiCall *call, MultiAttack *attack) {
    Value targets = call->args[0], damage = call->args[targets.type == VALUE_NUMBER ? 0 : 1];
    if (damage.type == VALUE_BOOLEAN) {
        damage = targets;
        targets = value_nil();
    }
    bool are_listed = targets.type == VALUE_LIST;
    int count = are_listed ? targets.length : enemies_active(call->battle).count;
    if (damage.type == VALUE_LIST && damage.length == 1) damage = damage.items[0];
    if (are_listed && count < 2)
        return error_set(call->error, "an attack on several enemies needs at least two targets");
    if (damage.type == VALUE_LIST && damage.length != count)
        return error_set(call->error, "there are %d damages for %d targets; give one, or one for each",
                         damage.length, count);

    int *numbers = region_alloc(&call->context->scratch, 2 * count * sizeof *numbers);
    *attack = (MultiAttack){numbers, numbers + count, count};
    for (int i = 0; i < count; i++) {
        attack->numbers[i] = are_listed ? truncate_to_int(targets.items[i].number) : i + 1;
        attack->damages[i] = damage_from(damage.type == VALUE_LIST ? damage.items[i] : damage);
    }
    return attack_set_targets(call->battle, attack->numbers, count, call->error);
}

static void preset_damages(Battle *battle, const MultiAttack *attack) {
    for (int i = 0; i < attack->count; i++) {
        Enemy *enemy = enemies_by_number(battle, attack->numbers[i], NULL);
        if (enemy && attack->damages[i] != DAMAGE_UNSET) enemy->next_damage = attack->damages[i];
    }
}

static Value multi_target(ApiCall *call) {
    MultiAttack attack = {0};
    if (!read_multi_attack(call, &attack)) return value_none();
    if (has_quirk(call->context, QUIRK_MULTI_TARGET_SETS_DAMAGE)) preset_damages(call->battle, &attack);
    Value damages = value_list(&call->context->scratch, attack.count);
    for (int i = 0; i < attack.count; i++) damages.items[i] = value_number(attack.damages[i]);
    return damages;
}

static Value force_multi_attack(ApiCall *call) {
    MultiAttack attack = {0};
    if (read_multi_attack(call, &attack))
        attack_force(call->battle, attack.numbers, attack.damages, attack.count, call->error);
    return value_none();
}

static Value check_death(ApiCall *call) {
    call->battle->attack->wants_death_check = true;
    return value_none();
}

const ApiMember player_attack_members[] = {
    API_PROPERTY("lastenemychosen", "integer", get_last_enemy_chosen, NULL,
                 "The number of the enemy last fought or acted on; -1 before then."),
    API_PROPERTY("lasthitmultiplier", "float", get_last_hit_multiplier, NULL,
                 "How well the last attack was aimed, up to 2.2; -1 before then."),
    API_METHOD("SetAttackAnim", "(frames: image[], secondsPerFrame: float = 1/6, prefix: string = \"\")",
               set_attack_animation, "Replaces the slash; an empty table leaves none.", .forms = API_FORM(2)),
    API_METHOD("ResetAttackAnim", "()", reset_attack_animation, "Restores the default slash."),
    API_METHOD("ChangeTarget", "(enemyNumber: integer)", change_target,
               "During ATTACKING, turns the attack on that enemy alone.", .flags = API_REENTERS),
    API_METHOD("ForceAttack", "(enemyNumber: integer, damage: integer?)", force_attack,
               "Strikes an enemy now, with no meter and no check for death.", .flags = API_REENTERS),
    API_METHOD("MultiTarget",
               "(targets: integer[]|integer?, damage: integer[]|integer|boolean?) -> integer[]", multi_target,
               "Aims the next attack at several enemies, by default all. The damages are only returned.",
               .forms = API_FORM(1)),
    API_METHOD("ForceMultiAttack", "(targets: integer[]|integer?, damage: integer[]|integer|boolean?)",
               force_multi_attack,
               "ForceAttack on several enemies, who also become the next attack's targets. A lone number is "
               "the damage.",
               .flags = API_REENTERS, .forms = API_FORM(1)),
    API_METHOD("CheckDeath", "()", check_death,
               "Kills the enemies that are out of HP, at the end of this frame or after the wave."),
    {0},
};
