// The input is a replay. One that is refused must be named; one that is read must survive being written and
// read again, and being played.
#include "fuzz/fuzz.h"
#include "session/session.h"

enum { MOST_FRAMES = 8, MOST_WORK = 100000, MOST_MEMORY = 16 << 20 };

static void write_mod(void) {
    fuzz_write_mod("function Update() DEBUG(Input.Confirm .. Input.MousePosX .. Misc.MachineName ..\n"
                   "    os.date() .. os.clock() .. Time.time .. tostring(GetAlMightyGlobal('n')) ..\n"
                   "    tostring(Misc.FileExists('a')) .. Misc.MonitorWidth) Misc.MoveWindow(9, 9) end",
                   "", "");
}

static void check_round_trip(const Replay *replay) {
    Buffer first = {0}, second = {0};
    Replay again = {0};
    Error error = {0};
    replay_format(replay, &first);
    fuzz_require(replay_parse(&again, "again", first.data, first.length, &error), "%s%s", first.data,
                 error.message);
    replay_format(&again, &second);
    fuzz_require(strcmp(first.data, second.data) == 0, "%s\nbecame\n%s", first.data, second.data);
    replay_free(&again);
    buffer_free(&first);
    buffer_free(&second);
}

static void play(Replay *replay) {
    int64_t *most = replay->start.limits.most;
    if (most[LIMIT_WORK] > MOST_WORK) most[LIMIT_WORK] = MOST_WORK;
    if (most[LIMIT_MEMORY] > MOST_MEMORY) most[LIMIT_MEMORY] = MOST_MEMORY;
    Error error = {0};
    Session *session = session_open(&(SessionSetup){.mod = fuzz_path("Moth"), .replay = replay}, &error);
    if (!session) return;
    session_start(session);
    for (int frame = 0; frame < MOST_FRAMES; frame++) session_step(session, NULL);
    session_close(session);
}

static void run(const char *bytes, size_t length) {
    Replay replay = {0};
    Error error = {0};
    if (replay_parse(&replay, "a.replay", bytes, length, &error)) {
        check_round_trip(&replay);
        play(&replay);
    } else {
        fuzz_require(strcmp(error.file, "a.replay") == 0, "no file in: %s", error.message);
    }
    replay_free(&replay);
}

const FuzzTarget replay_target = {"replay", run, write_mod, .mutations = 1000};
