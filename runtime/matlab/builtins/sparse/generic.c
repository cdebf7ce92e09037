/* Twins that leave the work to the built-in itself, on the full form or on the stored values. */
#include "runtime/matlab/builtins/entries.h"
#include "runtime/matlab/builtins/sparse/twins.h"

DArray **mm_dense_args(const MMCall *call, DArray *first) {
    DArray **args = da_scratch(call->nargin + 1, sizeof *args);
    args[0] = first;
    for (int k = 1; k < call->nargin; k++)
        args[k] = da_full(call->args[k]);
    return args;
}

static bool can_be_sparse(const DArray *value) {
    return (value->cls == DA_DOUBLE || value->cls == DA_LOGICAL) && value->ndims == 2;
}

DArray *mm_sparse_if_possible(DArray *value) {
    return can_be_sparse(value) ? da_sparse_of(value) : value;
}

static void call_with_first(const MMCall *call, DArray *first) {
    mm_call_dense(call, call->nargin, mm_dense_args(call, first));
}

void mm_on_full(const MMCall *call) {
    call_with_first(call, da_full(call->args[0]));
}

void mm_on_full_to_sparse(const MMCall *call) {
    mm_on_full(call);
    call->out[0] = mm_sparse_if_possible(call->out[0]);
}

void mm_on_class(const MMCall *call) {
    call_with_first(call, da_sparse_zero(call->args[0]));
}

void mm_on_distinct(const MMCall *call) {
    call_with_first(call, da_sparse_hooks->distinct(call->args[0]));
}

/* Whether an element-wise function has a sparse matrix with zeros, and otherwise only scalars. */
static bool has_one_matrix(const MMCall *call) {
    for (int k = 1; k < call->nargin; k++)
        if (call->args[k]->numel != 1 && !da_is_text(call->args[k]))
            return false;
    const DArray *matrix = call->args[0];
    return call->nargout <= 1 && da_is_sparse(matrix) &&
           da_sparse_parts(matrix).count < matrix->numel;
}

void mm_on_entries(const MMCall *call) {
    const DArray *matrix = call->args[0];
    if (has_one_matrix(call)) {
        call_with_first(call, da_narrow(da_sparse_zero(matrix)));
        if (can_be_sparse(call->out[0]) && da_entry_is_zero(call->out[0], 0)) {
            call_with_first(call, da_sparse_parts(matrix).values);
            call->out[0] = da_sparse_with_values(matrix, call->out[0]);
            return;
        }
    }
    mm_on_full_to_sparse(call);
}

static bool is_named(const MMCall *call, const char *name) {
    return strcmp(call->function->name, name) == 0;
}

void mm_like_sparse(const MMCall *call) {
    int last = call->nargin - 1;
    if (!mm_arg_is(call, last - 1, "like")) {
        (is_named(call, "cast") ? mm_on_entries : mm_on_full)(call);
        return;
    }
    bool is_like_sparse = da_is_sparse(call->args[last]);
    DArray *model = is_like_sparse ? da_sparse_zero(call->args[last]) : call->args[last];
    if (is_like_sparse && is_named(call, "cast")) {
        call->out[0] = da_sparse_as(call->args[0], model->cls, false);
    } else if (is_like_sparse &&
               (is_named(call, "zeros") || is_named(call, "false") || is_named(call, "eye"))) {
        DaShape shape = mm_arg_shape(call, 0, last - 1);
        da_require_two_dims(shape.ndims, shape.dims);
        DArray *matrix = is_named(call, "eye")
                             ? da_sparse_identity(shape.dims[0], shape.dims[1])
                             : da_sparse_new(DA_DOUBLE, false, shape.dims[0], shape.dims[1], 0);
        call->out[0] =
            da_sparse_as(matrix, is_named(call, "false") ? DA_LOGICAL : model->cls, false);
    } else {
        DArray **args = da_scratch(call->nargin, sizeof *args);
        for (int k = 0; k <= last; k++)
            args[k] = k < last ? da_full(call->args[k]) : model;
        mm_call_dense(call, call->nargin, args);
        if (is_like_sparse)
            call->out[0] = da_sparse_of(call->out[0]);
    }
}

void mm_sparse_bitwise(const MMCall *call) {
    if (call->nargin > 2)
        mm_on_full_to_sparse(call);
    else
        call->out[0] =
            da_binary(call->function->variant, call->args[0], call->args[1], DA_SPARE_NONE);
}

/* The matrix as the real or the imaginary part of another. */
static DArray *as_part(const MMCall *call, int part) {
    DArray *args[] = {da_scalar(0), da_scalar(0)};
    args[part] = da_sparse_parts(call->args[part]).values;
    mm_call_dense(call, 2, args);
    return da_sparse_with_values(call->args[part], call->out[0]);
}

void mm_sparse_complex(const MMCall *call) {
    if (call->nargin == 2 && da_is_sparse(call->args[0]) && da_is_sparse(call->args[1]) &&
        da_same_shape(call->args[0], call->args[1])) {
        DArray *real = as_part(call, 0), *imaginary = as_part(call, 1);
        call->out[0] = da_binary(DA_PLUS, real, imaginary, DA_SPARE_NONE);
    } else {
        mm_on_entries(call);
    }
}

void mm_sparse_bsxfun(const MMCall *call) {
    const MMFunction *function = mm_function_of(call->args[0]);
    bool is_extreme = strcmp(function->name, "min") == 0 || strcmp(function->name, "max") == 0;
    if (function->entry != mm_binary_operator && (function->file || !is_extreme)) {
        mm_on_full_to_sparse(call);
        return;
    }
    call->out[0] = mm_sparse_if_possible(mm_call1(function, 2, call->args + 1));
}
