/* What a map does: its keys' and values' types, indexing, properties and methods. */
#include "runtime/matlab/builtins/maps/map.h"

#include "darray/equal.h"
#include "darray/sparse/sparse.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/entries.h"
#include "runtime/matlab/builtins/text/display.h"
#include "runtime/matlab/compiled/literals.h"
#include "runtime/matlab/core/frame.h"

#include <math.h>
#include <string.h>

static _Noreturn void fail_type(const char *part) {
    da_fail("MATLAB:Containers:TypeMismatch",
            "Specified %s type does not match the type expected for this container.", part);
}

/* The key as the table holds it, or NULL if it is of the wrong type. Equal keys get equal bytes. */
static DArray *as_key(const DArray *table, DArray *key) {
    DaClass cls = mm_entries_key_class(table);
    if (cls == DA_DOUBLE && mm_is_scalar(key, DA_DOUBLE) && fabs(mm_element(key, DA_DOUBLE, 0)) > 0)
        return key;
    if (cls == DA_CHAR)
        return da_is_text(key) ? da_chars(key) : NULL;
    if (key->numel == 1)
        key = da_full(key);
    if (!da_is_plain(key) || key->cls == DA_CHAR || key->numel != 1 || key->is_complex)
        return NULL;
    key = da_cast(key, cls);
    double number = da_real_at(key, 0);
    return number == 0 || isnan(number) ? da_scalar_of(cls, number == 0 ? 0 : NAN) : key;
}

static DArray *checked_key(const DArray *table, DArray *given) {
    DArray *key = as_key(table, given);
    if (!key)
        fail_type("key");
    return key;
}

static DArray *checked_value(const DArray *table, DArray *value) {
    DaClass cls = mm_entries_value_class(table);
    if (cls == DA_CELL || (cls == DA_DOUBLE && mm_is_scalar(value, DA_DOUBLE)))
        return value;
    if (value->numel == 1)
        value = da_full(value);
    if (cls == DA_CHAR ? da_chars(value)->cls != DA_CHAR
                       : !da_is_plain(value) || value->cls == DA_CHAR || value->numel != 1)
        fail_type("value");
    return cls == DA_CHAR ? da_chars(value) : da_cast(value, cls);
}

void mm_map_set(DArray *table, DArray *key, DArray *value) {
    mm_entries_put(table, checked_key(table, key), checked_value(table, value));
}

static DArray *value_for(DArray *table, DArray *key) {
    DArray *value = mm_entries_find(table, checked_key(table, key));
    if (!value)
        da_fail("MATLAB:Containers:Map:NoKey", "The given key is not present in the container.");
    return value;
}

static DArray *only_key(int count, DArray *const *keys) {
    if (count != 1)
        da_fail("MATLAB:Containers:Map:MultiIndexing", "A map takes one key, not %d.", count);
    return keys[0];
}

static DArray *look_up(DArray *map, int count, DArray *const *keys, bool may_miss) {
    DArray *table = mm_state(map, 0), *key = only_key(count, keys);
    return may_miss ? mm_entries_find(table, checked_key(table, key)) : value_for(table, key);
}

static void store(DArray *map, int count, DArray *const *keys, DArray *value) {
    mm_map_set(mm_state(map, 0), only_key(count, keys), value);
}

static const char *value_type(const DArray *table) {
    DaClass cls = mm_entries_value_class(table);
    return cls == DA_CELL ? "any" : da_class_name(cls);
}

static DArray *get_property(DArray *map, const char *name) {
    const DArray *table = mm_state(map, 0);
    if (strcmp(name, "Count") == 0)
        return da_scalar_of(DA_UINT64, (double)mm_entries_count(table));
    if (strcmp(name, "KeyType") == 0)
        return da_text(da_class_name(mm_entries_key_class(table)));
    return strcmp(name, "ValueType") == 0 ? da_text(value_type(table)) : NULL;
}

DArray *mm_arg_map(const MMCall *call, int index) {
    const DArray *map = call->args[index];
    if (mm_class_of(map) != &mm_map_class || map->numel != 1)
        mm_fail(call, "MATLAB:UndefinedFunction",
                "argument %d must be a containers.Map, not a %s %s.", index + 1, da_shape_text(map),
                da_class_of(map));
    return mm_state(map, 0);
}

void mm_builtin_keys(const MMCall *call) {
    DArray *table = mm_arg_map(call, 0);
    mm_entries_sort(table);
    DArray *keys = da_slots(table)[MM_MAP_KEYS];
    call->out[0] = keys->cls == DA_CELL ? da_hold(keys) : da_new_matrix(DA_CELL, 1, keys->numel);
    for (int64_t k = 0; keys->cls != DA_CELL && k < keys->numel; k++) {
        size_t mark = da_mark();
        da_store(&da_slots(call->out[0])[k], mm_entries_key_at(table, k));
        da_drain(mark);
    }
}

static bool is_key_list(const DArray *keys) {
    return keys->cls == DA_CELL || keys->cls == DA_STRING;
}

void mm_builtin_values(const MMCall *call) {
    DArray *table = mm_arg_map(call, 0);
    if (call->nargin == 1) {
        mm_entries_sort(table);
        call->out[0] = da_hold(da_slots(table)[MM_MAP_VALUES]);
        return;
    }
    const DArray *keys = call->args[1];
    if (!is_key_list(keys))
        mm_fail(call, "MATLAB:Containers:Map:KeysMustBeCell", "the keys must be in a cell array.");
    DArray *values = call->out[0] = da_new(DA_CELL, false, keys->ndims, keys->dims);
    for (int64_t k = 0; k < keys->numel; k++)
        da_store(&da_slots(values)[k], value_for(table, da_slots(keys)[k]));
}

