/* The edits of a matrix are a cell of three int64 columns: a hash table of the appended entries,
 * their links, and the head of each column's chain. Table and heads hold an entry plus 1, so that
 * fresh zeros mean none. The rows and values of appended entries lie behind the stored ones. */
#include "darray/sparse/edit.h"

#include "darray/storage.h"

enum { TABLE, LINKS, HEADS, EDIT_SLOTS };
enum { SMALLEST_TABLE = 16 };

typedef struct Link {
    int64_t col, next;
} Link;

static DArray **edit_slot(const DArray *matrix, int slot) {
    return &da_slots(da_slots(matrix)[DA_SPARSE_EDITS])[slot];
}

static int64_t *edit_column(const DArray *matrix, int slot) {
    return (*edit_slot(matrix, slot))->data;
}

static Link *link_of(const DArray *matrix, int64_t entry) {
    const int64_t *starts = da_slots(matrix)[DA_SPARSE_STARTS]->data;
    return (Link *)edit_column(matrix, LINKS) + (entry - starts[matrix->cols]);
}

/* The place in the table that has this element, or else the free one where it belongs. */
static int64_t *probe(const DArray *matrix, int64_t row, int64_t col) {
    const int64_t *row_of = da_slots(matrix)[DA_SPARSE_ROWS]->data;
    int64_t *table = edit_column(matrix, TABLE);
    uint64_t size = (uint64_t)(*edit_slot(matrix, TABLE))->numel;
    uint64_t hash = ((uint64_t)col * 0xd6e8feb86659fd93 + (uint64_t)row) * 0x9e3779b97f4a7c15;
    for (uint64_t place = hash >> (64 - __builtin_ctzll(size));; place = (place + 1) & (size - 1)) {
        int64_t entry = table[place] - 1;
        if (entry == DA_NO_ENTRY || (row_of[entry] == row && link_of(matrix, entry)->col == col))
            return &table[place];
    }
}

int64_t da_sparse_first_appended(const DArray *matrix, int64_t col) {
    return da_sparse_has_edits(matrix) ? edit_column(matrix, HEADS)[col] - 1 : DA_NO_ENTRY;
}

int64_t da_sparse_next_appended(const DArray *matrix, int64_t entry) {
    return link_of(matrix, entry)->next;
}

int64_t da_sparse_find(const DArray *matrix, int64_t row, int64_t col) {
    DaSparse parts = da_sparse_stored(matrix);
    int64_t end = parts.starts[col + 1];
    int64_t entry = da_first_from_row(parts.row_of, parts.starts[col], end, row);
    if (entry < end && parts.row_of[entry] == row)
        return entry;
    if (da_sparse_first_appended(matrix, col) == DA_NO_ENTRY)
        return DA_NO_ENTRY;
    return *probe(matrix, row, col) - 1;
}

static DArray *merged(const DArray *matrix) {
    DaSparse parts = da_sparse_stored(matrix);
    if (parts.count == parts.values->numel)
        return da_sparse_with_values(matrix, parts.values);
    DaSparseBuilder builder =
        da_sparse_begin(parts.values, parts.rows, parts.cols, parts.values->numel);
    for (int64_t col = 0; col < parts.cols; da_sparse_go_to(&builder, ++col)) {
        da_sparse_add_column(&builder, &parts, col, 0);
        for (int64_t entry = da_sparse_first_appended(matrix, col); entry != DA_NO_ENTRY;
             entry = da_sparse_next_appended(matrix, entry))
            da_sparse_add(&builder, parts.row_of[entry], parts.values, entry);
    }
    da_sparse_sort_columns(builder.matrix);
    return da_sparse_end(&builder);
}

void da_sparse_settle(const DArray *matrix) {
    size_t mark = da_mark();
    const DArray *settled = merged(matrix);
    for (int slot = 0; slot < DA_SPARSE_SLOTS; slot++)
        da_store(&da_slots(matrix)[slot], da_slots(settled)[slot]);
    da_drain(mark);
}

static DArray *zeroed_column(int64_t length) {
    return da_zeros(DA_INT64, false, 2, (int64_t[]){length, 1});
}

