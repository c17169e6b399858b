// Bundles' shaders in a real battle, drawn headless. The middle of the screen is (320, 240), and `square`
// makes a sprite of 100 by 100 there.
#include "support/test.h"

#include "base/containers.h"
#include "frontend/play/flashes.h"
#include "render/mod_draw.h"
#include "scene/scene.h"
#include "session/session.h"
#include "shaders/bundle_writer.h"
#include "support/fixtures.h"

#include <stdio.h>

// Programs in the form that Unity gives them. `place` and `colour` are statements.
#define VERTEX_STAGE(uniforms, place)                                                                        \
    "#ifdef VERTEX\n#version 150\n"                                                                          \
    "uniform vec4 hlslcc_mtx4x4unity_ObjectToWorld[4], hlslcc_mtx4x4unity_MatrixVP[4], "                     \
    "_MainTex_ST;" uniforms                                                                                  \
    "in vec4 in_POSITION0, in_COLOR0; in vec2 in_TEXCOORD0; out vec4 tint; out vec2 uv;"                     \
    "mat4 whole(vec4 m[4]) { return mat4(m[0], m[1], m[2], m[3]); }"                                         \
    "void main() { vec4 p = in_POSITION0; tint = in_COLOR0; uv = in_TEXCOORD0 * _MainTex_ST.xy + "           \
    "_MainTex_ST.zw;"                                                                                        \
    "gl_Position = whole(hlslcc_mtx4x4unity_MatrixVP) * whole(hlslcc_mtx4x4unity_ObjectToWorld) * p;" place  \
    "}\n#endif\n"
#define FRAGMENT_STAGE(uniforms, colour)                                                                     \
    "#ifdef FRAGMENT\n#version 150\n" uniforms "out vec4 c; void main() {" colour "}\n#endif\n"
#define PROGRAM(uniforms, colour)                                                                            \
    VERTEX_STAGE("", "") FRAGMENT_STAGE("in vec4 tint; in vec2 uv;" uniforms, colour)
#define COLORED(rgb) PROGRAM("", "c = vec4(" rgb ", 1);")

#define BLENDED [PASS_SOURCE_BLEND].value = 5, [PASS_TARGET_BLEND].value = 10, [PASS_COLOR_MASK].value = 15
#define PASS(program)                                                                                        \
    {                                                                                                        \
        .variants = {{.source = (program)}}, .settings = { BLENDED }                                         \
    }

enum {
    BLACK = 0x000000,
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    YELLOW = 0xFFFF00,
    WHITE = 0xFFFFFF
};

static struct {
    const char *system;
    Buffer log; // with the failure, if any
    uint8_t *pixels;
} battle;

static void write_bundle(const char *file, WrittenBundle bundle) {
    Buffer bytes = bundle_write(&bundle);
    test_write_bytes(file, bytes.data, bytes.length);
    buffer_free(&bytes);
}

static void write_shader(WrittenShader shader) {
    shader.name = "it";
    write_bundle("Moth/Shaders/mine/linux", (WrittenBundle){.shaders = {shader}, .packing = PACK_LZMA});
}

static void write_mod(const char *start) {
    char *encounter = mem_format(
        "encountertext, enemies, enemypositions, nextwaves = '', {'moth'}, {{0, 0}}, {}\n"
        "function square(x, color) local s = CreateSprite('white', 'Top') s.Scale(50, 50) s.x = x or 320 "
        "s.color = color or {1, 1, 1} return s end\n"
        "function shaded(...) local s = square(...) s.shader.Set('mine', 'It') return s, s.shader end\n"
        "function EncounterStarting() square(320, {0, 0, 0}).Scale(999, 999) %s end",
        start);
    test_write("Moth/Lua/Encounters/encounter.lua", encounter);
    test_write("Moth/Lua/Monsters/moth.lua", "name, sprite, hp, atk, def = 'Moth', 'white', 1, 1, 1");
    write_png("Moth/Sprites/white.png", 2, 2, 0xFFFFFFFF);
    uint8_t corners[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255};
    png_save(test_path("Moth/Sprites/corners.png"), corners, 2, 2,
             NULL); // red and green, over blue and yellow
    mem_free(encounter);
}

