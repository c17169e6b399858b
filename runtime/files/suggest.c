#include "files/suggest.h"

#include "base/containers.h"
#include "base/nearest.h"

typedef struct Suggestion {
    Tree *tree;
    const char *const *extensions;
    Nearest nearest;
    Buffer candidate; // the folders entered so far
} Suggestion;

// 0 if the name has none of the extensions.
static size_t stem_length(const char *name, const char *const *extensions) {
    for (; *extensions; extensions++)
        if (path_has_extension(name, *extensions)) return strlen(name) - strlen(*extensions);
    return 0;
}

// A lower bound of the edit distance that costs far less: the letters that one has more of than the other.
static int fewest_edits(const char *a, const char *b) {
    enum { KINDS = 32 }; // which also puts the two cases of a letter together
    int surplus[KINDS] = {0}, in_a = 0, in_b = 0;
    for (; *a; a++, in_a++) surplus[*a & (KINDS - 1)]++;
    for (; *b; b++) {
        if (surplus[*b & (KINDS - 1)]-- > 0)
            in_a--;
        else
            in_b++;
    }
    return max_int(in_a, in_b);
}

static void offer(Nearest *nearest, const char *candidate) {
    if (!nearest->best[0] || fewest_edits(nearest->wanted, candidate) < nearest->distance)
        nearest_offer(nearest, candidate);
}

// Mods probe for files by the thousand, so in a huge folder only the names that sort nearby are tried.
static void offer_files(Suggestion *suggestion, Entry *folder, const char *name) {
    enum { MOST_TRIED = 500 };
    size_t start = suggestion->candidate.length;
    Entry **children = tree_children(suggestion->tree, folder);
    int count = min_int((int)arrlen(children), MOST_TRIED);
    int place = (int)tree_place(suggestion->tree, folder, name, strlen(name));
    int first = clamp_int(place - count / 2, 0, (int)arrlen(children) - count);
    for (int i = first; i < first + count; i++) {
        const Entry *child = children[i];
        size_t length = entry_is(child, PATH_FILE) ? stem_length(child->name, suggestion->extensions) : 0;
        if (length == 0) continue;
        buffer_append(&suggestion->candidate, child->name, length);
        offer(&suggestion->nearest, suggestion->candidate.data);
        buffer_truncate(&suggestion->candidate, start);
    }
}

static Entry *nearest_folder(Tree *tree, Entry *parent, const char *name, size_t length) {
    char *wanted = mem_substring(name, length);
    Nearest nearest = {.wanted = wanted};
    FOR_EACH (child, parent->children)
        if (entry_is(*child, PATH_FOLDER)) offer(&nearest, (*child)->name);
    mem_free(wanted);
    return tree_child(tree, parent, nearest.best, strlen(nearest.best));
}

// Files are offered where the path ends, and wherever it first goes wrong.
static void follow(Suggestion *suggestion, Entry *folder, const char *rest) {
    buffer_truncate(&suggestion->candidate, 0);
    while (entry_is(folder, PATH_FOLDER)) {
        size_t length = strcspn(rest, "/");
        Entry *next = rest[length] ? tree_child(suggestion->tree, folder, rest, length) : NULL;
        if (!entry_is(next, PATH_FOLDER)) {
            offer_files(suggestion, folder, rest);
            next = rest[length] ? nearest_folder(suggestion->tree, folder, rest, length) : NULL;
        }
        if (!next) return;
        buffer_format(&suggestion->candidate, "%s/", next->name);
        folder = next;
        rest += length + 1;
    }
}

// The file may well be there, under a name that was read in the wrong encoding.
static bool blames_encoding(const Entry *place, const char *wanted, Error *error) {
    const Volume *volume = place && place->sources ? place->sources->volume : NULL;
    if (!volume || !volume_legacy_name(volume) || utf8_is_ascii(wanted, strlen(wanted))) return false;
    error_append(error,
                 ". The names in %s are in a legacy code page, not in Unicode: choose its encoding under "
                 "Manage, or with --name-encoding",
                 path_name(volume_real_path(volume)));
    return true;
}

void suggest_file(Tree *tree, Entry *const *places, size_t place_count, const char *wanted,
                  const char *const *extensions, Error *error) {
    for (size_t i = 0; i < place_count; i++)
        if (blames_encoding(places[i], wanted, error)) return;
    ViewPath path;
    if (!path_resolve(&path, "", wanted) || !path.text[0]) return;
    size_t stem = stem_length(path.text, extensions);
    if (stem > 0) path.text[stem] = '\0';
    Suggestion suggestion = {tree, extensions, {.wanted = path.text + 1}, {0}};
    for (size_t i = 0; i < place_count; i++) follow(&suggestion, places[i], path.text + 1);
    nearest_suggest(&suggestion.nearest, error);
    buffer_free(&suggestion.candidate);
}
