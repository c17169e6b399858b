// The input is pages of text, separated by '|'. They are wrapped, laid out, typed, skipped and drawn. The
// first byte also chooses the kind of text and its width.
#include "assets/assets.h"
#include "audio/audio.h"
#include "base/containers.h"
#include "base/utf8.h"
#include "files/files.h"
#include "files/path.h"
#include "fuzz/fuzz.h"
#include "input/input.h"
#include "scene/scene.h"
#include "session/installation.h"
#include "text/markup.h"
#include "text/object.h"

enum { FRAMES_PER_PAGE = 12, MOST_PAGES = 4, NARROWEST = 7, HP = 20, KINDS = TEXT_PLAIN + 1 };

// The fonts are read once, for all runs.
static TextsSetup world;
static Files *files;

static const char *player_name(void *battle) {
    (void)battle;
    return "[w:1]é";
}

static float get_hp(void *battle) {
    (void)battle;
    return HP;
}

static void set_hp(void *battle, float hp) {
    (void)battle;
    fuzz_require(hp == hp, "[health] gave NaN");
}

static void open_world(void) {
    char *defaults = installed_path("Default");
    files = files_open(&(FilesOptions){.defaults = defaults}, NULL);
    fuzz_require(files, "there is no default pack in %s", defaults);
    free(defaults);
    world = (TextsSetup){.context = context_create(1), .host = {NULL, player_name, get_hp, get_hp, set_hp}};
    world.assets = assets_create(world.context, files);
    world.input = input_create(world.context, NULL);
}

static void close_world(void) {
    input_destroy(world.input);
    assets_destroy(world.assets);
    files_close(files);
    context_destroy(world.context);
}

static void check_markup(const char *page) {
    PageToken *tokens = NULL;
    markup_parse(page, &tokens);
    size_t covered = 0;
    FOR_EACH (token, tokens) {
        fuzz_require((size_t)token->offset == covered, "a token starts at %d", token->offset);
        covered += (size_t)token->length;
        if (token->command)
            markup_func_values(markup_command(page, token).arguments, &world.context->scratch);
    }
    fuzz_require(covered == strlen(page), "the tokens end at %d", (int)covered);
    arrfree(tokens);
}

static void run_frame(Texts *texts) {
    context_tick(world.context);
    texts_update(texts);
    texts_end_frame(texts);
    scene_end_frame(world.scene);
    scene_collect(world.scene);
}

static void check_shown(Text *text) {
    DrawList list = {0};
    scene_draw(world.scene, &list);
    draw_list_free(&list);
    Buffer visible = {0};
    text_add_visible(text, &visible);
    fuzz_require(text_is_utf8(buffer_text(&visible), visible.length), "what is shown is not UTF-8");
    buffer_free(&visible);
}

static void type_pages(Texts *texts, char **pages, unsigned choice) {
    Text *text = text_create(texts, (TextKind)(choice % KINDS), layers_find(world.scene, "Top"), NULL);
    Handle handle = text_handle(text);
    text_set_width(text, NARROWEST * (int)(choice / KINDS));
    text_set_always_wraps(text, true);
    text_set_pages(text, (const char *const *)pages, (int)arrlen(pages), choice & PAGE_ASTERISKS);
    for (int frame = 1; frame <= FRAMES_PER_PAGE * arrlen(pages); frame++) {
        run_frame(texts);
        text = texts_find(texts, handle);
        if (!text || world.context->log.failed) return;
        if (frame % FRAMES_PER_PAGE != 0) continue;
        text_skip(text);
        if (!texts_find(texts, handle)) return;
        check_shown(text);
        text_show_next_page(text);
    }
}

static void run(const char *bytes, size_t length) {
    char *whole = utf8_repaired(bytes, length), **pages = NULL, *rest;
    for (char *page = strtok_r(whole, "|", &rest); page && arrlen(pages) < MOST_PAGES;
         page = strtok_r(NULL, "|", &rest))
        arrput(pages, mem_string(page));
    FOR_EACH (page, pages) check_markup(*page);

    world.scene = scene_create(world.context, world.assets);
    world.audio = audio_create(world.context, files);
    Texts *texts = texts_create(&world);
    if (pages) type_pages(texts, pages, (uint8_t)bytes[0]);
    texts_destroy(texts);
    audio_destroy(world.audio);
    scene_destroy(world.scene);
    log_free(&world.context->log);
    region_clear(&world.context->scratch);
    strings_free(pages);
    free(whole);
}

const FuzzTarget text_target = {"text", run, open_world, close_world, .mutations = 1500};
