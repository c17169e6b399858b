// Files that a battle leaves in the data folder, named after its mod and the time. None is ever overwritten.
// Each function returns the path, which the caller frees, or NULL. `data_folder` may be NULL.
#pragma once

#include "session/session.h"

char *capture_screenshot(const char *data_folder, const Session *session, const DrawList *picture,
                         Error *error);
char *capture_replay(const char *data_folder, Session *session, Error *error);
// Only makes `folder`, for a file that the caller will write.
char *capture_path(const char *data_folder, const Session *session, const char *folder, const char *extension,
                   Error *error);
