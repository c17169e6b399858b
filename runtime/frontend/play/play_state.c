#include "frontend/play/play_state.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "frontend/play/captures.h"
#include "frontend/play/debugged.h"
#include "frontend/play/seeking.h"
#include "frontend/play/shortcuts.h"
#include "frontend/play/view.h"
#include "platform/os.h"

#define TOAST_SECONDS 4.0

enum { GAMEPAD_BACK = 6 };

bool play_can_step(const PlayState *play) {
    return !play->timeline.is_seeking && !play->error_view.is_set &&
           launch_continues(play->launch, play_session(play));
}

bool play_is_paused(const PlayState *play) {
    return play->is_paused || play->timeline.ends_at != NEVER;
}

void play_announce(PlayState *play, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    print_line(stderr, "understudy: %s", text.data);
    mem_free(play->toast);
    play->toast = buffer_take(&text);
    play->toast_until = os_monotonic_seconds() + TOAST_SECONDS;
}

// Not with --watch or --replay, where the author can already reproduce the failure.
static void keep_replay_of_failure(PlayState *play) {
    const Launch *launch = play->launch;
    if (launch->watches || launch->setup.replay || play->error_view.error.is_notice) return;
    Error error = {0};
    char *path = capture_replay(play->player.data_folder, play_session(play), &error);
    if (path) print_line(stderr, "understudy: a replay for the mod's author is in %s", path);
    play->error_view.replay_note =
        path ? mem_format("Its author can see what happened from this replay:\n%s", path)
             : mem_format("A replay for its author could not be saved: %s", error.message);
    mem_free(path);
}

void play_show_failure(PlayState *play) {
    Session *session = play_session(play);
    const Log *log = &session->context->log;
    if (!log->failed || play->error_view.is_set) return;
    error_view_set(&play->error_view, &log->failure, session->files);
    if (log->traceback) play->error_view.traceback = mem_string(log->traceback);
    launch_tell_failure(play->launch, session);
    keep_replay_of_failure(play);
    if (!log->failure.is_notice) play->error_view.locals = host_failed_locals(session->host);
    if (!play->launch->watches) return;
    FOR_EACH (local, play->error_view.locals) print_line(stderr, "    %s = %s", local->name, local->text);
}

// While typing, only the mouse's place reaches the battle.
static FrameInput take_input(const PlayState *play) {
    FrameInput input = window_take_input(play->display->window);
    if (play->console.is_open) input.down = (KeySet){0};
    shortcuts_hide(&input);
    return input;
}

// A watched battle stays after its end, for the next edit, unless it was the author who left.
void play_step(PlayState *play) {
    FrameInput input = take_input(play);
    play->holds_back_button = key_set_has(&input.down, key_of_joystick_button(0, GAMEPAD_BACK));
    attempt_prepare_step(play, &input);
    double start = os_monotonic_seconds();
    timeline_step(&play->timeline, input);
    frame_times_add(&play->frame_times, &play->launch->profiler, os_monotonic_seconds() - start);
    debugged_between_frames(play);
    attempt_note_step(play);
    play_show_failure(play);
    bool has_ended = play_session(play)->battle->has_ended;
    play->is_leaving |= has_ended && key_set_has(&input.down, KEY_ESCAPE);
    if (has_ended && play->launch->watches && !play->is_leaving)
        play_announce(play, "the battle ended at frame %d", session_frame(play_session(play)));
    turn_tools_keep_looping(play);
}

// With --replay, the rest of the replay plays instead.
static void resume_input(PlayState *play) {
    if (!launch_plays_replay(play->launch)) timeline_take_over(&play->timeline);
    play->timeline.ends_at = NEVER;
    window_take_input(play->display->window); // drops the keys that were tapped meanwhile
}

void play_set_paused(PlayState *play, bool paused) {
    play->is_paused = paused;
    if (paused) return;
    if (play->turn_tools.offers_watched) play->toast_until = 0;
    play->turn_tools.offers_watched = false;
    inspector_clear(&play->inspector);
    if (play_can_step(play)) resume_input(play);
}

void play_print_call_site(const PlayState *play) {
    const Sprite *sprite =
        node_as_sprite(inspector_node(&play->inspector, play_session(play)->battle->scene));
    if (sprite && sprite->call_site)
        print_line(stderr, "%s: made the sprite %s", sprite->call_site, sprite->image_name);
}

// Some mistakes, such as an endless loop, fail the whole battle, and may leave their work half done.
void play_run_lua(PlayState *play, const char *line) {
    bool is_waiting =
        play->timeline.is_seeking || (play->error_view.is_set && !session_is_over(play_session(play)));
    if (is_waiting) {
        play_announce(play, "no Lua can run until the battle is back");
        return;
    }
    if (play_can_step(play)) {
        play->is_paused = play_is_paused(play);
        timeline_take_over(&play->timeline);
    }
    bool was_over = session_is_over(play_session(play));
    ScriptId script = console_run(&play->console, play_session(play), line);
    if (!was_over && session_has_failed(play_session(play)))
        play_undo_line(play);
    else if (script && wave_loop_is_set(&play->launch->waves))
        wave_loop_keep_line(&play->launch->waves, play_session(play), script, line);
}

Vec2 play_mouse_point(const PlayState *play, const FrameInput *mouse) {
    return (Vec2){(float)mouse->mouse_x + (float)(play->picture.width - SCREEN_WIDTH + 1) / 2,
                  (float)mouse->mouse_y + (float)(play->picture.height - SCREEN_HEIGHT + 1) / 2};
}

// Noting where each sprite is made slows a mod down. So nothing is noted until the first click, which runs
// the battle again to find out.
void play_inspect(PlayState *play) {
    FrameInput mouse = window_take_input(play->display->window);
    view_draw_picture(play);
    inspector_pick(&play->inspector, play_session(play)->battle->scene, &play->picture,
                   play_mouse_point(play, &mouse));
    play_print_call_site(play);
    if (!play->timeline.records_call_sites && play->inspector.is_sprite) play_record_call_sites(play);
}

void play_save_screenshot(PlayState *play) {
    Error error = {0};
    char *path =
        capture_screenshot(play->player.data_folder, play_session(play), view_draw_picture(play), &error);
    if (path)
        play_announce(play, "saved a screenshot as %s", path);
    else
        play_announce(play, "the screenshot could not be saved: %s", error.message);
    mem_free(path);
}

void play_save_clip(PlayState *play) {
    Error error = {0};
    if (play->timeline.is_seeking)
        play_announce(play, "no clip can be saved until the battle is back");
    else if (clip_saver_begin(&play->clip_saver, play->player.data_folder, play->launch, play_session(play),
                              &error))
        play_announce(play, "saving the last %d seconds as a clip", CLIP_SECONDS);
    else
        play_announce(play, "the clip could not be saved: %s", error.message);
}

void play_check_clip(PlayState *play) {
    char *news = clip_saver_poll(&play->clip_saver);
    if (news) play_announce(play, "%s", news);
    mem_free(news);
}
