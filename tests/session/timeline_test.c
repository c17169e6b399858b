// MODS may name a file with a mod's path, a tab and an encounter on each line. Those are then tried too.
#include "base/digest.h"
#include "battle/observe.h"
#include "files/saves.h"
#include "platform/os.h"
#include "script/internal.h"
#include "session/timeline.h"
#include "support/test.h"

#include <math.h>

enum { FRAMES_BETWEEN_PICTURES = 100 };

typedef struct FrameHashes {
    uint64_t digest, picture;
} FrameHashes;

static uint64_t picture_of(const Session *session) {
    Digest digest = {0};
    uint8_t *pixels = session_screenshot(session);
    digest_bytes(&digest, pixels, (size_t)SCREEN_WIDTH * SCREEN_HEIGHT * BYTES_PER_PIXEL);
    mem_free(pixels);
    return digest.hash;
}

static Launch launch_of(const char *mod, const char *encounter) {
    Launch launch = {.setup = {.mod = mod, .start = start_state_from_seed(7), .detects_profile = true},
                     .frames = ENDLESS,
                     .bot = {.kind = BOT_FIGHT},
                     .watches = true};
    launch.setup.start.invincible = true;
    start_state_set_encounter(&launch.setup.start, encounter);
    return launch;
}

// By frame, in a session that has no heap of its own.
static FrameHashes *run_unbroken(Launch launch, int frames) {
    FrameHashes *moments = NULL;
    Session *session = launch_begin(&launch, NULL);
    assert_non_null(session);
    for (; session_frame(session) <= frames && !session_is_over(session);
         launch_step(&launch, session, (FrameInput){0})) {
        bool is_drawn = session_frame(session) % FRAMES_BETWEEN_PICTURES == 0;
        arrput(moments, ((FrameHashes){battle_digest(session->battle), is_drawn ? picture_of(session) : 0}));
    }
    session_close(session);
    launch_free(&launch);
    return moments;
}

static void finish_seek(Timeline *timeline) {
    while (timeline->is_seeking) assert_true(timeline_seek(timeline, INFINITY, NULL));
}

static void begin_at(Timeline *timeline, Launch *launch, int frame) {
    launch->start_at = frame;
    launch->setup.saves = saves_create(NULL);
    *timeline = (Timeline){.launch = launch};
    assert_true(timeline_begin(timeline, NULL));
    finish_seek(timeline);
}

static void play_to(Timeline *timeline, int frame) {
    while (session_frame(timeline->session) < frame) timeline_step(timeline, (FrameInput){0});
}

static void end(Timeline *timeline) {
    timeline_settle_saves(timeline);
    timeline_end(timeline);
    saves_destroy(timeline->launch->setup.saves);
    launch_free(timeline->launch);
    assert_int_equal(snapshots_size(), 0);
}

static void seek_at_random(const char *mod, const char *encounter, int frames, int seeks) {
    Launch launch = launch_of(mod, encounter);
    FrameHashes *moments = run_unbroken(launch, frames);
    if (!moments) return;
    Timeline timeline;
    begin_at(&timeline, &launch, (int)arrlen(moments) - 1);
    const Session *session = timeline.session;
    Random random = {1};
    while (seeks-- > 0) {
        int frame = random_below(&random, (int)arrlen(moments));
        if (seeks % 2) frame -= frame % FRAMES_BETWEEN_PICTURES;
        assert_true((seeks % 3 ? timeline_rewind : timeline_scrub)(&timeline, frame, NULL));
        finish_seek(&timeline);
        assert_ptr_equal(timeline.session, session);
        assert_int_equal(session_frame(session), frame);
        assert_int_equal(battle_digest(session->battle), moments[frame].digest);
        if (moments[frame].picture) assert_int_equal(picture_of(session), moments[frame].picture);
    }
    end(&timeline);
    arrfree(moments);
}

