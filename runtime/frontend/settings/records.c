#include "frontend/settings/records.h"

#include "base/context.h"
#include "base/terminal.h"
#include "files/path.h"

#define KEY_FORMAT "%s/%s/%s"

enum { SECONDS_PER_MINUTE = 60, LARGEST_FIGURE = 1000000000 };

bool records_load(Records *records, const char *folder, Error *error) {
    *records = (Records){.file.path = folder ? path_join(folder, "records.json") : NULL};
    records->file.store.ignores_case = true;
    return save_file_load(&records->file, error);
}

void records_close(Records *records) {
    save_file_free(&records->file);
}

// Whatever is not a count, in a file that was edited, counts as 0.
static int get_figure(Records *records, const char *mod_name, const char *encounter, const char *figure) {
    char *key = mem_format(KEY_FORMAT, mod_name, encounter, figure);
    Value value = store_get(&records->file.store, key);
    mem_free(key);
    bool is_count = value.type == VALUE_NUMBER && value.number > 0 && value.number <= LARGEST_FIGURE;
    return is_count ? (int)value.number : 0;
}

static void set_figure(Records *records, const char *mod_name, const char *encounter, const char *figure,
                       int number) {
    char *key = mem_format(KEY_FORMAT, mod_name, encounter, figure);
    store_set(&records->file.store, key, number < 0 ? value_nil() : value_number(number));
    mem_free(key);
}

Record records_get(Records *records, const char *mod_name, const char *encounter) {
    return (Record){get_figure(records, mod_name, encounter, "attempts"),
                    get_figure(records, mod_name, encounter, "clears"),
                    get_figure(records, mod_name, encounter, "fewest_hits"),
                    get_figure(records, mod_name, encounter, "fewest_frames")};
}

static void put(Records *records, const char *mod_name, const char *encounter, Record record) {
    set_figure(records, mod_name, encounter, "attempts", record.attempts ? record.attempts : -1);
    set_figure(records, mod_name, encounter, "clears", record.clears ? record.clears : -1);
    set_figure(records, mod_name, encounter, "fewest_hits", record.clears ? record.fewest_hits : -1);
    set_figure(records, mod_name, encounter, "fewest_frames", record.clears ? record.fewest_frames : -1);
    Error error;
    if (!save_file_flush(&records->file, &error)) print_line(stderr, "warning: %s", error.message);
}

// Another running copy may have added to it.
static Record get_afresh(Records *records, const char *mod_name, const char *encounter) {
    Error error;
    if (records->file.path && !save_file_load(&records->file, &error))
        print_line(stderr, "warning: %s", error.message);
    return records_get(records, mod_name, encounter);
}

void records_add_attempt(Records *records, const char *mod_name, const char *encounter) {
    Record record = get_afresh(records, mod_name, encounter);
    record.attempts++;
    put(records, mod_name, encounter, record);
}

void records_add_clear(Records *records, const char *mod_name, const char *encounter, int hits, int frames) {
    Record record = get_afresh(records, mod_name, encounter);
    record.fewest_hits = record.clears ? min_int(record.fewest_hits, hits) : hits;
    record.fewest_frames = record.clears ? min_int(record.fewest_frames, frames) : frames;
    record.clears++;
    put(records, mod_name, encounter, record);
}

void records_forget(Records *records, const char *mod_name, const char *encounter) {
    put(records, mod_name, encounter, (Record){0});
}

TimeText time_text(int frames, bool shows_hundredths) {
    TimeText time;
    int seconds = frames / FRAMES_PER_SECOND;
    int length = snprintf(time.text, sizeof time.text, "%d:%02d", seconds / SECONDS_PER_MINUTE,
                          seconds % SECONDS_PER_MINUTE);
    if (shows_hundredths)
        snprintf(time.text + length, sizeof time.text - (size_t)length, ".%02d",
                 frames % FRAMES_PER_SECOND * 100 / FRAMES_PER_SECOND);
    return time;
}
