/* A name given as text always means the question here, as in MATLAB. A handle means it only if it
 * leads to the built-in of that name, and no class overloads it. */
#include "runtime/matlab/builtins/containers/queries.h"

#include <string.h>

#include "darray/sparse/hooks.h"
#include "runtime/matlab/builtins/builtin.h"

typedef enum Question {
    IS_EMPTY,
    IS_LOGICAL,
    IS_NUMERIC,
    IS_REAL,
    IS_CLASS, /* these have logical answers */
    LENGTH,
    NDIMS,
    NUMEL,
    PRODUCT_OF_SIZE,
    SIZE,
    QUESTION_COUNT
} Question;

static const char *const question_names[QUESTION_COUNT] = {
    "isempty", "islogical", "isnumeric", "isreal",     "isclass",
    "length",  "ndims",     "numel",     "prodofsize", "size",
};

static Question find_question(const DArray *callee) {
    const char *name = da_is_text(callee) ? da_utf8(callee) : NULL;
    if (callee->cls == DA_HANDLE) {
        const MMFunction *function = callee->function;
        if (function->entry && !function->file && !function->text && !function->methods)
            name = function->name;
    }
    for (Question question = IS_EMPTY; name && question < QUESTION_COUNT; question++)
        if (strcmp(name, question_names[question]) == 0)
            return question;
    return QUESTION_COUNT;
}

static int64_t length_of(const DArray *value) {
    int64_t longest = 0;
    for (int k = 0; value->numel > 0 && k < value->ndims; k++)
        longest = value->dims[k] > longest ? value->dims[k] : longest;
    return longest;
}

static int64_t answer(Question question, const DArray *value, int dim, const char *class_name) {
    switch (question) {
    case IS_EMPTY: return value->numel == 0;
    case IS_LOGICAL: return da_is_mask(value);
    case IS_NUMERIC: return da_is_numeric(value) || (da_is_sparse(value) && !da_is_mask(value));
    case IS_REAL: return (da_is_plain(value) || da_is_sparse(value)) && !value->is_complex;
    case IS_CLASS: return strcmp(da_class_of(value), class_name) == 0;
    case LENGTH: return length_of(value);
    case NDIMS: return value->ndims;
    case SIZE: return da_dim(value, dim);
    default: return value->numel;
    }
}

DArray *mm_query_cells(const MMCall *call) {
    const DArray *cells = call->args[1];
    Question question = find_question(call->args[0]);
    bool has_parameter = question == IS_CLASS || question == SIZE;
    if (question == QUESTION_COUNT || cells->cls != DA_CELL || call->nargout > 1 ||
        call->nargin != 2 + has_parameter)
        return NULL;
    if (has_parameter && (call->args[0]->cls == DA_HANDLE || call->args[2]->cls == DA_CELL))
        return NULL;
    int dim = question == SIZE ? mm_arg_dim(call, 2) : 0;
    const char *class_name = question == IS_CLASS ? mm_arg_text(call, 2) : "";
    DArray *answers =
        da_new(question <= IS_CLASS ? DA_LOGICAL : DA_DOUBLE, false, cells->ndims, cells->dims);
    for (int64_t k = 0; k < cells->numel; k++) {
        if (da_slots(cells)[k]->cls == DA_OBJECT && call->args[0]->cls == DA_HANDLE)
            return NULL; /* its class may have a method of that name */
        int64_t number = answer(question, da_slots(cells)[k], dim, class_name);
        if (question <= IS_CLASS)
            ((uint8_t *)answers->data)[k] = (uint8_t)number;
        else
            ((double *)answers->data)[k] = (double)number;
    }
    return answers;
}
