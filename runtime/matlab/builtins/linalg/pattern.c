/* What follows from the pattern of a sparse matrix alone: matchings, blocks and elimination trees.
 * CXSparse allocates its results, so each is copied and freed before anything can raise. */
#define NCOMPLEX
#include <cs.h>
#include <string.h>

#include "runtime/matlab/builtins/linalg/sparse.h"

static cs_dl pattern_of(DArray *matrix) {
    DaSparse a = da_sparse_parts(matrix);
    return (cs_dl){
        .nzmax = a.count, .m = a.rows, .n = a.cols, .p = a.starts, .i = a.row_of, .nz = -1};
}

static void require_memory(const MMCall *call, const void *result) {
    if (!result)
        mm_fail(call, "MATLAB:nomem", "Out of memory.");
}

static void take(const MMCall *call, int64_t *copy, int64_t *result, int64_t count) {
    require_memory(call, result);
    memcpy(copy, result, count * sizeof *copy);
    cs_dl_free(result);
}

/* The row that is matched to each column, or -1. */
static const int64_t *matching(const MMCall *call, const cs_dl *a) {
    int64_t *partners = da_scratch(a->m + a->n, sizeof *partners);
    take(call, partners, cs_dl_maxtrans(a, 0), a->m + a->n);
    return partners + a->m;
}

void mm_sprank(const MMCall *call) {
    cs_dl a = pattern_of(mm_arg_sparse_matrix(call, 0));
    const int64_t *rows = matching(call, &a);
    int64_t rank = 0;
    for (int64_t j = 0; j < a.n; j++)
        rank += rows[j] >= 0;
    call->out[0] = da_scalar((double)rank);
}

void mm_dmperm(const MMCall *call) {
    cs_dl a = pattern_of(mm_arg_sparse_matrix(call, 0));
    if (call->nargout <= 1) {
        call->out[0] = mm_order_vector(matching(call, &a), a.n);
        return;
    }
    enum { OUTPUTS = 6, COARSE_EDGES = 5 };
    int64_t room = a.m + a.n + OUTPUTS, *copies = da_scratch(OUTPUTS * room, sizeof *copies);
    cs_dld *blocks = cs_dl_dmperm(&a, 0);
    require_memory(call, blocks);
    const int64_t *parts[] = {blocks->p, blocks->q, blocks->r, blocks->s, blocks->cc, blocks->rr};
    int64_t counts[] = {a.m, a.n, blocks->nb + 1, blocks->nb + 1, COARSE_EDGES, COARSE_EDGES};
    for (int k = 0; k < OUTPUTS; k++)
        memcpy(copies + k * room, parts[k], counts[k] * sizeof *copies);
    cs_dl_dfree(blocks);
    for (int k = 0; k < call->nargout && k < OUTPUTS; k++)
        call->out[k] = mm_order_vector(copies + k * room, counts[k]);
}

typedef struct Tree {
    cs_dl matrix;
    bool of_columns; /* of A' * A, and not of A's upper triangle */
    int64_t *parents, *postorder;
} Tree;

static Tree elimination_tree(const MMCall *call) {
    bool is_transposed = mm_arg_is(call, 1, "row") || mm_arg_is(call, 1, "lo");
    Tree tree = {.of_columns = mm_arg_is(call, 1, "col") || mm_arg_is(call, 1, "row")};
    if (call->nargin > 1 && !is_transposed && !tree.of_columns && !mm_arg_is(call, 1, "sym"))
        mm_fail(call, "MATLAB:unknownOption", "The option must be 'sym', 'col', 'row' or 'lo'.");
    DArray *a = tree.of_columns ? mm_arg_sparse_matrix(call, 0) : mm_arg_sparse_square(call, 0);
    tree.matrix = pattern_of(is_transposed ? da_transpose(a, false) : a);
    int64_t n = tree.matrix.n;
    tree.parents = da_scratch(n, sizeof(int64_t));
    tree.postorder = da_scratch(n, sizeof(int64_t));
    take(call, tree.parents, cs_dl_etree(&tree.matrix, tree.of_columns), n);
    take(call, tree.postorder, cs_dl_post(tree.parents, n), n);
    return tree;
}

void mm_etree(const MMCall *call) {
    Tree tree = elimination_tree(call);
    call->out[0] = mm_order_vector(tree.parents, tree.matrix.n);
    if (call->nargout > 1)
        call->out[1] = mm_order_vector(tree.postorder, tree.matrix.n);
}

static int64_t height_of(const Tree *tree) {
    int64_t *depths = da_scratch(tree->matrix.n, sizeof *depths), height = 0;
    for (int64_t j = tree->matrix.n - 1; j >= 0; j--) {
        depths[j] = tree->parents[j] < 0 ? 1 : depths[tree->parents[j]] + 1;
        height = depths[j] > height ? depths[j] : height;
    }
    return height;
}

void mm_symbfact(const MMCall *call) {
    Tree tree = elimination_tree(call);
    int64_t n = tree.matrix.n, *counts = da_scratch(n, sizeof *counts);
    take(call, counts, cs_dl_counts(&tree.matrix, tree.parents, tree.postorder, tree.of_columns),
         n);
    for (int64_t j = 0; j < n; j++)
        counts[j]--; /* mm_order_vector adds one */
    const int64_t *columns[] = {counts, NULL, tree.parents, tree.postorder};
    for (int k = 0; k < 4 && (k == 0 || k < call->nargout); k++)
        call->out[k] = k == 1 ? da_scalar((double)height_of(&tree))
                              : da_transpose(mm_order_vector(columns[k], n), false);
}
