#include "app/commands/commands.h"

#include "app/cli/findings.h"
#include "base/containers.h"
#include "base/json.h"
#include "base/terminal.h"
#include "check/check.h"
#include "files/manifest.h"
#include "script/profile.h"
#include "session/installation.h"

#include <cjson/cJSON.h>

typedef struct CheckRun {
    SessionSetup setup;
    CheckOptions options;
    cJSON *mods, *findings; // NULL without --json
    int errors, warnings;
} CheckRun;

static cJSON *add_entry(cJSON *list, const char *mod) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "mod", json_text(mod));
    cJSON_AddItemToArray(list, json);
    return json;
}

static void add_finding(cJSON *json, const Finding *finding) {
    cJSON_AddItemToObject(json, "file", json_text(finding->file));
    cJSON_AddNumberToObject(json, "line", finding->line);
    cJSON_AddNumberToObject(json, "column", finding->column);
    cJSON_AddStringToObject(json, "severity", finding_severity(finding));
    cJSON_AddStringToObject(json, "kind", finding->kind);
    cJSON_AddItemToObject(json, "message", json_text(finding->message));
    cJSON_AddItemToObject(json, "nearest",
                          finding->nearest ? json_text(finding->nearest) : cJSON_CreateNull());
    cJSON_AddNumberToObject(json, "folded", finding->folded);
}

static void add_report(CheckRun *run, const char *mod, const CheckReport *report) {
    cJSON *json = add_entry(run->mods, mod);
    cJSON_AddStringToObject(json, "compat", profile_name(run->options.profile));
    cJSON_AddNumberToObject(json, "scripts", report->scripts);
    cJSON_AddNumberToObject(json, "errors", report->errors);
    cJSON_AddNumberToObject(json, "warnings", report->warnings);
    FOR_EACH (finding, report->findings) add_finding(add_entry(run->findings, mod), finding);
}

static ExitStatus refuse(CheckRun *run, const char *mod, const Error *error, ExitStatus status) {
    Finding finding = {
        .is_error = true, .kind = "unreadable", .file = error->file, .message = error->message};
    if (run->findings) add_finding(add_entry(run->findings, mod), &finding);
    run->errors++;
    return print_problem(error, status);
}

static ExitStatus check_files(CheckRun *run, const char *mod, Files *files) {
    Error error = {0};
    const char *encounter = run->options.encounter;
    if (encounter && !files_find_script(files, SCRIPT_ENCOUNTER, encounter, &error))
        return refuse(run, mod, &error, EXIT_USAGE);
    Manifest manifest;
    if (!manifest_read(files, &manifest, &error)) return refuse(run, mod, &error, EXIT_MOD_FAILED);
    manifest_free(&manifest);
    const SessionSetup *setup = &run->setup;
    run->options.profile = setup->detects_profile ? profile_detect(files) : setup->start.profile;
    CheckReport report = check_mod(files, &run->options);
    if (run->mods)
        add_report(run, mod, &report);
    else
        print_check_report(mod, &report);
    run->errors += report.errors;
    run->warnings += report.warnings;
    check_report_free(&report);
    return report.errors || (setup->start.strict && report.warnings) ? EXIT_MOD_FAILED : EXIT_DONE;
}

static ExitStatus check_path(CheckRun *run, const char *mod) {
    Error error = {0};
    ExitStatus status = locate_mod(mod, run->options.limits, &error);
    if (status != EXIT_DONE) return refuse(run, mod, &error, status);
    Files *files = installed_view(mod, run->setup.user_defaults, run->options.limits, &error);
    if (!files) return refuse(run, mod, &error, EXIT_MOD_FAILED);
    status = check_files(run, mod, files);
    files_close(files);
    return status;
}

static void print_json_report(const CheckRun *run) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "errors", run->errors);
    cJSON_AddNumberToObject(json, "warnings", run->warnings);
    cJSON_AddItemToObject(json, "mods", run->mods);
    cJSON_AddItemToObject(json, "findings", run->findings);
    print_json(json);
}

static ExitStatus check_main(const Arguments *arguments) {
    CheckRun run = {.setup.start.limits = limits_default()};
    Error error = {0};
    if (!read_mod_options(arguments, &run.setup, &error)) return print_problem(&error, EXIT_USAGE);
    run.options = (CheckOptions){.is_portable = arguments_have(arguments, "--portable"),
                                 .encounter = arguments_text(arguments, "--encounter"),
                                 .lists_all = arguments_have(arguments, "--all"),
                                 .limits = &run.setup.start.limits};
    if (arguments_have(arguments, "--json")) {
        run.mods = cJSON_CreateArray();
        run.findings = cJSON_CreateArray();
    }
    ExitStatus worst = EXIT_DONE;
    FOR_EACH (mod, arguments->operands) {
        ExitStatus status = check_path(&run, *mod);
        if (status > worst) worst = status;
    }
    if (run.mods) print_json_report(&run);
    return worst;
}

static const Option options[] = {
    {"--portable", NULL, "also find what runs here but would fail in CYF"},
    {"--encounter", "NAME", "count only that encounter's mistakes as errors"},
    {"--all", NULL, "list repeated findings, and all in the files that nothing loads"},
    {"--json", NULL, "print one JSON report and nothing else"},
    {0},
};

const Command check_command = {
    .name = "check",
    .operands = "MOD...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER_OF_OPERANDS,
    .summary = "Find a mod's mistakes without playing it.",
    .options = {options, mod_options},
    .main = check_main,
};
