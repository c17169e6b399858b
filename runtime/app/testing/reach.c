#include "app/testing/reach.h"

#include "app/testing/script_lists.h"
#include "base/containers.h"
#include "dialect/syntax.h"
#include "files/files.h"
#include "text/markup.h"

// A mod may make up new labels without end.
enum { MOST_NAMES = 2000 };

char *reach_command(const char *monster_file, const char *label) {
    return mem_format("\"%.200s\" of %s", label, monster_file);
}

void reach_note(cJSON *reach, const char *set, const char *name) {
    cJSON *names = field(reach, set) ? field(reach, set) : cJSON_AddObjectToObject(reach, set);
    if (!field(names, name) && cJSON_GetArraySize(names) < MOST_NAMES) cJSON_AddTrueToObject(names, name);
}

void reach_merge(cJSON *reach, const cJSON *other) {
    static const char *const sets[] = {"loaded", "offered", "chosen"};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        FOR_EACH_ITEM (name, field(other, sets[i])) reach_note(reach, sets[i], name->string);
}

char **reach_missed_waves(const cJSON *reach, Files *files) {
    char **missed = NULL;
    const File **waves = scripts_under(files, "Lua/Waves");
    FOR_EACH (wave, waves)
        if (!field(field(reach, "loaded"), (*wave)->short_path))
            arrput(missed, mem_string((*wave)->short_path));
    arrfree(waves);
    return missed;
}

typedef struct Monster {
    cJSON *reach;
    const char *file;
} Monster;

static void offer(const Monster *monster, const char *label) {
    Buffer plain = {0};
    markup_strip(label, &plain);
    const char *words = buffer_text(&plain) + strspn(buffer_text(&plain), "* ");
    char *command = reach_command(monster->file, words);
    if (words[0]) reach_note(monster->reach, "offered", command);
    free(command);
    buffer_free(&plain);
}

// Looks for `commands = {"A", "B"}`.
static bool find_commands(void *monster, const Syntax *node, const Syntax *parent) {
    (void)parent;
    if (node->kind != SYNTAX_ASSIGN) return true;
    for (const Syntax *target = node->targets, *value = node->values; target && value;
         target = target->next, value = value->next) {
        if (!syntax_is_global(target, "commands") || value->kind != SYNTAX_TABLE) continue;
        for (const Syntax *item = value->values; item; item = item->next)
            if (item->kind == SYNTAX_STRING) offer(monster, item->text);
    }
    return true;
}

static void read_monster(cJSON *reach, Files *files, const File *file, const Limits *limits) {
    Buffer bytes = {0};
    SyntaxTree tree;
    Error ignored;
    files_read(files, file, &bytes, NULL);
    if (syntax_parse_file(&tree, buffer_text(&bytes), bytes.length, file->short_path, limits, &ignored))
        syntax_walk(tree.root, find_commands, &(Monster){reach, file->short_path});
    syntax_free(&tree);
    buffer_free(&bytes);
}

char **reach_missed_commands(cJSON *reach, Files *files, const Limits *limits) {
    const File **monsters = scripts_under(files, "Lua/Monsters");
    FOR_EACH (monster, monsters) read_monster(reach, files, *monster, limits);
    arrfree(monsters);
    char **missed = NULL;
    FOR_EACH_ITEM (command, field(reach, "offered"))
        if (!field(field(reach, "chosen"), command->string)) arrput(missed, mem_string(command->string));
    return missed;
}
