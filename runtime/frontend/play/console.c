#include "frontend/play/console.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "base/utf8.h"
#include "battle/observe.h"
#include "battle/waves.h"
#include "files/path.h"
#include "script/tools/completion.h"

#include <math.h>

enum { PADDING = 8, ROWS = 14, LINES_PER_PAGE = ROWS / 2, LONGEST_SHOWN = 2000 };

void console_free(Console *console) {
    console_forget_after(console, -1);
    arrfree(console->lines);
    line_editor_free(&console->editor);
    mem_free(console->hint);
}

void console_forget_after(Console *console, int frame) {
    while (arrlen(console->lines) && arrlast(console->lines).frame > frame)
        mem_free(arrpop(console->lines).text);
}

// The encounter, the monsters, then the waves.
static ScriptId *running_scripts(const Battle *battle) {
    ScriptId *scripts = NULL;
    arrput(scripts, ENCOUNTER_SCRIPT);
    if (battle_is_over(battle)) return scripts;
    for (int i = 0; i < battle_enemy_count(battle); i++)
        arrput(scripts, battle_enemy_facts(battle, i).script);
    if (battle_wave_time(battle) >= 0)
        FOR_EACH (wave, battle->waves->scripts) arrput(scripts, *wave);
    return scripts;
}

// If the chosen script has ended, the prompt falls back to the encounter.
static ScriptId chosen_script(const Console *console, const Session *session) {
    ScriptId *scripts = running_scripts(session->battle);
    ScriptId script =
        scripts && console->script < arrlen(scripts) ? scripts[console->script] : ENCOUNTER_SCRIPT;
    arrfree(scripts);
    return script;
}

static void choose_next_script(Console *console, const Session *session) {
    ScriptId *scripts = running_scripts(session->battle);
    int next = console->script < arrlen(scripts) ? console->script + 1 : 1;
    console->script = next < arrlen(scripts) ? next : 0;
    arrfree(scripts);
}

// "moth> ". The caller frees it.
static char *prompt_of(const Console *console, const Session *session) {
    Scripts *scripts = session->context->scripts;
    const char *name = path_name(scripts->file(scripts, chosen_script(console, session)));
    return mem_format("%.*s> ", (int)strcspn(name, "."), name);
}

static void add_line(Console *console, const Session *session, Color color, const char *text) {
    if (!text[0]) return;
    print_line(stderr, "%s", text);
    arrput(console->lines, ((ConsoleLine){mem_string(text), color, session_frame(session),
                                          arrlen(session->context->log.lines)}));
}

ScriptId console_run(Console *console, Session *session, const char *line) {
    char *prompt = prompt_of(console, session), *echo = mem_format("%s%s", prompt, line);
    add_line(console, session, INK_FAINT, echo);
    Buffer reply = {0};
    bool was_over = session_is_over(session);
    if (was_over) buffer_add(&reply, "The battle is over. Rewind it first.");
    ScriptId script = chosen_script(console, session);
    bool succeeded = session_act(session, ACTION_EVALUATE, script, line, &reply);
    if (!was_over && session_has_failed(session)) {
        succeeded = false;
        buffer_truncate(&reply, 0);
        buffer_format(&reply, "%s\nThe line was taken back.",
                      error_text(&session->context->log.failure).text);
    }
    add_line(console, session, succeeded ? INK_GOOD : INK_ALARM, buffer_text(&reply));
    console->scroll = 0;
    buffer_free(&reply);
    mem_free(echo);
    mem_free(prompt);
    return succeeded ? script : 0;
}

static void list_names(Console *console, char **names) {
    Buffer list = {0};
    FOR_EACH (name, names) buffer_format(&list, "%s  ", *name);
    console->hint = buffer_take(&list);
}

// Types as much as all the names have in common. Being in order, the first and last differ soonest.
static void complete(Console *console, const Session *session) {
    char *line = mem_substring(buffer_text(&console->editor.text), console->editor.cursor);
    size_t typed;
    char **names = host_complete(session->host, chosen_script(console, session), line, &typed);
    if (arrlen(names) > 1) list_names(console, names);
    if (names) {
        size_t shared = typed;
        while (names[0][shared] && names[0][shared] == arrlast(names)[shared]) shared++;
        names[0][shared] = '\0';
        line_editor_insert(&console->editor, names[0] + typed);
    }
    strings_free(names);
    mem_free(line);
}

static void scroll_by(Console *console, const Session *session, int lines) {
    int count = (int)(arrlen(session->context->log.lines) + arrlen(console->lines));
    console->scroll = clamp_int(console->scroll + lines, 0, max_int(count - 1, 0));
}

