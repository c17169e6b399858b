#include "script/api/declarations.h"

static const ApiMember members[] = {
    API_METHOD("SetName", "(name: id?)", api_do_nothing, "Accepted and ignored."),
    API_METHOD("ClearName", "(reset: boolean = false)", api_do_nothing, "Accepted and ignored."),
    API_METHOD("SetDetails", "(details: string?)", api_do_nothing, "Accepted and ignored."),
    API_METHOD("ClearDetails", "(reset: boolean = false)", api_do_nothing, "Accepted and ignored."),
    API_METHOD("SetTime", "(seconds: integer, countdown: boolean = false)", api_do_nothing,
               "Accepted and ignored."),
    API_METHOD("ClearTime", "(reset: boolean = false)", api_do_nothing, "Accepted and ignored."),
    {0},
};

const ApiClass discord_class = {
    .name = "Discord",
    .class_name = "LuaDiscord",
    .doc = "CYF shows these in the player's Discord status. Understudy accepts the calls and does nothing.",
    .tables = {members},
};
