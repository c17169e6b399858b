#include "battle/enemies.h"

#include "base/containers.h"
#include "base/quirks.h"
#include "battle/arena.h"
#include "battle/box.h"
#include "battle/builtin.h"

static void free_each(Enemy **list) {
    FOR_EACH (enemy, list) mem_free(*enemy);
    arrfree(list);
}

void enemies_free(Enemies *enemies) {
    free_each(enemies->all);
    free_each(enemies->removed);
    arrfree(enemies->unreleased);
}

// Making

static void build(Battle *battle, Enemy *enemy, Vec2 position) {
    enemy->sprite = builtin_sprite(battle, battle->arena->enemy_stand, "empty");
    sprite_set_role(enemy->sprite, ROLE_ENEMY);
    builtin_place(&enemy->sprite->node, BOTTOM_CENTRE, BOTTOM_CENTRE, position);

    enemy->bubble = builtin_sprite(battle, &enemy->sprite->node, "empty");
    enemy->bubble->is_blank = true;
    node_set_pivot(&enemy->bubble->node, TOP_LEFT);
    enemy->speech = builtin_text(battle, TEXT_SPEECH, &enemy->bubble->node, TOP_LEFT, (Vec2){0, 0});
    Text *text = texts_find(battle->texts, enemy->speech);
    if (text) text_set_script(text, enemy->script);
}

static void publish_parts(Battle *battle, Enemy *enemy) {
    enemy_set_active(battle, enemy, true);
    variable_set(battle, enemy->script, "canmove", value_boolean(true));
    variable_set(battle, enemy->script, "monstersprite", sprite_value(enemy->sprite));
    variable_set(battle, enemy->script, "bubblesprite", sprite_value(enemy->bubble));
    variable_set(battle, enemy->script, "textobject", value_object(OBJECT_TEXT, enemy->speech));
}

static void apply_sprite(Battle *battle, Enemy *enemy) {
    const char *image = variable_string(battle, enemy->script, "sprite", NULL);
    Error error = {0};
    if (!image)
        variable_fail(battle, enemy->script, "sprite", "the name of an image");
    else if (!sprite_set_image(enemy->sprite, image, &error))
        variable_fail_with(battle, enemy->script, "sprite", &error);
}

static ScriptId create_script(Battle *battle, const char *name) {
    return battle->context->scripts->create(battle->context->scripts, SCRIPT_MONSTER, name);
}

// Returns the script, or 0 if it fails.
static ScriptId start_enemy(Battle *battle, ScriptId script, Vec2 position) {
    Scripts *scripts = battle->context->scripts;
    if (!script) return 0;
    Enemy *enemy = NEW(Enemy);
    *enemy = (Enemy){.script = script, .next_damage = DAMAGE_UNSET};
    arrput(battle->enemies->all, enemy);
    build(battle, enemy, position);
    publish_parts(battle, enemy);
    if (!scripts->run(scripts, script)) return 0;

    apply_sprite(battle, enemy);
    if (variable_int(battle, script, "maxhp") == 0)
        variable_set(battle, script, "maxhp", value_number(enemy_hp(battle, enemy)));
    return battle->context->log.failed ? 0 : script;
}

ScriptId enemies_add(Battle *battle, const char *name, Vec2 position) {
    return start_enemy(battle, create_script(battle, name), position);
}

// Without `enemypositions` there is room for one enemy, in the middle.
static Value read_positions(Battle *battle, int count) {
    Value positions = variable_get(battle, ENCOUNTER_SCRIPT, "enemypositions");
    if (positions.type != VALUE_LIST) {
        positions = value_list(&battle->context->scratch, 1);
        positions.items[0] = value_list(&battle->context->scratch, 0);
    }
    for (int i = 0; i < count; i++)
        if (i >= positions.length || positions.items[i].type != VALUE_LIST)
            variable_fail(battle, ENCOUNTER_SCRIPT, "enemypositions",
                          "a table with an {x, y} for each enemy");
    return positions;
}

static void list_enemy(Battle *battle, Value list, int index, ScriptId script) {
    Scripts *scripts = battle->context->scripts;
    list.items[index] = value_script(script);
    scripts->set_item(scripts, ENCOUNTER_SCRIPT, "enemies", index + 1, list.items[index]);
}

void enemies_load(Battle *battle) {
    Value list = variable_get(battle, ENCOUNTER_SCRIPT, "enemies");
    if (!is_list_of_strings(list)) {
        variable_fail(battle, ENCOUNTER_SCRIPT, "enemies", "a table that holds only the names of monsters");
        return;
    }
    Value positions = read_positions(battle, list.length);
    const Log *log = &battle->context->log;
    bool lists_first = has_quirk(battle->context, QUIRK_ENEMIES_LISTED_FIRST);
    for (int i = 0; lists_first && i < list.length && !log->failed; i++)
        list_enemy(battle, list, i, create_script(battle, list.items[i].string));
    for (int i = 0; i < list.length && !log->failed; i++) {
        ScriptId script =
            lists_first ? list.items[i].handle.slot : create_script(battle, list.items[i].string);
        list_enemy(battle, list, i, start_enemy(battle, script, vec2_from_list(positions.items[i])));
    }
    variable_set(battle, ENCOUNTER_SCRIPT, "enemies", list);
}

// Finding

static EnemyList copy_list(const Battle *battle, bool only_active) {
    Enemy **all = battle->enemies->all;
    EnemyList list = {region_alloc(&battle->context->scratch, arrlen(all) * sizeof *all), 0};
    FOR_EACH (enemy, all)
        if ((*enemy)->is_active || !only_active) list.items[list.count++] = *enemy;
    return list;
}

