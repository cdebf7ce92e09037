/* Which instructions can work on small arrays inline. A form is given only where the shapes
 * conform, so every error but a bad subscript is left to general code. */
#include "translator/matlab/infer/small.h"

#include <string.h>

#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"

enum { MOST_SORTED = 9 };

static const struct {
    const char *name;
    SmallForm form;
} named_forms[] = {
    {"zeros", SMALL_FILL},      {"ones", SMALL_FILL},     {"eye", SMALL_FILL},
    {"rand", SMALL_FILL},       {"randn", SMALL_FILL},    {"size", SMALL_SIZE},
    {"reshape", SMALL_RESHAPE}, {"diag", SMALL_DIAGONAL}, {"dot", SMALL_DOT},
    {"cross", SMALL_CROSS},     {"norm", SMALL_NORM},     {"trace", SMALL_TRACE},
    {"det", SMALL_DETERMINANT}, {"inv", SMALL_INVERSE},   {"sum", SMALL_SUM},
    {"prod", SMALL_PROD},       {"mean", SMALL_MEAN},     {"min", SMALL_MIN},
    {"max", SMALL_MAX},         {"any", SMALL_ANY},       {"all", SMALL_ALL},
    {"cumsum", SMALL_CUMSUM},   {"sort", SMALL_SORT},     {"randi", SMALL_DRAW},
};

bool type_is_fixed(Type type) {
    return (is_real_double(type) || type.classes == CLASS_BIT(DA_LOGICAL)) && !type.maybe_complex &&
           !type.maybe_nd && type.rows > 0 && type.cols > 0 &&
           type.rows <= DA_SMALL_NUMEL / type.cols;
}

bool type_fits_small(Type type) {
    return type_is_fixed(type) && !type_is_scalar(type);
}

bool is_small_dim(int dim) {
    return dim > 1 && dim <= DA_SMALL_NUMEL / 3;
}

bool has_small_dim(Type type) {
    return is_small_dim(type.rows) || is_small_dim(type.cols);
}

Type with_small_dims(Type coarse, Type type) {
    type = type_defined(type);
    bool is_whole_array = type_fits_small(type);
    if (!is_whole_array && !(is_real_double(type) && has_small_dim(type)))
        return coarse;
    if (is_whole_array || is_small_dim(type.rows))
        coarse.rows = type.rows;
    if (is_whole_array || is_small_dim(type.cols))
        coarse.cols = type.cols;
    coarse.maybe_nd = type.maybe_nd;
    return coarse;
}

SmallForm named_small_form(const Instr *instr) {
    const Builtin *builtin = called_builtin(instr);
    for (size_t k = 0; builtin && k < sizeof named_forms / sizeof named_forms[0]; k++)
        if (strcmp(named_forms[k].name, builtin->name) == 0)
            return named_forms[k].form;
    return SMALL_NONE;
}

static int numel(Type type) {
    return type.rows * type.cols;
}

static bool are_fixed(const Instr *instr) {
    for (int k = 0; k < instr->arg_count; k++)
        if (!type_is_fixed(arg_type(instr, k)))
            return false;
    return instr->arg_count > 0;
}

static bool parts_conform(const Instr *instr, Type result) {
    for (int k = 0; k < instr->arg_count; k++)
        if (instr->index == 1 ? arg_type(instr, k).rows != result.rows
                              : arg_type(instr, k).cols != result.cols)
            return false;
    return true;
}

/* Blocks */

int block_extent(const Instr *access, int position) {
    int count = selected_count(access, position);
    if (count != DIM_UNKNOWN || access->op != OP_STORE || !is_colon(arg_type(access, position + 1)))
        return count;
    /* x(i, :) = v is tested for being as long as v. */
    Type value = arg_type(access, access->arg_count - 1);
    for (int k = 0; k < access->steps[0].count; k++)
        if (k != position && selected_count(access, k) != 1)
            return !type_is_vector(value) && position < 2 ? (position ? value.cols : value.rows)
                                                          : DIM_UNKNOWN;
    return numel(value) > 1 ? numel(value) : DIM_UNKNOWN;
}

