// An animated GIF. Each image holds only the pixels that have changed, in a palette of its own.
#include "video/encoder.h"

#include "platform/os.h"
#include "video/palette.h"

#include <gif_lib.h>
#include <string.h>

// A GIF counts time in hundredths of a second, and viewers slow down an image that lasts less than two.
// So it takes every other frame, and shows them for 3, 4 and 3 hundredths in turn.
enum { FRAMES_PER_IMAGE = 2, TICKS_PER_SECOND = 100, SHORTEST_DELAY = 2, LONGEST_DELAY = 60000 };

typedef struct Area {
    int left, top, right, bottom;
} Area;

typedef struct Gif {
    EncoderSetup setup;
    OsFile *file;
    GifFileType *writer;
    Buffer bytes; // from the writer, on their way to the file
    Palette *palette;
    Pixel *written; // the last picture in the file; at first transparent, which no frame is
    Pixel *waiting; // the next, until it is known how long it lasts
    int frames, waiting_since;
} Gif;

static size_t picture_size(const Gif *gif) {
    return (size_t)gif->setup.width * gif->setup.height * sizeof(Pixel);
}

static int take_bytes(GifFileType *writer, const GifByteType *bytes, int count) {
    buffer_append(&((Gif *)writer->UserData)->bytes, bytes, (size_t)count);
    return count;
}

static bool flush(Gif *gif, Error *error) {
    bool ok = os_append(gif->file, gif->setup.path, gif->bytes.data, gif->bytes.length, error);
    buffer_truncate(&gif->bytes, 0);
    return ok;
}

static void put_header(Gif *gif) {
    static const char loop_extension[] = "NETSCAPE2.0", for_ever[] = {1, 0, 0};
    const EncoderSetup *setup = &gif->setup;
    EGifSetGifVersion(gif->writer, true);
    EGifPutScreenDesc(gif->writer, setup->width * setup->scale, setup->height * setup->scale, 8, 0, NULL);
    EGifPutExtensionLeader(gif->writer, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif->writer, (int)strlen(loop_extension), loop_extension);
    EGifPutExtensionBlock(gif->writer, sizeof for_ever, for_ever);
    EGifPutExtensionTrailer(gif->writer);
}

static void *gif_open(const EncoderSetup *setup, Error *error) {
    OsFile *file = os_create(setup->path, error);
    if (!file) return NULL;
    Gif *gif = NEW(Gif);
    *gif = (Gif){.setup = *setup, .file = file, .palette = palette_create()};
    gif->writer = EGifOpen(gif, take_bytes, NULL);
    gif->written = mem_zeroed(picture_size(gif), 1);
    gif->waiting = mem_zeroed(picture_size(gif), 1);
    put_header(gif);
    return gif;
}

// Adds the changed pixels to the palette, and gives the area around them. That is never empty.
static Area find_changes(Gif *gif) {
    int width = gif->setup.width, height = gif->setup.height;
    Area area = {width, height, 0, 0};
    for (int y = 0; y < height; y++) {
        const Pixel *now = gif->waiting + y * width, *before = gif->written + y * width;
        if (memcmp(now, before, width * sizeof *now) == 0) continue;
        for (int x = 0; x < width; x++) {
            if (now[x] == before[x]) continue;
            palette_add(gif->palette, now[x]);
            area = (Area){min_int(area.left, x), min_int(area.top, y), max_int(area.right, x + 1), y + 1};
        }
    }
    return area.bottom ? area : (Area){0, 0, 1, 1};
}

// Returns the transparent index.
static int put_image_header(Gif *gif, Area area, int delay) {
    Pixel chosen[PALETTE_SIZE];
    GifColorType colours[PALETTE_SIZE + 1] = {0};
    int count = palette_choose(gif->palette, chosen), bits = GifBitSize(count + 1), scale = gif->setup.scale;
    for (int i = 0; i < count; i++)
        colours[i] = (GifColorType){pixel_channel(chosen[i], 0), pixel_channel(chosen[i], 1),
                                    pixel_channel(chosen[i], 2)};
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){.DisposalMode = DISPOSE_DO_NOT,
                                               .DelayTime = delay,
                                               .TransparentColor = count},
                       control);
    EGifPutExtension(gif->writer, GRAPHICS_EXT_FUNC_CODE, sizeof control, control);
    EGifPutImageDesc(gif->writer, area.left * scale, area.top * scale, (area.right - area.left) * scale,
                     (area.bottom - area.top) * scale, false,
                     &(ColorMapObject){.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colours});
    return count;
}

static void put_pixels(Gif *gif, Area area, int transparent) {
    int scale = gif->setup.scale, length = (area.right - area.left) * scale;
    GifPixelType *line = mem_zeroed(length, 1);
    for (int y = area.top; y < area.bottom; y++) {
        int at = y * gif->setup.width + area.left;
        for (GifPixelType *out = line; out < line + length; out += scale, at++) {
            Pixel pixel = gif->waiting[at];
            memset(out, pixel == gif->written[at] ? transparent : palette_index(gif->palette, pixel), scale);
        }
        for (int copy = 0; copy < scale; copy++) EGifPutLine(gif->writer, line, length);
    }
    mem_free(line);
}

// Rounded from the start of the file, so that errors do not add up.
static int ticks_at(int frame) {
    return (int)(((int64_t)frame * TICKS_PER_SECOND + FRAMES_PER_SECOND / 2) / FRAMES_PER_SECOND);
}

static int ticks_waited(const Gif *gif) {
    return ticks_at(gif->frames) - ticks_at(gif->waiting_since);
}

static void put_waiting_picture(Gif *gif) {
    Area area = find_changes(gif);
    put_pixels(gif, area, put_image_header(gif, area, max_int(ticks_waited(gif), SHORTEST_DELAY)));
    palette_clear(gif->palette);
    memcpy(gif->written, gif->waiting, picture_size(gif));
}

static bool is_new_image(const Gif *gif, const Frame *frame) {
    return gif->frames % FRAMES_PER_IMAGE == 0 &&
           (ticks_waited(gif) >= LONGEST_DELAY ||
            memcmp(frame->pixels, gif->waiting, picture_size(gif)) != 0);
}

static bool gif_add(void *encoder, const Frame *frame, const FrameSound *sound, Error *error) {
    (void)sound;
    Gif *gif = encoder;
    if (is_new_image(gif, frame)) {
        if (gif->frames > 0) put_waiting_picture(gif);
        memcpy(gif->waiting, frame->pixels, picture_size(gif));
        gif->waiting_since = gif->frames;
    }
    gif->frames++;
    return flush(gif, error);
}

static bool gif_finish(void *encoder, Error *error) {
    Gif *gif = encoder;
    put_waiting_picture(gif);
    EGifCloseFile(gif->writer, NULL);
    gif->writer = NULL;
    return flush(gif, error);
}

static void gif_close(void *encoder) {
    Gif *gif = encoder;
    if (gif->writer) EGifCloseFile(gif->writer, NULL);
    os_close(gif->file);
    palette_destroy(gif->palette);
    buffer_free(&gif->bytes);
    mem_free(gif->written);
    mem_free(gif->waiting);
    mem_free(gif);
}

const VideoFormat gif_format = {
    .extension = ".gif",
    .usual_scale = 1,
    .open = gif_open,
    .add = gif_add,
    .finish = gif_finish,
    .close = gif_close,
};
