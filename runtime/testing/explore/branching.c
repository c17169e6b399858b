#include "testing/explore/branching.h"

#include "battle/observe.h"
#include "battle/states.h"
#include "testing/explore/explored.h"
#include "testing/screen.h"

enum {
    FIGHT_ENTRY = 0,
    DEEPEST_MENU = 3, // ACT, an enemy, a command
    MOST_MENU_MOVES = 40,
    MOST_BRANCHES = 16, // in a turn; the rest wait for the next
    LONGEST_BRANCH = 40 * FRAMES_PER_SECOND,
    MOST_KEPT = 12,        // turns to go back to, and likewise waiting branches
    MOST_IDLE_TURNS = 20,  // that are left to the bot, in a row, with no new line
    MOST_IDLE_ENDINGS = 6, // in a row, with no new line on the way to them

    // With no menu and no new line, it leaves after the first of these if another branch is waiting, and else
    // after the second, which doubles while going back brings nothing.
    SHORT_STALL = 15 * FRAMES_PER_SECOND,
    LONG_STALL = 60 * FRAMES_PER_SECOND,
    FRAMES_BETWEEN_COUNTS = 5 * FRAMES_PER_SECOND,
};

// The entries that lead from a turn's first menu to something happening.
typedef struct Choice {
    int entries[DEEPEST_MENU], length;
} Choice;

// Where a choice that played a new wave ended.
typedef struct Branch {
    WalkSnapshot end;
    Choice choice;
} Branch;

typedef struct Branching {
    Walk *walk;
    Strategy strategy;
    Random random;
    char **tried;              // the names of choices
    WalkSnapshot *turn_starts; // stb_ds array of turns to go back to, the latest last

    Branch *waiting;          // stb_ds array of those to follow up
    WalkSnapshot main_branch; // to come back to after those

    // Progress is a line of the mod that no branch had run.
    bool has_turn_progress, has_battle_progress; // since the last choice, and since the last ending
    int idle_frames, idle_turns, idle_endings;   // in a row, with none

    Choice last_choice;
    Choice *choices; // stb_ds array of this turn's
    int branches_left;
    Branch onward; // this turn's first
} Branching;

static const Battle *battle_of(const Branching *branching) {
    return branching->walk->session->battle;
}

static bool can_go_on(const Branching *branching) {
    return !walk_is_finished(branching->walk) && !session_is_over(branching->walk->session);
}

static void note_progress(Branching *branching) {
    if (walk_note_lines(branching->walk) == 0) return;
    branching->has_turn_progress = branching->has_battle_progress = true;
    branching->idle_frames = 0;
}

// ---- Menus ----

static bool is_in_submenu(const Battle *battle) {
    return battle_menu_facts(battle).labels && !state_is(battle, STATE_ACTIONSELECT);
}

static bool is_at_choice(const Branching *branching) {
    if (!branching->walk->state.has_played) return false;
    ScreenMenu menu = screen_menu_read(battle_of(branching));
    bool is_open =
        menu.box_labels || (menu.facts.is_ready && state_is(battle_of(branching), STATE_ACTIONSELECT));
    screen_menu_free(&menu);
    return is_open;
}

static void tap(Branching *branching, Button button) {
    FrameInput input = {0};
    bot_press(battle_of(branching), button, &input);
    walk_step(branching->walk, &input);
}

// False if the entry cannot be reached, as when it is disabled or the mod moves the cursor itself.
static bool choose(Branching *branching, int entry) {
    for (int moves = 0; moves < MOST_MENU_MOVES && can_go_on(branching); moves++) {
        ScreenMenu menu = screen_menu_read(battle_of(branching));
        bool exists = entry < arrlen(menu.facts.labels);
        Button button = exists ? screen_menu_button(&menu.facts, entry) : BUTTON_CONFIRM;
        screen_menu_free(&menu);
        if (!exists) return false;
        tap(branching, button);
        if (can_go_on(branching)) walk_step(branching->walk, NULL);
        if (button == BUTTON_CONFIRM) return true;
    }
    return false;
}

static int count_spareable(const Battle *battle) {
    int count = 0;
    Heap *before = mem_use_heap(heap_of(battle));
    for (int i = 0; i < battle_enemy_count(battle); i++) count += battle_enemy_facts(battle, i).can_spare;
    mem_use_heap(before);
    return count;
}

// Sparing does something else once a monster can be spared, and monsters may share a name.
static char *name_of_entry(const Battle *battle, const char *parent, const MenuFacts *menu, int entry) {
    int detail = state_is(battle, STATE_ENEMYSELECT) ? entry : 0;
    if (state_is(battle, STATE_MERCYMENU)) detail = count_spareable(battle);
    return mem_format("%s/%.200s %d", parent, menu->labels[entry], detail);
}

