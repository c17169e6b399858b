#include "testing/explore/branching.h"

#include "battle/observe.h"
#include "testing/explore/outlast.h"
#include "testing/explore/points.h"

enum {
    FRAMES_BETWEEN_COUNTS = 5 * FRAMES_PER_SECOND,
    LONGEST_STALL = 15 * FRAMES_PER_SECOND, // with no menu and no new line, before it thinks of leaving

    // A branch's patience falls by one at each point with nothing new, and by one more for each ten seconds
    // on the way there.
    FRAMES_PER_PATIENCE = 10 * FRAMES_PER_SECOND,
    PATIENCE_AFTER_LINES = 2,
    PATIENCE_AFTER_WAVE = 6,
    LONG_PATIENCE = 12,
    PATIENCE_FOR_COMMAND = 16,

    // While the scripts name a wave that has not come, this is how long after the last new one the fight goes
    // on, and how long the whole battle does.
    FIGHT_WAIT = 120 * FRAMES_PER_SECOND,
    BATTLE_WAIT = 240 * FRAMES_PER_SECOND,
};

typedef struct TriedChoice {
    char *key;
    bool value; // it has been repeated too
} TriedChoice;

typedef struct Branching {
    Walk *walk;
    BranchingOptions options;
    Random random;
    Progress progress;
    Point *points;          // stb_ds array, the oldest first
    TriedChoice *tried;     // stb_ds map
    WalkSnapshot last_wave; // the start of the fight's latest new one, unless a timer ends that
} Branching;

// ---- From one point to the next ----

static bool has_stalled(const Battle *battle, int idle_frames) {
    return idle_frames >= LONGEST_STALL && !battle_timer_will_end_wave(battle);
}

// Plays until the next menu or wave.
static Gain play_on(Branching *branching) {
    Walk *walk = branching->walk;
    const Battle *battle = walk->session->battle;
    int turn = turns_count(battle_turns(battle));
    Gain best = GAIN_NONE;
    for (int idle = 0; walk_can_go_on(walk) && !choices_are_offered(walk) && !has_stalled(battle, idle);) {
        walk_step_bot(walk);
        if (turns_count(battle_turns(battle)) != turn) break;
        Gain gain = ++idle % FRAMES_BETWEEN_COUNTS == 0 ? progress_note(&branching->progress) : GAIN_NONE;
        if (gain != GAIN_NONE) idle = 0;
        best = (Gain)max_int(best, gain);
    }
    return (Gain)max_int(best, progress_note(&branching->progress));
}

// Nearly any turn runs some new line, so new lines restore little patience.
static int patience_after(Course course, Gain gain, int frames) {
    if (gain == GAIN_NONE) return course.patience - 1 - frames / FRAMES_PER_PATIENCE;
    if (gain != GAIN_LINES && course.is_fight) return LONG_PATIENCE;
    return max_int(course.patience, gain == GAIN_WAVE ? PATIENCE_AFTER_WAVE : PATIENCE_AFTER_LINES);
}

static void keep_wave_start(Branching *branching) {
    walk_snapshot_free(&branching->last_wave);
    if (!battle_timer_will_end_wave(branching->walk->session->battle))
        branching->last_wave = walk_snapshot(branching->walk);
}

static bool must_fight_on(const Branching *branching) {
    return session_frame(branching->walk->session) < branching->options.shortest_fight ||
           progress_awaits_wave(&branching->progress, FIGHT_WAIT);
}

static void reach_next_point(Branching *branching, Course course) {
    Walk *walk = branching->walk;
    int frames_before = walk->frames_left;
    Gain gain = play_on(branching);
    course.patience = patience_after(course, gain, frames_before - walk->frames_left);
    if (course.is_fight && must_fight_on(branching)) course.patience = max_int(course.patience, 1);
    if (course.patience <= 0 || !walk_can_go_on(walk)) return;
    if (course.is_fight && gain == GAIN_WAVE) keep_wave_start(branching);
    points_add(&branching->points, walk, course, gain, &branching->random);
}

// With no choice, it is left to the bot. That presses other keys each time, so as not to do the same again.
static void play_from(Branching *branching, Point *point, const Choice *choice, Course course) {
    Walk *walk = branching->walk;
    walk_restore(walk, &point->saved);
    walk->state.bot.random.state = random_bits(&branching->random);
    if (choice) {
        if (shgeti(branching->tried, choice->name) < 0) shput(branching->tried, choice->name, false);
        course.choice = shgetp(branching->tried, choice->name)->key;
        if (!choice_make(walk, choice) && !course.is_fight) {
            walk_note_lines(walk);
            return;
        }
    }
    reach_next_point(branching, course);
}

// ---- Following a course ----

static bool is_allowed(const Branching *branching, const Choice *choice) {
    return choice && !(choice->is_attack && branching->options.strategy == STRATEGY_PEACEFUL);
}

