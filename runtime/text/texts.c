// The texts of one battle: creating and removing them, updating them each frame, and their limits.
#include "assets/assets.h"
#include "input/input.h"
#include "scene/scene.h"
#include "text/internal.h"

#include <stdio.h>

enum { COLUMN_SHIFT = 265, COLUMN_COUNT = 2, AUTO_WAIT_FRAMES = 60 };

static const char *const default_fonts[] = {
    [TEXT_OBJECT] = "monster",      [TEXT_BOX] = "uidialog",   [TEXT_SPEECH] = "monster",
    [TEXT_LABEL] = "uibattlesmall", [TEXT_PLAIN] = "uidialog",
};

Texts *texts_create(const TextsSetup *setup) {
    Texts *texts = NEW(Texts);
    *texts = (Texts){
        .context = setup->context,
        .assets = setup->assets,
        .scene = setup->scene,
        .audio = setup->audio,
        .input = setup->input,
        .host = setup->host,
        .pool = POOL_OF(Text),
        .aligns_by_default = true,
        .seeds = {~setup->context->random.state},
    };
    return texts;
}

static void free_contents(Text *text) {
    layout_free(text);
    pages_free(text);
    text_set_prefix(text, NULL);
}

void texts_destroy(Texts *texts) {
    if (!texts) return;
    FOR_EACH (text, texts->all) {
        (*text)->layout.has_letters = false; // the scene frees them
        free_contents(*text);
    }
    arrfree(texts->all);
    arrfree(texts->finished);
    pool_free(&texts->pool);
    mem_free(texts);
}

static void on_node_removed(void *owner) {
    text_remove(owner);
}

static const NodeHooks node_hooks = {.paint = text_paint, .removed = on_node_removed};

void texts_give_node(Text *text, Node *parent) {
    text->node = node_create_text(parent, text->handle, &node_hooks, text);
}

static Text blank_text(Texts *texts, TextKind kind, const Font *font) {
    return (Text){
        .is_alive = true,
        .is_hidden = true,
        .progress = kind == TEXT_OBJECT ? PROGRESS_AUTO : PROGRESS_NONE,
        .kind = kind,
        .texts = texts,
        .script = ENCOUNTER_SCRIPT,
        .font = font,
        .page_voice = font->voice,
        .characters_per_step = 1,
        .seed = random_bits(&texts->seeds),
        .color = COLOR_WHITE,
        .alignment = kind == TEXT_SPEECH ? ALIGN_ALWAYS : ALIGN_BY_DEFAULT,
        .always_wraps = kind != TEXT_BOX && kind != TEXT_SPEECH,
        .column_shift = COLUMN_SHIFT,
        .column_count = COLUMN_COUNT,
        .removes_when_finished = kind == TEXT_OBJECT,
        .wait_frames = AUTO_WAIT_FRAMES,
        .keys_ignored_on = texts->context->clock.frame,
        .bubble = {.height = BUBBLE_FITS_TEXT},
    };
}

Text *text_create(Texts *texts, TextKind kind, Node *parent, Error *error) {
    if (!scene_has_room(texts->scene, &texts->pool, "texts", error)) return NULL;
    const Font *font = assets_font(texts->assets, default_fonts[kind], error);
    if (!font) return NULL;
    Handle handle;
    Text *text = pool_add(&texts->pool, &handle);
    *text = blank_text(texts, kind, font);
    text->handle = handle;
    texts_give_node(text, parent);
    arrput(texts->all, text);
    return text;
}

void text_remove(Text *text) {
    if (!text || !text->is_alive) return;
    revival_note_place(text);
    text->is_alive = false;
    text->is_hidden = true;
    text->epoch++;
    free_contents(text);
    node_remove(text->node);
    text->texts->has_removed = true;
}

Text *texts_find(const Texts *texts, Handle handle) {
    Text *text = handle_is_set(handle) ? pool_get(&texts->pool, handle) : NULL;
    return text && text->is_alive ? text : NULL;
}

Text *texts_next(const Texts *texts, int *position) {
    while (*position < arrlen(texts->all)) {
        Text *text = texts->all[(*position)++];
        if (text->is_alive) return text;
    }
    return NULL;
}

static bool sees_press(const Text *text, Button button) {
    return input_pressed(text->texts->input, button) &&
           text->keys_ignored_on != text->texts->context->clock.frame;
}

static bool progresses(Text *text) {
    if (text->progress == PROGRESS_NONE || !text_page_is_complete(text)) return false;
    if (text->progress == PROGRESS_MANUAL) return sees_press(text, BUTTON_CONFIRM);
    // The count outlasts SetText, as in CYF.
    if (text->frames_waited++ != text->wait_frames) return false;
    text->frames_waited = 0;
    return true;
}

static bool wants_next_page(Text *text) {
    unsigned requests = text->typist.requests;
    bool is_turned_by_battle = text->kind == TEXT_SPEECH || text->kind == TEXT_PLAIN;
    if (!is_turned_by_battle && requests & (ADVANCE_THIS | ADVANCE_ALL)) return true;
    if (text->kind == TEXT_OBJECT && requests & ADVANCE_ON_CONFIRM && sees_press(text, BUTTON_CONFIRM))
        return true;
    return progresses(text);
}

