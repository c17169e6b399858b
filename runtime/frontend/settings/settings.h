// The player's settings, and settings.json, which keeps them. docs/playing.md describes the file.
#pragma once

#include "files/save_file.h"
#include "input/input.h"
#include "platform/viewport.h"

enum { FULL_VOLUME = 100, LARGEST_ZOOM = 4, LONGEST_INSTALL_PATH = 1024 };

typedef struct Settings {
    int volume, music_volume, effects_volume;
    bool fullscreen;
    Scaling scaling;
    int zoom; // of the window, on top of what a HiDPI screen calls for
    bool reduces_shake, reduces_flashes;
    bool runs_mod_shaders;
    char cyf_install[LONGEST_INSTALL_PATH]; // for its art and sounds; empty if there is none
    UserKeys keys;
} Settings;

Settings settings_default(void);

typedef struct SettingsFile {
    SaveFile file;
    Settings saved; // as last read or written
} SettingsFile;

// Always gives settings that can be used: what is wrong in the file is reported, and has its default.
// With no `folder`, nothing is kept.
bool settings_load(SettingsFile *file, const char *folder, Settings *settings, Error *error);
// Writes only what has changed, so that other running copies' changes stay, and so does a mistyped value.
bool settings_save(SettingsFile *file, const Settings *settings, Error *error);
void settings_close(SettingsFile *file);
