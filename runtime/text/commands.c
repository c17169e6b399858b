// The commands that act when the cursor reaches them. One with a malformed number does nothing.
#include "audio/audio.h"
#include "base/quirks.h"
#include "base/utf8.h"
#include "input/input.h"
#include "scene/scene.h"
#include "text/internal.h"

#include <math.h>

static Region *scratch(const Text *text) {
    return &text->texts->context->scratch;
}

static bool wait_periods(Typist *typist, Slice count) {
    int periods;
    if (!slice_to_int(count, &periods)) return true;
    typist->timer = typist->period - periods * DEFAULT_PERIOD;
    return false;
}

static void set_period(Typist *typist, Slice count) {
    int periods;
    if (slice_to_int(count, &periods) && periods >= 0) typist->period = periods * DEFAULT_PERIOD;
}

static void set_speed(Typist *typist, Slice factor) {
    float speed;
    if (slice_to_float(factor, &speed) && speed >= 0) typist->period = speed > 0 ? DEFAULT_PERIOD / speed : 0;
}

static bool set_characters_per_step(Text *text, Slice count) {
    int characters;
    if (!slice_to_int(count, &characters) || characters < 1 || characters == text->characters_per_step)
        return true;
    text->characters_per_step = characters;
    return false;
}

// CYF ends the step for a key but not for a keybind, so one more character appears before that wait.
static bool wait_for_key(Text *text, const char *name) {
    if (input_find_keybind(text->texts->input, name, NULL)) {
        text->awaited_keybind = scene_intern(text->texts->scene, name);
        return true;
    }
    Key key = input_find_key(text->texts->input, name, NULL);
    if (key <= KEY_NONE) return true;
    text->awaited_key = key;
    return false;
}

static void set_voice(Text *text, const char *given) {
    Texts *texts = text->texts;
    char *name = utf8_lower(given);
    if (strcmp(name, "default") == 0)
        text->typist.voice = NULL;
    else if (strcmp(name, SILENT_VOICE) == 0 || audio_clip_exists(texts->audio, CLIP_VOICE, name))
        text->typist.voice = scene_intern(texts->scene, name);
    else
        log_warn(&texts->context->log, "[voice:%s] is ignored: there is no such file in Sounds/Voices", name);
    mem_free(name);
}

static void set_letter_effect(Typist *typist, const Command *command) {
    TextEffect effect = {0};
    effect_kind_parse(markup_argument(command, 0), &effect.kind, NULL);
    slice_to_float(markup_argument(command, 1), &effect.intensity);
    slice_to_float(markup_argument(command, 2), &effect.step);
    typist->letter_effect = effect;
    typist->letters_with_effect = 0;
}

static void restart(Channel *channel) {
    channel_stop(channel);
    channel_play(channel);
}

// CYF looks for this music among the sounds.
static void control_music(Text *text, Slice order) {
    Audio *audio = text->texts->audio;
    Channel *music = audio_music(audio);
    if (order.length == 0 || slice_is(order, "stop") || slice_is(order, "null") || slice_is(order, "nil"))
        channel_stop(music);
    else if (slice_is(order, "pause"))
        channel_pause(music);
    else if (slice_is(order, "unpause"))
        channel_unpause(music);
    else if (slice_is(order, "play") ||
             audio_load(audio, music, CLIP_SOUND, slice_string(order, scratch(text)), true, NULL))
        restart(music);
}

// The HP that [health] asks for, and whether it plays the hurt sound. False if the amount is malformed.
static bool read_health(const TextHost *host, const Command *command, float *hp, bool *hurts) {
    Slice amount = markup_argument(command, 0), mode = markup_argument(command, 1);
    int change;
    *hurts = slice_is(amount, "kill");
    if (*hurts) {
        *hp = 0;
    } else if (slice_is(amount, "Max") || slice_is(amount, "Max-1")) {
        *hp = host->max_hp(host->battle) - (slice_is(amount, "Max") ? 0 : 1);
    } else if (slice_to_int(amount, &change)) {
        *hurts = change < 0 || (slice_is(mode, "set") && (float)change < *hp);
        if (!mode.start) *hp = fmaxf(*hp + (float)change, 1);
        if (slice_is(mode, "killable")) *hp = fmaxf(*hp + (float)change, 0);
        if (slice_is(mode, "set")) *hp = fmaxf((float)change, 1);
    } else {
        return false;
    }
    return true;
}

