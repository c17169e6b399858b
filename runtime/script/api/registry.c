#include "script/api/registry.h"

#include "script/api/declarations.h"

static const ApiClass *const classes[OBJECT_KIND_COUNT] = {
    [OBJECT_SCRIPT] = &script_class,
    [OBJECT_SPRITE] = &sprite_class,
    [OBJECT_BULLET] = &projectile_class,
    [OBJECT_TEXT] = &text_class,
    [OBJECT_BAR] = &bar_class,
    [OBJECT_SHADER] = &shader_class,
    [OBJECT_MATRIX] = &matrix_class,
    [OBJECT_NODE] = &node_class,
    [OBJECT_FILE] = &file_class,
    [OBJECT_PLAYER] = &player_class,
    [OBJECT_ARENA] = &arena_class,
    [OBJECT_UI] = &ui_class,
    [OBJECT_INVENTORY] = &inventory_class,
    [OBJECT_AUDIO] = &audio_class,
    [OBJECT_NEW_AUDIO] = &new_audio_class,
    [OBJECT_INPUT] = &input_class,
    [OBJECT_TIME] = &time_class,
    [OBJECT_MISC] = &misc_class,
    [OBJECT_DISCORD] = &discord_class,
};

static const ApiClass common_globals = {
    .name = "global",
    .doc = "Functions and constants that every script has.",
    .tables = {host_globals, battle_globals, scene_globals, text_globals, stored_globals},
};

static const ApiClass script_globals[] = {
    [SCRIPT_ENCOUNTER] =
        {.name = "encounter",
         .doc = "The script in Lua/Encounters, which sets the battle up and lasts as long as it.",
         .tables = {encounter_globals, projectile_globals}},
    [SCRIPT_MONSTER] = {.name = "monster",
                        .doc = "A script in Lua/Monsters. Each enemy runs its own copy.",
                        .tables = {monster_globals}},
    [SCRIPT_WAVE] = {.name = "wave",
                     .doc = "A script in Lua/Waves. It starts afresh each time that it is used.",
                     .tables = {wave_globals, projectile_globals}},
};

static const ApiClass commands = {
    .name = "textcommand",
    .doc = "Commands that go inside any text, in square brackets.",
    .tables = {text_commands},
};

const ApiClass *api_class(ObjectKind kind) {
    return classes[kind];
}

const ApiClass *api_common_globals(void) {
    return &common_globals;
}

const ApiClass *api_script_globals(ScriptKind kind) {
    return &script_globals[kind];
}

const ApiClass *api_text_commands(void) {
    return &commands;
}

const ApiClass *api_owner(int index) {
    static const ApiClass *const first[] = {&common_globals, &script_globals[SCRIPT_ENCOUNTER],
                                            &script_globals[SCRIPT_MONSTER], &script_globals[SCRIPT_WAVE],
                                            &commands};
    int kind = index - (int)COUNT_OF(first);
    if (kind < 0) return first[index];
    return kind < OBJECT_KIND_COUNT ? classes[kind] : NULL;
}

bool api_next(ApiCursor *cursor) {
    if (cursor->member) cursor->member++;
    while (!cursor->member || !cursor->member->name) {
        if (cursor->table == API_MOST_TABLES || !cursor->class->tables[cursor->table]) return false;
        cursor->member = cursor->class->tables[cursor->table++];
    }
    return true;
}

static const ApiMember *find_own(const ApiClass *class, const char *name) {
    for (ApiCursor at = {.class = class}; api_next(&at);)
        if (strcmp(at.member->name, name) == 0) return at.member;
    return NULL;
}

const ApiMember *api_find(const ApiClass *class, const char *name) {
    static const ApiClass any_object = {.tables = {universal_members}};
    const ApiMember *member = find_own(class, name);
    if (!member && class->class_name) member = find_own(&any_object, name);
    if (member || class != &script_class) return member;
    member = find_own(&script_globals[SCRIPT_MONSTER], name);
    return member && member->flags & API_ON_SCRIPT_OBJECT ? member : NULL;
}
