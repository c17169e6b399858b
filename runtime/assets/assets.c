#include "assets/assets.h"

#include "assets/bitmap.h"
#include "assets/font_reader.h"
#include "base/containers.h"
#include "files/path.h"

#define EXTRA_FONTS "understudy-extra/"

// The image that one path in the view gives.
typedef struct Loaded {
    Image image;
    bool is_unloaded;
} Loaded;

typedef struct Named {
    const char *key;
    const Image *image;
    Loaded *loaded;
} Named;

struct Assets {
    BitmapBudget budget;
    Region region;
    Bitmap **bitmaps;
    int64_t name_count;
    bool has_noted_stand_in;

    // stb_ds maps, whose keys are in the region or belong to the Files
    Named *names;
    struct {
        const char *key;
        Loaded *value;
    } * loaded; // by path
    struct {
        const char *key;
        const Font *value;
    } * fonts; // by name, and by the path of the XML
};

Assets *assets_create(Context *context, Files *files) {
    Assets *assets = NEW(Assets);
    assets->budget = (BitmapBudget){.context = context, .files = files, .store = pixel_store_create()};
    files_set_profile(files, context->profile);
    return assets;
}

void assets_destroy(Assets *assets) {
    if (!assets) return;
    FOR_EACH (bitmap, assets->bitmaps) bitmap_close(*bitmap);
    arrfree(assets->bitmaps);
    pixel_store_destroy(assets->budget.store);
    shfree(assets->names);
    shfree(assets->loaded);
    shfree(assets->fonts);
    region_free(&assets->region);
    mem_free(assets);
}

void assets_use_prefetcher(Assets *assets, Prefetcher *prefetcher) {
    assets->budget.prefetcher = prefetcher;
}

// Only an XML for a single sprite counts: a font's lies beside its sheet too. As in CYF, a bubble's width
// that cannot be read is taken as absent.
static bool apply_xml(Assets *assets, const XmlElement *root, Image *image, Error *error) {
    const char *type = xml_attribute(root, "type");
    if (strcmp(root->name, "spritesheet") != 0 || !type || strcmp(type, "single") != 0) return true;
    xml_child_number(root, xml_child(root, "width") ? "width" : "wideness", &image->text_width, NULL);
    const XmlElement *sprite = xml_child(root, "sprite");
    if (sprite && !xml_read_sprite(sprite, image, error)) return false;
    image->label = region_string(&assets->region, image->label);
    return true;
}

// Our default pack marks a stand-in by the XML beside it. That mark says nothing about an image of the same
// name from --defaults.
static void note_stand_in(Assets *assets, const File *image, const File *xml, const XmlElement *root) {
    if (assets->has_noted_stand_in || strcmp(root->name, "stand-in") != 0 ||
        !files_were_shipped_together(image, xml))
        return;
    assets->has_noted_stand_in = true;
    log_warn(&assets->budget.context->log, "stand-in art: --defaults with your CYF folder shows the real %s",
             image->short_path);
}

static bool read_image_xml(Assets *assets, const File *file, Image *image, Error *error) {
    const File *xml = files_find_sibling(assets->budget.files, file, ".xml");
    if (!xml) return true;
    Region scratch = {0};
    const XmlElement *root = xml_read(assets->budget.files, xml, &scratch, error);
    bool ok = root && apply_xml(assets, root, image, error);
    if (ok) note_stand_in(assets, file, xml, root);
    region_free(&scratch);
    return ok;
}

static bool is_same_image(const Image *a, const Image *b) {
    return a->bitmap == b->bitmap && memcmp(&a->region, &b->region, sizeof a->region) == 0 &&
           memcmp(&a->border, &b->border, sizeof a->border) == 0 && strcmp(a->label, b->label) == 0 &&
           a->text_width == b->text_width;
}

// Mods unload and reload images that have not changed, some on every frame; that must not use up memory.
static Loaded *load(Assets *assets, const File *file, Error *error) {
    Loaded *old = shget(assets->loaded, file->path);
    if (old && !old->is_unloaded) return old;
    bool is_unchanged = old && bitmap_is_current(old->image.bitmap, file);
    Bitmap *bitmap = is_unchanged ? old->image.bitmap : bitmap_open(&assets->budget, file, error);
    if (!bitmap) return NULL;
    Image image = image_of_bitmap(bitmap);
    if (!read_image_xml(assets, file, &image, error) || !bitmap_charge(bitmap, error)) {
        if (!is_unchanged) bitmap_close(bitmap);
        return NULL;
    }
    if (!is_unchanged) arrput(assets->bitmaps, bitmap);
    if (old && is_same_image(&old->image, &image)) {
        old->is_unloaded = false;
        return old;
    }
    Loaded *loaded = region_alloc(&assets->region, sizeof *loaded);
    loaded->image = image;
    shput(assets->loaded, file->path, loaded);
    return loaded;
}

// A script can spell one name in endless ways, at any length.
static bool count_name(Assets *assets, const char *name, Error *error) {
    enum { BYTES_PER_OBJECT = 256 };
    assets->name_count += 1 + (int64_t)strlen(name) / BYTES_PER_OBJECT;
    return limit_allows(&assets->budget.context->limits, LIMIT_OBJECTS, assets->name_count,
                        "the names of images and fonts", error);
}

