#include "frontend/picker/preview.h"

#include "base/containers.h"
#include "base/words.h"
#include "frontend/display/resample.h"
#include "frontend/play/saved_place.h"

#include <math.h>

enum {
    FRAME_WIDTH = THUMBNAIL_WIDTH + 2 * BORDER,
    FRAME_HEIGHT = THUMBNAIL_HEIGHT + 2 * BORDER,
    LEFT = SCREEN_WIDTH - MARGIN - FRAME_WIDTH,
    CAPTION_TOP = CONTENT_TOP + FRAME_HEIGHT + 4,
    CAPTION_BOTTOM = CONTENT_BOTTOM + 6,
    PADDING = 14,
    GAP = 4,
    NAME_HEIGHT = 28,
    DETAIL_HEIGHT = 19,
    STRIP_HEIGHT = 18,
    LARGEST_PICTURE = 4096 * 4096, // pixels; decoding more would make the list stutter
};

static const Rect frame = {LEFT, CONTENT_TOP, FRAME_WIDTH, FRAME_HEIGHT};
static const Rect caption = {LEFT, CAPTION_TOP, FRAME_WIDTH, CAPTION_BOTTOM - CAPTION_TOP};

// ---- Loading ----

void preview_free(Preview *preview) {
    mem_free(preview->path);
    mem_free(preview->encounter);
    mem_free(preview->own_pixels);
    description_free(&preview->description);
    preview_job_cancel(&preview->job);
    *preview = (Preview){0};
}

static float scale_to_fit(int width, int height) {
    return fminf((float)THUMBNAIL_WIDTH / width, (float)THUMBNAIL_HEIGHT / height);
}

static void set_picture(Preview *preview, uint8_t *pixels, int width, int height) {
    preview->bitmap = bitmap_of_pixels(pixels, width, height);
    preview->image = image_of_bitmap(&preview->bitmap);
}

// The renderers pick the nearest pixel, which would lose thin lines, so a large picture is averaged down
// here.
static void read_own_picture(Preview *preview, Files *files) {
    Context *context = context_create(0);
    context->limits.most[LIMIT_IMAGE_PIXELS] = LARGEST_PICTURE;
    Assets *assets = assets_create(context, files);
    const Image *image = assets_image(assets, "preview", NULL);
    const uint8_t *pixels = image ? bitmap_pixels(image->bitmap) : NULL;
    if (pixels && !image->bitmap->is_placeholder) {
        float scale = fminf(1, scale_to_fit(image->width, image->height));
        int width = (int)fmaxf(1, roundf(image->width * scale));
        int height = (int)fmaxf(1, roundf(image->height * scale));
        preview->own_pixels = resample(pixels, (Size){image->width, image->height}, (Size){width, height});
        set_picture(preview, preview->own_pixels, width, height);
    }
    assets_destroy(assets);
    context_destroy(context);
}

// A mod's own picture stands for the whole of it, so it would not tell its encounters apart.
static void load(Preview *preview, Frontend *frontend, const FoundMod *mod, const char *encounter) {
    preview_free(preview);
    preview->path = mem_string(mod->path);
    preview->encounter = mem_string(encounter);
    Files *files = files_open(&(FilesOptions){.mod = mod->path}, NULL);
    if (!files) return;
    preview->description = description_read(files);
    if (!encounter[0]) read_own_picture(preview, files);
    if (!encounter[0]) encounter = preview->description.manifest.encounter;
    SessionSetup setup = frontend_setup(frontend, mod, encounter ? encounter : mod->encounters[0]);
    preview_job_start(&preview->job, &setup, files_stamp(files),
                      mod->legacy_archive ? frontend_encoding(frontend, mod->legacy_archive) : NULL);
    files_close(files);
}

// ---- The picture ----

