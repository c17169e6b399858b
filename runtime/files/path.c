#include "files/path.h"

#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>

#define SEPARATORS "/\\"

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static char ascii_upper(char c) {
    return c >= 'a' && c <= 'z' ? (char)(c - 'a' + 'A') : c;
}

static bool starts_ignoring_case(const char *text, const char *start) {
    while (*start && ascii_upper(*text) == ascii_upper(*start)) text++, start++;
    return *start == '\0';
}

// Changes `*used`, the length of the path so far.
static bool take_step(char *path, size_t *used, const char *name, size_t length) {
    if (length == 0 || (length == 1 && name[0] == '.')) return true;
    if (length == 2 && name[0] == '.' && name[1] == '.') {
        if (*used == 0) return false;
        while (path[--*used] != '/') continue;
        return true;
    }
    if (*used + 1 + length > LONGEST_VIEW_PATH) return false;
    path[(*used)++] = '/';
    memcpy(path + *used, name, length);
    *used += length;
    return true;
}

static bool take_steps(char *path, size_t *used, const char *steps) {
    while (*steps) {
        size_t length = strcspn(steps, SEPARATORS);
        if (!take_step(path, used, steps, length)) return false;
        steps += length + (steps[length] != '\0');
    }
    return true;
}

bool path_resolve(ViewPath *out, const char *base, const char *path) {
    size_t used = 0;
    bool ok = take_steps(out->text, &used, base) && take_steps(out->text, &used, path);
    out->text[ok ? used : 0] = '\0';
    return ok;
}

const char *path_after(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return starts_ignoring_case(path, folder) && is_separator(path[length]) ? path + length + 1 : NULL;
}

bool path_is_absolute(const char *path) {
    const char *rest = path + strspn(path, SEPARATORS);
    bool is_capitalised = rest[0] == 'M' || rest[0] == 'D'; // "/mods/x" is a folder of the mod's own
    return rest != path && is_capitalised && (path_after(rest, "Mods") || path_after(rest, "Default"));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return mem_substring(path, slash ? (size_t)(slash - path) : 0);
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), wanted = strlen(extension);
    return length >= wanted && starts_ignoring_case(path + length - wanted, extension);
}

const char *path_archive_extension(const char *path) {
    static const char *const extensions[] = {".zip",    ".7z",  ".rar",     ".tar",
                                             ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i])) return extensions[i];
    return NULL;
}

char *path_join(const char *folder, const char *name) {
    Buffer joined = {0};
    buffer_add(&joined, folder);
    if (folder[0] && name[0] && folder[joined.length - 1] != '/') buffer_add_char(&joined, '/');
    buffer_add(&joined, name);
    return buffer_take(&joined);
}

// Windows keeps these, whatever extension follows.
static bool is_device_name(const char *name) {
    static const char *const devices[] = {"CON", "PRN", "AUX", "NUL", "COM", "LPT"};
    size_t length = strcspn(name, ".");
    if (length != 3 && !(length == 4 && name[3] >= '0' && name[3] <= '9')) return false;
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (starts_ignoring_case(name, devices[i])) return true;
    return false;
}

// A dot at the start would hide the file, and Windows drops dots and spaces at the end.
char *path_safe_name(const char *text) {
    enum { MOST_BYTES = 64 }; // several such names must fit in a path of 260 characters, for Windows
    Buffer name = {0};
    text += strspn(text, ". ");
    for (; *text && (name.length < MOST_BYTES || utf8_continues(*text)); text++)
        if ((unsigned char)*text >= ' ' && !strchr("<>:\"/\\|?*", *text)) buffer_add_char(&name, *text);
    while (name.length && strchr(". ", name.data[name.length - 1])) buffer_truncate(&name, name.length - 1);
    const char *kept = buffer_text(&name);
    char *safe = mem_format("%s%s", !kept[0] || kept[0] == '.' || is_device_name(kept) ? "_" : "", kept);
    buffer_free(&name);
    return safe;
}

static void fold_unicode(Buffer *out, const char *name, size_t length) {
    char *repaired = utf8_repaired(name, length);
    char *composed = (char *)utf8proc_NFC((const uint8_t *)repaired);
    char *upper = utf8_upper(composed ? composed : repaired);
    buffer_add(out, upper);
    mem_free(upper);
    mem_free(composed);
    mem_free(repaired);
}

void path_fold(Buffer *out, const char *name, size_t length) {
    if (!utf8_is_ascii(name, length)) {
        fold_unicode(out, name, length);
        return;
    }
    char *folded = buffer_extend(out, length);
    for (size_t i = 0; i < length; i++) folded[i] = ascii_upper(name[i]);
}

void path_decode(Buffer *out, const char *name, size_t length) {
    static const uint_least16_t upper_half[] =
        u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
        u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
    _Static_assert(COUNT_OF(upper_half) == 0x80 + 1, "one character for each byte, and a NUL");
    if (text_is_utf8(name, length)) {
        buffer_append(out, name, length);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = (uint8_t)name[i];
        utf8_add(out, byte < 0x80 ? byte : upper_half[byte - 0x80]);
    }
}

bool path_is_ignored(const char *name) {
    static const char *const ignored[] = {"__MACOSX", ".DS_Store", ".git", "Thumbs.db", "desktop.ini"};
    for (size_t i = 0; i < COUNT_OF(ignored); i++)
        if (starts_ignoring_case(name, ignored[i]) && !name[strlen(ignored[i])]) return true;
    return name[0] == '.' && name[1] == '_';
}
