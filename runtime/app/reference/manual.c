#include "app/reference/reference.h"

#include "script/api/registry.h"

static const char *const headings[] = {
    [API_KIND_METHOD] = "Functions", [API_KIND_PROPERTY] = "Properties", [API_KIND_INDEXER] = "Brackets",
    [API_KIND_HANDLER] = "Handlers", [API_KIND_CONSTANT] = "Constants",  [API_KIND_VARIABLE] = "Variables",
    [API_KIND_EVENT] = "Events",     [API_KIND_COMMAND] = "Commands",
};

static void add_cell(Buffer *out, const char *text) {
    for (; *text; text++) {
        if (*text == '|') buffer_add_char(out, '\\');
        buffer_add_char(out, *text);
    }
}

static void add_usage(Buffer *out, const ApiMember *member) {
    if (member->kind != API_KIND_COMMAND) buffer_add(out, member->name);
    if (member->kind != API_KIND_COMMAND && member->type[0] != '(') buffer_add(out, ": ");
    add_cell(out, member->type);
}

static void add_notes(Buffer *out, const ApiMember *member) {
    if (member->kind == API_KIND_PROPERTY && !member->set && !(member->flags & API_IN_LUA))
        buffer_add(out, " Read-only.");
    if (member->flags & API_OUTLIVES) buffer_add(out, " †");
    if (member->flags & API_SINCE_066) buffer_add(out, " Not in the `cyf-0.6.5` profile.");
    if (member->flags & API_UNTIL_065) buffer_add(out, " Only in the `cyf-0.6.5` profile.");
    if (member->flags & API_AFTER_TOP_LEVEL)
        buffer_add(out, " The encounter has it only after its top level.");
}

static void add_section(Buffer *out, const ApiClass *owner, ApiKind kind) {
    bool has_heading = false;
    for (ApiCursor at = {.class = owner}; api_next(&at);) {
        if (at.member->kind != kind) continue;
        if (!has_heading) buffer_format(out, "\n## %s\n\n| Name | Meaning |\n|---|---|\n", headings[kind]);
        has_heading = true;
        buffer_add(out, "| `");
        add_usage(out, at.member);
        buffer_add(out, "` | ");
        add_cell(out, at.member->doc);
        add_notes(out, at.member);
        buffer_add(out, " |\n");
    }
}

void reference_page(const ApiClass *owner, const char *example, Buffer *out) {
    buffer_format(out, "# %s\n\n%s\n", owner->name, owner->doc);
    if (example) buffer_format(out, "\n## Example\n\n```lua\n%s```\n", example);
    for (ApiKind kind = 0; kind < COUNT_OF(headings); kind++) add_section(out, owner, kind);
    if (strstr(out->data, "†")) buffer_add(out, "\n† Still works once the object has been removed.\n");
}

void reference_index(Buffer *out) {
    buffer_add(out,
               "# The mod API\n\n"
               "`./build.sh docs` generates these pages from the declarations in `runtime/script/api/`.\n"
               "Each begins with an example from `docs/examples/`, which the tests run.\n\n"
               "| Page | About |\n|---|---|\n");
    for (int i = 0; api_owner(i); i++)
        buffer_format(out, "| [%s](%s.md) | %s |\n", api_owner(i)->name, api_owner(i)->name,
                      api_owner(i)->doc);
    buffer_add(
        out, "\n## Types\n\n"
             "| Type | Takes |\n|---|---|\n"
             "| `number`, `float`, `integer` | A number: as it is, rounded to 32 bits, or truncated. |\n"
             "| `string` | A string. Numbers, booleans and objects are turned into text. |\n"
             "| `id` | A string that is used as a name, so it cannot be very long. |\n"
             "| `image`, `sound`, `music`, `voice`, `font`, `bubble`, `state`, `monster`, `wave` | A string "
             "that names one. |\n"
             "| `color` | `{r, g, b}` or `{r, g, b, a}`. |\n"
             "| `T[]` | A list, read up to its first nil. |\n"
             "| `T?`, `A\\|B` | T or nil; either. |\n\n"
             "Extra arguments are dropped. `object.Name()` and `object:Name()` are the same call, and "
             "`moveTo` and\n"
             "`move_to` both find `MoveTo`. Reading or writing a member that does not exist is an error.\n");
}
