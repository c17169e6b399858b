#include "app/commands/commands.h"

#include "app/cli/launch.h"
#include "app/cli/output.h"
#include "app/testing/explore.h"
#include "app/testing/suite.h"

static ExitStatus carry_out(Request *request) {
    Tally tally = tally_begin(request);
    if (request->explore)
        explore_run(&tally);
    else
        suite_run(&tally);
    return tally_finish(&tally);
}

static ExitStatus test_main(const Arguments *arguments) {
    Request request;
    Error error = {0};
    ExitStatus status = request_read(&request, arguments, &error);
    if (status == EXIT_DONE && request.explore && !explore_check(&request, &error)) status = EXIT_USAGE;
    status = status == EXIT_DONE ? carry_out(&request) : print_problem(&error, status);
    request_free(&request);
    return status;
}

const Command test_command = {
    .name = "test",
    .operands = "MOD...",
    .fewest_operands = 0, // in `--coverage MOD` the option takes it, so request_read does the counting
    .most_operands = ANY_NUMBER_OF_OPERANDS,
    .summary = "Run a mod's Tests/*_test.lua, or let bots explore it.",
    .options = {test_options, mod_options},
    .main = test_main,
};
