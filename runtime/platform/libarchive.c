#include "platform/libarchive.h"

#ifdef __linux__

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static Libarchive functions;

static void *require(void *found) {
    if (found) return found;
    fprintf(stderr, "understudy: this needs libarchive, which cannot be loaded: %s\n", dlerror());
    exit(EXIT_FAILURE);
}

static void load(void) {
    void *library = require(dlopen("libarchive.so.13", RTLD_LAZY)); // tools/package.sh names it too
#define FIND(name) .name = require(dlsym(library, "archive_" #name)),
    functions = (Libarchive){LIBARCHIVE_FUNCTIONS(FIND)};
}

const Libarchive *libarchive(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return &functions;
}

#else

const Libarchive *libarchive(void) {
#define LINK(name) .name = archive_##name,
    static const Libarchive functions = {LIBARCHIVE_FUNCTIONS(LINK)};
    return &functions;
}

#endif
