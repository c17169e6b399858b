// Where the time of recent frames went: to each script, to the engine, and to drawing.
#pragma once

#include "app/ui/canvas.h"
#include "script/tools/meter.h"

enum { FRAMES_GRAPHED = 128 };

// Start from `FrameTimes times = {0};`. Times are in seconds, and all but `recent` are running averages.
typedef struct FrameTimes {
    Spent *scripts; // stb_ds map
    double engine, drawing;
    float recent[FRAMES_GRAPHED];
    int count;
} FrameTimes;

void frame_times_free(FrameTimes *times);

// Leaves out what the meter has measured since the last frame that was added.
void frame_times_skip(Meter *meter);
// Takes the scripts' share of a frame from the meter.
void frame_times_add(FrameTimes *times, Meter *meter, double seconds);
void frame_times_add_drawing(FrameTimes *times, double seconds);

void frame_times_draw(const FrameTimes *times, Canvas *canvas);