EnemyList enemies_all(const Battle *battle) {
    return copy_list(battle, false);
}

EnemyList enemies_active(const Battle *battle) {
    return copy_list(battle, true);
}

static Enemy *find_in(Enemy **list, ScriptId script) {
    FOR_EACH (enemy, list)
        if ((*enemy)->script == script) return *enemy;
    return NULL;
}

Enemy *enemies_find(const Battle *battle, ScriptId script) {
    Enemy *enemy = find_in(battle->enemies->all, script);
    return enemy ? enemy : find_in(battle->enemies->removed, script);
}

Enemy *enemies_by_number(const Battle *battle, int number, Error *error) {
    EnemyList active = enemies_active(battle);
    if (number >= 1 && number <= active.count) return active.items[number - 1];
    error_set(error, "there is no enemy number %d among the %d active", number, active.count);
    return NULL;
}

Enemy *enemies_selected(const Battle *battle) {
    Enemy *enemy = enemies_by_number(battle, battle->enemies->selected + 1, NULL);
    return enemy ? enemy : enemies_by_number(battle, 1, NULL);
}

// Their scripts

void enemies_publish_positions(Battle *battle) {
    FOR_EACH (enemy, battle->enemies->all) {
        Vec2 position = node_screen_position(&(*enemy)->sprite->node);
        variable_set(battle, (*enemy)->script, "posx", value_number(position.x));
        variable_set(battle, (*enemy)->script, "posy", value_number(position.y));
    }
}

bool enemies_broadcast(Battle *battle, const char *event, const Value *arguments, int count) {
    if (event_fire_with(battle, ENCOUNTER_SCRIPT, event, arguments, count)) return true;
    EnemyList all = enemies_all(battle);
    bool was_handled = false;
    for (int i = 0; i < all.count; i++)
        if (!all.items[i]->is_removed)
            was_handled |= event_fire_with(battle, all.items[i]->script, event, arguments, count);
    return was_handled;
}

const char *enemies_random_comment(Battle *battle) {
    EnemyList active = enemies_active(battle);
    if (active.count == 0) return "";
    ScriptId script = active.items[random_below(&battle->context->random, active.count)]->script;
    Strings comments = variable_optional_strings(battle, script, "comments");
    return comments.count > 0 ? strings_pick(battle, comments) : "";
}

const char *enemy_name(const Battle *battle, const Enemy *enemy) {
    return variable_string(battle, enemy->script, "name", "");
}

// In Unitale the maximum follows the highest HP that the engine has seen.
int enemy_hp(const Battle *battle, const Enemy *enemy) {
    int hp = variable_int(battle, enemy->script, "hp");
    if (has_quirk(battle->context, QUIRK_MAX_HP_FOLLOWS_HP) &&
        hp > variable_int(battle, enemy->script, "maxhp"))
        variable_set(battle, enemy->script, "maxhp", value_number(hp));
    return hp;
}

float enemy_share_of_max(const Battle *battle, const Enemy *enemy, double hp) {
    return clamp_float((float)(hp / variable_int(battle, enemy->script, "maxhp")), 0, 1);
}

// Changing

void enemy_set_active(Battle *battle, Enemy *enemy, bool active) {
    enemy->is_active = active && !enemy->is_removed;
    variable_set(battle, enemy->script, "isactive", value_boolean(active));
}

// Enemies in one place are drawn in the order in which they were made.
static void place_below_newer(Battle *battle, Enemy *enemy) {
    FOR_EACH (other, battle->enemies->all) {
        Node *node = &(*other)->sprite->node;
        if ((*other)->script > enemy->script && (*other)->place == enemy->place &&
            node->parent == enemy->sprite->node.parent) {
            node_place_beside(&enemy->sprite->node, node, false);
            return;
        }
    }
}

void enemy_set_place(Battle *battle, Enemy *enemy, EnemyPlace place) {
    Node *node = &enemy->sprite->node;
    enemy->place = place;
    node_set_parent(node, place == PLACE_ON_ARENA ? battle->arena->enemy_stand
                                                  : layers_slot(battle->scene, SLOT_ARENA));
    if (place == PLACE_UNDER_ARENA)
        node_place_beside(node, &battle->arena->border->node, false);
    else
        node_send_to_top(node);
    place_below_newer(battle, enemy);
}

void enemy_remove(Battle *battle, Enemy *enemy) {
    Enemies *enemies = battle->enemies;
    if (enemy->is_removed) return;
    int index = 0;
    while (enemies->all[index] != enemy) index++;
    arrdel(enemies->all, index);
    arrput(enemies->removed, enemy);
    enemy->is_removed = true;
    enemy->is_active = enemy->is_speaking = false;
    node_remove(&enemy->sprite->node);
}

// A dialog may still call the functions of a monster that was removed while it spoke.
static void release_scripts(Battle *battle) {
    Scripts *scripts = battle->context->scripts;
    ScriptId *unreleased = battle->enemies->unreleased;
    for (ptrdiff_t i = arrlen(unreleased) - 1; i >= 0; i--) {
        const Text *dialog = box_text(battle);
        if (dialog && text_script(dialog) == unreleased[i]) continue;
        scripts->release(scripts, unreleased[i]);
        arrdelswap(unreleased, i);
    }
}

void enemies_collect(Battle *battle) {
    FOR_EACH (enemy, battle->enemies->removed) {
        builtin_remove_text(battle, (*enemy)->speech);
        sprite_destroy((*enemy)->bubble);
        sprite_destroy((*enemy)->sprite);
        arrput(battle->enemies->unreleased, (*enemy)->script);
        mem_free(*enemy);
    }
    arrclear(battle->enemies->removed);
    release_scripts(battle);
}
