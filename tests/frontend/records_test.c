#include "frontend/settings/records.h"

#include "platform/os.h"
#include "support/test.h"

static void assert_record(Records *records, const char *mod, const char *encounter, Record wanted) {
    Record record = records_get(records, mod, encounter);
    assert_memory_equal(&record, &wanted, sizeof record);
}

TEST(version_1_of_the_records_is_read) {
    Buffer text = {0};
    assert_true(os_read_file("tests/samples/records-version-1.json", &text, NULL));
    test_write("data/records.json", text.data);
    buffer_free(&text);
    Records records;
    assert_true(records_load(&records, test_path("data"), NULL));
    assert_record(&records, "MOTH", "rematch", (Record){12, 2, 3, 7530});
    assert_record(&records, "Wasp", "encounter", (Record){.attempts = 1});
    assert_string_equal(time_text(7530, true).text, "2:05.50");
    records_close(&records);
}

TEST(each_best_is_kept_by_itself_and_two_running_copies_add_up) {
    Records first, second;
    assert_true(records_load(&first, test_path("data"), NULL));
    assert_true(records_load(&second, test_path("data"), NULL));
    records_add_attempt(&first, "Moth", "e");
    records_add_attempt(&second, "Moth", "e");
    records_add_clear(&first, "Moth", "e", 0, 900);
    records_add_clear(&second, "Moth", "e", 5, 600);
    assert_record(&second, "Moth", "e", (Record){2, 2, 0, 600});
    records_forget(&second, "Moth", "e");
    assert_record(&second, "Moth", "e", (Record){0});
    records_close(&first);
    records_close(&second);
}
