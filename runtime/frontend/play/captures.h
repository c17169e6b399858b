// Files that a battle leaves in the data folder, named after its mod and the time. None is ever overwritten.
// Each function returns the path, which the caller frees, or NULL.
#pragma once

#include "session/launch.h"

char *capture_screenshot(const Launch *launch, const Session *session, const DrawList *picture, Error *error);
char *capture_replay(const Launch *launch, Session *session, Error *error);
// Only makes `folder`, for a file that the caller will write.
char *capture_path(const Launch *launch, const Session *session, const char *folder, const char *extension,
                   Error *error);
