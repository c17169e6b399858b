// The part of the API that is about scripts themselves.
#include "script/api/declarations.h"

#include "base/quirks.h"

static Value print_debug(ApiCall *call) {
    const char *text = arg_string(call, 0);
    log_debug(&call->context->log, text ? text : "nil");
    return value_none();
}

static Value enable_debugger(ApiCall *call) {
    call->context->debug_panel.disabled = !arg_bool(call, 0);
    return value_none();
}

static Value get_is_cyf(ApiCall *call) {
    (void)call;
    return value_boolean(true);
}

static Value get_is_retro(ApiCall *call) {
    return value_boolean(has_quirk(call->context, QUIRK_RETRO_FLAG));
}

static Value get_safe(ApiCall *call) {
    (void)call;
    return value_boolean(false);
}

static Value get_windows(ApiCall *call) {
    return value_boolean(is_windows(&call->context->desktop));
}

static Value get_version(ApiCall *call) {
    return value_string(has_quirk(call->context, QUIRK_VERSION_065) ? "0.6.5" : "0.6.6");
}

static Value get_lts_version(ApiCall *call) {
    (void)call;
    return value_number(3);
}

const ApiMember host_globals[] = {
    API_METHOD("SetGlobal", "(name: string, value: any)", NULL,
               "Stores a value that every script can read until the battle ends.", .flags = API_IN_LUA),
    API_METHOD("GetGlobal", "(name: string) -> any", NULL,
               "Reads what SetGlobal stored. A table comes back as a shallow copy.", .flags = API_IN_LUA),
    API_METHOD("_getv", "(name: string) -> any", NULL,
               "This script's own GetVar, which CYF never documented.", .flags = API_IN_LUA),
    API_METHOD("DEBUG", "(text: string?)", print_debug,
               "Prints a line in the debugger and on standard output."),
    API_METHOD("EnableDebugger", "(on: boolean)", enable_debugger,
               "False hides the debugger and keeps it hidden."),
    API_CONSTANT("isCYF", "boolean", get_is_cyf, "Always true; Unitale lacked it."),
    API_CONSTANT("isRetro", "boolean", get_is_retro, "True under the unitale profile."),
    API_CONSTANT("safe", "boolean", get_safe, "Whether the player asked for milder content. Always false."),
    API_CONSTANT("windows", "boolean", get_windows, "True on Windows, except in a headless run."),
    API_CONSTANT("CYFversion", "string", get_version, "\"0.6.6\", or \"0.6.5\" under that profile."),
    API_CONSTANT("LTSversion", "number", get_lts_version, "3.", .flags = API_SINCE_066),
    API_VARIABLE("Encounter", "script", "The encounter's script. It is nil in that script itself."),
    {0},
};

static const ApiMember script_members[] = {
    API_METHOD("GetVar", "(name: string) -> any", NULL, "Reads one of its globals. A table is copied deeply.",
               .flags = API_IN_LUA),
    API_METHOD("SetVar", "(name: string, value: any)", NULL,
               "Sets one of its globals. A table is copied deeply.", .flags = API_IN_LUA),
    API_METHOD(
        "Call", "(name: string, arguments: any, mustExist: boolean = false) -> any", NULL,
        "Calls one of its functions, with one value or with a table of several, and returns the results. "
        "A table of that script's own is passed whole.",
        .flags = API_IN_LUA),
    API_PROPERTY("scriptname", "string", NULL, NULL, "The name that it was loaded by.", .flags = API_IN_LUA),
    API_PROPERTY("monstersprite", "sprite?", NULL, NULL, "A monster's global of this name.",
                 .flags = API_IN_LUA),
    API_METHOD("Remove", "()", api_do_nothing, "Does nothing. To remove an enemy, use `Call(\"Remove\")`."),
    API_INDEXER("(name: string, value: any) -> any", NULL, NULL,
                "One of its globals. Reading shares a table, where GetVar would copy it.",
                .flags = API_IN_LUA),
    {0},
};

const ApiClass script_class = {
    .name = "script",
    .class_name = "ScriptWrapper",
    .doc = "Another script: `Encounter`, `enemies[i]` or `Wave[i]`. A monster's also has its SetSprite, "
           "SetActive, Kill and Spare.",
    .tables = {script_members},
};

const ApiMember universal_members[] = {
    API_METHOD("ToString", "() -> string", NULL, "The same as `tostring`.", .flags = API_IN_LUA),
    API_METHOD("Equals", "(other: any) -> boolean", NULL, "The same as `==`.", .flags = API_IN_LUA),
    {0},
};

const ApiMember variable_store_members[] = {
    API_METHOD("GetVar", "(key: string) -> any", NULL, "Reads one of this object's own variables.",
               .flags = API_IN_LUA),
    API_METHOD("SetVar", "(key: string, value: any)", NULL, "Stores a variable on this object, by reference.",
               .flags = API_IN_LUA),
    API_INDEXER(
        "(key: string, value: any) -> any", NULL, NULL,
        "The same variables. A dot never reaches them. Only on a text do brackets fall back to a member.",
        .flags = API_IN_LUA),
    {0},
};
