// The methods with which a test plays its battle. All that they do is recorded, so a replay repeats it.
#include "base/containers.h"
#include "base/nearest.h"
#include "base/utf8.h"
#include "base/words.h"
#include "battle/observe.h"
#include "battle/states.h"
#include "files/files.h"
#include "session/bot.h"
#include "session/report.h"
#include "testing/reading.h"

enum {
    LONGEST_MENU_WAIT = 60 * FRAMES_PER_SECOND,
    MOST_MENU_MOVES = 1000,
    FRAMES_BETWEEN_TAPS = 2,
    STRIKING_DISTANCE = 10, // pixels from the attack target's centre
};

static bool idle(ApiCall *call) {
    return test_run_step(call->self, (InputSnapshot){0}, call->error);
}

static Value step(ApiCall *call) {
    for (int left = test_api_count(call->args[0]); left > 0 && idle(call);) left--;
    return value_none();
}

static Value play(ApiCall *call) {
    BotKind kind;
    if (!bot_kind_from_name(arg_string(call, 1), &kind, call->error)) return value_none();
    const Session *session = session_of(call);
    Bot bot = bot_start(kind, session->recording.start.seed + (uint64_t)session_frame(session));
    for (int left = test_api_count(call->args[0]); left > 0; left--) {
        InputSnapshot input = {0};
        bot_play(&bot, call->battle, &input);
        if (!test_run_step(call->self, input, call->error)) break;
    }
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
    InputSnapshot input = {0};
    snapshot_press(&input, key);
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

static Value await(ApiCall *call, bool hurries) {
    const char *wanted = arg_string(call, 0);
    int waited = 0;
    for (; !is_wait_over(call); waited++) {
        if (error_is_set(call->error)) break;
        InputSnapshot input = hurries ? hurry(session_of(call)) : (InputSnapshot){0};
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

static bool await_menu(ApiCall *call, MenuFacts *menu) {
    for (int waited = 0;; waited++) {
        *menu = battle_menu_facts(call->battle);
        if (menu->labels && menu->is_ready && !session_is_over(session_of(call))) return true;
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

static Button move_towards(const MenuFacts *menu, int entry) {
    int below = entry - entry % menu->columns + menu->cursor % menu->columns;
    bool is_same_page = menu->cursor / menu->page_size == entry / menu->page_size;
    return is_same_page && below != menu->cursor && below < arrlen(menu->labels) ? BUTTON_DOWN : BUTTON_RIGHT;
}

static bool choose_entry(ApiCall *call, Value wanted) {
    MenuFacts menu;
    for (int moves = 0; moves < MOST_MENU_MOVES; moves++) {
        int entry = await_menu(call, &menu) ? find_entry(&menu, wanted, call->error) : -1;
        if (entry < 0) return false;
        bool has_arrived = entry == menu.cursor;
        tap(call, button_name(has_arrived ? BUTTON_CONFIRM : move_towards(&menu, entry)));
        if (has_arrived || error_is_set(call->error)) return !error_is_set(call->error);
    }
    return error_set(call->error, "the cursor cannot reach that entry; is it disabled?");
}

static Value choose(ApiCall *call) {
    bool is_chosen = choose_entry(call, call->args[0]);
    for (int i = 0; is_chosen && i < call->args[1].length; i++)
        is_chosen = choose_entry(call, call->args[1].items[i]);
    return value_none();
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
               "Lets the bot \"fight\" or \"random\" play.", .flags = API_REENTERS),
    API_METHOD("start_wave", "(name: string|string[], ...: string?)", start_wave,
               "Enters DEFENDING now, with these waves together.", .flags = API_REENTERS),
    API_METHOD("run", "(code: string, script: string|integer?) -> string", run,
               "Runs Lua in the encounter or another script, and gives its results as text.",
               .flags = API_REENTERS),
    {0},
};
