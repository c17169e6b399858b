// Text on a Canvas in the battle's own fonts, which are proportional.
#pragma once

#include "frontend/display/canvas.h"
#include "frontend/display/system_font.h"

typedef enum Face { FACE_TITLE, FACE_LARGE, FACE_BODY, FACE_SMALL, FACE_COUNT } Face;
typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct Style {
    Face face;
    Color color;
    Align align;
} Style;

typedef struct UiText {
    Canvas *canvas;
    const Font *fonts[FACE_COUNT];
    SystemFont system;
} UiText;

bool ui_text_open(UiText *ui_text, Canvas *canvas, Error *error);
void ui_text_close(UiText *ui_text);

float ui_text_width(UiText *ui_text, Face face, const char *text);
// One line, half way down the box. What does not fit is replaced by an ellipsis.
void ui_text_line(UiText *ui_text, Style style, Rect box, const char *text);

// The height of a text that is wrapped between words.
float ui_text_height(UiText *ui_text, Face face, float width, const char *text);
// Writes as many of those lines as fit, from the top of the box. Returns the height that they took.
float ui_text_paragraph(UiText *ui_text, Style style, Rect box, const char *text);
// Likewise from one of its lines on, and with no ellipsis.
void ui_text_page(UiText *ui_text, Style style, Rect box, const char *text, int first_line);
float ui_text_line_height(Face face);