// Healing stops at the maximum, but takes nothing from a player who is already above it.
static void change_health(Text *text, const Command *command) {
    const TextHost *host = &text->texts->host;
    float before = host->hp(host->battle), hp = before;
    bool hurts;
    if (!read_health(host, command, &hp, &hurts)) return;
    audio_play_sound(text->texts->audio, hurts ? "hurtsound" : "healsound", VOLUME_SOUND, NULL);
    host->set_hp(host->battle, fminf(hp, fmaxf(host->max_hp(host->battle), before)));
}

// Until CYF 0.6.6 LTS 3 a battle passed over this command, so a mod may name a picture that it lacks.
static void show_mugshot(Text *text, Slice argument) {
    Error refusal = {0}, error = {0};
    if (text_set_mugshot(text, mugshot_pictures(argument, scratch(text)), &refusal)) return;
    text_clear_mugshot(text);
    if (refusal.is_limit)
        text_fail(text, &refusal);
    else if (!log_lenient(&text->texts->context->log, &error, "%s", refusal.message))
        text_fail(text, &error);
}

static void call_function(Text *text, Slice arguments) {
    if (!text_enter_script(text)) return;
    Context *context = text->texts->context;
    const char *name = slice_string(markup_next_argument(&arguments), scratch(text));
    Value values = markup_func_values(arguments, scratch(text));
    bool exists = context->scripts->call(context->scripts, text->script, name, values.items, values.length);
    text_leave_script(text);
    if (exists || has_quirk(context, QUIRK_MISSING_FUNC_IGNORED)) return;
    Error error = {0};
    error_set(&error, "[func:%s] calls a function that %s does not define", name,
              context->scripts->file(context->scripts, text->script));
    text_fail(text, &error);
}

static void run_instant(Text *text, Slice arguments) {
    if (!arguments.start || slice_is(arguments, "allowcommand"))
        typing_run_instantly(text, arguments.start != NULL);
}

bool command_run(Text *text, const Command *command) {
    Typist *typist = &text->typist;
    Slice first = markup_argument(command, 0);
    switch (command->name) {
    case COMMAND_W: return wait_periods(typist, first);
    case COMMAND_WAITFOR: return wait_for_key(text, slice_string(first, scratch(text)));
    case COMMAND_LETTERSPERFRAME: return set_characters_per_step(text, first);
    case COMMAND_WAITALL: set_period(typist, first); break;
    case COMMAND_SPEED: set_speed(typist, first); break;
    case COMMAND_LETTERS: slice_to_int(first, &typist->burst); break;
    case COMMAND_INSTANT: run_instant(text, command->arguments); break;
    case COMMAND_NOSKIP:
        if (!first.start || slice_is(first, "off")) typist->forbids_skip = !first.start;
        break;
    case COMMAND_VOICE: set_voice(text, slice_string(first, scratch(text))); break;
    case COMMAND_NOVOICE: typist->voice = SILENT_VOICE; break;
    case COMMAND_NEXT: typist->requests |= ADVANCE_ALL; break;
    case COMMAND_NEXTTHISNOW: typist->requests |= ADVANCE_THIS; break;
    case COMMAND_FINISHED: typist->requests |= ADVANCE_ON_CONFIRM; break;
    case COMMAND_LETTEREFFECT: set_letter_effect(typist, command); break;
    case COMMAND_SOUND:
        audio_play_sound(text->texts->audio, slice_string(first, scratch(text)), VOLUME_FULL, NULL);
        break;
    case COMMAND_MUSIC: control_music(text, first); break;
    case COMMAND_HEALTH: change_health(text, command); break;
    case COMMAND_MUGSHOT: show_mugshot(text, first); break;
    case COMMAND_FUNC: call_function(text, command->arguments); break;
    default: break; // it acted at layout
    }
    return true;
}
