#include "frontend/play/results.h"

#include "base/words.h"
#include "frontend/display/widgets.h"
#include "frontend/play/play_state.h"

enum { LINE_HEIGHT = 22, HEADING_HEIGHT = 26, INDENT = 14, COLUMN_WIDTH = 110, VERDICT_HEIGHT = 36 };

// Frees the text.
static void draw_text(Gui *gui, Rect place, Color ink, Align align, char *text) {
    ui_text_line(&gui->ui_text, (Style){FACE_BODY, ink, align}, place, text);
    mem_free(text);
}

void results_draw_summary(const PlayState *play, Gui *gui, Rect place) {
    Buffer text = {0};
    int turn = attempt_last_turn(play), hits = attempt_hits(play);
    if (turn) buffer_format(&text, "Turn %d,  ", turn);
    buffer_format(&text, "%d hit%s,  %s", hits, plural(hits), time_text(attempt_frames(play), false).text);
    if (play->attempt.is_assisted) buffer_add(&text, ",  practice");
    draw_text(gui, place, INK_FAINT, ALIGN_CENTER, buffer_take(&text));
}

// Frees the two values.
static void draw_line(Gui *gui, Rect line, const char *label, Color ink, char *now, char *best) {
    line = rect_inset(line, INDENT, 0);
    draw_text(gui, line, INK_FAINT, ALIGN_LEFT, mem_string(label));
    draw_text(gui, line, INK_FAINT, ALIGN_RIGHT, best);
    line.width -= COLUMN_WIDTH;
    draw_text(gui, line, ink, ALIGN_RIGHT, now);
}

static void draw_verdict(const Attempt *attempt, Gui *gui, Rect place, Record record, bool is_best) {
    if (attempt->is_assisted)
        draw_text(gui, place, INK_COOL, ALIGN_CENTER, mem_string("A practice run, so it sets no record."));
    else if (!record.clears)
        draw_text(gui, place, INK_PLAIN, ALIGN_CENTER, mem_format("That was attempt %d.", record.attempts));
    else if (is_best && record.clears == 1)
        draw_text(gui, place, INK_GOOD, ALIGN_CENTER,
                  mem_format("First clear, on attempt %d!", record.attempts));
    else
        draw_text(gui, place, is_best ? INK_GOOD : INK_PLAIN, ALIGN_CENTER,
                  mem_format("%sCleared %d of %d attempt%s.", is_best ? "A new best! " : "", record.clears,
                             record.attempts, plural(record.attempts)));
}

void results_draw(const PlayState *play, Gui *gui, Rect place) {
    const Attempt *attempt = &play->attempt;
    Record record =
        records_get(play->player.records, play->player.mod_name, play->launch->setup.start.encounter);
    Record former = attempt->former_record;
    bool counts = attempt->is_cleared && !attempt->is_assisted;
    bool is_fastest = counts && (!former.clears || record.fewest_frames < former.fewest_frames);
    bool is_cleanest = counts && (!former.clears || record.fewest_hits < former.fewest_hits);
    draw_line(gui, rect_take_top(&place, HEADING_HEIGHT), "", INK_FAINT, mem_string("This run"),
              mem_string("Best"));
    draw_line(gui, rect_take_top(&place, LINE_HEIGHT), "Time", is_fastest ? INK_GOOD : INK_PLAIN,
              mem_string(time_text(attempt_frames(play), true).text),
              mem_string(record.clears ? time_text(record.fewest_frames, true).text : "-"));
    draw_line(gui, rect_take_top(&place, LINE_HEIGHT), "Hits", is_cleanest ? INK_GOOD : INK_PLAIN,
              mem_format("%d", attempt_hits(play)),
              record.clears ? mem_format("%d", record.fewest_hits) : mem_string("-"));
    draw_line(gui, rect_take_top(&place, LINE_HEIGHT), "Turns", INK_PLAIN,
              mem_format("%d", attempt_last_turn(play)), mem_string(""));
    draw_verdict(attempt, gui, rect_take_top(&place, VERDICT_HEIGHT), record, is_fastest || is_cleanest);
}
