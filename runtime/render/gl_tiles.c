#include "render/gl_tiles.h"

#include "base/containers.h"
#include "render/gl_shader.h"

// clang-format off

static const char vertex_source[] = GLSL(
    uniform vec2 picture_size;
    layout(location = 0) in vec4 in_corner;
    layout(location = 1) in vec4 in_tint;
    out vec2 point;
    out vec4 tint;

    void main() {
        point = in_corner.zw / 2.0;
        tint = in_tint;
        gl_Position = vec4((in_corner.xy / picture_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    }
);

// Not texture(): Mesa 22's emulator paints black for that times a tint. Nor is the tint flat, which makes the
// emulator take half as long again.
static const char fragment_source[] = GLSL(
    uniform sampler2D page;
    in vec2 point;
    in vec4 tint;
    out vec4 color;

    void main() {
        color = texelFetch(page, ivec2(point), 0) * tint;
    }
);

// clang-format on

enum { CORNERS = 4 };

typedef struct Corner {
    uint16_t x, y;
    uint16_t u, v; // in half texels
    Pixel tint;
} Corner;

// Corners, not instances: some drivers take longer to start an instance than to fill a small one.
typedef struct Tile {
    Corner corners[CORNERS];
} Tile;

// One call draws all the tiles, in groups that share one short list of indices. Mesa's emulator cuts a longer
// list than 1,020 in the middle of a tile, and then no longer sees that the triangles are rectangles.
enum { INDICES_IN_A_TILE = 6, TILES_IN_A_GROUP = 170 };

struct Tiles {
    GLuint program, vertex_array, corner_buffer, index_buffer;
    GLint picture_size;
    Tile *queue;           // the rest are stb_ds arrays
    GLsizei *index_counts; // of each group, like the next two
    const void **index_offsets;
    GLint *first_corners;
};

static void describe_corners(Tiles *tiles) {
    glGenBuffers(1, &tiles->corner_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, tiles->corner_buffer);
    glVertexAttribPointer(0, 4, GL_UNSIGNED_SHORT, GL_FALSE, sizeof(Corner),
                          buffer_offset(offsetof(Corner, x)));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Corner),
                          buffer_offset(offsetof(Corner, tint)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

static void describe_triangles(Tiles *tiles) {
    static const uint16_t pattern[INDICES_IN_A_TILE] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[TILES_IN_A_GROUP * INDICES_IN_A_TILE];
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = i / INDICES_IN_A_TILE * CORNERS + pattern[i % INDICES_IN_A_TILE];
    glGenBuffers(1, &tiles->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, tiles->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

Tiles *tiles_create(Error *error) {
    GLuint program = shaders_link("", vertex_source, fragment_source, error);
    if (!program) return NULL;
    Tiles *tiles = NEW(Tiles);
    tiles->program = program;
    tiles->picture_size = glGetUniformLocation(program, "picture_size");
    glGenVertexArrays(1, &tiles->vertex_array);
    glBindVertexArray(tiles->vertex_array);
    describe_corners(tiles);
    describe_triangles(tiles);
    return tiles;
}

void tiles_destroy(Tiles *tiles) {
    if (!tiles) return;
    glDeleteBuffers(1, &tiles->corner_buffer);
    glDeleteBuffers(1, &tiles->index_buffer);
    glDeleteVertexArrays(1, &tiles->vertex_array);
    glDeleteProgram(tiles->program);
    arrfree(tiles->queue);
    arrfree(tiles->index_counts);
    arrfree(tiles->index_offsets);
    arrfree(tiles->first_corners);
    mem_free(tiles);
}

// In half texels. It has no area if the tile is flat.
static Box texels_shown(const RasterQuad *raster, const AtlasPlace *place) {
    if (raster_quad_is_flat(raster)) {
        int u = 2 * (place->x + (int)raster->u.first) + 1, v = 2 * (place->y + (int)raster->v.first) + 1;
        return (Box){u, v, u, v};
    }
    int u = place->x + (int)raster->u.start, v = place->y + (int)raster->v.start;
    return (Box){2 * u, 2 * v, 2 * (u + box_width(raster->box)), 2 * (v + box_height(raster->box))};
}

void tiles_add(Tiles *tiles, const RasterQuad *raster, const AtlasPlace *place) {
    Box box = raster->box, texels = texels_shown(raster, place);
    Corner *corners = arraddnptr(tiles->queue, 1)->corners;
    corners[0] = (Corner){box.left, box.top, texels.left, texels.top, raster->tint};
    corners[1] = (Corner){box.right, box.top, texels.right, texels.top, raster->tint};
    corners[2] = (Corner){box.left, box.bottom, texels.left, texels.bottom, raster->tint};
    corners[3] = (Corner){box.right, box.bottom, texels.right, texels.bottom, raster->tint};
}

static void divide_into_groups(Tiles *tiles) {
    arrclear(tiles->index_counts);
    arrclear(tiles->index_offsets);
    arrclear(tiles->first_corners);
    for (int first = 0, count = (int)arrlen(tiles->queue); first < count; first += TILES_IN_A_GROUP) {
        arrput(tiles->index_counts, min_int(count - first, TILES_IN_A_GROUP) * INDICES_IN_A_TILE);
        arrput(tiles->index_offsets, buffer_offset(0));
        arrput(tiles->first_corners, first * CORNERS);
    }
}

void tiles_draw(Tiles *tiles, Size picture) {
    glUseProgram(tiles->program);
    glUniform2f(tiles->picture_size, picture.width, picture.height);
    glBindVertexArray(tiles->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, tiles->corner_buffer);
    glBufferData(GL_ARRAY_BUFFER, arrlen(tiles->queue) * (GLsizeiptr)sizeof(Tile), tiles->queue,
                 GL_STREAM_DRAW);
    divide_into_groups(tiles);
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, tiles->index_counts, GL_UNSIGNED_SHORT, tiles->index_offsets,
                                  (GLsizei)arrlen(tiles->index_counts), tiles->first_corners);
    arrclear(tiles->queue);
}
