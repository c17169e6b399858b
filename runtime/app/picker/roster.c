#include "app/picker/roster.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "base/words.h"

#include <utf8proc.h>

enum { LONGEST_SEARCH = 80 };

static char *normalised(const char *text, utf8proc_option_t options) {
    uint8_t *result = NULL;
    bool ok =
        utf8proc_map((const uint8_t *)text, 0, &result, options | UTF8PROC_NULLTERM | UTF8PROC_COMPOSE) >= 0;
    return ok ? (char *)result : utf8_repaired(text, strlen(text));
}

static char *folded(const char *text) {
    return normalised(text, UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK | UTF8PROC_COMPAT);
}

static bool has_all_words(const char *name, const char *search) {
    bool has_all = true;
    for (; has_all && *search; search += strspn(search, " ")) {
        char *word = mem_substring(search, strcspn(search, " "));
        has_all = strstr(name, word) != NULL;
        search += strlen(word);
        free(word);
    }
    return has_all;
}

void roster_add(Roster *roster, const char *name, const char *tag, bool is_broken) {
    char *search = folded(buffer_text(&roster->search));
    RosterItem item = {normalised(name, 0), folded(name), tag, is_broken};
    if (has_all_words(item.folded, search)) arrput(roster->matches, (int)arrlen(roster->items));
    arrput(roster->items, item);
    free(search);
}

void roster_clear(Roster *roster) {
    FOR_EACH (item, roster->items) {
        free(item->name);
        free(item->folded);
    }
    arrfree(roster->items);
    arrfree(roster->matches);
    roster->cursor = 0;
}

void roster_free(Roster *roster) {
    roster_clear(roster);
    buffer_free(&roster->search);
}

int roster_chosen(const Roster *roster) {
    return roster->cursor < arrlen(roster->matches) ? roster->matches[roster->cursor] : NO_ITEM;
}

void roster_choose(Roster *roster, int item) {
    for (int i = 0; i < arrlen(roster->matches); i++)
        if (roster->matches[i] == item) roster->cursor = i;
}

static void find_matches(Roster *roster) {
    char *search = folded(buffer_text(&roster->search));
    int best = NO_ITEM;
    arrclear(roster->matches);
    for (int i = 0; i < arrlen(roster->items); i++) {
        const char *name = roster->items[i].folded;
        if (has_all_words(name, search)) arrput(roster->matches, i);
        if (best == NO_ITEM && starts_with(name, search)) best = i;
    }
    roster->cursor = 0;
    roster_choose(roster, best);
    free(search);
}

void roster_type(Roster *roster, const char *text) {
    if (roster->search.length >= LONGEST_SEARCH) return;
    buffer_add(&roster->search, text);
    find_matches(roster);
}

static void shorten_search(Roster *roster, size_t length) {
    int chosen = roster_chosen(roster);
    buffer_truncate(&roster->search, length);
    find_matches(roster);
    roster_choose(roster, chosen);
}

void roster_erase_character(Roster *roster) {
    if (roster->search.length == 0) return;
    size_t length = roster->search.length - 1;
    while (length > 0 && utf8_continues(roster->search.data[length])) length--;
    shorten_search(roster, length);
}

void roster_erase_search(Roster *roster) {
    if (roster->search.length > 0) shorten_search(roster, 0);
}
