#include "base/words.h"

#define SPACES " \t\n\v\f\r"

char *trimmed_copy(Region *region, const char *text) {
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1])) length--;
    return region_substring(region, text, length);
}