static const Image *find_image(Assets *assets, const char *name, Error *error) {
    const File *file = files_find_asset(assets->budget.files, ASSET_SPRITE, name, error);
    Loaded *loaded = file ? load(assets, file, error) : NULL;
    if (!loaded) return NULL;
    Named *known = shgetp_null(assets->names, name);
    if (known && known->loaded == loaded) return known->image;
    if (!count_name(assets, name, error)) return NULL;
    Image *image = region_alloc(&assets->region, sizeof *image);
    *image = loaded->image;
    image->name = region_string(&assets->region, name);
    Named named = {image->name, image, loaded};
    if (known)
        *known = named;
    else
        shputs(assets->names, named);
    return image;
}

const Image *assets_image(Assets *assets, const char *name, Error *error) {
    const Named *known = shgetp_null(assets->names, name);
    return known && !known->loaded->is_unloaded ? known->image : find_image(assets, name, error);
}

static void unload(Loaded *loaded) {
    if (!loaded) return;
    loaded->is_unloaded = true;
    if (loaded->image.bitmap->source->file->is_written) bitmap_unload(loaded->image.bitmap);
}

// The name may have led to another file before the mod wrote or deleted one.
void assets_unload_image(Assets *assets, const char *name) {
    const Named *known = shgetp_null(assets->names, name);
    if (known) unload(known->loaded);
    const File *file = files_find_asset(assets->budget.files, ASSET_SPRITE, name, NULL);
    if (file) unload(shget(assets->loaded, file->path));
}

bool assets_has_font(Assets *assets, const char *name) {
    Files *files = assets->budget.files;
    return shget(assets->fonts, name) || (files_find_asset(files, ASSET_FONT, name, NULL) &&
                                          files_find_asset(files, ASSET_FONT_SHEET, name, NULL));
}

static const Image *open_sheet(Assets *assets, const char *name, Error *error) {
    const File *file = files_find_asset(assets->budget.files, ASSET_FONT_SHEET, name, error);
    Bitmap *bitmap = file ? bitmap_open(&assets->budget, file, error) : NULL;
    if (!bitmap) return NULL;
    arrput(assets->bitmaps, bitmap);
    Image *sheet = region_alloc(&assets->region, sizeof *sheet);
    *sheet = image_of_bitmap(bitmap);
    sheet->name = name;
    return sheet;
}

// The extra glyphs match our own sheets only, so a mod's sheet or one from --defaults gets none.
static const char *find_extra_font(Assets *assets, const File *sheet) {
    char *name = mem_format(EXTRA_FONTS "%s", path_name(sheet->path));
    *strrchr(name, '.') = '\0';
    const File *extra = files_find_asset(assets->budget.files, ASSET_FONT_SHEET, name, NULL);
    bool matches = extra && files_were_shipped_together(sheet, extra);
    const char *found = matches ? region_string(&assets->region, name) : NULL;
    mem_free(name);
    return found;
}

static const Font *load_font(Assets *assets, const File *file, const char *name, Error *error) {
    Font font = {.name = name, .sheet = open_sheet(assets, name, error)};
    Region scratch = {0};
    const XmlElement *root = font.sheet ? xml_read(assets->budget.files, file, &scratch, error) : NULL;
    bool ok = root && font_read(&font, root, &assets->region, error);
    region_free(&scratch);
    if (!ok) return NULL;
    font.extra_name = find_extra_font(assets, font.sheet->bitmap->source->file);
    font.assets = assets;
    return memcpy(region_alloc(&assets->region, sizeof font), &font, sizeof font);
}

// What a failed attempt allocated is given back, since a script may try again and again.
static const Font *find_font(Assets *assets, const File *file, const char *given, Error *error) {
    Region mark = assets->region;
    ptrdiff_t bitmap_count = arrlen(assets->bitmaps);
    const char *name = region_string(&assets->region, given);
    const Font *font = shget(assets->fonts, file->path);
    if (!font) font = load_font(assets, file, name, error);
    if (font) {
        shput(assets->fonts, file->path, font);
        shput(assets->fonts, name, font);
    } else {
        if (arrlen(assets->bitmaps) > bitmap_count) bitmap_close(arrpop(assets->bitmaps));
        region_rewind(&assets->region, mark);
    }
    return font;
}

const Font *assets_font(Assets *assets, const char *name, Error *error) {
    const Font *font = shget(assets->fonts, name);
    if (font) return font;
    const File *file = files_find_asset(assets->budget.files, ASSET_FONT, name, error);
    return file && count_name(assets, name, error) ? find_font(assets, file, name, error) : NULL;
}

const FontGlyph *font_extra_glyph(const Font *font, uint32_t character) {
    enum { LAST_ASCII = 0x7F };
    if (character <= LAST_ASCII || !font->extra_name) return NULL;
    const Font *extra = assets_font(font->assets, font->extra_name, NULL);
    return extra ? font_own_glyph(extra, character) : NULL;
}
