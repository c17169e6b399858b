#include "battle/waves.h"

#include "base/containers.h"
#include "base/quirks.h"
#include "battle/arena.h"
#include "battle/box.h"
#include "battle/enemies.h"
#include "files/files.h"
#include "scene/scene.h"

// Keeps rounding in the clock from giving a wave of whole frames one more.
#define TIMER_TOLERANCE 1e-4

void waves_free(Waves *waves) {
    arrfree(waves->scripts);
    strings_free(waves->seen);
    turns_free(&waves->history);
    mem_free(waves->chosen);
    mem_free(waves->setup_file);
    buffer_free(&waves->setup);
}

// Unitale has no `Wave`, so its mods are free to use the name.
static bool mod_owns_variable(const Battle *battle) {
    if (!has_quirk(battle->context, QUIRK_OWN_WAVE_VARIABLE)) return false;
    ValueType type = variable_get(battle, ENCOUNTER_SCRIPT, "Wave").type;
    return type != VALUE_NIL && type != VALUE_LIST;
}

static void publish(Battle *battle, Value scripts) {
    if (!mod_owns_variable(battle)) variable_set(battle, ENCOUNTER_SCRIPT, "Wave", scripts);
}

void waves_publish_none(Battle *battle) {
    publish(battle, value_list(&battle->context->scratch, 0));
}

static Value split_lines(Region *region, const char *text) {
    int count = 1;
    for (const char *end = text; (end = strchr(end, '\n')); end++) count++;
    Value lines = value_list(region, count);
    for (int i = 0; i < count; i++) {
        size_t length = strcspn(text, "\n");
        lines.items[i] = value_string(region_substring(region, text, length));
        text += length + 1;
    }
    return lines;
}

static Strings take_chosen_names(Battle *battle) {
    Waves *waves = battle->waves;
    Value names = split_lines(&battle->context->scratch, waves->chosen);
    if (!waves->repeats_chosen) {
        mem_free(waves->chosen);
        waves->chosen = NULL;
    }
    return strings_from_value(battle, names);
}

static Strings read_names(Battle *battle) {
    if (battle->waves->chosen) return take_chosen_names(battle);
    Value names = variable_get(battle, ENCOUNTER_SCRIPT, "nextwaves");
    if (is_list_of_strings(names)) return strings_from_value(battle, names);
    variable_fail(battle, ENCOUNTER_SCRIPT, "nextwaves", "a table that holds only the names of waves");
    return (Strings){0};
}

static ScriptId load(Battle *battle, const char *name) {
    Scripts *scripts = battle->context->scripts;
    ScriptId script = scripts->create(scripts, SCRIPT_WAVE, name);
    if (!script) return 0;
    turns_add_wave(&battle->waves->history, names_add_once(&battle->waves->seen, name));
    variable_set(battle, script, "wavename", value_string(name));
    scripts->run(scripts, script);
    return script;
}

static void replace_scripts(Battle *battle, Value loaded) {
    Waves *waves = battle->waves;
    Scripts *scripts = battle->context->scripts;
    FOR_EACH (old, waves->scripts) scripts->release(scripts, *old);
    arrclear(waves->scripts);
    for (int i = 0; i < loaded.length; i++) arrput(waves->scripts, value_as_script(loaded.items[i]));
}

// Unitale silently ends the turn if a wave is missing, and its mods use that to have no wave.
static bool skips_missing_wave(Battle *battle, Strings names) {
    for (int i = 0; has_quirk(battle->context, QUIRK_MISSING_WAVE_SKIPPED) && i < names.count; i++)
        if (!files_find_script(battle->files, SCRIPT_WAVE, names.items[i], NULL))
            return log_lenient(&battle->context->log, NULL,
                               "there is no wave \"%s\", so the turn ends at once", names.items[i]);
    return false;
}

// Many mods set `wavetimer` only as they pick a wave, and that is skipped for one chosen from outside.
static double read_duration(Battle *battle, bool is_scripted) {
    enum { CHOSEN_WAVE_SECONDS = 10 };
    Value timer = variable_get(battle, ENCOUNTER_SCRIPT, "wavetimer");
    return is_scripted || timer.type == VALUE_NUMBER ? value_as_number(timer) : CHOSEN_WAVE_SECONDS;
}

