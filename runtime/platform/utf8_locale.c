#include "platform/utf8_locale.h"

#include <stddef.h>

#ifdef _WIN32

// There libarchive converts through UTF-16, and the locale plays no part.
void *utf8_locale_begin(void) {
    return NULL;
}

void utf8_locale_end(void *before) {
    (void)before;
}

#else

#include <locale.h>

#ifdef __APPLE__
#define UTF8_LOCALE "UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

void *utf8_locale_begin(void) {
    locale_t locale = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, (locale_t)0);
    return locale ? uselocale(locale) : NULL;
}

void utf8_locale_end(void *before) {
    if (before) freelocale(uselocale(before));
}

#endif
