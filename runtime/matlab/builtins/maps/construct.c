/* Making a map: from types, from keys and values, and from other maps. */
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/maps/map.h"

static bool is_key_class(DaClass cls) {
    return cls == DA_CHAR || cls <= DA_SINGLE || (cls >= DA_INT32 && cls <= DA_UINT64);
}

static bool is_type_option(const MMCall *call, int index) {
    return mm_arg_is(call, index, "KeyType") || mm_arg_is(call, index, "ValueType");
}

static DArray *table_of_types(const MMCall *call) {
    DaClass key_class = DA_CHAR, value_class = DA_CELL;
    for (int k = 0; k < call->nargin; k += 2) {
        if (mm_arg_is(call, k, "UniformValues"))
            continue;
        if (!is_type_option(call, k))
            mm_fail(call, "MATLAB:Containers:Map:IncorrectOption",
                    "argument %d must be 'KeyType' or 'ValueType'.", k + 1);
        const char *name = mm_arg_text(call, k + 1);
        if (mm_arg_is(call, k, "KeyType")) {
            if (!da_class_from_name(name, &key_class) || !is_key_class(key_class))
                mm_fail(call, "MATLAB:Containers:Map:IncorrectKeyType",
                        "the KeyType must be char, double, single, or an integer class of 32 or 64 "
                        "bits, not '%s'.",
                        name);
        } else if (!mm_arg_is(call, k + 1, "any") &&
                   (!da_class_from_name(name, &value_class) || value_class > DA_CHAR)) {
            mm_fail(call, "MATLAB:Containers:Map:IncorrectValueType",
                    "the ValueType must be any, char, logical or a numeric class, not '%s'.", name);
        }
    }
    return mm_entries_new(key_class, value_class);
}

/* An array's elements as a cell. Those of a string array become char rows. */
static DArray *spread(DArray *array) {
    if (array->cls == DA_CELL)
        return array;
    DArray *cell = da_new_matrix(DA_CELL, 1, array->numel);
    for (int64_t k = 0; k < array->numel; k++) {
        size_t mark = da_mark();
        da_store(&da_slots(cell)[k],
                 array->cls == DA_STRING
                     ? da_slots(array)[k]
                     : da_index(array, 1, &(DaSubscript){.first = k + 1, .step = 1, .count = 1}));
        da_drain(mark);
    }
    return cell;
}

static DaClass key_class_of(const DArray *keys) {
    if (keys->numel == 0 || da_is_text(da_slots(keys)[0]))
        return DA_CHAR;
    DaClass cls = da_slots(keys)[0]->cls;
    for (int64_t k = 1; k < keys->numel; k++)
        if (da_slots(keys)[k]->cls != cls)
            return DA_DOUBLE;
    return is_key_class(cls) ? cls : DA_DOUBLE;
}

/* Texts, or scalars of one class, give that class. */
static DaClass value_class_of(const DArray *values) {
    DaClass cls = values->numel > 0 ? da_slots(values)[0]->cls : DA_CELL;
    for (int64_t k = 0; k < values->numel; k++) {
        const DArray *value = da_slots(values)[k];
        if (value->cls != cls || !da_is_plain(value) || (cls != DA_CHAR && value->numel != 1))
            return DA_CELL;
    }
    return cls;
}

static DArray *table_of_entries(const MMCall *call) {
    if (call->nargin > 4 || (call->nargin == 4 && !mm_arg_is(call, 2, "UniformValues")))
        mm_fail(call, "MATLAB:Containers:Map:IncorrectOption",
                "the only option after keys and values is 'UniformValues'.");
    bool is_uniform = call->nargin == 2 || mm_arg_flag(call, 3);
    DArray *keys = call->args[0], *values = call->args[1];
    bool has_key_list = keys->cls == DA_CELL;
    keys = keys->cls == DA_CHAR ? da_cell_of(1, &keys) : spread(keys);
    bool is_one_value = keys->numel == 1
                            ? values->cls != DA_CELL || (values->numel != 1 && !has_key_list)
                            : values->cls == DA_CHAR;
    values = is_one_value && !(values->cls == DA_STRING && values->numel == 1)
                 ? da_cell_of(1, &values)
                 : spread(values);
    if (keys->numel != values->numel)
        mm_fail(call, "MATLAB:Containers:Map:MismatchLength",
                "the number of keys and values must be the same, not %lld and %lld.",
                (long long)keys->numel, (long long)values->numel);
    DArray *table =
        mm_entries_new(key_class_of(keys), is_uniform ? value_class_of(values) : DA_CELL);
    for (int64_t k = 0; k < keys->numel; k++) {
        size_t mark = da_mark();
        mm_map_set(table, da_slots(keys)[k], da_slots(values)[k]);
        da_drain(mark);
    }
    return table;
}

void mm_builtin_map(const MMCall *call) {
    if (call->nargin % 2 != 0)
        mm_fail(call, "MATLAB:Containers:Map:IncorrectNumberInputs",
                "it takes keys and values, or options in pairs.");
    bool has_types = call->nargin == 0 || is_type_option(call, 0) ||
                     (call->nargin == 2 && mm_arg_is(call, 0, "UniformValues"));
    call->out[0] =
        mm_handle_object(&mm_map_class, has_types ? table_of_types(call) : table_of_entries(call));
}

void mm_map_join(const MMCall *call) {
    DaClass key_class = mm_entries_key_class(mm_arg_map(call, 0));
    DaClass value_class = mm_entries_value_class(mm_arg_map(call, 0));
    for (int k = 1; k < call->nargin; k++) {
        const DArray *part = mm_arg_map(call, k);
        if (mm_entries_key_class(part) != key_class && key_class != DA_CHAR)
            key_class = DA_DOUBLE;
        if (mm_entries_value_class(part) != value_class)
            value_class = DA_CELL;
    }
    DArray *table = mm_entries_new(key_class, value_class);
    for (int k = 0; k < call->nargin; k++) {
        const DArray *part = mm_arg_map(call, k);
        for (int64_t place = 0; place < mm_entries_count(part); place++) {
            size_t mark = da_mark();
            mm_map_set(table, mm_entries_key_at(part, place),
                       da_slots(da_slots(part)[MM_MAP_VALUES])[place]);
            da_drain(mark);
        }
    }
    call->out[0] = mm_handle_object(&mm_map_class, table);
}
