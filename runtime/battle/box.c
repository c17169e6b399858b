#include "battle/box.h"

#include "base/quirks.h"
#include "battle/arena.h"
#include "battle/builtin.h"
#include "battle/enemies.h"

enum { TEXT_WIDTH = 534, MUGSHOT_SIDE = 130 };
enum { PROSE = PAGE_ASTERISKS | PAGE_RAISED_IF_TALL };

#define TEXT_OFFSET ((Vec2){-267, -42}) // from the top centre of the interior

void box_build(Battle *battle) {
    Box *box = battle->box;
    box->after_dialog = STATE_DEFENDING;
    box->mugshot_mask =
        sprite_create_plain(&battle->arena->interior->node, (Vec2){MUGSHOT_SIDE, MUGSHOT_SIDE}, COLOR_WHITE);
    box->mugshot_mask->mask = MASK_BOX;
    box->mugshot_mask->is_blank = true;
    builtin_place(&box->mugshot_mask->node, CENTRE_LEFT, CENTRE_LEFT, (Vec2){0, 0});
    box->mugshot = builtin_sprite(battle, &box->mugshot_mask->node, "empty");

    box->text = builtin_text(battle, TEXT_BOX, &battle->arena->interior->node, TOP_CENTRE, TEXT_OFFSET);
    Text *text = box_text(battle);
    if (!text) return;
    text_set_width(text, TEXT_WIDTH);
    text_set_effect(text, EFFECT_TWITCH, 0, 0);
    text_attach_mugshot(text, &box->mugshot->node, &box->mugshot_mask->node);
}

void box_free(Box *box) {
    mem_free(box->encounter_text);
}

// Unitale lets an [effect] last for the rest of the battle.
static void restore_twitch(Battle *battle) {
    Text *text = box_text(battle);
    if (text && !has_quirk(battle->context, QUIRK_LASTING_BOX_EFFECT))
        text_set_effect(text, EFFECT_TWITCH, 0, 0);
}

static void show_page(Battle *battle, const char *page, unsigned flags) {
    Text *text = box_text(battle);
    if (text) text_set_page(text, page, flags);
}

void box_read_encounter_text(Battle *battle) {
    const char *words = variable_string(battle, ENCOUNTER_SCRIPT, "encountertext", NULL);
    mem_free(battle->box->encounter_text);
    battle->box->encounter_text = words ? mem_string(words) : NULL;
}

void box_show_encounter_text(Battle *battle) {
    if (!has_quirk(battle->context, QUIRK_LATE_ENCOUNTER_TEXT)) box_read_encounter_text(battle);
    const char *words = battle->box->encounter_text;
    if (!words) log_warn(&battle->context->log, "`encountertext` is not set, so the box stays empty");
    Text *text = box_text(battle);
    if (text) text_set_paused(text, arena_is_resizing(battle->arena));
    restore_twitch(battle);
    show_page(battle, words ? words : "", PROSE);
}

void box_show_menu(Battle *battle, const char *page) {
    restore_twitch(battle);
    show_page(battle, page, PAGE_AT_ONCE | PAGE_NO_WRAP);
}

void box_clear(Battle *battle) {
    show_page(battle, "", 0);
}

void box_clear_mugshot(Battle *battle) {
    Text *text = box_text(battle);
    if (text) text_clear_mugshot(text);
}

void box_pause(Battle *battle) {
    Text *text = box_text(battle);
    if (text) text_set_paused(text, true);
}

// Dialogs

void box_begin_dialog(Battle *battle, Strings pages, State after) {
    battle->box->after_dialog = after;
    state_change(battle, STATE_DIALOGRESULT);
    Text *text = box_text(battle);
    if (text && pages.count > 0)
        text_set_pages(text, pages.items, pages.count, PROSE);
    else
        box_clear(battle);
}

void box_say(Battle *battle, const char *page, State after) {
    box_begin_dialog(battle, (Strings){&page, 1}, after);
    if (arena_is_resizing(battle->arena)) box_pause(battle);
}

static void set_speaker(Battle *battle, ScriptId speaker) {
    Text *text = box_text(battle);
    if (text) text_set_script(text, speaker);
}

static bool check_pages(const Battle *battle, Value pages, Error *error) {
    bool is_list = pages.type == VALUE_LIST;
    for (int i = 0; is_list && i < pages.length; i++)
        if (pages.items[i].type != VALUE_STRING)
            return error_set(error, "BattleDialog: page %d must be a string, but it is a %s", i + 1,
                             value_type_name(pages.items[i]));
    if (pages.type == VALUE_STRING || (is_list && pages.length > 0) ||
        has_quirk(battle->context, QUIRK_ANY_BATTLE_DIALOG))
        return true;
    return error_set(error, "BattleDialog needs a string or a table of strings, but was given %s",
                     is_list ? "an empty table" : value_type_name(pages));
}

bool box_battle_dialog(Battle *battle, ScriptId speaker, Value pages, Error *error) {
    if (!battle->has_started) {
        log_warn(&battle->context->log, "BattleDialog does nothing before EncounterStarting");
        return true;
    }
    if (!check_pages(battle, pages, error)) return false;
    battle->box->mod_has_spoken = true;
    // If a dialog is already showing, leaving it hands [func] straight back to the encounter, as in CYF.
    if (enemies_find(battle, speaker)) set_speaker(battle, speaker);
    restore_twitch(battle);
    box_begin_dialog(battle, strings_from_value(battle, pages), STATE_ENEMYDIALOGUE);
    return true;
}

void box_end_dialog(Battle *battle) {
    set_speaker(battle, ENCOUNTER_SCRIPT);
}

static void turn_page(Battle *battle, Text *text) {
    if (text && text_has_next_page(text))
        text_show_next_page(text);
    else
        state_change(battle, battle->box->after_dialog);
}

void box_step(Battle *battle) {
    Text *text = box_text(battle);
    if (!text) return;
    if (text_is_paused(text) && !arena_is_resizing(battle->arena)) text_set_paused(text, false);
    if (state_is(battle, STATE_DIALOGRESULT) && text_advance_requests(text) & (ADVANCE_THIS | ADVANCE_ALL))
        turn_page(battle, text);
}

void box_confirm(Battle *battle) {
    Text *text = box_text(battle);
    if (!text || page_awaits_confirm(text)) turn_page(battle, text);
}
