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

void filtered_list_add(FilteredList *list, const char *name, const char *tag, bool is_broken) {
    char *search = folded(buffer_text(&list->search));
    FilteredListItem item = {normalised(name, 0), folded(name), tag, is_broken};
    if (has_all_words(item.folded, search)) arrput(list->matches, (int)arrlen(list->items));
    arrput(list->items, item);
    mem_free(search);
}

void filtered_list_clear(FilteredList *list) {
    FOR_EACH (item, list->items) {
        mem_free(item->name);
        mem_free(item->folded);
    }
    arrfree(list->items);
    arrfree(list->matches);
    list->cursor = 0;
}

void filtered_list_free(FilteredList *list) {
    filtered_list_clear(list);
    buffer_free(&list->search);
}

int filtered_list_chosen(const FilteredList *list) {
    return list->cursor < arrlen(list->matches) ? list->matches[list->cursor] : NO_ITEM;
}

void filtered_list_choose(FilteredList *list, int item) {
    for (int i = 0; i < arrlen(list->matches); i++)
        if (list->matches[i] == item) list->cursor = i;
}

static void find_matches(FilteredList *list) {
    char *search = folded(buffer_text(&list->search));
    int best = NO_ITEM;
    arrclear(list->matches);
    for (int i = 0; i < arrlen(list->items); i++) {
        const char *name = list->items[i].folded;
        if (has_all_words(name, search)) arrput(list->matches, i);
        if (best == NO_ITEM && starts_with(name, search)) best = i;
    }
    list->cursor = 0;
    filtered_list_choose(list, best);
    mem_free(search);
}

void filtered_list_type(FilteredList *list, const char *text) {
    if (list->search.length >= LONGEST_SEARCH) return;
    buffer_add(&list->search, text);
    find_matches(list);
}

static void shorten_search(FilteredList *list, size_t length) {
    int chosen = filtered_list_chosen(list);
    buffer_truncate(&list->search, length);
    find_matches(list);
    filtered_list_choose(list, chosen);
}

void filtered_list_erase_character(FilteredList *list) {
    if (list->search.length > 0) shorten_search(list, utf8_previous(list->search.data, list->search.length));
}

void filtered_list_erase_search(FilteredList *list) {
    if (list->search.length > 0) shorten_search(list, 0);
}
