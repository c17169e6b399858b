#include "base/nearest.h"

#include "base/geometry.h"

#include <ctype.h>
#include <stdio.h>

enum { LONGEST = 255 };

// Levenshtein distance, keeping one row of the table.
static int edit_distance(const char *a, const char *b) {
    int row[LONGEST + 1] = {0};
    int width = 0;
    for (; width < LONGEST && b[width]; width++) row[width + 1] = width + 1;
    for (int i = 0; i < LONGEST && a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < width; j++) {
            int replaced = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]));
            diagonal = row[j + 1];
            row[j + 1] = min_int(replaced, min_int(row[j], row[j + 1]) + 1);
        }
    }
    return row[width];
}

void nearest_offer(Nearest *nearest, const char *candidate) {
    int distance = edit_distance(nearest->wanted, candidate);
    if (nearest->best[0] && distance >= nearest->distance) return;
    nearest->distance = distance;
    snprintf(nearest->best, sizeof nearest->best, "%s", candidate);
}

bool nearest_suggest(const Nearest *nearest, Error *error) {
    return nearest->best[0] && error_append(error, "; the nearest name is \"%s\"", nearest->best);
}
