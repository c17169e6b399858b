// How a node's `paint` hook draws. The camera and the masks around the node are applied for it.
#pragma once

#include "scene/draw_list.h"
#include "scene/node.h"

struct Painter {
    Transform transform; // from the node's frame to the screen, before the camera
    Rect view;           // the part of the screen that the picture shows

    // The rest is the scene's own.
    DrawList *list;
    const Node *node;
    int mask, shader;
    int grains_drawn; // of dust
};

// Draws `source`, in texels from the image's bottom left, over `place` in the node's frame.
// A NULL image is plain white.
void painter_draw(Painter *painter, const Image *image, Rect source, Rect place, Color tint);
// Draws a quad that is already in screen coordinates.
void painter_draw_quad(Painter *painter, DrawQuad quad);
// The quad that painter_draw would draw, for a caller that wants to adjust it first.
DrawQuad painter_quad(const Painter *painter, const Image *image, Rect source, Rect place, Color tint);