static bool has_key(DArray *table, DArray *given) {
    const DArray *key = as_key(table, given);
    return key && mm_entries_find(table, key);
}

void mm_builtin_is_key(const MMCall *call) {
    DArray *table = mm_arg_map(call, 0), *keys = call->args[1];
    if (da_is_numeric(keys) && keys->numel > 1)
        mm_fail(call, "MATLAB:Containers:Map:KeysMustBeCell",
                "several keys must be in a cell array; use num2cell.");
    if (!is_key_list(keys)) {
        call->out[0] = da_bool(has_key(table, keys));
        return;
    }
    call->out[0] = da_new(DA_LOGICAL, false, keys->ndims, keys->dims);
    for (int64_t k = 0; k < keys->numel; k++)
        ((bool *)call->out[0]->data)[k] = has_key(table, da_slots(keys)[k]);
}

DArray *mm_test_key(const MMFunction *general, DArray *map, DArray *key) {
    bool is_one_key = key->cls == DA_CHAR || (key->cls == DA_DOUBLE && key->numel == 1);
    if (mm_class_of(map) != &mm_map_class || map->numel != 1 || !is_one_key)
        return mm_call1(general, 2, (DArray *[]){map, key});
    return mm_lasting_truth(has_key(mm_state(map, 0), key));
}

void mm_builtin_remove(const MMCall *call) {
    DArray *table = mm_arg_map(call, 0), *given = call->args[1];
    int64_t count = is_key_list(given) ? given->numel : 1;
    DArray *const *keys = is_key_list(given) ? da_slots(given) : &given;
    for (int64_t k = 0; k < count; k++)
        checked_key(table, keys[k]);
    for (int64_t k = 0; k < count; k++)
        if (!mm_entries_remove(table, checked_key(table, keys[k])))
            mm_warn("MATLAB:Containers:Map:NoKeyToRemove",
                    "The key to be removed is not present in this container.");
    call->out[0] = call->args[0];
}

static void count_entries(const MMCall *call) {
    call->out[0] = da_scalar((double)mm_entries_count(mm_arg_map(call, 0)));
}

static void is_empty(const MMCall *call) {
    call->out[0] = da_bool(mm_entries_count(mm_arg_map(call, 0)) == 0);
}

/* It is that of a column with an element for each key. */
static void measure_size(const MMCall *call) {
    int64_t count = mm_entries_count(mm_arg_map(call, 0));
    DArray **args = da_scratch(call->nargin, sizeof *args);
    memcpy(args, call->args, (size_t)call->nargin * sizeof *args);
    args[0] = da_new_struct(0, NULL, 2, (int64_t[]){count, 1});
    MMCall plain = *call;
    plain.args = args;
    mm_size(&plain);
}

static void show(const MMCall *call) {
    const DArray *table = mm_arg_map(call, 0);
    MMBuffer text;
    mm_buffer_init(&text);
    mm_put_printf(&text,
                  "  containers.Map object with properties:\n\n    Count     : %lld\n"
                  "    KeyType   : %s\n    ValueType : %s\n\n",
                  (long long)mm_entries_count(table), da_class_name(mm_entries_key_class(table)),
                  value_type(table));
    mm_write_span(stdout, mm_buffer_since(&text, 0));
}

static void refuse_row(const MMCall *call) {
    mm_fail(call, "MATLAB:Containers:Map:HorzcatNotSupported",
            "maps can be joined only one above another. Keep several in a cell array.");
}

static bool is_sound(const DArray *map, int64_t element) {
    return map->numel == 1 && da_field_count(map) == 1 &&
           mm_entries_are_sound(mm_state(map, element));
}

static void normalise(const DArray *object) {
    if (mm_class_of(object) == &mm_map_class && object->numel == 1)
        mm_entries_normalise(mm_state(object, 0));
}

#define METHOD(method, function, fewest, most, outputs)                                            \
    &(const MMFunction) {                                                                          \
        .name = (method), .entry = (function), .min_in = (fewest), .max_in = (most),               \
        .max_out = (outputs)                                                                       \
    }

static const MMFunction *const methods[] = {
    METHOD("isKey", mm_builtin_is_key, 2, 2, 1),
    METHOD("keys", mm_builtin_keys, 1, 1, 1),
    METHOD("values", mm_builtin_values, 1, 2, 1),
    METHOD("remove", mm_builtin_remove, 2, 2, 1),
    METHOD("length", count_entries, 1, 1, 1),
    METHOD("numel", count_entries, 1, 1, 1),
    METHOD("isempty", is_empty, 1, 1, 1),
    METHOD("size", measure_size, 1, MM_MANY, MM_MANY),
    METHOD("disp", show, 1, 1, 0),
    METHOD("vertcat", mm_map_join, 1, MM_MANY, 1),
    METHOD("horzcat", refuse_row, 1, MM_MANY, 1),
    NULL,
};

MMClass mm_map_class = {.type = {.name = "containers.Map"},
                        .is_handle = true,
                        .methods = methods,
                        .get = get_property,
                        .paren = look_up,
                        .set_paren = store,
                        .is_sound = is_sound};

__attribute__((constructor)) static void register_class(void) {
    mm_register_class(&mm_map_class);
    da_normalise_hook = normalise;
}
