/* C expressions, with only the parentheses that they need. */
#include <math.h>
#include <string.h>

#include "translator/matlab/emit/emitter.h"

static const struct {
    const char *c_type, *constant;
} reps[REP_COUNT] = {
    [DA_DOUBLE] = {"double", "DA_DOUBLE"},      [DA_SINGLE] = {"float", "DA_SINGLE"},
    [DA_INT8] = {"int8_t", "DA_INT8"},          [DA_UINT8] = {"uint8_t", "DA_UINT8"},
    [DA_INT16] = {"int16_t", "DA_INT16"},       [DA_UINT16] = {"uint16_t", "DA_UINT16"},
    [DA_INT32] = {"int32_t", "DA_INT32"},       [DA_UINT32] = {"uint32_t", "DA_UINT32"},
    [DA_INT64] = {"int64_t", "DA_INT64"},       [DA_UINT64] = {"uint64_t", "DA_UINT64"},
    [DA_LOGICAL] = {"bool", "DA_LOGICAL"},      [DA_CHAR] = {"DaChar", "DA_CHAR"},
    [REP_WHOLE] = {"int64_t", "DA_DOUBLE"},     [REP_BOXED] = {"DArray *", NULL},
    [REP_COMPLEX] = {"MMComplex", "DA_DOUBLE"}, [REP_ENTRY] = {"MMMatrixEntry", NULL},
};

Rep rep_of(Type type) {
    if (type.is_small)
        return small_rep(type);
    if (type.classes & CLASSES_UNDEFINED || !type_is_c_scalar(type))
        return REP_BOXED;
    if (type.maybe_complex)
        return REP_COMPLEX;
    if (type_is_entry(type))
        return REP_ENTRY;
    return type_class(type) == DA_DOUBLE && type.is_whole ? REP_WHOLE : (Rep)type_class(type);
}

DaClass rep_class(Rep rep) {
    return rep == REP_WHOLE || rep == REP_COMPLEX ? DA_DOUBLE : (DaClass)rep;
}

const char *rep_c_type(Rep rep) {
    return rep >= REP_SMALL ? small_c_type(rep) : reps[rep].c_type;
}

const char *element_type(DaClass cls) {
    return cls == DA_LOGICAL ? "uint8_t" : reps[cls].c_type;
}

const char *class_constant(DaClass cls) {
    return reps[cls].constant;
}

const char *format(Emitter *emitter, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    const char *text = arena_vformat(emitter->arena, pattern, args);
    va_end(args);
    return text;
}

const char *quote(Emitter *emitter, const char *text) {
    return c_string(emitter->arena, text, strlen(text));
}

const char *join_texts(Arena *arena, NameList texts, const char *separator) {
    size_t length = 1;
    FOR_EACH (text, texts)
        length += strlen(text) + strlen(separator);
    char *joined = arena_alloc(arena, length, 1);
    char *end = joined;
    FOR_EACH (text, texts)
        end = stpcpy(text_index ? stpcpy(end, separator) : end, text);
    return joined;
}

Code atom(Emitter *emitter, Rep rep, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    Code code = {.text = arena_vformat(emitter->arena, pattern, args), .rep = rep};
    va_end(args);
    return code;
}

Code constant(Emitter *emitter, Rep rep, double number) {
    Code code = {.rep = rep, .is_constant = true, .number = number};
    if (rep == REP_BOOL)
        code.text = number != 0 ? "true" : "false";
    else if (rep == (Rep)DA_CHAR && number >= ' ' && number <= '~' && !strchr("\\'", (int)number))
        code.text = format(emitter, "'%c'", (int)number);
    else if (rep == REP_DOUBLE || rep == (Rep)DA_SINGLE)
        code.text = c_double(emitter->arena, number);
    else if (rep_is_wide(rep))
        code.text = format(emitter, "da_to_%s(%s)", class_name((DaClass)rep),
                           c_double(emitter->arena, number));
    else
        code.text = format(emitter, number < 0 ? "(%.0f)" : "%.0f", number);
    return code;
}

static const char *within(Emitter *emitter, Code code, Binding loosest) {
    return code.binding > loosest ? format(emitter, "(%s)", code.text) : code.text;
}

Code prefixed(Emitter *emitter, Rep rep, const char *op, Code operand) {
    /* Two signs in a row would be a decrement. */
    const char *text = within(emitter, operand, op[0] == '(' ? BINDS_UNARY : BINDS_ATOM);
    return (Code){.text = format(emitter, "%s%s", op, text), .rep = rep, .binding = BINDS_UNARY};
}

