// A library is used if any string in a script names it, so `pcall(require, name)` counts too.
#include "app/pack/libraries.h"

#include "base/containers.h"
#include "base/words.h"
#include "check/script_walk.h"
#include "files/names.h"
#include "files/path.h"
#include "platform/os.h"
#include "session/installation.h"

#define LIBRARIES "Lua/Libraries/"
#define LICENCE LIBRARIES "understudy/LICENSE.txt"

typedef struct Search {
    Files *files;
    char **unused, **used; // libraries, as "understudy/anim"
    const File **fonts;    // the sheets and XML files of those that CYF lacks
} Search;

static char *with_separator(const char *name, char old, char new) {
    char *copy = mem_string(name);
    for (char *at = strchr(copy, old); at; at = strchr(at, old)) *at = new;
    return copy;
}

// The start of a name may become any that it begins: `"understudy." .. name`, or `"understudy.%s"`.
static void note_libraries(Search *search, const char *string, bool is_joined) {
    char *path = with_separator(string, '.', '/'), *format = strstr(path, "/%");
    if (format) format[1] = '\0';
    bool is_prefix = !path_name(path)[0] || (is_joined && strcmp(path, "understudy") == 0);
    for (ptrdiff_t i = arrlen(search->unused) - 1; i >= 0; i--) {
        char *name = search->unused[i];
        if (!(is_prefix ? starts_with(name, path) : utf8_equal_ignoring_case(name, path))) continue;
        arrput(search->used, name);
        arrdel(search->unused, i);
    }
    mem_free(path);
}

static void note_font_file(Search *search, const File *file) {
    if (!file || !path_after(file->path, "/Default")) return;
    FOR_EACH (noted, search->fonts)
        if (*noted == file) return;
    arrput(search->fonts, file);
}

// A font's name may be the whole string, or stand in a `[font:]` command.
static void note_fonts(Search *search, const char *string) {
    for (const char *at = string; (at = strstr(at, "understudy-")); at++) {
        char *name = mem_format("%.*s", (int)strcspn(at, "]"), at);
        note_font_file(search, files_find_asset(search->files, ASSET_FONT, name, NULL));
        note_font_file(search, files_find_asset(search->files, ASSET_FONT_SHEET, name, NULL));
        mem_free(name);
    }
}

static bool note_string(void *user, const Syntax *node, const Syntax *parent) {
    Search *search = user;
    if (node->kind != SYNTAX_STRING || !node->text[0]) return true;
    note_libraries(search, node->text, parent->kind == SYNTAX_CONCAT);
    note_fonts(search, node->text);
    return true;
}

// One that does not parse can load nothing.
static void search_script(Search *search, const File *script) {
    Limits limits = limits_default();
    script_walk(search->files, script, &limits, note_string, search);
}

static Search search_mod(Files *files) {
    Search search = {.files = files};
    files_add_library_names(files, &search.unused);
    const File **own = files_for_players(files);
    FOR_EACH (file, own)
        if (path_has_extension((*file)->short_path, ".lua")) search_script(&search, *file);
    arrfree(own);
    for (ptrdiff_t i = 0; i < arrlen(search.used); i++) // the list grows meanwhile
        search_script(&search, files_find_module(files, search.used[i], NULL));
    return search;
}

// From 0.6.6 to its LTS 2, CYF's `require` takes a dot for part of the file's name. Earlier and later
// releases take it for a folder.
static void add_dotted_alias(const ModZip *zip, const char *name) {
    char *dotted = with_separator(name, '/', '.'), *path = mem_format(LIBRARIES "%s.lua", dotted);
    char *text = mem_format("return require \"%s\" -- for Create Your Frisk 0.6.6 before LTS 3\n", name);
    if (!files_find(zip->files, path)) mod_zip_add(zip, path, text, strlen(text));
    mem_free(text);
    mem_free(path);
    mem_free(dotted);
}

static bool add_library(const ModZip *zip, const char *name, Error *error) {
    add_dotted_alias(zip, name);
    const File *file = files_find_module(zip->files, name, NULL);
    if (path_after(file->path, files_mod_folder(zip->files))) return true;
    char *path = mem_format(LIBRARIES "%s.lua", name);
    bool ok = mod_zip_copy(zip, file, path, error);
    mem_free(path);
    return ok;
}

static bool add_licence(const ModZip *zip, Error *error) {
    if (files_find(zip->files, LICENCE)) return true;
    char *path = installed_path("Licences/Understudy.txt");
    Buffer text = {0};
    bool was_read = os_read_file(path, &text, error);
    if (was_read) mod_zip_add(zip, LICENCE, buffer_text(&text), text.length);
    buffer_free(&text);
    mem_free(path);
    return was_read;
}

bool libraries_add_used(const ModZip *zip, Error *error) {
    Search search = search_mod(zip->files);
    bool ok = !(search.used || search.fonts) || add_licence(zip, error);
    FOR_EACH (name, search.used) ok = ok && add_library(zip, *name, error);
    FOR_EACH (font, search.fonts)
        ok = ok && mod_zip_copy(zip, *font, path_after((*font)->path, "/Default"), error);
    strings_free(search.unused);
    strings_free(search.used);
    arrfree(search.fonts);
    return ok;
}
