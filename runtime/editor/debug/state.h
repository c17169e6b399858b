// What the files of the debugger share.
//
// Scripts are compiled to report each line that they reach, which is a step. To stop is to answer the
// editor's requests from within that report. Steps are counted from the battle's start, and a battle that is
// replayed takes the same ones, so going back is replaying up to an earlier count.
#pragma once

#include "base/containers.h"
#include "base/json.h"
#include "editor/debug/debugger.h"
#include "editor/inbox.h"
#include "frontend/play/debugged.h"
#include "script/tools/inspection.h"
#include "script/tools/stepping.h"

enum { THREAD_ID = 1 }; // the protocol wants one, and coroutines share it

// Some Lua that the editor has given.
typedef enum SourceKind {
    SOURCE_READS,      // an expression that calls nothing but `math`, `string` and the like
    SOURCE_EXPRESSION, // any other
    SOURCE_STATEMENTS, // or anything else
} SourceKind;

// A condition, or a piece of a message to log.
typedef struct Snippet {
    char *text;
    bool is_lua;
    SourceKind kind;
} Snippet;

typedef struct Breakpoint {
    int id, line;
    char *real_path;
    Snippet condition; // whose text may be NULL
    Snippet *message;  // stb_ds array; with one, it logs and does not stop
} Breakpoint;

typedef struct Breakpoints {
    Breakpoint *all; // these two are stb_ds arrays
    bool *by_line;   // whether any file has one there
    int latest_id;
} Breakpoints;

// A file that scripts know by a short path, such as "Lua/Waves/rain.lua".
typedef struct KnownFile {
    char *key;
    char *value; // its real path; NULL if it has none
} KnownFile;

typedef struct Moment {
    int frame;
    int64_t step;
} Moment;

// Where among the calls in progress a step is.
typedef struct CallPlace {
    int64_t coroutine, entry; // see script/tools/stepping.h
    int depth;
} CallPlace;

typedef enum StepMode { STEP_RUN, STEP_ENTRY, STEP_PAUSE, STEP_IN, STEP_OVER, STEP_OUT } StepMode;

typedef enum ReversePhase {
    REVERSE_NONE,
    REVERSE_WANTED,    // the present frame is being abandoned
    REVERSE_SEARCHING, // earlier frames run again, to find the moment
    REVERSE_RETURNING, // and once more, to stop at it
} ReversePhase;

typedef enum ReverseGoal { TO_PREVIOUS_LINE, TO_FAILED_LINE, TO_BREAKPOINT } ReverseGoal;

typedef struct Reverse {
    ReversePhase phase;
    ReverseGoal goal;
    CallPlace from;
    int failed_line;
    int first_frame; // of the stretch that is being searched
    int64_t end;     // likewise: the step before which it ends
    Moment found;    // step 0 for none
    bool is_exact;   // `found` is on the failed line
} Reverse;

// Something that the editor did to the battle, which must be done again whenever that moment is replayed.
typedef struct EditorChange {
    Moment moment;
    int line;
    Question question;
} EditorChange;

// What one of the protocol's variablesReference stands for.
typedef struct VariableList {
    int level;
    char **path; // stb_ds array; see inspection.h
} VariableList;

struct Debugger {
    Inbox *inbox;
    FILE *out;
    int sent;
    int first_line, first_column; // as the editor counts
    Error broken_input;
    bool is_configured, is_leaving, has_disconnected;

    cJSON *launch_message; // while it awaits an answer
    LaunchRequest request;
    bool only_runs; // "Run Without Debugging"
    Launch *launch;
    Timeline *timeline; // NULL before and after the battle
    PlayState *play;    // NULL without a window
    HostDebugger host_hooks;
    PlayDebugger play_hooks;

    Files *files;
    KnownFile *known_files; // stb_ds map
    Breakpoints breakpoints;
    bool ignores_errors, has_shown_failure;

    bool is_in_step, is_stopped, is_looking;
    int line; // of the present step
    int unpolled_steps, steps_since_leaving;
    StepMode step_mode;
    CallPlace stepped_from;
    int frames_until_pause;
    Reverse reverse;
    EditorChange *changes;        // these two are stb_ds arrays
    VariableList *variable_lists; // until the battle goes on
};

static inline Session *debugged_session(const Debugger *debugger) {
    return debugger->timeline->session;
}

static inline ScriptHost *debugged_host(const Debugger *debugger) {
    return debugged_session(debugger)->host;
}

static inline Moment present_moment(const Debugger *debugger) {
    return (Moment){session_frame(debugged_session(debugger)), host_step_count(debugged_host(debugger))};
}

// Fills in the body of a response, or fails.
typedef bool RequestHandler(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error);

// protocol.c. These take the body, which may be NULL.

void send_event(Debugger *debugger, const char *event, cJSON *body);
// `error` is NULL for success.
void send_response(Debugger *debugger, const cJSON *request, cJSON *body, const Error *error);
// A line for the editor's console. The category is "console", "stdout" or "stderr".
void send_output(Debugger *debugger, const char *category, const char *format, ...) PRINTF_LIKE(3, 4);

// requests.c

// Waits for one, and answers it.
void take_request(Debugger *debugger);
void take_waiting_requests(Debugger *debugger);

// launching.c

bool read_launch_request(Debugger *debugger, const cJSON *arguments, Error *error);

// sources.c

void sources_open(Debugger *debugger);
void sources_close(Debugger *debugger);
// NULL if it is not a file on disk.
const char *source_real_path(Debugger *debugger, const char *short_path);
// The protocol's Source; NULL for code that is in no file.
cJSON *source_json(Debugger *debugger, const char *short_path);
RequestHandler on_source;

// breakpoints.c

RequestHandler on_set_breakpoints;
// The id of one that stops at the present step, or 0. Those that log do so only with `may_log`.
int breakpoint_hit(Debugger *debugger, bool may_log);
void breakpoints_free(Breakpoints *breakpoints);

// evaluation.c

SourceKind source_kind(const char *source);
// Asks a question, and then puts the battle back as it was.
bool look_and_undo(Debugger *debugger, const Question *question, Inspected **rows, Error *error);
// Likewise in the innermost function, and much more quickly if the Lua only reads.
bool look_at_snippet(Debugger *debugger, QuestionKind kind, const Snippet *snippet, Inspected **rows,
                     Error *error);
// Keeps what the question does, unless it fails.
bool make_change(Debugger *debugger, const Question *question, Inspected **rows, Error *error);
// For a step that is being replayed.
void repeat_changes(Debugger *debugger);
// Forgets those that were made at that step or later.
void drop_changes_from(Debugger *debugger, int64_t step);
void changes_free(Debugger *debugger);
char **copy_words(char **words);

// variables.c

RequestHandler on_stack_trace, on_scopes, on_variables, on_evaluate, on_set_variable;
void variable_lists_clear(Debugger *debugger);

// stopping.c

RequestHandler on_continue, on_next, on_step_in, on_step_out, on_pause;
// Tells the editor, and answers it until it lets the battle go on. `breakpoint` may be 0.
void stop_battle(Debugger *debugger, const char *reason, int breakpoint);
CallPlace present_call_place(Debugger *debugger);
// For HostDebugger and PlayDebugger.
bool on_script_step(void *self, int line);
void on_script_failure(void *self);
void between_frames(void *self);

// reverse.c

RequestHandler on_step_back, on_reverse_continue;
// For a step in any phase but REVERSE_NONE. Returns whether the script may go on.
bool reverse_take_step(Debugger *debugger);
// Between frames, with REVERSE_WANTED. Returns after the frame in which it stopped.
void reverse_go_back(Debugger *debugger);
