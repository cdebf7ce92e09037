/* strcmp and its kin. What is not text equals nothing; a cell or string array is compared with
 * a text, with the rows of a char matrix, or with another such array. */
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/span.h"

typedef struct Comparison {
    bool ignores_case;
    bool has_strings; /* whose empty text has no shape */
    int64_t prefix;   /* how many chars count, or -1 for all of them and the shape */
} Comparison;

static MMSpan counted_part(const DArray *chars, int64_t prefix) {
    return (MMSpan){chars->data, prefix >= 0 && prefix < chars->numel ? prefix : chars->numel};
}

static bool are_equal(DArray *left, DArray *right, Comparison how) {
    if (left->cls == DA_CHAR && right->cls == DA_CHAR && how.prefix < 0 && left->numel > 0 &&
        (left->numel != right->numel ||
         (!how.ignores_case && *(const DaChar *)left->data != *(const DaChar *)right->data)))
        return false; /* as most of a list do, which is searched for one text */
    const DArray *a = da_chars(left), *b = da_chars(right);
    if (a->cls != DA_CHAR || b->cls != DA_CHAR)
        return false;
    bool are_empty_strings =
        (how.has_strings || a != left || b != right) && a->numel == 0 && b->numel == 0;
    if (how.prefix < 0 && !are_empty_strings && !da_same_shape(a, b))
        return false;
    return mm_span_equal(counted_part(a, how.prefix), counted_part(b, how.prefix),
                         how.ignores_case);
}

static bool is_list(const DArray *value) {
    return value->cls == DA_CELL || value->cls == DA_STRING;
}

/* What is compared with a cell or string array, as one. */
static DArray *as_list(DArray *value, const DArray *other) {
    if (is_list(value))
        return value;
    if (value->cls != DA_CHAR || value->rows <= 1)
        return da_cell_of(1, &value);
    DArray *rows = value->rows == other->numel ? da_new(DA_CELL, false, other->ndims, other->dims)
                                               : da_new_matrix(DA_CELL, value->rows, 1);
    for (int64_t row = 0; row < value->rows; row++)
        da_store(&da_slots(rows)[row], mm_span_chars(mm_span_row(value, row)));
    return rows;
}

static bool is_string_array(const DArray *value) {
    return value->cls == DA_STRING && value->numel != 1;
}

static DArray *compare(const MMCall *call, Comparison how) {
    DArray *left = call->args[0], *right = call->args[1];
    if (left->cls != DA_CELL && right->cls != DA_CELL && !is_string_array(left) &&
        !is_string_array(right))
        return da_bool(are_equal(left, right, how));
    how.has_strings = left->cls == DA_STRING || right->cls == DA_STRING;
    left = as_list(left, right);
    right = as_list(right, left);
    if (left->numel != 1 && right->numel != 1 && !da_same_shape(left, right))
        mm_fail(call, "MATLAB:strcmp:InputsSizeMismatch",
                "the arguments must have the same size, or one must be a single text");
    const DArray *model = left->numel == 1 ? right : left;
    DArray *result = da_new(DA_LOGICAL, false, model->ndims, model->dims);
    for (int64_t k = 0; k < result->numel; k++)
        ((uint8_t *)result->data)[k] = are_equal(da_slots(left)[left->numel == 1 ? 0 : k],
                                                 da_slots(right)[right->numel == 1 ? 0 : k], how);
    return result;
}

/* The variant is 1 to ignore case. A third argument is the number of chars to compare. */
void mm_builtin_strcmp(const MMCall *call) {
    Comparison how = {.ignores_case = call->function->variant, .prefix = -1};
    if (call->nargin == 3) {
        int64_t count = mm_arg_integer(call, 2);
        how.prefix = count < 0 ? 0 : count;
    }
    call->out[0] = compare(call, how);
}
