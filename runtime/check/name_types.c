#include "check/name_types.h"

#include "base/containers.h"
#include "files/names.h"
#include "files/path.h"

// clang-format off
static const NameType types[] = {
    {"wave", "wave", "missing-wave", "Lua/Waves", {".lua"}, LOOKUP_SCRIPT, .script = SCRIPT_WAVE},
    {"monster", "monster", "missing-monster", "Lua/Monsters", {".lua"}, LOOKUP_SCRIPT, .script = SCRIPT_MONSTER},
    {"image", "sprite", "missing-sprite", "Sprites", {".png"}, .asset = ASSET_SPRITE},
    {"sound", "sound", "missing-audio", "Sounds", {".ogg", ".wav"}, .asset = ASSET_SOUND},
    {"music", "music", "missing-audio", "Audio", {".ogg", ".wav"}, .asset = ASSET_MUSIC},
    {"voice", "voice", "missing-audio", "Sounds/Voices", {".ogg", ".wav"}, .asset = ASSET_VOICE},
    {"font", "font", "missing-font", "Sprites/UI/Fonts", {".xml"}, .asset = ASSET_FONT},
    {"bubble", "speech bubble", "missing-bubble", "Sprites/UI/SpeechBubbles", {".png"}, .asset = ASSET_SPRITE,
     .inner = "UI/SpeechBubbles"},
    {"mugshot", "mugshot", "missing-sprite", "Sprites/Mugshots", {".png"}, .asset = ASSET_SPRITE,
     .inner = "Mugshots"},
    {"module", "module", "missing-module", "Lua", {".lua"}, .lookup = LOOKUP_MODULE},
    {"chunk", "file", "missing-module", "Lua", {""}, .lookup = LOOKUP_CHUNK},
    {"cutscene", "cutscene", "missing-module", "Lua/Cutscenes", {".lua"}, .lookup = LOOKUP_CUTSCENE},
};
// clang-format on

const NameType *name_type_at(size_t index) {
    return index < COUNT_OF(types) ? &types[index] : NULL;
}

const NameType *name_type(const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].name, name) == 0) return &types[i];
    return NULL;
}

static const File *find_in_folder(const NameType *type, Files *files, const char *name) {
    char *path = mem_format("%s/%s%s", type->folder, name, type->extensions[0]);
    const File *file = files_find(files, path);
    mem_free(path);
    return file;
}

static const File *look_up(const NameType *type, Files *files, const char *name) {
    switch (type->lookup) {
    case LOOKUP_ASSET: return files_find_asset(files, type->asset, name, NULL);
    case LOOKUP_SCRIPT: return files_find_script(files, type->script, name, NULL);
    case LOOKUP_MODULE: return files_find_module(files, name, NULL);
    case LOOKUP_CHUNK: return files_find_chunk(files, name, NULL);
    default: return find_in_folder(type, files, name);
    }
}

const File *name_type_find(const NameType *type, Files *files, const char *name) {
    char *path = path_join(type->inner ? type->inner : "", name);
    const File *file = look_up(type, files, path);
    mem_free(path);
    return file;
}

char **name_type_list(const NameType *type, Files *files) {
    char **names = NULL;
    files_add_names(files, type->folder, type->extensions, &names);
    if (type->lookup != LOOKUP_MODULE) return names;
    files_add_names(files, "Lua/Libraries", type->extensions, &names);
    files_add_library_names(files, &names);
    return names;
}

char *name_type_normalize(const NameType *type, const char *name) {
    char *plain = mem_string(name + strspn(name, "/\\"));
    for (const char *const *extension = type->extensions; *extension; extension++)
        if (path_has_extension(plain, *extension)) plain[strlen(plain) - strlen(*extension)] = '\0';
    for (char *at = plain; *at; at++)
        if (*at == '\\' || (*at == '.' && type->lookup == LOOKUP_MODULE)) *at = '/';
    return plain;
}
