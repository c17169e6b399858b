// The cursor: typing along a page, and skipping.
#include "audio/audio.h"
#include "base/quirks.h"
#include "input/input.h"
#include "text/internal.h"

#include <math.h>

#define TIMER_SLACK 1e-7 // seconds: keeps a sum of frames from falling just short of a period

// How the cursor comes to a command.
typedef enum Pace { PACE_TYPED, PACE_SKIPPED, PACE_SKIPPED_WITH_COMMANDS } Pace;

void typing_reset(Text *text) {
    text->typist = (Typist){.period = DEFAULT_PERIOD};
    text->epoch++;
}

bool text_page_is_complete(const Text *text) {
    return text->typist.character >= text->layout.length;
}

bool text_is_skippable(const Text *text) {
    return !text->typist.forbids_skip;
}

unsigned text_advance_requests(const Text *text) {
    return text->typist.requests;
}

const char *text_voice(const Text *text) {
    const char *voice = text->typist.voice ? text->typist.voice : text->page_voice;
    return voice && *voice && strcmp(voice, SILENT_VOICE) != 0 ? voice : NULL;
}

static void move_cursor(Text *text, int token) {
    const Layout *layout = &text->layout;
    text->typist.token = token;
    text->typist.character = token < arrlen(layout->tokens) ? layout->tokens[token].index : layout->length;
}

void text_seek(Text *text, int index) {
    int token = 0;
    while (token < arrlen(text->layout.tokens) && text->layout.tokens[token].index < index) token++;
    move_cursor(text, token);
    text->typist.next_glyph = 0;
    text->epoch++;
}

// NULL at the end of the page.
static const PageToken *token_at_cursor(const Text *text) {
    return text->typist.token < arrlen(text->layout.tokens) ? &text->layout.tokens[text->typist.token] : NULL;
}

static Glyph *glyph_at_cursor(Text *text) {
    Glyph *glyphs = text->layout.glyphs;
    Typist *typist = &text->typist;
    for (; typist->next_glyph < arrlen(glyphs); typist->next_glyph++) {
        Glyph *glyph = &glyphs[typist->next_glyph];
        if (glyph->index >= typist->character) return glyph->index == typist->character ? glyph : NULL;
    }
    return NULL;
}

static void reveal(Glyph *glyph) {
    glyph->is_shown = true;
    if (glyph->letter) glyph->letter->node.is_hidden = false;
}

static void give_letter_effect(Text *text, Glyph *glyph) {
    glyph->effect = text->typist.letter_effect;
    glyph->effect.start = text->texts->updated_at;
    if (glyph->effect.kind == EFFECT_ROTATE) glyph->effect.step *= (float)++text->typist.letters_with_effect;
}

static void consume_character(Text *text) {
    Glyph *glyph = glyph_at_cursor(text);
    move_cursor(text, text->typist.token + 1);
    if (!glyph) return;
    reveal(glyph);
    give_letter_effect(text, glyph);
    text->typist.revealed++;
}

// Until CYF 0.6.6 LTS 3, a skip or a plain [instant] dropped the commands that it passed, and mods were tuned
// to that: a skipped [next] leaves the page up to be read. Those that want them run say so with
// `playerskipdocommand`, [instant:allowcommand] or a tag.
// The two that only change the page's look always run.
static bool runs_at(Pace pace, const Command *command) {
    if (pace == PACE_TYPED) return command->tag != TAG_SKIPONLY;
    if (command->tag == TAG_SKIPOVER || command->name == COMMAND_INSTANT) return false;
    return pace == PACE_SKIPPED_WITH_COMMANDS || command->tag == TAG_SKIPONLY ||
           command->name == COMMAND_MUGSHOT || command->name == COMMAND_LETTEREFFECT;
}

// False if the step must end.
static bool consume_command(Text *text, Pace pace) {
    Command command = markup_command(text->layout.source, token_at_cursor(text));
    move_cursor(text, text->typist.token + 1);
    return !runs_at(pace, &command) || command_run(text, &command);
}

static bool stops_at(const Text *text, const PageToken *token, bool is_player_skip) {
    if (token->command != COMMAND_INSTANT) return false;
    Command command = markup_command(text->layout.source, token);
    return slice_is(command.arguments, "stopall") || (!is_player_skip && slice_is(command.arguments, "stop"));
}

// CYF leaves the character before a stop to be typed.
static int skip_destination(const Text *text, bool is_player_skip) {
    const PageToken *tokens = text->layout.tokens;
    for (int i = text->typist.token; i < arrlen(tokens); i++)
        if (stops_at(text, &tokens[i], is_player_skip)) return i > 0 && !tokens[i - 1].command ? i - 1 : i;
    return (int)arrlen(tokens);
}

static void skip_to(Text *text, int destination, bool runs_commands) {
    unsigned epoch = text->epoch;
    while (text->typist.token < destination) {
        if (token_at_cursor(text)->command)
            consume_command(text, runs_commands ? PACE_SKIPPED_WITH_COMMANDS : PACE_SKIPPED);
        else
            consume_character(text);
        if (text->epoch != epoch) return;
    }
    text->typist.timer = text->typist.period;
    text->typist.burst = 0;
    text->epoch++;
}

void typing_run_instantly(Text *text, bool runs_commands) {
    skip_to(text, skip_destination(text, false), runs_commands);
}

