// One picture of every frame of every animation in a listing.
#pragma once

#include "session/session.h"

// The session supplies the mod's images.
bool contact_sheet_save(const cJSON *listing, Session *session, const char *path, Error *error);
