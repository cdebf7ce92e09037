/* Blocks of a grid: choosing them, and turning them into values. */
#pragma once

#include "runtime/matlab/builtins/files/data/grid.h"

int64_t mm_arg_count(const MMCall *call, int index); /* of lines or columns */
/* As lines and columns: 'B2', 'B2:D9', 'B2..D9', '2:9' or 'B:D', or 2 or 4 numbers that count from
 * `base`. An open end is INT64_MAX. */
MMBlock mm_arg_range(const MMCall *call, int index, int base);
/* The rows and columns of a range. */
MMBlock mm_grid_block(const MMGrid *grid, MMBlock range);
/* A delimiter at the end of every line makes no column. */
MMBlock mm_without_empty_end(const MMGrid *grid, MMBlock block);

/* With `is_strict`, text is an error and an empty cell is 0; otherwise both are NaN. */
DArray *mm_block_numbers(const MMGrid *grid, MMBlock block, bool is_strict);
/* Texts; or with `has_numbers`, numbers where there are some, and `missing` for an empty cell. */
DArray *mm_block_cells(const MMGrid *grid, MMBlock block, bool has_numbers);
