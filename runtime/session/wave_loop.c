#include "session/wave_loop.h"

#include "base/terminal.h"
#include "base/utf8.h"
#include "battle/waves.h"
#include "files/path.h"
#include "platform/os.h"
#include "scene/scene.h"

void wave_loop_add(WaveLoop *loop, const char *name) {
    buffer_format(&loop->names, "%s%s", wave_loop_is_set(loop) ? "\n" : "", name);
}

void wave_loop_free(WaveLoop *loop) {
    buffer_free(&loop->names);
    wave_loop_forget_lines_after(loop, -1);
    arrfree(loop->lines);
}

// Only the file's name is recorded, since a replay is passed on to others.
static void set_up(const char *path, Session *session) {
    Buffer bytes = {0}, text = {0};
    Error error = {0};
    if (os_read_file(path, &bytes, &error)) {
        buffer_format(&text, "%s\n", path_name(path));
        utf8_from_file(&text, buffer_text(&bytes), bytes.length);
        session_act(session, ACTION_SETUP, 0, text.data, NULL);
    } else {
        log_fail(&session->context->log, &error);
    }
    buffer_free(&bytes);
    buffer_free(&text);
}

// The other scripts' lines run first, so that a wave's top level sees what they set.
static void run_lines(WaveLoop *loop, Session *session, bool of_waves) {
    FOR_EACH (line, loop->lines) {
        const ScriptId *waves = session->battle->waves->scripts;
        line->frame = 0;
        if (line->script && !of_waves) session_act(session, ACTION_EVALUATE, line->script, line->text, NULL);
        if (!line->script && of_waves && line->wave < arrlen(waves))
            session_act(session, ACTION_EVALUATE, waves[line->wave], line->text, NULL);
    }
}

void wave_loop_start(WaveLoop *loop, Session *session) {
    loop->has_seen_bullets = loop->has_advised = false;
    if (loop->setup_file) set_up(loop->setup_file, session);
    run_lines(loop, session, false);
    session_act(session, ACTION_LOOP, 0, loop->names.data, NULL);
    run_lines(loop, session, true);
}

void wave_loop_keep_line(WaveLoop *loop, const Session *session, ScriptId script, const char *text) {
    KeptLine line = {mem_string(text), session_frame(session), script, 0};
    const ScriptId *waves = session->battle->waves->scripts;
    for (int i = 0; i < arrlen(waves); i++)
        if (waves[i] == script) line = (KeptLine){line.text, line.frame, 0, i};
    arrput(loop->lines, line);
}

void wave_loop_forget_lines_after(WaveLoop *loop, int frame) {
    while (arrlen(loop->lines) > 0 && arrlast(loop->lines).frame > frame) mem_free(arrpop(loop->lines).text);
}

// A wave that never loaded is missing, which --until would not mend.
void wave_loop_advise(WaveLoop *loop, const Session *session, bool is_last) {
    enum { LONG_WAIT = 5 * FRAMES_PER_SECOND };
    const Waves *waves = session->battle->waves;
    bool has_loaded = turns_count(&waves->history) > 0 && arrlast(waves->history.all).wave_count > 0;
    if (!wave_loop_is_set(loop) || loop->has_advised || !has_loaded) return;
    loop->has_seen_bullets |= session->battle->scene->live_bullets > 0;
    bool has_had_time = turns_count(&waves->history) > 1 || session_frame(session) >= LONG_WAIT;
    bool has_failed = session_has_failed(session);
    if (has_failed ? !is_last : loop->has_seen_bullets || !has_had_time) return;
    loop->has_advised = true;
    print_line(
        stderr,
        "understudy: the wave %s. It may need something from earlier in the fight, which --wave skips: "
        "play up to it with --until wave:NAME and --bot fight, or supply that with --setup FILE",
        has_failed ? "failed" : "has made no bullets");
}
