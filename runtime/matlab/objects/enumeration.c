/* Built-ins that order or combine members of an enumeration work on their *keys*: the values in a
 * numeric class, and otherwise their places in the classdef. */
#include "runtime/matlab/objects/enumeration.h"

#include <math.h>
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/objects/definition.h"
#include "runtime/matlab/objects/reflect.h"

DArray *mm_member_values(DArray *value) {
    if (!mm_is_enumeration(value))
        return value;
    DArray *numbers = NULL;
    for (int64_t k = 0; k < value->numel; k++) {
        DArray *number = mm_hidden_field(value, k, MM_MEMBER_VALUE);
        if (number->numel != 1 || !da_is_plain(number))
            da_fail("MATLAB:invalidConversion", "The members of %s have no numeric values.",
                    da_class_of(value));
        numbers = numbers ? numbers : da_new_like(number, value->ndims, value->dims);
        da_copy_elements(numbers, k, da_cast(number, numbers->cls), 0, 1);
    }
    return numbers ? numbers : da_new(DA_DOUBLE, false, value->ndims, value->dims);
}

static bool has_values(const MMClass *cls) {
    return mm_hidden_field(mm_default_object(cls), 0, MM_MEMBER_VALUE)->numel == 1;
}

static double key_of(MMEntry *entry) {
    const DArray *value = mm_hidden_field(mm_constant_value(entry), 0, MM_MEMBER_VALUE);
    return value->numel == 1 ? da_real_at(value, 0)
                             : (double)(entry - mm_layout(entry->owner)->entries);
}

static double key_of_name(const MMClass *cls, const DArray *name) {
    MMEntry *entry = da_is_text(name) ? mm_find_entry(cls, da_utf8(name)) : NULL;
    return entry && entry->member->kind == MM_ENUMERATED ? key_of(entry) : NAN;
}

/* Of members, names or values. Whatever names no member has NaN. */
static DArray *keys_of(const MMClass *cls, DArray *given) {
    if (given->cls <= DA_LOGICAL && has_values(cls))
        return da_cast(given, DA_DOUBLE);
    given = given->cls == DA_CHAR ? da_cell_of(1, &given) : given;
    DArray *keys = da_new(DA_DOUBLE, false, given->ndims, given->dims);
    for (int64_t k = 0; k < given->numel; k++) {
        const DArray *name = mm_class_of(given) == cls ? mm_hidden_field(given, k, MM_MEMBER_NAME)
                             : given->cls == DA_CELL || given->cls == DA_STRING ? da_slots(given)[k]
                                                                                : NULL;
        da_set_real_at(keys, k, name ? key_of_name(cls, name) : NAN);
    }
    return keys;
}

static const DArray *member_with_key(const MMClass *cls, double key) {
    const MMLayout *layout = mm_layout(cls);
    for (int k = 0; k < layout->entry_count; k++)
        if (layout->entries[k].member->kind == MM_ENUMERATED && key_of(&layout->entries[k]) == key)
            return mm_constant_value(&layout->entries[k]);
    return NULL;
}

static DArray *members_with_keys(const MMClass *cls, const DArray *keys) {
    DArray *members = da_new_like(mm_default_object(cls), keys->ndims, keys->dims);
    for (int64_t k = 0; k < keys->numel; k++) {
        const DArray *member = member_with_key(cls, da_real_at(keys, k));
        if (!member)
            return NULL;
        da_copy_elements(members, k, member, 0, 1);
    }
    return members;
}

DArray *mm_to_members(const MMClass *cls, DArray *given) {
    return members_with_keys(cls, keys_of(cls, given));
}

typedef struct Taker {
    const char *name;
    enum { GIVES_MEMBERS, COMPARES, COMPUTES } use;
    int operand_count; /* the arguments after these are options */
} Taker;

static const Taker takers[] = {
    {"sort", GIVES_MEMBERS, 1},    {"unique", GIVES_MEMBERS, 1},
    {"union", GIVES_MEMBERS, 2},   {"intersect", GIVES_MEMBERS, 2},
    {"setdiff", GIVES_MEMBERS, 2}, {"setxor", GIVES_MEMBERS, 2},
    {"ismember", COMPARES, 2},     {"issorted", COMPARES, 1},
    {"min", COMPUTES, 1},          {"max", COMPUTES, 1},
    {"mode", COMPUTES, 1},         {"sum", COMPUTES, 1},
    {"mean", COMPUTES, 1},         {"diff", COMPUTES, 1},
    {"mtimes", COMPUTES, 2},       {"mrdivide", COMPUTES, 2},
};

/* From the choice of the stand-in to its call, which follows at once. */
static struct {
    const MMFunction *function;
    const Taker *taker;
    const MMClass *cls;
} displaced;

static void call_on_keys(const MMCall *call) {
    const Taker *taker = displaced.taker;
    const MMFunction *function = displaced.function;
    const MMClass *cls = displaced.cls;
    DArray **args = da_scratch(call->nargin, sizeof *args);
    for (int k = 0; k < call->nargin; k++)
        args[k] = k >= taker->operand_count ? call->args[k]
                  : taker->use == COMPUTES  ? mm_member_values(call->args[k])
                                            : keys_of(cls, call->args[k]);
    mm_call_exactly(function, call->nargin, args, call->nargout, call->out);
    if (taker->use == GIVES_MEMBERS && !(call->out[0] = members_with_keys(cls, call->out[0])))
        da_fail("MATLAB:class:InvalidEnum", "%s: the result is no member of %s", taker->name,
                cls->type.name);
}

const MMFunction *mm_stand_in_for_members(const MMFunction *function, int nargin,
                                          DArray *const *args) {
    static const MMFunction stand_in = {
        .name = "enumeration", .entry = call_on_keys, .max_in = MM_MANY, .max_out = MM_MANY};
    const DArray *members = mm_is_enumeration(args[0]) || nargin == 1 ? args[0] : args[1];
    for (size_t k = 0; mm_is_enumeration(members) && k < sizeof takers / sizeof *takers; k++) {
        if (strcmp(takers[k].name, function->name) == 0) {
            displaced.function = function;
            displaced.taker = &takers[k];
            displaced.cls = mm_class_of(members);
            return &stand_in;
        }
    }
    return function;
}