/* The number of elements that an access selects, or 0 if it is not a small block. */
static int block_size(const Instr *access) {
    if (access->function || access->step_count != 1 || access->steps[0].kind != STEP_PAREN ||
        access->steps[0].count < 1 || access->steps[0].count > 3)
        return 0;
    int size = 1;
    for (int k = 0; k < access->steps[0].count; k++) {
        Type subscript = arg_type(access, k + 1);
        int extent = block_extent(access, k);
        bool is_usable = is_colon(subscript) ||
                         (is_scalar_subscript(subscript) && !type_is_wide_scalar(subscript)) ||
                         (is_real_double(subscript) && type_is_fixed(subscript));
        if (!is_usable || extent < 1 || extent > DA_SMALL_NUMEL / size)
            return 0;
        size *= extent;
    }
    return size;
}

static bool fills_block(const Instr *store, Type value) {
    int size = block_size(store), first_extent = 1;
    for (int k = 0; k < store->steps[0].count && size > 0 && first_extent == 1; k++)
        first_extent = block_extent(store, k);
    if (size == 0 || type_is_scalar(value) || numel(value) != size)
        return size > 0 && type_is_scalar(value);
    if (store->steps[0].count == 1)
        return true;
    int long_dims = 0;
    for (int k = 0; k < store->steps[0].count; k++)
        long_dims += block_extent(store, k) > 1;
    return type_is_vector(value) ? long_dims == 1 : long_dims == 2 && first_extent == value.rows;
}

static SmallForm access_form(const Instr *instr, Type result) {
    Type base = arg_type(instr, 0);
    if (instr->op == OP_STORE && type_is_fixed(result) && grown_type(instr).classes)
        return SMALL_GROW;
    if (type_is_scalar(base))
        return SMALL_NONE;
    if (instr->op == OP_INDEX)
        return instr->nargout == 1 && type_is_fixed(result) && type_has_simple_elements(base) &&
                       block_size(instr) == numel(result)
                   ? SMALL_READ
                   : SMALL_NONE;
    Type value = arg_type(instr, instr->arg_count - 1);
    if (!(base.classes & CLASS_BIT(DA_DOUBLE)) || !type_is_fixed(value) ||
        !fills_block(instr, value))
        return SMALL_NONE;
    return block_size(instr) > 1 || type_fits_small(result) ? SMALL_WRITE : SMALL_NONE;
}

/* Built-ins */

static bool expands(int dim, int result) {
    return dim == 1 || dim == result;
}

static bool has_elementwise_form(const Instr *instr, const Builtin *builtin, Type result) {
    /* Of anything but logicals these can fail, on NaN. */
    bool is_logic = instr->arg_count == 1 ? builtin->variant == DA_NOT
                                          : binary_ops[builtin->variant].kind == BINARY_LOGIC;
    for (int k = 0; k < instr->arg_count; k++) {
        Type operand = arg_type(instr, k);
        if (!expands(operand.rows, result.rows) || !expands(operand.cols, result.cols) ||
            (is_logic && is_real_double(operand)))
            return false;
    }
    return !type_is_scalar(result) &&
           (instr->arg_count == 1 || binary_ops[builtin->variant].kind != BINARY_BITS);
}

static bool is_square(Type type) {
    return type.rows == type.cols && type.rows > 1;
}

static SmallForm matrix_form(const Instr *instr, DaBinaryOp op) {
    Type a = arg_type(instr, 0), b = arg_type(instr, 1);
    if (op == DA_TIMES)
        return a.cols == b.rows ? SMALL_PRODUCT : SMALL_NONE;
    if (op == DA_LDIVIDE && is_square(a) && a.rows == b.rows)
        return SMALL_SOLVE;
    return op == DA_RDIVIDE && is_square(b) && a.cols == b.cols ? SMALL_SOLVE : SMALL_NONE;
}

