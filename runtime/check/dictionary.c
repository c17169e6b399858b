// Sorted names form a tree of prefixes. The search goes down it with a row of the table of edit distances for
// each letter, and leaves a branch as soon as its prefix is too far from the wanted name.
#include "check/dictionary.h"

#include "base/containers.h"
#include "base/geometry.h"
#include "files/path.h"

enum { LONGEST = 120, MOST_EDITS = 2, LETTERS_FOR_ONE_EDIT = 3, LETTERS_FOR_TWO_EDITS = 6 };
enum { TOO_FAR = MOST_EDITS + 1 };

typedef struct Search {
    const char *wanted;
    int length, edits;
    // rows[i][j] is the distance from the branch's first i letters to the first j of the wanted name.
    uint8_t rows[LONGEST + MOST_EDITS + 2][LONGEST + 1];
} Search;

static int letter(const char *name, int index) {
    unsigned char c = (unsigned char)name[index];
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static int compare_names(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    int at = 0;
    while (a[at] && letter(a, at) == letter(b, at)) at++;
    return a[at] || b[at] ? letter(a, at) - letter(b, at) : strcmp(a, b);
}

// Fills the row for the first `count` letters of `name`, and returns its least distance. A cell that is more
// than MOST_EDITS from the diagonal cannot matter, and stays TOO_FAR.
static int fill_row(Search *search, const char *name, int count) {
    const char *wanted = search->wanted;
    uint8_t *row = search->rows[count], *above = search->rows[count - 1];
    int least = row[0] = (uint8_t)count;
    int last = letter(name, count - 1), before = count > 1 ? letter(name, count - 2) : 0;
    for (int j = max_int(1, count - MOST_EDITS); j <= min_int(search->length, count + MOST_EDITS); j++) {
        int distance =
            min_int(above[j - 1] + (last != letter(wanted, j - 1)), min_int(above[j], row[j - 1]) + 1);
        if (j > 1 && before == letter(wanted, j - 1) && last == letter(wanted, j - 2))
            distance = min_int(distance, search->rows[count - 2][j - 2] + 1);
        row[j] = (uint8_t)distance;
        least = min_int(least, distance);
    }
    return least;
}

// The first name whose letter at `index` is not that of `first`.
static const char **end_of_branch(const char **first, const char **end, int index) {
    int shared = letter(*first, index);
    while (first < end) {
        const char **middle = first + (end - first) / 2;
        if (letter(*middle, index) == shared)
            first = middle + 1;
        else
            end = middle;
    }
    return end;
}

// These names differ only in case.
static const char *best_spelling(const char *wanted, const char **first, const char **end) {
    const char **exact = bsearch(&wanted, first, (size_t)(end - first), sizeof *first, strings_compare);
    return exact ? *exact : *first;
}

// The names from `first` to `end` share their first `depth` letters.
static const char *search_branch(Search *search, const char **first, const char **end, int depth) {
    const char *found = NULL;
    for (const char **next; !found && first < end; first = next) {
        next = end_of_branch(first, end, depth);
        if (!(*first)[depth]) {
            if (search->rows[depth][search->length] <= search->edits)
                found = best_spelling(search->wanted, first, next);
        } else if (fill_row(search, *first, depth + 1) <= search->edits) {
            found = search_branch(search, first, next, depth + 1);
        }
    }
    return found;
}

// A slip is least likely in the first letter, so the names that share it are tried first.
static const char *search_all(Search *search, const char **first, const char **end) {
    const char **branch = first;
    while (branch < end && letter(*branch, 0) != letter(search->wanted, 0))
        branch = end_of_branch(branch, end, 0);
    const char **after = branch < end ? end_of_branch(branch, end, 0) : end;
    const char *found = search_branch(search, branch, after, 0);
    if (!found) found = search_branch(search, first, branch, 0);
    return found ? found : search_branch(search, after, end, 0);
}

static int edits_allowed(const char *wanted) {
    if (strlen(path_name(wanted)) >= LETTERS_FOR_TWO_EDITS) return MOST_EDITS;
    return strlen(wanted) >= LETTERS_FOR_ONE_EDIT;
}

const char *dictionary_close_name(Dictionary *dictionary, const char *wanted) {
    if (!dictionary->names || strlen(wanted) > LONGEST) return NULL;
    if (!dictionary->is_sorted) arrsort(dictionary->names, compare_names);
    dictionary->is_sorted = true;
    Search search; // of whose rows only the first few are used
    search.wanted = wanted;
    search.length = (int)strlen(wanted);
    memset(search.rows, TOO_FAR, (search.length + MOST_EDITS + 2) * sizeof search.rows[0]);
    for (int j = 0; j <= search.length; j++) search.rows[0][j] = (uint8_t)j;
    const char *found = NULL;
    for (search.edits = 0; !found && search.edits <= edits_allowed(wanted); search.edits++)
        found = search_all(&search, dictionary->names, dictionary->names + arrlen(dictionary->names));
    return found;
}

void dictionary_add(Dictionary *dictionary, const char *name) {
    arrput(dictionary->names, name);
    dictionary->is_sorted = false;
}

void dictionary_free(Dictionary *dictionary) {
    arrfree(dictionary->names);
}
