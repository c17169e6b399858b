#include "testing/explore/explored.h"

#include "base/containers.h"
#include "battle/observe.h"
#include "check/script_walk.h"
#include "testing/explore/ownership.h"
#include "testing/reporter.h"
#include "text/markup.h"

// A mod may make up new labels without end.
enum { MOST_NAMES = 2000 };

char *explored_command(const char *monster_file, const char *label) {
    return mem_format("\"%.200s\" of %s", label, monster_file);
}

bool explored_has(char *const *set, const char *name) {
    FOR_EACH (member, set)
        if (strcmp(*member, name) == 0) return true;
    return false;
}

void explored_add(char ***set, const char *name) {
    if (!explored_has(*set, name) && arrlen(*set) < MOST_NAMES) arrput(*set, mem_string(name));
}

void explored_note_waves(Explored *explored, const Session *session) {
    FOR_EACH (wave, battle_waves_seen(session->battle)) {
        const File *file = files_find_script(session->files, SCRIPT_WAVE, *wave, NULL);
        if (file) explored_add(&explored->loaded, file->short_path);
    }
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

static void print_missed(const char *kind, const char *name) {
    print_labelled(LABEL_YELLOW, "missed", "%s never reached: %s", kind, name);
}

static void print_missed_waves(const Explored *explored, const TestedMod *mod, char *const *left_out) {
    const File **waves = tested_mod_scripts(mod, "Lua/Waves");
    FOR_EACH (wave, waves) {
        const char *path = (*wave)->short_path;
        if (!explored_has(explored->loaded, path) && !explored_has(left_out, path))
            print_missed("wave", path);
    }
    arrfree(waves);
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

static void print_missed_commands(Explored *explored, const TestedMod *mod, char *const *left_out,
                                  const Limits *limits) {
    const File **monsters = tested_mod_scripts(mod, "Lua/Monsters");
    FOR_EACH (monster, monsters)
        if (!explored_has(left_out, (*monster)->short_path))
            script_walk(mod->files, *monster, limits, find_commands,
                        &(Monster){explored, (*monster)->short_path});
    arrfree(monsters);
    FOR_EACH (command, explored->offered)
        if (!explored_has(explored->chosen, *command)) print_missed("command", *command);
}

void explored_print_missed(Explored *explored, const TestPlan *plan, const Job *battles,
                           bool lists_commands) {
    const TestedMod *mod = &plan->mods[battles->mod];
    const Limits *limits = &plan->setup.start.limits;
    char **encounters = NULL;
    FOR_EACH (battle, battles) explored_add(&encounters, battle->encounter);
    char **left_out = scripts_of_other_encounters(mod, encounters, limits);
    print_missed_waves(explored, mod, left_out);
    if (lists_commands) print_missed_commands(explored, mod, left_out, limits);
    strings_free(left_out);
    strings_free(encounters);
}
