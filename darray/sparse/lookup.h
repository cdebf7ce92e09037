/* Finding the entries of a column that a row subscript selects, in time that depends on the smaller
 * of the two, and without merging the matrix's edits. */
#pragma once

#include "darray/selection.h"
#include "darray/sort.h"
#include "darray/sparse/edit.h"

/* A selection, turned round: from a row to its positions in the subscript. In scratch memory. */
typedef struct DaRowMap {
    DaSelection selection;
    DaKeyed *by_row;    /* of a list: its rows in order, each with its position */
    int64_t *directory; /* of a long list: where each row below its reach begins in by_row */
} DaRowMap;

DaRowMap da_map_rows(const DaSelection *selection);
/* Whether no later position selects the same row. */
bool da_is_last_position(const DaRowMap *map, int64_t position);

typedef void DaEntryVisitor(void *context, int64_t position, int64_t entry);
/* Visits, in no order, every position at which the column has an entry. It cannot fail itself. */
void da_visit_column(const DArray *matrix, int64_t col, const DaRowMap *map, DaEntryVisitor *visit,
                     void *context);

/* An error unless all selections after the second select just the first page. */
void da_require_one_page(int count, const DaSelection *selections);
