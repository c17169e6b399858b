// What the cases cannot see from inside a script: the sounds that the battle plays, and observe.h.
#include "app/session/session.h"
#include "audio/audio.h"
#include "base/containers.h"
#include "battle/observe.h"
#include "input/input.h"
#include "support/test.h"

typedef struct Stage {
    Session *session;
    Battle *battle;
    int64_t next_cue;
    Buffer sounds;
} Stage;

static Stage open_stage(const char *starting) {
    char *encounter =
        mem_format("enemies, nextwaves, wavetimer, encountertext = { 'moth' }, { 'calm' }, 9, ''\n"
                   "function EncounterStarting() %s end",
                   starting);
    test_write("Mod/Lua/Encounters/e.lua", encounter);
    free(encounter);
    test_write("Mod/Lua/Monsters/moth.lua", "name, sprite, hp, cancheck = 'Moth', 'px', 1, true\n"
                                            "commands = { '[color:ff0000]* Wave', '[big] hug' }");
    test_write("Mod/Lua/Waves/calm.lua", "function EndingWave() DEBUG(wavename) end");
    test_write("Mod/Lua/Waves/storm.lua", "");

    SessionSetup setup = {.mod = test_path("Mod"), .origin = origin_from_seed(1)};
    strcpy(setup.origin.encounter, "e");
    Error error = {0};
    Session *session = session_open(&setup, &error);
    assert_string_equal(error.message, "");
    session_start(session);
    return (Stage){.session = session, .battle = session->battle};
}

static void close_stage(Stage *stage) {
    assert_string_equal(stage->session->context->log.failure.message, "");
    session_close(stage->session);
    buffer_free(&stage->sounds);
}

static void wait_frames(Stage *stage, int frames) {
    for (int i = 0; i < frames; i++) session_step(stage->session, &(InputSnapshot){0});
}

// Takes two frames: one down, one up.
static void press(Stage *stage, Button button) {
    InputSnapshot snapshot = {0};
    input_press_button(stage->battle->input, button, &snapshot);
    session_step(stage->session, &snapshot);
    wait_frames(stage, 1);
}

// The sound effects since the last call, each with its volume.
static const char *heard(Stage *stage) {
    buffer_truncate(&stage->sounds, 0);
    for (const Cue *cue; (cue = audio_next_cue(stage->battle->audio, &stage->next_cue));)
        if (cue->kind == CUE_ONE_SHOT && clip_kind(cue->clip) == CLIP_SOUND)
            buffer_format(&stage->sounds, "%s %.2f;", clip_name(cue->clip), cue->volume);
    return buffer_text(&stage->sounds);
}

TEST(only_the_buttons_and_confirm_make_a_sound_in_the_menus) {
    Stage stage = open_stage("");
    press(&stage, BUTTON_LEFT);
    press(&stage, BUTTON_CONFIRM);
    assert_string_equal(heard(&stage), "menumove 1.00;menuconfirm 1.00;");
    press(&stage, BUTTON_DOWN);
    press(&stage, BUTTON_CANCEL);
    assert_string_equal(heard(&stage), "");
    close_stage(&stage);
}

TEST(a_winning_attack_is_heard_from_the_swing_to_the_new_level) {
    Stage stage = open_stage("enemies[1].SetVar('xp', 10) State('ATTACKING')");
    float offset;
    wait_frames(&stage, 30);
    assert_true(battle_attack_cursor(stage.battle, &offset));
    assert_near(offset, 273 - 30 * 7.5);
    press(&stage, BUTTON_CONFIRM);
    assert_false(battle_attack_cursor(stage.battle, &offset));
    wait_frames(&stage, 200);
    assert_string_equal(heard(&stage), "slice 0.95;hitsound 1.00;enemydust 0.95;levelup 1.00;");
    close_stage(&stage);
}

TEST(hits_in_one_frame_sound_once_and_can_be_silenced) {
    Stage stage =
        open_stage("Player.Hurt(1, -1) Player.Hurt(1, -1) Player.Hurt(-1, 0, false, false) Player.Heal(1)");
    assert_string_equal(heard(&stage), "hurtsound 0.65;healsound 0.65;");
    assert_int_equal(battle_player_facts(stage.battle).hits, 2);
    close_stage(&stage);
}

TEST(the_soul_cracks_after_one_second_and_shatters_after_two_and_a_half) {
    Stage stage = open_stage("Player.hp = 0");
    assert_true(battle_is_game_over(stage.battle));
    wait_frames(&stage, 59);
    assert_string_equal(heard(&stage), "");
    wait_frames(&stage, 1);
    assert_string_equal(heard(&stage), "heartbeatbreaker 0.75;");
    wait_frames(&stage, 89);
    assert_string_equal(heard(&stage), "");
    wait_frames(&stage, 1);
    assert_string_equal(heard(&stage), "heartsplosion 0.75;");
    close_stage(&stage);
}

TEST(menus_are_observed_by_their_plain_labels) {
    Stage stage = open_stage("");
    press(&stage, BUTTON_RIGHT);
    MenuFacts menu = battle_menu_facts(stage.battle);
    assert_true(menu.is_ready);
    assert_string_equal(menu.labels[menu.cursor], "ACT");

    press(&stage, BUTTON_CONFIRM);
    press(&stage, BUTTON_CONFIRM);
    press(&stage, BUTTON_RIGHT);
    menu = battle_menu_facts(stage.battle);
    assert_int_equal(arrlen(menu.labels), 3);
    assert_string_equal(menu.labels[menu.cursor], "Wave");
    assert_string_equal(menu.labels[2], "[big] hug");

    press(&stage, BUTTON_CONFIRM);
    press(&stage, BUTTON_CONFIRM);
    press(&stage, BUTTON_LEFT);
    press(&stage, BUTTON_CONFIRM);
    char *const *chosen = battle_commands_chosen(stage.battle);
    assert_int_equal(arrlen(chosen), 3);
    assert_string_equal(chosen[1], "Moth/Wave");
    assert_string_equal(chosen[2], "Moth/Check");
    assert_null(battle_menu_facts(stage.battle).labels);
    close_stage(&stage);
}

TEST(starting_a_wave_ends_the_one_that_is_running) {
    Stage stage = open_stage("State('DEFENDING')");
    wait_frames(&stage, 30);
    assert_near(battle_wave_time(stage.battle), 0.5);
    assert_true(battle_start_wave(stage.battle, "storm", false));
    assert_string_equal(stage.session->context->log.lines[0].text, "calm");
    assert_string_equal(battle_waves_seen(stage.battle)[1], "storm");
    wait_frames(&stage, 9 * FRAMES_PER_SECOND);
    assert_string_equal(battle_state_name(stage.battle), "ACTIONSELECT");
    assert_near(battle_wave_time(stage.battle), -1);
    close_stage(&stage);
}
