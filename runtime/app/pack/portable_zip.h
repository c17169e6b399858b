// Zips for the players of CYF.
#pragma once

#include "app/pack/mod_zip.h"

// Prints what `check --portable` finds, apart from what portable_zip_add mends. Fails on an error, or if
// `is_strict` on a warning too.
bool portable_zip_check_mod(Files *files, bool is_strict, Error *error);
// Adds what CYF needs besides the mod's own files.
bool portable_zip_add(const ModZip *zip, Error *error);
// As zip_writer_save, but writes nothing unless the zip itself passes the check.
bool portable_zip_save(ZipWriter *writer, const char *output, Error *error);

// For any other zip of a mod: says in one line why CYF cannot play it, if that is so.
void portable_zip_tell_if_not(const char *zip);
