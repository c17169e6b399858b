#include "assets/verify.h"

#include "assets/assets.h"
#include "assets/bitmap.h"
#include "assets/sound_damage.h"
#include "files/path.h"

#include <string.h>

#define FONTS "Sprites/UI/Fonts"

// False for a file that is none of them.
static bool find_use(const char *path, AssetUse *use) {
    if (path_after(path, "Sprites") && path_has_extension(path, ".png"))
        *use = USE_IMAGE;
    else if (path_after(path, FONTS) && path_has_extension(path, ".xml"))
        *use = USE_FONT;
    else if (path_after(path, "Audio") || path_after(path, "Sounds"))
        *use = USE_SOUND;
    else
        return false;
    return *use != USE_SOUND || path_has_extension(path, ".ogg") || path_has_extension(path, ".wav");
}

// Gives its sheet.
static const Image *load_font(Assets *assets, const File *file, Error *error) {
    const char *with_extension = path_after(file->short_path, FONTS);
    char *name = mem_substring(with_extension, strlen(with_extension) - strlen(".xml"));
    const Font *font = assets_font(assets, name, error);
    mem_free(name);
    return font ? font->sheet : NULL;
}

// Each file has an Assets of its own, so that the limits apply to it alone.
static bool loads(Context *context, Files *files, BadAsset *asset) {
    const File *file = asset->file;
    if (asset->use == USE_SOUND)
        return limit_allows(&context->limits, LIMIT_SOUND_BYTES, files_size(files, file), file->short_path,
                            &asset->error) &&
               sound_is_whole(files, file, &asset->error);
    Assets *assets = assets_create(context, files);
    const Image *image = asset->use == USE_FONT ? load_font(assets, file, &asset->error)
                                                : assets_image(assets, file->path, &asset->error);
    asset->is_fatal = !image;
    bool ok = image && (asset->use == USE_FONT || bitmap_verify(image->bitmap, &asset->error));
    assets_destroy(assets);
    return ok;
}

bool asset_is_bad(Files *files, const File *file, const Limits *limits, BadAsset *asset) {
    *asset = (BadAsset){.file = file};
    if (!find_use(file->short_path, &asset->use)) return false;
    Context *context = context_create(0);
    if (limits) context->limits = *limits;
    bool is_bad = !loads(context, files, asset);
    if (is_bad && !asset->error.file[0]) error_blame(&asset->error, file->short_path);
    context_destroy(context);
    return is_bad;
}

bool asset_seems_bad(Files *files, const File *file, const Limits *limits) {
    BadAsset asset;
    bool is_sound = find_use(file->short_path, &asset.use) && asset.use == USE_SOUND;
    if (!is_sound) return asset_is_bad(files, file, limits, &asset);
    return !limit_allows(limits, LIMIT_SOUND_BYTES, files_size(files, file), file->short_path,
                         &asset.error) ||
           !sound_seems_whole(files, file, &asset.error);
}
