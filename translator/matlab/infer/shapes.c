/* Rules for shapes alone: of brackets, slices, products and reductions, and of arrays after a store
 * that cannot grow them. A rule describes the result if there is one, so operands that do not
 * conform may give any shape. */
#include <limits.h>
#include <math.h>

#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/small.h"

enum { MAX_TERMS = 4 };

static Type matrix_of(Type type, int rows, int cols) {
    return type_with_shape(type, type_matrix(DA_DOUBLE, rows, cols));
}

static int numel_of(Type type) {
    bool is_known =
        !type.maybe_nd && type.rows > 0 && type.cols > 0 && type.rows <= INT_MAX / type.cols;
    return is_known ? type.rows * type.cols : DIM_UNKNOWN;
}

static bool is_never_scalar(Type type) {
    return type.rows > 1 || type.cols > 1;
}

/* Ranges */

/* scale * root + offset, where the root may be absent. */
typedef struct Linear {
    const Value *root;
    double scale, offset;
} Linear;

static Linear linear_form(const Value *value, int depth) {
    if (type_is_constant(value->type))
        return (Linear){NULL, 0, value->type.low};
    const Instr *def = value->def;
    const Builtin *builtin = is_made_by(value, OP_CALL) ? called_builtin(def) : NULL;
    Linear itself = {value, 1, 0};
    if (!builtin || depth == 0 || def->arg_count != 2 || !is_elementwise_call(def) ||
        !is_real_double(value->type) || !arg_type(def, 0).is_whole || !arg_type(def, 1).is_whole)
        return itself;
    Linear a = linear_form(def->args[0].value, depth - 1);
    Linear b = linear_form(def->args[1].value, depth - 1);
    const Value *root = a.root ? a.root : b.root;
    if ((a.root && b.root) || fmax(fabs(a.offset), fabs(b.offset)) > SHRT_MAX ||
        fmax(fabs(a.scale), fabs(b.scale)) > SHRT_MAX)
        return itself;
    switch (builtin->variant) {
    case DA_PLUS: return (Linear){root, a.scale + b.scale, a.offset + b.offset};
    case DA_MINUS: return (Linear){root, a.scale - b.scale, a.offset - b.offset};
    case DA_TIMES:
        return (Linear){root, a.scale * b.offset + b.scale * a.offset, a.offset * b.offset};
    default: return itself;
    }
}

static double range_step(const Instr *range) {
    if (range->arg_count == 2)
        return 1;
    return type_is_constant(arg_type(range, 1)) ? arg_type(range, 1).low : 0;
}

/* As of 1:3, or of 3*i-2:3*i. */
static int range_length(const Instr *range) {
    for (int k = 0; k < range->arg_count; k++)
        if (!is_double_scalar(arg_type(range, k)) || !arg_type(range, k).is_whole)
            return DIM_UNKNOWN;
    Linear first = linear_form(range->args[0].value, MAX_TERMS);
    Linear limit = linear_form(range->args[range->arg_count - 1].value, MAX_TERMS);
    if (first.root != limit.root || first.scale != limit.scale || range_step(range) == 0)
        return DIM_UNKNOWN;
    double length = floor((limit.offset - first.offset) / range_step(range)) + 1;
    return length > 1 && length <= DA_SMALL_NUMEL ? (int)length : DIM_UNKNOWN;
}

bool find_constant_element(const Value *value, int index, double *number) {
    if (type_is_constant(value->type))
        *number = value->type.low;
    else if (is_made_by(value, OP_TABLE))
        *number = value->def->numbers[index];
    else if (is_made_by(value, OP_RANGE) && range_length(value->def) > 0 &&
             type_is_constant(arg_type(value->def, 0)))
        *number = arg_type(value->def, 0).low + index * range_step(value->def);
    else
        return false;
    return true;
}

/* Brackets */

