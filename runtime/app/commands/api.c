#include "app/commands/commands.h"

#include "app/reference/quirks_page.h"
#include "app/reference/reference.h"
#include "base/terminal.h"
#include "platform/os.h"
#include "script/api/registry.h"
#include "testing/test_api.h"

// Empties `page`.
static bool write_page(const char *folder, const char *name, Buffer *page, Error *error) {
    char *path = mem_format("%s/%s.md", folder, name);
    bool written = os_write_file(path, page->data, page->length, error);
    mem_free(path);
    buffer_free(page);
    return written;
}

static bool read_example(const char *folder, const char *name, Buffer *code, Error *error) {
    char *path = mem_format("%s/%s.lua", folder, name);
    bool ok = os_read_file(path, code, error);
    mem_free(path);
    return ok;
}

// `examples` is a folder, or NULL.
static bool write_api_page(const char *folder, const ApiClass *owner, const char *examples, Error *error) {
    Buffer example = {0}, page = {0};
    bool ok = !examples || read_example(examples, owner->name, &example, error);
    if (ok) reference_page(owner, example.data, &page);
    buffer_free(&example);
    return ok && write_page(folder, owner->name, &page, error);
}

static bool write_manual(const char *folder, const char *examples, Error *error) {
    if (!os_make_folder(folder, error)) return false;
    for (int i = 0; api_owner(i); i++)
        if (!write_api_page(folder, api_owner(i), examples, error)) return false;
    Buffer page = {0};
    quirks_page(&page);
    if (!write_page(folder, "quirks", &page, error)) return false;
    reference_index(&page);
    return write_page(folder, "README", &page, error);
}

static ExitStatus api_main(const Arguments *arguments) {
    const char *folder = arguments_text(arguments, "--manual"),
               *examples = arguments_text(arguments, "--examples");
    Error error = {0};
    if (folder)
        return write_manual(folder, examples, &error) ? EXIT_DONE : print_problem(&error, EXIT_MOD_FAILED);
    Buffer definitions = {0};
    if (arguments_have(arguments, "--tests"))
        test_api_definitions(&definitions);
    else
        reference_definitions(&definitions);
    fputs(definitions.data, stdout);
    buffer_free(&definitions);
    return EXIT_DONE;
}

static const Option options[] = {
    {"--manual", "DIR", "write the manual there instead, in Markdown"},
    {"--examples", "DIR", "with --manual: show DIR/NAME.lua on the page NAME"},
    {"--tests", NULL, "print the definitions for a mod's tests instead"},
    {0},
};

const Command api_command = {
    .name = "api",
    .operands = "",
    .summary = "Print the mod API's definitions for lua-language-server.",
    .options = {options},
    .main = api_main,
};
