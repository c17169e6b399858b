#include "testing/reading.h"

#include "base/containers.h"
#include "base/json.h"
#include "base/terminal.h"
#include "base/utf8.h"
#include "battle/arena.h"
#include "battle/inventory.h"
#include "battle/observe.h"
#include "battle/waves.h"
#include "files/files.h"
#include "scene/bullet.h"
#include "scene/scene.h"
#include "session/report.h"
#include "testing/saved_data.h"
#include "text/text.h"

// Scripts

static bool is_from_file(const Session *session, ScriptId script, ScriptKind kind, const char *name) {
    const File *file = files_find_script(session->files, kind, name, NULL);
    Scripts *scripts = session->context->scripts;
    return file && strcmp(file->short_path, scripts->file(scripts, script)) == 0;
}

static ScriptId find_named_script(const Session *session, const char *name) {
    const Battle *battle = session->battle;
    if (utf8_equal_ignoring_case(name, "encounter")) return ENCOUNTER_SCRIPT;
    for (int i = 0; i < battle_enemy_count(battle); i++) {
        EnemyFacts enemy = battle_enemy_facts(battle, i);
        if (utf8_equal_ignoring_case(enemy.name, name) ||
            is_from_file(session, enemy.script, SCRIPT_MONSTER, name))
            return enemy.script;
    }
    FOR_EACH (wave, battle->waves->scripts)
        if (strcmp(name, "wave") == 0 || is_from_file(session, *wave, SCRIPT_WAVE, name)) return *wave;
    return 0;
}

ScriptId find_script(const TestRun *run, const cJSON *wanted, Error *error) {
    const Battle *battle = run->session->battle;
    if (cJSON_IsString(wanted)) {
        ScriptId script = find_named_script(run->session, wanted->valuestring);
        if (!script) error_set(error, "no monster or running wave is called \"%s\"", wanted->valuestring);
        return script;
    }
    if (!cJSON_IsNumber(wanted)) return ENCOUNTER_SCRIPT;
    if (wanted->valueint >= 1 && wanted->valueint <= battle_enemy_count(battle))
        return battle_enemy_facts(battle, wanted->valueint - 1).script;
    error_set(error, "there is no monster %d; the battle has %d", wanted->valueint,
              battle_enemy_count(battle));
    return 0;
}

static void get(TestRun *run, TestCall *call) {
    ScriptId script = find_script(run, call_argument(call, 1), &call->error);
    if (script) test_call_return_variable(call, run->session->host, script, call_text(call, 0));
}

static void saves(TestRun *run, TestCall *call) {
    call->result = saved_data_globals(run->session->saves);
}

// The battle

static void state(TestRun *run, TestCall *call) {
    call->result = cJSON_CreateString(battle_state_name(run->session->battle));
}

static void outcome(TestRun *run, TestCall *call) {
    call->result = cJSON_CreateString(session_outcome(run->session));
}

static void frame(TestRun *run, TestCall *call) {
    call->result = cJSON_CreateNumber(session_frame(run->session));
}

static void waves(TestRun *run, TestCall *call) {
    call->result = json_texts(battle_waves_seen(run->session->battle));
}

static void menu(TestRun *run, TestCall *call) {
    call->result = json_texts(battle_menu_facts(run->session->battle).labels);
}

static void add_pair(cJSON *json, const char *first, const char *second, Vec2 pair) {
    cJSON_AddNumberToObject(json, first, pair.x);
    cJSON_AddNumberToObject(json, second, pair.y);
}

// As in the mod API, x and y are from the arena's centre.
static void add_places(cJSON *json, const Battle *battle, Vec2 on_screen) {
    add_pair(json, "x", "y", vec2_sub(on_screen, arena_centre(battle->arena)));
    add_pair(json, "absx", "absy", on_screen);
}

static cJSON *add_record(TestCall *call) {
    cJSON *record = cJSON_CreateObject();
    cJSON_AddItemToArray(call->result, record);
    return record;
}