static void write_mod(const char *encounter) {
    char *text = mem_format(
        "enemies, enemypositions, nextwaves, wavetimer = {'moth'}, {{0, 0}}, {'rain'}, 1 %s", encounter);
    test_write("mod/Lua/Encounters/fight.lua", text);
    test_write("mod/Lua/Monsters/moth.lua",
               "name, sprite, hp, atk, def = 'Moth', 'ut-heart', 1e9, 1, 1 commands = {}"
               "comments, randomdialogue, dialogbubble = {'.'}, {'.'}, 'right'");
    test_write("mod/Lua/Waves/rain.lua", "function Update() CreateProjectile('px', math.random(50), 0) end");
    mem_free(text);
}

TEST(seeks_in_any_order_reach_what_an_unbroken_run_does) {
    seek_at_random("mods/OpeningNight", "opening_night", 1200, 12);
}

TEST(coroutines_hot_loops_saved_data_and_written_files_go_back_too) {
    write_mod(
        "local next_number = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)"
        "function Update() local sum = 0 for i = 1, 900 do sum = sum + i % 7 end "
        "SetAlMightyGlobal('n', (GetAlMightyGlobal('n') or 0) + next_number())"
        "Misc.OpenFile('log.txt', 'w').Write('x', Time.frameCount % 50 > 0)"
        "CreateProjectileAbs('px', (GetAlMightyGlobal('n') + sum) % 600, "
        "#Misc.OpenFile('log.txt').ReadLine(1)) end");
    seek_at_random(test_path("mod"), "fight", 800, 20);
}

TEST(seeks_in_the_mods_that_are_listed) {
    Buffer list = {0};
    if (!getenv("MODS")) skip();
    assert_true(os_read_file(getenv("MODS"), &list, NULL));
    for (char *line = list.data, *end; (end = strchr(line, '\n')); line = end + 1) {
        char *tab = strchr(line, '\t');
        *tab = *end = '\0';
        print_message("%s, %s\n", line, tab + 1);
        seek_at_random(line, tab + 1, 60 * FRAMES_PER_SECOND, 16);
    }
    buffer_free(&list);
}

TEST(objects_collected_between_frames_leave_their_pool_in_the_battles_heap) {
    write_mod("function Update() kept = Time.frameCount < 3 and Misc.OpenFile('log.txt', 'w') end");
    Launch launch = launch_of(test_path("mod"), "fight");
    Timeline timeline;
    begin_at(&timeline, &launch, 5);
    ScriptHost *host = timeline.session->host;
    lua_gc(dialect_lua(host_dialect(host)), LUA_GCCOLLECT, 0);
    assert_non_null(host->owned[OBJECT_FILE].free_slots);
    assert_ptr_equal(heap_of(host->owned[OBJECT_FILE].free_slots), timeline.session->heap);
    end(&timeline);
}

TEST(keyframes_thin_out_with_age_and_keep_within_their_memory) {
    write_mod("big = {} function Update() if Time.frameCount % 240 == 1 then "
              "big[Time.frameCount % 7] = string.rep(tostring(Time.frameCount), 2e6) end end");
    Launch launch = launch_of(test_path("mod"), "fight");
    launch.bot.kind = BOT_NONE;
    Timeline timeline;
    begin_at(&timeline, &launch, 0);
    play_to(&timeline, 40 * KEYFRAME_GAP);
    const Keyframe *all = timeline.keyframes.all;
    assert_in_range(snapshots_size(), KEYFRAMES_MOST_BYTES / 2, KEYFRAMES_MOST_BYTES);
    assert_in_range(arrlen(all), 5, 39);
    assert_true(snapshot_frame(all[1].snapshot) > KEYFRAME_GAP);
    assert_int_equal(snapshot_frame(all[arrlen(all) - 2].snapshot), 39 * KEYFRAME_GAP);
    end(&timeline);
}

