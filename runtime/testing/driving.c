// The methods with which a test plays its battle. All that they do is recorded, so a replay repeats it.
#include "base/containers.h"
#include "base/nearest.h"
#include "base/utf8.h"
#include "battle/observe.h"
#include "battle/states.h"
#include "files/files.h"
#include "session/bot.h"
#include "session/report.h"
#include "testing/reading.h"

#include "base/words.h"

enum {
    USUAL_PATIENCE = 60 * FRAMES_PER_SECOND,
    MOST_MENU_MOVES = 1000,
    FRAMES_BETWEEN_TAPS = 2,
    STRIKING_DISTANCE = 10, // pixels from the attack target's centre
};

static bool may_run_frames(const TestRun *run, TestCall *call) {
    return !run->is_asking ||
           error_set(&call->error, "%s cannot be called from a condition, which may only look", call->method);
}

static bool idle(TestRun *run, TestCall *call) {
    return test_run_step(run, (InputSnapshot){0}, &call->error);
}

static void step(TestRun *run, TestCall *call) {
    if (!may_run_frames(run, call)) return;
    for (int left = call_count(call, 0, 1); left > 0 && idle(run, call);) left--;
}

static void play(TestRun *run, TestCall *call) {
    BotKind kind = BOT_FIGHT;
    if (!may_run_frames(run, call)) return;
    if (call_text(call, 1) && !bot_kind_from_name(call_text(call, 1), &kind, &call->error)) return;
    Session *session = run->session;
    Bot bot = bot_start(kind, session->recording.start.seed + (uint64_t)session_frame(session));
    for (int left = call_count(call, 0, 0); left > 0; left--) {
        InputSnapshot input = {0};
        bot_play(&bot, session->battle, &input);
        if (!test_run_step(run, input, &call->error)) return;
    }
}

// Keys

static Key find_key(const TestRun *run, const char *name, Error *error) {
    const Input *input = run->session->battle->input;
    Key key = input_resolve_name(input, name, error);
    if (key != KEY_NONE || !input_find_keybind(input, name, NULL)) return key;
    error_set(error, "the keybind \"%s\" has no keys", name);
    return KEY_UNKNOWN;
}

static void let_go(TestRun *run, Key key) {
    for (ptrdiff_t i = arrlen(run->held) - 1; i >= 0; i--)
        if (run->held[i] == key) arrdel(run->held, i);
}

// A key that is still down must come up first, or the battle would see no new press.
static bool tap(TestRun *run, TestCall *call, const char *name) {
    Key key = find_key(run, name, &call->error);
    if (key == KEY_UNKNOWN) return false;
    let_go(run, key);
    if (key_set_has(&run->session->battle->input->now.down, key) && !idle(run, call)) return false;
    InputSnapshot input = {0};
    snapshot_press(&input, key);
    return test_run_step(run, input, &call->error);
}

static void press(TestRun *run, TestCall *call) {
    if (may_run_frames(run, call)) tap(run, call, call_text(call, 0));
}

static void hold(TestRun *run, TestCall *call) {
    Key key = find_key(run, call_text(call, 0), &call->error);
    let_go(run, key);
    if (key != KEY_UNKNOWN) arrput(run->held, key);
}

static void release(TestRun *run, TestCall *call) {
    if (call_text(call, 0))
        let_go(run, find_key(run, call_text(call, 0), &call->error));
    else
        arrclear(run->held);
}

// Waiting

static bool has_come(TestRun *run, TestCall *call) {
    const char *wanted = call_text(call, 0);
    if (wanted)
        return utf8_equal_ignoring_case(wanted, battle_state_name(run->session->battle)) ||
               utf8_equal_ignoring_case(wanted, session_outcome(run->session));
    run->is_asking = true;
    bool holds = test_call_ask(call);
    run->is_asking = false;
    return holds;
}