const char *console_take(Console *console, const Session *session, Window *window, const WindowEvent *event) {
    mem_free(console->hint);
    console->hint = NULL;
    Key key = event->key;
    if (event->kind == WINDOW_TEXT)
        line_editor_insert(&console->editor, event->text);
    else if (key == KEY_RETURN || key == KEY_KEYPAD_ENTER)
        return line_editor_enter(&console->editor);
    else if (key == KEY_TAB && event->modifiers & MODIFIER_SHIFT)
        choose_next_script(console, session);
    else if (key == KEY_TAB)
        complete(console, session);
    else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)
        scroll_by(console, session, key == KEY_PAGE_UP ? LINES_PER_PAGE : -LINES_PER_PAGE);
    else if (key == 'v' && event->modifiers & (MODIFIER_CONTROL | MODIFIER_SUPER))
        line_editor_insert(&console->editor, window_clipboard(window));
    else
        line_editor_press(&console->editor, key, event->modifiers);
    return NULL;
}

// Writes just above the pen's limit, and moves that up. The pen's `y` is as high as anything may go.
static void write_upwards(Canvas *canvas, Pen *room, Color color, const char *text) {
    char *shown = mem_format("%.*s", LONGEST_SHOWN, text[0] ? text : " ");
    Pen pen = *room;
    pen.color = color;
    pen.y = room->limit = fmaxf(room->y, room->limit - (float)(canvas_rows(shown, pen.width) * CELL_HEIGHT));
    canvas_write(canvas, &pen, "%s", shown);
    mem_free(shown);
}

static void draw_transcript(const Console *console, Canvas *canvas, const Log *log, Pen *room) {
    ptrdiff_t logged = arrlen(log->lines), own = arrlen(console->lines);
    for (int hidden = console->scroll; logged + own > 0 && room->limit > room->y; hidden--) {
        ConsoleLine next;
        if (own > 0 && console->lines[own - 1].follows >= logged) {
            next = console->lines[--own];
        } else {
            const LogLine *line = &log->lines[--logged];
            next = (ConsoleLine){.text = line->text,
                                 .color = line->kind == LOG_WARNING ? INK_ACCENT : INK_PLAIN};
        }
        if (hidden <= 0) write_upwards(canvas, room, next.color, next.text);
    }
}

// A line that is too long slides left, to keep the cursor in sight.
static void draw_line(const LineEditor *editor, Canvas *canvas, Vec2 at, float width) {
    const char *text = buffer_text(&editor->text), *end = text + editor->text.length;
    char *before = mem_substring(text, editor->cursor);
    int cursor = (int)canvas_text_width(before), room = (int)fmaxf(0, width - 4 * CELL_WIDTH);
    for (; cursor > room; cursor -= CELL_WIDTH) utf8_next(&text, end);
    canvas_label(canvas, at, width, INK_PLAIN, "%s", text);
    canvas_fill(canvas, (Rect){at.x + (float)cursor - 1, at.y, 1, CELL_HEIGHT}, INK_ACCENT);
    mem_free(before);
}

static void draw_prompt(const Console *console, Canvas *canvas, const Session *session, Rect strip) {
    canvas_fill(canvas, strip, PAPER_RAISED);
    char *prompt = prompt_of(console, session);
    Vec2 at = {PADDING, strip.y + PADDING / 2.0F};
    at.x = canvas_label(canvas, at, strip.width / 3, INK_COOL, "%s", prompt);
    mem_free(prompt);
    float width = strip.width - PADDING - at.x;
    draw_line(&console->editor, canvas, at, width);
    if (console->editor.text.length == 0)
        canvas_label(canvas, (Vec2){at.x + CELL_WIDTH, at.y}, width, faded(INK_FAINT, 0.7F),
                     "Type Lua.  Tab completes, Shift+Tab changes script, Escape closes.");
}

void console_draw(const Console *console, Canvas *canvas, const Session *session) {
    Rect panel = {0, 0, (float)canvas->list.width, ROWS * CELL_HEIGHT + 2 * PADDING};
    canvas_fill(canvas, panel, faded(PAPER, 0.92F));
    Pen room = {PADDING, PADDING, panel.width - 2 * PADDING, panel.height - PADDING, 1, INK_PLAIN};
    if (console->hint) write_upwards(canvas, &room, INK_COOL, console->hint);
    draw_transcript(console, canvas, &session->context->log, &room);
    draw_prompt(console, canvas, session, (Rect){0, panel.height, panel.width, CELL_HEIGHT + PADDING});
}
