// A server of the Debug Adapter Protocol, for one battle. docs/debugging.md says what it can do.
//
//     Debugger *debugger = debugger_open(stdin, stdout);
//     while (debugger_await_launch(debugger, &request))
//         if (the request is bad) debugger_refuse_launch(debugger, &error);
//         else if (debugger_accept_launch(debugger, &launch)) play it, or debugger_run_headless(debugger);
//     debugger_close(debugger, status, &error);
#pragma once

#include "session/launch.h"

typedef struct Debugger Debugger;

typedef struct LaunchRequest {
    char **words; // the mod and its options, as `play` would be given them; an stb_ds array
    bool is_headless;
} LaunchRequest;

NEVER_NULL Debugger *debugger_open(FILE *in, FILE *out);
// Says that the battle is over, and waits for the editor to disconnect. False if its messages broke off.
bool debugger_close(Debugger *debugger, ExitStatus status, Error *error);

// False if the editor leaves instead. The request lasts until the next one, or debugger_close.
bool debugger_await_launch(Debugger *debugger, LaunchRequest *request);
void debugger_refuse_launch(Debugger *debugger, const Error *error);
// Hooks into the launch, and waits for the editor to set its breakpoints. False if it leaves instead.
bool debugger_accept_launch(Debugger *debugger, Launch *launch);

ExitStatus debugger_run_headless(Debugger *debugger);
