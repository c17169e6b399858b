// What writes one kind of video file.
#pragma once

#include "video/recorder.h"

typedef struct EncoderSetup {
    const char *path;  // need not end in the format's extension
    int width, height; // of each frame, before it is scaled
    int scale;
} EncoderSetup;

typedef struct VideoFormat {
    const char *extension;
    bool has_sound, needs_ffmpeg;
    int usual_scale;

    // Gives the encoder that the others take, or NULL.
    void *(*open)(const EncoderSetup *setup, Error *error);
    // One sixtieth of a second.
    bool (*add)(void *encoder, const Frame *frame, const FrameSound *sound, Error *error);
    // Completes the file.
    bool (*finish)(void *encoder, Error *error);
    // Whether or not it was finished. It leaves no file but the one at `path`.
    void (*close)(void *encoder);
} VideoFormat;

extern const VideoFormat gif_format, mp4_format, webm_format;
