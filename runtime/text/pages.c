// Giving a text pages, and turning them.
#include "base/quirks.h"
#include "text/internal.h"
#include "text/prepare.h"

enum { LINES_THAT_FIT = 3, TALL_PAGE_RAISE = 9 };

#define DISPLAY_EVENT "OnTextDisplay"

static int64_t page_size(const char *string) {
    return string ? (int64_t)(sizeof(Page) + strlen(string)) : 0;
}

bool page_replace_string(Text *text, Page *page, char *string) {
    bool has_room = text_count_bytes(text, page_size(string) - page_size(page->string));
    mem_free(has_room ? page->string : string);
    if (has_room) page->string = string;
    return has_room;
}

// The count stays, for scripts to read of a removed text.
void pages_free(Text *text) {
    FOR_EACH (page, text->pages) page_replace_string(text, page, NULL);
    arrfree(text->pages);
}

void text_set_prefix(Text *text, const char *prefix) {
    Page holder = {.string = text->prefix};
    page_replace_string(text, &holder, prefix && *prefix ? mem_string(prefix) : NULL);
    text->prefix = holder.string;
}

// NULL if the page needs no tidying. Unitale had no text objects, so those keep CYF's rules.
static char *with_older_commands(const Text *text, const char *page) {
    const Context *context = text->texts->context;
    if (has_quirk(context, QUIRK_LOOSE_COMMANDS) && text->kind != TEXT_OBJECT)
        return prepare_unitale_commands(page);
    return has_quirk(context, QUIRK_MISSPELT_COMMANDS_HIDDEN) ? prepare_misspelt_commands(page) : NULL;
}

static char *prepared(const Text *text, const char *prefix, const char *page, unsigned flags) {
    const TextHost *host = &text->texts->host;
    char *joined = prefix ? mem_format("%s%s", prefix, page) : NULL;
    if (joined) page = joined;
    char *tidied = with_older_commands(text, page);
    char *string =
        prepare_page(tidied ? tidied : page, host->player_name(host->battle), flags & PAGE_ASTERISKS);
    mem_free(tidied);
    mem_free(joined);
    return string;
}

static void append_pages(Text *text, const char *prefix, const char *const *pages, int count,
                         unsigned flags) {
    for (int i = 0; i < count; i++) {
        Page page = {.flags = flags};
        if (!page_replace_string(text, &page, prepared(text, prefix, pages[i], flags))) break;
        arrput(text->pages, page);
    }
    text->page_count = (int)arrlen(text->pages);
}

static void hide(Text *text) {
    layout_drop_glyphs(text);
    text->epoch++;
    text->is_hidden = true;
    text->awaits_layout = false;
    text->bubble.is_shown = false;
}

// False if there is then no page to show.
static bool store_pages(Text *text, const char *prefix, const char *const *pages, int count, unsigned flags) {
    layout_free(text);
    pages_free(text);
    append_pages(text, prefix, pages, count, flags);
    text_clear_mugshot(text);
    text->epoch++;
    text->page = 0;
    text->carried_font = NULL;
    text->is_hidden = false;
    text->bubble.is_shown = text->bubble.is_wanted;
    if (text->page_count > 0) return true;
    layout_read(text, "");
    hide(text);
    return false;
}

static bool is_tall(const char *page) {
    int lines = 1;
    for (const char *at = strchr(page, '\n'); at; at = strchr(at + 1, '\n')) lines++;
    return lines > LINES_THAT_FIT;
}

static void raise_if_tall(Text *text) {
    bool is_raised = text->raises_if_tall && !has_quirk(text->texts->context, QUIRK_TALL_TEXT_NOT_RAISED) &&
                     is_tall(text->layout.source);
    text->node->offset->y += (float)((is_raised - text->is_raised) * TALL_PAGE_RAISE);
    text->is_raised = is_raised;
}

static void fire_on_text_display(Text *text) {
    if (text->is_hidden || text->kind == TEXT_PLAIN || !text_enter_script(text)) return;
    Scripts *scripts = text->texts->context->scripts;
    Value object = value_object(OBJECT_TEXT, text->handle);
    if (!scripts->call_handler(scripts, object, DISPLAY_EVENT))
        scripts->call(scripts, ENCOUNTER_SCRIPT, DISPLAY_EVENT, &object, 1);
    text_leave_script(text);
}

