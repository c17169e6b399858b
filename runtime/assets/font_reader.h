// From a font's XML to its Font.
#pragma once

#include "assets/font.h"
#include "assets/xml.h"

// `font` comes with its name and sheet. What it gains is allocated from `region`.
bool font_read(Font *font, const XmlElement *root, Region *region, Error *error);
