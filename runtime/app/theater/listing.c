#include "app/theater/listing.h"

#include "base/terminal.h"
#include "base/words.h"

enum { PATH_COLUMNS = 44 };

double listing_seconds(const cJSON *list) {
    double seconds = 0;
    FOR_EACH_ITEM (item, list) seconds += field_number(item, "seconds");
    return seconds;
}

static void add_path(Buffer *line, const cJSON *entry) {
    FOR_EACH_ITEM (title, field(entry, "path")) {
        if (cJSON_IsString(title)) buffer_format(line, "%s%s", title->valuestring, title->next ? " > " : "");
    }
}

static void add_parts(Buffer *line, const cJSON *parts) {
    int frames = 0;
    FOR_EACH_ITEM (part, parts) {
        buffer_format(line, "%s%s", field_text(part, "name"), part->next ? ", " : "");
        frames += cJSON_GetArraySize(field(part, "frames"));
    }
    if (frames == 0)
        buffer_add(line, " (missing)");
    else
        buffer_format(line, " (%d frame%s, %.2f s)", frames, plural(frames), listing_seconds(parts));
}

static void print_entry(const cJSON *entry) {
    Buffer path = {0}, what = {0};
    add_path(&path, entry);
    if (field(entry, "cutscene"))
        buffer_format(&what, "%s (cutscene)", field_text(entry, "cutscene"));
    else
        add_parts(&what, field(entry, "parts"));
    print_line(stdout, "%-*s  %s", PATH_COLUMNS, buffer_text(&path), what.data);
    buffer_free(&path);
    buffer_free(&what);
}

void listing_print(const cJSON *listing) {
    const cJSON *entries = field(listing, "entries");
    FOR_EACH_ITEM (entry, entries) print_entry(entry);
    if (cJSON_GetArraySize(entries) == 0) print_line(stderr, "The mod has no animations or cutscenes.");
}

bool listing_check(const cJSON *listing) {
    bool is_complete = true;
    FOR_EACH_ITEM (entry, field(listing, "entries")) {
        if (!field(entry, "missing")) continue;
        Buffer path = {0};
        add_path(&path, entry);
        print_line(stderr, "warning: %s: %s", buffer_text(&path), field_text(entry, "missing"));
        buffer_free(&path);
        is_complete = false;
    }
    return is_complete;
}
