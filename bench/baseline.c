// A minute of each encounter that MODS lists, against the other build of Understudy that BASELINE names.
//
// Bots differ between releases, so the other program records its bot's keys and both play that replay.
#include "base/containers.h"
#include "benchmarks.h"
#include "files/path.h"
#include "measure.h"
#include "mod_list.h"
#include "platform/os.h"
#include "programs.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <stdio.h>

static const char replay[] = SCRATCH "/baseline.replay", report_path[] = SCRATCH "/report.json";

typedef struct Playback {
    const char *program, *mod;
    int frames; // that it played; 0 if the battle failed
} Playback;

static int frames_played(void) {
    Buffer text = {0};
    Error error = {0};
    insist(os_read_file(report_path, &text, &error), &error);
    cJSON *report = cJSON_Parse(buffer_text(&text));
    bool has_run = cJSON_IsNull(cJSON_GetObjectItem(report, "error"));
    int frames = has_run ? (int)cJSON_GetNumberValue(cJSON_GetObjectItem(report, "frames")) : 0;
    cJSON_Delete(report);
    buffer_free(&text);
    return frames;
}

// A program that finds a digest to differ from an older release's reads the whole mod to say why.
static void drop_digests(void) {
    Buffer text = {0}, kept = {0};
    Error error = {0};
    insist(os_read_file(replay, &text, &error), &error);
    for (char *line = strtok(text.data, "\n"); line; line = strtok(NULL, "\n"))
        if (strncmp(line + strspn(line, "0123456789"), " digest ", strlen(" digest ")) != 0)
            buffer_format(&kept, "%s\n", line);
    insist(os_write_file(replay, kept.data, kept.length, &error), &error);
    buffer_free(&text);
    buffer_free(&kept);
}

static double time_replay(void *state) {
    Playback *playback = state;
    const char *words[] = {playback->program, "run", playback->mod, "--replay", replay, "--json", NULL};
    double seconds = program_try(words, report_path).cpu;
    playback->frames = frames_played();
    return seconds;
}

// False unless both play equally far.
static bool compare(const char *baseline, const ListedEncounter *listed, Result *result) {
    const char *words[] = {baseline,          "run",   listed->mod, "--encounter",
                           listed->encounter, "--bot", "fight",     "--invincible",
                           "--record",        replay,  NULL};
    if (!program_try(words, "/dev/null").succeeded) return false;
    drop_digests();
    Playback ours = {PROGRAM, listed->mod, 0}, theirs = {baseline, listed->mod, 0};
    *result = race((Runner){time_replay, &ours}, (Runner){time_replay, &theirs}, ROUNDS);
    return ours.frames > 0 && ours.frames == theirs.frames;
}

static Result geometric_mean(const Result *results) {
    double ours = 0, theirs = 0, count = (double)arrlen(results);
    FOR_EACH (result, results) {
        ours += log(result->ours);
        theirs += log(result->theirs);
    }
    return result_of(exp(ours / count), exp(theirs / count));
}

static int compare_ratios(const void *left, const void *right) {
    const Result *a = left, *b = right;
    return (a->ratio > b->ratio) - (a->ratio < b->ratio);
}

static void print_summary(Result *results) {
    arrsort(results, compare_ratios);
    table_add("Their geometric mean", geometric_mean(results), at_most(1));
    table_add("The one with the median ratio", results[arrlen(results) / 2], at_most(1));
}

void bench_baseline(void) {
    const char *baseline = getenv("BASELINE");
    if (!baseline) return;
    ListedEncounter *listed = mod_list_read();
    Result *results = NULL;
    table_begin("A headless minute, with the same keys", "Baseline", SECONDS);
    FOR_EACH (each, listed) {
        char *name = mem_format("%s, %s", path_name(each->mod), each->encounter);
        Result result;
        if (compare(baseline, each, &result)) {
            table_add(name, result, no_target());
            arrput(results, result);
        } else {
            fprintf(stderr, "Left out, since the two do not both play it to the same frame: %s\n", name);
        }
        mem_free(name);
    }
    if (results) print_summary(results);
    arrfree(results);
    mod_list_free(listed);
}
