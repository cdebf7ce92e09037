/* Membership. Members of any kind become keys, which are matched through a hash table. */
#include "runtime/matlab/builtins/data/members.h"

#include <string.h>

#include "darray/kernel.h"
#include "darray/strings.h"
#include "darray/truth.h"

/* As cellstr, except that a single row keeps its trailing blanks. */
static DArray *as_texts(const MMCall *call, DArray *value) {
    if (value->cls == DA_CELL)
        return value;
    if (da_is_text(value))
        return da_cell_of(1, &value);
    if (value->numel == 0)
        return da_new(DA_CELL, false, value->ndims, value->dims);
    if (value->cls != DA_CHAR || value->ndims > 2)
        mm_fail(call, "MATLAB:InputClass", "texts cannot be compared with a %s %s array",
                da_shape_text(value), da_class_of(value));
    DArray *texts = da_new_matrix(DA_CELL, value->rows, 1);
    for (int64_t k = 0; k < value->rows; k++) {
        DArray *row = da_copy(da_slice(value, 0, k, 1, 1));
        int64_t length = row->numel;
        while (length > 0 && ((const DaChar *)row->data)[length - 1] == ' ')
            length--;
        da_set_dims(row, 2, (int64_t[]){length > 0, length});
        da_store(&da_slots(texts)[k], row);
    }
    return texts;
}

void mm_read_two_sets(const MMCall *call, DArray *sets[2]) {
    bool are_texts = !da_is_plain(call->args[0]) || !da_is_plain(call->args[1]);
    for (int k = 0; k < 2; k++) {
        sets[k] = mm_sortable(call, call->args[k]);
        if (are_texts && sets[k]->cls != DA_STRING)
            sets[k] = as_texts(call, sets[k]);
        if (call->args[1 - k]->cls == DA_STRING)
            sets[k] = da_to_strings(sets[k]);
    }
}

static bool converts_exactly(DArray *value, DaClass cls) {
    DArray *differs = da_binary(DA_NE, value, da_cast(value, cls), DA_SPARE_NONE);
    return da_count_nonzero(differs) == 0;
}

void mm_make_comparable(const MMCall *call, DArray *sets[2]) {
    if (sets[0]->cls == sets[1]->cls)
        return;
    bool are_floats = da_is_float(sets[0]) && da_is_float(sets[1]);
    DaClass common = are_floats ? DA_SINGLE : DA_DOUBLE;
    for (int k = 0; k < 2; k++) {
        if (!da_class_is_64_bit_integer(sets[k]->cls) || converts_exactly(sets[k], DA_DOUBLE))
            continue;
        common = sets[k]->cls;
        if (!converts_exactly(sets[1 - k], common))
            mm_fail(call, "Isthmus:unsupported",
                    "neither %s nor double holds both sets exactly; convert one of them",
                    da_class_name(common));
        break;
    }
    for (int k = 0; k < 2; k++)
        sets[k] = da_cast(sets[k], common);
}

static DArray *stacked_rows(const MMCall *call, DArray *first, DArray *second) {
    if (first->ndims > 2 || (second && second->ndims > 2))
        mm_fail(call, "MATLAB:UNIQUE:ANotAMatrix", "with 'rows', a set must be a matrix");
    if (!second || (second->rows == 0 && second->cols == 0))
        return first;
    if (first->rows == 0 && first->cols == 0)
        return second;
    if (first->cols != second->cols)
        mm_fail(call, "MATLAB:AandBColnumAgree",
                "with 'rows', both sets must have the same number of columns");
    return da_concat(0, 2, (DArray *[]){first, second});
}

MMMembers mm_members(const MMCall *call, DArray *first, DArray *second, bool by_rows) {
    if (by_rows && first->cls == DA_CELL)
        mm_unsupported(call, "'rows' with a cell array");
    if (!by_rows) {
        first = da_column(first);
        second = second ? da_column(second) : NULL;
    }
    DArray *values = stacked_rows(call, first, second), *nans = mm_nan_mask(values);
    DaKeyed *items = values->cols == 1 ? da_keys(values, DA_BY_CLASS)
                                       : da_unsort(mm_sorted_rows(values), values->rows);
    return (MMMembers){values, items, first->rows, values->rows,
                       nans ? da_any(nans, 1)->data : NULL};
}

/* Open addressing. A slot holds the index of a member, or -1. */
typedef struct KeyTable {
    const DaKeyed *items;
    int64_t *slots;
    int bits;
} KeyTable;

static int64_t *slot_of(const KeyTable *table, uint64_t key) {
    uint64_t place = (key ^ key >> 32) * 0x9e3779b97f4a7c15U >> (64 - table->bits);
    while (table->slots[place] >= 0 && table->items[table->slots[place]].key != key)
        place = (place + 1) & (((uint64_t)1 << table->bits) - 1);
    return &table->slots[place];
}

static KeyTable index_second_set(const MMMembers *members) {
    KeyTable table = {members->items, NULL, 4};
    while (((int64_t)1 << table.bits) < 2 * (members->count - members->first_count))
        table.bits++;
    table.slots = da_scratch((int64_t)1 << table.bits, sizeof *table.slots);
    memset(table.slots, -1, sizeof *table.slots << table.bits);
    for (int64_t k = members->count - 1; k >= members->first_count; k--)
        *slot_of(&table, members->items[k].key) = k;
    return table;
}

DArray *mm_match_members(const MMMembers *members) {
    KeyTable table = index_second_set(members);
    DArray *column = da_new_matrix(DA_DOUBLE, members->first_count, 1);
    double *places = column->data;
    for (int64_t k = 0; k < members->first_count; k++) {
        int64_t match =
            mm_member_has_nan(members, k) ? -1 : *slot_of(&table, members->items[k].key);
        places[k] = match < 0 ? 0 : (double)(match - members->first_count + 1);
    }
    return column;
}

/* One value is looked for directly, since loops ask that often. */
static int64_t place_of_one(DArray *wanted, DArray *set) {
    if (da_is_plain(set)) {
        const uint8_t *equal = da_binary(DA_EQ, wanted, set, DA_SPARE_NONE)->data;
        const uint8_t *hit = memchr(equal, 1, (size_t)set->numel);
        return hit ? hit - equal + 1 : 0;
    }
    const DArray *text = da_slots(wanted)[0];
    for (int64_t k = 0; k < set->numel && !da_is_missing(text); k++) {
        const DArray *other = da_slots(set)[k];
        if (other->numel == text->numel && !da_is_missing(other) &&
            memcmp(other->data, text->data, (size_t)text->numel * sizeof(DaChar)) == 0)
            return k + 1;
    }
    return 0;
}

void mm_ismember(const MMCall *call) {
    bool by_rows = mm_arg_is(call, 2, "rows");
    if (call->nargin > 2 && !by_rows)
        mm_refuse_option(call, 2);
    DArray *sets[2], *places = NULL;
    mm_read_two_sets(call, sets);
    if (!by_rows && sets[0]->numel == 1) {
        places = da_scalar((double)place_of_one(sets[0], sets[1]));
    } else {
        mm_make_comparable(call, sets);
        MMMembers members = mm_members(call, sets[0], sets[1], by_rows);
        places = mm_match_members(&members);
        if (!by_rows)
            da_set_dims(places, sets[0]->ndims, sets[0]->dims);
    }
    call->out[0] = da_nonzero(places);
    if (call->nargout > 1)
        call->out[1] = places;
}
