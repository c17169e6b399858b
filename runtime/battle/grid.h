// A list laid out in pages of rows and columns, filled from left to right, and how a cursor moves in it.
#pragma once

typedef struct Grid {
    int count;         // of entries; at least 1
    int rows, columns; // on a page
} Grid;

static inline int grid_page_size(Grid grid) {
    return grid.rows * grid.columns;
}

static inline int grid_page_count(Grid grid) {
    return (grid.count - 1) / grid_page_size(grid) + 1;
}

int grid_count_on_page(Grid grid, int page);

// Each gives the entry reached from `entry`. Left and right cross to the neighbouring page, while up (-1) and
// down (1) wrap within the column.
int grid_left(Grid grid, int entry);
int grid_right(Grid grid, int entry);
int grid_vertical(Grid grid, int entry, int direction);
