/* importdata: the numbers of a text file, with the headers above them and the labels to their left.
 */
#include "runtime/matlab/builtins/files/data/blocks.h"

/* The lines that are not blank before line `end`, as a column. */
static DArray *lines_before(const MMGrid *grid, int64_t end) {
    DArray **lines = (DArray **)da_scratch(end, sizeof *lines);
    int64_t count = 0;
    for (int64_t line = 1, at = 0; line < end && at < grid->text.length; line++) {
        MMSpan text = mm_next_line(grid->text, &at);
        if (mm_span_trim_end(text).length > 0)
            lines[count++] = mm_span_chars(text);
    }
    return da_transpose(da_cell_of(count, lines), false);
}

/* As in MATLAB, all up to the last column with text in the first row of data are labels. */
static int64_t count_label_columns(const MMGrid *grid, int64_t top) {
    int64_t count = 0, leading = 0;
    MMNumber number;
    for (int64_t col = 0; col < grid->rows[top].count; col++) {
        MMFieldKind kind = mm_read_datum(grid, top, col, &number);
        leading = kind == MM_FIELD_TEXT ? col + 1 : leading;
        count = kind == MM_FIELD_NUMBER ? leading : count;
    }
    return count;
}

/* The header lines, of which the last may be split into `names`, above the labels. */
static DArray *text_data(const DArray *lines, const DArray *names, const DArray *labels) {
    int64_t rows = lines->numel + labels->rows;
    int64_t cols = names ? names->cols : labels->cols > 0 ? labels->cols : 1;
    DArray *cells = da_new_matrix(DA_CELL, rows, cols);
    for (int64_t k = 0; k < cells->numel; k++) {
        int64_t row = k % rows, col = k / rows, below = row - lines->numel;
        DArray *text = da_text("");
        if (below >= 0 && col < labels->cols)
            text = da_slots(labels)[below + col * labels->rows];
        else if (below == -1 && names)
            text = da_slots(names)[col];
        else if (below < 0 && col == 0)
            text = da_slots(lines)[row];
        da_store(&da_slots(cells)[k], text);
    }
    return cells;
}

static DArray *import(const MMGrid *grid, int64_t top) {
    MMBlock block =
        mm_without_empty_end(grid, mm_grid_from(grid, top, count_label_columns(grid, top)));
    DArray *data = mm_block_numbers(grid, block, false),
           *lines = lines_before(grid, grid->rows[top].line);
    if (lines->numel == 0 && block.left == 0)
        return data;
    DArray *labels = mm_block_cells(grid, (MMBlock){top, 0, block.bottom, block.left}, false);
    bool has_names = top > 0 && grid->rows[top - 1].count == grid->rows[top].count;
    DArray *names =
        has_names ? mm_block_cells(grid, (MMBlock){top - 1, 0, top, block.right}, false) : NULL;
    DArray *result = da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    da_set_field(result, "data", data);
    da_set_field(result, "textdata", text_data(lines, names, labels));
    if (names && block.left == 0)
        da_set_field(result, "colheaders", names);
    if (lines->numel == 0 && block.left == 1)
        da_set_field(result, "rowheaders", labels);
    return result;
}

void mm_builtin_importdata(const MMCall *call) {
    int64_t header_lines = call->nargin > 2 ? mm_arg_count(call, 2) : 0;
    MMGridStyle style = {.delimiters = call->nargin > 1 ? mm_arg_marks(call, 1) : (MMMarks){0}};
    MMGrid grid = mm_read_grid(call, style);
    int64_t top =
        call->nargin > 2 ? mm_row_at_line(&grid, header_lines + 1) : mm_count_header_rows(&grid);
    if (top < grid.row_count)
        call->out[0] = import(&grid, top);
    else if (grid.row_count > 0)
        call->out[0] = lines_before(&grid, mm_line_number(grid.text, grid.text.length) + 1);
    else
        call->out[0] = da_empty();
    if (call->nargout > 1)
        call->out[1] = mm_span_chars(grid.style.delimiters.items[0]);
    if (call->nargout > 2)
        call->out[2] = da_scalar(top < grid.row_count ? (double)grid.rows[top].line - 1 : 0);
}
