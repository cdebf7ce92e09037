/* The table of hooks, and the operations that are a few lines each. */
#include "darray/sparse/operations.h"

#include <math.h>

#include "darray/build.h"
#include "darray/equal.h"
#include "darray/error.h"
#include "darray/kernel.h"
#include "darray/sparse/edit.h"

static double part_at(const DArray *matrix, int64_t offset, int part) {
    int64_t entry = da_sparse_find(matrix, offset % matrix->rows, offset / matrix->rows);
    if (entry == DA_NO_ENTRY)
        return 0;
    return (part == 0 ? da_real_at : da_imag_at)(da_sparse_values(matrix), entry);
}

static bool truth(const DArray *matrix) {
    DaSparse parts = da_sparse_parts(matrix);
    return da_truth(parts.values) && parts.count == matrix->numel;
}

static DArray *distinct(const DArray *matrix) {
    DaSparse parts = da_sparse_parts(matrix);
    if (parts.count == matrix->numel)
        return parts.values;
    return da_concat(0, 2, (DArray *[]){parts.values, da_sparse_zero(matrix)});
}

static bool equal(const DArray *a, const DArray *b, bool nan_equal) {
    if (!da_is_sparse(a))
        return equal(b, a, nan_equal);
    if (da_is_sparse(b)) {
        da_sparse_parts(a);
        da_sparse_parts(b);
        for (int slot = 0; slot < DA_SPARSE_EDITS; slot++)
            if (!da_equal(da_slots(a)[slot], da_slots(b)[slot], nan_equal))
                return false;
        return true;
    }
    size_t mark = da_mark();
    bool is_equal = da_is_plain(b) && da_equal(da_sparse_to_full(a), b, nan_equal);
    da_drain(mark);
    return is_equal;
}

void da_require_matrices(const char *operation, const DArray *a, const DArray *b) {
    const DArray *other = da_is_sparse(a) ? b : a;
    if (da_is_sparse(other))
        return;
    da_float_class(operation, other, other);
    if (other->ndims > 2)
        da_fail("MATLAB:inputsMustBe2D", "%s: Arguments must be 2-D (%s and %s).", operation,
                da_shape_text(a), da_shape_text(b));
}

/* `shared` is the dimension in which the operands must agree. */
static void check_quotient(const char *operation, const DArray *a, const DArray *b, int shared) {
    da_require_matrices(operation, a, b);
    if (a->dims[shared] != b->dims[shared])
        da_fail("MATLAB:dimagree", "%s: Matrix dimensions must agree (%s and %s).", operation,
                da_shape_text(a), da_shape_text(b));
}

static DArray *solve(DArray *a, DArray *b) {
    if (!da_is_sparse(a))
        return da_left_divide(a, da_full(b));
    size_t mark = da_mark();
    b = da_is_sparse(b) ? da_sparse_as(b, DA_DOUBLE, false) : da_cast(b, DA_DOUBLE);
    return da_drain_keeping(mark, da_sparse_solve(da_sparse_as(a, DA_DOUBLE, false), b));
}

static DArray *left_divide(DArray *a, DArray *b) {
    if (a->numel == 1)
        return da_binary(DA_LDIVIDE, a, b, DA_SPARE_NONE);
    check_quotient("mldivide", a, b, 0);
    return solve(a, b);
}

static DArray *right_divide(DArray *a, DArray *b) {
    if (b->numel == 1)
        return da_binary(DA_RDIVIDE, a, b, DA_SPARE_NONE);
    check_quotient("mrdivide", a, b, 1);
    return da_transpose(solve(da_transpose(b, false), da_transpose(a, false)), false);
}

static DArray *whole_power(DArray *base, double exponent) {
    if (exponent == 0)
        return da_sparse_identity(base->rows, base->rows);
    if (exponent < 0)
        return whole_power(solve(base, whole_power(base, 0)), -exponent);
    if (exponent == 1)
        return da_hold(da_sparse_as(base, DA_DOUBLE, false));
    size_t mark = da_mark();
    DArray *root = whole_power(base, floor(exponent / 2));
    DArray *result = da_sparse_multiply(root, DA_AS_IS, root, DA_AS_IS);
    if (fmod(exponent, 2) == 1)
        result = da_sparse_multiply(result, DA_AS_IS, base, DA_AS_IS);
    return da_drain_keeping(mark, result);
}

static DArray *power(DArray *base, DArray *exponent) {
    if (base->numel == 1 && exponent->numel == 1)
        return da_binary(DA_POWER, base, exponent, DA_SPARE_NONE);
    da_require_matrices("mpower", base, exponent);
    double real = exponent->numel == 1 && !exponent->is_complex ? da_real_at(exponent, 0) : NAN;
    if (da_is_sparse(base) && base->rows == base->cols && isfinite(real) && real == trunc(real))
        return whole_power(base, real);
    return da_matrix_power(da_full(base), da_full(exponent));
}

const DaSparseHooks da_sparse_operations = {
    .full = da_sparse_to_full,
    .copy = da_sparse_copy,
    .part_at = part_at,
    .truth = truth,
    .equal = equal,
    .distinct = distinct,
    .offsets = da_sparse_offsets,
    .by_rows = da_sparse_by_rows,
    .index = da_sparse_index,
    .assign = da_sparse_assign,
    .remove = da_sparse_delete,
    .concat = da_sparse_concat,
    .transpose = da_sparse_transpose,
    .reshape = da_sparse_reshape,
    .unary = da_sparse_unary,
    .binary = da_sparse_binary,
    .multiply = da_sparse_multiply,
    .left_divide = left_divide,
    .right_divide = right_divide,
    .power = power,
    .factoring = &da_sparse_factoring,
    .from_triplets = da_sparse_from_triplets,
    .parts = da_sparse_parts,
    .assemble = da_sparse_assemble,
};
