#include "files/manifest.h"

#include "base/containers.h"
#include "base/json.h"
#include "base/nearest.h"
#include "base/utf8.h"

enum { MANIFEST_VERSION = 1 };

typedef struct Reader {
    const char *text;
    const cJSON *json;
    Error *error;
} Reader;

static int line_at(const char *text, const char *place) {
    int line = 1;
    while (text < place) line += *text++ == '\n';
    return line;
}

// cJSON keeps no places, so the field's name is looked for in the text. NULL if it is not found.
static const char *find_field(const char *text, const char *name) {
    char *quoted = mem_format("\"%s\"", name);
    for (; (text = strstr(text, quoted)); text++) {
        const char *after = text + strlen(quoted);
        if (after[strspn(after, " \t\n")] == ':') break;
    }
    mem_free(quoted);
    return text;
}

static bool blame_field(const Reader *reader, const char *name, Error *error) {
    const char *place = find_field(reader->text, name);
    error_blame(error, MANIFEST_NAME);
    error->line = place ? line_at(reader->text, place) : 0;
    return false;
}

static bool refuse_value(const Reader *reader, const char *name, const char *wanted) {
    char *value = cJSON_PrintUnformatted(field(reader->json, name));
    error_set(reader->error, "\"%s\" must be %s, not %s", name, wanted, value);
    cJSON_free(value);
    return blame_field(reader, name, reader->error);
}

static bool check_version(const Reader *reader) {
    double version = field_number(reader->json, "version");
    if (!field(reader->json, "version") || version == MANIFEST_VERSION) return true;
    refuse_value(reader, "version", "1");
    return version > MANIFEST_VERSION && error_append(reader->error, "; the mod may need a newer Understudy");
}

static bool read_text(const Reader *reader, const char *name, char **out) {
    const cJSON *value = field(reader->json, name);
    if (!value || cJSON_IsNull(value)) return true;
    if (!cJSON_IsString(value)) return refuse_value(reader, name, "a text in double quotes");
    if (value->valuestring[0]) *out = mem_string(value->valuestring);
    return true;
}

static bool read_profile(const Reader *reader, Manifest *manifest) {
    char *name = NULL;
    if (!read_text(reader, "compat", &name)) return false;
    manifest->has_profile = name && strcmp(name, "auto") != 0;
    bool is_known = !manifest->has_profile || profile_from_name(name, &manifest->profile, NULL);
    mem_free(name);
    return is_known || refuse_value(reader, "compat", "\"auto\", \"cyf\", \"cyf-0.6.5\" or \"unitale\"");
}

static bool read_encounter(const Reader *reader, Files *files, Manifest *manifest) {
    char *wanted = NULL;
    if (!read_text(reader, "encounter", &wanted)) return false;
    if (!wanted) return true;
    char **names = files_encounters(files);
    const char *found = find_encounter_name(names, wanted);
    if (found) {
        manifest->encounter = mem_string(found);
    } else {
        Nearest nearest = {.wanted = wanted};
        FOR_EACH (name, names) nearest_offer(&nearest, *name);
        refuse_value(reader, "encounter", "a script in Lua/Encounters");
        nearest_suggest(&nearest, reader->error);
    }
    strings_free(names);
    mem_free(wanted);
    return manifest->encounter != NULL;
}

// One warning names them all, at the line of the first.
static void warn_of_ignored_fields(const Reader *reader, Error *warning) {
    static const char *const known[] = {"version", "title", "author", "description", "compat", "encounter"};
    FOR_EACH_ITEM (item, reader->json) {
        Nearest nearest = {.wanted = item->string};
        for (size_t i = 0; i < COUNT_OF(known); i++) nearest_offer(&nearest, known[i]);
        bool is_known = strcmp(nearest.best, item->string) == 0, is_first = !error_is_set(warning);
        if (is_known && field(reader->json, item->string) == item) continue;
        error_append(warning, "%sthe field \"%s\" %s", is_first ? "" : "; ", item->string,
                     is_known ? "is there twice, and only the first counts" : "means nothing");
        if (!is_known) nearest_suggest(&nearest, warning);
        if (is_first) blame_field(reader, item->string, warning);
    }
}

static bool read_fields(const Reader *reader, Files *files, Manifest *manifest) {
    if (!cJSON_IsObject(reader->json))
        return error_at(reader->error, MANIFEST_NAME, 1, "the file must hold fields between { and }");
    warn_of_ignored_fields(reader, &manifest->warning);
    return check_version(reader) && read_text(reader, "title", &manifest->title) &&
           read_text(reader, "author", &manifest->author) &&
           read_text(reader, "description", &manifest->description) && read_profile(reader, manifest) &&
           read_encounter(reader, files, manifest);
}

static bool parse(const char *text, Files *files, Manifest *manifest, Error *error) {
    const char *end = text;
    cJSON *json = cJSON_ParseWithOpts(text, &end, true);
    if (!json)
        return error_at(error, MANIFEST_NAME, line_at(text, end),
                        "this is not valid JSON; look for a missing or spare comma, quote or brace");
    bool ok = read_fields(&(Reader){text, json, error}, files, manifest);
    cJSON_Delete(json);
    return ok;
}

bool manifest_read(Files *files, Manifest *manifest, Error *error) {
    *manifest = (Manifest){0};
    const File *file = files_find(files, MANIFEST_NAME);
    if (!file) return true;
    Error ignored;
    Buffer text = {0};
    bool ok = files_read_text(files, file, &text, error) &&
              parse(buffer_text(&text), files, manifest, error ? error : &ignored);
    buffer_free(&text);
    if (!ok) manifest_free(manifest);
    return ok;
}

void manifest_free(Manifest *manifest) {
    mem_free(manifest->title);
    mem_free(manifest->author);
    mem_free(manifest->description);
    mem_free(manifest->encounter);
    *manifest = (Manifest){0};
}

void manifest_write_new(const char *title, Buffer *out) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", MANIFEST_VERSION);
    cJSON_AddItemToObject(json, "title", json_text(title));
    cJSON_AddStringToObject(json, "author", "");
    cJSON_AddStringToObject(json, "description", "");
    cJSON_AddStringToObject(json, "compat", profile_name(PROFILE_CYF));
    char *text = cJSON_Print(json);
    buffer_format(out, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(json);
}

const char *find_encounter_name(char *const *names, const char *wanted) {
    const char *found = NULL;
    FOR_EACH (name, names) {
        if (strcmp(*name, wanted) == 0) return *name;
        char *file = mem_format("%s.lua", *name);
        if (utf8_equal_ignoring_case(*name, wanted) || utf8_equal_ignoring_case(file, wanted)) found = *name;
        mem_free(file);
    }
    return found;
}
