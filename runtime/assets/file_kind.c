#include "assets/file_kind.h"

#include "base/utf8.h"

#include <string.h>

enum { FORMAT_UNREAD = -1 };

typedef struct FileKind {
    size_t offset;
    const char *signature;
    const char *name;
    int format; // an AssetFormat, or FORMAT_UNREAD
} FileKind;

// The first match counts.
static const FileKind kinds[] = {
    {0, "\x89PNG", "a PNG image", FORMAT_IMAGE},
    {0, "\xFF\xD8\xFF", "a JPEG image", FORMAT_IMAGE},
    {0, "GIF8", "a GIF image", FORMAT_IMAGE},
    {0, "BM", "a BMP image", FORMAT_IMAGE},
    {0, "OggS", "an Ogg sound", FORMAT_SOUND},
    {8, "WAVE", "a WAV sound", FORMAT_SOUND},
    {8, "AIF", "an AIFF sound", FORMAT_SOUND},
    {0, "fLaC", "a FLAC sound", FORMAT_SOUND},
    {0, "ID3", "an MP3 sound", FORMAT_SOUND},
    {0, "\xFF\xFB", "an MP3 sound", FORMAT_SOUND},
    {8, "WEBP", "a WebP image", FORMAT_UNREAD},
    {4, "ftypavi", "an AVIF image", FORMAT_UNREAD},
    {4, "ftyphei", "a HEIC image", FORMAT_UNREAD},
    {4, "ftypmif1", "a HEIC image", FORMAT_UNREAD},
    {0, "II*", "a TIFF image", FORMAT_UNREAD},
    {0, "MM", "a TIFF image", FORMAT_UNREAD},
    {0, "DDS ", "a DDS image", FORMAT_UNREAD},
    {0, "qoif", "a QOI image", FORMAT_UNREAD},
    {0, "<svg", "an SVG drawing", FORMAT_UNREAD},
    {0, "8BPS", "a Photoshop (PSD) document", FORMAT_UNREAD},
    {0, "gimp xcf", "a GIMP (XCF) document", FORMAT_UNREAD},
    {0, "PDN3", "a Paint.NET document", FORMAT_UNREAD},
    {4, "\xE0\xA5", "an Aseprite document", FORMAT_UNREAD},
    {4, "ftyp", "an MP4 or M4A (AAC) recording", FORMAT_UNREAD},
    {0, "\xFF\xF1", "an AAC sound", FORMAT_UNREAD},
    {0, "\x1A\x45\xDF\xA3", "a WebM or Matroska recording", FORMAT_UNREAD},
    {0, "\x30\x26\xB2\x75", "a Windows Media (WMA) recording", FORMAT_UNREAD},
    {8, "AVI ", "an AVI video", FORMAT_UNREAD},
    {0, "MThd", "a MIDI song", FORMAT_UNREAD},
    {0, "PK\3\4", "a zip archive", FORMAT_UNREAD},
    {0, "%PDF", "a PDF document", FORMAT_UNREAD},
    {0, "{\\rtf", "a Rich Text (RTF) document", FORMAT_UNREAD},
    {0, "<!DOCTYPE html", "a web page (HTML)", FORMAT_UNREAD},
    {0, "<!doctype html", "a web page (HTML)", FORMAT_UNREAD},
    {0, "<html", "a web page (HTML)", FORMAT_UNREAD},
    {0, "<?xml", "an XML or SVG file", FORMAT_XML},
};

static const struct {
    const char *noun, *advice;
} formats[] = {
    [FORMAT_IMAGE] = {"a PNG, JPEG, GIF or BMP image", "save it as a PNG"},
    [FORMAT_SOUND] = {"a sound", "save it as Ogg Vorbis or WAV"},
    [FORMAT_XML] = {"XML", "save it as plain text"},
};

static bool has_at(const Buffer *start, size_t offset, const char *signature) {
    size_t length = strlen(signature);
    return start->length >= offset + length && memcmp(start->data + offset, signature, length) == 0;
}

// Text may begin with a byte-order mark or blank lines.
static bool has_signature(const Buffer *start, size_t offset, const char *signature) {
    size_t text = has_at(start, 0, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    text += strspn(buffer_text(start) + text, " \t\r\n");
    return has_at(start, offset ? offset : text, signature);
}

static const FileKind *find_kind(const Buffer *start) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (has_signature(start, kinds[i].offset, kinds[i].signature)) return &kinds[i];
    return NULL;
}

bool file_may_be(const Buffer *start, AssetFormat wanted, Error *error) {
    if (start->length == 0) return error_set(error, "this is an empty file, not %s", formats[wanted].noun);
    if (has_signature(start, 0, "version https://git-lfs"))
        return error_set(error,
                         "this is a Git LFS pointer, not the file itself; fetch that with \"git lfs pull\"");
    const FileKind *kind = find_kind(start);
    return !kind || kind->format == (int)wanted ||
           error_set(error, "this is really %s, which cannot be used here; %s", kind->name,
                     formats[wanted].advice);
}

bool explain_unreadable(const Buffer *start, AssetFormat wanted, Error *error) {
    if (!file_may_be(start, wanted, error)) return false;
    const FileKind *kind = find_kind(start);
    if (!kind) return error_set(error, "the file is damaged, or is not %s", formats[wanted].noun);
    return error_set(error,
                     "the file is damaged or cut short, or is %s of a kind that cannot be read; %s again",
                     kind->name, formats[wanted].advice);
}