/* An empty part may be left out, so only parts that are known to have elements prove anything. */
static Type joined_shape(const Instr *instr, Type type, bool assumes_elements) {
    bool is_across = instr->index == 1;
    int length = 0, width = DIM_UNKNOWN;
    for (int k = 0; k < instr->arg_count; k++) {
        Type part = arg_type(instr, k);
        int along = is_across ? part.cols : part.rows, other = is_across ? part.rows : part.cols;
        if (!only_classes(part, CLASSES_PLAIN) || part.maybe_nd || along <= 0 || along > SHRT_MAX ||
            other == 0 || (other < 0 && !assumes_elements))
            return type;
        length += along;
        width = other > width ? other : width;
    }
    if (length == 0 || type.classes & CLASS_BIT(DA_CHAR)) /* rows of text may be padded */
        return type;
    return is_across ? matrix_of(type, width, length) : matrix_of(type, length, width);
}

/* Indexing */

static bool is_plain_access(const Instr *instr) {
    return !instr->function && instr->step_count == 1 && instr->steps[0].kind == STEP_PAREN &&
           instr->steps[0].count > 0 && instr->steps[0].count <= 3 &&
           only_classes(arg_type(instr, 0), CLASSES_PLAIN);
}

static int whole_extent(const Instr *access, int position) {
    Type extent = extent_type(arg_type(access, 0), position, access->steps[0].count);
    return type_is_constant(extent) && extent.low > 0 && extent.low <= INT_MAX ? (int)extent.low
                                                                               : DIM_UNKNOWN;
}

int selected_count(const Instr *access, int position) {
    Type subscript = arg_type(access, position + 1);
    if (is_colon(subscript))
        return whole_extent(access, position);
    return only_classes(subscript, CLASSES_NUMERIC) ? numel_of(subscript) : DIM_UNKNOWN;
}

static bool has_list(const Instr *instr) {
    for (int k = 0; k < instr->arg_count; k++)
        if (arg_type(instr, k).classes & CLASSES_LIST)
            return true;
    return false;
}

/* A vector keeps its direction under a vector of places, unless it is a scalar. */
static Type listed_shape(const Instr *instr, Type type, bool assumes_elements) {
    Type base = arg_type(instr, 0), places = arg_type(instr, 1);
    int count = selected_count(instr, 0);
    if (count == DIM_UNKNOWN)
        return type;
    if (is_colon(places))
        return matrix_of(type, count, 1);
    if (!type_is_vector(places) || (base.rows > 1 && base.cols > 1))
        return matrix_of(type, places.rows, places.cols);
    bool is_longer =
        assumes_elements || is_never_scalar(base) || is_made_by(instr->args[1].value, OP_RANGE);
    if (!type_is_vector(base) || type_is_scalar(base) || !is_longer)
        return type;
    return base.rows == 1 ? matrix_of(type, 1, count) : matrix_of(type, count, 1);
}

static Type read_shape(const Instr *instr, Type type) {
    int count = instr->steps[0].count;
    if (count == 1)
        return listed_shape(instr, type, false);
    if (count == 3 && selected_count(instr, 2) != 1)
        return type;
    return matrix_of(type, selected_count(instr, 0), selected_count(instr, 1));
}

static double highest_place(const Value *subscript) {
    Type type = type_defined(subscript->type);
    if (is_scalar_subscript(type))
        return type.high;
    if (!is_real_double(type) || numel_of(type) == DIM_UNKNOWN)
        return INFINITY;
    if (is_made_by(subscript, OP_RANGE))
        return fmax(arg_type(subscript->def, 0).high,
                    arg_type(subscript->def, subscript->def->arg_count - 1).high);
    double highest = 0, place;
    for (int k = 0; k < numel_of(type) && highest < INFINITY; k++)
        highest = find_constant_element(subscript, k, &place) ? fmax(highest, place) : INFINITY;
    return highest;
}

static bool stays_inside(const Instr *store, int position) {
    int extent = whole_extent(store, position);
    return extent > 0 && (is_colon(arg_type(store, position + 1)) ||
                          highest_place(store->args[position + 1].value) <= extent);
}

/* Whether the array began as zeros(m, n) or the like, whose writer meant it to keep its size. */
static bool is_preallocated(const Value *value, int depth) {
    const Instr *def = value->def;
    if (def && def->op == OP_CALL)
        return named_builtin(def) && named_builtin(def)->rule == RULE_FILL;
    bool passes_on = def && (def->op == OP_PHI || def->op == OP_STORE || def->op == OP_COPY);
    return passes_on && depth > 0 && is_preallocated(def->args[0].value, depth - 1);
}

