// The methods with which a test plays its battle. All that they do is recorded, so a replay repeats it.
#include "base/containers.h"
#include "base/nearest.h"
#include "base/utf8.h"
#include "base/words.h"
#include "battle/observe.h"
#include "battle/states.h"
#include "files/files.h"
#include "session/dodge/dodger.h"
#include "session/report.h"
#include "testing/reading.h"
#include "testing/screen.h"

enum {
    LONGEST_MENU_WAIT = 60 * FRAMES_PER_SECOND,
    MOST_MENU_MOVES = 1000,
    FRAMES_BETWEEN_TAPS = 2,
};

static bool idle(ApiCall *call) {
    return test_run_step(call->self, (FrameInput){0}, call->error);
}

static Value step(ApiCall *call) {
    for (int left = test_api_count(call->args[0]); left > 0 && idle(call);) left--;
    return value_none();
}

// Keys

static Key find_key(const ApiCall *call, const char *name) {
    Key key = input_resolve_name(call->battle->input, name, call->error);
    if (key != KEY_NONE || !input_find_keybind(call->battle->input, name, NULL)) return key;
    error_set(call->error, "the keybind \"%s\" has no keys", name);
    return KEY_UNKNOWN;
}

static void let_go(TestRun *run, Key key) {
    for (ptrdiff_t i = arrlen(run->held) - 1; i >= 0; i--)
        if (run->held[i] == key) arrdel(run->held, i);
}

// A key that is still down must come up first, or the battle would see no new press.
static bool tap(ApiCall *call, const char *name) {
    Key key = find_key(call, name);
    if (key == KEY_UNKNOWN) return false;
    let_go(call->self, key);
    if (key_set_has(&call->battle->input->now.down, key) && !idle(call)) return false;
    FrameInput input = {0};
    frame_input_press(&input, key);
    return test_run_step(call->self, input, call->error);
}

static Value press(ApiCall *call) {
    tap(call, arg_string(call, 0));
    return value_none();
}

static Value hold(ApiCall *call) {
    TestRun *run = call->self;
    Key key = find_key(call, arg_string(call, 0));
    let_go(run, key);
    if (key != KEY_UNKNOWN) arrput(run->held, key);
    return value_none();
}

static Value release(ApiCall *call) {
    TestRun *run = call->self;
    if (arg_string(call, 0))
        let_go(run, find_key(call, arg_string(call, 0)));
    else
        arrclear(run->held);
    return value_none();
}

// Waiting

