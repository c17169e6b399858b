#include "frontend/play/pause_menu.h"

#include "base/words.h"
#include "battle/observe.h"
#include "frontend/display/form.h"
#include "frontend/play/play_state.h"

typedef enum Row { ROW_TURN, ROW_SECONDS, ROW_SPEED, ROW_NO_DEATH, ROW_HITS, ROW_BACK, ROW_COUNT } Row;

enum { SECONDS_BACK = 10 };

static const char *const speeds[] = {"Full", "Half", "Quarter"};

typedef struct PracticeMenu {
    PlayState *play;
    Form form;
    int turn; // that is chosen; 0 if there is none
    Buffer turn_help;
} PracticeMenu;

static const Turns *turns_of(const PracticeMenu *menu) {
    return battle_turns(play_session(menu->play)->battle);
}

static void choose_turn(PracticeMenu *menu, int number) {
    Buffer *help = &menu->turn_help;
    menu->turn = number;
    buffer_truncate(help, 0);
    if (!number) {
        buffer_add(help, "No attack has begun yet.");
        return;
    }
    const Turn *turn = &turns_of(menu)->all[number - 1];
    int hits = turn_all_hits(turn);
    buffer_format(help, "At %s, with %d hit%s taken in it\n", time_text(turn->frame, false).text, hits,
                  plural(hits));
    for (int i = 0; i < turn->wave_count; i++)
        buffer_format(help, "%s%s", i ? ", " : "", turn_wave(turns_of(menu), turn, i));
}

// The author's keys can set speeds beyond these.
static int slowness(const PlayState *play) {
    return clamp_int(-play->speed, 0, COUNT_OF(speeds) - 1);
}

static void describe(void *owner, int row, FormRow *out) {
    const PracticeMenu *menu = owner;
    const Practice *practice = &menu->play->practice;
    const FormRow rows[] = {
        [ROW_TURN] = {"Go back to", buffer_text(&menu->turn_help), .has_arrows = menu->turn > 0,
                      .starts_group = true, .is_disabled = !menu->turn},
        [ROW_SECONDS] = {"Go back ten seconds", "For the middle of a long attack."},
        [ROW_SPEED] = {"Speed", "Slow motion makes the run practice, which sets no record.",
                       .has_arrows = true, .starts_group = true},
        [ROW_NO_DEATH] = {"No death", "Hits still hurt, but never kill. This too is practice.",
                          .has_arrows = true},
        [ROW_HITS] = {"Hit counter", "Shows how often you have been hit. The run still counts.",
                      .has_arrows = true},
        [ROW_BACK] = {"Back", "These stay until you leave the battle.", .starts_group = true},
    };
    *out = rows[row];
    if (row == ROW_TURN && menu->turn)
        snprintf(out->value, sizeof out->value, "Turn %d of %d", menu->turn, attempt_last_turn(menu->play));
    if (row == ROW_SPEED) snprintf(out->value, sizeof out->value, "%s", speeds[slowness(menu->play)]);
    if (row == ROW_NO_DEATH) snprintf(out->value, sizeof out->value, practice->prevents_death ? "On" : "Off");
    if (row == ROW_HITS) snprintf(out->value, sizeof out->value, practice->counts_hits ? "On" : "Off");
}

static void activate(void *owner, int row, int direction) {
    PracticeMenu *menu = owner;
    PlayState *play = menu->play;
    if (row == ROW_TURN && direction)
        choose_turn(menu, 1 + form_cycle(menu->turn - 1, attempt_last_turn(play), direction));
    else if (row == ROW_SPEED)
        play->speed = -form_cycle(slowness(play), COUNT_OF(speeds), direction);
    else if (row == ROW_NO_DEATH)
        play->practice.prevents_death = !play->practice.prevents_death;
    else if (row == ROW_HITS)
        play->practice.counts_hits = !play->practice.counts_hits;
    else
        menu->form.is_done = true;
}

bool practice_menu_run(PlayState *play) {
    PracticeMenu menu = {.play = play};
    menu.form = (Form){.title = "PRACTICE",
                       .row_count = ROW_COUNT,
                       .owner = &menu,
                       .describe = describe,
                       .activate = activate,
                       .is_popup = true,
                       .title_ink = INK_COOL};
    choose_turn(&menu, attempt_last_turn(play));
    Row row = form_run(play->player.gui, &menu.form) ? (Row)menu.form.cursor : ROW_BACK;
    if (row == ROW_TURN) attempt_go_back(play, turns_of(&menu)->all[menu.turn - 1].frame);
    if (row == ROW_SECONDS)
        attempt_go_back(play, max_int(attempt_frames(play) - SECONDS_BACK * FRAMES_PER_SECOND, 0));
    buffer_free(&menu.turn_help);
    return row != ROW_BACK;
}
