// What the cases cannot see from inside a script: the sounds that the battle plays, and observe.h.
#include "audio/audio.h"
#include "base/containers.h"
#include "battle/observe.h"
#include "input/input.h"
#include "session/session.h"
#include "support/test.h"

typedef struct Fixture {
    Session *session;
    Battle *battle;
    int64_t next_cue;
    Buffer sounds;
} Fixture;

static Fixture open_fixture(const char *starting) {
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

    SessionSetup setup = {.mod = test_path("Mod"), .start = start_state_from_seed(1)};
    strcpy(setup.start.encounter, "e");
    Error error = {0};
    Session *session = session_open(&setup, &error);
    assert_string_equal(error.message, "");
    session_start(session);
    return (Fixture){.session = session, .battle = session->battle};
}

static void close_fixture(Fixture *fixture) {
    assert_string_equal(fixture->session->context->log.failure.message, "");
    session_close(fixture->session);
    buffer_free(&fixture->sounds);
}

static void wait_frames(Fixture *fixture, int frames) {
    for (int i = 0; i < frames; i++) session_step(fixture->session, &(FrameInput){0});
}

// Takes two frames: one down, one up.
static void press(Fixture *fixture, Button button) {
    FrameInput pressed = {0};
    input_press_button(fixture->battle->input, button, &pressed);
    session_step(fixture->session, &pressed);
    wait_frames(fixture, 1);
}

// The sound effects since the last call, each with its volume.
static const char *heard(Fixture *fixture) {
    buffer_truncate(&fixture->sounds, 0);
    for (const Cue *cue; (cue = audio_next_cue(fixture->battle->audio, &fixture->next_cue));)
        if (cue->kind == CUE_ONE_SHOT && clip_kind(cue->clip) == CLIP_SOUND)
            buffer_format(&fixture->sounds, "%s %.2f;", clip_name(cue->clip), cue->volume);
    return buffer_text(&fixture->sounds);
}

TEST(only_the_buttons_and_confirm_make_a_sound_in_the_menus) {
    Fixture fixture = open_fixture("");
    press(&fixture, BUTTON_LEFT);
    press(&fixture, BUTTON_CONFIRM);
    assert_string_equal(heard(&fixture), "menumove 1.00;menuconfirm 1.00;");
    press(&fixture, BUTTON_DOWN);
    press(&fixture, BUTTON_CANCEL);
    assert_string_equal(heard(&fixture), "");
    close_fixture(&fixture);
}

TEST(a_winning_attack_is_heard_from_the_swing_to_the_new_level) {
    Fixture fixture = open_fixture("enemies[1].SetVar('xp', 10) State('ATTACKING')");
    float offset;
    wait_frames(&fixture, 30);
    assert_true(battle_attack_cursor(fixture.battle, &offset));
    assert_near(offset, 273 - 30 * 7.5);
    press(&fixture, BUTTON_CONFIRM);
    assert_false(battle_attack_cursor(fixture.battle, &offset));
    wait_frames(&fixture, 200);
    assert_string_equal(heard(&fixture), "slice 0.95;hitsound 1.00;enemydust 0.95;levelup 1.00;");
    close_fixture(&fixture);
}

TEST(hits_in_one_frame_sound_once_and_can_be_silenced) {
    Fixture fixture =
        open_fixture("Player.Hurt(1, -1) Player.Hurt(1, -1) Player.Hurt(-1, 0, false, false) Player.Heal(1)");
    assert_string_equal(heard(&fixture), "hurtsound 0.65;healsound 0.65;");
    assert_int_equal(battle_player_facts(fixture.battle).hits, 2);
    close_fixture(&fixture);
}

TEST(the_soul_cracks_after_one_second_and_shatters_after_two_and_a_half) {
    Fixture fixture = open_fixture("Player.hp = 0");
    assert_true(battle_is_game_over(fixture.battle));
    wait_frames(&fixture, 59);
    assert_string_equal(heard(&fixture), "");
    wait_frames(&fixture, 1);
    assert_string_equal(heard(&fixture), "heartbeatbreaker 0.75;");
    wait_frames(&fixture, 89);
    assert_string_equal(heard(&fixture), "");
    wait_frames(&fixture, 1);
    assert_string_equal(heard(&fixture), "heartsplosion 0.75;");
    close_fixture(&fixture);
}

TEST(menus_are_observed_by_their_plain_labels) {
    Fixture fixture = open_fixture("");
    press(&fixture, BUTTON_RIGHT);
    MenuFacts menu = battle_menu_facts(fixture.battle);
    assert_true(menu.is_ready);
    assert_string_equal(menu.labels[menu.cursor], "ACT");

    press(&fixture, BUTTON_CONFIRM);
    press(&fixture, BUTTON_CONFIRM);
    press(&fixture, BUTTON_RIGHT);
    menu = battle_menu_facts(fixture.battle);
    assert_int_equal(arrlen(menu.labels), 3);
    assert_string_equal(menu.labels[menu.cursor], "Wave");
    assert_string_equal(menu.labels[2], "[big] hug");

    press(&fixture, BUTTON_CONFIRM);
    press(&fixture, BUTTON_CONFIRM);
    press(&fixture, BUTTON_LEFT);
    press(&fixture, BUTTON_CONFIRM);
    char *const *chosen = battle_commands_chosen(fixture.battle);
    assert_int_equal(arrlen(chosen), 3);
    assert_string_equal(chosen[1], "Moth/Wave");
    assert_string_equal(chosen[2], "Moth/Check");
    assert_null(battle_menu_facts(fixture.battle).labels);
    close_fixture(&fixture);
}

TEST(starting_a_wave_ends_the_one_that_is_running) {
    Fixture fixture = open_fixture("State('DEFENDING')");
    wait_frames(&fixture, 30);
    assert_near(battle_wave_time(fixture.battle), 0.5);
    assert_true(battle_start_wave(fixture.battle, "storm", false));
    assert_string_equal(fixture.session->context->log.lines[0].text, "calm");
    assert_string_equal(battle_waves_seen(fixture.battle)[1], "storm");
    wait_frames(&fixture, 9 * FRAMES_PER_SECOND);
    assert_string_equal(battle_state_name(fixture.battle), "ACTIONSELECT");
    assert_near(battle_wave_time(fixture.battle), -1);
    close_fixture(&fixture);
}

TEST(hits_that_a_mod_deals_by_itself_are_counted_once_for_each_touch) {
    Fixture fixture = open_fixture("State 'DEFENDING' n = 0 function Update() n = n + 1\n"
                                   "if n >= 10 and n <= 50 then Audio.PlaySound 'HurtSound' end\n"
                                   "if n == 100 or n == 220 then Player.hp = Player.hp - 1 end\n"
                                   "if n == 150 then Player.Heal(1) Audio.PlaySound 'menumove' end\n"
                                   "if n == 200 then Audio.PlaySound 'hurtsound' Player.Hurt(1) end end");
    wait_frames(&fixture, 300);
    assert_int_equal(battle_player_facts(fixture.battle).hits, 1);
    assert_int_equal(battle_player_facts(fixture.battle).scripted_hits, 2);
    assert_int_equal(battle_turns(fixture.battle)->all[0].scripted_hits, 2);
    close_fixture(&fixture);
}