// CYF had this event from 0.6.5 until 0.6.6 LTS 3.
void pages_fire_on_text_advance(Text *text) {
    if (text->kind != TEXT_OBJECT || !text_enter_script(text)) return;
    Scripts *scripts = text->texts->context->scripts;
    Value arguments[] = {value_object(OBJECT_TEXT, text->handle), value_boolean(!text_is_active(text))};
    scripts->call(scripts, text->script, "OnTextAdvance", arguments, COUNT_OF(arguments));
    text_leave_script(text);
}

static void show_page(Text *text, int number) {
    text->page = number;
    if (text->awaits_layout) {
        layout_read(text, text->pages[number].string);
        return;
    }
    if (!layout_build(text, &text->pages[number])) {
        hide(text);
        return;
    }
    raise_if_tall(text);
    if (text->bubble.is_wanted) bubble_resize(text);
    typing_start(text, text->pages[number].flags);
    fire_on_text_display(text);
}

void text_set_pages(Text *text, const char *const *pages, int count, unsigned flags) {
    if (!text->is_alive) return;
    text->raises_if_tall = flags & PAGE_RAISED_IF_TALL;
    text->keys_ignored_on = text->texts->context->clock.frame;
    if (store_pages(text, NULL, pages, count, flags)) show_page(text, 0);
}

void text_set_page(Text *text, const char *page, unsigned flags) {
    text_set_pages(text, &page, 1, flags);
}

void text_replace_pages(Text *text, const char *const *pages, int count, bool keep_waiting) {
    if (!keep_waiting) text->awaits_layout = false;
    if (store_pages(text, text->prefix, pages, count, 0)) show_page(text, 0);
}

void text_add_pages(Text *text, const char *const *pages, int count) {
    if (text->is_hidden || text_all_pages_complete(text))
        text_replace_pages(text, pages, count, false);
    else
        append_pages(text, text->awaits_layout ? NULL : text->prefix, pages, count, 0);
}

void text_begin(Text *text, const char *const *pages, int count) {
    text_show_bubble(text, TAIL_NONE);
    if (!store_pages(text, NULL, pages, count, 0) || !layout_read(text, text->pages[0].string)) return;
    text->awaits_layout = markup_leading_instant(text->layout.source, text->layout.tokens) < 0;
    if (text->awaits_layout)
        text->texts->has_pending_layout = true;
    else
        show_page(text, 0);
}

void text_end_wait(Text *text) {
    text->awaits_layout = false;
    if (!text->is_alive) return;
    layout_free(text);
    if (text->prefix)
        FOR_EACH (page, text->pages)
            page_replace_string(text, page, prepared(text, text->prefix, page->string, 0));
    show_page(text, 0);
    pages_fire_on_text_advance(text);
}

void text_clear(Text *text) {
    if (!text->is_alive) return;
    hide(text);
    text->typist.requests = 0;
    text_clear_mugshot(text);
    mugshot_make_room(text, false);
}

bool text_is_active(const Text *text) {
    return text->is_alive && !text->is_hidden;
}

int text_page_count(const Text *text) {
    return text->page_count;
}

bool text_has_next_page(const Text *text) {
    return text->is_alive && text->page + 1 < text->page_count;
}

bool text_all_pages_complete(const Text *text) {
    return text->page + 1 >= text->page_count && text_page_is_complete(text);
}

void text_set_page_number(Text *text, int page) {
    text->page = clamp_int(page, -1, text->page_count - 1);
}

void text_show_next_page(Text *text) {
    if (!text_has_next_page(text)) return;
    text->is_hidden = false;
    show_page(text, text->page + 1);
}

static void finish(Text *text) {
    if (!text->is_alive) return;
    text->was_cut_short = !text_page_is_complete(text);
    text->is_finished = text->kind == TEXT_OBJECT && !text->ends_with_frame;
    text_remove(text);
}

void text_advance(Text *text) {
    if (text_has_next_page(text))
        text_show_next_page(text);
    else if (text->removes_when_finished)
        finish(text);
    else
        hide(text);
}

void text_next_line(Text *text) {
    const Texts *texts = text->texts;
    bool keeps = texts->keeps_unfinished_pages || has_quirk(texts->context, QUIRK_NEXT_LINE_KEEPS_LAST_PAGE);
    if (!keeps || text_has_next_page(text) || text_page_is_complete(text)) text_advance(text);
}
