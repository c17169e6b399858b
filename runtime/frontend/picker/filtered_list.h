// A list of names that typing narrows down, apart from how it is drawn.
// Start from `FilteredList list = {0};`.
#pragma once

#include "base/buffer.h"

typedef struct FilteredListItem {
    char *name;
    char *folded;    // for searching
    const char *tag; // a word beside the name, or NULL
    bool is_broken;
} FilteredListItem;

typedef struct FilteredList {
    FilteredListItem *items; // these two are stb_ds arrays
    int *matches;            // the items that are listed
    int cursor;              // among the matches
    Buffer search;
} FilteredList;

enum { NO_ITEM = -1 };

// The name is copied, and the tag borrowed.
void filtered_list_add(FilteredList *list, const char *name, const char *tag, bool is_broken);
// The search stays.
void filtered_list_clear(FilteredList *list);
void filtered_list_free(FilteredList *list);

// The item under the cursor, or NO_ITEM.
int filtered_list_chosen(const FilteredList *list);
// Does nothing unless the item is listed.
void filtered_list_choose(FilteredList *list, int item);

// A name matches if it has each word of the search, whatever the case and accents. After typing, the cursor
// is on the first name that begins with the search; after erasing, it stays on its name.
void filtered_list_type(FilteredList *list, const char *text);
void filtered_list_erase_character(FilteredList *list);
void filtered_list_erase_search(FilteredList *list);
