// From a script's name for a sound to the file behind it.
#include "assets/prefetcher.h"
#include "assets/sound.h"
#include "assets/sound_damage.h"
#include "audio/state.h"
#include "base/containers.h"
#include "base/quirks.h"
#include "base/utf8.h"

enum { LENGTH_UNKNOWN = -1 };

static const struct {
    AssetKind asset;
    // Of the silence that stands in for a missing file. Mods time whole battles by a song's position, but
    // wait for a sound to end.
    float silent_seconds;
} kinds[CLIP_KIND_COUNT] = {
    [CLIP_MUSIC] = {ASSET_MUSIC, 3600},
    [CLIP_SOUND] = {ASSET_SOUND, 5},
    [CLIP_VOICE] = {ASSET_VOICE, 5},
};

void clips_start(Audio *audio) {
    for (int kind = 0; kind < CLIP_KIND_COUNT; kind++) sh_new_arena(audio->clips[kind]);
    sh_new_strdup(audio->replacements);
}

void clips_free(Audio *audio) {
    for (int kind = 0; kind < CLIP_KIND_COUNT; kind++) {
        for (ptrdiff_t i = 0; i < shlen(audio->clips[kind]); i++) mem_free(audio->clips[kind][i].value);
        shfree(audio->clips[kind]);
    }
    arrfree(audio->unchecked);
    audio_clear_replacements(audio);
    shfree(audio->replacements);
}

// CYF's retro mode also plays on after bad audio, so in that profile it is only a warning under --strict.
static bool forgive(Audio *audio, const Error *cause, Error *error) {
    Log *log = &audio->context->log;
    if (!has_quirk(audio->context, QUIRK_BAD_AUDIO_ALLOWED))
        return log_lenient(log, error, "%s", error_text(cause).text);
    log_warn(log, "%s", error_text(cause).text);
    return true;
}

static bool use_silence(Audio *audio, Clip *clip, const Error *cause, Error *error) {
    clip->file = NULL;
    clip->length = kinds[clip->kind].silent_seconds;
    return forgive(audio, cause, error);
}

static bool measure(Audio *audio, Clip *clip, Error *error) {
    if (audio->prefetcher && prefetcher_knows_length(audio->prefetcher, clip->file, &clip->length))
        return true;
    Error cause = {0};
    return sound_seconds(audio->files, clip->file, &clip->length, &cause) ||
           use_silence(audio, clip, &cause, error);
}

float clip_length(Audio *audio, Clip *clip) {
    if (clip->length < 0) measure(audio, clip, NULL); // cannot fail: --strict measures clips as it finds them
    return clip->length;
}

// What cannot be opened at all is left for `measure` to report.
static bool check_for_damage(Audio *audio, Clip *clip, Error *error) {
    Error damage = {0};
    if (sound_seems_whole(audio->files, clip->file, &damage)) return true;
    return measure(audio, clip, error) && (!clip->file || forgive(audio, &damage, error));
}

// In the window no frame should wait for a song in a zip to be unpacked. When the warning comes is all that
// depends on this.
static bool is_checked_later(const Audio *audio, const Clip *clip) {
    return audio->prefetcher && !audio->context->log.strict && clip->file && clip->is_large &&
           files_packed_fingerprint(clip->file);
}

void clips_check_unpacked(Audio *audio) {
    if (arrlen(audio->unchecked) == 0) return;
    Clip *clip = arrlast(audio->unchecked);
    if (clip->file && !files_prepare(clip->file)) return;
    if (clip->file) check_for_damage(audio, clip, NULL);
    (void)arrpop(audio->unchecked);
}

static bool find_file(Audio *audio, Clip *clip, Error *error) {
    Error cause = {0};
    clip->file = files_find_asset(audio->files, kinds[clip->kind].asset, clip->name, &cause);
    clip->is_missing = !clip->file;
    if (!clip->file) return use_silence(audio, clip, &cause, error);
    int64_t size = files_size(audio->files, clip->file);
    if (!limit_allows(&audio->context->limits, LIMIT_SOUND_BYTES, size, clip->file->short_path, error))
        return false;
    clip->is_large = size >= LARGE_CLIP_BYTES;
    if (is_checked_later(audio, clip)) return true;
    if (!check_for_damage(audio, clip, error)) return false;
    return !audio->context->log.strict || clip->length >= 0 || measure(audio, clip, error);
}

static Clip *add_clip(Audio *audio, ClipKind kind, const char *name, Error *error) {
    if (!audio_has_room(audio, shlen(audio->clips[kind]), "the number of sounds named", error)) return NULL;
    Clip found = {.kind = kind, .name = name, .length = LENGTH_UNKNOWN};
    Error failure = {0};
    if (!limit_allows(&audio->context->limits, LIMIT_NAME_BYTES, (int64_t)strlen(name), "a sound's name",
                      &failure) ||
        !find_file(audio, &found, &failure)) {
        audio_fail(audio, &failure, error);
        return NULL;
    }
    Clip *clip = NEW(Clip);
    *clip = found;
    shput(audio->clips[kind], name, clip);
    clip->name = shgetp(audio->clips[kind], name)->key;
    if (is_checked_later(audio, clip)) arrput(audio->unchecked, clip);
    return clip;
}

// CYF stores the dictionary's keys in lower case but plays by the name as written, so a request with a
// capital in it is never redirected.
static const char *name_to_play(Audio *audio, ClipKind kind, const char *name) {
    if (kind != CLIP_SOUND || shlen(audio->replacements) == 0) return name;
    const char *replacement = shget(audio->replacements, name);
    return replacement ? replacement : name;
}

Clip *audio_clip(Audio *audio, ClipKind kind, const char *name, Error *error) {
    name = name_to_play(audio, kind, name);
    Clip *clip = shget(audio->clips[kind], name);
    return clip ? clip : add_clip(audio, kind, name, error);
}

bool audio_clip_exists(Audio *audio, ClipKind kind, const char *name) {
    return files_find_asset(audio->files, kinds[kind].asset, name_to_play(audio, kind, name), NULL) != NULL;
}

bool clip_is_missing(const Clip *clip) {
    return clip->is_missing;
}

ClipKind clip_kind(const Clip *clip) {
    return clip->kind;
}

const char *clip_name(const Clip *clip) {
    return clip->name;
}

bool audio_replace_sound(Audio *audio, const char *name, const char *replacement, Error *error) {
    if (!audio_has_room(audio, shlen(audio->replacements), "the sound dictionary", error)) return false;
    char *key = utf8_lower(name), *old = shget(audio->replacements, key);
    if (replacement)
        shput(audio->replacements, key, mem_string(replacement));
    else
        (void)shdel(audio->replacements, key);
    mem_free(old);
    mem_free(key);
    return true;
}

const char *audio_replacement(Audio *audio, const char *name) {
    char *key = utf8_lower(name);
    const char *replacement = shget(audio->replacements, key);
    mem_free(key);
    return replacement ? replacement : name;
}

void audio_clear_replacements(Audio *audio) {
    for (ptrdiff_t i = 0; i < shlen(audio->replacements); i++) mem_free(audio->replacements[i].value);
    shfree(audio->replacements);
    sh_new_strdup(audio->replacements);
}
