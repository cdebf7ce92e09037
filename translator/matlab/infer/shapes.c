/* Rules for shapes alone: of brackets and slices, and of arrays after a store
 * that cannot grow them. A rule describes the result if there is one, so operands that do not
 * conform may give any shape. */
#include <limits.h>
#include <math.h>

#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/shapes.h"

enum { MAX_TERMS = 4 };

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
    return length > 1 && length <= INT_MAX ? (int)length : DIM_UNKNOWN;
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
