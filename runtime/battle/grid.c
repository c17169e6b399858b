#include "battle/grid.h"

#include "base/geometry.h"

typedef struct Cell {
    int page, row, column;
} Cell;

static Cell cell_of(Grid grid, int entry) {
    return (Cell){entry / grid_page_size(grid), entry / grid.columns % grid.rows, entry % grid.columns};
}

static int entry_at(Grid grid, Cell cell) {
    return (cell.page * grid.rows + cell.row) * grid.columns + cell.column;
}

int grid_count_on_page(Grid grid, int page) {
    return clamp_int(grid.count - page * grid_page_size(grid), 0, grid_page_size(grid));
}

int grid_left(Grid grid, int entry) {
    Cell cell = cell_of(grid, entry);
    if (cell.column > 0) return entry - 1;
    if (cell.page > 0) return entry_at(grid, (Cell){cell.page - 1, cell.row, grid.columns - 1});
    Cell last = cell_of(grid, grid.count - 1);
    return clamp_int(entry_at(grid, (Cell){last.page, cell.row, last.column}), 0, grid.count - 1);
}

int grid_right(Grid grid, int entry) {
    Cell cell = cell_of(grid, entry);
    if (cell.column + 1 < grid.columns && entry + 1 < grid.count) return entry + 1;
    Cell next = {(cell.page + 1) % grid_page_count(grid), cell.row, 0};
    if (entry_at(grid, next) >= grid.count) next.row = 0;
    return entry_at(grid, next);
}

int grid_vertical(Grid grid, int entry, int direction) {
    Cell cell = cell_of(grid, entry);
    int filled_rows = (grid_count_on_page(grid, cell.page) - cell.column - 1) / grid.columns + 1;
    cell.row = (cell.row + direction + filled_rows) % filled_rows;
    return entry_at(grid, cell);
}
