#include "assets/xml.h"

#include "assets/file_kind.h"
#include "base/geometry.h"
#include "base/utf8.h"
#include "base/words.h"

#include <expat.h>
#include <math.h>

#define SPACES " \t\r\n"

// A font with a glyph for every character is under half of this.
enum { LARGEST_FILE = 16 << 20, LARGEST_COORDINATE = 1 << 24 };

typedef struct Builder {
    XML_Parser parser;
    Region *region;
    const char *file;
    XmlElement *root, *open;
    XmlElement *closed; // the latest child of `open`
    Buffer text;
} Builder;

static const char **copy_attributes(Region *region, const char **attributes) {
    size_t count = 0;
    while (attributes[count]) count++;
    const char **copy = region_alloc(region, (count + 1) * sizeof *copy);
    for (size_t i = 0; i < count; i++) copy[i] = region_string(region, attributes[i]);
    return copy;
}

static void open_element(void *data, const char *name, const char **attributes) {
    Builder *builder = data;
    XmlElement *element = region_alloc(builder->region, sizeof *element);
    *element = (XmlElement){
        .name = region_string(builder->region, name),
        .attributes = copy_attributes(builder->region, attributes),
        .text = "",
        .file = builder->file,
        .line = (int)XML_GetCurrentLineNumber(builder->parser),
        .parent = builder->open,
    };
    if (builder->closed)
        builder->closed->next = element;
    else
        *(builder->open ? &builder->open->children : &builder->root) = element;
    builder->open = element;
    builder->closed = NULL;
    buffer_truncate(&builder->text, 0);
}

static void close_element(void *data, const char *name) {
    (void)name;
    Builder *builder = data;
    XmlElement *element = builder->open;
    if (!element->children) element->text = trimmed_copy(builder->region, buffer_text(&builder->text));
    builder->closed = element;
    builder->open = element->parent;
}

static void add_text(void *data, const char *text, int length) {
    Builder *builder = data;
    if (!builder->closed) buffer_append(&builder->text, text, (size_t)length);
}

// Expat knows no Windows code page. The usual one is Latin-1 but for these 32 bytes.
static int describe_encoding(void *data, const char *name, XML_Encoding *encoding) {
    static const uint_least16_t from_0x80[] = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    (void)data;
    if (!utf8_equal_ignoring_case(name, "windows-1252")) return XML_STATUS_ERROR;
    for (int byte = 0; byte < (int)COUNT_OF(encoding->map); byte++) {
        bool differs = byte >= 0x80 && byte < 0xA0 && from_0x80[byte - 0x80] != '?';
        encoding->map[byte] = differs ? from_0x80[byte - 0x80] : byte;
    }
    return XML_STATUS_OK;
}

// A byte-order mark outranks the declaration, which editors leave as it was. NULL trusts the declaration.
static const char *marked_encoding(const char *bytes) {
    if (starts_with(bytes, UTF8_MARK)) return "UTF-8";
    return starts_with(bytes, UTF16_LE_MARK) || starts_with(bytes, UTF16_BE_MARK) ? "UTF-16" : NULL;
}

static const char *fault_of(XML_Parser parser, const Buffer *bytes) {
    enum XML_Error code = XML_GetErrorCode(parser);
    bool is_mismarked = code == XML_ERROR_INVALID_TOKEN && !marked_encoding(buffer_text(bytes)) &&
                        !text_is_utf8(buffer_text(bytes), bytes->length);
    return is_mismarked ? "an invalid character; save the file as UTF-8" : XML_ErrorString(code);
}

static const XmlElement *parse(const Buffer *bytes, const char *file, Region *region, Error *error) {
    XML_Parser parser = XML_ParserCreate(marked_encoding(buffer_text(bytes)));
    Builder builder = {.parser = parser, .region = region, .file = file};
    XML_SetUserData(parser, &builder);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetUnknownEncodingHandler(parser, describe_encoding, NULL);
    bool ok = XML_Parse(parser, buffer_text(bytes), (int)bytes->length, true) == XML_STATUS_OK;
    if (!ok && !file_may_be(bytes, FORMAT_XML, error))
        error_blame(error, file);
    else if (!ok)
        error_at(error, file, (int)XML_GetCurrentLineNumber(parser), "bad XML: %s", fault_of(parser, bytes));
    XML_ParserFree(parser);
    buffer_free(&builder.text);
    return ok ? builder.root : NULL;
}

const XmlElement *xml_read(Files *files, const File *file, Region *region, Error *error) {
    if (files_size(files, file) > LARGEST_FILE) {
        error_at(error, file->short_path, 0, "an XML file may hold at most %d bytes", LARGEST_FILE);
        return NULL;
    }
    Buffer bytes = {0};
    const XmlElement *root =
        files_read(files, file, &bytes, error) ? parse(&bytes, file->short_path, region, error) : NULL;
    buffer_free(&bytes);
    return root;
}

const XmlElement *xml_child(const XmlElement *parent, const char *name) {
    const XmlElement *child = parent->children;
    while (child && strcmp(child->name, name) != 0) child = child->next;
    return child;
}

const char *xml_attribute(const XmlElement *element, const char *name) {
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0) return pair[1];
    return NULL;
}

bool xml_child_number(const XmlElement *parent, const char *name, float *number, Error *error) {
    const XmlElement *child = xml_child(parent, name);
    if (!child) return true;
    char *end;
    float read = strtof(child->text, &end);
    if (end == child->text || *end || !isfinite(read))
        return error_at(error, child->file, child->line, "<%s> needs a number, not \"%s\"", name,
                        child->text);
    *number = read;
    return true;
}

// One attribute for each letter of `names`. `element` may be NULL, which leaves the numbers alone.
static bool read_integers(const XmlElement *element, const char *names, int *const *numbers, Error *error) {
    for (int i = 0; element && names[i]; i++) {
        const char *text = xml_attribute(element, (char[]){names[i], '\0'});
        if (!text)
            return error_at(error, element->file, element->line, "<%s> lacks its \"%c\"", element->name,
                            names[i]);
        char *end;
        long number = strtol(text, &end, 10);
        if (end == text || end[strspn(end, SPACES)] || number < -LARGEST_COORDINATE ||
            number > LARGEST_COORDINATE)
            return error_at(error, element->file, element->line,
                            "the \"%c\" of <%s> needs a whole number of pixels, not \"%s\"", names[i],
                            element->name, text);
        *numbers[i] = (int)number;
    }
    return true;
}

static PixelRect clipped(PixelRect rect, int width, int height) {
    int left = clamp_int(rect.x, 0, width), bottom = clamp_int(rect.y, 0, height);
    int right = clamp_int(rect.x + rect.width, left, width);
    int top = clamp_int(rect.y + rect.height, bottom, height);
    return (PixelRect){left, bottom, right - left, top - bottom};
}

bool xml_read_sprite(const XmlElement *sprite, Image *image, Error *error) {
    PixelRect *rect = &image->region;
    Border *border = &image->border;
    int *const rect_fields[] = {&rect->x, &rect->y, &rect->width, &rect->height};
    int *const border_fields[] = {&border->left, &border->bottom, &border->right, &border->top};
    if (!read_integers(xml_child(sprite, "rect"), "xywh", rect_fields, error)) return false;
    if (!read_integers(xml_child(sprite, "border"), "xyzw", border_fields, error)) return false;
    *rect = clipped(*rect, image->width, image->height);
    const char *label = xml_attribute(sprite, "name");
    image->label = label ? label : "";
    return true;
}
