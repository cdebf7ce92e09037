#include "translator/matlab/infer/type.h"

#include <math.h>

#include "translator/matlab/resolve/program.h"

static const struct {
    const char *name;
    double low, high; /* for the classes whose scalars are whole */
} classes[DA_CLASS_COUNT] = {
    [DA_DOUBLE] = {"double", 0, 0},
    [DA_SINGLE] = {"single", 0, 0},
    [DA_INT8] = {"int8", INT8_MIN, INT8_MAX},
    [DA_UINT8] = {"uint8", 0, UINT8_MAX},
    [DA_INT16] = {"int16", INT16_MIN, INT16_MAX},
    [DA_UINT16] = {"uint16", 0, UINT16_MAX},
    [DA_INT32] = {"int32", INT32_MIN, INT32_MAX},
    [DA_UINT32] = {"uint32", 0, UINT32_MAX},
    [DA_INT64] = {"int64", 0, 0},
    [DA_UINT64] = {"uint64", 0, 0},
    [DA_LOGICAL] = {"logical", 0, 1},
    [DA_CHAR] = {"char", 0, UINT16_MAX},
    [DA_STRING] = {"string", 0, 0},
    [DA_CELL] = {"cell", 0, 0},
    [DA_STRUCT] = {"struct", 0, 0},
    [DA_HANDLE] = {"function_handle", 0, 0},
    [DA_OBJECT] = {"object", 0, 0},
    [DA_SPARSE] = {"sparse", 0, 0},
    [DA_LIST] = {"list", 0, 0},
};

const char *class_name(DaClass cls) {
    return classes[cls].name;
}

static unsigned defined_classes(Type type) {
    return type.classes & ~(unsigned)CLASSES_UNDEFINED;
}

static Type unbounded(Type type) {
    type.is_whole = false;
    type.low = -INFINITY;
    type.high = INFINITY;
    return type;
}

Type type_array(unsigned class_set) {
    return unbounded(
        (Type){.classes = class_set, .maybe_nd = true, .rows = DIM_UNKNOWN, .cols = DIM_UNKNOWN});
}

Type type_any(void) {
    Type type = type_array(CLASSES_ALL);
    type.maybe_complex = true;
    return type;
}

Type type_undefined(void) {
    return (Type){.classes = CLASSES_UNDEFINED};
}

Type type_matrix(DaClass cls, int rows, int cols) {
    Type type = unbounded((Type){.classes = CLASS_BIT(cls), .rows = rows, .cols = cols});
    if (rows == 1 && cols == 1 && classes[cls].high > 0) {
        type.is_whole = true;
        type.low = classes[cls].low;
        type.high = classes[cls].high;
    }
    return type;
}

Type type_scalar(DaClass cls) {
    return type_matrix(cls, 1, 1);
}

Type type_complex_scalar(void) {
    Type type = type_scalar(DA_DOUBLE);
    type.maybe_complex = true;
    return type;
}

Type type_entries(void) {
    return type_array(CLASSES_ENTRY);
}

Type type_entry(void) {
    return type_with_shape(type_entries(), type_scalar(DA_DOUBLE));
}

Type type_whole(double low, double high) {
    Type type = type_scalar(DA_DOUBLE);
    if (!(low > -WHOLE_EXACT && high < WHOLE_EXACT)) {
        type.low = low >= 0 ? 0 : -INFINITY;
        return type;
    }
    /* Only a counter may have the counter's bound. */
    type.is_whole = true;
    type.low = low < -WHOLE_MODEST ? fmin(low, -2 * WHOLE_COUNTED) : low + 0.0;
    type.high = high > WHOLE_MODEST ? fmax(high, 2 * WHOLE_COUNTED) : high + 0.0;
    return type;
}

Type type_count(void) {
    return type_whole(0, (double)DA_MAX_NUMEL);
}

Type type_number(DaClass cls, double value) {
    Type type = type_scalar(cls);
    if (isnan(value) || (cls != DA_DOUBLE && !type.is_whole))
        return type;
    if (value == floor(value) && !(value == 0 && signbit(value)))
        type = type_whole(value, value);
    else
        type.low = type.high = value;
    type.classes = CLASS_BIT(cls);
    return type;
}

