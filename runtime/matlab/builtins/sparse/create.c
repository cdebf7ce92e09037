/* sparse, speye, spalloc and spones. Room for entries that is asked for is not kept, since
 * assignment makes its own. */
#include "darray/sparse/sparse.h"
#include "runtime/matlab/builtins/builtin.h"

static int64_t size_argument(const MMCall *call, int index) {
    int64_t size = mm_arg_integer(call, index);
    if (size < 0)
        mm_fail(call, "MATLAB:sparse:negativeSize", "a size must not be negative");
    return size;
}

static DArray *all_zeros(int64_t rows, int64_t cols) {
    return da_sparse_new(DA_DOUBLE, false, rows, cols, 0);
}

/* The subscripts in argument `dim`, from 0 and repeated if there is but one. Sets the extent of
 * that dimension, which is given or else just large enough. */
static const int64_t *read_subscripts(const MMCall *call, int dim, int64_t count, int64_t *extent) {
    const DArray *given = da_cast(mm_arg_plain(call, dim), DA_DOUBLE);
    if (given->is_complex)
        mm_fail(call, "MATLAB:sparse:complexIndex", "subscripts must be real");
    const double *numbers = given->data;
    int64_t *subscripts = da_scratch(count > given->numel ? count : given->numel, sizeof(int64_t));
    int64_t reach = 0;
    for (int64_t k = 0; k < given->numel; k++) {
        bool is_in_range = numbers[k] >= 1 && numbers[k] <= (double)DA_MAX_NUMEL;
        int64_t whole = is_in_range ? (int64_t)numbers[k] : -1;
        if (!is_in_range || (double)whole != numbers[k])
            mm_fail(call, "MATLAB:sparse:badsubscript",
                    "a subscript must be a positive integer, not %g", numbers[k]);
        subscripts[k] = whole - 1;
        reach = whole > reach ? whole : reach;
    }
    for (int64_t k = given->numel; k < count; k++)
        subscripts[k] = subscripts[0];
    *extent = call->nargin > 3 ? size_argument(call, 3 + dim) : reach;
    if (reach > *extent)
        mm_fail(call, "MATLAB:sparse:indexExceedsDims", "%s %lld exceeds the size, %lld",
                dim == 0 ? "row" : "column", (long long)reach, (long long)*extent);
    return subscripts;
}

static DArray *from_triplets(const MMCall *call) {
    if (call->nargin == 4)
        mm_fail(call, "MATLAB:minrhs", "both the rows and the columns must be given");
    int64_t count = 1;
    for (int index = 0; index < 3; index++) {
        int64_t length = call->args[index]->numel;
        if (length != 1 && count != 1 && length != count)
            mm_fail(call, "MATLAB:samelen", "the vectors must have the same length");
        count = length == 1 ? count : length;
    }
    DArray *values = mm_arg_plain(call, 2);
    if (da_class_is_integer(values->cls))
        mm_fail(call, "MATLAB:sparse:invalidClass", "the values must be double or logical, not %s",
                da_class_of(values));
    if (call->nargin == 6)
        size_argument(call, 5);
    int64_t rows = 0, cols = 0;
    const int64_t *row_of = read_subscripts(call, 0, count, &rows);
    const int64_t *col_of = read_subscripts(call, 1, count, &cols);
    return da_sparse_from_triplets(rows, cols, count, row_of, col_of,
                                   values->cls == DA_LOGICAL ? values : da_cast(values, DA_DOUBLE));
}

void mm_builtin_sparse(const MMCall *call) {
    if (call->nargin == 1)
        call->out[0] = da_sparse_of(call->args[0]);
    else if (call->nargin == 2)
        call->out[0] = all_zeros(size_argument(call, 0), size_argument(call, 1));
    else
        call->out[0] = from_triplets(call);
}

void mm_builtin_speye(const MMCall *call) {
    DaShape shape = mm_arg_shape(call, 0, call->nargin);
    if (shape.ndims > 2)
        mm_fail(call, "MATLAB:sparse:ndInput", "a sparse matrix has only two dimensions");
    call->out[0] = da_sparse_identity(shape.dims[0], shape.dims[1]);
}

void mm_builtin_spalloc(const MMCall *call) {
    if (call->nargin > 2)
        mm_arg_real(call, 2);
    call->out[0] = all_zeros(size_argument(call, 0), size_argument(call, 1));
}

void mm_builtin_spones(const MMCall *call) {
    DArray *value = call->args[0];
    DArray *pattern = da_binary(DA_NE, da_is_sparse(value) ? value : mm_arg_plain(call, 0),
                                da_scalar(0), DA_SPARE_NONE);
    call->out[0] = da_sparse_as(da_sparse_of(pattern), DA_DOUBLE, false);
}
