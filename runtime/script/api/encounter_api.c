#include "script/api/declarations.h"

#include "battle/ending.h"
#include "battle/hud.h"

static Value random_encounter_text(ApiCall *call) {
    return value_string(enemies_random_comment(call->battle));
}

static Value create_enemy(ApiCall *call) {
    return value_script(enemies_add(call->battle, arg_string(call, 0), arg_vec2(call, 1)));
}

static Value set_button_layer(ApiCall *call) {
    if (arg_string(call, 0)) hud_move_to_layer(call->battle, arg_string(call, 0));
    return value_none();
}

static Value flee(ApiCall *call) {
    ending_flee(call->battle);
    return value_none();
}

const ApiMember encounter_globals[] = {
    API_METHOD("RandomEncounterText", "() -> string", random_encounter_text,
               "One of the `comments` of an active enemy, both chosen at random.",
               .flags = API_REENTERS | API_AFTER_TOP_LEVEL),
    API_METHOD("CreateEnemy", "(scriptName: monster, x: float, y: float) -> script", create_enemy,
               "Adds an enemy to the battle, though not to `enemies`.",
               .flags = API_REENTERS | API_AFTER_TOP_LEVEL | API_YIELDS),
    API_METHOD("SetButtonLayer", "(layer: string?)", set_button_layer,
               "Moves the buttons and the health row to a layer, or back with \"default\".",
               .flags = API_AFTER_TOP_LEVEL),
    API_METHOD("Flee", "()", flee, "Makes the player run away. The next Confirm ends the battle.",
               .flags = API_REENTERS | API_AFTER_TOP_LEVEL | API_YIELDS),

    API_VARIABLE("enemies", "monster[]|script[]",
                 "The monsters' file names, which the engine replaces with their scripts."),
    API_VARIABLE("enemypositions", "any",
                 "An {x, y} for each enemy, from the middle of the arena's top edge."),
    API_VARIABLE("music", "music?", "What plays from the start; mus_battle1 if unset."),
    API_VARIABLE("encountertext", "string", "Typed in the arena each time the buttons come back."),
    API_VARIABLE("nextwaves", "wave[]", "The waves that run together when DEFENDING begins."),
    API_VARIABLE("wavetimer", "number", "How many seconds they last; 0 if unset."),
    API_VARIABLE("arenasize", "integer[]?",
                 "The arena's {width, height} for the enemies' turn; {155, 130} if unset."),
    API_VARIABLE("Wave", "script[]", "The running waves. The engine writes it."),
    API_VARIABLE("flee", "boolean?", "False takes Flee off the mercy menu."),
    API_VARIABLE("fleesuccess", "boolean?",
                 "Decides whether fleeing works; if unset, the odds grow with each turn."),
    API_VARIABLE("fleetexts", "string[]?", "One of them is shown on fleeing."),
    API_VARIABLE("deathtext", "string[]|string?", "The pages of the game over screen."),
    API_VARIABLE("deathmusic", "music?", "The music of the game over screen; mus_gameover if unset."),
    API_VARIABLE("revive", "boolean?", "True mends the broken soul, and the battle goes on."),
    API_VARIABLE("unescape", "boolean?", "True stops Escape from ending the battle."),
    API_VARIABLE("autolinebreak", "boolean?", "True wraps the arena's text."),
    API_VARIABLE("playerskipdocommand", "boolean?",
                 "True makes skipping text run the commands that it passes."),
    API_VARIABLE("noscalerotationbug", "boolean?",
                 "True makes sprites report the angles that they really have."),
    API_VARIABLE("noadjusttextdisplay", "boolean?", "True stops text from being aligned to whole pixels."),
    API_VARIABLE("sparecolor", "color?",
                 "The colour of Spare when an enemy can be spared, from 0 to 1; yellow if unset."),
    API_VARIABLE("sparecolor32", "color?", "The same from 0 to 255, if `sparecolor` is unset."),

    API_EVENT("EncounterStarting", "()", "Runs once, when everything has loaded."),
    API_EVENT("Update", "()", "Runs every frame, even while paused."),
    API_EVENT("EnteringState", "(newState: string, oldState: string)",
              "Runs just before the state changes. Calling State here goes elsewhere instead."),
    API_EVENT("EnemyDialogueStarting", "()", "Runs before the enemies' lines are read."),
    API_EVENT("EnemyDialogueEnding", "()", "Runs after their last page, before `nextwaves` is read."),
    API_EVENT("DefenseEnding", "()", "Runs after a wave, once its bullets are gone."),
    API_EVENT("HandleSpare", "()", "Runs after Spare is chosen, if any enemy is still active."),
    API_EVENT("HandleFlee", "(success: boolean)",
              "Runs when Flee is chosen, in place of the engine's own response."),
    API_EVENT(
        "HandleItem", "(upperCaseName: string, index: integer, silent: boolean)",
        "Runs when an item is used, before it takes effect. `silent` is as given to Inventory.UseItem."),
    API_EVENT("BeforeDeath", "()", "Runs before a fatal blow. Giving the player health here cancels it."),
    API_EVENT("OnTextDisplay", "(text: text)",
              "Runs when a text with no handler of its own lays out a page."),
    API_EVENT("OnHit", "(bullet: projectile)",
              "Runs every frame in which one of this script's bullets touches the soul."),
    {0},
};
