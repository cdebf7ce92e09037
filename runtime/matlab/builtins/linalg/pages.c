/* Matrix operators applied to each page of N-d arrays, whose other dimensions expand. */
#include "darray/linalg.h"
#include "runtime/matlab/builtins/math/operands.h"

typedef struct Operand {
    DArray *array;
    DaTransposition transposition;
} Operand;

typedef DArray *PageOperator(Operand left, Operand right);

static Operand read_operand(const MMCall *call, int position) {
    if (call->nargin == 3)
        mm_fail(call, "MATLAB:narginchk:notEnoughInputs", "It takes two or four arguments.");
    if (call->nargin == 2)
        return (Operand){mm_arg_float(call, position), DA_AS_IS};
    static const char *const words[] = {"none", "transpose", "ctranspose"};
    for (DaTransposition way = DA_AS_IS; way <= DA_CONJUGATED; way++)
        if (mm_arg_is(call, 2 * position + 1, words[way]))
            return (Operand){mm_arg_float(call, 2 * position), way};
    mm_fail(call, "MATLAB:unknownOption",
            "Argument %d must be 'none', 'transpose' or 'ctranspose'.", 2 * position + 2);
}

/* The page that goes with page `index` of the result; zeros, if the array has no pages. */
static Operand page_of(Operand operand, const DaShape *result, int64_t index) {
    const DArray *array = operand.array;
    int64_t offset = 0, stride = array->dims[0] * array->dims[1];
    DArray *page = da_new_like(array, 2, array->dims);
    for (int k = 2; array->numel > 0 && k < array->ndims && result->dims[k] > 0; k++) {
        offset += index % result->dims[k] % array->dims[k] * stride;
        index /= result->dims[k];
        stride *= array->dims[k];
    }
    if (array->numel > 0)
        da_copy_elements(page, 0, array, offset, page->numel);
    return (Operand){page, operand.transposition};
}

/* All but the first two dimensions of the result. */
static DaShape paged_shape(const MMCall *call, const DArray *left, const DArray *right) {
    DaShape shape = {.ndims = left->ndims > right->ndims ? left->ndims : right->ndims};
    for (int k = 2; k < shape.ndims; k++) {
        int64_t a = da_dim(left, k), b = da_dim(right, k);
        if (a != b && a != 1 && b != 1)
            mm_fail(call, "MATLAB:sizeDimensionsMustMatch",
                    "Dimensions after the second must agree or be 1 (%s and %s).",
                    da_shape_text(left), da_shape_text(right));
        shape.dims[k] = a == 1 ? b : a;
    }
    return shape;
}

static DArray *map_pages(const MMCall *call, PageOperator *apply, Operand left, Operand right) {
    DaShape shape = paged_shape(call, left.array, right.array);
    DArray *first = apply(page_of(left, &shape, 0), page_of(right, &shape, 0));
    shape.dims[0] = first->rows;
    shape.dims[1] = first->cols;
    bool is_complex = left.array->is_complex || right.array->is_complex;
    DArray *result = da_new(first->cls, is_complex, shape.ndims, shape.dims);
    size_t mark = da_mark();
    for (int64_t k = 0; k * first->numel < result->numel; k++) {
        DArray *page = k == 0 ? first : apply(page_of(left, &shape, k), page_of(right, &shape, k));
        da_copy_elements(result, k * page->numel, is_complex ? da_to_complex(page) : page, 0,
                         page->numel);
        da_drain(mark);
    }
    return da_narrow(result);
}

static DArray *multiply(Operand left, Operand right) {
    return da_multiply(left.array, left.transposition, right.array, right.transposition);
}

static DArray *left_divide(Operand left, Operand right) {
    return da_left_divide(left.array, right.array);
}

static DArray *right_divide(Operand left, Operand right) {
    return da_right_divide(left.array, right.array);
}

static DArray *invert(Operand left, Operand right) {
    (void)right;
    return da_inverse(left.array);
}

void mm_pagemtimes(const MMCall *call) {
    call->out[0] = map_pages(call, multiply, read_operand(call, 0), read_operand(call, 1));
}

void mm_pagedivide(const MMCall *call) {
    call->out[0] = map_pages(call, call->function->variant ? right_divide : left_divide,
                             read_operand(call, 0), read_operand(call, 1));
}

void mm_pageinv(const MMCall *call) {
    call->out[0] = map_pages(call, invert, (Operand){mm_arg_float(call, 0), DA_AS_IS},
                             (Operand){da_empty(), DA_AS_IS});
}

void mm_pagetranspose(const MMCall *call) {
    int order[DA_MAX_DIMS];
    for (int k = 0; k < DA_MAX_DIMS; k++)
        order[k] = k < 2 ? 1 - k : k;
    DArray *result = da_permute(call->args[0], call->args[0]->ndims, order);
    bool conjugates = call->function->variant && result->is_complex;
    call->out[0] = conjugates ? da_unary(DA_CONJ, result, DA_SPARE_NONE) : result;
}