// The names of the open menu's entries, for strings_free.
static char **name_entries(const Battle *battle, const char *parent) {
    char **names = NULL;
    ScreenMenu menu = screen_menu_read(battle);
    for (int i = 0; i < arrlen(menu.facts.labels); i++)
        arrput(names, name_of_entry(battle, parent, &menu.facts, i));
    screen_menu_free(&menu);
    return names;
}

// ---- Branches ----

// The first stays, and the older of the rest thin out.
static void keep_turn_start(Branching *branching, WalkSnapshot saved) {
    if (arrlen(branching->turn_starts) == MOST_KEPT) {
        int dropped = 1 + random_below(&branching->random, MOST_KEPT * 2 / 3);
        walk_snapshot_free(&branching->turn_starts[dropped]);
        arrdel(branching->turn_starts, dropped);
    }
    arrput(branching->turn_starts, saved);
}

static void drop_last_turn_start(Branching *branching) {
    WalkSnapshot last = arrpop(branching->turn_starts);
    walk_snapshot_free(&last);
}

// Plays until the next choice, or until a wave begins that some branch has played. Says whether it met a new
// one.
static bool play_branch(Branching *branching) {
    Walk *walk = branching->walk;
    int turn =
        turns_count(battle_turns(battle_of(branching))) - state_is(battle_of(branching), STATE_DEFENDING);
    ptrdiff_t known_waves = arrlen(walk->result->explored.loaded);
    for (int left = LONGEST_BRANCH; left > 0 && can_go_on(branching) && !is_at_choice(branching); left--) {
        if (turns_count(battle_turns(battle_of(branching))) != turn) {
            turn = turns_count(battle_turns(battle_of(branching)));
            note_progress(branching);
            if (arrlen(walk->result->explored.loaded) == known_waves) return false;
        }
        walk_step_bot(walk);
    }
    note_progress(branching);
    return arrlen(walk->result->explored.loaded) > known_waves;
}

static void try_choice(Branching *branching, const char *name, Choice choice) {
    explored_add(&branching->tried, name);
    branching->branches_left--;
    bool has_new_wave = play_branch(branching);
    if (!can_go_on(branching) || !has_new_wave) return;
    if (!branching->onward.end.snapshot)
        branching->onward = (Branch){walk_snapshot(branching->walk), choice};
    else if (arrlen(branching->waiting) < MOST_KEPT)
        arrput(branching->waiting, ((Branch){walk_snapshot(branching->walk), choice}));
}

// Visits the open menu's entries, each from `start`.
static void try_menu(Branching *branching, const WalkSnapshot *start, const char *parent, Choice choice) {
    Walk *walk = branching->walk;
    char **names = name_entries(battle_of(branching), parent);
    choice.length++;
    for (int entry = 0; entry < arrlen(names) && !walk_is_finished(walk); entry++) {
        choice.entries[choice.length - 1] = entry;
        if (explored_has(branching->tried, names[entry])) arrput(branching->choices, choice);
        if (explored_has(branching->tried, names[entry]) || branching->branches_left <= 0) continue;
        walk_restore(walk, start);
        if (!choose(branching, entry)) {
            explored_add(&branching->tried, names[entry]);
        } else if (can_go_on(branching) && is_in_submenu(battle_of(branching)) &&
                   choice.length < DEEPEST_MENU) {
            WalkSnapshot inner = walk_snapshot(walk);
            try_menu(branching, &inner, names[entry], choice);
            walk_snapshot_free(&inner);
        } else if (walk->state.has_played || !can_go_on(branching) || choice.length > 1) {
            arrput(branching->choices, choice);
            try_choice(branching, names[entry], choice);
        }
    }
    strings_free(names);
}

// ---- Turns ----

static bool is_attack(const Branching *branching, const Choice *choice) {
    return state_is(battle_of(branching), STATE_ACTIONSELECT) && choice->entries[0] == FIGHT_ENTRY;
}

// Empty if it is left to the bot.
static Choice pick_choice(Branching *branching, bool made_progress) {
    Choice picked = branching->last_choice;
    bool avoids_attacks = branching->strategy == STRATEGY_PEACEFUL;
    if (branching->strategy == STRATEGY_BOT) return (Choice){0};
    if (made_progress && picked.length > 0 && !(avoids_attacks && is_attack(branching, &picked)))
        return picked;
    int seen = 0;
    FOR_EACH (choice, branching->choices)
        if (!(avoids_attacks && is_attack(branching, choice)) &&
            random_below(&branching->random, ++seen) == 0)
            picked = *choice;
    return seen > 0 ? picked : (Choice){0};
}

static void follow(Branching *branching, Branch *branch) {
    walk_restore(branching->walk, &branch->end);
    walk_snapshot_free(&branch->end);
    branching->last_choice = branch->choice;
    branching->has_turn_progress = true;
}

