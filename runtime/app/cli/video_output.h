// --video, for the commands that run a battle headless: its options, its progress and its messages.
// Without that option these functions do nothing, and succeed.
#pragma once

#include "app/cli/command.h"
#include "session/launch.h"
#include "video/video.h"

extern const Option video_options[];

typedef struct VideoOutput {
    VideoOptions options;

    const Launch *launch;
    Video *video;
    Error error;
    bool is_on_terminal;
} VideoOutput;

bool video_output_read(VideoOutput *output, const Arguments *arguments, const Launch *launch, Error *error);
bool video_output_begin(VideoOutput *output, Session *session, Error *error);
// Call it after each step. False if the battle should stop, as the video has failed or was interrupted.
bool video_output_add_frame(VideoOutput *output);
// Keeps the video unless it or the battle has failed, and says which. After Ctrl+C it does not return.
bool video_output_end(VideoOutput *output, Session *session);