static void show_whole_page(Text *text) {
    FOR_EACH (glyph, text->layout.glyphs) reveal(glyph);
    text->typist.revealed = text_glyph_count(text);
    move_cursor(text, (int)arrlen(text->layout.tokens));
    text->epoch++;
}

static bool skips_run_commands(const Text *text) {
    return encounter_flag(text->texts->context, "playerskipdocommand");
}

// A page's opening commands run however soon it is skipped, because cutscenes go on from a [func] there.
// False if they have left nothing to skip.
static bool run_opening_commands(Text *text) {
    unsigned epoch = text->epoch;
    bool is_untouched = text->typist.token == 0;
    for (const PageToken *token; is_untouched && (token = token_at_cursor(text)) && token->command;) {
        consume_command(text, PACE_SKIPPED_WITH_COMMANDS);
        if (text->epoch != epoch) return false;
    }
    return true;
}

void text_skip(Text *text) {
    if (!text_is_active(text) || text->awaits_layout || text_page_is_complete(text)) return;
    if (!run_opening_commands(text)) return;
    if (has_quirk(text->texts->context, QUIRK_SKIP_SHOWS_PAGE))
        show_whole_page(text);
    else
        skip_to(text, skip_destination(text, true), skips_run_commands(text));
}

void text_finish_page(Text *text) {
    if (skips_run_commands(text))
        text_skip(text);
    else if (!text->awaits_layout)
        show_whole_page(text);
}

// The commands before a leading [instant] run once; only CYF 0.6.6 LTS 3 runs them twice.
void typing_start(Text *text, unsigned page_flags) {
    if (page_flags & PAGE_AT_ONCE) show_whole_page(text);
    int instant = markup_leading_instant(text->layout.source, text->layout.tokens);
    unsigned epoch = text->epoch;
    while (text->epoch == epoch && text->typist.token <= instant) consume_command(text, PACE_TYPED);
}

// Runs the commands at the cursor. True if a character follows, and may be typed now.
static bool reach_character(Text *text) {
    unsigned epoch = text->epoch;
    for (const PageToken *token; (token = token_at_cursor(text));) {
        if (!token->command) return true;
        if (!consume_command(text, PACE_TYPED) || text->epoch != epoch || text->is_paused) break;
    }
    return false;
}

static void play_voice(Text *text, bool *has_played_voice) {
    if (*has_played_voice ||
        (token_at_cursor(text)->character == ' ' && !has_quirk(text->texts->context, QUIRK_VOICED_SPACES)))
        return;
    const char *voice = text_voice(text);
    if (!voice || text->is_muted) return;
    audio_play_voice(text->texts->audio, voice, NULL);
    *has_played_voice = true;
}

static void step(Text *text, bool *has_played_voice) {
    Typist *typist = &text->typist;
    for (int typed = 0; typed < text->characters_per_step || typist->burst > 0; typed++) {
        if (!reach_character(text)) return;
        play_voice(text, has_played_voice);
        consume_character(text);
        if (typist->burst > 0 && --typist->burst == 0) return;
    }
}

static bool awaits_key(const Text *text) {
    return text->awaited_key != KEY_NONE || text->awaited_keybind;
}

// A keybind that has since been removed is no longer waited for.
static void listen_for_key(Text *text) {
    Input *input = text->texts->input;
    if (input_watch_key(input, text->awaited_key) == KEY_PRESSED) text->awaited_key = KEY_NONE;
    if (!text->awaited_keybind) return;
    const Keybind *keybind = input_find_keybind(input, text->awaited_keybind, NULL);
    if (!keybind || input_keybind_state(input, keybind) == KEY_PRESSED) text->awaited_keybind = NULL;
}

static bool is_due(const Typist *typist) {
    return typist->timer + TIMER_SLACK >= typist->period;
}

static double steps_due(const Typist *typist) {
    if (!is_due(typist)) return 0;
    return typist->period > 0 ? floor((typist->timer + TIMER_SLACK) / typist->period) : 1;
}

// A step that leaves less than a period on the timer, through [w] or a slower speed, costs nothing.
void typing_update(Text *text) {
    if (text->is_paused) return;
    if (awaits_key(text)) listen_for_key(text);
    if (awaits_key(text)) return;
    Typist *typist = &text->typist;
    typist->timer += text->texts->context->clock.dt;
    unsigned epoch = text->epoch;
    bool has_played_voice = false;
    for (int steps = (int)fmin(steps_due(typist), INT32_MAX); steps > 0; steps--) {
        step(text, &has_played_voice);
        if (text->epoch != epoch || !is_due(typist)) return;
        typist->timer -= typist->period;
        if (text->is_paused || awaits_key(text) || text_page_is_complete(text)) return;
    }
}

// A character that the font lacks counts as shown once it has been typed, so that tests can look for it.
void text_add_visible(const Text *text, Buffer *out) {
    if (text->is_hidden) return;
    const Layout *layout = &text->layout;
    for (int i = 0, glyph = 0; i < text->typist.token; i++) {
        const PageToken *token = &layout->tokens[i];
        bool has_glyph = glyph < text_glyph_count(text) && layout->glyphs[glyph].index == token->index;
        if (has_glyph ? layout->glyphs[glyph++].is_shown : !token->command)
            buffer_append(out, layout->source + token->offset, token->length);
    }
}
