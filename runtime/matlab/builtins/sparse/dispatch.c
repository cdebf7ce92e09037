/* Which built-ins need a twin for sparse matrices.
 *
 * One that is not listed gets its arguments as they are. That suits those that only keep values or
 * ask their size, those built on darray's operators and indexing, those that know sparse matrices
 * themselves, and those that read with mm_arg_plain, which gives the full form. */
#include "runtime/matlab/builtins/sparse/dispatch.h"

#include <search.h>
#include <stdlib.h>

#include "darray/memory.h"
#include "runtime/matlab/builtins/sparse/twins.h"

typedef struct Row {
    MMTwin *twin;
    /* Whether the twin is only for a sparse first argument; the others are then made full. */
    enum { FIRST, ANY } sparse_argument;
    const char *names; /* each between spaces */
} Row;

static const Row rows[] = {
    {mm_sparse_find, FIRST, " find "},
    {mm_sparse_nnz, FIRST, " nnz "},
    {mm_sparse_norm, FIRST, " norm "},
    {mm_sparse_dot, ANY, " dot "},
    {mm_sparse_diff, FIRST, " diff "},
    {mm_sparse_sum, FIRST, " sum "},
    {mm_sparse_mean, FIRST, " mean "},
    {mm_sparse_fold, FIRST, " prod any all "},
    {mm_sparse_vecnorm, FIRST, " vecnorm "},
    {mm_sparse_extreme, ANY, " min max "},
    {mm_sparse_scan, FIRST, " cumsum cumprod cummin cummax "},
    {mm_sparse_sort, FIRST, " sort "},
    {mm_sparse_diag, FIRST, " diag "},
    {mm_sparse_trace, FIRST, " trace "},
    {mm_sparse_tril, FIRST, " tril "},
    {mm_sparse_triu, FIRST, " triu "},
    {mm_sparse_kron, ANY, " kron "},
    {mm_sparse_blkdiag, ANY, " blkdiag "},
    {mm_sparse_repmat, FIRST, " repmat "},
    {mm_sparse_circshift, FIRST, " circshift "},
    {mm_sparse_bitwise, ANY, " bitand bitor bitxor "},
    {mm_sparse_complex, ANY, " complex "},
    {mm_sparse_bsxfun, ANY, " bsxfun "},
    {mm_like_sparse, ANY, " zeros ones eye true false Inf inf NaN nan rand randn randi cast "},
    {mm_on_entries, ANY,
     " double logical round log2 cbrt nthroot pow2 nextpow2 realsqrt reallog realpow bitshift"
     " sind cosd tand asind acosd atand sinpi cospi atan2d deg2rad rad2deg sec csc cot sech csch"
     " coth asec acsc acot asech acsch acoth secd cscd cotd asecd acscd acotd"
     " erf erfc erfcx erfinv erfcinv gamma gammaln "},
    {mm_on_class, FIRST, " isreal isnumeric isfloat islogical isa "},
    {mm_on_distinct, FIRST,
     " mustBeNumeric mustBeNumericOrLogical mustBeReal mustBeFinite mustBeNonNan mustBeInteger"
     " mustBeNonzero mustBePositive mustBeNonnegative mustBeNegative mustBeNonpositive"
     " mustBeGreaterThan mustBeGreaterThanOrEqual mustBeLessThan mustBeLessThanOrEqual"
     " mustBeInRange mustBeMember "},
    {mm_on_full_to_sparse, FIRST,
     " var std median mode cross repelem sortrows unique union intersect setdiff setxor "},
    {mm_on_full, ANY,
     " single int8 uint8 int16 uint16 int32 uint32 int64 uint64 char string typecast"
     " eps flintmax meshgrid ndgrid perms nchoosek fft ifft fft2 ifft2 fftn ifftn issorted ismember"
     " ismissing accumarray setstr str2mat strvcat strcat compose jsonencode"
     " patch xline yline xlabel ylabel zlabel title subtitle sgtitle"
     " sprintf fprintf printf num2str int2str mat2str error warning assert MException "},
};

/* What has been found out about a built-in. These last as long as the program. */
typedef struct Known {
    MMFunction function; /* the twin; first, so that a call leads back here */
    const MMFunction *dense;
    const Row *row; /* NULL if it needs no twin */
} Known;

static const Known *known_of(const MMCall *call) {
    return (const Known *)call->function;
}

void mm_call_dense(const MMCall *call, int nargin, DArray *const *args) {
    const MMFunction *dense = known_of(call)->dense;
    dense->entry(&(MMCall){dense, nargin, call->nargout, args, call->out, NULL});
}

static void enter_twin(const MMCall *call) {
    const Row *row = known_of(call)->row;
    (row->sparse_argument == ANY || da_is_sparse(call->args[0]) ? row->twin : mm_on_full)(call);
}

static const Row *find_row(const char *name) {
    size_t length = strlen(name);
    for (const Row *row = rows; row < rows + sizeof rows / sizeof *rows; row++)
        for (const char *at = strstr(row->names, name); at; at = strstr(at + 1, name))
            if (at[-1] == ' ' && at[length] == ' ')
                return row;
    return NULL;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(((const MMFunction *)left)->name, ((const MMFunction *)right)->name);
}

static const MMFunction *dispatch(const MMFunction *builtin) {
    static void *tree;
    Known *const *found = tfind(builtin, &tree, compare_names);
    if (!found) {
        Known *known = malloc(sizeof *known);
        if (known)
            *known = (Known){*builtin, builtin, find_row(builtin->name)};
        found = known ? tsearch(known, &tree, compare_names) : NULL;
        if (!found) {
            free(known);
            da_fail_memory(sizeof *known);
        }
        known->function.entry = enter_twin;
    }
    return (*found)->row ? &(*found)->function : builtin;
}

void mm_start_sparse(void) {
    mm_sparse_dispatch = dispatch;
}
