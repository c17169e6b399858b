#include "frontend/picker/filtered_list.h"

#include "base/containers.h"
#include "support/test.h"

enum { BEHEMOTH, CAFE, MOTH, SANS };

static FilteredList four_names(void) {
    static const char *const names[] = {"Behemoth", "Café Crème", "Moth Fight", "Битва с Сансом"};
    FilteredList filtered_list = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) filtered_list_add(&filtered_list, names[i], NULL, false);
    return filtered_list;
}

TEST(a_search_ignores_case_accents_and_the_order_of_words) {
    FilteredList filtered_list = four_names();
    filtered_list_type(&filtered_list, "CREME cafe");
    assert_int_equal(arrlen(filtered_list.matches), 1);
    assert_int_equal(filtered_list_chosen(&filtered_list), CAFE);
    filtered_list_free(&filtered_list);
}

TEST(a_name_that_begins_with_the_search_is_chosen) {
    FilteredList filtered_list = four_names();
    filtered_list_type(&filtered_list, "moth");
    assert_int_equal(arrlen(filtered_list.matches), 2);
    assert_int_equal(filtered_list_chosen(&filtered_list), MOTH);
    filtered_list_erase_search(&filtered_list);
    assert_int_equal(arrlen(filtered_list.matches), 4);
    assert_int_equal(filtered_list_chosen(&filtered_list), MOTH);
    filtered_list_free(&filtered_list);
}

TEST(erasing_takes_a_whole_character) {
    FilteredList filtered_list = four_names();
    filtered_list_type(&filtered_list, "сансы");
    assert_int_equal(filtered_list_chosen(&filtered_list), NO_ITEM);
    filtered_list_erase_character(&filtered_list);
    assert_string_equal(filtered_list.search.data, "санс");
    assert_int_equal(filtered_list_chosen(&filtered_list), SANS);
    filtered_list_free(&filtered_list);
}
