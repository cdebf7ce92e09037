/* What an object of a class written in M does when the class has no method of that name. These
 * apply only where the object is the first argument, or either operand of a comparison. */
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/core/exception.h"
#include "runtime/matlab/core/language.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/enumeration.h"
#include "runtime/matlab/objects/member.h"
#include "runtime/matlab/objects/reflect.h"

static void delete_all(const MMCall *call) {
    for (int64_t k = 0; k < call->args[0]->numel; k++)
        mm_delete_object(call->args[0], k);
}

static DArray *new_answers(const DArray *shape) {
    return da_new(DA_LOGICAL, false, shape->ndims, shape->dims);
}

static void are_valid(const MMCall *call) {
    call->out[0] = new_answers(call->args[0]);
    for (int64_t k = 0; k < call->args[0]->numel; k++)
        da_set_real_at(call->out[0], k, !mm_is_deleted(call->args[0], k));
}

static void copy_element(const MMCall *call) {
    call->out[0] = mm_clone_object(call->args[0]);
}

static void copy_all(const MMCall *call) {
    DArray *objects = call->args[0];
    const MMEntry *custom = mm_find_entry(mm_class_of(objects), "copyElement");
    DArray **copies = mm_temporary_slot(objects);
    for (int64_t k = 0; k < objects->numel; k++) {
        DArray *original = mm_object_at(objects, k);
        da_assign(copies, 1, &(DaSubscript){NULL, k + 1, 1, 1},
                  custom ? mm_call1(custom->member->function, 1, &original)
                         : mm_clone_object(original));
    }
    call->out[0] = *copies;
}

static void get_by_name(const MMCall *call) {
    call->out[0] = mm_single(mm_field(call->args[0], mm_arg_text(call, 1)));
}

static void set_by_names(const MMCall *call) {
    for (int k = 1; k < call->nargin; k += 2) {
        if (k + 1 == call->nargin)
            mm_fail(call, "MATLAB:class:BadParamValuePairs", "each name needs a value");
        for (int64_t element = 0; element < call->args[0]->numel; element++)
            mm_assign_path(mm_temporary_slot(mm_object_at(call->args[0], element)), 1,
                           &(MMStep){.kind = MM_FIELD, .field = mm_arg_text(call, k)},
                           call->args[k + 1]);
    }
}

static void members_to_numbers(const MMCall *call) {
    call->out[0] = da_cast(mm_member_values(call->args[0]), (DaClass)call->function->variant);
}

static void members_to_text(const MMCall *call) {
    const DArray *members = call->args[0];
    DaClass cls = (DaClass)call->function->variant;
    if (cls == DA_CHAR && members->numel != 1)
        mm_unsupported(call, "converting an array of enumeration members to char");
    DArray *names = da_new(cls == DA_CHAR ? DA_CELL : cls, false, members->ndims, members->dims);
    for (int64_t k = 0; k < members->numel; k++)
        da_store(&da_slots(names)[k], mm_hidden_field(members, k, MM_MEMBER_NAME));
    call->out[0] = cls == DA_CHAR ? da_slots(names)[0] : names;
}

/* A member equals itself, its name and, if it has one, its value. */
static bool is_same_member(const DArray *members, int64_t k, DArray *other, int64_t at) {
    const char *name = da_utf8(mm_hidden_field(members, k, MM_MEMBER_NAME));
    if (mm_class_of(other) == mm_class_of(members))
        return strcmp(name, da_utf8(mm_hidden_field(other, at, MM_MEMBER_NAME))) == 0;
    if (other->cls == DA_CELL || other->cls == DA_STRING)
        other = da_slots(other)[at];
    return da_is_text(other) && strcmp(name, da_utf8(other)) == 0;
}

static void members_as_numbers(const MMCall *call) {
    call->out[0] = da_binary((DaBinaryOp)call->function->variant, mm_member_values(call->args[0]),
                             mm_member_values(call->args[1]), DA_SPARE_NONE);
}

static void compare_members(const MMCall *call) {
    bool is_first = mm_is_enumeration(call->args[0]);
    DArray *members = call->args[!is_first], *other = call->args[is_first];
    if (other->cls <= DA_LOGICAL) {
        members_as_numbers(call);
        return;
    }
    other = other->cls == DA_CHAR ? da_cell_of(1, &other) : other;
    if (members->numel != 1 && other->numel != 1 && !da_same_shape(members, other))
        mm_fail(call, "MATLAB:dimagree", "the sizes %s and %s differ", da_shape_text(members),
                da_shape_text(other));
    DArray *answers = call->out[0] = new_answers(members->numel == 1 ? other : members);
    for (int64_t k = 0; k < answers->numel; k++)
        da_set_real_at(answers, k,
                       is_same_member(members, members->numel == 1 ? 0 : k, other,
                                      other->numel == 1 ? 0 : k) ==
                           (call->function->variant == DA_EQ));
}

/* ismember, for handles, which have equality but no order. */
static void are_members(const MMCall *call) {
    DArray *values = call->args[0];
    DArray *places = da_zeros(DA_DOUBLE, false, values->ndims, values->dims);
    for (int64_t k = 0; k < values->numel; k++) {
        size_t mark = da_mark();
        const DArray *matches =
            mm_binary(DA_EQ, mm_object_at(values, k), call->args[1], DA_SPARE_NONE);
        for (int64_t at = matches->numel; at > 0; at--)
            if (da_real_at(matches, at - 1) != 0)
                da_set_real_at(places, k, (double)at);
        da_drain(mark);
    }
    call->out[0] = da_cast(places, DA_LOGICAL);
    if (call->nargout > 1)
        call->out[1] = places;
}