static bool is_wait_over(ApiCall *call) {
    TestRun *run = call->self;
    const char *wanted = arg_string(call, 0);
    if (wanted)
        return utf8_equal_ignoring_case(wanted, battle_state_name(call->battle)) ||
               utf8_equal_ignoring_case(wanted, session_outcome(run->session));
    run->is_in_condition = true;
    bool holds = test_state_call_condition(run->state, call->error);
    run->is_in_condition = false;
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

static void give_up(const ApiCall *call, const char *awaited, int frames) {
    const Session *session = session_of(call);
    error_set(call->error, "waited %d frame%s for %s, but the ", frames, plural(frames), awaited);
    if (session_is_over(session))
        error_append(call->error, "battle is over (%s)", session_outcome(session));
    else
        error_append(call->error, "state is %s%s", battle_state_name(session->battle),
                     battle_invincible_hint(session->battle));
}

static Value await(ApiCall *call, bool hurries) {
    const char *wanted = arg_string(call, 0);
    int waited = 0;
    for (; !is_wait_over(call); waited++) {
        if (error_is_set(call->error)) break;
        FrameInput input = hurries ? screen_hurry(call->battle, FRAMES_BETWEEN_TAPS) : (FrameInput){0};
        if (waited < test_api_count(call->args[1]) && test_run_step(call->self, input, call->error)) continue;
        if (error_is_set(call->error)) break;
        give_up(call, wanted ? wanted : "the condition", waited);
        if (wanted) suggest_state(call->battle, wanted, call->error);
        break;
    }
    return value_number(waited);
}

static Value wait_for(ApiCall *call) {
    return await(call, false);
}

static Value skip_to(ApiCall *call) {
    return await(call, true);
}

// Menus

static bool await_menu(ApiCall *call) {
    for (int waited = 0;; waited++) {
        ScreenMenu menu = screen_menu_read(call->battle);
        bool is_ready = menu.facts.labels && menu.facts.is_ready;
        screen_menu_free(&menu);
        if (is_ready && !session_is_over(session_of(call))) return true;
        if (waited < LONGEST_MENU_WAIT && idle(call)) continue;
        if (!error_is_set(call->error)) give_up(call, "a menu", waited);
        return false;
    }
}

// Of entries with the same label, the first.
static int find_entry(const MenuFacts *menu, Value wanted, Error *error) {
    int count = (int)arrlen(menu->labels);
    if (test_api_is_count(wanted) && wanted.number >= 1 && wanted.number <= count)
        return (int)wanted.number - 1;
    for (int i = 0; i < count && wanted.type == VALUE_STRING; i++)
        if (utf8_equal_ignoring_case(menu->labels[i], wanted.string)) return i;
    if (wanted.type == VALUE_STRING)
        error_set(error, "the menu has no entry \"%s\"; it has", wanted.string);
    else
        error_set(error, "the menu has no entry %g; it has", value_as_number(wanted));
    for (int i = 0; i < count; i++) error_append(error, "%s \"%s\"", i ? "," : "", menu->labels[i]);
    return -1;
}

static bool choose_entry(ApiCall *call, Value wanted) {
    for (int moves = 0; moves < MOST_MENU_MOVES; moves++) {
        if (!await_menu(call)) return false;
        ScreenMenu menu = screen_menu_read(call->battle);
        int entry = find_entry(&menu.facts, wanted, call->error);
        Button button = entry < 0 ? BUTTON_CONFIRM : screen_menu_button(&menu.facts, entry);
        screen_menu_free(&menu);
        if (entry < 0) return false;
        tap(call, button_name(button));
        if (button == BUTTON_CONFIRM || error_is_set(call->error)) return !error_is_set(call->error);
    }
    return error_set(call->error, "the cursor cannot reach that entry; is it disabled?");
}

static Value choose(ApiCall *call) {
    bool is_chosen = choose_entry(call, call->args[0]);
    for (int i = 0; is_chosen && i < call->args[1].length; i++)
        is_chosen = choose_entry(call, call->args[1].items[i]);
    return value_none();
}

// Bots

typedef struct TestBot {
    Bot bot;
    Dodger dodger;
    Key *held; // the test's, which would spoil a search's keys
    int hits;
} TestBot;

static TestBot start_bot(ApiCall *call, BotKind kind) {
    TestRun *run = call->self;
    TestBot bot = {
        .bot = bot_start(kind, run->session->recording.start.seed + (uint64_t)session_frame(run->session))};
    if (kind == BOT_DODGE && dodger_can_search(run->session, call->error)) {
        bot.held = run->held;
        run->held = NULL;
    }
    return bot;
}

static bool step_bot(ApiCall *call, TestBot *bot) {
    if (error_is_set(call->error)) return false;
    FrameInput input = {0};
    dodger_play(&bot->dodger, &bot->bot, session_of(call), &input);
    PlayerFacts before = battle_player_facts(call->battle);
    bool goes_on = test_run_step(call->self, input, call->error);
    bot->hits += hits_between(before, battle_player_facts(call->battle));
    return goes_on;
}

static void stop_bot(ApiCall *call, TestBot *bot) {
    if (bot->held) ((TestRun *)call->self)->held = bot->held;
    dodger_free(&bot->dodger);
}

static Value play(ApiCall *call) {
    BotKind kind;
    if (!bot_kind_from_name(arg_string(call, 1), &kind, call->error)) return value_none();
    TestBot bot = start_bot(call, kind);
    for (int left = test_api_count(call->args[0]); left > 0 && step_bot(call, &bot);) left--;
    stop_bot(call, &bot);
    return value_none();
}

// With no wave to play it fails, since a count of 0 would pass for a dodge.
static Value dodge(ApiCall *call) {
    const Turns *turns = battle_turns(call->battle);
    TestBot bot = start_bot(call, BOT_DODGE);
    int waited = 0;
    while (!is_in_turn(call->battle, turns_count(turns)) && waited < LONGEST_MENU_WAIT &&
           step_bot(call, &bot))
        waited++;
    int turn = turns_count(turns);
    if (!is_in_turn(call->battle, turn) && !error_is_set(call->error)) give_up(call, "a wave", waited);
    bot.hits = turn > 0 && arrlast(turns->all).frame == session_frame(session_of(call))
                   ? arrlast(turns->all).hits
                   : 0;
    while (is_in_turn(call->battle, turn) && step_bot(call, &bot)) continue;
    stop_bot(call, &bot);
    return value_number(bot.hits);
}

// What no player could do

static bool check_running(const ApiCall *call) {
    return !session_is_over(session_of(call)) ||
           error_set(call->error, "the battle is over (%s)", session_outcome(session_of(call)));
}

static bool add_wave(const ApiCall *call, Value name, Buffer *names) {
    if (name.type != VALUE_STRING)
        return error_set(call->error, "start_wave: each wave's name must be a string");
    buffer_format(names, "%s%s", names->data ? "\n" : "", name.string);
    return files_find_script(session_of(call)->files, SCRIPT_WAVE, name.string, call->error) != NULL;
}

static bool add_waves(const ApiCall *call, Value given, Buffer *names) {
    if (given.type != VALUE_LIST) return add_wave(call, given, names);
    for (int i = 0; i < given.length; i++)
        if (!add_wave(call, given.items[i], names)) return false;
    return true;
}

static Value start_wave(ApiCall *call) {
    Buffer names = {0};
    if (check_running(call) && add_waves(call, call->args[0], &names) &&
        add_waves(call, call->args[1], &names)) {
        session_act(session_of(call), ACTION_WAVE, 0, buffer_text(&names), NULL);
        test_run_check_mod(call->self, call->error);
    }
    buffer_free(&names);
    return value_none();
}

static Value run(ApiCall *call) {
    ScriptId script = check_running(call) ? find_script(call, call->args[1]) : 0;
    if (!script) return value_none();
    Buffer reply = {0};
    if (!session_act(session_of(call), ACTION_EVALUATE, script, arg_string(call, 0), &reply))
        error_set(call->error, "the code failed: %s", buffer_text(&reply));
    test_run_check_mod(call->self, call->error);
    Value result = value_string(region_string(&call->context->scratch, buffer_text(&reply)));
    buffer_free(&reply);
    return result;
}

#define WAITING "(wanted: string|function, frames: integer = 3600) -> integer"

const ApiMember driving_methods[] = {
    API_METHOD("step", "(frames: integer = 1)", step, "Runs that many frames, or one.",
               .flags = API_REENTERS),
    API_METHOD("press", "(key: string)", press, "Runs one frame with a keybind or key newly down.",
               .flags = API_REENTERS),
    API_METHOD("hold", "(key: string)", hold, "Keeps a keybind or key down from the next frame."),
    API_METHOD("release", "(key: string?)", release, "Lets a held key go, or all of them."),
    API_METHOD("wait_for", WAITING, wait_for,
               "Runs frames until a state, an outcome or a condition. Gives how many; fails after `frames`, "
               "or 3600.",
               .flags = API_REENTERS),
    API_METHOD("skip_to", WAITING, skip_to,
               "As wait_for, but presses through dialogue and strikes the attack target's centre.",
               .flags = API_REENTERS),
    API_METHOD("choose", "(label: string|integer, ...: string|integer?)", choose,
               "Waits for a menu, moves to an entry and confirms it; then likewise for each further label.",
               .flags = API_REENTERS),
    API_METHOD("play", "(frames: integer, bot: string = \"fight\")", play,
               "Lets the bot \"fight\", \"random\" or \"dodge\" play.", .flags = API_REENTERS),
    API_METHOD("dodge", "() -> integer", dodge,
               "Plays this turn's wave, or else the next, with the dodging bot. Gives the number of hits.",
               .flags = API_REENTERS),
    API_METHOD("start_wave", "(name: string|string[], ...: string?)", start_wave,
               "Enters DEFENDING now, with these waves together.", .flags = API_REENTERS),
    API_METHOD("run", "(code: string, script: string|integer?) -> string", run,
               "Runs Lua in the encounter or another script, and gives its results as text.",
               .flags = API_REENTERS),
    {0},
};
