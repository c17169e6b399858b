// Text on a Canvas in the battle's own fonts, which are proportional.
#pragma once

#include "app/picker/system_font.h"
#include "app/ui/canvas.h"

typedef enum Face { FACE_TITLE, FACE_LARGE, FACE_BODY, FACE_SMALL, FACE_COUNT } Face;
typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct Style {
    Face face;
    Color color;
    Align align;
} Style;

typedef struct Lettering {
    Canvas *canvas;
    const Font *fonts[FACE_COUNT];
    SystemFont system;
} Lettering;

bool lettering_open(Lettering *lettering, Canvas *canvas, Error *error);
void lettering_close(Lettering *lettering);

float lettering_width(Lettering *lettering, Face face, const char *text);
// One line, half way down the box. What does not fit gives way to an ellipsis.
void lettering_line(Lettering *lettering, Style style, Rect box, const char *text);

// The height of a text that is wrapped between words.
float lettering_height(Lettering *lettering, Face face, float width, const char *text);
// Writes as many of those lines as fit, from the top of the box. Returns the height that they took.
float lettering_paragraph(Lettering *lettering, Style style, Rect box, const char *text);
