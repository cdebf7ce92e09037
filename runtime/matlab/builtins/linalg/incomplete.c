/* The incomplete factorisations ichol and ilu, which precondition the iterative solvers. */
#include <string.h>
#include <strings.h>

#include "runtime/matlab/builtins/linalg/sparse.h"

/* An error unless the options are absent, or a struct with none but the known fields. */
static void check_fields(const MMCall *call, const char *const *known) {
    if (call->nargin < 2)
        return;
    const DArray *options = call->args[1];
    if (options->cls != DA_STRUCT || options->numel != 1)
        mm_fail(call, "MATLAB:unknownOption", "The options must be a 1x1 struct.");
    for (int field = 0; field < da_field_count(options); field++) {
        const char *const *name = known;
        while (*name && strcmp(*name, da_field_name(options, field)) != 0)
            name++;
        if (!*name)
            mm_fail(call, "MATLAB:unknownOption", "There is no option %s.",
                    da_field_name(options, field));
    }
}

static double number_option(const MMCall *call, const char *name, double otherwise) {
    const DArray *value = call->nargin > 1 ? da_get_field(call->args[1], name) : NULL;
    if (value && !(da_is_plain(value) && value->numel == 1 && da_real_at(value, 0) >= 0))
        mm_fail(call, "MATLAB:unknownOption", "%s must be a number that is not negative.", name);
    return value ? da_real_at(value, 0) : otherwise;
}

/* The place of the option's word among those given, of which the first is the default. */
static int word_option(const MMCall *call, const char *name, const char *const *words) {
    const DArray *value = call->nargin > 1 ? da_get_field(call->args[1], name) : NULL;
    for (int k = 0; words[k]; k++)
        if (!value || (da_is_text(value) && strcasecmp(da_utf8(value), words[k]) == 0))
            return k;
    mm_fail(call, "MATLAB:unknownOption", "The option %s has an unknown value.", name);
}

void mm_ichol(const MMCall *call) {
    DArray *matrix = mm_arg_sparse_square(call, 0);
    check_fields(call, (const char *[]){"type", "droptol", "michol", "diagcomp", "shape", NULL});
    bool is_upper = word_option(call, "shape", (const char *[]){"lower", "upper", NULL});
    DaDropping dropping = {
        .keeps_pattern = word_option(call, "type", (const char *[]){"nofill", "ict", NULL}) == 0,
        .tolerance = number_option(call, "droptol", 0),
        .compensates = word_option(call, "michol", (const char *[]){"off", "on", NULL})};
    DArray *lower = da_sparse_incomplete_cholesky(is_upper ? da_transpose(matrix, true) : matrix,
                                                  number_option(call, "diagcomp", 0), dropping);
    if (!lower)
        mm_fail(call, "MATLAB:ichol:Breakdown", "Encountered nonpositive pivot.");
    call->out[0] = is_upper ? da_transpose(lower, true) : lower;
}

/* Factors of a matrix from those of its transpose, with the pivots moved back into U. */
static void transpose_factors(DaSparseFactors *factors) {
    int64_t n = factors->right->rows;
    DArray *pivots = da_binary(DA_TIMES, factors->right, da_sparse_identity(n, n), DA_SPARE_NONE);
    DArray *upper = da_multiply(pivots, DA_AS_IS, factors->left, DA_TRANSPOSED);
    factors->left = da_transpose(da_sparse_solve(pivots, factors->right), false);
    factors->right = upper;
}

void mm_ilu(const MMCall *call) {
    enum { NOFILL, CROUT, ILUTP };
    enum { KEEPS_NO_SUMS, KEEPS_ROW_SUMS, KEEPS_COLUMN_SUMS };
    DArray *matrix = mm_arg_sparse_square(call, 0);
    check_fields(call, (const char *[]){"type", "droptol", "milu", "udiag", "thresh", NULL});
    int type = word_option(call, "type", (const char *[]){"nofill", "crout", "ilutp", NULL});
    int sums = word_option(call, "milu", (const char *[]){"off", "row", "col", NULL});
    DaDropping dropping = {type == NOFILL, number_option(call, "droptol", 0), sums != KEEPS_NO_SUMS,
                           number_option(call, "udiag", 0) != 0};
    bool by_rows = sums == KEEPS_ROW_SUMS;
    DaSparseFactors factors =
        da_sparse_eliminate(by_rows ? da_transpose(matrix, false) : matrix,
                            type == ILUTP ? number_option(call, "thresh", 1) : 0, dropping);
    int64_t n = matrix->rows;
    for (int64_t i = 0; i < n; i++)
        if (da_real_at(factors.right, i + i * n) == 0 && da_imag_at(factors.right, i + i * n) == 0)
            mm_fail(call, "MATLAB:ilu:ZeroPivot", "Pivot %lld is zero.", (long long)i + 1);
    if (by_rows)
        transpose_factors(&factors);
    DArray *order = mm_sparse_order_matrix(factors.row_order, n);
    if (call->nargout == 3)
        call->out[2] = by_rows ? da_transpose(order, false) : order;
    else if (type == ILUTP && by_rows)
        factors.right = da_multiply(factors.right, DA_AS_IS, order, DA_AS_IS);
    else if (type == ILUTP)
        factors.left = mm_scatter_rows(factors.left, factors.row_order);
    call->out[0] = factors.left;
    if (call->nargout > 1)
        call->out[1] = factors.right;
    else
        call->out[0] =
            da_binary(DA_MINUS, da_binary(DA_PLUS, factors.left, factors.right, DA_SPARE_NONE),
                      da_sparse_identity(n, n), DA_SPARE_NONE);
}
