#include "platform/sound_system.h"

#ifdef __linux__

#include <dlfcn.h>
#include <stdlib.h>

typedef void AlsaErrorHandler(const char *file, int line, const char *function, int code, const char *format,
                              ...);

static void ignore(const char *file, int line, const char *function, int code, const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

// OpenAL loads ALSA by itself, and finds this copy, which therefore stays open.
void sound_system_suppress_messages(void) {
    if (getenv("ALSOFT_LOGLEVEL")) return;
    setenv("ALSOFT_LOGLEVEL", "0", 1);
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
    int (*set_handler)(AlsaErrorHandler *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : NULL;
    if (set_handler) set_handler(ignore);
}

#else

// Other systems' libraries do not print.
void sound_system_suppress_messages(void) {
}

#endif
