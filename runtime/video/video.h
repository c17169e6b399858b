// A battle as a video file. The file appears, or replaces an older one, only once it is complete.
//
//     Video *video = video_begin(&options, session, &error);
//     after each step: video_add_frame(video, &error);
//     video_finish(video, &error);
//     video_close(video);
#pragma once

#include "session/session.h"

enum { LARGEST_VIDEO_SCALE = 4 };

typedef struct VideoOptions {
    const char *path; // its extension chooses the format
    int first_frame;
    int scale; // 0 for the format's usual one
} VideoOptions;

typedef struct Video Video;

// Whether the name has the extension of a format, and what that format needs is installed.
bool video_check_name(const char *path, Error *error);

// For a session that has started and run no frame. It must outlive the video.
Video *video_begin(const VideoOptions *options, Session *session, Error *error);
// After a failure the video can only be closed.
bool video_add_frame(Video *video, Error *error);
bool video_finish(Video *video, Error *error);
// Removes what was written, unless it was finished.
void video_close(Video *video);

// How many frames it has so far.
int video_length(const Video *video);