static void suggest_state(const Battle *battle, const char *wanted, Error *error) {
    Nearest nearest = {.wanted = wanted};
    FOR_EACH (name, battle->states->names) nearest_offer(&nearest, *name);
    for (Outcome outcome = OUTCOME_RUNNING; outcome <= OUTCOME_DONE; outcome++)
        nearest_offer(&nearest, outcome_name(outcome));
    if (nearest.distance == 0) return;
    error_append(error, "; there is no such state");
    nearest_suggest(&nearest, error);
}

static void give_up(const TestRun *run, TestCall *call, const char *awaited, int frames) {
    const Session *session = run->session;
    error_set(&call->error, "waited %d frame%s for %s, but the ", frames, plural(frames), awaited);
    if (session_is_over(session))
        error_append(&call->error, "battle is over (%s)", session_outcome(session));
    else
        error_append(&call->error, "state is %s", battle_state_name(session->battle));
}

// What a player in a hurry does: skips text and cutscenes, and strikes at the target's centre.
static InputSnapshot hurry(const Session *session) {
    const Battle *battle = session->battle;
    InputSnapshot input = {0};
    float cursor;
    int frame = session_frame(session);
    bool is_playing = battle_menu_facts(battle).labels || state_is(battle, STATE_DEFENDING);
    bool is_reading = !is_playing || battle_is_game_over(battle);
    if (battle_attack_cursor(battle, &cursor)) {
        if (cursor <= STRIKING_DISTANCE && !input_down(battle->input, BUTTON_CONFIRM))
            input_press_button(battle->input, BUTTON_CONFIRM, &input);
    } else if (is_reading && frame % FRAMES_BETWEEN_TAPS == 0) {
        input_press_button(battle->input, frame / FRAMES_BETWEEN_TAPS % 2 ? BUTTON_CONFIRM : BUTTON_CANCEL,
                           &input);
    }
    return input;
}

static void await(TestRun *run, TestCall *call, bool hurries) {
    if (!may_run_frames(run, call)) return;
    const char *wanted = call_text(call, 0);
    for (int waited = 0, most = call_count(call, 1, USUAL_PATIENCE);; waited++) {
        if (has_come(run, call)) call->result = cJSON_CreateNumber(waited);
        if (call->result || error_is_set(&call->error)) return;
        InputSnapshot input = hurries ? hurry(run->session) : (InputSnapshot){0};
        if (waited < most && test_run_step(run, input, &call->error)) continue;
        if (error_is_set(&call->error)) return;
        give_up(run, call, wanted ? wanted : "the condition", waited);
        if (wanted) suggest_state(run->session->battle, wanted, &call->error);
        return;
    }
}

static void wait_for(TestRun *run, TestCall *call) {
    await(run, call, false);
}

static void skip_to(TestRun *run, TestCall *call) {
    await(run, call, true);
}

// Menus

static bool await_menu(TestRun *run, TestCall *call, MenuFacts *menu) {
    for (int waited = 0;; waited++) {
        *menu = battle_menu_facts(run->session->battle);
        if (menu->labels && menu->is_ready && !session_is_over(run->session)) return true;
        if (waited < USUAL_PATIENCE && idle(run, call)) continue;
        if (!error_is_set(&call->error)) give_up(run, call, "a menu", waited);
        return false;
    }
}

// Of entries with the same label, the first.
static int find_entry(const MenuFacts *menu, const cJSON *wanted, Error *error) {
    int count = (int)arrlen(menu->labels);
    if (test_api_is_count(wanted) && wanted->valueint >= 1 && wanted->valueint <= count)
        return wanted->valueint - 1;
    for (int i = 0; i < count && cJSON_IsString(wanted); i++)
        if (utf8_equal_ignoring_case(menu->labels[i], wanted->valuestring)) return i;
    char *shown = cJSON_PrintUnformatted(wanted);
    error_set(error, "the menu has no entry %s; it has", shown);
    cJSON_free(shown);
    for (int i = 0; i < count; i++) error_append(error, "%s \"%s\"", i ? "," : "", menu->labels[i]);
    return -1;
}

