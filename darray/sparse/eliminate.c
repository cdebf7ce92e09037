/* Left-looking elimination, complete or incomplete: LU with the columns in their order, and
 * Cholesky. Each column is gathered in an accumulator, so the time follows the arithmetic. */
#include <math.h>

#include "darray/build.h"
#include "darray/complex_math.h"
#include "darray/error.h"
#include "darray/sparse/entries.h"
#include "darray/sparse/factoring.h"

/* One column, spread over all rows. */
typedef struct Column {
    DaComplex *values;
    int64_t *rows, count;   /* those that hold a value */
    int64_t original_count; /* the first so many came from the matrix */
    int64_t *places;        /* of each row in `rows`, counted from 1; else 0 */
} Column;

static Column new_column(int64_t length) {
    return (Column){da_scratch(length, sizeof(DaComplex)), da_scratch(length, sizeof(int64_t)), 0,
                    0, da_zeroed_counts(length)};
}

static inline DaComplex *reach(Column *column, int64_t row) {
    if (!column->places[row]) {
        column->rows[column->count++] = row;
        column->places[row] = column->count;
        column->values[row] = 0;
    }
    return &column->values[row];
}

static void add_multiple(Column *column, const DaSparse *from, int64_t first, int64_t end,
                         DaComplex multiple) {
    if (from->values->is_complex)
        for (int64_t k = first; k < end; k++)
            *reach(column, from->row_of[k]) += ((DaComplex *)from->values->data)[k] * multiple;
    else
        for (int64_t k = first; k < end; k++)
            *reach(column, from->row_of[k]) += ((double *)from->values->data)[k] * creal(multiple);
}

static void load(Column *column, const DaSparse *from, int64_t first, int64_t end) {
    while (column->count > 0)
        column->places[column->rows[--column->count]] = 0;
    add_multiple(column, from, first, end, 1);
    column->original_count = column->count;
}

static bool drops(const Column *column, int64_t row, DaDropping dropping, double least) {
    if (dropping.keeps_pattern)
        return column->places[row] > column->original_count;
    return least > 0 && cabs(column->values[row]) < least;
}

static void append(DaSparseBuilder *builder, int64_t row, DaComplex value) {
    da_sparse_make_room(builder, 1);
    DaSparse *parts = &builder->parts;
    if (parts->values->is_complex)
        ((DaComplex *)parts->values->data)[parts->count] = value;
    else
        ((double *)parts->values->data)[parts->count] = creal(value);
    parts->row_of[parts->count++] = row;
}

/* A binary heap, with the least number on top. */
typedef struct Heap {
    int64_t *items, count;
} Heap;