static void player(TestRun *run, TestCall *call) {
    const Battle *battle = run->session->battle;
    PlayerFacts facts = battle_player_facts(battle);
    cJSON *json = call->result = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", facts.name);
    cJSON_AddNumberToObject(json, "hp", facts.hp);
    cJSON_AddNumberToObject(json, "maxhp", facts.max_hp);
    cJSON_AddNumberToObject(json, "lv", facts.level);
    cJSON_AddNumberToObject(json, "hits", facts.hits);
    add_places(json, battle, facts.position);
    cJSON *items = cJSON_AddArrayToObject(json, "items");
    for (int i = 0; i < battle->inventory->count; i++)
        cJSON_AddItemToArray(items, json_text(battle->inventory->slots[i].name));
}

static void enemies(TestRun *run, TestCall *call) {
    call->result = cJSON_CreateArray();
    for (int i = 0; i < battle_enemy_count(run->session->battle); i++) {
        EnemyFacts facts = battle_enemy_facts(run->session->battle, i);
        cJSON *json = add_record(call);
        cJSON_AddItemToObject(json, "name", json_text(facts.name));
        cJSON_AddItemToObject(json, "sprite", json_text(facts.sprite));
        cJSON_AddNumberToObject(json, "hp", facts.hp);
        cJSON_AddNumberToObject(json, "maxhp", facts.max_hp);
        cJSON_AddBoolToObject(json, "isactive", facts.is_active);
        cJSON_AddBoolToObject(json, "canspare", facts.can_spare);
    }
}

static void arena(TestRun *run, TestCall *call) {
    const Arena *box = run->session->battle->arena;
    call->result = cJSON_CreateObject();
    add_pair(call->result, "x", "y", box->position);
    add_pair(call->result, "width", "height", box->size);
}

// The screen

static bool is_shown(const Node *node) {
    const Node *required = node->scene->only_drawn;
    for (; node; node = node->parent) {
        if (node->is_hidden || !node_is_alive(node)) return false;
        if (node == required) required = NULL;
    }
    return !required;
}

static bool is_wanted(const Sprite *sprite, const char *name) {
    return sprite->image_name && sprite->image_name[0] &&
           (!name || utf8_equal_ignoring_case(sprite->image_name, name));
}

static void add_look(cJSON *json, const Sprite *sprite) {
    add_pair(json, "width", "height", sprite->node.size);
    cJSON_AddNumberToObject(json, "rotation", sprite->rotation);
    cJSON_AddNumberToObject(json, "alpha", sprite->color.a);
    cJSON_AddBoolToObject(json, "visible",
                          is_shown(&sprite->node) && !sprite->is_blank && sprite->color.a > 0);
}

static void sprites(TestRun *run, TestCall *call) {
    const Scene *scene = run->session->battle->scene;
    call->result = cJSON_CreateArray();
    for (const Sprite *sprite = NULL; (sprite = scene_next_sprite(scene, sprite));) {
        if (sprite->role == ROLE_LETTER || !is_wanted(sprite, call_text(call, 0))) continue;
        cJSON *json = add_record(call);
        cJSON_AddStringToObject(json, "name", sprite->image_name);
        add_pair(json, "x", "y", node_offset(&sprite->node));
        add_pair(json, "absx", "absy", node_screen_position(&sprite->node));
        add_look(json, sprite);
    }
}

static void bullets(TestRun *run, TestCall *call) {
    const Battle *battle = run->session->battle;
    call->result = cJSON_CreateArray();
    for (const Sprite *sprite = NULL; (sprite = scene_next_sprite(battle->scene, sprite));) {
        if (!sprite->bullet || !bullet_is_alive(sprite->bullet) || !is_wanted(sprite, call_text(call, 0)))
            continue;
        cJSON *json = add_record(call);
        cJSON_AddStringToObject(json, "name", sprite->image_name);
        add_places(json, battle, bullet_position(battle->scene, sprite->bullet));
        add_look(json, sprite);
    }
}

// Where a line wraps is no concern of a test, so each run of blanks becomes one space.
static void add_as_line(Buffer *out, const char *text) {
    static const char blanks[] = " \t\r\n";
    for (char separator = '\n'; *(text += strspn(text, blanks)); separator = ' ') {
        if (out->length) buffer_add_char(out, separator);
        buffer_append(out, text, strcspn(text, blanks));
        text += strcspn(text, blanks);
    }
}