// Mods keep hundreds of finished texts on the screen.
static bool is_idle(const Text *text) {
    return text->progress == PROGRESS_NONE && text->typist.character >= text->layout.length &&
           !text->typist.requests && !text->layout.has_letters;
}

static void update(Text *text) {
    if (text->is_hidden || text->awaits_layout) return;
    if (!text_page_is_complete(text)) typing_update(text);
    if (!text->is_hidden && wants_next_page(text)) {
        text_advance(text);
        pages_fire_on_text_advance(text);
    }
    if (!text_page_is_complete(text) && text_is_skippable(text) && sees_press(text, BUTTON_CANCEL))
        text_skip(text);
    if (text->layout.has_letters) letters_follow_effects(text);
}

static void advance_effect_clock(Texts *texts) {
    texts->updated_at = (Moment){texts->context->clock.frame, texts->context->clock.elapsed};
}

// Here and in texts_end_frame, a text that a script makes on the way waits for the next frame.
void texts_update(Texts *texts) {
    advance_effect_clock(texts);
    for (ptrdiff_t i = 0, count = arrlen(texts->all); i < count; i++)
        if (!is_idle(texts->all[i])) update(texts->all[i]);
}

void texts_update_only(Texts *texts, Text *text) {
    advance_effect_clock(texts);
    if (text && text->texts == texts) update(text);
}

static void lay_out_new_texts(Texts *texts) {
    texts->has_pending_layout = false;
    for (ptrdiff_t i = 0, count = arrlen(texts->all); i < count; i++)
        if (texts->all[i]->awaits_layout) text_end_wait(texts->all[i]);
}

static void retire(Text *text) {
    node_release(text->node);
    text->node = NULL;
    text->mugshot = (Mugshot){0};
    if (text->is_finished)
        revival_keep(text);
    else
        pool_retire(&text->texts->pool, text->handle);
}

static void collect(Texts *texts) {
    size_t kept = 0;
    FOR_EACH (text, texts->all)
        if ((*text)->ends_with_frame) text_remove(*text);
    FOR_EACH (text, texts->all) {
        if ((*text)->is_alive)
            texts->all[kept++] = *text;
        else
            retire(*text);
    }
    arrsetlen(texts->all, kept);
    texts->has_removed = false;
    pool_collect(&texts->pool);
}

void texts_end_frame(Texts *texts) {
    if (texts->has_pending_layout) lay_out_new_texts(texts);
    if (texts->has_removed) collect(texts);
}

static void digest_text(const Text *text, Digest *digest) {
    digest_string(digest, text->layout.source);
    int64_t counts[] = {text->is_hidden,     text->is_paused,        text->page,
                        text->page_count,    text->typist.character, text->typist.requests,
                        text->frames_waited, text->effect.kind,      text->bubble.is_shown};
    digest_bytes(digest, counts, sizeof counts);
    digest_number(digest, text->typist.timer);
    FOR_EACH (glyph, text->layout.glyphs) {
        Color color = glyph->color;
        float looks[] = {glyph->is_shown, glyph->box.x, glyph->box.y, color.r, color.g, color.b, color.a};
        for (size_t i = 0; i < COUNT_OF(looks); i++) digest_number(digest, looks[i]);
    }
}

void texts_digest(const Texts *texts, Digest *digest) {
    const Text *text;
    for (int at = 0; (text = texts_next(texts, &at));) digest_text(text, digest);
}

void texts_read_alignment(Texts *texts) {
    texts->aligns_by_default = !encounter_flag(texts->context, "noadjusttextdisplay");
}

void text_fail(const Text *text, Error *error) {
    Context *context = text->texts->context;
    Log *log = &context->log;
    if (!error->file[0] && log->locate) log->locate(log->locator, error, NULL);
    if (!error->file[0] && context->scripts)
        snprintf(error->file, sizeof error->file, "%s",
                 context->scripts->file(context->scripts, text->script));
    log_fail(log, error);
}

bool text_within(const Text *text, Limit limit, int64_t amount, const char *subject) {
    const Limits *limits = &text->texts->context->limits;
    if (amount <= limits->most[limit]) return true;
    Error error = {0};
    limit_exceeded(limits, limit, subject, &error);
    text_fail(text, &error);
    return false;
}

bool text_count_bytes(const Text *text, int64_t bytes) {
    if (bytes > 0 && !text_within(text, LIMIT_MEMORY, text->texts->bytes + bytes, "texts")) return false;
    text->texts->bytes += bytes;
    return true;
}

bool text_enter_script(const Text *text) {
    Texts *texts = text->texts;
    if (!texts->context->scripts || texts->context->log.failed) return false;
    if (!text_within(text, LIMIT_RECURSION, texts->depth + 1, "calls from texts")) return false;
    texts->depth++;
    return true;
}

void text_leave_script(const Text *text) {
    text->texts->depth--;
}
