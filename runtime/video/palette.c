// All colours start in one group. The group with the greatest error is cut in two at its mean, until the
// palette is full. There is no dithering, which would speckle flat art and make it compress badly.
#include "video/palette.h"

#include "base/containers.h"

enum { RGB_MASK = 0xFFFFFF, RGB_CHANNELS = 3 };

struct Palette {
    Pixel *colours; // stb_ds array, of each different one
    // By RGB: its number of pixels, and after palette_choose its index. Pages that are never touched cost
    // nothing.
    uint32_t *table;
};

typedef struct Group {
    Pixel *colours;
    int count;
    int widest; // the channel in which they differ most
    double mean[RGB_CHANNELS];
    double error; // the sum over its pixels of the squared distance from the mean
} Group;

Palette *palette_create(void) {
    Palette *palette = NEW(Palette);
    palette->table = mem_zeroed(RGB_MASK + 1, sizeof *palette->table);
    return palette;
}

void palette_destroy(Palette *palette) {
    arrfree(palette->colours);
    mem_free(palette->table);
    mem_free(palette);
}

void palette_add(Palette *palette, Pixel pixel) {
    if (palette->table[pixel & RGB_MASK]++ == 0) arrput(palette->colours, pixel & RGB_MASK);
}

static Group measure(const Palette *palette, Pixel *colours, int count) {
    int64_t pixels = 0, sums[RGB_CHANNELS] = {0}, squares[RGB_CHANNELS] = {0};
    for (int i = 0; i < count; i++) {
        int64_t weight = palette->table[colours[i]];
        pixels += weight;
        for (int channel = 0; channel < RGB_CHANNELS; channel++) {
            int64_t level = pixel_channel(colours[i], channel);
            sums[channel] += weight * level;
            squares[channel] += weight * level * level;
        }
    }
    Group group = {.colours = colours, .count = count};
    double errors[RGB_CHANNELS];
    for (int channel = 0; channel < RGB_CHANNELS; channel++) {
        group.mean[channel] = (double)sums[channel] / (double)pixels;
        errors[channel] = (double)squares[channel] - group.mean[channel] * (double)sums[channel];
        group.error += errors[channel];
        if (errors[channel] > errors[group.widest]) group.widest = channel;
    }
    return group;
}

// Keeps the lower part, and returns the upper.
static Group split(const Palette *palette, Group *group) {
    int lower = 0;
    for (int i = 0; i < group->count; i++) {
        Pixel colour = group->colours[i];
        if (pixel_channel(colour, group->widest) > group->mean[group->widest]) continue;
        group->colours[i] = group->colours[lower];
        group->colours[lower++] = colour;
    }
    Group upper = measure(palette, group->colours + lower, group->count - lower);
    *group = measure(palette, group->colours, lower);
    return upper;
}

// NULL once every group is a single colour.
static Group *worst_of(Group *groups, int count) {
    Group *worst = NULL;
    for (Group *group = groups; group < groups + count; group++)
        if (group->count > 1 && (!worst || group->error > worst->error)) worst = group;
    return worst;
}

static Pixel mean_colour(const Group *group) {
    Pixel colour = PIXEL_BLACK;
    for (int channel = 0; channel < RGB_CHANNELS; channel++)
        colour |= channel_from_float((float)group->mean[channel] / CHANNEL_FULL) << 8 * channel;
    return colour;
}

int palette_choose(Palette *palette, Pixel chosen[PALETTE_SIZE]) {
    if (!arrlen(palette->colours)) return 0;
    Group groups[PALETTE_SIZE] = {measure(palette, palette->colours, (int)arrlen(palette->colours))};
    int count = 1;
    for (Group *worst; count < PALETTE_SIZE && (worst = worst_of(groups, count)); count++)
        groups[count] = split(palette, worst);
    for (int index = 0; index < count; index++) {
        chosen[index] = mean_colour(&groups[index]);
        for (int i = 0; i < groups[index].count; i++) palette->table[groups[index].colours[i]] = index;
    }
    return count;
}

uint8_t palette_index(const Palette *palette, Pixel pixel) {
    return (uint8_t)palette->table[pixel & RGB_MASK];
}

void palette_clear(Palette *palette) {
    FOR_EACH (colour, palette->colours) palette->table[*colour] = 0;
    arrfree(palette->colours);
}
