/* Reading and writing single elements, each in about constant time.
 *
 * To insert into compressed columns would move all that follows. So a new entry is appended behind
 * the stored ones, where a hash table finds it, and an entry that is set to zero stays. Whatever
 * needs the whole matrix calls da_sparse_parts, which first merges these edits. */
#pragma once

#include "darray/sparse/entries.h"

enum { DA_NO_ENTRY = -1 };

/* The compressed columns as they lie, without the appended entries. */
DaSparse da_sparse_stored(const DArray *matrix);
/* Merges the edits. The value of the matrix does not change, so it may be shared. */
void da_sparse_settle(const DArray *matrix);

/* Where an element lies in the values of the matrix, or DA_NO_ENTRY. It may be zero there. */
int64_t da_sparse_find(const DArray *matrix, int64_t row, int64_t col);
/* The appended entries of a column, in no order, until DA_NO_ENTRY. */
int64_t da_sparse_first_appended(const DArray *matrix, int64_t col);
int64_t da_sparse_next_appended(const DArray *matrix, int64_t entry);

/* Gives `slot` a matrix of its own, of this size or larger, with room to append `more` entries,
 * and complex if asked. Nothing below can fail afterwards. Returns the matrix (borrowed). */
DArray *da_sparse_open(DArray **slot, int64_t rows, int64_t cols, int64_t more, bool is_complex);
/* Sets an element to element `offset` of `source`, which is like the values of the matrix. */
void da_sparse_put(DArray *matrix, int64_t row, int64_t col, const DArray *source, int64_t offset);
void da_sparse_clear(DArray *matrix, int64_t entry);
void da_sparse_close(DArray *matrix);

/* Not finished: a matrix with the pattern of a settled one, and the same from unsorted triplets. */
DArray *da_sparse_sharing(const DArray *matrix, DArray *values);
DArray *da_sparse_deal(int64_t rows, int64_t cols, int64_t count, const int64_t *row_of,
                       const int64_t *col_of, const DArray *values);
/* Adds uninitialised elements to a writable column, in amortised constant time each. */
void da_lengthen_column(DArray *column, int64_t length);
