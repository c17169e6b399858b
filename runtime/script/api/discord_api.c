#include "script/api/declarations.h"

static Value ignore(ApiCall *call) {
    (void)call;
    return value_none();
}

static const ApiMember members[] = {
    API_METHOD("SetName", "(name: id?)", ignore, "Accepted and ignored."),
    API_METHOD("ClearName", "(reset: boolean = false)", ignore, "Accepted and ignored."),
    API_METHOD("SetDetails", "(details: string?)", ignore, "Accepted and ignored."),
    API_METHOD("ClearDetails", "(reset: boolean = false)", ignore, "Accepted and ignored."),
    API_METHOD("SetTime", "(seconds: integer, countdown: boolean = false)", ignore, "Accepted and ignored."),
    API_METHOD("ClearTime", "(reset: boolean = false)", ignore, "Accepted and ignored."),
    {0},
};

const ApiClass discord_class = {
    .name = "Discord",
    .class_name = "LuaDiscord",
    .doc = "CYF shows these in the player's Discord status. Understudy accepts the calls and does nothing.",
    .tables = {members},
};