Type type_with_shape(Type type, Type shape) {
    DaClass cls = type_class(type);
    if (type_is_scalar(shape) && cls != DA_CLASS_COUNT && !type.maybe_complex)
        return type_scalar(cls);
    type = unbounded(type);
    type.rows = shape.rows;
    type.cols = shape.cols;
    type.maybe_nd = shape.maybe_nd;
    return type;
}

Type type_defined(Type type) {
    type.classes = defined_classes(type);
    return type;
}

Type type_join(Type a, Type b) {
    unsigned both = a.classes | b.classes;
    if (!defined_classes(a) || !defined_classes(b)) {
        Type type = defined_classes(a) ? a : b;
        type.classes = both;
        return type;
    }
    return (Type){
        .classes = both,
        .maybe_complex = a.maybe_complex || b.maybe_complex,
        .seems_complex = a.seems_complex || b.seems_complex,
        .seems_sparse = a.seems_sparse || b.seems_sparse,
        .maybe_nd = a.maybe_nd || b.maybe_nd,
        .is_whole = a.is_whole && b.is_whole,
        .rows = a.rows == b.rows ? a.rows : DIM_UNKNOWN,
        .cols = a.cols == b.cols ? a.cols : DIM_UNKNOWN,
        .low = a.low < b.low ? a.low : b.low,
        .high = a.high > b.high ? a.high : b.high,
        .function = a.function == b.function ? a.function : NULL,
    };
}

/* Moves the chosen bounds out to the next landmark: zero, the class's or a counter's, or none. */
static Type loosen(Type type, bool lower, bool raise) {
    DaClass cls = type_class(type);
    bool has_own_bounds = cls != DA_CLASS_COUNT && classes[cls].high > 0;
    if ((lower && type.low < -WHOLE_COUNTED) || (raise && type.high > WHOLE_COUNTED))
        type.is_whole = false;
    double least = has_own_bounds ? classes[cls].low : -WHOLE_COUNTED;
    double most = has_own_bounds ? classes[cls].high : WHOLE_COUNTED;
    if (lower)
        type.low = type.low >= 0 ? 0 : type.is_whole ? least : -INFINITY;
    if (raise)
        type.high = type.is_whole ? most : INFINITY;
    return type;
}

Type type_widen(Type old, Type next) {
    Type type = type_join(old, next);
    if (!defined_classes(old))
        return type;
    return loosen(type, type.low<old.low, type.high> old.high);
}

Type type_meet(Type type, Type expected) {
    if (type_within(type, expected))
        return type;
    Type met = expected;
    met.classes &= type.classes;
    if (expected.rows == DIM_UNKNOWN)
        met.rows = type.rows;
    if (expected.cols == DIM_UNKNOWN)
        met.cols = type.cols;
    met.maybe_nd &= type.maybe_nd;
    met.maybe_complex &= type.maybe_complex;
    met.seems_complex = met.maybe_complex && type.seems_complex;
    bool fits = (type.rows == DIM_UNKNOWN || type.rows == met.rows) &&
                (type.cols == DIM_UNKNOWN || type.cols == met.cols);
    if (!fits || !defined_classes(met))
        return (Type){.classes = met.classes & CLASSES_UNDEFINED};
    return met;
}

Type type_coarsen(Type type) {
    if (!defined_classes(type))
        return type;
    Type coarse = type_any();
    if (type_class(type) != DA_CLASS_COUNT) {
        coarse = type;
        coarse.low = type.is_whole ? fmin(type.low, -1) : -INFINITY;
        coarse = loosen(coarse, true, true);
        if (!coarse.is_whole)
            coarse = unbounded(coarse);
        coarse.rows = type.rows == 1 ? 1 : DIM_UNKNOWN;
        coarse.cols = type.cols == 1 ? 1 : DIM_UNKNOWN;
    }
    coarse.seems_sparse = type.seems_sparse;
    coarse.classes |= type.classes & (CLASSES_UNDEFINED | CLASSES_LIST);
    return coarse;
}

