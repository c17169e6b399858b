// The bot `dodge` against the bot `fight`, on the first ten turns of each encounter that MODS lists.
#include "base/containers.h"
#include "battle/observe.h"
#include "benchmarks.h"
#include "files/path.h"
#include "fixture.h"
#include "measure.h"
#include "mod_list.h"

enum { TURNS = 10, MOST_FRAMES = 5 * 60 * FRAMES_PER_SECOND };

typedef struct PlayedTurn {
    int frames, hits;
    double seconds; // of processor time
    char waves[64];
} PlayedTurn;

typedef struct Play {
    PlayedTurn turns[TURNS];
    int count;
} Play;

typedef struct Totals {
    int dodge_hits, fight_hits, turns, turns_with_hits, encounters, encounters_on_target;
    double *speeds; // stb_ds array: each turn's processor time, divided by the time that it takes to play
} Totals;

static void note_turn(Play *play, const Turns *turns) {
    const Turn *turn = &arrlast(turns->all);
    play->count = turns_count(turns);
    PlayedTurn *played = &play->turns[play->count - 1];
    played->hits = turn_all_hits(turn);
    snprintf(played->waves, sizeof played->waves, "%s%s", turn->wave_count ? turn_wave(turns, turn, 0) : "",
             turn->wave_count > 1 ? " and others" : "");
}

// An error of the mod ends the battle, and the turns before it still count.
static Play play_turns(const ListedEncounter *listed, BotKind bot) {
    Play play = {0};
    Launch launch = fixture_launch(listed->mod, listed->encounter, bot);
    Error error = {0};
    Session *session = launch_begin(&launch, &error);
    insist(session, &error);
    const Turns *turns = battle_turns(session->battle);
    while (!session_is_over(session) && session_frame(session) < MOST_FRAMES && turns_count(turns) <= TURNS) {
        int number = turns_count(turns);
        bool is_defending = is_in_turn(session->battle, number);
        double began = cpu_seconds();
        launch_step(&launch, session, (FrameInput){0});
        if (!is_defending) continue;
        play.turns[number - 1].seconds += cpu_seconds() - began;
        play.turns[number - 1].frames++;
        if (turns_count(turns) == number) note_turn(&play, turns);
    }
    session_close(session);
    launch_free(&launch);
    return play;
}

static double speed_of(const PlayedTurn *turn) {
    return turn->seconds / ((double)turn->frames / FRAMES_PER_SECOND);
}

static void print_turn(const ListedEncounter *listed, int index, const PlayedTurn *dodged, int fight_hits) {
    printf("| %s, %s | %d | %s | %d | %d | %d | %.2f |\n", path_name(listed->mod), listed->encounter,
           index + 1, dodged->waves, dodged->frames, dodged->hits, fight_hits, speed_of(dodged));
    fflush(stdout);
}

// Only the turns that both bots reach are compared.
static void add_encounter(Totals *totals, const ListedEncounter *listed) {
    Play dodge = play_turns(listed, BOT_DODGE), fight = play_turns(listed, BOT_FIGHT);
    int dodge_hits = 0, fight_hits = 0;
    for (int i = 0; i < min_int(dodge.count, fight.count); i++) {
        const PlayedTurn *turn = &dodge.turns[i];
        if (turn->frames == 0) continue;
        if (turn->hits > 0 || speed_of(turn) > 1) print_turn(listed, i, turn, fight.turns[i].hits);
        dodge_hits += turn->hits;
        fight_hits += fight.turns[i].hits;
        totals->turns++;
        totals->turns_with_hits += turn->hits > 0;
        arrput(totals->speeds, speed_of(turn));
    }
    totals->dodge_hits += dodge_hits;
    totals->fight_hits += fight_hits;
    totals->encounters += fight_hits > 0;
    totals->encounters_on_target += fight_hits > 0 && dodge_hits * 10 <= fight_hits;
}

static void print_totals(Totals *totals) {
    table_begin("Dodging", "`fight`; all", COUNT);
    table_add("Hits", result_of(totals->dodge_hits, totals->fight_hits), at_most(0.1));
    table_add("Turns with a hit", result_of(totals->turns_with_hits, totals->turns), no_target());
    table_add("Encounters with over a tenth of `fight`'s hits",
              result_of(totals->encounters - totals->encounters_on_target, totals->encounters), at_most(0));
    table_begin("Searching, for each second of a turn", "Playing it", SECONDS);
    table_add("The median turn", result_of(percentile(totals->speeds, 0.5), 1), at_most(1));
    table_add("The 90th percentile", result_of(percentile(totals->speeds, 0.9), 1), no_target());
    table_add("The slowest", result_of(percentile(totals->speeds, 1), 1), no_target());
}

void bench_dodging(void) {
    ListedEncounter *listed = mod_list_read();
    Totals totals = {0};
    printf("\n| Turns with a hit, or a slow search | Turn | Wave | Frames | Hits | `fight` | Search time |\n"
           "|---|--:|---|--:|--:|--:|--:|\n");
    FOR_EACH (each, listed) add_encounter(&totals, each);
    if (totals.turns > 0) print_totals(&totals);
    arrfree(totals.speeds);
    mod_list_free(listed);
}