static bool likely_stays_inside(const Instr *store, int position) {
    const Value *subscript = store->args[position + 1].value;
    return is_small_dim(whole_extent(store, position)) && highest_place(subscript) > INT_MAX &&
           !is_made_by(subscript, OP_CALL) && is_preallocated(store->args[0].value, 2 * MAX_TERMS);
}

Type grown_type(const Instr *store) {
    Type base = store->args[0].value->type, none = {0};
    int count = store->steps[0].count, places[] = {1, 1};
    if (!is_plain_access(store) || count > 2 || !is_double_scalar(arg_type(store, count + 1)))
        return none;
    if (base.classes == CLASSES_UNDEFINED)
        base = type_matrix(DA_DOUBLE, 0, 0);
    else if (!is_real_double(base) || !type_is_fixed(base))
        return none;
    for (int k = 0; k < count; k++) {
        Type place = arg_type(store, k + 1);
        if (!is_real_double(place) || !type_is_constant(place) || place.low < 1 ||
            place.low > DA_SMALL_NUMEL)
            return none;
        places[count == 1 && base.rows <= 1 ? 1 : k] = (int)place.low;
    }
    Type grown = type_matrix(DA_DOUBLE, places[0] > base.rows ? places[0] : base.rows,
                             places[1] > base.cols ? places[1] : base.cols);
    bool has_direction = count == 2 || base.rows <= 1 || base.cols == 1;
    return has_direction && type_is_fixed(grown) && numel_of(grown) > base.rows * base.cols ? grown
                                                                                            : none;
}

static Type stored_shape(const Instr *instr, Type type, bool guesses) {
    Type base = instr->args[0].value->type;
    int count = instr->steps[0].count;
    if (grown_type(instr).classes)
        return grown_type(instr);
    if (base.classes & CLASSES_UNDEFINED || type_is_scalar(base) ||
        !only_classes(type, CLASSES_PLAIN))
        return type;
    bool keeps[2];
    for (int k = 0; k < 2; k++) {
        int position = count == 1 ? 0 : k;
        keeps[k] =
            stays_inside(instr, position) || (guesses && likely_stays_inside(instr, position));
    }
    if (keeps[0])
        type.rows = base.rows;
    if (keeps[1] || (count == 1 && base.cols == 1 && base.rows > 1 && !base.maybe_nd))
        type.cols = base.cols;
    if (count < 3)
        type.maybe_nd &= base.maybe_nd;
    return type;
}

/* Built-ins */

static Type matrix_operator_shape(const Instr *instr, DaBinaryOp op, Type type) {
    Type a = arg_type(instr, 0), b = arg_type(instr, 1);
    if (op == DA_TIMES && is_never_scalar(a) && is_never_scalar(b))
        return matrix_of(type, a.rows, b.cols);
    if (op == DA_LDIVIDE && is_never_scalar(a))
        return matrix_of(type, a.cols, b.cols);
    if (op == DA_RDIVIDE && is_never_scalar(b))
        return matrix_of(type, a.rows, b.rows);
    return op == DA_POWER && is_never_scalar(a) ? matrix_of(type, a.rows, a.cols) : type;
}

int reduced_dim(const Instr *call) {
    Type array = arg_type(call, 0);
    if (array.maybe_nd || !type_has_simple_elements(array))
        return -1;
    if (call->arg_count == 1)
        return array.rows == 1 && array.cols > 0 ? 1 : array.rows > 1 ? 0 : -1;
    Type dim = arg_type(call, call->arg_count - 1);
    bool is_extreme = called_builtin(call)->rule == RULE_BINARY; /* max(x, [], dim) */
    bool names_dim =
        is_extreme ? call->arg_count == 3 && arg_type(call, 1).rows == 0 : call->arg_count == 2;
    bool is_first_or_second =
        is_real_double(dim) && type_is_constant(dim) && (dim.low == 1 || dim.low == 2);
    if (!names_dim || !is_first_or_second)
        return -1;
    return (dim.low == 1 ? array.rows : array.cols) > 0 ? (int)dim.low - 1 : -1;
}

