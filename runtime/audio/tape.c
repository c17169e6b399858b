#include "audio/tape.h"

#include "base/containers.h"

enum {
    BLOCK_SAMPLES = 8192,
    SHORT_SECONDS = 12,
    DECODER_BYTES = 256 << 10, // roughly what an open Vorbis file costs
};

typedef struct Block {
    int64_t index;
    StereoSample samples[BLOCK_SAMPLES];
} Block;

struct Tape {
    Sound *sound;
    bool is_shared;
    int64_t slot_count;
    Block **slots; // block i goes in slot i % slot_count
};

static int64_t count_blocks(const Sound *sound) {
    return (sound_length(sound) + BLOCK_SAMPLES - 1) / BLOCK_SAMPLES;
}

static bool reserve_room(Shelf *shelf, const File *file, const Sound *sound) {
    if (file->is_written || sound_length(sound) > (int64_t)SHORT_SECONDS * sound_rate(sound)) return false;
    int64_t bytes =
        count_blocks(sound) * (int64_t)sizeof(Block) + files_size(shelf->files, file) + DECODER_BYTES;
    if (bytes > shelf->room) return false;
    shelf->room -= bytes;
    return true;
}

static Tape *open_tape(Shelf *shelf, const File *file) {
    Sound *sound = sound_open(shelf->files, file, NULL);
    if (!sound || sound_length(sound) == 0) {
        sound_close(sound);
        return NULL;
    }
    Tape *tape = NEW(Tape);
    tape->sound = sound;
    tape->is_shared = reserve_room(shelf, file, sound);
    tape->slot_count = tape->is_shared ? count_blocks(sound) : 1;
    tape->slots = mem_zeroed(tape->slot_count, sizeof(Block *));
    return tape;
}

static void close_tape(Tape *tape) {
    for (int64_t i = 0; i < tape->slot_count; i++) free(tape->slots[i]);
    free(tape->slots);
    sound_close(tape->sound);
    free(tape);
}

Tape *shelf_take(Shelf *shelf, const File *file) {
    ptrdiff_t index = hmgeti(shelf->tapes, file);
    if (index >= 0) return shelf->tapes[index].value;
    Tape *tape = open_tape(shelf, file);
    if (!tape || tape->is_shared) hmput(shelf->tapes, file, tape);
    return tape;
}

bool shelf_holds(Shelf *shelf, const File *file) {
    return hmgeti(shelf->tapes, file) >= 0;
}

void tape_release(Tape *tape) {
    if (!tape->is_shared) close_tape(tape);
}

void shelf_free(Shelf *shelf) {
    for (ptrdiff_t i = 0; i < hmlen(shelf->tapes); i++)
        if (shelf->tapes[i].value) close_tape(shelf->tapes[i].value);
    hmfree(shelf->tapes);
}

int tape_rate(const Tape *tape) {
    return sound_rate(tape->sound);
}

int64_t tape_length(const Tape *tape) {
    return sound_length(tape->sound);
}

static const Block *load_block(Tape *tape, int64_t index) {
    Block **slot = &tape->slots[index % tape->slot_count];
    if (*slot && (*slot)->index == index) return *slot;
    if (!*slot) *slot = NEW(Block);
    (*slot)->index = index;
    sound_read(tape->sound, index * BLOCK_SAMPLES, (*slot)->samples, BLOCK_SAMPLES);
    return *slot;
}

int tape_read(Tape *tape, TapeHead *head, StereoSample *out, int count) {
    int64_t length = tape_length(tape), end = head->backwards ? 0 : length;
    const Block *block = NULL;
    for (int i = 0; i < count; i++) {
        if (head->position == end) {
            if (!head->loop) return i;
            head->position = length - end;
        }
        int64_t sample = head->backwards ? --head->position : head->position++;
        if (!block || block->index != sample / BLOCK_SAMPLES)
            block = load_block(tape, sample / BLOCK_SAMPLES);
        out[i] = block->samples[sample % BLOCK_SAMPLES];
    }
    return count;
}