bool type_equal(Type a, Type b) {
    return a.classes == b.classes &&
           (!defined_classes(a) ||
            (a.maybe_complex == b.maybe_complex && a.seems_complex == b.seems_complex &&
             a.seems_sparse == b.seems_sparse && a.maybe_nd == b.maybe_nd &&
             a.is_whole == b.is_whole && a.rows == b.rows && a.cols == b.cols && a.low == b.low &&
             a.high == b.high && a.function == b.function));
}

bool type_within(Type inner, Type outer) {
    outer.seems_complex |= inner.seems_complex;
    outer.seems_sparse |= inner.seems_sparse;
    return type_equal(type_join(inner, outer), outer);
}

DaClass type_class(Type type) {
    unsigned set = defined_classes(type);
    return set && !(set & (set - 1)) ? (DaClass)__builtin_ctz(set) : DA_CLASS_COUNT;
}

bool type_is_scalar(Type type) {
    return type.rows == 1 && type.cols == 1 && !type.maybe_nd;
}

bool type_may_be_scalar(Type type) {
    return (type.rows == 1 || type.rows == DIM_UNKNOWN) &&
           (type.cols == 1 || type.cols == DIM_UNKNOWN);
}

bool type_has_simple_elements(Type type) {
    DaClass cls = type_class(type);
    return cls <= DA_CHAR && cls != DA_INT64 && cls != DA_UINT64 && !type.maybe_complex;
}

bool type_is_simple_scalar(Type type) {
    return type_has_simple_elements(type) && type_is_scalar(type);
}

bool type_has_c_elements(Type type) {
    return type.maybe_complex ? type_class(type) == DA_DOUBLE : type_class(type) <= DA_CHAR;
}

bool type_holds_entries(Type type) {
    return defined_classes(type) == CLASSES_ENTRY && !type.maybe_complex;
}

bool type_is_entry(Type type) {
    return type_holds_entries(type) && type_is_scalar(type);
}

bool type_is_c_scalar(Type type) {
    return (type_has_c_elements(type) || type_holds_entries(type)) && type_is_scalar(type);
}

bool type_is_real_scalar(Type type) {
    return type_has_c_elements(type) && type_is_scalar(type) && !type.maybe_complex;
}

bool type_is_complex_scalar(Type type) {
    return type_is_c_scalar(type) && type.maybe_complex;
}

bool type_is_wide_scalar(Type type) {
    return type_is_real_scalar(type) && !type_has_simple_elements(type);
}

bool type_is_constant(Type type) {
    return type_is_simple_scalar(type) && type.is_whole && type.low == type.high;
}

static const char *dim_text(Arena *arena, int dim) {
    return dim == DIM_UNKNOWN ? "?" : arena_format(arena, "%d", dim);
}

static const char *classes_text(Arena *arena, unsigned set) {
    if (__builtin_popcount(set) > 3)
        return set & ~(unsigned)CLASSES_PLAIN ? "unknown" : "numeric";
    const char *text = "";
    for (unsigned cls = 0; cls < DA_CLASS_COUNT; cls++)
        if (set & CLASS_BIT(cls))
            text = arena_format(arena, "%s%s%s", text, *text ? "|" : "", classes[cls].name);
    return text;
}

const char *type_text(Arena *arena, Type type) {
    unsigned set = defined_classes(type);
    if (!set)
        return type.classes ? "unassigned" : "nothing";
    const char *text = classes_text(arena, set);
    if (type.function)
        text = arena_format(arena, "@%s", type.function->name);
    else if (type_is_constant(type))
        text = arena_format(arena, "%s %.0f", text, type.low);
    else if (type_is_scalar(type))
        text = arena_format(arena, "%s%s scalar",
                            type.is_whole && set == CLASS_BIT(DA_DOUBLE) ? "whole " : "", text);
    else if (type.rows != DIM_UNKNOWN || type.cols != DIM_UNKNOWN)
        text = arena_format(arena, "%s %sx%s%s", text, dim_text(arena, type.rows),
                            dim_text(arena, type.cols), type.maybe_nd ? "x..." : "");
    else if (__builtin_popcount(set) <= 3)
        text = arena_format(arena, "%s array", text);
    if (type.maybe_complex && __builtin_popcount(set) <= 3)
        text = arena_format(arena, "maybe complex %s", text);
    return type.classes & CLASSES_UNDEFINED ? arena_format(arena, "%s or unassigned", text) : text;
}