static bool is_same_value(const Value *a, const Value *b) {
    const Builtin *builtin = is_made_by(a, OP_CALL) ? called_builtin(a->def) : NULL;
    return a == b || (builtin && builtin->rule == RULE_TRANSPOSE && a->def->args[0].value == b);
}

/* Whether a value is x .^ 2 or x .* x, for a real x. The root of its sum is real. */
static bool is_square(const Value *value) {
    const Instr *call = value->def;
    const Builtin *builtin = is_made_by(value, OP_CALL) ? called_builtin(call) : NULL;
    if (!builtin || builtin->rule != RULE_BINARY || call->arg_count != 2 ||
        !is_real_double(arg_type(call, 0)))
        return false;
    if (builtin->variant == DA_POWER)
        return type_is_constant(arg_type(call, 1)) && arg_type(call, 1).low == 2;
    return builtin->variant == DA_TIMES && call->args[0].value == call->args[1].value;
}

static Type not_negative(Type type) {
    if (is_double_scalar(type) && !type.is_whole)
        type.low = 0;
    return type;
}

static Type reduction_shape(const Instr *instr, SmallForm form, Type type) {
    Type array = arg_type(instr, 0);
    int dim = reduced_dim(instr);
    bool is_test = form == SMALL_ANY || form == SMALL_ALL;
    bool counts = array.classes == CLASS_BIT(DA_LOGICAL) && form == SMALL_SUM;
    if (dim >= 0 && (is_test || counts || is_real_double(array)))
        type = type_matrix(is_test ? DA_LOGICAL : DA_DOUBLE, dim == 0 ? 1 : array.rows,
                           dim == 1 ? 1 : array.cols);
    return form == SMALL_SUM && is_square(instr->args[0].value) ? not_negative(type) : type;
}

static Type filled_shape(const Instr *instr, Type type) {
    const Instr *size = instr->arg_count == 1 ? instr->args[0].value->def : NULL;
    if (!size || size->op != OP_CALL || named_small_form(size) != SMALL_SIZE ||
        size->arg_count != 1 || size->nargout != 1 || arg_type(size, 0).maybe_nd ||
        !only_classes(arg_type(size, 0), CLASSES_PLAIN))
        return type;
    return matrix_of(type, arg_type(size, 0).rows, arg_type(size, 0).cols);
}

static int size_arg(const Instr *instr, int index) {
    Type size = arg_type(instr, index);
    return type_is_constant(size) && size.low > 0 && size.low <= INT_MAX ? (int)size.low
                                                                         : DIM_UNKNOWN;
}

/* Of a real double first argument. */
static Type algebra_shape(const Instr *instr, SmallForm form, Type type) {
    Type a = arg_type(instr, 0), b = arg_type(instr, instr->arg_count - 1);
    bool is_pair =
        instr->arg_count == 2 && is_real_double(b) && type_is_vector(a) && type_is_vector(b);
    switch (form) {
    case SMALL_NORM: return not_negative(type_scalar(DA_DOUBLE));
    case SMALL_TRACE:
    case SMALL_DETERMINANT: return type_scalar(DA_DOUBLE);
    case SMALL_INVERSE: return matrix_of(type, a.rows, a.cols);
    case SMALL_DOT: return is_pair ? type_scalar(DA_DOUBLE) : type;
    case SMALL_CROSS:
        if (!is_pair || numel_of(a) != 3 || numel_of(b) != 3)
            return type;
        return a.rows == b.rows ? matrix_of(type, a.rows, a.cols) : matrix_of(type, 1, 3);
    case SMALL_DIAGONAL:
        if (instr->arg_count > 1 || numel_of(a) <= 1)
            return type;
        return type_is_vector(a) ? matrix_of(type, numel_of(a), numel_of(a))
                                 : matrix_of(type, a.rows < a.cols ? a.rows : a.cols, 1);
    case SMALL_RESHAPE:
        return instr->arg_count == 3 ? matrix_of(type, size_arg(instr, 1), size_arg(instr, 2))
                                     : type;
    default: return type;
    }
}

