#include "frontend/picker/preview.h"

#include "frontend/display/resample.h"

#include <math.h>

enum {
    PICTURE_WIDTH = SCREEN_WIDTH / 2,
    PICTURE_HEIGHT = SCREEN_HEIGHT / 2,
    FRAME_WIDTH = PICTURE_WIDTH + 2 * BORDER,
    FRAME_HEIGHT = PICTURE_HEIGHT + 2 * BORDER,
    LEFT = SCREEN_WIDTH - MARGIN - FRAME_WIDTH,
    CAPTION_TOP = CONTENT_TOP + FRAME_HEIGHT + 6,
    PADDING = 14,
    GAP = 4,
    NAME_HEIGHT = 40,
    DETAIL_HEIGHT = 19,
    LARGEST_PICTURE = 4096 * 4096, // pixels; decoding more would make the list stutter
};

static const Rect frame = {LEFT, CONTENT_TOP, FRAME_WIDTH, FRAME_HEIGHT};

void preview_free(Preview *preview) {
    mem_free(preview->path);
    mem_free(preview->bitmap.pixels);
    *preview = (Preview){0};
}

static float scale_to_fit(int width, int height) {
    return fminf((float)PICTURE_WIDTH / width, (float)PICTURE_HEIGHT / height);
}

// The renderers pick the nearest pixel, which would lose thin lines,
// so a large picture is averaged down here.
static Bitmap shrunken(Bitmap *source) {
    float scale = fminf(1, scale_to_fit(source->width, source->height));
    int width = (int)fmaxf(1, roundf(source->width * scale));
    int height = (int)fmaxf(1, roundf(source->height * scale));
    uint8_t *pixels = mem_zeroed((size_t)width * height, BYTES_PER_PIXEL);
    resample(bitmap_pixels(source), (Size){source->width, source->height}, pixels, (Size){width, height});
    return bitmap_of_pixels(pixels, width, height);
}

// Many mods have a bg.png only to hide the default one.
static bool is_blank(Bitmap *bitmap) {
    const uint8_t *pixels = bitmap_pixels(bitmap);
    return memcmp(pixels, pixels + BYTES_PER_PIXEL,
                  ((size_t)bitmap->width * bitmap->height - 1) * BYTES_PER_PIXEL) == 0;
}

static void read_picture(Preview *preview, Files *files) {
    static const char *const names[] = {"preview", "bg"};
    Context *context = context_create(0);
    context->limits.most[LIMIT_IMAGE_PIXELS] = LARGEST_PICTURE;
    Assets *assets = assets_create(context, files);
    for (size_t i = 0; i < COUNT_OF(names) && !preview->bitmap.pixels; i++) {
        const Image *image = assets_image(assets, names[i], NULL);
        if (!image || is_blank(image->bitmap) || image->bitmap->is_placeholder) continue;
        preview->bitmap = shrunken(image->bitmap);
        preview->image = image_of_bitmap(&preview->bitmap);
    }
    assets_destroy(assets);
    context_destroy(context);
}

static void load(Preview *preview, const char *mod_path) {
    preview_free(preview);
    preview->path = mem_string(mod_path);
    Files *files = files_open(&(FilesOptions){.mod = mod_path}, NULL);
    if (files) read_picture(preview, files);
    files_close(files);
}

static void draw_in_frame(Gui *gui, const Image *image, float scale, Color tint) {
    float width = image->width * scale, height = image->height * scale;
    Rect place = {floorf(frame.x + (frame.width - width) / 2), floorf(frame.y + (frame.height - height) / 2),
                  width, height};
    canvas_image(gui->canvas, image, place, tint);
}

void preview_draw_picture(Preview *preview, Gui *gui, const char *mod_path) {
    if (!preview->path || strcmp(preview->path, mod_path) != 0) load(preview, mod_path);
    widget_box(gui, frame, COLOR_WHITE);
    const Image *image = &preview->image, *icon = assets_image(gui->canvas->assets, "Understudy/icon", NULL);
    if (preview->bitmap.pixels)
        draw_in_frame(gui, image, floorf(scale_to_fit(image->width, image->height)), COLOR_WHITE);
    else if (icon)
        draw_in_frame(gui, icon, 2, INK_FAINT);
}

static void move_top(Rect *room, float distance) {
    room->y += distance;
    room->height -= distance;
}

void preview_draw_notice(Gui *gui, Color ink, const char *title, const char *text) {
    UiText *ui_text = &gui->ui_text;
    Rect room = rect_inset(frame, PADDING, PADDING);
    widget_box(gui, frame, ink);
    move_top(&room, ui_text_paragraph(ui_text, (Style){FACE_LARGE, ink, ALIGN_LEFT}, room, title) + GAP);
    Face face = ui_text_height(ui_text, FACE_BODY, room.width, text) <= room.height ? FACE_BODY : FACE_SMALL;
    ui_text_paragraph(ui_text, (Style){face, INK_PLAIN, ALIGN_LEFT}, room, text);
}

void preview_draw_caption(Gui *gui, const char *name, const char *detail, const char *path) {
    UiText *ui_text = &gui->ui_text;
    Rect room = {LEFT, CAPTION_TOP, FRAME_WIDTH, CONTENT_BOTTOM - CAPTION_TOP};
    Face face = ui_text_width(ui_text, FACE_LARGE, name) <= room.width ? FACE_LARGE : FACE_BODY;
    move_top(&room, ui_text_paragraph(ui_text, (Style){face, COLOR_WHITE, ALIGN_LEFT},
                                      (Rect){room.x, room.y, room.width, NAME_HEIGHT}, name));
    ui_text_line(ui_text, (Style){FACE_BODY, INK_ACCENT, ALIGN_LEFT},
                 (Rect){room.x, room.y, room.width, DETAIL_HEIGHT}, detail);
    move_top(&room, DETAIL_HEIGHT + GAP);
    ui_text_paragraph(ui_text, (Style){FACE_SMALL, INK_FAINT, ALIGN_LEFT}, room, path);
}
