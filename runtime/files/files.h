// What a mod can see: /Mods/<its name> and /Default, with what it has written laid over them. Nothing else
// can be named. Letter case is ignored, '\' equals '/', and ".." works within the view.
//
// Folders are indexed when first looked into, so a Files does not notice later changes on disk: open one
// for each battle. Any number may be open at once, all on one thread.
#pragma once

#include "base/context.h"

typedef struct Files Files;
typedef struct Saves Saves;

typedef struct FilesOptions {
    // Each is optional. With no mod, the view has an empty one beside the defaults.
    const char *mod;           // a folder or zip, which may wrap the mod; or a path that mods_find gave
    const char *defaults;      // our default pack
    const char *user_defaults; // --defaults: searched before ours
    const char *lualib;        // `require "understudy.x"` reads x.lua in it, or in its folder understudy
    Saves *saves;              // must outlive the Files; without it, writes are kept until files_close
    const Limits *limits;      // likewise; the default limits if NULL
} FilesOptions;

// Also loads the mod's saved data into `saves` (see saves_load). To tell "no mod there" from a damaged one,
// call mod_locate (files/mods.h) first.
Files *files_open(const FilesOptions *options, Error *error);
void files_close(Files *files);
// A view of the mod alone, as shipped, which may be handed to another thread to list, read and close. NULL if
// the mod cannot be read.
Files *files_open_for_thread(const char *mod, const Limits *limits);

// Unitale searched in a slightly different order. The profile is PROFILE_CYF until this is called.
void files_set_profile(Files *files, Profile profile);

const char *files_mod_name(const Files *files);
// "/Mods/<name>", without a final slash.
const char *files_mod_folder(const Files *files);

// ---- Finding ----

// Valid until files_close. Finding the same file twice gives the same pointer, so it can key a cache.
typedef struct File {
    const char *path;       // in the view, spelled as on disk: "/Mods/Moth/Lua/Waves/rain.lua"
    const char *short_path; // for messages: "Lua/Waves/rain.lua", "/Default/Sprites/px.png"
    bool is_written;        // by the mod, so that its contents may yet change
} File;

// Each of these returns NULL with an error that says what was looked for and the nearest existing name.
// Pass no Error when merely probing: the search for that name is then skipped.

const File *files_find_script(Files *files, ScriptKind kind, const char *name, Error *error);
// For `require`.
const File *files_find_module(Files *files, const char *name, Error *error);
// For `dofile` and `loadfile`.
const File *files_find_chunk(Files *files, const char *path, Error *error);

typedef enum AssetKind {
    ASSET_SPRITE,     // Sprites/NAME.png
    ASSET_FONT,       // Sprites/UI/Fonts/NAME.xml
    ASSET_FONT_SHEET, // Sprites/UI/Fonts/NAME.png
    ASSET_MUSIC,      // Audio/NAME.ogg or .wav
    ASSET_SOUND,      // Sounds/
    ASSET_VOICE,      // Sounds/Voices/
} AssetKind;

// In the mod, then in the defaults.
const File *files_find_asset(Files *files, AssetKind kind, const char *name, Error *error);
// The file beside this one that has another extension, such as ".xml"; NULL if there is none.
const File *files_find_sibling(Files *files, const File *file, const char *extension);
// Whether both were shipped in the same place: the mod, our default pack, or the folder of --defaults.
bool files_were_shipped_together(const File *a, const File *b);
// By a path that is absolute in the view, or else relative to the mod. NULL if there is no such file.
const File *files_find(Files *files, const char *path);

// The names, without ".lua", in order. The caller gives the array to strings_free.
char **files_encounters(Files *files);

// ---- Reading ----

// These append to `out`. A failure names the file in Error.file.
bool files_read(Files *files, const File *file, Buffer *out, Error *error);
// Likewise as valid UTF-8, whatever encoding and byte-order mark it has.
bool files_read_text(Files *files, const File *file, Buffer *out, Error *error);
// Up to `length` bytes from `offset`, unchecked by any checksum. A zip unpacks all that comes before them.
bool files_read_part(Files *files, const File *file, int64_t offset, size_t length, Buffer *out,
                     Error *error);
// Whether files_read_part is now cheap at any offset. If not, the file is being unpacked in the background.
bool files_prepare(const File *file);
// Frees what has been unpacked of this file, and of the others in its zip.
void files_drop_unpacked(const File *file);
// 0 unless the file is compressed in a zip. It is the same in every view, until the zip changes.
uint64_t files_packed_fingerprint(const File *file);
// Where the file is on disk, for the caller to free. NULL if it is in an archive, or the mod has written it.
char *files_real_path(const File *file);
int64_t files_size(Files *files, const File *file);

// ---- The whole of a mod, as shipped ----

// FILES_SCRIPTS is the mod's Lua folder.
typedef enum FilesPart { FILES_MOD, FILES_SCRIPTS, FILES_DEFAULTS } FilesPart;

// Every file, in order of path, without ignored ones such as __MACOSX and .git. The caller arrfrees it.
const File **files_list_all(Files *files, FilesPart part);
// Of those files' paths and contents: equal for a folder and its zip. The mod's Tests folder is left out.
uint64_t files_hash(Files *files, FilesPart part);
// Of the names, sizes and times of the mod's files on disk now. Cheap enough to poll for changes.
uint64_t files_stamp(const Files *files);
