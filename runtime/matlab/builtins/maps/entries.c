/* See entries.h. The index has linear probing and is at most half full. A bucket is 0, or holds 32
 * bits of a key's hash above the entry's place plus 1, so a search reads only the key that it
 * finds, and growth reads none. */
#include "runtime/matlab/builtins/maps/entries.h"

#include "darray/container.h"
#include "darray/error.h"
#include "darray/index.h"
#include "darray/sort.h"
#include "darray/storage.h"

#include <string.h>

enum { FEWEST_BUCKETS = 16, PLACE_BITS = 32 };

static const char *const field_names[] = {"keys", "values", "value_type", "index", "is_sorted"};

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

static Bytes bytes_of(const DArray *key) {
    return (Bytes){key->data, (size_t)key->numel * da_class_sizes[key->cls]};
}

static Bytes bytes_at(const DArray *keys, int64_t place) {
    if (keys->cls == DA_CELL)
        return bytes_of(da_slots(keys)[place]);
    size_t size = da_class_sizes[keys->cls];
    return (Bytes){(const uint8_t *)keys->data + (size_t)place * size, size};
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static uint32_t hash_of(Bytes key) {
    uint64_t hash = key.size, word;
    size_t at = 0;
    for (; at + sizeof word <= key.size; at += sizeof word) {
        memcpy(&word, key.data + at, sizeof word);
        hash = mix(hash, word);
    }
    uint16_t pair; /* keys are chars, or numbers of 4 or 8 bytes */
    for (word = 0; at + sizeof pair <= key.size; at += sizeof pair) {
        memcpy(&pair, key.data + at, sizeof pair);
        word = word << 16 | pair;
    }
    return (uint32_t)mix(mix(hash, word), 0);
}

static uint64_t bucket_for(uint32_t hash, int64_t place) {
    return (uint64_t)hash << PLACE_BITS | (uint64_t)(place + 1);
}

static int64_t place_in(uint64_t bucket) {
    return (int64_t)(uint32_t)bucket - 1;
}

/* The key's bucket, or the empty one where it belongs. */
static uint64_t *search(const DArray *index, const DArray *keys, Bytes key, uint32_t hash) {
    uint64_t *buckets = index->data, mask = (uint64_t)index->numel - 1, at = hash & mask;
    for (; buckets[at]; at = (at + 1) & mask) {
        if (buckets[at] >> PLACE_BITS != hash)
            continue;
        Bytes other = bytes_at(keys, place_in(buckets[at]));
        if (other.size == key.size && (!key.size || memcmp(other.data, key.data, key.size) == 0))
            break;
    }
    return &buckets[at];
}

static DArray *empty_index(int64_t entry_count) {
    if (entry_count > INT32_MAX)
        da_fail("Isthmus:map:tooLarge", "A map can hold at most %d keys.", INT32_MAX);
    int64_t size = FEWEST_BUCKETS;
    while (size < 2 * entry_count)
        size *= 2;
    return da_zeros(DA_UINT64, false, 2, (int64_t[]){1, size});
}

/* False if a key is there twice. */
static bool build_index(DArray *table) {
    const DArray *keys = da_slots(table)[MM_MAP_KEYS];
    size_t mark = da_mark();
    DArray *index = empty_index(keys->numel);
    bool is_unique = true;
    for (int64_t place = 0; place < keys->numel; place++) {
        Bytes key = bytes_at(keys, place);
        uint32_t hash = hash_of(key);
        uint64_t *bucket = search(index, keys, key, hash);
        is_unique &= *bucket == 0;
        *bucket = bucket_for(hash, place);
    }
    da_store(&da_slots(table)[MM_MAP_INDEX], index);
    da_drain(mark);
    return is_unique;
}

static DArray *index_of(DArray *table) {
    if (da_slots(table)[MM_MAP_INDEX]->numel == 0)
        build_index(table);
    return da_slots(table)[MM_MAP_INDEX];
}

static void grow_index(DArray *table) {
    const DArray *old = da_slots(table)[MM_MAP_INDEX];
    size_t mark = da_mark();
    DArray *index = empty_index(old->numel);
    uint64_t *buckets = index->data, mask = (uint64_t)index->numel - 1;
    for (int64_t k = 0; k < old->numel; k++) {
        uint64_t bucket = ((const uint64_t *)old->data)[k], at = bucket >> PLACE_BITS & mask;
        while (bucket && buckets[at])
            at = (at + 1) & mask;
        buckets[at] |= bucket;
    }
    da_store(&da_slots(table)[MM_MAP_INDEX], index);
    da_drain(mark);
}

/* A message on its way may share the index. */
static DArray *writable_index(DArray *table) {
    index_of(table);
    return da_unshare(&da_slots(table)[MM_MAP_INDEX]);
}

static bool is_sorted(const DArray *table) {
    return *(const bool *)da_slots(table)[MM_MAP_IS_SORTED]->data;
}

static void note_sorted(DArray *table, bool flag) {
    if (is_sorted(table) != flag)
        da_store(&da_slots(table)[MM_MAP_IS_SORTED], da_bool(flag));
}

DArray *mm_entries_new(DaClass key_class, DaClass value_class) {
    DArray *table = da_new_struct(MM_MAP_FIELD_COUNT, field_names, 2, (int64_t[]){1, 1});
    DArray **fields = da_slots(table);
    da_store(&fields[MM_MAP_KEYS], da_new_matrix(key_class == DA_CHAR ? DA_CELL : key_class, 1, 0));
    da_store(&fields[MM_MAP_VALUES], da_new_matrix(DA_CELL, 1, 0));
    da_store(&fields[MM_MAP_VALUE_TYPE], da_new_matrix(value_class, 0, 0));
    da_store(&fields[MM_MAP_IS_SORTED], da_bool(true));
    return table;
}

static bool is_row(const DArray *value) {
    return value->ndims == 2 && value->rows == 1 && !value->is_complex;
}

bool mm_entries_are_sound(DArray *table) {
    if (table->cls != DA_STRUCT || table->numel != 1 || da_field_count(table) != MM_MAP_FIELD_COUNT)
        return false;
    DArray **fields = da_slots(table);
    const DArray *keys = fields[MM_MAP_KEYS], *values = fields[MM_MAP_VALUES];
    if (!is_row(keys) || (keys->cls != DA_CELL && !da_is_numeric(keys)) || !is_row(values) ||
        values->cls != DA_CELL || values->numel != keys->numel ||
        (fields[MM_MAP_VALUE_TYPE]->cls != DA_CELL && !da_is_plain(fields[MM_MAP_VALUE_TYPE])))
        return false;
    for (int64_t k = 0; keys->cls == DA_CELL && k < keys->numel; k++)
        if (da_slots(keys)[k]->cls != DA_CHAR)
            return false;
    da_store(&fields[MM_MAP_IS_SORTED], da_bool(false));
    return build_index(table);
}

DArray *mm_entries_find(DArray *table, const DArray *key) {
    DArray **fields = da_slots(table);
    Bytes bytes = bytes_of(key);
    uint64_t bucket = *search(index_of(table), fields[MM_MAP_KEYS], bytes, hash_of(bytes));
    return bucket ? da_slots(fields[MM_MAP_VALUES])[place_in(bucket)] : NULL;
}

static void set_element(DArray **row, int64_t place, DArray *element) {
    da_assign(row, 1, &(DaSubscript){.first = place + 1, .step = 1, .count = 1},
              (*row)->cls == DA_CELL ? da_cell_of(1, &element) : element);
}

void mm_entries_put(DArray *table, DArray *key, DArray *value) {
    DArray **fields = da_slots(table);
    int64_t count = mm_entries_count(table);
    if (2 * count >= index_of(table)->numel)
        grow_index(table);
    Bytes bytes = bytes_of(key);
    uint32_t hash = hash_of(bytes);
    uint64_t *bucket = search(writable_index(table), fields[MM_MAP_KEYS], bytes, hash);
    if (*bucket) {
        da_store(&da_slots(da_unshare(&fields[MM_MAP_VALUES]))[place_in(*bucket)], value);
        return;
    }
    note_sorted(table, false);
    set_element(&fields[MM_MAP_VALUES], count, value);
    set_element(&fields[MM_MAP_KEYS], count, key);
    *bucket = bucket_for(hash, count);
}

/* Moves later buckets back, so that no search stops short at the gap. */
static void empty_bucket(DArray *index, const uint64_t *bucket) {
    uint64_t *buckets = index->data, mask = (uint64_t)index->numel - 1;
    uint64_t gap = (uint64_t)(bucket - buckets);
    for (uint64_t at = (gap + 1) & mask; buckets[at]; at = (at + 1) & mask) {
        if (((at - (buckets[at] >> PLACE_BITS)) & mask) >= ((at - gap) & mask)) {
            buckets[gap] = buckets[at];
            gap = at;
        }
    }
    buckets[gap] = 0;
}

static void replace_by_last(DArray **row, int64_t place) {
    int64_t last = (*row)->numel - 1;
    if (place < last)
        da_copy_elements(*row, place, *row, last, 1);
    da_delete(row, 2,
              (DaSubscript[]){{.count = DA_ALL}, {.first = last + 1, .step = 1, .count = 1}});
}

bool mm_entries_remove(DArray *table, const DArray *key) {
    DArray **fields = da_slots(table), *index = writable_index(table);
    Bytes bytes = bytes_of(key);
    const uint64_t *bucket = search(index, fields[MM_MAP_KEYS], bytes, hash_of(bytes));
    if (!*bucket)
        return false;
    int64_t place = place_in(*bucket), last = mm_entries_count(table) - 1;
    const DArray *keys = da_unshare(&fields[MM_MAP_KEYS]);
    /* Its destructor must wait until the table is whole again. */
    da_hold(da_slots(da_unshare(&fields[MM_MAP_VALUES]))[place]);
    if (place < last)
        note_sorted(table, false);
    empty_bucket(index, bucket);
    if (place < last) {
        uint32_t hash = hash_of(bytes_at(keys, last));
        *search(index, keys, bytes_at(keys, last), hash) = bucket_for(hash, place);
    }
    replace_by_last(&fields[MM_MAP_KEYS], place);
    replace_by_last(&fields[MM_MAP_VALUES], place);
    return true;
}

DArray *mm_entries_key_at(const DArray *table, int64_t place) {
    const DArray *keys = da_slots(table)[MM_MAP_KEYS];
    if (keys->cls == DA_CELL)
        return da_hold(da_slots(keys)[place]);
    DArray *key = da_new_matrix(keys->cls, 1, 1);
    da_copy_elements(key, 0, keys, place, 1);
    return key;
}

void mm_entries_sort(DArray *table) {
    if (is_sorted(table))
        return;
    DArray **fields = da_slots(table);
    size_t mark = da_mark();
    DaShape shape = da_shape(fields[MM_MAP_KEYS]);
    DaKeyed *items = da_keys(fields[MM_MAP_KEYS], DA_BY_CLASS);
    da_sort_keyed(items, shape.dims[1], da_scratch(shape.dims[1], sizeof *items));
    DArray *keys = da_gather_keyed(fields[MM_MAP_KEYS], items, &shape);
    DArray *values = da_gather_keyed(fields[MM_MAP_VALUES], items, &shape);
    da_store(&fields[MM_MAP_INDEX], da_empty());
    da_store(&fields[MM_MAP_KEYS], keys);
    da_store(&fields[MM_MAP_VALUES], values);
    note_sorted(table, true);
    da_drain(mark);
}

void mm_entries_normalise(DArray *table) {
    mm_entries_sort(table);
    da_store(&da_slots(table)[MM_MAP_INDEX], da_empty());
}
