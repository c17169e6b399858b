#include "testing/explored.h"

#include "base/containers.h"
#include "dialect/syntax.h"
#include "files/files.h"
#include "testing/script_lists.h"
#include "text/markup.h"

// A mod may make up new labels without end.
enum { MOST_NAMES = 2000 };

char *explored_command(const char *monster_file, const char *label) {
    return mem_format("\"%.200s\" of %s", label, monster_file);
}

void explored_note(cJSON *explored, const char *set, const char *name) {
    cJSON *names = field(explored, set) ? field(explored, set) : cJSON_AddObjectToObject(explored, set);
    if (!field(names, name) && cJSON_GetArraySize(names) < MOST_NAMES) cJSON_AddTrueToObject(names, name);
}

void explored_merge(cJSON *explored, const cJSON *other) {
    static const char *const sets[] = {"loaded", "offered", "chosen"};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        FOR_EACH_ITEM (name, field(other, sets[i])) explored_note(explored, sets[i], name->string);
}

char **explored_missed_waves(const cJSON *explored, Files *files) {
    char **missed = NULL;
    const File **waves = scripts_under(files, "Lua/Waves");
    FOR_EACH (wave, waves)
        if (!field(field(explored, "loaded"), (*wave)->short_path))
            arrput(missed, mem_string((*wave)->short_path));
    arrfree(waves);
    return missed;
}

typedef struct Monster {
    cJSON *explored;
    const char *file;
} Monster;

static void offer(const Monster *monster, const char *label) {
    Buffer plain = {0};
    markup_strip(label, &plain);
    const char *words = buffer_text(&plain) + strspn(buffer_text(&plain), "* ");
    char *command = explored_command(monster->file, words);
    if (words[0]) explored_note(monster->explored, "offered", command);
    mem_free(command);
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

static void read_monster(cJSON *explored, Files *files, const File *file, const Limits *limits) {
    Buffer bytes = {0};
    SyntaxTree tree;
    Error ignored;
    files_read(files, file, &bytes, NULL);
    if (syntax_parse_file(&tree, buffer_text(&bytes), bytes.length, file->short_path, limits, &ignored))
        syntax_walk(tree.root, find_commands, &(Monster){explored, file->short_path});
    syntax_free(&tree);
    buffer_free(&bytes);
}

char **explored_missed_commands(cJSON *explored, Files *files, const Limits *limits) {
    const File **monsters = scripts_under(files, "Lua/Monsters");
    FOR_EACH (monster, monsters) read_monster(explored, files, *monster, limits);
    arrfree(monsters);
    char **missed = NULL;
    FOR_EACH_ITEM (command, field(explored, "offered"))
        if (!field(field(explored, "chosen"), command->string)) arrput(missed, mem_string(command->string));
    return missed;
}
