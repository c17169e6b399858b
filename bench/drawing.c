// From the scene to pixels.
#include "base/containers.h"
#include "benchmarks.h"
#include "frames.h"
#include "measure.h"
#include "platform/os.h"
#include "programs.h"
#include "render/presenter.h"
#include "render/software.h"
#include "scene/scene.h"

enum { FRAME_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT * BYTES_PER_PIXEL };

// --- Sprites in the window

typedef struct Crowd {
    int sprites, frames;
    Backend backend;
} Crowd;

static double show_frames(Fixture *fixture, Presenter *presenter, int frames) {
    DrawList list = {0};
    double began = os_monotonic_seconds();
    for (int frame = 0; frame < frames; frame++) {
        window_wait(presenter_window(presenter), 0);
        fixture_step(fixture, 1);
        scene_draw(fixture->session->battle->scene, &list);
        if (!presenter_show(presenter, &list, NULL)) give_up("the sprites stood still");
    }
    draw_list_free(&list);
    return os_monotonic_seconds() - began;
}

static double time_our_crowd(void *state) {
    const Crowd *crowd = state;
    Error error = {0};
    Presenter *presenter = presenter_open(&(WindowOptions){0}, crowd->backend, &error);
    insist(presenter, &error);
    Fixture fixture = fixture_open_wave("sprites", crowd->sprites);
    show_frames(&fixture, presenter, crowd->frames);
    double seconds = show_frames(&fixture, presenter, crowd->frames);
    fixture_close(&fixture);
    presenter_close(presenter);
    return seconds;
}

static double time_love_crowd(void *state) {
    const Crowd *crowd = state;
    char *sprites = mem_format("%d", crowd->sprites), *frames = mem_format("%d", crowd->frames);
    const char *image = "build/share/understudy/Default/Sprites/ut-heart.png", *printed = SCRATCH "/love.txt";
    program_run((const char *[]){"love", "bench/rivals/sprites", image, sprites, frames, NULL}, printed);
    Buffer output = {0};
    Error error = {0};
    insist(os_read_file(printed, &output, &error), &error);
    double seconds = strtod(buffer_text(&output), NULL);
    buffer_free(&output);
    free(sprites);
    free(frames);
    return seconds;
}

static Result race_crowd(Crowd crowd) {
    return per(race((Runner){time_our_crowd, &crowd}, (Runner){time_love_crowd, &crowd}, 3), crowd.frames);
}

// What is left to the processor when a card does the painting.
typedef struct Planning {
    Fixture fixture;
    DrawList list;
    Plan plan;
} Planning;

static double time_planning(void *state) {
    Planning *planning = state;
    fixture_step(&planning->fixture, 1);
    double began = cpu_seconds();
    scene_draw(planning->fixture.session->battle->scene, &planning->list);
    plan_make(&planning->plan, &planning->list, NULL);
    return (cpu_seconds() - began) / (double)arrlen(planning->list.items);
}

static Result race_planning(const char *wave) {
    Planning sides[] = {{.fixture = fixture_open_wave(wave, 20000)},
                        {.fixture = fixture_open_wave(wave, 2000)}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) fixture_step(&sides[i].fixture, 5 * FRAMES_PER_SECOND);
    Result result = race((Runner){time_planning, &sides[0]}, (Runner){time_planning, &sides[1]}, 15 * ROUNDS);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        plan_free(&sides[i].plan);
        draw_list_free(&sides[i].list);
        fixture_close(&sides[i].fixture);
    }
    return result;
}

void bench_sprites(void) {
    table_begin("A frame in the window, unpaced", "LÖVE", SECONDS);
    table_add("2,000 sprites", race_crowd((Crowd){2000, 30, BACKEND_AUTO}), at_most(1));
    table_add("20,000 sprites", race_crowd((Crowd){20000, 5, BACKEND_AUTO}), at_most(1));
    table_add("2,000 sprites, `--renderer opengl`", race_crowd((Crowd){2000, 30, BACKEND_OPENGL}),
              at_most(1));
    table_add("20,000 sprites, `--renderer opengl`", race_crowd((Crowd){20000, 5, BACKEND_OPENGL}),
              at_most(1));
    table_begin("From the scene to a raster quad, among 20,000", "Among 2,000", SECONDS);
    table_add("A sprite", race_planning("sprites"), no_target());
    table_add("A bullet of the swarm", race_planning("swarm"), no_target());
}

// --- The software renderer

enum { PICTURES_IN_A_ROUND = 20 };

// A gradient with some grain, which is about as hard to decode as painted scenery.
void write_backdrop(int number, int width, int height) {
    enum { GRAIN = 8 };
    Random random = {(uint64_t)number};
    Pixel *pixels = mem_zeroed((size_t)width * (size_t)height, sizeof *pixels);
    for (int i = 0; i < width * height; i++) {
        Pixel across = (Pixel)(i % width * 200 / width), down = (Pixel)(i / width * 200 / height);
        pixels[i] = PIXEL_BLACK | across | down << 8 | (Pixel)random_below(&random, GRAIN) << 16;
    }
    char *path = mem_format(BENCH_MOD "/Sprites/backdrop%d.png", number);
    Error error = {0};
    insist(png_save(path, (uint8_t *)pixels, width, height, &error), &error);
    free(path);
    free(pixels);
}

typedef struct Easel {
    SoftwareRenderer *renderer;
    DrawList list;
    uint8_t *volatile copy; // so that no copying is optimised away
    const Frame *frame;
} Easel;

static double time_painting(void *state) {
    Easel *easel = state;
    double began = cpu_seconds();
    for (int i = 0; i < PICTURES_IN_A_ROUND; i++)
        easel->frame = software_draw(easel->renderer, &easel->list, NULL);
    return cpu_seconds() - began;
}

static double time_copying(void *state) {
    Easel *easel = state;
    double began = cpu_seconds();
    for (int i = 0; i < PICTURES_IN_A_ROUND; i++) memcpy(easel->copy, easel->frame->pixels, FRAME_BYTES);
    return cpu_seconds() - began;
}

static Result race_painting(const Fixture *fixture, const Kernels *kernels) {
    Easel easel = {.renderer = software_create(), .copy = mem_zeroed(FRAME_BYTES, 1)};
    software_use_kernels(easel.renderer, kernels);
    scene_draw(fixture->session->battle->scene, &easel.list);
    Result result = race((Runner){time_painting, &easel}, (Runner){time_copying, &easel}, 3 * ROUNDS);
    free(easel.copy);
    draw_list_free(&easel.list);
    software_destroy(easel.renderer);
    return per(result, PICTURES_IN_A_ROUND);
}

void bench_software(void) {
    write_backdrop(1, SCREEN_WIDTH, SCREEN_HEIGHT);
    Launch launch = fixture_endless_example();
    wave_loop_add(&launch.waves, "soliloquy");
    Fixture example = fixture_open(launch), busy = fixture_open_wave("scenery", 0);
    fixture_step(&example, 4 * FRAMES_PER_SECOND);
    fixture_step(&busy, FRAMES_PER_SECOND);
    table_begin("The software renderer", "Copying a frame", SECONDS);
    table_add("A wave of the example", race_painting(&example, kernels_fastest()), at_most(10));
    table_add("A backdrop, text and 50 turned bullets", race_painting(&busy, kernels_fastest()), at_most(10));
    table_add("The example, portable C", race_painting(&example, &portable_kernels), at_most(10));
    table_add("The backdrop, portable C", race_painting(&busy, &portable_kernels), at_most(10));
    fixture_close(&busy);
    fixture_close(&example);
}
