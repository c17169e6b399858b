// The player's record for each encounter, kept in records.json in the data folder. As with saves, a mod is
// known by its name. A failure to save is only a warning on the terminal.
#pragma once

#include "files/save_file.h"

typedef struct Records {
    SaveFile file;
} Records;

typedef struct Record {
    int attempts, clears;
    int fewest_hits, fewest_frames; // of the clears, each by itself; 0 until there is one
} Record;

// With no `folder`, nothing is kept. After a failure it is empty, and can still be used.
bool records_load(Records *records, const char *folder, Error *error);
void records_close(Records *records);

Record records_get(Records *records, const char *mod_name, const char *encounter);
void records_add_attempt(Records *records, const char *mod_name, const char *encounter);
void records_add_clear(Records *records, const char *mod_name, const char *encounter, int hits, int frames);
void records_forget(Records *records, const char *mod_name, const char *encounter);

typedef struct TimeText {
    char text[24];
} TimeText;

// As "2:05", or with `shows_hundredths` "2:05.50".
TimeText time_text(int frames, bool shows_hundredths);