static void draw_in_frame(Gui *gui, const Image *image, float scale, Color tint) {
    float width = image->width * scale, height = image->height * scale;
    Rect place = {floorf(frame.x + (frame.width - width) / 2), floorf(frame.y + (frame.height - height) / 2),
                  width, height};
    canvas_image(gui->canvas, image, place, tint);
}

static void draw_picture(Preview *preview, Gui *gui) {
    gui->redraws_soon = !preview_job_poll(&preview->job);
    if (!preview->bitmap.pixels && preview->job.result.thumbnail)
        set_picture(preview, preview->job.result.thumbnail, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
    widget_box(gui, frame, COLOR_WHITE);
    const Image *image = &preview->image, *icon = assets_image(gui->canvas->assets, "Understudy/icon", NULL);
    if (preview->bitmap.pixels)
        draw_in_frame(gui, image, floorf(scale_to_fit(image->width, image->height)), COLOR_WHITE);
    else if (icon)
        draw_in_frame(gui, icon, 2, gui->redraws_soon ? INK_DIM : INK_FAINT);
}

// Strips stack upwards over the bottom of the picture. Frees the text, and draws nothing if it is NULL.
static void draw_strip(Gui *gui, Rect *room, Color ink, char *text) {
    if (!text) return;
    room->height -= STRIP_HEIGHT;
    Rect strip = {room->x, room->y + room->height, room->width, STRIP_HEIGHT};
    canvas_fill(gui->canvas, strip, faded(PAPER_RAISED, 0.96F));
    ui_text_line(&gui->ui_text, (Style){FACE_SMALL, ink, ALIGN_LEFT}, rect_inset(strip, 2 * GAP, 0), text);
    mem_free(text);
}

static char *describe_record(Record record) {
    if (!record.clears)
        return record.attempts
                   ? mem_format("Not cleared yet: %d attempt%s", record.attempts, plural(record.attempts))
                   : NULL;
    return mem_format("Cleared %d of %d. Best: %d hit%s, %s", record.clears,
                      max_int(record.attempts, record.clears), record.fewest_hits, plural(record.fewest_hits),
                      time_text(record.fewest_frames, true).text);
}

static void draw_progress(Frontend *frontend, Rect *room, const FoundMod *mod, const char *encounter) {
    Record record = records_get(&frontend->records, mod->name, encounter);
    int turn = saved_place_turn(frontend->data_folder, mod->name, encounter);
    draw_strip(&frontend->gui, room, record.clears ? INK_GOOD : INK_PLAIN, describe_record(record));
    if (turn) draw_strip(&frontend->gui, room, INK_COOL, mem_format("You can continue from turn %d", turn));
}

static void draw_overall_progress(Frontend *frontend, Rect *room, const FoundMod *mod) {
    int attempts = 0, cleared = 0;
    FOR_EACH (encounter, mod->encounters) {
        Record record = records_get(&frontend->records, mod->name, *encounter);
        attempts += record.attempts;
        cleared += record.clears > 0;
    }
    if (attempts + cleared == 0) return;
    draw_strip(&frontend->gui, room, cleared ? INK_GOOD : INK_PLAIN,
               mem_format("Cleared %d of its %d encounters, in %d attempt%s", cleared,
                          (int)arrlen(mod->encounters), attempts, plural(attempts)));
}

static void draw_strips(const Preview *preview, Frontend *frontend, const FoundMod *mod) {
    Gui *gui = &frontend->gui;
    Rect room = rect_inset(frame, BORDER, BORDER);
    const char *missing = preview->job.result.missing;
    if (preview->encounter[0] || arrlen(mod->encounters) == 1)
        draw_progress(frontend, &room, mod, preview->encounter[0] ? preview->encounter : mod->encounters[0]);
    else
        draw_overall_progress(frontend, &room, mod);
    if (missing && missing[0]) draw_strip(gui, &room, INK_ACCENT, mem_format("Missing: %s", missing));
    if (mod->legacy_archive && !frontend_encoding(frontend, mod->legacy_archive))
        draw_strip(gui, &room, INK_ACCENT, mem_string("File names in an old code page: see Manage"));
}

// ---- The caption ----

static void draw_name(Gui *gui, Rect *room, const char *name) {
    Face face = ui_text_width(&gui->ui_text, FACE_LARGE, name) <= room->width ? FACE_LARGE : FACE_BODY;
    ui_text_line(&gui->ui_text, (Style){face, COLOR_WHITE, ALIGN_LEFT}, rect_take_top(room, NAME_HEIGHT),
                 name);
}

static void draw_details(const Preview *preview, Frontend *frontend, const FoundMod *mod, Rect *room) {
    const Manifest *manifest = &preview->description.manifest;
    Buffer text = {0};
    Profile profile;
    if (preview->encounter[0]) buffer_format(&text, ", %s", manifest->title ? manifest->title : mod->name);
    if (manifest->author) buffer_format(&text, ", by %s", manifest->author);
    if (!preview->encounter[0] && arrlen(mod->encounters) > 1)
        buffer_format(&text, ", %d encounters", (int)arrlen(mod->encounters));
    if (selections_profile(&frontend->selections, mod->name, &profile))
        buffer_format(&text, ", played as %s", profile_name(profile));
    if (text.length)
        ui_text_line(&frontend->gui.ui_text, (Style){FACE_BODY, INK_ACCENT, ALIGN_LEFT},
                     rect_take_top(room, DETAIL_HEIGHT), text.data + strlen(", "));
    rect_take_top(room, GAP / 2.0F);
    buffer_free(&text);
}

// The summary has whatever room the small print leaves.
static void draw_words(Gui *gui, Rect room, const char *summary, const char *note, const char *path) {
    UiText *ui_text = &gui->ui_text;
    Rect upper = room;
    if (note) upper.height -= ui_text_height(ui_text, FACE_SMALL, room.width, note);
    if (summary)
        rect_take_top(&room,
                      ui_text_paragraph(ui_text, (Style){FACE_SMALL, INK_PLAIN, ALIGN_LEFT}, upper, summary));
    ui_text_paragraph(ui_text, (Style){FACE_SMALL, note ? INK_COOL : INK_FAINT, ALIGN_LEFT}, room,
                      note      ? note
                      : summary ? ""
                                : path);
}

void preview_draw(Preview *preview, Frontend *frontend, const FoundMod *mod, const char *encounter,
                  const char *note) {
    Gui *gui = &frontend->gui;
    if (!encounter) encounter = "";
    if (!preview->path || strcmp(preview->path, mod->path) != 0 || strcmp(preview->encounter, encounter) != 0)
        load(preview, frontend, mod, encounter);
    draw_picture(preview, gui);
    draw_strips(preview, frontend, mod);
    const char *title = preview->description.manifest.title;
    Rect room = caption;
    draw_name(gui, &room, encounter[0] ? encounter : title ? title : mod->name);
    draw_details(preview, frontend, mod, &room);
    draw_words(gui, room, preview->description.summary, note, mod->path);
}

void preview_draw_notice(Gui *gui, Color ink, const char *title, const char *text, const FoundMod *mod) {
    UiText *ui_text = &gui->ui_text;
    Rect room = rect_inset(frame, PADDING, PADDING);
    widget_box(gui, frame, ink);
    rect_take_top(&room, ui_text_paragraph(ui_text, (Style){FACE_LARGE, ink, ALIGN_LEFT}, room, title) + GAP);
    Face face = ui_text_height(ui_text, FACE_BODY, room.width, text) <= room.height ? FACE_BODY : FACE_SMALL;
    ui_text_paragraph(ui_text, (Style){face, INK_PLAIN, ALIGN_LEFT}, room, text);
    if (!mod) return;
    room = caption;
    draw_name(gui, &room, mod->name);
    draw_words(gui, room, NULL, NULL, mod->path);
}