// A mod's story mostly hangs on its commands, so they are the likeliest.
static const Choice *random_choice(Branching *branching, const Point *point) {
    enum { COMMAND_WEIGHT = 4 };
    const Choice *picked = NULL;
    int total = 0;
    FOR_EACH (choice, point->choices) {
        if (!is_allowed(branching, choice)) continue;
        int weight = choice->is_command ? COMMAND_WEIGHT : 1;
        total += weight;
        if (random_below(&branching->random, total) < weight) picked = choice;
    }
    return picked;
}

static const Choice *choice_on_course(Branching *branching, const Point *point) {
    Course course = point->course;
    FOR_EACH (choice, point->choices) {
        bool is_same = course.choice && strcmp(choice->name, course.choice) == 0;
        if (course.is_fight ? choice->is_attack : is_same && is_allowed(branching, choice)) return choice;
    }
    return random_choice(branching, point);
}

static void follow(Branching *branching, Point *point) {
    Course course = point->course;
    const Choice *choice = choice_on_course(branching, point);
    point->course.patience = 0;
    play_from(branching, point, choice, course);
}

// ---- Starting another ----

static bool try_new_choice(Branching *branching) {
    FOR_EACH (point, branching->points)
        FOR_EACH (choice, point->choices) {
            if (shgeti(branching->tried, choice->name) >= 0) continue;
            play_from(branching, point, choice, (Course){0});
            return true;
        }
    return false;
}

// The fight has ended or found nothing more, perhaps because the mod had the player lose.
static bool retry_last_wave(Branching *branching) {
    if (!branching->last_wave.snapshot) return false;
    walk_restore(branching->walk, &branching->last_wave);
    walk_snapshot_free(&branching->last_wave);
    outlast_wave(branching->walk, &branching->random);
    reach_next_point(branching, (Course){.patience = PATIENCE_AFTER_WAVE, .is_fight = true});
    return true;
}

// A command may matter only in a later turn, or once it has been chosen several times.
static bool repeat_command(Branching *branching) {
    FOR_EACH (point, branching->points)
        FOR_EACH (choice, point->choices) {
            if (!choice->is_command || shget(branching->tried, choice->name)) continue;
            shput(branching->tried, choice->name, true);
            play_from(branching, point, choice, (Course){.patience = PATIENCE_FOR_COMMAND});
            return true;
        }
    return false;
}

// Until there has been a menu, the fight has yet to be found, as after a wrong turn on a title screen.
static void play_from_anywhere(Branching *branching) {
    enum { ODDS_OF_LONG_BRANCH = 3 };
    Point *point = points_pick(branching->points, &branching->random);
    const Choice *choice = random_choice(branching, point);
    bool is_long = !choice || random_below(&branching->random, ODDS_OF_LONG_BRANCH) == 0;
    bool is_fight = branching->options.strategy == STRATEGY_FIGHTER && shlen(branching->tried) == 0;
    play_from(branching, point, choice,
              (Course){.patience = is_long ? LONG_PATIENCE : 1, .is_fight = is_fight});
}

// ---- What comes next ----

// A new wave is played before other choices are tried. The fight makes its own choice before them, so that
// the wave which follows is its gain.
static bool is_urgent(const Point *point) {
    return point->course.is_fight ? point->choices != NULL : point->gain == GAIN_WAVE;
}

// `best` may be NULL. False if there is no way left to look for it.
static bool look_for_named_wave(Branching *branching, const Point *best) {
    bool is_promising = best && best->course.patience > PATIENCE_AFTER_LINES;
    return retry_last_wave(branching) || (!is_promising && repeat_command(branching));
}

// False if nothing is worth playing.
static bool play_next(Branching *branching) {
    Point *best = points_best(branching->points);
    bool must_follow_now = best && is_urgent(best);
    if (!must_follow_now && try_new_choice(branching)) return true;
    bool must_follow = must_follow_now || (best && best->course.is_fight);
    bool awaits_wave = progress_awaits_wave(&branching->progress, BATTLE_WAIT);
    if (!must_follow && awaits_wave && look_for_named_wave(branching, best)) return true;
    bool may_stop = !must_follow && !awaits_wave && !branching->options.uses_all_frames;
    if (may_stop && progress_has_stopped(&branching->progress)) return false;
    if (best)
        follow(branching, best);
    else
        play_from_anywhere(branching);
    return true;
}

void branching_play(Walk *walk, BranchingOptions options) {
    Branching branching = {.walk = walk,
                           .options = options,
                           .random = {walk->session->recording.start.seed},
                           .progress = progress_start(walk, options.named_waves)};
    sh_new_strdup(branching.tried);
    walk->state.has_played = true;
    Course course = {.patience = LONG_PATIENCE, .is_fight = options.strategy == STRATEGY_FIGHTER};
    points_add(&branching.points, walk, course, GAIN_LINES, &branching.random);
    while (branching.points && !walk_is_finished(walk) && play_next(&branching)) continue;
    points_free(branching.points);
    walk_snapshot_free(&branching.last_wave);
    shfree(branching.tried);
}
