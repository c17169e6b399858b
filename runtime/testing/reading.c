#include "testing/reading.h"

#include "base/containers.h"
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
#include "testing/screen.h"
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

ScriptId find_script(const ApiCall *call, Value wanted) {
    if (wanted.type == VALUE_STRING) {
        ScriptId script = find_named_script(session_of(call), wanted.string);
        if (!script) error_set(call->error, "no monster or running wave is called \"%s\"", wanted.string);
        return script;
    }
    if (wanted.type != VALUE_NUMBER) return ENCOUNTER_SCRIPT;
    int number = test_api_count(wanted), count = battle_enemy_count(call->battle);
    if (number >= 1 && number <= count) return battle_enemy_facts(call->battle, number - 1).script;
    error_set(call->error, "there is no monster %d; the battle has %d", number, count);
    return 0;
}

static Value copy_variable(ApiCall *call, bool opens_objects) {
    const TestRun *run = call->self;
    ScriptId script = find_script(call, call->args[1]);
    if (!script) return value_none();
    return test_state_copy_variable(run->state, run->session->host, script, arg_string(call, 0),
                                    opens_objects, call->error);
}

static Value get(ApiCall *call) {
    return copy_variable(call, false);
}

static Value inspect(ApiCall *call) {
    return copy_variable(call, true);
}

static Value saves(ApiCall *call) {
    return saved_data_globals(session_of(call)->saves, &call->context->scratch);
}

// The battle

static Value state(ApiCall *call) {
    return value_string(battle_state_name(call->battle));
}

static Value outcome(ApiCall *call) {
    return value_string(session_outcome(session_of(call)));
}

static Value frame(ApiCall *call) {
    return value_number(session_frame(session_of(call)));
}

static Value waves(ApiCall *call) {
    return api_strings(call, battle_waves_seen(call->battle));
}

static Value menu(ApiCall *call) {
    ScreenMenu open = screen_menu_read(call->battle);
    Value labels = api_strings(call, open.facts.labels);
    screen_menu_free(&open);
    return labels;
}

static void add_field(ApiCall *call, Value *record, const char *name, Value value) {
    record_add(&call->context->scratch, record, name, value);
}

static void add_pair(ApiCall *call, Value *record, const char *first, const char *second, Vec2 pair) {
    add_field(call, record, first, value_number(pair.x));
    add_field(call, record, second, value_number(pair.y));
}

// As in the mod API, x and y are from the arena's centre.
static void add_places(ApiCall *call, Value *record, Vec2 on_screen) {
    add_pair(call, record, "x", "y", vec2_sub(on_screen, arena_centre(call->battle->arena)));
    add_pair(call, record, "absx", "absy", on_screen);
}

static Value named_record(ApiCall *call, const char *name) {
    Value record = value_record();
    add_field(call, &record, "name", value_string(name ? name : ""));
    return record;
}

static Value player(ApiCall *call) {
    PlayerFacts facts = battle_player_facts(call->battle);
    Value record = named_record(call, facts.name);
    add_field(call, &record, "hp", value_number(facts.hp));
    add_field(call, &record, "maxhp", value_number(facts.max_hp));
    add_field(call, &record, "lv", value_number(facts.level));
    add_field(call, &record, "hits", value_number(facts.hits));
    add_places(call, &record, facts.position);
    Value items = value_list(&call->context->scratch, call->battle->inventory->count);
    for (int i = 0; i < items.length; i++)
        items.items[i] = value_string(call->battle->inventory->slots[i].name);
    add_field(call, &record, "items", items);
    return record;
}

static Value enemies(ApiCall *call) {
    Value list = value_list(&call->context->scratch, battle_enemy_count(call->battle));
    for (int i = 0; i < list.length; i++) {
        EnemyFacts facts = battle_enemy_facts(call->battle, i);
        Value *record = &list.items[i];
        *record = named_record(call, facts.name);
        add_field(call, record, "sprite", value_string(facts.sprite ? facts.sprite : ""));
        add_field(call, record, "hp", value_number(facts.hp));
        add_field(call, record, "maxhp", value_number(facts.max_hp));
        add_field(call, record, "isactive", value_boolean(facts.is_active));
        add_field(call, record, "canspare", value_boolean(facts.can_spare));
    }
    return list;
}

static Value arena(ApiCall *call) {
    Value record = value_record();
    add_pair(call, &record, "x", "y", call->battle->arena->position);
    add_pair(call, &record, "width", "height", call->battle->arena->size);
    return record;
}

// The screen

static bool is_wanted(const Sprite *sprite, const char *name) {
    return sprite->image_name && sprite->image_name[0] &&
           (!name || utf8_equal_ignoring_case(sprite->image_name, name));
}

static void add_appearance(ApiCall *call, Value *record, const Sprite *sprite) {
    add_pair(call, record, "width", "height", sprite->node.size);
    add_field(call, record, "rotation", value_number(sprite->rotation));
    add_field(call, record, "alpha", value_number(sprite->color.a));
    add_field(call, record, "visible",
              value_boolean(screen_shows(&sprite->node) && !sprite->is_blank && sprite->color.a > 0));
}

static Value sprites(ApiCall *call) {
    Value list = {.type = VALUE_LIST};
    for (const Sprite *sprite = NULL; (sprite = scene_next_sprite(call->battle->scene, sprite));) {
        if (sprite->role == ROLE_LETTER || !is_wanted(sprite, arg_string(call, 0))) continue;
        Value record = named_record(call, sprite->image_name);
        add_pair(call, &record, "x", "y", node_offset(&sprite->node));
        add_pair(call, &record, "absx", "absy", node_screen_position(&sprite->node));
        add_appearance(call, &record, sprite);
        list_add(&call->context->scratch, &list, record);
    }
    return list;
}