// Half a second after `start` has run.
static Session *open_battle(const char *start) {
    write_mod(start);
    SessionSetup setup = {.mod = test_path("Moth"), .start = start_state_from_seed(0)};
    start_state_set_encounter(&setup.start, "encounter");
    if (battle.system)
        snprintf(setup.start.desktop.system, sizeof setup.start.desktop.system, "%s", battle.system);
    battle.system = NULL;
    Session *session = session_open(&setup, NULL);
    session_start(session);
    for (int i = 0; i < FRAMES_PER_SECOND / 2; i++) session_step(session, &(FrameInput){0});
    return session;
}

static void play(const char *start) {
    Session *session = open_battle(start);
    mem_free(battle.pixels);
    battle.pixels = session_screenshot(session);
    buffer_truncate(&battle.log, 0);
    FOR_EACH (line, session->context->log.lines) buffer_format(&battle.log, "%s\n", line->text);
    buffer_add(&battle.log, session->context->log.failure.message);
    session_close(session);
}

static void draw(const char *start) {
    play(start);
    assert_string_equal(battle.log.data, "");
}

// From the bottom left.
static int color_at(int x, int y) {
    const uint8_t *pixel = battle.pixels + ((SCREEN_HEIGHT - 1L - y) * SCREEN_WIDTH + x) * BYTES_PER_PIXEL;
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

#define assert_color(x, y, color) assert_int_equal(color_at(x, y), color)

TEST(a_shader_that_changes_nothing_gives_the_plain_picture) {
    write_shader((WrittenShader){
        .passes = {PASS(PROGRAM("uniform sampler2D _MainTex;", "c = texture(_MainTex, uv) * tint;"))}});
    const char *scene = "Misc.MoveCamera(7, -30) for i, s in ipairs {%s(100.5), CreateProjectileAbs('white', "
                        "0, 0).sprite} do "
                        "s.Set('corners') s.Scale(-10, 30) s.MoveToAbs(100.5 * i, 200.5) s.layer = 'Top' "
                        "s.color = {1, 1, 0} %s end";
    char start[512];
    snprintf(start, sizeof start, scene, "square", "");
    draw(start);
    uint8_t *plain = battle.pixels;
    battle.pixels = NULL;
    snprintf(start, sizeof start, scene, "square", "s.shader.Set('mine', 'it')");
    draw(start);
    assert_color(90, 250, GREEN);
    assert_memory_equal(battle.pixels, plain, (size_t)SCREEN_WIDTH * SCREEN_HEIGHT * BYTES_PER_PIXEL);
    mem_free(plain);
}

TEST(scripts_see_a_bundles_properties) {
    WrittenShader shader = {
        "it",
        {{"Size", UNITY_FLOAT, .initial = {2.5F}}, {"Ink", UNITY_COLOR, .initial = {1, 0, 0, 1}}},
        {PASS(COLORED("1, 0, 0"))}};
    const char *script =
        "local s, it = shaded() DEBUG(tostring(it.isActive) .. tostring(it.HasProperty('Ink')) .. "
        "tostring(it.HasProperty('ink')) .. it.GetFloat('Size') .. it.GetColor('Ink')[1] .. "
        "tostring(pcall(it.GetFloat, 'Other')))";
    write_bundle("Moth/Shaders/mine/windows", (WrittenBundle){{shader}, .is_for_direct3d = true});
    play(script);
    assert_contains(battle.log.data,
                    "no \"linux\" or \"mac\" file with OpenGL's; drawing unshaded\ntruetruefalse2.51false\n");
    assert_color(320, 240, WHITE);
    write_bundle("Moth/Shaders/mine/mac", (WrittenBundle){.shaders = {shader}});
    play(script);
    assert_string_equal(battle.log.data, "truetruefalse2.51false\n");
    assert_color(320, 240, RED);
}

TEST(a_missing_shader_can_be_caught_and_changes_nothing) {
    write_shader((WrittenShader){.passes = {PASS(COLORED("1, 0, 0"))}});
    play("local s, it = shaded() DEBUG(select(2, pcall(it.Set, 'mine', 'its')))");
    assert_contains(battle.log.data, "the bundle \"mine\" has no shader \"its\"; the nearest name is \"it\"");
    assert_color(320, 240, RED);
}

TEST(each_sprite_has_its_own_values_or_else_the_defaults) {
    write_shader((WrittenShader){
        .properties = {{"Green", UNITY_FLOAT, .initial = {1}}},
        .passes = {PASS(PROGRAM("uniform float Green, reds[3]; uniform int n; uniform vec4 blues[2];",
                                "c = vec4(reds[n], Green, blues[1].w, 1);"))}});
    draw("local s, it = shaded(100) it.SetFloat('Green', 0) it.SetInt('n', 2) it.SetFloatArray('reds', {0, "
         "0, 1, 0})"
         "s, it = shaded(250) it.SetVectorArray('blues', {{0, 0, 0, 0}, {0, 0, 0, 1}}) shaded(400)");
    assert_color(100, 240, RED);
    assert_color(250, 240, 0x00FFFF);
    assert_color(400, 240, GREEN);
}

TEST(unitys_variables_are_supplied) {
    write_shader((WrittenShader){
        .passes = {PASS(
            PROGRAM("uniform vec4 _Time, _ScreenParams, _MainTex_TexelSize, _ClipRect, _ProjectionParams;",
                    "c = vec4(abs(_Time.w - 1.5) < 0.1, _ScreenParams.y == 480 && _MainTex_TexelSize.xw == "
                    "vec2(0.5, 2),"
                    "_ClipRect.x < -9999 && _ClipRect.w > 9999, _ProjectionParams.x);"))}});
    draw("shaded(320, {0, 0, 0, 0})");
    assert_color(320, 240, WHITE);
}

TEST(keywords_choose_the_variant) {
    write_shader((WrittenShader){.passes = {{.variants = {{.source = COLORED("1, 0, 0")},
                                                          {COLORED("1, 1, 0"), {"A", "B"}},
                                                          {COLORED("0, 1, 0"), {"A"}},
                                                          {COLORED("0, 0, 1"), {"CYF_SHADER_IS_CAMERA"}}},
                                             .settings = {BLENDED}}}});
    draw("for x, words in pairs {[100] = {'B'}, [250] = {'A', 'C'}, [400] = {'B', 'A'}} do local s, it = "
         "shaded(x) "
         "for _, word in ipairs(words) do it.EnableKeyword(word) end end");
    assert_color(100, 240, RED);
    assert_color(250, 240, GREEN);
    assert_color(400, 240, YELLOW);
    draw("Misc.ScreenShader.Set('mine', 'it')");
    assert_color(0, 0, BLUE);
    assert_color(639, 479, BLUE);
}

TEST(wrap_modes_decide_what_lies_past_the_edge) {
    write_shader(
        (WrittenShader){.passes = {PASS(PROGRAM("uniform sampler2D _MainTex;",
                                                "c = texture(_MainTex, vec2(uv.x * 5 - 2.5, 0.9));"))}});
    static const char *const modes[][2] = {{"clamp", "RRRRRRGGGG"},
                                           {"repeat", "GRGRGRGRGR"},
                                           {"mirror", "RRGGRRGGRR"},
                                           {"mirroronce", "GGGGRRGGGG"}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        char start[128];
        snprintf(start, sizeof start, "local s, it = shaded() s.Set('corners') it.SetWrapMode('%s')",
                 modes[i][0]);
        draw(start);
        for (int k = 0; k < 10; k++) assert_color(275 + 10 * k, 240, modes[i][1][k] == 'R' ? RED : GREEN);
    }
}

TEST(a_texture_is_the_scripts_or_else_the_default) {
    write_shader(
        (WrittenShader){.properties = {{"Map", UNITY_TEXTURE, .texture = "white"}},
                        .passes = {PASS(PROGRAM("uniform sampler2D Map;", "c = texture(Map, uv);"))}});
    draw("select(2, shaded()).SetTexture('Map', 'corners') shaded(100)");
    assert_color(300, 220, BLUE);
    assert_color(340, 260, GREEN);
    assert_color(100, 240, WHITE);
}

TEST(blending_and_culling_may_come_from_properties) {
    WrittenPass pass = PASS(COLORED("0, 1, 1"));
    pass.settings[PASS_TARGET_BLEND].property = "Keep";
    pass.settings[PASS_COLOR_MASK].value = 12; // red and green
    pass.settings[PASS_CULLING].value = 2;     // backs
    write_shader((WrittenShader){.properties = {{"Keep", UNITY_FLOAT, .initial = {1}}}, .passes = {pass}});
    draw("square(320, {1, 0, 0}).xscale = 300 shaded(100) select(2, shaded(250)).SetInt('Keep', 0) "
         "shaded(400).xscale = -50 "
         "square(550, {0, 0, 1})");
    assert_color(100, 240, YELLOW);
    assert_color(250, 240, GREEN);
    assert_color(400, 240, RED);
    assert_color(550, 240, BLUE);
}

TEST(a_named_grab_is_taken_once_and_an_unnamed_one_for_each_sprite) {
    const char *scene =
        "square(320, {1, 0, 0}).y = 400 shaded(100) square(320, {0, 1, 0}).Scale(999, 999) shaded(250)";
#define SHOWS_GRAB(name)                                                                                     \
    PASS(PROGRAM("uniform sampler2D " name ";", "c = texture(" name ", vec2(0.5, 0.83));"))
    write_shader((WrittenShader){.passes = {{.grab = "Once"}, SHOWS_GRAB("Once")}});
    draw(scene);
    assert_color(250, 240, RED);
    write_shader((WrittenShader){.passes = {{.grab = ""}, SHOWS_GRAB("_GrabTexture")}});
    draw(scene);
    assert_color(250, 240, GREEN);
}

TEST(depth_follows_the_system_that_scripts_are_told_of) {
    WrittenPass pass =
        PASS(VERTEX_STAGE("uniform vec4 hlslcc_mtx4x4M[4];", "gl_Position = whole(hlslcc_mtx4x4M) * p;")
                 FRAGMENT_STAGE("in vec4 tint;", "c = tint;"));
    pass.settings[PASS_DEPTH_TEST].value = 4;
    pass.settings[PASS_DEPTH_WRITE].value = 1;
    write_shader((WrittenShader){.passes = {pass}});
    const char *scene =
        "for i, color in ipairs {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}} do local s, it = shaded(320, color) "
        "it.SetMatrix('M', it.Matrix({0.002, 0, 0, 0}, {0, 0.002, 0, 0.5}, {0, 0, 0, ({0.75, 0.25, "
        "0.5})[i]}, {0, 0, 0, 1})) end";
    draw(scene);
    assert_color(320, 360, RED);
    assert_color(320, 240, BLACK);
    battle.system = "Windows";
    draw(scene);
    assert_color(320, 360, BLUE);
}

TEST(a_geometry_stage_may_draw_a_sprite_that_is_out_of_view) {
    write_shader((WrittenShader){
        .passes = {PASS(VERTEX_STAGE(
            "", "") "#ifdef GEOMETRY\n#version 150\nlayout(triangles) in; layout(triangle_strip, "
                    "max_vertices = 3) out;"
                    "void main() { for (int i = 0; i < 3; i++) { gl_Position = vec4(i == 1, i == 2, 0, 1); "
                    "EmitVertex(); } }\n#endif\n" FRAGMENT_STAGE("", "c = vec4(1, 0, 0, 1);"))}});
    draw("shaded(-500)");
    assert_color(400, 300, RED);
    assert_color(300, 300, BLACK);
}

TEST(masks_hide_shaded_sprites) {
    write_shader((WrittenShader){.passes = {PASS(COLORED("1, 0, 0"))}});
    draw("for x, mode in pairs {[100] = 'box', [300] = 'stencil', [500] = 'invertedstencil'} do "
         "local mask, s = square(x, {0, 0, 0}), shaded(x + 50) mask.Mask(mode) s.SetParent(mask) "
         "if mode == 'stencil' then mask.rotation = 1 end end");
    const int wanted[] = {RED, BLACK, RED, BLACK, BLACK, RED};
    for (int i = 0; i < 6; i++) assert_color(125 + i / 2 * 200 + i % 2 * 50, 240, wanted[i]);
}

TEST(a_mask_has_the_shape_that_its_shader_leaves) {
    WrittenPass pass = PASS(COLORED("1, 0, 0"));
    pass.variants[1] =
        (WrittenVariant){PROGRAM("", "if (uv.y > 0.5) discard; c = vec4(1);"), {"UNITY_UI_ALPHACLIP"}};
    write_shader((WrittenShader){.passes = {pass, pass}});
    draw(
        "for x, mode in pairs {[100] = 'stencil', [300] = 'invertedstencil'} do "
        "local mask, s = shaded(x), square(x, {0, 1, 0}) mask.Mask(mode) s.SetParent(mask) end "
        "local mask, s = square(400), square(500, {0, 0, 1}) mask.Mask('invertedstencil') s.SetParent(mask)");
    assert_color(100, 220, GREEN);
    assert_color(100, 260, BLACK);
    assert_color(300, 220, BLACK);
    assert_color(300, 260, GREEN);
    assert_color(500, 240, BLUE);
}

TEST(a_shader_that_does_not_compile_draws_unshaded) {
    write_shader((WrittenShader){.passes = {PASS(COLORED("nonsense"))}});
    play("shaded(320, {0, 0, 1}) shaded(100)");
    assert_contains(battle.log.data, "Shaders/mine/linux: OpenGL cannot compile the shader \"it\" here");
    assert_ptr_equal(strchr(battle.log.data, '\n'), battle.log.data + battle.log.length - 1);
    assert_color(320, 240, BLUE);
}

TEST(a_mods_cyfshaders_comes_first_and_ours_stands_in) {
    write_bundle("Moth/Shaders/cyfshaders/linux",
                 (WrittenBundle){.shaders = {{"invert", .passes = {PASS(COLORED("1, 0, 0"))}}}});
    const char *scene = "square(320, {0, 0, 1}).shader.Set('cyfshaders', 'Invert') "
                        "square(100).shader.Set('cyfshaders', 'Wave')";
    draw(scene);
    assert_color(320, 240, RED);
    mod_shaders_allow(false);
    play(scene);
    mod_shaders_allow(true);
    assert_color(320, 240, YELLOW);
}

TEST(a_flash_is_damped_even_if_a_shader_places_it_by_the_pixel) {
    write_shader((WrittenShader){.passes = {PASS(COLORED("vec3(gl_FragCoord.y > 100)"))}});
    Session *session = open_battle("Misc.ScreenShader.Set('mine', 'it')");
    DrawList list = {0};
    Flashes flashes = {0};
    scene_draw(session->battle->scene, &list);
    assert_true(flashes_shade(&flashes, &list) > 0.5);
    flashes_free(&flashes);
    draw_list_free(&list);
    session_close(session);
}