typedef enum Audience { ANY_CLASS, HANDLES, COPYABLE, SETTABLE, MEMBERS, OPERANDS } Audience;

typedef struct Default {
    Audience audience;
    MMFunction function;
} Default;

#define METHOD(method, function, choice, least, most, outputs)                                     \
    {                                                                                              \
        .name = #method, .entry = (function), .variant = (choice), .min_in = (least),              \
        .max_in = (most), .max_out = (outputs), .scope = ""                                        \
    }
#define CONVERSION(name, cls)                                                                      \
    { MEMBERS, METHOD(name, members_to_numbers, cls, 1, 1, 1) }
#define OPERATOR(name, op)                                                                         \
    { OPERANDS, METHOD(name, members_as_numbers, op, 2, 2, 1) }

static const Default defaults[] = {
    {ANY_CLASS, METHOD(struct, mm_object_to_struct, 0, 1, 1, 1)},
    {ANY_CLASS, METHOD(fieldnames, mm_object_field_names, 0, 1, 1, 1)},
    {HANDLES, METHOD(delete, delete_all, 0, 1, 1, 0)},
    {HANDLES, METHOD(isvalid, are_valid, 0, 1, 1, 1)},
    {COPYABLE, METHOD(copy, copy_all, 0, 1, 1, 1)},
    {COPYABLE, METHOD(copyElement, copy_element, 0, 1, 1, 1)},
    {SETTABLE, METHOD(get, get_by_name, 0, 2, 2, 1)},
    {SETTABLE, METHOD(set, set_by_names, 0, 3, MM_MANY, 0)},
    {MEMBERS, METHOD(char, members_to_text, DA_CHAR, 1, 1, 1)},
    {MEMBERS, METHOD(string, members_to_text, DA_STRING, 1, 1, 1)},
    {MEMBERS, METHOD(cellstr, members_to_text, DA_CELL, 1, 1, 1)},
    {OPERANDS, METHOD(eq, compare_members, DA_EQ, 2, 2, 1)},
    {OPERANDS, METHOD(ne, compare_members, DA_NE, 2, 2, 1)},
    {OPERANDS, METHOD(strcmp, compare_members, DA_EQ, 2, 2, 1)},
    {HANDLES, METHOD(ismember, are_members, 0, 2, 2, 2)},
    CONVERSION(double, DA_DOUBLE),
    CONVERSION(single, DA_SINGLE),
    CONVERSION(logical, DA_LOGICAL),
    CONVERSION(int8, DA_INT8),
    CONVERSION(uint8, DA_UINT8),
    CONVERSION(int16, DA_INT16),
    CONVERSION(uint16, DA_UINT16),
    CONVERSION(int32, DA_INT32),
    CONVERSION(uint32, DA_UINT32),
    CONVERSION(int64, DA_INT64),
    CONVERSION(uint64, DA_UINT64),
    OPERATOR(lt, DA_LT),
    OPERATOR(le, DA_LE),
    OPERATOR(gt, DA_GT),
    OPERATOR(ge, DA_GE),
    OPERATOR(plus, DA_PLUS),
    OPERATOR(minus, DA_MINUS),
    OPERATOR(times, DA_TIMES),
    OPERATOR(rdivide, DA_RDIVIDE),
    OPERATOR(power, DA_POWER),
    OPERATOR(mod, DA_MOD),
    OPERATOR(rem, DA_REM),
    OPERATOR(min, DA_MIN),
    OPERATOR(max, DA_MAX),
    OPERATOR(bitand, DA_BITAND),
    OPERATOR(bitor, DA_BITOR),
    OPERATOR(bitxor, DA_BITXOR),
    OPERATOR(and, DA_AND),
    OPERATOR(or, DA_OR),
    OPERATOR(xor, DA_XOR),
};

static bool applies(Audience audience, int nargin, DArray *const *args) {
    const MMClass *cls = mm_class_of(args[0]);
    if (audience == OPERANDS)
        return nargin == 2 && (mm_is_enumeration(args[0]) || mm_is_enumeration(args[1]));
    if (!cls || !cls->definition)
        return false;
    switch (audience) {
    case HANDLES: return cls->is_handle;
    case COPYABLE: return mm_object_is(args[0], "matlab.mixin.Copyable");
    case SETTABLE: return mm_object_is(args[0], "matlab.mixin.SetGet");
    case MEMBERS: return mm_is_enumeration(args[0]);
    default: return true;
    }
}

static const MMFunction *find_default(const char *name, int nargin, DArray *const *args) {
    for (size_t k = 0; k < sizeof defaults / sizeof *defaults && nargin > 0; k++) {
        const MMFunction *function = &defaults[k].function;
        if (function->name[0] == name[0] && strcmp(function->name, name) == 0)
            return applies(defaults[k].audience, nargin, args) ? function : NULL;
    }
    bool is_exception = nargin > 0 && mm_is_exception(args[0]);
    return is_exception ? mm_find_method(mm_find_class("MException"), name) : NULL;
}

void mm_register_definitions(MMClass *const *classes) {
    mm_default_method = find_default;
    mm_stand_in = mm_stand_in_for_members;
    for (; *classes; classes++)
        mm_register_class(*classes);
}
