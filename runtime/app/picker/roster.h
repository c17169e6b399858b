// A list of names that typing narrows down, apart from how it is drawn. Start from `Roster roster = {0};`.
#pragma once

#include "base/buffer.h"

typedef struct RosterItem {
    char *name;
    char *folded;    // for searching
    const char *tag; // a word beside the name, or NULL
    bool is_broken;
} RosterItem;

typedef struct Roster {
    RosterItem *items; // these two are stb_ds arrays
    int *matches;      // the items that are listed
    int cursor;        // among the matches
    Buffer search;
} Roster;

enum { NO_ITEM = -1 };

// The name is copied, and the tag borrowed.
void roster_add(Roster *roster, const char *name, const char *tag, bool is_broken);
// The search stays.
void roster_clear(Roster *roster);
void roster_free(Roster *roster);

// The item under the cursor, or NO_ITEM.
int roster_chosen(const Roster *roster);
// Does nothing unless the item is listed.
void roster_choose(Roster *roster, int item);

// A name matches if it has each word of the search, whatever the case and accents. After typing, the cursor
// is on the first name that begins with the search; after erasing, it stays on its name.
void roster_type(Roster *roster, const char *text);
void roster_erase_character(Roster *roster);
void roster_erase_search(Roster *roster);