static bool has_waiting_branch(const Branching *branching) {
    return arrlen(branching->waiting) > 0 || branching->main_branch.snapshot;
}

// Goes to the next that is waiting, or else back to the main one.
static void change_branch(Branching *branching) {
    Branch next = {branching->main_branch, .choice.length = 0};
    if (arrlen(branching->waiting) > 0)
        next = arrpop(branching->waiting);
    else
        branching->main_branch.snapshot = NULL;
    follow(branching, &next);
}

static void leave_menus(Branching *branching, const WalkSnapshot *start, bool made_progress) {
    bool has_tried_something = branching->branches_left < MOST_BRANCHES;
    branching->has_turn_progress = false;
    if (branching->onward.end.snapshot) {
        follow(branching, &branching->onward);
        return;
    }
    walk_restore(branching->walk, start);
    if (!made_progress && !has_tried_something && has_waiting_branch(branching)) {
        if (!branching->main_branch.snapshot) branching->main_branch = walk_snapshot(branching->walk);
        change_branch(branching);
        return;
    }
    Choice choice = branching->last_choice = pick_choice(branching, made_progress);
    for (int i = 0; i < choice.length && choose(branching, choice.entries[i]);) i++;
}

static void stop_following_bot(Branching *branching) {
    if (branching->strategy == STRATEGY_BOT) branching->strategy = STRATEGY_CURIOUS;
}

static void take_turn(Branching *branching) {
    Walk *walk = branching->walk;
    walk_step(walk, NULL); // lets go of the bot's keys
    if (!can_go_on(branching)) return;
    note_progress(branching);
    bool made_progress = branching->has_turn_progress;
    branching->idle_turns = made_progress ? 0 : branching->idle_turns + 1;
    if (branching->idle_turns > MOST_IDLE_TURNS) stop_following_bot(branching);
    walk->state.has_played = false;
    WalkSnapshot start = walk_snapshot(walk);
    arrclear(branching->choices);
    branching->branches_left = MOST_BRANCHES;
    try_menu(branching, &start, "", (Choice){0});
    if (!walk_is_finished(walk)) leave_menus(branching, &start, made_progress);
    branching->idle_frames = 0;
    walk_snapshot_free(&branching->onward.end);
    start.state.has_played = true;
    keep_turn_start(branching, start);
}

// An ending may be due to the last turn alone, so it goes back further only while that brings nothing new. It
// then presses other keys, so as not to do the same again.
static void go_back(Branching *branching) {
    Walk *walk = branching->walk;
    note_progress(branching);
    branching->idle_endings = branching->has_battle_progress ? 0 : branching->idle_endings + 1;
    branching->has_battle_progress = branching->has_turn_progress = false;
    branching->idle_frames = 0;
    if (has_waiting_branch(branching)) {
        change_branch(branching);
        return;
    }
    int kept = max_int((int)arrlen(branching->turn_starts) - branching->idle_endings * 2, 1);
    while (arrlen(branching->turn_starts) > kept) drop_last_turn_start(branching);
    walk_restore(walk, &arrlast(branching->turn_starts));
    if (kept > 1) drop_last_turn_start(branching);
    walk->state.bot.random.state = random_bits(&branching->random);
    branching->last_choice = (Choice){0};
    stop_following_bot(branching);
}

static bool has_stalled(const Branching *branching) {
    if (branching->idle_frames <= SHORT_STALL || battle_timer_will_end_wave(battle_of(branching)))
        return false;
    return has_waiting_branch(branching) || (branching->idle_frames > LONG_STALL << branching->idle_endings &&
                                             arrlen(branching->turn_starts) > 1);
}

static void play_frame(Branching *branching) {
    walk_step_bot(branching->walk);
    if (++branching->idle_frames % FRAMES_BETWEEN_COUNTS == 0) note_progress(branching);
}

void branching_play(Walk *walk, Strategy strategy) {
    Branching branching = {
        .walk = walk, .strategy = strategy, .random = {walk->session->recording.start.seed}};
    walk->state.has_played = true;
    keep_turn_start(&branching, walk_snapshot(walk));
    while (branching.idle_endings < MOST_IDLE_ENDINGS && !walk_is_finished(walk)) {
        if (session_is_over(walk->session) || has_stalled(&branching))
            go_back(&branching);
        else if (is_at_choice(&branching))
            take_turn(&branching);
        else
            play_frame(&branching);
    }
    FOR_EACH (saved, branching.turn_starts) walk_snapshot_free(saved);
    FOR_EACH (branch, branching.waiting) walk_snapshot_free(&branch->end);
    walk_snapshot_free(&branching.main_branch);
    arrfree(branching.turn_starts);
    arrfree(branching.waiting);
    arrfree(branching.choices);
    strings_free(branching.tried);
}
