// A small XML file as a tree, which lives in a Region.
#pragma once

#include "assets/image.h"
#include "files/files.h"

typedef struct XmlElement {
    const char *name;
    const char **attributes; // name, value, name, value... NULL
    const char *text;        // without surrounding spaces; "" if it has child elements
    const char *file;
    int line;
    struct XmlElement *parent, *children, *next;
} XmlElement;

// Returns the root.
const XmlElement *xml_read(Files *files, const File *file, Region *region, Error *error);

// These give NULL if there is none.
const XmlElement *xml_child(const XmlElement *parent, const char *name);
const char *xml_attribute(const XmlElement *element, const char *name);

// Leaves `*number` alone if there is no such child.
bool xml_child_number(const XmlElement *parent, const char *name, float *number, Error *error);

// Reads a <sprite> element, of a font or of a single image, into the region, border and label of `image`.
bool xml_read_sprite(const XmlElement *sprite, Image *image, Error *error);
