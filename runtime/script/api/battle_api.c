#include "script/api/declarations.h"

#include "battle/box.h"
#include "battle/buttons.h"
#include "battle/observe.h"
#include "battle/player.h"
#include "battle/soul.h"

static Value request_state(ApiCall *call) {
    state_request(call->battle, arg_string(call, 0), call->error);
    return value_none();
}

static Value get_current_state(ApiCall *call) {
    return value_string(battle_state_name(call->battle));
}

static Value create_state(ApiCall *call) {
    state_define(call->battle, arg_string(call, 0), call->error);
    return value_none();
}

static Value battle_dialog(ApiCall *call) {
    box_battle_dialog(call->battle, call->script, call->args[0], call->error);
    return value_none();
}

static Value set_action(ApiCall *call) {
    const char *name = scratch_upper(call->battle, arg_string(call, 0));
    Action action = ACTION_NONE;
    if (strcmp(name, "NONE") == 0 || action_parse(name, &action, call->error))
        buttons_force(call->battle, action);
    return value_none();
}

static Value set_frame_based_movement(ApiCall *call) {
    call->battle->soul->moves_per_frame = arg_bool(call, 0);
    return value_none();
}

static Value allow_player_defense(ApiCall *call) {
    call->battle->player->uses_defense = arg_bool(call, 0);
    return value_none();
}

const ApiMember battle_globals[] = {
    API_METHOD("State", "(name: state)", request_state,
               "Changes the battle's state, with all its events, before returning.",
               .flags = API_REENTERS | API_AFTER_TOP_LEVEL),
    API_METHOD("GetCurrentState", "() -> string", get_current_state,
               "The state's name. While paused, that of the frozen state."),
    API_METHOD("CreateState", "(name: id)", create_state,
               "Adds a state, named in capitals, in which the engine does nothing.", .flags = API_SINCE_066),
    API_METHOD("BattleDialog", "(text: any)", battle_dialog,
               "Shows a page, or a table of pages, in the arena. ENEMYDIALOGUE follows.",
               .flags = API_REENTERS),
    API_METHOD("BattleDialogue", "(text: any)", battle_dialog, "The same as BattleDialog.",
               .flags = API_REENTERS),
    API_METHOD("SetAction", "(action: string)", set_action,
               "Selects a button, and decides whether ENEMYSELECT leads to FIGHT or ACT."),
    API_METHOD("SetFrameBasedMovement", "(on: boolean)", set_frame_based_movement,
               "Moves the soul by a fixed step each frame, whatever the time scale."),
    API_METHOD("AllowPlayerDef", "(on: boolean)", allow_player_defense,
               "Lets the player's defense and armor reduce damage."),
    {0},
};
