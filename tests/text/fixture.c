#include "text/fixture.h"

#include "support/fixtures.h"

enum { SHEET_SIZE = 32, MAX_HP = 20 };

static void write_font(const char *name, int width, const char *settings) {
    Buffer xml = {0};
    buffer_format(&xml, "<font>%s<spritesheet>", settings);
    for (const char *c = " *abcdefghijklmnopqrstuvwxyz"; *c; c++)
        buffer_format(&xml,
                      "<sprite name='%.*s'><rect x='0' y='0' w='%d' h='10'/>"
                      "<border x='0' y='%d' z='0' w='0'/></sprite>",
                      *c == ' ' ? 5 : 1, *c == ' ' ? "space" : c, width, *c == 'g' ? 3 : 0);
    buffer_add(&xml, "</spritesheet></font>");
    Region names = {0};
    test_write(region_format(&names, "mod/Sprites/UI/Fonts/%s.xml", name), xml.data);
    write_png(region_format(&names, "mod/Sprites/UI/Fonts/%s.png", name), SHEET_SIZE, SHEET_SIZE, 0);
    region_free(&names);
    buffer_free(&xml);
}

static Value get_variable(Scripts *scripts, ScriptId script, const char *variable) {
    const char *flag = ((Fixture *)scripts)->flag;
    return value_boolean(script == ENCOUNTER_SCRIPT && flag && strcmp(flag, variable) == 0);
}

static const char *script_file(Scripts *scripts, ScriptId script) {
    (void)scripts;
    return script == ENCOUNTER_SCRIPT ? "encounter.lua" : "other.lua";
}

static bool call(Scripts *scripts, ScriptId script, const char *function, const Value *arguments, int count) {
    (void)script, (void)arguments, (void)count;
    Fixture *fixture = (Fixture *)scripts;
    if (strcmp(function, "OnTextDisplay") == 0 || strcmp(function, "missing") == 0) return false;
    buffer_format(&fixture->calls, "%s ", function);
    if (fixture->on_func) fixture->on_func(fixture);
    return true;
}

static bool call_handler(Scripts *scripts, Value object, const char *handler) {
    (void)object, (void)handler;
    Fixture *fixture = (Fixture *)scripts;
    if (fixture->on_display) fixture->on_display(fixture);
    return fixture->on_display != NULL;
}

static const char *player_name(void *fixture) {
    (void)fixture;
    return "ada";
}

static float hp(void *fixture) {
    return ((Fixture *)fixture)->hp;
}

static float max_hp(void *fixture) {
    (void)fixture;
    return MAX_HP;
}

static void set_hp(void *fixture, float value) {
    ((Fixture *)fixture)->hp = value;
}

static void write_mod(void) {
    test_write("mod/Lua/Encounters/encounter.lua", "");
    write_font("monster", 7, "<voice>low</voice><color>000000</color><linespacing>20</linespacing>");
    write_font("uidialog", 7, "<linespacing>20</linespacing>");
    write_font(
        "wide", 15,
        "<voice>high</voice><color>0000ff</color><charspacing>5</charspacing><linespacing>30</linespacing>");
}

Fixture *fixture_open(void) {
    write_mod();
    Fixture *fixture = NEW(Fixture);
    fixture->scripts =
        (Scripts){.get = get_variable, .file = script_file, .call = call, .call_handler = call_handler};
    fixture->hp = MAX_HP;
    Context *context = fixture->context = context_create(1);
    context->scripts = &fixture->scripts;
    fixture->files = files_open(&(FilesOptions){.mod = test_path("mod")}, NULL);
    assert_non_null(fixture->files);
    fixture->assets = assets_create(context, fixture->files);
    fixture->scene = scene_create(context, fixture->assets);
    fixture->audio = audio_create(context, fixture->files);
    fixture->input = input_create(context, NULL);
    TextHost host = {fixture, player_name, hp, max_hp, set_hp};
    fixture->texts = texts_create(
        &(TextsSetup){context, fixture->assets, fixture->scene, fixture->audio, fixture->input, host});
    return fixture;
}

void fixture_close(Fixture *fixture, const char *failure) {
    const char *message = fixture->context->log.failure.message;
    if (failure)
        assert_contains(message, failure);
    else
        assert_string_equal(message, "");
    texts_destroy(fixture->texts);
    input_destroy(fixture->input);
    audio_destroy(fixture->audio);
    scene_destroy(fixture->scene);
    assets_destroy(fixture->assets);
    files_close(fixture->files);
    context_destroy(fixture->context);
    buffer_free(&fixture->calls);
    free(fixture);
}

Text *fixture_show(Fixture *fixture, const char *page, int width) {
    Text *text = fixture->text =
        text_create(fixture->texts, TEXT_OBJECT, layers_find(fixture->scene, "Top"), NULL);
    assert_non_null(text);
    text->progress = PROGRESS_NONE;
    text_set_width(text, width);
    text_set_page(text, page, 0);
    return text;
}

static void run_frame(Fixture *fixture, const FrameInput *pressed) {
    context_tick(fixture->context);
    input_step(fixture->input, pressed);
    texts_update(fixture->texts);
    texts_end_frame(fixture->texts);
    scene_end_frame(fixture->scene);
    scene_collect(fixture->scene);
}

void fixture_run(Fixture *fixture, int frames) {
    for (int i = 0; i < frames; i++) run_frame(fixture, &(FrameInput){0});
}

void fixture_press(Fixture *fixture, Key key) {
    FrameInput pressed = {0};
    key_set_put(&pressed.down, key, true);
    run_frame(fixture, &pressed);
}

const char *fixture_visible(Fixture *fixture) {
    Buffer out = {0};
    text_add_visible(fixture->text, &out);
    const char *visible = region_string(&fixture->context->scratch, buffer_text(&out));
    buffer_free(&out);
    return visible;
}

const char *fixture_page(const Fixture *fixture) {
    return fixture->text->layout.source;
}