static void text(TestRun *run, TestCall *call) {
    Buffer all = {0}, one = {0};
    const Text *shown;
    for (int at = 0; (shown = texts_next(run->session->battle->texts, &at));) {
        buffer_truncate(&one, 0);
        if (text_is_active(shown) && is_shown(text_node(shown))) text_add_visible(shown, &one);
        add_as_line(&all, buffer_text(&one));
    }
    call->result = cJSON_CreateString(buffer_text(&all));
    buffer_free(&all);
    buffer_free(&one);
}

// What has been heard and said

static void sounds(TestRun *run, TestCall *call) {
    static const char *const kinds[] = {
        [CLIP_MUSIC] = "music", [CLIP_SOUND] = "sound", [CLIP_VOICE] = "voice"};
    const char *wanted = call_text(call, 0);
    ClipKind kind = 0;
    while (wanted && kind < CLIP_KIND_COUNT && strcmp(kinds[kind], wanted) != 0) kind++;
    if (kind == CLIP_KIND_COUNT) error_set(&call->error, "the kinds of sound are music, sound and voice");
    test_run_collect_cues(run);
    call->result = cJSON_CreateArray();
    FOR_EACH (cue, run->cues)
        if (wanted ? clip_kind(cue->clip) == kind : clip_kind(cue->clip) != CLIP_VOICE)
            cJSON_AddItemToArray(call->result, cJSON_CreateString(clip_name(cue->clip)));
}

static void return_log(const TestRun *run, TestCall *call, LogKind kind) {
    call->result = cJSON_CreateArray();
    FOR_EACH (line, run->session->context->log.lines)
        if (line->kind == kind) cJSON_AddItemToArray(call->result, cJSON_CreateString(line->text));
}

static void debug(TestRun *run, TestCall *call) {
    return_log(run, call, LOG_DEBUG);
}

static void warnings(TestRun *run, TestCall *call) {
    return_log(run, call, LOG_WARNING);
}

#define PLACES "x: number, y: number, absx: number, absy: number"
#define PICTURES                                                                                             \
    "{name: string, " PLACES                                                                                 \
    ", width: number, height: number, rotation: number, alpha: number, visible: boolean}[]"

const TestMethod reading_methods[] = {
    {"state", state, {{0}}, "string", "As GetCurrentState gives it."},
    {"outcome",
     outcome,
     {{0}},
     "\"running\"|\"won\"|\"fled\"|\"died\"|\"done\"",
     "Set as soon as it is decided."},
    {"frame", frame, {{0}}, "integer", "How many frames have run."},
    {"get",
     get,
     {{"variable", "string"}, {"script", "string|integer?"}},
     "any",
     "A deep copy of a global variable of the encounter, a monster or a wave."},
    {"saves", saves, {{0}}, "{almighty: table, real: table}", "The AlMightyGlobals and RealGlobals."},
    {"player",
     player,
     {{0}},
     "{name: string, hp: number, maxhp: integer, lv: integer, hits: integer, " PLACES ", items: string[]}",
     "The player and the soul."},
    {"enemies",
     enemies,
     {{0}},
     "{name: string, sprite: string, hp: integer, maxhp: integer, isactive: boolean, canspare: boolean}[]",
     "The monsters, active or not."},
    {"arena",
     arena,
     {{0}},
     "{x: number, y: number, width: number, height: number}",
     "Where the arena is now."},
    {"menu", menu, {{0}}, "string[]", "The labels of the open menu."},
    {"waves", waves, {{0}}, "string[]", "The waves so far, each once."},
    {"text", text, {{0}}, "string", "What has been typed on screen, each text on one line."},
    {"sprites",
     sprites,
     {{"name", "string?"}},
     PICTURES,
     "All sprites, or those with this image, back to front."},
    {"bullets", bullets, {{"name", "string?"}}, PICTURES, "Likewise the bullets."},
    {"sounds",
     sounds,
     {{"kind", "string?"}},
     "string[]",
     "The names of the sounds and music played so far; or only of \"sound\", \"music\" or \"voice\"."},
    {"debug", debug, {{0}}, "string[]", "The DEBUG lines so far."},
    {"warnings", warnings, {{0}}, "string[]", "The warnings so far."},
    {0},
};
