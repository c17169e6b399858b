#include "assets/ogg_pages.h"

#include "base/containers.h"

#include <ogg/ogg.h>

enum { READ_BYTES = 64 << 10 };

typedef struct Codec {
    const char *signature; // of a stream's first packet
    int most_samples;      // in one packet
} Codec;

static const Codec codecs[] = {{"\x01vorbis", 8192}, {"OpusHead", 5760}, {"\177FLAC", 65535}};

typedef struct Walk {
    OggPages found;
    const Codec *codec; // NULL until the sound begins
    int serial;
    long next_number;
    int64_t samples; // as the last page counted them
    bool has_ended;
} Walk;

static const Codec *codec_starting_on(const ogg_page *page) {
    for (size_t i = 0; ogg_page_bos(page) && i < COUNT_OF(codecs); i++) {
        size_t length = strlen(codecs[i].signature);
        if ((size_t)page->body_len >= length && memcmp(page->body, codecs[i].signature, length) == 0)
            return &codecs[i];
    }
    return NULL;
}

static void note_damage(Walk *walk, const char *damage) {
    if (!walk->found.damage) walk->found.damage = damage;
}

// The last page's count gives the sound's length. The first count may be anything, since a recording of a
// broadcast starts in the middle.
static void check_count(Walk *walk, const ogg_page *page) {
    int64_t samples = ogg_page_granulepos(page);
    if (samples == -1) return; // no packet ends on this page
    int64_t most = (int64_t)(ogg_page_packets(page) + 1) * walk->codec->most_samples;
    if (walk->samples > 0 && (samples < walk->samples || samples - walk->samples > most))
        note_damage(walk, "the sound is damaged: the length that it states is wrong");
    walk->samples = samples;
}

static void add_span(FileSpan **spans, FileSpan span) {
    if (*spans && arrlast(*spans).offset + arrlast(*spans).length == span.offset)
        arrlast(*spans).length += span.length;
    else
        arrput(*spans, span);
}

static void visit_page(Walk *walk, const ogg_page *page, FileSpan span) {
    const Codec *codec = codec_starting_on(page);
    if (codec && !walk->codec)
        *walk =
            (Walk){.codec = codec, .serial = ogg_page_serialno(page), .next_number = ogg_page_pageno(page)};
    else if (codec && walk->has_ended)
        note_damage(walk, "the file is several sounds joined together, and only the first is played");
    if (!walk->codec || walk->has_ended || ogg_page_serialno(page) != walk->serial) return;

    if (ogg_page_pageno(page) != walk->next_number)
        note_damage(walk, "the sound is damaged: a part of it is missing or garbled");
    check_count(walk, page);
    add_span(&walk->found.sound, span);
    walk->next_number = ogg_page_pageno(page) + 1;
    walk->has_ended = ogg_page_eos(page);
}

// False at the end of the file.
static bool read_more(ogg_sync_state *sync, Files *files, const File *file, int64_t offset) {
    Buffer part = {0};
    char *space = files_read_part(files, file, offset, READ_BYTES, &part, NULL) && part.length > 0
                      ? ogg_sync_buffer(sync, (long)part.length)
                      : NULL;
    if (space) {
        memcpy(space, part.data, part.length);
        ogg_sync_wrote(sync, (long)part.length);
    }
    buffer_free(&part);
    return space != NULL;
}

// libogg skips a page whose checksum is wrong, which leaves a gap in the pages' numbers.
OggPages ogg_find_pages(Files *files, const File *file) {
    Walk walk = {0};
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    int64_t offset = 0, size = files_size(files, file);
    for (int64_t read = 0; read < size && read_more(&sync, files, file, read); read += READ_BYTES) {
        ogg_page page;
        for (long length; (length = ogg_sync_pageseek(&sync, &page)) != 0; offset += labs(length))
            if (length > 0) visit_page(&walk, &page, (FileSpan){offset, length});
    }
    ogg_sync_clear(&sync);
    if (!walk.has_ended) note_damage(&walk, "the sound is cut short, or its end is damaged");
    return walk.found;
}