TEST(the_keyframe_before_a_long_turn_is_kept_for_reloading_its_wave) {
    write_mod("wavetimer = 1e9 function Update() if Time.frameCount == 500 then State 'DEFENDING' end "
              "if Time.frameCount % 120 == 1 then big = string.rep(tostring(Time.frameCount), 2e6) end end");
    test_write("mod/Lua/Waves/rain.lua", "");
    Launch launch = launch_of(test_path("mod"), "fight");
    launch.bot.kind = BOT_NONE;
    Timeline timeline;
    begin_at(&timeline, &launch, 0);
    play_to(&timeline, 60 * KEYFRAME_GAP);
    const Keyframe *kept = keyframes_find(&timeline.keyframes, timeline.turn_frames[0] - 1);
    assert_int_equal(snapshot_frame(kept->snapshot), 500 - 500 % KEYFRAME_GAP);
    end(&timeline);
}

TEST(a_long_seek_takes_keyframes_ever_closer_to_its_goal) {
    write_mod("");
    Launch launch = launch_of(test_path("mod"), "fight");
    launch.bot.kind = BOT_NONE;
    Timeline timeline;
    begin_at(&timeline, &launch, 16 * KEYFRAME_GAP);
    const int gaps[] = {0, 8, 12, 14, 15, 16};
    assert_int_equal(arrlen(timeline.keyframes.all), COUNT_OF(gaps));
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        assert_int_equal(snapshot_frame(timeline.keyframes.all[i].snapshot), gaps[i] * KEYFRAME_GAP);
    end(&timeline);
}

// Returns the frame from which it ran again.
static int reload(Timeline *timeline, const char *path, bool is_new) {
    timeline_note_change(timeline, files_first_use(timeline->session->files, path, is_new), is_new);
    assert_true(timeline_reload(timeline, NULL));
    int frame = session_frame(timeline->session);
    finish_seek(timeline);
    return frame;
}

TEST(a_reload_starts_just_before_the_file_was_first_wanted) {
    write_mod("function Update() if Time.frameCount == 500 then require 'late' end "
              "if Time.frameCount == 750 and Misc.FileExists('Lua/new.txt') then Player.hp = 3 end end");
    test_write("mod/Lua/late.lua", "Player.name = 'Old'");
    Launch launch = launch_of(test_path("mod"), "fight");
    launch.bot.kind = BOT_NONE;
    Timeline timeline;
    begin_at(&timeline, &launch, 0);
    play_to(&timeline, 1000);
    assert_int_equal(files_first_use(timeline.session->files, "notes.txt", true), NEVER);
    test_write("mod/Lua/late.lua", "Player.name = 'Newer'");
    assert_int_equal(reload(&timeline, "Lua/late.lua", false), 500 - 500 % KEYFRAME_GAP);
    assert_string_equal(battle_player_facts(timeline.session->battle).name, "Newer");
    test_write("mod/Lua/New.txt", "");
    assert_int_equal(reload(&timeline, "Lua/New.txt", true), 740); // halfway through the last reload
    assert_near(battle_player_facts(timeline.session->battle).hp, 3);
    assert_int_equal(remove(test_path("mod/Lua/New.txt")), 0);
    assert_int_equal(reload(&timeline, "Lua/New.txt", true), 740);
    assert_near(battle_player_facts(timeline.session->battle).hp, 20);
    assert_int_equal(reload(&timeline, "Lua/Encounters/fight.lua", false), 0);
    assert_int_equal(session_frame(timeline.session), 1000);
    end(&timeline);
}

TEST(the_dodging_bot_searches_again_after_a_reload) {
    write_mod("wavetimer = 2 function Update() if Time.frameCount == 2 then State 'DEFENDING' end end");
    test_write("mod/Lua/Waves/rain.lua", "");
    Launch launch = launch_of(test_path("mod"), "fight");
    launch.bot.kind = BOT_DODGE;
    Timeline timeline;
    begin_at(&timeline, &launch, 10);
    test_write("mod/Lua/Waves/rain.lua",
               "local b = CreateProjectile('px', 0, 100) function Update() b.Move(0, -2) end");
    reload(&timeline, "Lua/Waves/rain.lua", false);
    play_to(&timeline, 100);
    assert_int_equal(battle_player_facts(timeline.session->battle).hits, 0);
    end(&timeline);
}
