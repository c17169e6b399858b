#include "text/stage.h"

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
    const char *flag = ((Stage *)scripts)->flag;
    return value_boolean(script == ENCOUNTER_SCRIPT && flag && strcmp(flag, variable) == 0);
}

static const char *script_file(Scripts *scripts, ScriptId script) {
    (void)scripts;
    return script == ENCOUNTER_SCRIPT ? "encounter.lua" : "other.lua";
}

static bool call(Scripts *scripts, ScriptId script, const char *function, const Value *arguments, int count) {
    (void)script, (void)arguments, (void)count;
    Stage *stage = (Stage *)scripts;
    if (strcmp(function, "OnTextDisplay") == 0 || strcmp(function, "missing") == 0) return false;
    buffer_format(&stage->calls, "%s ", function);
    if (stage->on_func) stage->on_func(stage);
    return true;
}

static bool call_handler(Scripts *scripts, Value object, const char *handler) {
    (void)object, (void)handler;
    Stage *stage = (Stage *)scripts;
    if (stage->on_display) stage->on_display(stage);
    return stage->on_display != NULL;
}

static const char *player_name(void *stage) {
    (void)stage;
    return "ada";
}

static float hp(void *stage) {
    return ((Stage *)stage)->hp;
}

static float max_hp(void *stage) {
    (void)stage;
    return MAX_HP;
}

static void set_hp(void *stage, float value) {
    ((Stage *)stage)->hp = value;
}

static void write_mod(void) {
    test_write("mod/Lua/Encounters/encounter.lua", "");
    write_font("monster", 7, "<voice>low</voice><color>000000</color><linespacing>20</linespacing>");
    write_font("uidialog", 7, "<linespacing>20</linespacing>");
    write_font(
        "wide", 15,
        "<voice>high</voice><color>0000ff</color><charspacing>5</charspacing><linespacing>30</linespacing>");
}

Stage *stage_open(void) {
    write_mod();
    Stage *stage = NEW(Stage);
    stage->scripts =
        (Scripts){.get = get_variable, .file = script_file, .call = call, .call_handler = call_handler};
    stage->hp = MAX_HP;
    Context *context = stage->context = context_create(1);
    context->scripts = &stage->scripts;
    stage->files = files_open(&(FilesOptions){.mod = test_path("mod")}, NULL);
    assert_non_null(stage->files);
    stage->assets = assets_create(context, stage->files);
    stage->scene = scene_create(context, stage->assets);
    stage->audio = audio_create(context, stage->files);
    stage->input = input_create(context, NULL);
    TextHost host = {stage, player_name, hp, max_hp, set_hp};
    stage->texts =
        texts_create(&(TextsSetup){context, stage->assets, stage->scene, stage->audio, stage->input, host});
    return stage;
}

void stage_close(Stage *stage, const char *failure) {
    const char *message = stage->context->log.failure.message;
    if (failure)
        assert_contains(message, failure);
    else
        assert_string_equal(message, "");
    texts_destroy(stage->texts);
    input_destroy(stage->input);
    audio_destroy(stage->audio);
    scene_destroy(stage->scene);
    assets_destroy(stage->assets);
    files_close(stage->files);
    context_destroy(stage->context);
    buffer_free(&stage->calls);
    free(stage);
}

Text *stage_show(Stage *stage, const char *page, int width) {
    Text *text = stage->text = text_create(stage->texts, TEXT_OBJECT, layers_find(stage->scene, "Top"), NULL);
    assert_non_null(text);
    text->progress = PROGRESS_NONE;
    text_set_width(text, width);
    text_set_page(text, page, 0);
    return text;
}

static void run_frame(Stage *stage, const InputSnapshot *snapshot) {
    context_tick(stage->context);
    input_step(stage->input, snapshot);
    texts_update(stage->texts);
    texts_end_frame(stage->texts);
    scene_end_frame(stage->scene);
    scene_collect(stage->scene);
}

void stage_run(Stage *stage, int frames) {
    for (int i = 0; i < frames; i++) run_frame(stage, &(InputSnapshot){0});
}

void stage_press(Stage *stage, Key key) {
    InputSnapshot snapshot = {0};
    key_set_put(&snapshot.down, key, true);
    run_frame(stage, &snapshot);
}

const char *stage_visible(Stage *stage) {
    Buffer out = {0};
    text_add_visible(stage->text, &out);
    const char *visible = region_string(&stage->context->scratch, buffer_text(&out));
    buffer_free(&out);
    return visible;
}

const char *stage_page(const Stage *stage) {
    return stage->text->layout.source;
}