static Value bullets(ApiCall *call) {
    Value list = {.type = VALUE_LIST};
    for (const Sprite *sprite = NULL; (sprite = scene_next_sprite(call->battle->scene, sprite));) {
        if (!sprite->bullet || !bullet_is_alive(sprite->bullet) || !is_wanted(sprite, arg_string(call, 0)))
            continue;
        Value record = named_record(call, sprite->image_name);
        add_places(call, &record, bullet_position(call->battle->scene, sprite->bullet));
        add_appearance(call, &record, sprite);
        list_add(&call->context->scratch, &list, record);
    }
    return list;
}

// A test should not depend on where a line wraps, so each run of blanks becomes one space.
static void add_as_line(Buffer *out, const char *text) {
    static const char blanks[] = " \t\r\n";
    for (char separator = '\n'; *(text += strspn(text, blanks)); separator = ' ') {
        if (out->length) buffer_add_char(out, separator);
        buffer_append(out, text, strcspn(text, blanks));
        text += strcspn(text, blanks);
    }
}

static Value text(ApiCall *call) {
    Buffer all = {0}, one = {0};
    const Text *shown;
    for (int at = 0; (shown = texts_next(call->battle->texts, &at));) {
        buffer_truncate(&one, 0);
        if (text_is_active(shown) && screen_shows(text_node(shown))) text_add_visible(shown, &one);
        add_as_line(&all, buffer_text(&one));
    }
    Value result = value_string(region_string(&call->context->scratch, buffer_text(&all)));
    buffer_free(&all);
    buffer_free(&one);
    return result;
}

// Sounds and the log

static Value sounds(ApiCall *call) {
    static const char *const kinds[] = {
        [CLIP_MUSIC] = "music", [CLIP_SOUND] = "sound", [CLIP_VOICE] = "voice"};
    TestRun *run = call->self;
    const char *wanted = arg_string(call, 0);
    ClipKind kind = 0;
    while (wanted && kind < CLIP_KIND_COUNT && strcmp(kinds[kind], wanted) != 0) kind++;
    if (kind == CLIP_KIND_COUNT) return api_fail(call, "the kinds of sound are music, sound and voice");
    test_run_collect_cues(run);
    Value list = {.type = VALUE_LIST};
    FOR_EACH (cue, run->cues)
        if (wanted ? clip_kind(cue->clip) == kind : clip_kind(cue->clip) != CLIP_VOICE)
            list_add(&call->context->scratch, &list, value_string(clip_name(cue->clip)));
    return list;
}

static Value log_lines(ApiCall *call, LogKind kind) {
    Value list = {.type = VALUE_LIST};
    FOR_EACH (line, call->battle->context->log.lines)
        if (line->kind == kind) list_add(&call->context->scratch, &list, value_string(line->text));
    return list;
}

static Value debug(ApiCall *call) {
    return log_lines(call, LOG_DEBUG);
}

static Value warnings(ApiCall *call) {
    return log_lines(call, LOG_WARNING);
}

#define PLACES "x: number, y: number, absx: number, absy: number"
#define LIST_OF_PICTURES                                                                                     \
    "(name: string?) -> {name: string, " PLACES                                                              \
    ", width: number, height: number, rotation: number, alpha: number, visible: boolean}[]"

const ApiMember reading_methods[] = {
    API_METHOD("state", "() -> string", state, "As GetCurrentState gives it."),
    API_METHOD("outcome", "() -> \"running\"|\"won\"|\"fled\"|\"died\"|\"done\"", outcome,
               "Set as soon as it is decided."),
    API_METHOD("frame", "() -> integer", frame, "How many frames have run."),
    API_METHOD("get", "(variable: string, script: string|integer?) -> any", get,
               "A deep copy of a global or top-level local of the encounter, a monster or a wave."),
    API_METHOD("inspect", "(variable: string, script: string|integer?) -> any", inspect,
               "As get, but each sprite, bullet or other engine object is a table of its properties."),
    API_METHOD("saves", "() -> {almighty: table, real: table}", saves,
               "The AlMightyGlobals and RealGlobals."),
    API_METHOD("player",
               "() -> {name: string, hp: number, maxhp: integer, lv: integer, hits: integer, " PLACES
               ", items: string[]}",
               player, "The player and the soul."),
    API_METHOD("enemies",
               "() -> {name: string, sprite: string, hp: integer, maxhp: integer, isactive: boolean, "
               "canspare: boolean}[]",
               enemies, "The monsters, active or not."),
    API_METHOD("arena", "() -> {x: number, y: number, width: number, height: number}", arena,
               "Where the arena is now."),
    API_METHOD("menu", "() -> string[]", menu, "The labels of the open menu."),
    API_METHOD("waves", "() -> string[]", waves, "The waves so far, each once."),
    API_METHOD("text", "() -> string", text, "What has been typed on screen, each text on one line."),
    API_METHOD("sprites", LIST_OF_PICTURES, sprites, "All sprites, or those with this image, back to front."),
    API_METHOD("bullets", LIST_OF_PICTURES, bullets, "Likewise the bullets."),
    API_METHOD(
        "sounds", "(kind: string?) -> string[]", sounds,
        "The names of the sounds and music played so far; or only of \"sound\", \"music\" or \"voice\"."),
    API_METHOD("debug", "() -> string[]", debug, "The DEBUG lines so far."),
    API_METHOD("warnings", "() -> string[]", warnings, "The warnings so far."),
    {0},
};
