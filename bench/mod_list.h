// Other people's mods. MODS names a folder of them, or a file with a mod's path on each line, and after a tab
// the one encounter to run, if not all. Without it the example mods are used.
#pragma once

typedef struct ListedEncounter {
    char *mod, *encounter;
} ListedEncounter;

// An stb_ds array.
ListedEncounter *mod_list_read(void);
void mod_list_free(ListedEncounter *listed);
