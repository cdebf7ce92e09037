/* compose: the arguments stand side by side as one table, and each row is formatted on its own, a
 * text for every pass through the format. */
#include "darray/strings.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/format.h"
#include "runtime/matlab/builtins/text/template.h"

typedef struct Column {
    DArray *array;
    int64_t index;
} Column;

typedef struct Table {
    Column *columns;
    int64_t rows, cols;
} Table;

static Table read_table(const MMCall *call) {
    DArray **arrays = da_scratch(call->nargin, sizeof *arrays);
    Table table = {.rows = 1};
    for (int arg = 1; arg < call->nargin; arg++) {
        DArray *value = call->args[arg];
        arrays[arg] = value = value->cls <= DA_LOGICAL ? value : da_to_strings(value);
        if (value->rows != 1 && table.rows != 1 && value->rows != table.rows)
            mm_fail(call, "MATLAB:string:ComposeSizeMismatch",
                    "the arrays must have one row, or as many as the others");
        table.rows = value->rows != 1 ? value->rows : table.rows;
        table.cols += value->cols;
    }
    Column *next = table.columns = da_scratch(table.cols, sizeof(Column));
    for (int arg = 1; arg < call->nargin; arg++)
        for (int64_t col = 0; col < arrays[arg]->cols; col++)
            *next++ = (Column){arrays[arg], col};
    return table;
}

static int64_t values_for_one_pass(MMSpan format) {
    MMTemplate template;
    mm_parse_template(&template, format);
    int64_t count = 0, highest = 0;
    for (const MMPiece *piece = template.pieces; piece < template.pieces + template.count;
         piece++) {
        int sources[] = {piece->value_source, piece->width_source, piece->precision_source};
        for (int k = 0; k < 3; k++) {
            count += sources[k] == MM_FROM_NEXT;
            highest = sources[k] > highest ? sources[k] : highest;
        }
    }
    return count > highest ? count : highest;
}

static DArray *format_pass(DArray *format, const Column *columns, int64_t count, int64_t row) {
    DArray **args = da_scratch(count + 1, sizeof *args);
    args[0] = format;
    for (int64_t k = 0; k < count; k++) {
        DArray *array = columns[k].array;
        int64_t place = columns[k].index * array->rows + (array->rows == 1 ? 0 : row);
        args[k + 1] = da_index(array, 1, &(DaSubscript){NULL, place + 1, 1, 1});
    }
    return mm_span_chars(mm_span(mm_format((int)count + 1, args)));
}

static DArray *unescaped(DArray *chars) {
    return mm_span_chars(mm_span(mm_unescape(mm_span(chars))));
}

void mm_builtin_compose(const MMCall *call) {
    if (call->nargin == 1) {
        DArray *texts = mm_edit_text(call, 0, unescaped);
        call->out[0] = texts->cls == DA_CHAR ? da_cell_of(1, &texts) : texts;
        return;
    }
    MMTexts formats = mm_arg_texts(call, 0);
    if (formats.count != 1)
        mm_unsupported(call, "an array of formats");
    Table table = read_table(call);
    int64_t width = values_for_one_pass(mm_texts_at(&formats, 0));
    if (width == 0 || table.cols % width != 0)
        mm_fail(call, "Isthmus:unsupported", "the format takes %lld values, but a row has %lld",
                (long long)width, (long long)table.cols);
    DArray *result = da_new_matrix(call->args[0]->cls == DA_STRING ? DA_STRING : DA_CELL,
                                   table.rows, table.cols / width);
    size_t mark = da_mark();
    for (int64_t k = 0; k < result->numel; k++) {
        const Column *columns = table.columns + k / table.rows * width;
        da_store(&da_slots(result)[k],
                 format_pass(formats.items[0], columns, width, k % table.rows));
        da_drain(mark);
    }
    call->out[0] = result;
}
