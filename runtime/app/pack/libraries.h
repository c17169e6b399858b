// Copies the libraries of Understudy's that a mod uses to where CYF's `require` looks for them.
#pragma once

#include "app/pack/mod_zip.h"

// Also the font and the licence that go with them. A copy that the mod already has is left as it is.
bool libraries_add_used(const ModZip *zip, Error *error);
