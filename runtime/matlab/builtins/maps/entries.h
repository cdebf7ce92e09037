/* The entries of a containers.Map: a hash table that lies wholly in DArrays, so that it is freed,
 * compared and sent like any other value. Finding, adding and removing take constant time.
 *
 * Entries lie side by side in no order, until mm_entries_sort is asked for one. A key is a char
 * row, or a scalar of the class of the keys. */
#pragma once

#include "darray/value.h"

/* The fields of the struct that holds a table. */
enum {
    MM_MAP_KEYS,       /* a cell row of char rows, or a numeric row */
    MM_MAP_VALUES,     /* a cell row */
    MM_MAP_VALUE_TYPE, /* an empty array of the values' class; a cell if they are of any */
    MM_MAP_INDEX,      /* the buckets, or [] until the next search needs them */
    MM_MAP_IS_SORTED,
    MM_MAP_FIELD_COUNT
};

/* DA_CHAR keys are texts. */
DArray *mm_entries_new(DaClass key_class, DaClass value_class);
/* Checks a table that came from outside, and trusts nothing of its index. */
bool mm_entries_are_sound(DArray *table);

static inline int64_t mm_entries_count(const DArray *table) {
    return da_slots(table)[MM_MAP_KEYS]->numel;
}

static inline DaClass mm_entries_key_class(const DArray *table) {
    DaClass cls = da_slots(table)[MM_MAP_KEYS]->cls;
    return cls == DA_CELL ? DA_CHAR : cls;
}

static inline DaClass mm_entries_value_class(const DArray *table) {
    return da_slots(table)[MM_MAP_VALUE_TYPE]->cls;
}

DArray *mm_entries_find(DArray *table, const DArray *key); /* borrowed, or NULL */
void mm_entries_put(DArray *table, DArray *key, DArray *value);
bool mm_entries_remove(DArray *table, const DArray *key); /* false if it was not there */
DArray *mm_entries_key_at(const DArray *table, int64_t place);

/* Puts the entries in the order of their keys. */
void mm_entries_sort(DArray *table);
/* Leaves the same fields in any two tables that have the same entries. */
void mm_entries_normalise(DArray *table);