static bool suits(const Instr *instr, SmallForm form, Type result) {
    Type a = arg_type(instr, 0), b = arg_type(instr, instr->arg_count - 1);
    bool is_unary = instr->arg_count == 1;
    if (form >= SMALL_SUM)
        return type_fits_small(a) && reduced_dim(instr) >= 0 &&
               (form == SMALL_SUM || is_real_double(a) == (form < SMALL_ANY));
    if (form == SMALL_FILL)
        return !type_is_scalar(result);
    if (form == SMALL_DRAW)
        return !instr->is_typed && is_real_double(a) && are_fixed(instr) && numel(a) <= 2;
    if (form == SMALL_SIZE)
        return is_unary && (type_is_fixed(a) || only_classes(a, CLASSES_PLAIN));
    if (!are_fixed(instr) || !is_real_double(a) || !is_real_double(b) || type_is_scalar(a))
        return false;
    switch (form) {
    case SMALL_RESHAPE: return numel(a) == numel(result);
    case SMALL_DIAGONAL: return is_unary;
    case SMALL_CUMSUM: return is_unary && type_is_vector(a);
    case SMALL_SORT: return is_unary && type_is_vector(a) && numel(a) <= MOST_SORTED;
    case SMALL_DOT:
    case SMALL_CROSS:
        return instr->arg_count == 2 && type_is_vector(a) && type_is_vector(b) &&
               numel(a) == numel(b);
    case SMALL_NORM: return is_unary && type_is_vector(a) && numel(a) < DA_NORM_LANES;
    default: return is_unary && is_square(a);
    }
}

static SmallForm call_form(const Instr *instr, Type result) {
    const Builtin *builtin = called_builtin(instr);
    if (!builtin || instr->nargout != 1 || instr->arg_count == 0 || !type_is_fixed(result))
        return SMALL_NONE;
    bool is_reduction = builtin->rule == RULE_BINARY && instr->arg_count != 2;
    if (is_elementwise_call(instr) && !is_reduction)
        return are_fixed(instr) && has_elementwise_form(instr, builtin, result) ? SMALL_ELEMENTWISE
                                                                                : SMALL_NONE;
    if (builtin->rule == RULE_MATRIX)
        return instr->arg_count == 2 && are_fixed(instr)
                   ? matrix_form(instr, (DaBinaryOp)builtin->variant)
                   : SMALL_NONE;
    if (builtin->rule == RULE_CAST)
        return instr->arg_count == 1 && is_real_double(result) &&
                       type_fits_small(arg_type(instr, 0))
                   ? SMALL_RESHAPE
                   : SMALL_NONE;
    if (builtin->rule == RULE_TRANSPOSE)
        return type_fits_small(arg_type(instr, 0)) ? SMALL_TRANSPOSE : SMALL_NONE;
    SmallForm form = named_small_form(instr);
    return form && suits(instr, form, result) ? form : SMALL_NONE;
}

SmallForm find_small_form(const Instr *instr) {
    if (instr->result_count != 1 || instr->spec)
        return SMALL_NONE;
    Type result = instr->results[0].value->type;
    switch (instr->op) {
    case OP_TABLE: return type_fits_small(result) ? SMALL_TABLE : SMALL_NONE;
    case OP_RANGE: return type_fits_small(result) ? SMALL_RANGE : SMALL_NONE;
    case OP_CONCAT:
        return type_is_fixed(result) && are_fixed(instr) && parts_conform(instr, result)
                   ? SMALL_JOIN
                   : SMALL_NONE;
    case OP_INDEX:
    case OP_STORE: return access_form(instr, result);
    case OP_CALL: return call_form(instr, result);
    default: return SMALL_NONE;
    }
}

bool is_proved_inside(const Instr *access, int position) {
    const Value *subscript = access->args[position + 1].value;
    Type type = arg_type(access, position + 1);
    Type extent = extent_type(arg_type(access, 0), position, access->steps[0].count);
    if (!access->args[0].value->type.is_small || !type_is_constant(extent))
        return false;
    if (type_is_scalar(type))
        return is_colon(type) || (type.is_whole && type.low >= 1 && type.high <= extent.low);
    for (int k = 0; k < numel(type); k++) {
        double place;
        if (!find_constant_element(subscript, k, &place) || !(place >= 1 && place <= extent.low) ||
            place != (int)place)
            return false;
    }
    return true;
}

bool small_form_may_fail(const Instr *instr) {
    if (instr->small != SMALL_READ && instr->small != SMALL_WRITE) /* a warning can be an error */
        return instr->small == SMALL_INVERSE || instr->small == SMALL_SOLVE ||
               instr->small == SMALL_DRAW;
    for (int k = 0; k < instr->steps[0].count; k++)
        if (!is_proved_inside(instr, k))
            return true;
    return false;
}