// A wave's top level may itself begin other waves, so these take over only once all have loaded.
void waves_begin(Battle *battle) {
    Waves *waves = battle->waves;
    waves->began_at = battle->context->clock.elapsed;
    waves->turns++;
    turns_begin(&waves->history, battle->context->clock.frame);
    bool is_scripted = !waves->chosen;
    Strings names = read_names(battle);
    bool is_skipped = is_scripted && skips_missing_wave(battle, names);
    if (is_skipped) names.count = 0;
    Value loaded = value_list(&battle->context->scratch, names.count);
    for (int i = 0; i < names.count; i++) {
        loaded.items[i] = value_script(load(battle, names.items[i]));
        if (battle->context->log.failed) return;
    }
    replace_scripts(battle, loaded);
    publish(battle, loaded);
    waves->ends_at = waves->began_at + read_duration(battle, is_scripted);
    if (is_skipped) waves_expire(battle);
}

void waves_start_chosen(Battle *battle) {
    Waves *waves = battle->waves;
    Scripts *scripts = battle->context->scripts;
    // Going straight from one wave to another would skip the first one's last events.
    if (state_is(battle, STATE_DEFENDING)) state_change(battle, STATE_NONE);
    bullets_remove_transient(battle->scene);
    arena_set_visible(battle->arena, true);
    if (waves->setup_file &&
        !scripts->run_source(scripts, ENCOUNTER_SCRIPT, waves->setup_file, &waves->setup))
        return;
    state_change(battle, STATE_DEFENDING);
}

void waves_count_hit(Battle *battle) {
    Turn *turns = battle->waves->history.all;
    if (state_is(battle, STATE_DEFENDING) && arrlen(turns) > 0) arrlast(turns).hits++;
}

void waves_expire(Battle *battle) {
    battle->waves->ends_at = battle->context->clock.elapsed;
}

void waves_step(Battle *battle) {
    Waves *waves = battle->waves;
    if (battle->context->clock.elapsed + TIMER_TOLERANCE < waves->ends_at) {
        // Even if one of them changes the state, the rest get this frame's Update.
        for (int i = 0; i < arrlen(waves->scripts); i++) event_fire(battle, waves->scripts[i], "Update");
        return;
    }
    if (has_quirk(battle->context, QUIRK_TIMER_CLEARS_BULLETS)) bullets_recycle_all(battle->scene);
    state_change(battle, STATE_ACTIONSELECT);
}

// CYF goes by the variable, so a wave that a mod takes out of it does not get the event.
static void fire_ending_wave(Battle *battle) {
    Value listed = variable_get(battle, ENCOUNTER_SCRIPT, "Wave");
    bool is_intact = listed.type == VALUE_LIST;
    for (int i = 0; is_intact && i < listed.length; i++) {
        ScriptId script = value_as_script(listed.items[i]);
        is_intact = script != 0;
        if (script) event_fire(battle, script, "EndingWave");
    }
    if (!is_intact) variable_fail(battle, ENCOUNTER_SCRIPT, "Wave", "the engine's table of wave scripts");
}

static void clear_arena(Battle *battle) {
    if (!has_quirk(battle->context, QUIRK_TIMER_CLEARS_BULLETS)) bullets_remove_transient(battle->scene);
    if (battle->arena->shows_after_wave) arena_set_visible(battle->arena, true);
}

void waves_end(Battle *battle) {
    if (!mod_owns_variable(battle)) fire_ending_wave(battle);
    clear_arena(battle);
    enemies_broadcast(battle, "DefenseEnding", NULL, 0);
    if (has_quirk(battle->context, QUIRK_LATE_ENCOUNTER_TEXT)) box_read_encounter_text(battle);
    waves_publish_none(battle);
}

void waves_abandon(Battle *battle) {
    if (has_quirk(battle->context, QUIRK_TIMER_CLEARS_BULLETS)) bullets_recycle_all(battle->scene);
    clear_arena(battle);
    waves_publish_none(battle);
}
