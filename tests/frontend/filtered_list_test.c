#include "frontend/picker/filtered_list.h"

#include "base/containers.h"
#include "support/test.h"

enum { BEHEMOTH, CAFE, MOTH, SANS };

static FilteredList four_names(void) {
    static const char *const names[] = {"Behemoth", "Café Crème", "Moth Fight", "Битва с Сансом"};
    FilteredList list = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) filtered_list_add(&list, names[i], NULL, false);
    return list;
}

TEST(a_search_ignores_case_accents_and_the_order_of_words) {
    FilteredList list = four_names();
    filtered_list_type(&list, "CREME cafe");
    assert_int_equal(arrlen(list.matches), 1);
    assert_int_equal(filtered_list_chosen(&list), CAFE);
    filtered_list_free(&list);
}

TEST(a_name_that_begins_with_the_search_is_chosen) {
    FilteredList list = four_names();
    filtered_list_type(&list, "moth");
    assert_int_equal(arrlen(list.matches), 2);
    assert_int_equal(filtered_list_chosen(&list), MOTH);
    filtered_list_erase_search(&list);
    assert_int_equal(arrlen(list.matches), 4);
    assert_int_equal(filtered_list_chosen(&list), MOTH);
    filtered_list_free(&list);
}

TEST(erasing_takes_a_whole_character) {
    FilteredList list = four_names();
    filtered_list_type(&list, "сансы");
    assert_int_equal(filtered_list_chosen(&list), NO_ITEM);
    filtered_list_erase_character(&list);
    assert_string_equal(list.search.data, "санс");
    assert_int_equal(filtered_list_chosen(&list), SANS);
    filtered_list_free(&list);
}
