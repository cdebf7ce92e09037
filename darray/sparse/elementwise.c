/* Element-wise operators. This file finds where the result can be other than zero, and lines up the
 * operands' elements there; the dense kernels then compute. So classes, errors, NaN and Inf are
 * those of full arrays: 0 * NaN is NaN here too.
 *
 * The result is sparse, except for a sum or difference with a full operand, and for what a sparse
 * matrix cannot hold: integers, and more than two dimensions. */
#include "darray/kernel.h"
#include "darray/sparse/operations.h"
#include "darray/truth.h"

DArray *da_sparse_unary(DaUnaryOp op, DArray *matrix) {
    size_t mark = da_mark();
    DArray *result = da_entry_is_zero(da_unary(op, da_sparse_zero(matrix), DA_SPARE_NONE), 0)
                         ? da_sparse_with_values(
                               matrix, da_unary(op, da_sparse_parts(matrix).values, DA_SPARE_NONE))
                         : da_sparse_of(da_unary(op, da_full(matrix), DA_SPARE_LEFT));
    return da_drain_keeping(mark, result);
}

/* Two matrices of one size, on the union of their patterns. */
typedef struct Aligned {
    DArray *pattern;      /* not finished */
    DArray *left, *right; /* an element for each of its entries */
} Aligned;

static Aligned align(DArray *left, DArray *right) {
    DaSparse a = da_sparse_parts(left), b = da_sparse_parts(right);
    if (a.starts == b.starts && a.row_of == b.row_of)
        return (Aligned){left, a.values, b.values};
    int64_t dims[] = {a.count + b.count, 1};
    Aligned both = {da_sparse_new(DA_LOGICAL, false, a.rows, a.cols, dims[0]),
                    da_new_like(a.values, 2, dims), da_new_like(b.values, 2, dims)};
    DaSparse joint = da_sparse_parts(both.pattern);
    int64_t count = 0;
    for (int64_t col = 0, i = 0, j = 0; col < a.cols; joint.starts[++col] = count) {
        for (int64_t a_end = a.starts[col + 1], b_end = b.starts[col + 1]; i < a_end || j < b_end;
             count++) {
            int64_t a_row = i < a_end ? a.row_of[i] : INT64_MAX;
            int64_t b_row = j < b_end ? b.row_of[j] : INT64_MAX;
            joint.row_of[count] = a_row < b_row ? a_row : b_row;
            if (a_row <= b_row)
                da_copy_entry(both.left, count, a.values, i++);
            if (b_row <= a_row)
                da_copy_entry(both.right, count, b.values, j++);
        }
    }
    dims[0] = count;
    da_set_dims(da_slots(both.pattern)[DA_SPARSE_ROWS], 2, dims);
    da_set_dims(both.left, 2, dims);
    da_set_dims(both.right, 2, dims);
    return both;
}

/* The elements of a full array, expanded to the size of the pattern, at its entries. */
static DArray *elements_at(DArray *full, const DArray *pattern) {
    if (full->numel == 1)
        return full;
    DaSparse parts = da_sparse_parts(pattern);
    DArray *elements = da_new(full->cls, full->is_complex, 2, (int64_t[]){parts.count, 1});
    int64_t row_step = full->rows != 1, col_step = full->cols != 1 ? full->rows : 0;
    for (int64_t col = 0; col < parts.cols; col++)
        for (int64_t entry = parts.starts[col]; entry < parts.starts[col + 1]; entry++)
            da_copy_entry(elements, entry, full, parts.row_of[entry] * row_step + col * col_step);
    return elements;
}

/* An operator whose operands are given with the sparse one first. */
typedef struct Operator {
    DaBinaryOp op;
    bool is_swapped;
} Operator;

static DArray *apply(Operator operation, DArray *first, DArray *second) {
    return operation.is_swapped ? da_binary(operation.op, second, first, DA_SPARE_NONE)
                                : da_binary(operation.op, first, second, DA_SPARE_NONE);
}

/* `matrix` has the size of the result. The background is what its zeros give. */
static DArray *with_full(Operator operation, DArray *matrix, DArray *full) {
    DArray *background = apply(operation, da_sparse_zero(matrix), full);
    int64_t filled = da_count_nonzero(background);
    if (2 * filled > background->numel)
        return da_sparse_of(apply(operation, da_full(matrix), full));
    Aligned both = {matrix, da_sparse_parts(matrix).values, NULL};
    if (filled > 0)
        both =
            align(matrix, da_sparse_expand(da_sparse_of(background), matrix->rows, matrix->cols));
    return da_sparse_with_values(both.pattern,
                                 apply(operation, both.left, elements_at(full, both.pattern)));
}

static DArray *on_full_forms(DaBinaryOp op, DArray *left, DArray *right) {
    DaSpare spare = (da_is_sparse(left) ? DA_SPARE_LEFT : DA_SPARE_NONE) |
                    (da_is_sparse(right) ? DA_SPARE_RIGHT : DA_SPARE_NONE);
    return da_binary(op, da_full(left), da_full(right), spare);
}

static DArray *with_sparse(DaBinaryOp op, DArray *left, DArray *right) {
    if (!da_entry_is_zero(da_binary(op, da_sparse_zero(left), da_sparse_zero(right), DA_SPARE_NONE),
                          0))
        return da_sparse_of(on_full_forms(op, left, right));
    Aligned both = align(left, right);
    DaSpare spare = both.pattern == left ? DA_SPARE_NONE : DA_SPARE_BOTH;
    return da_sparse_with_values(both.pattern, da_binary(op, both.left, both.right, spare));
}

static bool forces_full(DaBinaryOp op, const DArray *operand) {
    return !da_is_sparse(operand) && (op == DA_PLUS || op == DA_MINUS || operand->ndims > 2 ||
                                      da_class_is_integer(operand->cls));
}

static DArray *as_full_operand(DArray *value) {
    return da_is_mask(value) ? da_full(value) : da_cast(value, DA_DOUBLE);
}

static bool has_size(const DArray *value, const DaShape *shape) {
    return value->rows == shape->dims[0] && value->cols == shape->dims[1];
}

static DArray *combine(DaBinaryOp op, DArray *left, DArray *right) {
    static const char *const names[] = {
#define DA_BINARY(id, name, ...) #name,
#include "darray/binary.def"
#undef DA_BINARY
    };
    if (!da_is_sparse(left) || !da_is_sparse(right))
        da_require_plain(names[op], da_is_sparse(left) ? right : left);
    DaShape shape = da_expanded_shape(names[op], left, right);
    if (forces_full(op, left) || forces_full(op, right))
        return on_full_forms(op, left, right);
    if (da_is_sparse(left) && da_is_sparse(right) && da_same_shape(left, right) && left->numel != 1)
        return with_sparse(op, left, right);
    bool is_swapped = !da_is_sparse(left) || (da_is_sparse(right) && has_size(right, &shape));
    DArray *matrix = is_swapped ? right : left;
    DArray *full = as_full_operand(is_swapped ? left : right);
    Operator operation = {op, is_swapped};
    if (matrix->numel <= 1 || full->numel == 0)
        return da_sparse_of(apply(operation, da_full(matrix), full));
    return with_full(operation, da_sparse_expand(matrix, shape.dims[0], shape.dims[1]), full);
}

DArray *da_sparse_binary(DaBinaryOp op, DArray *left, DArray *right) {
    size_t mark = da_mark();
    return da_drain_keeping(mark, combine(op, left, right));
}