static Button move_towards(const MenuFacts *menu, int entry) {
    int below = entry - entry % menu->columns + menu->cursor % menu->columns;
    bool is_same_page = menu->cursor / menu->page_size == entry / menu->page_size;
    return is_same_page && below != menu->cursor && below < arrlen(menu->labels) ? BUTTON_DOWN : BUTTON_RIGHT;
}

static bool choose_entry(TestRun *run, TestCall *call, const cJSON *wanted) {
    MenuFacts menu;
    for (int moves = 0; moves < MOST_MENU_MOVES; moves++) {
        int entry = await_menu(run, call, &menu) ? find_entry(&menu, wanted, &call->error) : -1;
        if (entry < 0) return false;
        bool has_arrived = entry == menu.cursor;
        tap(run, call, button_name(has_arrived ? BUTTON_CONFIRM : move_towards(&menu, entry)));
        if (has_arrived || error_is_set(&call->error)) return !error_is_set(&call->error);
    }
    return error_set(&call->error, "the cursor cannot reach that entry; is it disabled?");
}

static void choose(TestRun *run, TestCall *call) {
    if (!may_run_frames(run, call)) return;
    FOR_EACH_ITEM (wanted, call->arguments)
        if (!choose_entry(run, call, wanted)) return;
}

// Reaching in

static bool may_act(const TestRun *run, TestCall *call) {
    return may_run_frames(run, call) &&
           (!session_is_over(run->session) ||
            error_set(&call->error, "the battle is over (%s)", session_outcome(run->session)));
}

static void start_wave(TestRun *run, TestCall *call) {
    const char *name = call_text(call, 0);
    if (!may_act(run, call) || !files_find_script(run->session->files, SCRIPT_WAVE, name, &call->error))
        return;
    session_act(run->session, ACTION_WAVE, 0, name, NULL);
    test_run_check_mod(run, &call->error);
}

static void run(TestRun *run, TestCall *call) {
    ScriptId script = may_act(run, call) ? find_script(run, call_argument(call, 1), &call->error) : 0;
    if (!script) return;
    Buffer reply = {0};
    if (session_act(run->session, ACTION_EVALUATE, script, call_text(call, 0), &reply))
        call->result = cJSON_CreateString(buffer_text(&reply));
    else
        error_set(&call->error, "the code failed: %s", buffer_text(&reply));
    test_run_check_mod(run, &call->error);
    buffer_free(&reply);
}

const TestMethod driving_methods[] = {
    {"step", step, {{"frames", "integer?"}}, NULL, "Runs that many frames, or one."},
    {"press", press, {{"key", "string"}}, NULL, "Runs one frame with a keybind or key newly down."},
    {"hold", hold, {{"key", "string"}}, NULL, "Keeps a keybind or key down from the next frame."},
    {"release", release, {{"key", "string?"}}, NULL, "Lets a held key go, or all of them."},
    {"wait_for",
     wait_for,
     {{"wanted", "string|function"}, {"frames", "integer?"}},
     "integer",
     "Runs frames until a state, an outcome or a condition. Gives how many; fails after `frames`, or 3600."},
    {"skip_to",
     skip_to,
     {{"wanted", "string|function"}, {"frames", "integer?"}},
     "integer",
     "As wait_for, but presses through dialogue and strikes the attack target's centre."},
    {"choose",
     choose,
     {{"label", "string|integer"}, {"...", "string|integer?"}},
     NULL,
     "Waits for a menu, moves to an entry and confirms it; then likewise for each further label."},
    {"play",
     play,
     {{"frames", "integer"}, {"bot", "string?"}},
     NULL,
     "Lets the bot \"fight\" or \"random\" play."},
    {"start_wave", start_wave, {{"name", "string"}}, NULL, "Enters DEFENDING now, with this wave."},
    {"run",
     run,
     {{"code", "string"}, {"script", "string|integer?"}},
     "string",
     "Runs Lua in the encounter or another script, and gives its results as text."},
    {0},
};
