#include "app/play/performance.h"

#include "app/play/debugger.h"
#include "app/play/error_screen.h"
#include "platform/os.h"
#include "platform/pacer.h"
#include "scene/scene.h"

#include <math.h>

enum { KEY_DEBUGGER = KEY_F1 + 8 };

typedef struct Performance {
    Stage *stage;
    Launch *launch;
    Session *session;
    DrawList picture;
    Desktop desktop; // as the window has it
    DebuggerPanel debugger;
} Performance;

static void take_events(Performance *show) {
    WindowEvent event;
    while (stage_next_event(show->stage, &event))
        if (event.kind == WINDOW_KEY && !event.is_repeat && event.key == (Key)KEY_DEBUGGER)
            show->debugger.is_open = !show->debugger.is_open;
}

static void present(Performance *show) {
    Stage *stage = show->stage;
    Battle *battle = show->session->battle;
    output_sync(stage->output);
    stage_follow(stage, &battle->context->desktop, &show->desktop);
    window_set_cursor_visible(stage->window, battle->input->mouse_visible);
    scene_draw(battle->scene, &show->picture);
    canvas_begin(&stage->canvas, show->picture.width, show->picture.height);
    debugger_draw(&show->debugger, &stage->canvas, show->session);
    presenter_show(stage->presenter, &show->picture, &stage->canvas.list);
}

static void play_battle(Performance *show) {
    Window *window = show->stage->window;
    Pacer pacer = pacer_start(os_monotonic_seconds());
    while (launch_continues(show->launch, show->session) && !window_should_close(window)) {
        window_wait(window, pacer_time_left(&pacer, os_monotonic_seconds()));
        take_events(show);
        int steps = pacer_take_steps(&pacer, os_monotonic_seconds());
        for (int step = 0; step < steps && launch_continues(show->launch, show->session); step++)
            launch_step(show->launch, show->session, window_take_input(window));
        if (steps > 0) present(show);
    }
}

static bool pressed_escape(Stage *stage) {
    WindowEvent event;
    while (stage_next_event(stage, &event))
        if (event.kind == WINDOW_KEY && event.key == KEY_ESCAPE) return true;
    return false;
}

// With --frames the screen stays only as long as the battle would have, so that a script never waits for a
// key.
static void show_failure(Performance *show) {
    Stage *stage = show->stage;
    int frames_left = show->launch->frames - session_frame(show->session);
    double deadline = show->launch->frames == ENDLESS
                          ? INFINITY
                          : os_monotonic_seconds() + (double)frames_left / FRAMES_PER_SECOND;
    error_screen_draw(&stage->canvas, &show->session->context->log);
    while (!pressed_escape(stage) && !window_should_close(stage->window) &&
           os_monotonic_seconds() < deadline) {
        presenter_show(stage->presenter, &stage->canvas.list, NULL);
        window_wait(stage->window, 0.1);
    }
}

static void name_window(Performance *show) {
    char *title = mem_format("%s - Understudy", files_mod_name(show->session->files));
    window_set_title(show->stage->window, title);
    free(title);
}

ExitStatus perform(Stage *stage, Launch *launch) {
    Origin *origin = &launch->setup.origin;
    stage_describe(stage, origin);
    if (!launch->has_seed) origin->seed = (uint64_t)(origin->epoch * 1000);
    Error error = {0};
    Performance show = {stage, launch, launch_begin(launch, &error), .desktop = origin->desktop};
    if (!show.session) return launch_fail(launch, &error, EXIT_MOD_FAILED);
    name_window(&show);
    output_attach(stage->output, show.session->battle->audio);
    play_battle(&show);
    output_attach(stage->output, NULL);
    window_set_cursor_visible(stage->window, true);
    ExitStatus status = launch_finish(launch, show.session);
    if (session_has_failed(show.session)) show_failure(&show);
    draw_list_free(&show.picture);
    session_close(show.session);
    return status;
}
