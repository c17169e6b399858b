#include "base/json.h"
#include "support/test.h"

#include "base/containers.h"
#include "base/context.h"
#include "base/nearest.h"
#include "base/utf8.h"

TEST(a_retired_item_lasts_until_it_is_collected) {
    Pool pool = POOL_OF(int);
    Handle first, second;
    *(int *)pool_add(&pool, &first) = 7;
    pool_retire(&pool, first);
    pool_retire(&pool, first);
    assert_int_equal(*(int *)pool_get(&pool, first), 7);
    pool_collect(&pool);
    assert_int_equal(*(int *)pool_add(&pool, &second), 0);
    assert_int_equal(second.slot, first.slot);
    assert_null(pool_get(&pool, first));
    assert_null(pool_get(&pool, (Handle){0}));
    assert_int_equal(pool.count, 1);
    pool_free(&pool);
}

TEST(a_pool_reuses_slots_in_the_order_they_were_retired) {
    Pool pool = POOL_OF(int);
    Handle handles[3], again;
    for (int i = 0; i < 3; i++) pool_add(&pool, &handles[i]);
    const int order[] = {1, 2, 0};
    for (int i = 0; i < 3; i++) pool_retire(&pool, handles[order[i]]);
    pool_collect(&pool);
    for (int i = 0; i < 3; i++) {
        pool_add(&pool, &again);
        assert_int_equal(again.slot, handles[order[i]].slot);
    }
    pool_free(&pool);
}

TEST(a_region_rewinds_across_blocks) {
    Region region = {0};
    char *kept = region_string(&region, "kept");
    Region mark = region;
    void *next = region_alloc(&region, 8);
    region_alloc(&region, 1 << 20);
    region_rewind(&region, mark);
    assert_ptr_equal(region_alloc(&region, 8), next);
    assert_string_equal(kept, "kept");
    region_free(&region);
}

static void assert_decodes(const char *bytes, size_t length, const char *wanted) {
    Buffer text = {0};
    utf8_from_file(&text, bytes, length);
    assert_string_equal(buffer_text(&text), wanted);
    buffer_free(&text);
}

TEST(text_files_decode_however_they_were_saved) {
    assert_decodes("\xEF\xBB\xBFx", 4, "x");
    assert_decodes("\xFF\xFE\xE9\0\x3D\xD8\x00\xDE", 8, "é😀");
    assert_decodes("\xFE\xFF\0x", 4, "x");
    assert_decodes("caf\xE9!", 5, "caf\uFFFD!");
}

TEST(control_characters_never_reach_a_terminal) {
    Buffer text = {0};
    utf8_add_printable(&text, "\x1B[2J\xC2\x9B é\n");
    assert_string_equal(text.data, "\\x1B[2J\\x9B é\n");
    buffer_free(&text);
}

TEST(the_nearest_name_is_suggested) {
    Error error = {0};
    Nearest nearest = {.wanted = "bulet"};
    nearest_offer(&nearest, "moth");
    nearest_offer(&nearest, "Bullet");
    nearest_offer(&nearest, "bulletin");
    nearest_suggest(&nearest, &error);
    assert_contains(error.message, "\"Bullet\"");
}

TEST(a_warning_is_kept_once_and_is_an_error_when_strict) {
    Log log = {0};
    Error error = {0};
    assert_true(log_lenient(&log, &error, "no sound %d", 1));
    assert_true(log_lenient(&log, &error, "no sound %d", 1));
    assert_int_equal(arrlen(log.lines), 1);
    log.strict = true;
    assert_false(log_lenient(&log, &error, "no sound %d", 1));
    assert_string_equal(error.message, "no sound 1");
    log_free(&log);
}

TEST(limits_are_set_by_name) {
    Limits limits = limits_default();
    Error error = {0};
    assert_true(limits_parse(&limits, "memory=2M", &error));
    assert_false(limits_parse(&limits, "memory=2X", &error));
    assert_false(limits_parse(&limits, "mem=2", &error));
    assert_true(limit_allows(&limits, LIMIT_MEMORY, 2 << 20, "Lua", &error));
    assert_false(limit_allows(&limits, LIMIT_MEMORY, (2 << 20) + 1, "Lua", &error));
    assert_contains(error.message, "memory limit of 2097152");
}

TEST(a_json_number_too_large_for_an_int_is_clamped) {
    cJSON *json = cJSON_Parse("{\"high\": 1e30, \"low\": -1e30, \"text\": \"7\"}");
    assert_int_equal(field_int(json, "high"), INT32_MAX);
    assert_int_equal(field_int(json, "low"), INT32_MIN);
    assert_int_equal(field_int(json, "text"), 0);
    cJSON_Delete(json);
}
