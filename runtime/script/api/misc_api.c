// Misc's view of the machine, the window and the debugger.
#include "script/api/declarations.h"

#include "battle/battle.h"
#include "scene/scene.h"

#include <stdio.h>

static Desktop *desktop(const ApiCall *call) {
    return &call->context->desktop;
}

static Value get_machine_name(ApiCall *call) {
    return value_string(desktop(call)->user);
}

static Value get_os_type(ApiCall *call) {
    return value_string(desktop(call)->system);
}

static Value get_monitor_width(ApiCall *call) {
    return value_number(desktop(call)->monitor_width);
}

static Value get_monitor_height(ApiCall *call) {
    return value_number(desktop(call)->monitor_height);
}

// In fullscreen it leaves out the bars at the sides.
static Value get_screen_width(ApiCall *call) {
    if (!desktop(call)->fullscreen || desktop(call)->wide_fullscreen) return get_monitor_width(call);
    return value_number(
        truncate_to_int((double)desktop(call)->monitor_height * SCREEN_WIDTH / SCREEN_HEIGHT));
}

static Value get_fullscreen(ApiCall *call) {
    return value_boolean(desktop(call)->fullscreen);
}

static Value set_fullscreen(ApiCall *call) {
    desktop(call)->fullscreen = arg_bool(call, 0);
    return value_none();
}

// CYF names and moves its window only on Windows, and mods that do so expect to read nothing elsewhere.

static Value get_window_name(ApiCall *call) {
    return value_string(is_windows(desktop(call)) ? desktop(call)->title : "");
}

static Value set_window_name(ApiCall *call) {
    if (is_windows(desktop(call)))
        snprintf(desktop(call)->title, sizeof desktop(call)->title, "%s", arg_string(call, 0));
    return value_none();
}

static Value get_window_x(ApiCall *call) {
    return value_number(is_windows(desktop(call)) ? desktop(call)->window_x : 0);
}

static Value get_window_y(ApiCall *call) {
    return value_number(is_windows(desktop(call)) ? desktop(call)->window_y : 0);
}

static Value place_window(ApiCall *call, double x, double y) {
    if (!is_windows(desktop(call))) return value_none();
    desktop(call)->window_x = truncate_to_int(x);
    desktop(call)->window_y = truncate_to_int(y);
    return value_none();
}

static Value set_window_x(ApiCall *call) {
    return place_window(call, arg_int(call, 0), desktop(call)->window_y);
}

static Value set_window_y(ApiCall *call) {
    return place_window(call, desktop(call)->window_x, arg_int(call, 0));
}

static Value move_window(ApiCall *call) {
    return place_window(call, desktop(call)->window_x + call->args[0].number,
                        desktop(call)->window_y + call->args[1].number);
}

static Value move_window_to(ApiCall *call) {
    return place_window(call, arg_int(call, 0), arg_int(call, 1));
}

static Value destroy_window(ApiCall *call) {
    desktop(call)->wants_to_quit = true;
    battle_end(call->battle);
    return value_none();
}

// The debugger's corner is kept in the frame that it is attached to. This is where that frame lies, as seen
// from the scene or from the camera.
static Vec2 debugger_origin(const ApiCall *call, bool in_scene) {
    Vec2 camera = call->battle->scene->camera.position;
    return vec2_scale(camera, (float)(in_scene - call->context->debug_panel.detached));
}

static Vec2 debugger_corner(const ApiCall *call, bool in_scene) {
    return vec2_add(debugger_origin(call, in_scene), call->context->debug_panel.corner);
}

static Value place_debugger(ApiCall *call, Vec2 corner, bool in_scene) {
    call->context->debug_panel.corner = vec2_sub(corner, debugger_origin(call, in_scene));
    return value_none();
}

static Value get_debugger_x(ApiCall *call) {
    return value_number(debugger_corner(call, false).x);
}

static Value get_debugger_y(ApiCall *call) {
    return value_number(debugger_corner(call, false).y);
}

static Value get_debugger_abs_x(ApiCall *call) {
    return value_number(debugger_corner(call, true).x);
}

static Value get_debugger_abs_y(ApiCall *call) {
    return value_number(debugger_corner(call, true).y);
}

static Value set_debugger_x(ApiCall *call) {
    return place_debugger(call, (Vec2){arg_float(call, 0), debugger_corner(call, false).y}, false);
}

