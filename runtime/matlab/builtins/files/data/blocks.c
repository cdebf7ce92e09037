/* Ranges of a grid, and their fields as values. */
#include "runtime/matlab/builtins/files/data/blocks.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "darray/strings.h"
#include "runtime/matlab/core/frame.h"

/* Such as B2, B or 2. What is left out stays 0. */
static const char *read_corner(const char *text, int64_t *line, int64_t *col) {
    for (; isalpha((unsigned char)*text) && *col < INT32_MAX; text++)
        *col = *col * 26 + (toupper((unsigned char)*text) - 'A' + 1);
    for (; isdigit((unsigned char)*text) && *line < INT32_MAX; text++)
        *line = *line * 10 + (*text - '0');
    return text;
}

MMBlock mm_arg_range(const MMCall *call, int index, int base) {
    int64_t ends[4] = {0}; /* from 1 */
    bool is_valid = true;
    if (da_is_text(call->args[index])) {
        const char *rest = read_corner(mm_arg_text(call, index), &ends[0], &ends[1]);
        is_valid = !*read_corner(rest + strspn(rest, ":."), &ends[2], &ends[3]);
    } else {
        const DArray *numbers = mm_arg_plain(call, index);
        is_valid = numbers->numel == 1 || numbers->numel == 2 || numbers->numel == 4;
        for (int64_t k = 0; is_valid && k < numbers->numel; k++) {
            double end = da_real_at(numbers, k) + 1 - base;
            is_valid = end >= 1 && end == floor(end);
            ends[k] = is_valid && end < INT32_MAX ? (int64_t)end : 0;
        }
    }
    MMBlock range = {ends[0] - (ends[0] > 0), ends[1] - (ends[1] > 0),
                     ends[2] > 0 ? ends[2] : INT64_MAX, ends[3] > 0 ? ends[3] : INT64_MAX};
    if (!is_valid || range.bottom <= range.top || range.right <= range.left)
        mm_fail(call, "MATLAB:textio:invalidRange",
                "the range must be like 'B2:D9', or [top left bottom right]");
    return range;
}

MMBlock mm_grid_block(const MMGrid *grid, MMBlock range) {
    MMBlock block = mm_grid_from(grid, mm_row_at_line(grid, range.top + 1), range.left);
    if (range.bottom < INT64_MAX)
        block.bottom = mm_row_at_line(grid, range.bottom + 1);
    if (range.right < INT64_MAX)
        block.right = range.right;
    return block;
}

/* Whole columns of text are labels, but text among numbers is a value that is lost. */
static void warn_of_lost_value(const MMGrid *grid, MMBlock block) {
    for (int64_t col = block.left; col < block.right; col++) {
        int64_t text_row = -1;
        bool has_number = false;
        MMNumber number;
        for (int64_t row = block.bottom - 1; row >= block.top; row--) {
            MMFieldKind kind = mm_read_field(grid, row, col, &number);
            has_number |= kind == MM_FIELD_NUMBER;
            text_row = kind == MM_FIELD_TEXT ? row : text_row;
        }
        if (has_number && text_row >= 0) {
            mm_warn("Isthmus:files:textAmongNumbers", "%s: %s; text among numbers is read as NaN",
                    grid->call->function->name, mm_field_text(grid, text_row, col));
            return;
        }
    }
}

DArray *mm_block_numbers(const MMGrid *grid, MMBlock block, bool is_strict) {
    int64_t rows = block.bottom - block.top, cols = block.right - block.left;
    if (rows == 0 || cols == 0)
        return da_empty();
    DArray *matrix = da_zeros(DA_DOUBLE, false, 2, (int64_t[]){rows, cols});
    bool has_text = false;
    for (int64_t row = block.top; row < block.bottom; row++)
        for (int64_t col = block.left; col < block.right; col++) {
            MMNumber number;
            MMFieldKind kind = mm_read_datum(grid, row, col, &number);
            has_text |= kind == MM_FIELD_TEXT;
            if (is_strict && kind == MM_FIELD_EMPTY)
                continue;
            if (is_strict && kind != MM_FIELD_NUMBER)
                mm_fail_field(grid, row, col,
                              "which is not a number; give the rows and columns to skip, or use "
                              "readmatrix");
            matrix = mm_store_number(matrix, row - block.top + (col - block.left) * rows, number);
        }
    if (has_text)
        warn_of_lost_value(grid, block);
    return matrix;
}

DArray *mm_block_cells(const MMGrid *grid, MMBlock block, bool has_numbers) {
    int64_t rows = block.bottom - block.top, cols = block.right - block.left;
    DArray *cells = da_new_matrix(DA_CELL, cols > 0 ? rows : 0, rows > 0 ? cols : 0);
    size_t mark = da_mark();
    for (int64_t k = 0; k < cells->numel; k++) {
        int64_t row = block.top + k % rows, col = block.left + k / rows;
        MMSpan field = col < grid->rows[row].count ? grid->rows[row].fields[col] : (MMSpan){0};
        MMNumber number;
        MMFieldKind kind = mm_read_field(grid, row, col, &number);
        bool is_named = mm_mark_at(grid->style.missing, field, 0) == field.length;
        DArray *value = mm_span_chars(field);
        if (has_numbers && (is_named || kind == MM_FIELD_NUMBER))
            value = is_named ? da_missing() : da_complex(number.real, number.imag);
        da_store(&da_slots(cells)[k], value);
        da_drain(mark);
    }
    return cells;
}

int64_t mm_arg_count(const MMCall *call, int index) {
    int64_t count = mm_arg_integer(call, index);
    if (count < 0 || count > DA_MAX_NUMEL)
        mm_fail(call, "MATLAB:textio:invalidCount", "argument %d must be a count, from 0",
                index + 1);
    return count;
}

MMBlock mm_without_empty_end(const MMGrid *grid, MMBlock block) {
    MMNumber number;
    for (int64_t row = 0; row < block.bottom; row++)
        if (mm_read_field(grid, row, block.right - 1, &number) != MM_FIELD_EMPTY)
            return block;
    block.right--;
    return block;
}
