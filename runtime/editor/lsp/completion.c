// The names of files and of text commands. Lua's own names are lua-language-server's business.
#include "base/containers.h"
#include "base/json.h"
#include "base/words.h"
#include "editor/lsp/features.h"
#include "editor/lsp/positions.h"
#include "files/path.h"
#include "script/api/registry.h"

enum { ITEM_KEYWORD = 14, ITEM_FILE = 17 };

typedef struct Offers {
    cJSON *items;
    cJSON *range; // of the text that an item replaces
} Offers;

static cJSON *offer(const Offers *offers, const char *label, const char *typed, int kind,
                    const char *detail) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToObject(item, "label", json_text(label));
    cJSON_AddNumberToObject(item, "kind", kind);
    cJSON_AddStringToObject(item, "detail", detail);
    cJSON *edit = cJSON_AddObjectToObject(item, "textEdit");
    cJSON_AddItemToObject(edit, "range", cJSON_Duplicate(offers->range, true));
    cJSON_AddItemToObject(edit, "newText", json_text(typed));
    cJSON_AddItemToArray(offers->items, item);
    return item;
}

// The table also has the tags, such as skipover, which cannot start a command.
static void offer_commands(const Offers *offers) {
    for (ApiCursor at = {.class = api_text_commands()}; api_next(&at);) {
        const ApiMember *command = at.member;
        if (!starts_with(command->type + 1, command->name)) continue;
        cJSON *item = offer(offers, command->name, command->name, ITEM_KEYWORD, command->type);
        cJSON_AddStringToObject(item, "documentation", command->doc);
    }
}

// A module's folders are separated as the author has begun to, and ours always by dots.
static void offer_name(const Offers *offers, const Mention *mention, const char *path) {
    char *name = mem_string(path);
    bool has_dots =
        mention->type->lookup == LOOKUP_MODULE &&
        (memchr(mention->name.start, '.', (size_t)mention->name.length) || path_after(name, "understudy"));
    Buffer typed = {0};
    for (char *at = name; *at; at++) {
        if (*at == '/' && has_dots) *at = '.';
        if (*at == mention->quote) buffer_add_char(&typed, '\\');
        buffer_add_char(&typed, *at);
    }
    offer(offers, name, buffer_text(&typed), ITEM_FILE, mention->type->noun);
    buffer_free(&typed);
    mem_free(name);
}

static void offer_files(const Offers *offers, const Mention *mention, Files *files) {
    Slice folder = mention->folder;
    while (folder.length > 0 && folder.start[folder.length - 1] == '/') folder.length--;
    char *prefix = folder.length > 0 ? mem_substring(folder.start, (size_t)folder.length) : NULL;
    char **names = name_type_list(mention->type, files);
    arrsort(names, strings_compare);
    const char *previous = "";
    FOR_EACH (name, names) {
        if (strcmp(*name, previous) == 0) continue;
        previous = *name;
        const char *inside = prefix ? path_after(*name, prefix) : *name;
        if (inside) offer_name(offers, mention, inside);
    }
    strings_free(names);
    mem_free(prefix);
}

cJSON *answer_completion(Query *query) {
    Mention *mention = &query->mention;
    if (mention->kind == MENTION_STRING) mention->type = guess_name_type(query->files, mention->neighbour);
    if (!mention->type && mention->kind != MENTION_COMMAND) return NULL;
    const char *start = mention->name.start;
    Offers offers = {cJSON_CreateArray(),
                     range_in_text(query->document->text, start, start + mention->name.length)};
    if (mention->type)
        offer_files(&offers, mention, query->files);
    else
        offer_commands(&offers);
    cJSON_Delete(offers.range);
    return offers.items;
}