static void push(Heap *heap, int64_t item) {
    int64_t at = heap->count++;
    for (; at > 0 && heap->items[(at - 1) / 2] > item; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = item;
}

static int64_t pop(Heap *heap) {
    int64_t least = heap->items[0], last = heap->items[--heap->count], at = 0;
    for (int64_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && heap->items[child + 1] < heap->items[child];
        if (heap->items[child] >= last)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return least;
}

static int64_t *natural_order(int64_t count) {
    int64_t *order = da_scratch(count, sizeof *order);
    for (int64_t i = 0; i < count; i++)
        order[i] = i;
    return order;
}

/* LU. Until the end, L has the rows of the matrix, and each of its columns begins with its 1. */
typedef struct Elimination {
    DaDropping dropping;
    Column column;
    Heap waiting; /* steps whose pivot rows the column has reached */
    DaSparseBuilder lower, upper;
    int64_t *row_at, *step_of; /* the order of the rows, and its inverse */
    double least;              /* that an entry of this column must be */
    DaComplex dropped;         /* from this column, in all */
} Elimination;

/* Applies the earlier steps in rising order, which gives column j of U above its diagonal. */
static void apply_steps(Elimination *state, int64_t j) {
    Column *column = &state->column;
    const DaSparse *lower = &state->lower.parts;
    for (int64_t seen = 0;;) {
        for (; seen < column->count; seen++)
            if (state->step_of[column->rows[seen]] < j)
                push(&state->waiting, state->step_of[column->rows[seen]]);
        if (state->waiting.count == 0)
            return;
        int64_t step = pop(&state->waiting), row = state->row_at[step];
        DaComplex value = column->values[row];
        if (drops(column, row, state->dropping, state->least)) {
            state->dropped += value;
        } else if (value != 0) {
            append(&state->upper, step, value);
            add_multiple(column, lower, lower->starts[step] + 1, lower->starts[step + 1], -value);
        }
    }
}

/* Brings the pivot row to place j. The one that is there stays if it is large enough. */
static int64_t choose_pivot(Elimination *state, int64_t j, double threshold) {
    Column *column = &state->column;
    int64_t current = state->row_at[j], best = current;
    double size = cabs(*reach(column, current)), largest = size;
    for (int64_t k = 0; threshold > 0 && k < column->count; k++) {
        int64_t row = column->rows[k];
        if (state->step_of[row] > j && cabs(column->values[row]) > largest)
            largest = cabs(column->values[best = row]);
    }
    if (!(size < threshold * largest))
        return current;
    state->step_of[current] = state->step_of[best];
    state->row_at[state->step_of[current]] = current;
    state->step_of[best] = j;
    return state->row_at[j] = best;
}

static void divide_by_pivot(Elimination *state, int64_t j, double threshold) {
    Column *column = &state->column;
    int64_t pivot_row = choose_pivot(state, j, threshold);
    for (int64_t k = 0; k < column->count; k++) {
        int64_t row = column->rows[k];
        if (state->step_of[row] > j && drops(column, row, state->dropping, state->least)) {
            state->dropped += column->values[row];
            column->values[row] = 0;
        }
    }
    DaComplex pivot =
        column->values[pivot_row] + (state->dropping.compensates ? state->dropped : 0);
    if (pivot == 0 && state->dropping.replaces_zeros)
        pivot = state->dropping.tolerance;
    if (pivot == 0 && (threshold == 0 || state->dropping.compensates))
        da_fail("MATLAB:ilu:ZeroPivot", "Elimination met a zero pivot, in column %lld.",
                (long long)j + 1);
    append(&state->upper, j, pivot);
    append(&state->lower, pivot_row, 1);
    for (int64_t k = 0; k < column->count; k++) {
        int64_t row = column->rows[k];
        if (state->step_of[row] > j && column->values[row] != 0)
            append(&state->lower, row, column->values[row] / pivot);
    }
    da_sparse_go_to(&state->lower, j + 1);
}

DaSparseFactors da_sparse_eliminate(DArray *matrix, double threshold, DaDropping dropping) {
    DaSparse a = da_sparse_parts(matrix);
    int64_t steps = a.rows < a.cols ? a.rows : a.cols;
    Elimination state = {.dropping = dropping,
                         .column = new_column(a.rows),
                         .waiting = {da_scratch(a.rows, sizeof(int64_t)), 0},
                         .lower = da_sparse_begin(a.values, a.rows, steps, a.count),
                         .upper = da_sparse_begin(a.values, steps, a.cols, a.count),
                         .row_at = natural_order(a.rows),
                         .step_of = natural_order(a.rows)};
    for (int64_t j = 0; j < a.cols; j++) {
        load(&state.column, &a, a.starts[j], a.starts[j + 1]);
        double norm = 0;
        for (int64_t k = 0; dropping.tolerance > 0 && k < state.column.count; k++)
            norm = hypot(norm, cabs(state.column.values[state.column.rows[k]]));
        state.least = dropping.tolerance * norm;
        state.dropped = 0;
        apply_steps(&state, j);
        if (j < steps)
            divide_by_pivot(&state, j, threshold);
        da_sparse_go_to(&state.upper, j + 1);
    }
    for (int64_t k = 0; k < state.lower.parts.count; k++)
        state.lower.parts.row_of[k] = state.step_of[state.lower.parts.row_of[k]];
    da_sparse_sort_columns(state.lower.matrix);
    return (DaSparseFactors){.left = da_sparse_end(&state.lower),
                             .right = da_sparse_end(&state.upper),
                             .row_order = state.row_at,
                             .col_order = natural_order(a.cols)};
}

/* Cholesky. Each finished column waits in the list of the next row in which it has an entry. */
typedef struct Cholesky {
    DaDropping dropping;
    Column column;
    Heap kept;
    DaSparseBuilder lower;
    int64_t *first_waiting, *next_waiting; /* columns counted from 1; 0 ends a list */
    int64_t *cursors;                      /* the entry with which each column waits */
    double *dropped;                       /* from each row */
} Cholesky;

static void wait_at(Cholesky *state, int64_t col, int64_t entry) {
    if (entry == state->lower.parts.starts[col + 1])
        return;
    int64_t row = state->lower.parts.row_of[entry];
    state->cursors[col] = entry;
    state->next_waiting[col] = state->first_waiting[row];
    state->first_waiting[row] = col + 1;
}

static void subtract_earlier_columns(Cholesky *state, int64_t j) {
    const DaSparse *lower = &state->lower.parts;
    for (int64_t next = state->first_waiting[j]; next > 0;) {
        int64_t col = next - 1, entry = state->cursors[col];
        next = state->next_waiting[col];
        add_multiple(
            &state->column, lower, entry, lower->starts[col + 1],
            da_from_parts(-da_real_at(lower->values, entry), da_imag_at(lower->values, entry)));
        wait_at(state, col, entry + 1);
    }
}

static bool divide_by_root(Cholesky *state, int64_t j, double least) {
    Column *column = &state->column;
    for (int64_t k = 0; k < column->count; k++) {
        int64_t row = column->rows[k];
        if (row != j && !drops(column, row, state->dropping, least)) {
            push(&state->kept, row);
        } else if (row != j && state->dropping.compensates) {
            state->dropped[row] += creal(column->values[row]);
            state->dropped[j] += creal(column->values[row]);
        }
    }
    double root = sqrt(creal(column->values[j]) + state->dropped[j]);
    if (!(root > 0))
        return false;
    append(&state->lower, j, root);
    while (state->kept.count > 0) {
        int64_t row = pop(&state->kept);
        append(&state->lower, row, column->values[row] / root);
    }
    da_sparse_go_to(&state->lower, j + 1);
    wait_at(state, j, state->lower.parts.starts[j] + 1);
    return true;
}

DArray *da_sparse_incomplete_cholesky(DArray *matrix, double boost, DaDropping dropping) {
    DaSparse a = da_sparse_parts(matrix);
    int64_t n = a.rows;
    Cholesky state = {.dropping = dropping,
                      .column = new_column(n),
                      .kept = {da_scratch(n, sizeof(int64_t)), 0},
                      .lower = da_sparse_begin(a.values, n, n, a.count),
                      .first_waiting = da_zeroed_counts(n),
                      .next_waiting = da_zeroed_counts(n),
                      .cursors = da_zeroed_counts(n),
                      .dropped = da_zeros(DA_DOUBLE, false, 2, (int64_t[]){n, 1})->data};
    for (int64_t j = 0; j < n; j++) {
        int64_t end = a.starts[j + 1];
        load(&state.column, &a, da_first_from_row(a.row_of, a.starts[j], end, j), end);
        if (cimag(*reach(&state.column, j) *= 1 + boost) != 0)
            return NULL;
        double norm = 0;
        for (int64_t k = 0; k < state.column.count; k++)
            norm += cabs(state.column.values[state.column.rows[k]]);
        subtract_earlier_columns(&state, j);
        if (!divide_by_root(&state, j, dropping.tolerance * norm))
            return NULL;
    }
    return da_sparse_end(&state.lower);
}
