/* Operators, literals and the tests of statements, on values of any class. */
#include "runtime/matlab/core/language.h"

#include <string.h>

#include "darray/build.h"
#include "darray/container.h"
#include "darray/error.h"
#include "darray/sparse/sparse.h"
#include "darray/text.h"
#include "runtime/matlab/builtins/text/format.h"
#include "runtime/matlab/core/access.h"
#include "runtime/matlab/objects/dispatch.h"

/* Named functions are equal by name; an anonymous function equals only its own copies. */
static bool is_same_handle(const DArray *left, const DArray *right) {
    const MMFunction *function = left->function;
    return function == right->function &&
           (!function->text || da_slots(left)[0] == da_slots(right)[0]);
}

static DArray *compare_identities(DaBinaryOp op, const DArray *left, const DArray *right) {
    if (left->numel != 1 && right->numel != 1 && !da_same_shape(left, right))
        da_fail("MATLAB:dimagree", "The sizes %s and %s of the handles differ.",
                da_shape_text(left), da_shape_text(right));
    const DArray *shape = left->numel == 1 ? right : left;
    DArray *answers = da_new(DA_LOGICAL, false, shape->ndims, shape->dims);
    bool is_alike = mm_class_of(left) == mm_class_of(right);
    for (int64_t k = 0; k < answers->numel; k++) {
        bool is_same = is_alike && mm_state(left, left->numel == 1 ? 0 : k) ==
                                       mm_state(right, right->numel == 1 ? 0 : k);
        da_set_real_at(answers, k, is_same == (op == DA_EQ));
    }
    return answers;
}

static DArray *binary_of_objects(DaBinaryOp op, DArray *left, DArray *right) {
    static const char *const names[] = {
#define DA_BINARY(id, name, ...) #name,
#include "darray/binary.def"
#undef DA_BINARY
    };
    DArray *result = mm_try_method(names[op], 2, (DArray *[]){left, right});
    if (result)
        return result;
    if ((op == DA_EQ || op == DA_NE) &&
        (mm_object_is(left, "handle") || mm_object_is(right, "handle")))
        return compare_identities(op, left, right);
    da_fail("MATLAB:UndefinedFunction", "%s is not defined for class %s.", names[op],
            da_class_of(left->cls == DA_OBJECT ? left : right));
}

DArray *mm_binary(DaBinaryOp op, DArray *left, DArray *right, DaSpare spare) {
    if (da_is_plain(left) && da_is_plain(right))
        return da_binary(op, left, right, spare);
    mm_single(left);
    mm_single(right);
    if (left->cls == DA_OBJECT || right->cls == DA_OBJECT)
        return binary_of_objects(op, left, right);
    if (left->cls == DA_STRING || right->cls == DA_STRING)
        return mm_string_binary(op, left, right);
    if (left->cls == DA_HANDLE && right->cls == DA_HANDLE && (op == DA_EQ || op == DA_NE))
        return da_bool(is_same_handle(left, right) == (op == DA_EQ));
    return da_binary(op, left, right, spare);
}

/* The result of a class's own horzcat or vertcat, or NULL. */
static DArray *concat_objects(int dim, int count, DArray *const *values) {
    DArray *joined = mm_try_method(dim ? "horzcat" : "vertcat", count, values);
    for (int k = 0; k < count && !joined; k++)
        if (values[k]->cls == DA_OBJECT && mm_class_of(values[k])->paren)
            da_fail("Isthmus:unsupported", "Objects of class %s form no arrays; use a cell array.",
                    da_class_of(values[k]));
    return joined;
}

DArray *mm_concat(int dim, int count, DArray *const *values) {
    DArray *room[MM_ROOM];
    values = mm_spread(&count, values, room);
    bool has_object = false;
    for (int k = 0; k < count; k++)
        has_object |= values[k]->cls == DA_OBJECT;
    DArray *joined = has_object && count > 1 ? concat_objects(dim, count, values) : NULL;
    if (joined)
        return joined;
    return count == 0 ? da_empty() : da_append(dim, count, values);
}

DArray *mm_cell_row(int count, DArray *const *values) {
    DArray *room[MM_ROOM];
    values = mm_spread(&count, values, room);
    return count > 0 ? da_cell_of(count, values) : da_new_matrix(DA_CELL, 0, 0);
}

DArray *mm_testable(DArray *value) {
    DArray *logical = value->cls == DA_OBJECT ? mm_convert_object(value, "logical") : NULL;
    return logical ? logical : value;
}

bool mm_operand_truth(const DArray *value) {
    if (value->numel != 1 || !(da_is_plain(value) || da_is_sparse(value)))
        da_fail("MATLAB:nonLogicalConditional",
                "An operand of && or || must be convertible to a logical scalar, but it is a %s "
                "%s. Use any or all to reduce an array.",
                da_shape_text(value), da_class_of(value));
    return da_truth(value);
}

static bool is_same_text(const DArray *left, const DArray *right) {
    return left->numel == right->numel &&
           (left->numel == 0 ||
            memcmp(left->data, right->data, (size_t)left->numel * sizeof(DaChar)) == 0);
}

static bool label_matches(DArray *subject, DArray *label) {
    if (subject->cls == DA_OBJECT || label->cls == DA_OBJECT)
        return da_truth(binary_of_objects(DA_EQ, subject, label));
    if (da_is_text(subject) || da_is_text(label))
        return da_is_text(subject) && da_is_text(label) &&
               is_same_text(da_chars(subject), da_chars(label));
    if (!(da_is_plain(label) || da_is_sparse(label)) || label->numel != subject->numel)
        return false;
    if (label->numel == 0)
        return true;
    if (subject->cls == DA_DOUBLE && label->cls == DA_DOUBLE && !subject->is_complex &&
        !label->is_complex)
        return *(const double *)subject->data == *(const double *)label->data;
    return da_truth(da_binary(DA_EQ, subject, label, DA_SPARE_NONE));
}

bool mm_case_matches(DArray *subject, DArray *label) {
    if (da_is_sparse(subject) && subject->numel <= 1)
        subject = da_full(subject);
    if (!da_is_text(subject) && subject->cls != DA_OBJECT &&
        (!da_is_plain(mm_single(subject)) || subject->numel > 1))
        da_fail("MATLAB:badSwitchExpression",
                "A switch expression must be a scalar or text, not a %s %s.",
                da_shape_text(subject), da_class_of(subject));
    if (mm_single(label)->cls != DA_CELL && label->cls != DA_STRING)
        return label_matches(subject, label);
    for (int64_t k = 0; k < label->numel; k++)
        if (label_matches(subject, da_slots(label)[k]))
            return true;
    return false;
}

int64_t mm_column_count(const DArray *values) {
    return values->cols;
}

DArray *mm_column(DArray *values, int64_t index) {
    if (values->rows == 1 && values->cls == DA_DOUBLE && !values->is_complex)
        return da_scalar(((const double *)values->data)[index]);
    if (values->cols == 1)
        return da_hold(values);
    DaSubscript column[] = {{.count = DA_ALL}, {NULL, index + 1, 1, 1}};
    return da_index(values, 2, column);
}
