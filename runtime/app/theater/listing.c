#include "app/theater/listing.h"

#include "app/cli/output.h"
#include "base/words.h"

enum { PATH_COLUMNS = 44 };

const char *listing_text(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(listing_field(object, name));
    return text ? text : "";
}

double listing_seconds(const cJSON *list) {
    double seconds = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        const cJSON *number = listing_field(item, "seconds");
        if (cJSON_IsNumber(number)) seconds += number->valuedouble;
    }
    return seconds;
}

static void add_path(Buffer *line, const cJSON *entry) {
    const cJSON *title;
    cJSON_ArrayForEach(title, listing_field(entry, "path")) {
        if (cJSON_IsString(title)) buffer_format(line, "%s%s", title->valuestring, title->next ? " > " : "");
    }
}

static void add_parts(Buffer *line, const cJSON *parts) {
    int frames = 0;
    const cJSON *part;
    cJSON_ArrayForEach(part, parts) {
        buffer_format(line, "%s%s", listing_text(part, "name"), part->next ? ", " : "");
        frames += cJSON_GetArraySize(listing_field(part, "frames"));
    }
    if (frames == 0)
        buffer_add(line, " (missing)");
    else
        buffer_format(line, " (%d frame%s, %.2f s)", frames, plural(frames), listing_seconds(parts));
}

static void print_entry(const cJSON *entry) {
    Buffer path = {0}, what = {0};
    add_path(&path, entry);
    if (listing_field(entry, "cutscene"))
        buffer_format(&what, "%s (cutscene)", listing_text(entry, "cutscene"));
    else
        add_parts(&what, listing_field(entry, "parts"));
    print_line(stdout, "%-*s  %s", PATH_COLUMNS, buffer_text(&path), what.data);
    buffer_free(&path);
    buffer_free(&what);
}

void listing_print(const cJSON *listing) {
    const cJSON *entries = listing_field(listing, "entries"), *entry;
    cJSON_ArrayForEach(entry, entries) print_entry(entry);
    if (cJSON_GetArraySize(entries) == 0) print_line(stderr, "The mod has no animations or cutscenes.");
}

bool listing_check(const cJSON *listing) {
    bool is_complete = true;
    const cJSON *entry;
    cJSON_ArrayForEach(entry, listing_field(listing, "entries")) {
        if (!listing_field(entry, "missing")) continue;
        Buffer path = {0};
        add_path(&path, entry);
        print_line(stderr, "warning: %s: %s", buffer_text(&path), listing_text(entry, "missing"));
        buffer_free(&path);
        is_complete = false;
    }
    return is_complete;
}