static void begin_edits(DArray *matrix) {
    DArray *edits = da_new_matrix(DA_CELL, EDIT_SLOTS, 1);
    da_store(&da_slots(edits)[TABLE], zeroed_column(SMALLEST_TABLE));
    da_store(&da_slots(edits)[LINKS], zeroed_column(0));
    da_store(&da_slots(edits)[HEADS], zeroed_column(matrix->cols));
    da_store(&da_slots(matrix)[DA_SPARSE_EDITS], edits);
}

/* Keeps the table at most half full. */
static void reserve_table(DArray *matrix, int64_t appended) {
    int64_t size = (*edit_slot(matrix, TABLE))->numel;
    if (2 * appended <= size)
        return;
    while (2 * appended > size)
        size *= 2;
    da_store(edit_slot(matrix, TABLE), zeroed_column(size));
    DaSparse parts = da_sparse_stored(matrix);
    for (int64_t entry = parts.count; entry < parts.values->numel; entry++)
        *probe(matrix, parts.row_of[entry], link_of(matrix, entry)->col) = entry + 1;
}

static void reserve(DArray *column, int64_t length) {
    da_reserve(column, (size_t)da_checked_numel(1, &length) * da_stride(column));
}

/* Lengthens a column for which there is room. */
static void extend(DArray *column, int64_t length, int64_t filler) {
    int64_t old_length = column->numel;
    da_lengthen_column(column, length);
    for (int64_t k = old_length; k < length; k++)
        ((int64_t *)column->data)[k] = filler;
}

DArray *da_sparse_open(DArray **slot, int64_t rows, int64_t cols, int64_t more, bool is_complex) {
    DArray *matrix = da_unshare(slot);
    DArray *starts = da_unshare(&da_slots(matrix)[DA_SPARSE_STARTS]);
    DArray *row_of = da_unshare(&da_slots(matrix)[DA_SPARSE_ROWS]);
    DArray *values = da_unshare(&da_slots(matrix)[DA_SPARSE_VALUES]);
    if (is_complex)
        values = da_to_complex(values);
    if (!da_sparse_has_edits(matrix))
        begin_edits(matrix);
    int64_t stored = da_sparse_stored(matrix).count, total = values->numel + more;
    reserve(values, total);
    reserve(row_of, total);
    reserve(starts, cols + 1);
    reserve(*edit_slot(matrix, HEADS), cols);
    reserve(*edit_slot(matrix, LINKS), 2 * (total - stored));
    reserve_table(matrix, total - stored);

    da_sparse_set_size(matrix, rows, cols);
    extend(starts, cols + 1, stored);
    extend(*edit_slot(matrix, HEADS), cols, 0);
    da_store(&da_slots(matrix)[DA_SPARSE_VALUES], values);
    return matrix;
}

static int64_t append(DArray *matrix, int64_t row, int64_t col) {
    DArray *row_of = da_slots(matrix)[DA_SPARSE_ROWS], *links = *edit_slot(matrix, LINKS);
    int64_t entry = row_of->numel;
    extend(row_of, entry + 1, row);
    da_lengthen_column(da_sparse_values(matrix), entry + 1);
    da_lengthen_column(links, links->numel + 2);
    *link_of(matrix, entry) = (Link){col, da_sparse_first_appended(matrix, col)};
    *probe(matrix, row, col) = edit_column(matrix, HEADS)[col] = entry + 1;
    return entry;
}

void da_sparse_put(DArray *matrix, int64_t row, int64_t col, const DArray *source, int64_t offset) {
    int64_t entry = da_sparse_find(matrix, row, col);
    if (entry == DA_NO_ENTRY && !da_entry_is_zero(source, offset))
        entry = append(matrix, row, col);
    if (entry != DA_NO_ENTRY)
        da_copy_entry(da_sparse_values(matrix), entry, source, offset);
}

void da_sparse_clear(DArray *matrix, int64_t entry) {
    da_fill_blank(da_sparse_values(matrix), entry, 1);
}

void da_sparse_close(DArray *matrix) {
    da_narrow_in_place(da_sparse_values(matrix));
    matrix->is_complex = da_sparse_values(matrix)->is_complex;
}
