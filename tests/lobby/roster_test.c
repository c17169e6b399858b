#include "app/picker/roster.h"

#include "base/containers.h"
#include "support/test.h"

enum { BEHEMOTH, CAFE, MOTH, SANS };

static Roster four_names(void) {
    static const char *const names[] = {"Behemoth", "Café Crème", "Moth Fight", "Битва с Сансом"};
    Roster roster = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) roster_add(&roster, names[i], NULL, false);
    return roster;
}

TEST(a_search_ignores_case_accents_and_the_order_of_words) {
    Roster roster = four_names();
    roster_type(&roster, "CREME cafe");
    assert_int_equal(arrlen(roster.matches), 1);
    assert_int_equal(roster_chosen(&roster), CAFE);
    roster_free(&roster);
}

TEST(a_name_that_begins_with_the_search_is_chosen) {
    Roster roster = four_names();
    roster_type(&roster, "moth");
    assert_int_equal(arrlen(roster.matches), 2);
    assert_int_equal(roster_chosen(&roster), MOTH);
    roster_erase_search(&roster);
    assert_int_equal(arrlen(roster.matches), 4);
    assert_int_equal(roster_chosen(&roster), MOTH);
    roster_free(&roster);
}

TEST(erasing_takes_a_whole_character) {
    Roster roster = four_names();
    roster_type(&roster, "сансы");
    assert_int_equal(roster_chosen(&roster), NO_ITEM);
    roster_erase_character(&roster);
    assert_string_equal(roster.search.data, "санс");
    assert_int_equal(roster_chosen(&roster), SANS);
    roster_free(&roster);
}
