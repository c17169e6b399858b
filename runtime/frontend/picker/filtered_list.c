#include "frontend/picker/filtered_list.h"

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
        mem_free(word);
    }
    return has_all;
}

void filtered_list_add(FilteredList *filtered_list, const char *name, const char *tag, bool is_broken) {
    char *search = folded(buffer_text(&filtered_list->search));
    FilteredListItem item = {normalised(name, 0), folded(name), tag, is_broken};
    if (has_all_words(item.folded, search)) arrput(filtered_list->matches, (int)arrlen(filtered_list->items));
    arrput(filtered_list->items, item);
    mem_free(search);
}

void filtered_list_clear(FilteredList *filtered_list) {
    FOR_EACH (item, filtered_list->items) {
        mem_free(item->name);
        mem_free(item->folded);
    }
    arrfree(filtered_list->items);
    arrfree(filtered_list->matches);
    filtered_list->cursor = 0;
}

void filtered_list_free(FilteredList *filtered_list) {
    filtered_list_clear(filtered_list);
    buffer_free(&filtered_list->search);
}

int filtered_list_chosen(const FilteredList *filtered_list) {
    return filtered_list->cursor < arrlen(filtered_list->matches)
               ? filtered_list->matches[filtered_list->cursor]
               : NO_ITEM;
}

void filtered_list_choose(FilteredList *filtered_list, int item) {
    for (int i = 0; i < arrlen(filtered_list->matches); i++)
        if (filtered_list->matches[i] == item) filtered_list->cursor = i;
}

static void find_matches(FilteredList *filtered_list) {
    char *search = folded(buffer_text(&filtered_list->search));
    int best = NO_ITEM;
    arrclear(filtered_list->matches);
    for (int i = 0; i < arrlen(filtered_list->items); i++) {
        const char *name = filtered_list->items[i].folded;
        if (has_all_words(name, search)) arrput(filtered_list->matches, i);
        if (best == NO_ITEM && starts_with(name, search)) best = i;
    }
    filtered_list->cursor = 0;
    filtered_list_choose(filtered_list, best);
    mem_free(search);
}

void filtered_list_type(FilteredList *filtered_list, const char *text) {
    if (filtered_list->search.length >= LONGEST_SEARCH) return;
    buffer_add(&filtered_list->search, text);
    find_matches(filtered_list);
}

static void shorten_search(FilteredList *filtered_list, size_t length) {
    int chosen = filtered_list_chosen(filtered_list);
    buffer_truncate(&filtered_list->search, length);
    find_matches(filtered_list);
    filtered_list_choose(filtered_list, chosen);
}

void filtered_list_erase_character(FilteredList *filtered_list) {
    if (filtered_list->search.length == 0) return;
    size_t length = filtered_list->search.length - 1;
    while (length > 0 && utf8_continues(filtered_list->search.data[length])) length--;
    shorten_search(filtered_list, length);
}

void filtered_list_erase_search(FilteredList *filtered_list) {
    if (filtered_list->search.length > 0) shorten_search(filtered_list, 0);
}