static Value set_debugger_y(ApiCall *call) {
    return place_debugger(call, (Vec2){debugger_corner(call, false).x, arg_float(call, 0)}, false);
}

static Value set_debugger_abs_x(ApiCall *call) {
    return place_debugger(call, (Vec2){arg_float(call, 0), debugger_corner(call, true).y}, true);
}

static Value set_debugger_abs_y(ApiCall *call) {
    return place_debugger(call, (Vec2){debugger_corner(call, true).x, arg_float(call, 0)}, true);
}

static Value move_debugger(ApiCall *call) {
    return place_debugger(call, vec2_add(debugger_corner(call, false), arg_vec2(call, 0)), false);
}

static Value move_debugger_to(ApiCall *call) {
    return place_debugger(call, arg_vec2(call, 0), false);
}

static Value move_debugger_to_abs(ApiCall *call) {
    return place_debugger(call, arg_vec2(call, 0), true);
}

static Value get_debugger_attached(ApiCall *call) {
    return value_boolean(!call->context->debug_panel.detached);
}

static Value set_debugger_attached(ApiCall *call) {
    Vec2 corner = debugger_corner(call, true);
    call->context->debug_panel.detached = !arg_bool(call, 0);
    return place_debugger(call, corner, true);
}

static const ApiMember members[] = {
    API_PROPERTY("MachineName", "string", get_machine_name, NULL,
                 "The user's name; \"Player\" in a headless run."),
    API_PROPERTY("OSType", "string", get_os_type, NULL,
                 "\"Windows\", \"Linux\" or \"Mac\"; \"Linux\" in any headless run."),
    API_PROPERTY("MonitorWidth", "integer", get_monitor_width, NULL, "In pixels; 1920 in a headless run."),
    API_PROPERTY("MonitorHeight", "integer", get_monitor_height, NULL, "In pixels; 1080 in a headless run."),
    API_PROPERTY("ScreenWidth", "integer", get_screen_width, NULL,
                 "MonitorWidth, less fullscreen's side bars."),
    API_PROPERTY("ScreenHeight", "integer", get_monitor_height, NULL, "The same as MonitorHeight."),
    API_PROPERTY("FullScreen", "boolean", get_fullscreen, set_fullscreen,
                 "As it was when the battle started, or as a script last set it."),
    API_PROPERTY("WindowName", "string", get_window_name, set_window_name, "The title. Windows only."),
    API_PROPERTY("WindowX", "integer", get_window_x, set_window_x, "The window's left edge. Windows only."),
    API_PROPERTY("WindowY", "integer", get_window_y, set_window_y,
                 "Its bottom edge, with y up. Windows only."),
    API_METHOD("MoveWindow", "(dx: integer, dy: integer)", move_window, "Moves the window. Windows only."),
    API_METHOD("MoveWindowTo", "(x: integer, y: integer)", move_window_to,
               "Places its bottom-left corner. Windows only."),
    API_METHOD("DestroyWindow", "()", destroy_window, "Ends the battle and closes the window."),
    API_METHOD("RetargetWindow", "()", api_do_nothing,
               "Does nothing. CYF needed it to find its own window again."),
    API_PROPERTY("debuggerX", "float", get_debugger_x, set_debugger_x,
                 "The debugger's right edge, from the camera."),
    API_PROPERTY("debuggerY", "float", get_debugger_y, set_debugger_y, "Its top edge, from the camera."),
    API_PROPERTY("debuggerAbsX", "float", get_debugger_abs_x, set_debugger_abs_x,
                 "Its right edge, in the scene."),
    API_PROPERTY("debuggerAbsY", "float", get_debugger_abs_y, set_debugger_abs_y,
                 "Its top edge, in the scene."),
    API_PROPERTY("isDebuggerAttachedToCamera", "boolean", get_debugger_attached, set_debugger_attached,
                 "Whether the debugger follows the camera."),
    API_METHOD("MoveDebugger", "(dx: float, dy: float)", move_debugger, "Moves the debugger."),
    API_METHOD("MoveDebuggerTo", "(x: float, y: float)", move_debugger_to,
               "Places its top-right corner, from the camera."),
    API_METHOD("MoveDebuggerToAbs", "(x: float, y: float)", move_debugger_to_abs,
               "Places its top-right corner in the scene."),
    {0},
};

const ApiClass misc_class = {
    .name = "Misc",
    .class_name = "Misc",
    .doc = "The camera, the window, the machine and the mod's own files.",
    .tables = {misc_camera_members, misc_file_members, members},
};