static Type call_shape(const Instr *instr, const Builtin *builtin, Type type) {
    SmallForm form = named_small_form(instr);
    Type first = arg_type(instr, 0);
    if (builtin->rule == RULE_FILL)
        return filled_shape(instr, type);
    if (builtin->rule == RULE_LENGTH && numel_of(first) > 0 && instr->is_typed)
        return type_number(DA_DOUBLE, first.rows > first.cols ? first.rows : first.cols);
    if (builtin->rule == RULE_MATRIX && instr->arg_count == 2 && only_classes(type, CLASSES_PLAIN))
        type = matrix_operator_shape(instr, (DaBinaryOp)builtin->variant, type);
    else if (form >= SMALL_SUM && form <= SMALL_ALL)
        type = reduction_shape(instr, form, type);
    else if (is_real_double(first))
        type = algebra_shape(instr, form, type);
    if (instr->is_typed || !type_is_scalar(type) || instr->arg_count != 2 ||
        !is_real_double(first) || (form != SMALL_DOT && !is_matrix_product(instr)))
        return type;
    const Value *a = instr->args[0].value, *b = instr->args[1].value;
    return is_same_value(a, b) || is_same_value(b, a) ? not_negative(type) : type;
}

Type refine_shape(const Instr *instr, Type type) {
    if (instr->result_count != 1 || instr->arg_count == 0 || !type_defined(type).classes ||
        type.classes & CLASSES_UNDEFINED || has_list(instr))
        return type;
    switch (instr->op) {
    case OP_CONCAT: return type_is_scalar(type) ? type : joined_shape(instr, type, false);
    case OP_RANGE: return range_length(instr) > 0 ? matrix_of(type, 1, range_length(instr)) : type;
    case OP_INDEX:
        return is_plain_access(instr) && instr->nargout == 1 && !type_is_scalar(type)
                   ? read_shape(instr, type)
                   : type;
    case OP_STORE: return is_plain_access(instr) ? stored_shape(instr, type, false) : type;
    case OP_CALL:
        return called_builtin(instr) && instr->nargout == 1
                   ? call_shape(instr, called_builtin(instr), type)
                   : type;
    default: return type;
    }
}

/* zeros(p.n, 3), where nothing is known of p.n. */
static Type likely_filled(const Instr *instr, Type type) {
    const Builtin *builtin = called_builtin(instr);
    if (!builtin || builtin->rule != RULE_FILL || instr->arg_count != 2 || instr->nargout != 1 ||
        builtin->variant != DA_DOUBLE || !(arg_type(instr, 0).classes & CLASS_BIT(DA_DOUBLE)) ||
        !(arg_type(instr, 1).classes & CLASS_BIT(DA_DOUBLE)))
        return type;
    int rows = size_arg(instr, 0), cols = size_arg(instr, 1);
    return is_small_dim(rows) || is_small_dim(cols) ? type_matrix(DA_DOUBLE, rows, cols) : type;
}

/* x([i, j]) = ... makes a row of a column only if that has one element. */
static bool stays_column(const Instr *store, Type type) {
    Type base = store->args[0].value->type;
    return store->steps[0].count == 1 && selected_count(store, 0) > 1 && is_real_double(base) &&
           is_real_double(type) && !base.maybe_nd && base.cols == 1 && base.rows == DIM_UNKNOWN;
}

Type likely_shape(const Instr *instr, Type type) {
    Type likely = type;
    if (instr->result_count != 1 || instr->arg_count == 0 || has_list(instr))
        return (Type){0};
    if (instr->op == OP_CONCAT)
        likely = joined_shape(instr, type, true);
    else if (instr->op == OP_STORE && is_plain_access(instr) && stays_column(instr, type))
        return type_matrix(DA_DOUBLE, DIM_UNKNOWN, 1);
    else if (instr->op == OP_STORE && is_plain_access(instr))
        likely = stored_shape(instr, type, true);
    else if (instr->op == OP_INDEX && is_plain_access(instr) && instr->steps[0].count == 1)
        likely = listed_shape(instr, type, true);
    else if (instr->op == OP_CALL)
        likely = likely_filled(instr, type);
    bool is_news = (is_small_dim(likely.rows) && type.rows == DIM_UNKNOWN) ||
                   (is_small_dim(likely.cols) && type.cols == DIM_UNKNOWN);
    return is_news && is_real_double(likely) ? likely : (Type){0};
}
