// libarchive converts names through the C library's locale, so that must be UTF-8 while it works.
#pragma once

// For the calling thread, until the result is given to utf8_locale_end.
void *utf8_locale_begin(void);
void utf8_locale_end(void *before);
