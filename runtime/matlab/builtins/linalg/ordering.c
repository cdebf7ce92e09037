/* Orders of rows and columns that keep the factors of a sparse matrix small. */
#include <amd.h>
#include <colamd.h>
#include <stdlib.h>

#include "darray/sort.h"
#include "darray/sparse/entries.h"
#include "runtime/matlab/builtins/linalg/sparse.h"

static void give_order(const MMCall *call, bool succeeded, const int64_t *order, int64_t count) {
    if (!succeeded)
        mm_fail(call, "MATLAB:nomem", "Out of memory.");
    call->out[0] = mm_order_vector(order, count);
}

void mm_amd(const MMCall *call) {
    DaSparse a = da_sparse_parts(mm_arg_sparse_square(call, 0));
    double control[AMD_CONTROL];
    amd_l_defaults(control);
    if (call->nargin > 1 && call->args[1]->cls != DA_STRUCT)
        mm_fail(call, "MATLAB:unknownOption", "The options must be a struct.");
    static const char *const names[] = {[AMD_DENSE] = "dense", [AMD_AGGRESSIVE] = "aggressive"};
    for (int k = 0; call->nargin > 1 && k < 2; k++) {
        const DArray *value = da_get_field(call->args[1], names[k]);
        if (value && da_is_plain(value) && value->numel == 1)
            control[k] = da_real_at(value, 0);
    }
    int64_t *order = da_scratch(a.cols, sizeof *order);
    give_order(call, amd_l_order(a.cols, a.starts, a.row_of, order, control, NULL) >= AMD_OK, order,
               a.cols);
}

void mm_symamd(const MMCall *call) {
    DaSparse a = da_sparse_parts(mm_arg_sparse_square(call, 0));
    int64_t *order = da_scratch(a.cols + 1, sizeof *order), statistics[COLAMD_STATS];
    give_order(call,
               a.cols == 0 ||
                   symamd_l(a.cols, a.row_of, a.starts, order, NULL, statistics, calloc, free),
               order, a.cols);
}

void mm_colamd(const MMCall *call) {
    DaSparse a = da_sparse_parts(mm_arg_sparse_matrix(call, 0));
    int64_t room = (int64_t)colamd_l_recommended(a.count, a.rows, a.cols), statistics[COLAMD_STATS];
    int64_t *work = da_scratch(room, sizeof *work), *order = da_scratch(a.cols + 1, sizeof *order);
    memcpy(work, a.row_of, a.count * sizeof *work);
    memcpy(order, a.starts, (a.cols + 1) * sizeof *order);
    give_order(call, colamd_l(a.rows, a.cols, room, work, order, NULL, statistics), order, a.cols);
}

/* Reverse Cuthill-McKee */

typedef struct Search {
    DaSparse graph;
    DaKeyed *queue, *spare; /* nodes, keyed by their degree */
    int64_t *depths;        /* counted from 1; 0 for a node that has not been reached */
} Search;

static DaKeyed keyed_node(const Search *search, int64_t node) {
    return (DaKeyed){search->graph.starts[node + 1] - search->graph.starts[node], node};
}

/* Queues the root's component from place `first`, breadth first and by rising degree among the
 * neighbours of a node. Gives the end of the queue. */
static int64_t visit(Search *search, int64_t root, int64_t first) {
    int64_t end = first;
    search->queue[end++] = keyed_node(search, root);
    search->depths[root] = 1;
    for (int64_t at = first; at < end; at++) {
        int64_t node = search->queue[at].index, fresh = end;
        for (int64_t k = search->graph.starts[node]; k < search->graph.starts[node + 1]; k++) {
            int64_t neighbour = search->graph.row_of[k];
            if (search->depths[neighbour] == 0) {
                search->depths[neighbour] = search->depths[node] + 1;
                search->queue[end++] = keyed_node(search, neighbour);
            }
        }
        da_sort_keyed(search->queue + fresh, end - fresh, search->spare);
    }
    return end;
}

/* Starts again from the far end for as long as that makes the search deeper (George and Liu). */
static int64_t visit_from_edge(Search *search, int64_t root, int64_t first) {
    for (int64_t deepest = 0;;) {
        int64_t end = visit(search, root, first);
        DaKeyed far = search->queue[end - 1];
        int64_t depth = search->depths[far.index];
        if (depth <= deepest)
            return end;
        for (int64_t at = first; at < end; at++) {
            DaKeyed node = search->queue[at];
            if (search->depths[node.index] == depth && node.key < far.key)
                far = node;
            search->depths[node.index] = 0;
        }
        deepest = depth;
        root = far.index;
    }
}

void mm_symrcm(const MMCall *call) {
    DArray *links = da_binary(DA_NE, mm_arg_sparse_square(call, 0), da_scalar(0), DA_SPARE_NONE);
    int64_t n = links->rows;
    Search search = {
        da_sparse_parts(da_binary(DA_OR, links, da_transpose(links, false), DA_SPARE_NONE)),
        da_scratch(n, sizeof(DaKeyed)), da_scratch(n, sizeof(DaKeyed)), da_zeroed_counts(n)};
    for (int64_t node = 0, end = 0; node < n; node++)
        if (search.depths[node] == 0)
            end = visit_from_edge(&search, node, end);
    int64_t *order = da_scratch(n, sizeof *order);
    for (int64_t i = 0; i < n; i++)
        order[i] = search.queue[n - 1 - i].index;
    call->out[0] = mm_order_vector(order, n);
}
