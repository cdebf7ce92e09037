/* Either each selected row is looked up in the column, or each entry in the map. */
#include "darray/sparse/lookup.h"

/* A directory costs a word for each row, and is made if there are at most so many per position. */
enum { ROWS_PER_POSITION = 16 };

DaRowMap da_map_rows(const DaSelection *selection) {
    DaRowMap map = {.selection = *selection};
    if (!selection->list)
        return map;
    int64_t count = selection->count;
    map.by_row = da_scratch(2 * count, sizeof *map.by_row);
    for (int64_t position = 0; position < count; position++)
        map.by_row[position] = (DaKeyed){(uint64_t)selection->list[position], position};
    da_sort_keyed(map.by_row, count, map.by_row + count);
    if (selection->reach > ROWS_PER_POSITION * count)
        return map;
    map.directory = da_scratch(selection->reach, sizeof *map.directory);
    for (int64_t k = 0, row = 0; k < count; k++)
        while (row <= (int64_t)map.by_row[k].key)
            map.directory[row++] = k;
    return map;
}

/* The first place in by_row whose row is at least this one. */
static int64_t first_place(const DaRowMap *map, int64_t row) {
    int64_t first = 0, end = map->selection.count;
    if (row >= map->selection.reach)
        return end;
    if (map->directory)
        return map->directory[row];
    while (first < end) {
        int64_t middle = first + (end - first) / 2;
        if ((int64_t)map->by_row[middle].key < row)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

bool da_is_last_position(const DaRowMap *map, int64_t position) {
    if (!map->by_row)
        return map->selection.step != 0 || position == map->selection.count - 1;
    return map->by_row[first_place(map, map->selection.list[position] + 1) - 1].index == position;
}

static inline void visit_row(const DaRowMap *map, int64_t row, int64_t entry, DaEntryVisitor *visit,
                             void *context) {
    const DaSelection *rows = &map->selection;
    if (map->by_row) {
        for (int64_t k = first_place(map, row);
             k < rows->count && (int64_t)map->by_row[k].key == row; k++)
            visit(context, map->by_row[k].index, entry);
        return;
    }
    int64_t position = rows->step == 1 ? row - rows->first : (row - rows->first) / rows->step;
    if (position >= 0 && position < rows->count && da_selected(rows, position) == row)
        visit(context, position, entry);
}

static bool has_more_appended(const DArray *matrix, int64_t col, int64_t limit) {
    int64_t entry = da_sparse_first_appended(matrix, col);
    for (; entry != DA_NO_ENTRY && limit > 0; limit--)
        entry = da_sparse_next_appended(matrix, entry);
    return entry != DA_NO_ENTRY;
}

void da_visit_column(const DArray *matrix, int64_t col, const DaRowMap *map, DaEntryVisitor *visit,
                     void *context) {
    enum { LOOKUP_COST = 4 }; /* in entries visited */
    DaSparse parts = da_sparse_stored(matrix);
    const DaSelection *rows = &map->selection;
    int64_t first = parts.starts[col], end = parts.starts[col + 1];
    if (end - first > LOOKUP_COST * rows->count || rows->step == 0 ||
        has_more_appended(matrix, col, rows->count)) {
        for (int64_t position = 0; position < rows->count; position++) {
            int64_t entry = da_sparse_find(matrix, da_selected(rows, position), col);
            if (entry != DA_NO_ENTRY)
                visit(context, position, entry);
        }
        return;
    }
    for (int64_t entry = first; entry < end; entry++)
        visit_row(map, parts.row_of[entry], entry, visit, context);
    for (int64_t entry = da_sparse_first_appended(matrix, col); entry != DA_NO_ENTRY;
         entry = da_sparse_next_appended(matrix, entry))
        visit_row(map, parts.row_of[entry], entry, visit, context);
}

void da_require_one_page(int count, const DaSelection *selections) {
    for (int k = 2; k < count; k++)
        if (selections[k].count != 1 || selections[k].reach != 1)
            da_fail_sparse_pages();
}