Code infix(Emitter *emitter, Rep rep, Code left, const char *op, Code right) {
    Binding binding = strchr("*/%", op[0])  ? BINDS_PRODUCT
                      : strchr("+-", op[0]) ? BINDS_SUM
                                            : BINDS_LOOSELY;
    Binding tighter = strchr("&|^", op[0]) ? BINDS_UNARY : binding - 1;
    const char *text = format(emitter, "%s %s %s",
                              within(emitter, left, binding == BINDS_LOOSELY ? tighter : binding),
                              op, within(emitter, right, tighter));
    return (Code){.text = text, .rep = rep, .binding = binding};
}

static Code box(Emitter *emitter, Code code) {
    if (code.rep == REP_ENTRY)
        return atom(emitter, REP_BOXED, "mm_box_entry(%s)", code.text);
    DaClass cls = rep_class(code.rep);
    if (code.rep == REP_COMPLEX)
        return atom(emitter, REP_BOXED, "mm_box_complex(%s)", code.text);
    if (rep_is_wide(code.rep))
        return atom(emitter, REP_BOXED, "mm_box_exact(%s, %s, 0)", class_constant(cls), code.text);
    if (cls == DA_LOGICAL)
        return atom(emitter, REP_BOXED, "da_bool(%s)", code.text);
    if (cls == DA_DOUBLE)
        return atom(emitter, REP_BOXED, "da_scalar(%s)", convert(emitter, code, (Rep)cls).text);
    return atom(emitter, REP_BOXED, "da_scalar_of(%s, %s)", class_constant(cls), code.text);
}

static Code unbox(Emitter *emitter, const char *value, Rep rep) {
    if (rep == REP_COMPLEX || rep == REP_ENTRY)
        return atom(emitter, rep, rep == REP_ENTRY ? "mm_unbox_entry(%s)" : "mm_unbox_complex(%s)",
                    value);
    const char *cls = class_constant(rep_class(rep));
    return rep_is_wide(rep)
               ? wide_to_class(emitter, format(emitter, "mm_unbox_exact(%s, %s)", value, cls), rep)
               : atom(emitter, REP_DOUBLE, "mm_unbox(%s, %s)", value, cls);
}

Code convert(Emitter *emitter, Code code, Rep rep) {
    if (code.rep == rep)
        return code;
    if (rep >= REP_SMALL || code.rep >= REP_SMALL)
        return convert_small(emitter, code, rep);
    if (rep == REP_BOXED)
        return box(emitter, code);
    if (code.rep == REP_BOXED)
        code = unbox(emitter, code.text, rep);
    else if (code.rep == REP_COMPLEX)
        code = atom(emitter, REP_DOUBLE, "mm_known_real(%s)", code.text);
    else if (code.rep == REP_ENTRY)
        code = atom(emitter, REP_DOUBLE, "%s.value", code.text);
    if (code.rep == rep)
        return code;
    if (rep == REP_ENTRY)
        return atom(emitter, rep, "mm_entry(%s, false, %s)",
                    convert(emitter, code, REP_DOUBLE).text,
                    code.rep == REP_BOOL ? "true" : "false");
    if (rep == REP_COMPLEX)
        return atom(emitter, rep, "mm_from_real(%s)", convert(emitter, code, REP_DOUBLE).text);
    if (code.is_constant && rep != (Rep)DA_SINGLE)
        return constant(emitter, rep, code.number);
    return prefixed(emitter, rep, format(emitter, "(%s)", rep_c_type(rep)), code);
}

static Code saturated(Emitter *emitter, Code whole, DaClass cls) {
    Type range = type_scalar(cls);
    if (whole.is_constant)
        return constant(emitter, (Rep)cls, fmin(fmax(whole.number, range.low), range.high));
    return convert(
        emitter,
        atom(emitter, REP_WHOLE, "mm_saturate(%s, %.0f, %.0f)", whole.text, range.low, range.high),
        (Rep)cls);
}

Code to_class(Emitter *emitter, Code code, DaClass cls) {
    if (code.rep == REP_ENTRY)
        code = convert(emitter, code, REP_DOUBLE);
    if (rep_class(code.rep) == cls)
        return code;
    if (cls <= DA_SINGLE)
        return convert(emitter, convert(emitter, code, REP_DOUBLE), (Rep)cls);
    if (cls == DA_LOGICAL && code.rep > (Rep)DA_SINGLE)
        return infix(emitter, (Rep)cls, code, "!=", constant(emitter, REP_WHOLE, 0));
    if (code.rep > (Rep)DA_SINGLE && (rep_is_wide(code.rep) || rep_is_wide((Rep)cls)))
        return wide_to_class(emitter, code.text, (Rep)cls);
    if (code.rep > (Rep)DA_SINGLE)
        return saturated(emitter, code, cls);
    return atom(emitter, (Rep)cls, "da_to_%s(%s)", class_name(cls),
                convert(emitter, code, REP_DOUBLE).text);
}
