#include "testing/explored.h"

#include "base/containers.h"
#include "dialect/syntax.h"
#include "text/markup.h"

// A mod may make up new labels without end.
enum { MOST_NAMES = 2000 };

char *explored_command(const char *monster_file, const char *label) {
    return mem_format("\"%.200s\" of %s", label, monster_file);
}

static bool has(char *const *set, const char *name) {
    FOR_EACH (member, set)
        if (strcmp(*member, name) == 0) return true;
    return false;
}

void explored_add(char ***set, const char *name) {
    if (!has(*set, name) && arrlen(*set) < MOST_NAMES) arrput(*set, mem_string(name));
}

void explored_merge(Explored *explored, const Explored *other) {
    FOR_EACH (name, other->loaded) explored_add(&explored->loaded, *name);
    FOR_EACH (name, other->offered) explored_add(&explored->offered, *name);
    FOR_EACH (name, other->chosen) explored_add(&explored->chosen, *name);
}

void explored_free(Explored *explored) {
    strings_free(explored->loaded);
    strings_free(explored->offered);
    strings_free(explored->chosen);
}

char **explored_missed_waves(const Explored *explored, const TestedMod *mod) {
    char **missed = NULL;
    const File **waves = tested_mod_scripts(mod, "Lua/Waves");
    FOR_EACH (wave, waves)
        if (!has(explored->loaded, (*wave)->short_path)) arrput(missed, mem_string((*wave)->short_path));
    arrfree(waves);
    return missed;
}

typedef struct Monster {
    Explored *explored;
    const char *file;
} Monster;

static void offer(const Monster *monster, const char *label) {
    Buffer plain = {0};
    markup_strip(label, &plain);
    const char *words = buffer_text(&plain) + strspn(buffer_text(&plain), "* ");
    char *command = explored_command(monster->file, words);
    if (words[0]) explored_add(&monster->explored->offered, command);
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

static void read_monster(Explored *explored, Files *files, const File *file, const Limits *limits) {
    Buffer bytes = {0};
    SyntaxTree tree;
    Error ignored;
    files_read(files, file, &bytes, NULL);
    if (syntax_parse_file(&tree, buffer_text(&bytes), bytes.length, file->short_path, limits, &ignored))
        syntax_walk(tree.root, find_commands, &(Monster){explored, file->short_path});
    syntax_free(&tree);
    buffer_free(&bytes);
}

char **explored_missed_commands(Explored *explored, const TestedMod *mod, const Limits *limits) {
    const File **monsters = tested_mod_scripts(mod, "Lua/Monsters");
    FOR_EACH (monster, monsters) read_monster(explored, mod->files, *monster, limits);
    arrfree(monsters);
    char **missed = NULL;
    FOR_EACH (command, explored->offered)
        if (!has(explored->chosen, *command)) arrput(missed, mem_string(*command));
    return missed;
}
