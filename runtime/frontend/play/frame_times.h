// Where the time of recent frames went: to each script, to the engine, and to drawing.
#pragma once

#include "frontend/display/canvas.h"
#include "script/tools/profiler.h"

enum { FRAMES_GRAPHED = 128 };

// Start from `FrameTimes times = {0};`. Times are in seconds, and all but `recent` are running averages.
typedef struct FrameTimes {
    TimeSpent *scripts; // stb_ds map
    double engine, drawing;
    float recent[FRAMES_GRAPHED];
    int count;
} FrameTimes;

void frame_times_free(FrameTimes *times);

// Leaves out what the profiler has measured since the last frame that was added.
void frame_times_skip(Profiler *profiler);
// Takes the scripts' share of a frame from the profiler.
void frame_times_add(FrameTimes *times, Profiler *profiler, double seconds);
void frame_times_add_drawing(FrameTimes *times, double seconds);

void frame_times_draw(const FrameTimes *times, Canvas *canvas);
