#include "battle/grid.h"
#include "support/test.h"

// 0 1 | 4 5
// 2 3 | 6
static const Grid seven = {.count = 7, .rows = 2, .columns = 2};

TEST(right_crosses_to_the_same_row_of_the_next_page) {
    const int reached[] = {1, 4, 3, 6, 5, 0, 2};
    for (int entry = 0; entry < seven.count; entry++)
        assert_int_equal(grid_right(seven, entry), reached[entry]);
}

TEST(left_from_the_first_page_lands_in_the_last_entrys_column) {
    const int reached[] = {4, 0, 6, 2, 1, 4, 3};
    for (int entry = 0; entry < seven.count; entry++)
        assert_int_equal(grid_left(seven, entry), reached[entry]);
}

TEST(up_and_down_wrap_within_the_filled_cells_of_a_column) {
    const int reached[] = {2, 3, 0, 1, 6, 5, 4};
    for (int entry = 0; entry < seven.count; entry++) {
        assert_int_equal(grid_vertical(seven, entry, 1), reached[entry]);
        assert_int_equal(grid_vertical(seven, entry, -1), reached[entry]);
    }
    assert_int_equal(grid_vertical((Grid){5, 3, 2}, 0, -1), 4);
    assert_int_equal(grid_vertical((Grid){5, 3, 2}, 1, -1), 3);
}

TEST(a_missing_row_means_the_first_going_right_and_the_last_entry_going_left) {
    Grid six = {.count = 6, .rows = 2, .columns = 2};
    assert_int_equal(grid_right(six, 3), 4);
    assert_int_equal(grid_left(six, 2), 5);
}

TEST(no_move_leaves_the_list) {
    for (int count = 1; count <= 13; count++)
        for (int columns = 1; columns <= 4; columns++)
            for (int entry = 0; entry < count; entry++) {
                Grid grid = {count, 2, columns};
                assert_in_range(grid_left(grid, entry), 0, count - 1);
                assert_in_range(grid_right(grid, entry), 0, count - 1);
                assert_in_range(grid_vertical(grid, entry, -1), 0, count - 1);
            }
}
