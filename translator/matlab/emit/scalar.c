/* Typed instructions as C expressions. Arithmetic calls the same real functions as the array
 * kernels, or the C operators that those are, so both tiers give the same bits. */
#include <float.h>
#include <math.h>

#include "darray/elementwise.h"
#include "translator/common/diagnostic.h"
#include "translator/matlab/emit/emitter.h"
#include "translator/matlab/infer/rules.h"

static const char *const c_operators[DA_BINARY_COUNT] = {
    [DA_PLUS] = "+", [DA_MINUS] = "-",  [DA_TIMES] = "*", [DA_RDIVIDE] = "/",
    [DA_EQ] = "==",  [DA_NE] = "!=",    [DA_LT] = "<",    [DA_LE] = "<=",
    [DA_GT] = ">",   [DA_GE] = ">=",    [DA_AND] = "&",   [DA_OR] = "|",
    [DA_XOR] = "!=", [DA_BITAND] = "&", [DA_BITOR] = "|", [DA_BITXOR] = "^",
};

const char *c_operator(DaBinaryOp op) {
    return c_operators[op];
}

static Code whole_binary(Emitter *emitter, DaBinaryOp op, Code left, Code right) {
    left = convert(emitter, left, REP_WHOLE);
    right = convert(emitter, right, REP_WHOLE);
    if (left.is_constant && right.is_constant) /* two C literals would be multiplied as ints */
        left = prefixed(emitter, REP_WHOLE, "(int64_t)", left);
    switch (op) {
    case DA_MOD: return atom(emitter, REP_WHOLE, "mm_mod(%s, %s)", left.text, right.text);
    case DA_MIN: return atom(emitter, REP_WHOLE, "mm_min(%s, %s)", left.text, right.text);
    case DA_MAX: return atom(emitter, REP_WHOLE, "mm_max(%s, %s)", left.text, right.text);
    case DA_POWER:
        return right.is_constant && right.number == 2
                   ? atom(emitter, REP_WHOLE, "mm_square(%s)", left.text)
                   : atom(emitter, REP_WHOLE, "mm_power(%s, %s)", left.text, right.text);
    case DA_REM: return infix(emitter, REP_WHOLE, left, "%", right);
    default:
        return infix(emitter, binary_ops[op].kind == BINARY_COMPARE ? REP_BOOL : REP_WHOLE, left,
                     c_operators[op], right);
    }
}

static Code as_real(Emitter *emitter, Code code, bool is_single) {
    return convert(emitter, is_single ? to_class(emitter, code, DA_SINGLE) : code, REP_DOUBLE);
}

Code real_binary(Emitter *emitter, DaBinaryOp op, Code left, Code right, DaClass cls) {
    bool compares = binary_ops[op].kind == BINARY_COMPARE;
    unsigned classes = CLASS_BIT(rep_class(left.rep)) | CLASS_BIT(rep_class(right.rep));
    bool is_single = compares ? classes == CLASSES_FLOAT : cls == DA_SINGLE;
    if (compares && !(classes & CLASSES_FLOAT))
        return whole_binary(emitter, op, left, right);
    left = as_real(emitter, left, is_single);
    right = as_real(emitter, right, is_single);
    if (compares)
        return infix(emitter, REP_BOOL, left, c_operators[op], right);
    Code real = c_operators[op] ? infix(emitter, REP_DOUBLE, left, c_operators[op], right)
                                : atom(emitter, REP_DOUBLE, "%s(%s, %s)",
                                       is_single ? binary_ops[op].single_function
                                                 : binary_ops[op].real_function,
                                       left.text, right.text);
    return to_class(emitter, real, cls);
}

/* Whether int64_t gives the exact result, which an integer class then only saturates. */
static bool stays_whole(DaBinaryOp op, Type left, Type right) {
    if (!left.is_whole || !right.is_whole)
        return false;
    if (op == DA_TIMES)
        return fmax(left.high, -left.low) * fmax(right.high, -right.low) < 0x1p63;
    return op == DA_PLUS || op == DA_MINUS || op == DA_MIN || op == DA_MAX ||
           ((op == DA_MOD || op == DA_REM) && right.low > 0);
}

static Code binary_code(Emitter *emitter, const Instr *instr, DaBinaryOp op) {
    int first = call_first_arg(instr);
    Type left_type = arg_type(instr, first), right_type = arg_type(instr, first + 1);
    Code left = scalar_arg(emitter, instr, first), right = scalar_arg(emitter, instr, first + 1);
    BinaryKind kind = binary_ops[op].kind;
    if (kind == BINARY_LOGIC)
        return infix(emitter, REP_BOOL, to_class(emitter, left, DA_LOGICAL), c_operators[op],
                     to_class(emitter, right, DA_LOGICAL));
    Type result = typed_result(instr);
    if (kind == BINARY_COMPARE ? left_type.is_whole && right_type.is_whole
                               : rep_of(result) == REP_WHOLE)
        return whole_binary(emitter, op, left, right);
    if (kind == BINARY_BITS)
        return convert(emitter, whole_binary(emitter, op, left, right), rep_of(result));
    if (da_class_is_integer(type_class(result)) && stays_whole(op, left_type, right_type))
        return to_class(emitter, whole_binary(emitter, op, left, right), type_class(result));
    if (op == DA_POWER && is_double_scalar(result) && left.is_constant && left.number == 2 &&
        right.is_constant && right_type.is_whole && fabs(right.number) < DBL_MAX_EXP)
        return constant(emitter, REP_DOUBLE, ldexp(1, (int)right.number));

    return real_binary(emitter, op, left, right, type_class(result));
}

static Code quotient_code(Emitter *emitter, const Instr *division, DaUnaryOp rounding) {
    const char *dividend = scalar_arg(emitter, division, 0).text,
               *divisor = scalar_arg(emitter, division, 1).text;
    if (rounding == DA_CEIL)
        return prefixed(
            emitter, REP_WHOLE, "-",
            atom(emitter, REP_WHOLE, "mm_floor_divide(-(int64_t)(%s), %s)", dividend, divisor));
    return atom(emitter, REP_WHOLE, "mm_floor_divide(%s, %s)", dividend, divisor);
}

static Code unary_code(Emitter *emitter, const Instr *instr, DaUnaryOp op) {
    const Instr *division = rounded_division(instr);
    if (division && division->results[0].value->is_folded)
        return quotient_code(emitter, division, op);
    Code operand = scalar_arg(emitter, instr, call_first_arg(instr));
    Type result = typed_result(instr);
    if (op == DA_NOT)
        return prefixed(emitter, REP_BOOL, "!", to_class(emitter, operand, DA_LOGICAL));
    Rep rep = rep_of(result) == REP_WHOLE && !division ? REP_WHOLE : REP_DOUBLE;
    operand = convert(emitter, operand, rep);
    Code code = operand;
    if (op == DA_UMINUS)
        code = prefixed(emitter, rep, "-", operand);
    else if (rep == REP_DOUBLE)
        code = atom(emitter, unary_ops[op].kind == UNARY_TEST ? REP_BOOL : rep, "%s(%s)",
                    unary_ops[op].real_function, operand.text);
    else if (op == DA_ABS)
        code = atom(emitter, rep, "mm_abs(%s)", operand.text);
    return to_class(emitter, code, type_class(result));
}

/* An array's shape, or that of a scalar that has no box. */
static Code extent_code(Emitter *emitter, const Instr *instr, int arg, int position, int count) {
    if (rep_of(instr->args[arg].value->type) != REP_BOXED)
        return constant(emitter, REP_WHOLE, 1);
    const char *array = boxed_arg(emitter, instr, arg);
    const char *window = arg == 0 && position < 2 ? window_of(emitter, instr) : NULL;
    if (window)
        return atom(emitter, REP_WHOLE, "mm_end_in(&%s, %s, %d, %d)", window, array, position,
                    count);
    Code extent = atom(emitter, REP_WHOLE, "mm_end(%s, %d, %d)", array, position, count);
    if (!instr->waiting_rows)
        return extent;
    return infix(emitter, REP_WHOLE, extent, "+",
                 atom(emitter, REP_WHOLE, "mm_waiting_extent(%s, %d, %d)",
                      slot_of(emitter, instr->waiting_rows), position, count));
}

static Code builtin_code(Emitter *emitter, const Instr *instr, int index) {
    const Builtin *builtin = called_builtin(instr);
    const Intrinsic *intrinsic = find_intrinsic(instr);
    int first = call_first_arg(instr);
    Type answer = known_answer(instr, builtin);
    if (answer.classes)
        return constant(emitter, REP_BOOL, answer.low);
    if (instr->form != FORM_REAL)
        return form_call_code(emitter, instr);
    if (intrinsic)
        return intrinsic->call ? atom(emitter, REP_DOUBLE, "%s", intrinsic->call)
                               : constant(emitter, (Rep)intrinsic->cls, intrinsic->number);
    switch (builtin->rule) {
    case RULE_UNARY: return unary_code(emitter, instr, (DaUnaryOp)builtin->variant);
    case RULE_BINARY:
    case RULE_MATRIX: return binary_code(emitter, instr, (DaBinaryOp)builtin->variant);
    case RULE_TRANSPOSE: return scalar_arg(emitter, instr, first);
    case RULE_CAST:
        if (rep_of(typed_result(instr)) == REP_WHOLE)
            return convert(emitter, scalar_arg(emitter, instr, first), REP_WHOLE);
        return to_class(emitter, scalar_arg(emitter, instr, first), (DaClass)builtin->variant);
    case RULE_SIZE:
        if (call_arg_count(instr) == 1)
            return extent_code(emitter, instr, first, index, instr->nargout);
        return extent_code(emitter, instr, first, (int)arg_type(instr, first + 1).low - 1,
                           DA_MAX_DIMS + 1);
    case RULE_NUMEL: return extent_code(emitter, instr, first, 0, 1);
    case RULE_ISEMPTY:
        return infix(emitter, REP_BOOL, extent_code(emitter, instr, first, 0, 1),
                     "==", constant(emitter, REP_WHOLE, 0));
    case RULE_LENGTH:
        return atom(emitter, REP_WHOLE, "mm_length_of(%s)", boxed_arg(emitter, instr, first));
    case RULE_NDIMS:
        return atom(emitter, REP_WHOLE, "mm_ndims_of(%s)", boxed_arg(emitter, instr, first));
    default: internal_error("'%s' has no scalar form", builtin->name);
    }
}

const char *hoisted_element(const Emitter *emitter, const Instr *instr) {
    FOR_EACH (access, emitter->hoisted)
        if (access.instr == instr)
            return access.element;
    return NULL;
}

static const char *subscripts_text(Emitter *emitter, const Instr *instr) {
    NameList texts = {0};
    for (int k = 1; k <= instr->steps[0].count; k++)
        PUSH(emitter->arena, texts,
             arg_type(instr, k).is_whole
                 ? scalar_arg(emitter, instr, k).text
                 : format(emitter, "mm_subscript(%s, %s, %d, %d)", line_text(emitter, instr),
                          double_arg(emitter, instr, k), k - 1, instr->steps[0].count));
    return join_texts(emitter->arena, texts, ", ");
}

const char *place_text(Emitter *emitter, const Instr *access) {
    static const char *const padding[] = {"", ", 1, 1", ", 1", ""};
    int count = access->steps[0].count;
    if (access->form == FORM_WAITING)
        return format(emitter, "%s, %s", rows_text(emitter, access),
                      subscripts_text(emitter, access));
    if (access->form == FORM_DEEP)
        return format(emitter, "%d, (MMPlaces){{%s}}", count, subscripts_text(emitter, access));
    return format(emitter, "%d, %s%s", count, subscripts_text(emitter, access), padding[count]);
}

static Code element_code(Emitter *emitter, const Instr *instr) {
    if (instr->form != FORM_REAL)
        return form_element_code(emitter, instr);
    DaClass cls = type_class(arg_type(instr, 0));
    if (emitter->expanding)
        return atom(emitter, REP_DOUBLE, "mm_get_or_nan(%s, %s)", boxed_arg(emitter, instr, 0),
                    place_text(emitter, instr));
    const char *element = hoisted_element(emitter, instr);
    if (element)
        return (Code){.text = element, .rep = (Rep)cls};
    const char *window = window_of(emitter, instr);
    if (window)
        return convert(emitter,
                       atom(emitter, REP_DOUBLE, "mm_load(%s, &%s, &%s, %s, %s)",
                            line_text(emitter, instr), window, boxed_arg(emitter, instr, 0),
                            class_constant(cls), place_text(emitter, instr)),
                       (Rep)cls);
    return convert(emitter,
                   atom(emitter, REP_DOUBLE, "mm_get%d(%s, %s, %s)", instr->steps[0].count,
                        boxed_arg(emitter, instr, 0), class_constant(cls),
                        subscripts_text(emitter, instr)),
                   (Rep)cls);
}

bool appends_element(const Instr *store) {
    return store->op == OP_STORE && store->steps[0].count == 1 && is_past_end(store->args[1].value);
}

void emit_element_store(Emitter *emitter, const Instr *instr) {
    if (instr->form != FORM_REAL) {
        emit_form_store(emitter, instr);
        return;
    }
    DaClass cls = type_class(typed_result(instr));
    Code value = to_class(emitter, scalar_arg(emitter, instr, instr->arg_count - 1), cls);
    const char *element = hoisted_element(emitter, instr);
    if (element) {
        put(emitter, "%s = %s;", element, convert(emitter, value, (Rep)cls).text);
        return;
    }
    const char *base = boxed_base(emitter, instr), *window = window_of(emitter, instr);
    if (window && appends_element(instr)) {
        put(emitter, "mm_store_next(%s, &%s, &%s, %s, %s, %s);", line_text(emitter, instr), window,
            base, class_constant(cls), subscripts_text(emitter, instr),
            convert(emitter, value, REP_DOUBLE).text);
        return;
    }
    if (window) {
        put(emitter, "mm_store(%s, &%s, &%s, %s, %s, %s);", line_text(emitter, instr), window, base,
            class_constant(cls), place_text(emitter, instr),
            convert(emitter, value, REP_DOUBLE).text);
        return;
    }
    put(emitter, "mm_put%s(&%s, %s, %s, %s);",
        appends_element(instr) ? "_next" : format(emitter, "%d", instr->steps[0].count), base,
        class_constant(cls), subscripts_text(emitter, instr),
        convert(emitter, value, REP_DOUBLE).text);
}

static Code range_at_code(Emitter *emitter, const Instr *instr) {
    Code pass = scalar_arg(emitter, instr, 4);
    if (!typed_result(instr).is_whole)
        return atom(emitter, REP_DOUBLE, "mm_range_at(%s, %s, %s, %s, %s)",
                    double_arg(emitter, instr, 0), double_arg(emitter, instr, 1),
                    double_arg(emitter, instr, 2), scalar_arg(emitter, instr, 3).text, pass.text);
    Code step = scalar_arg(emitter, instr, 1);
    if (!step.is_constant || step.number != 1)
        pass = infix(emitter, REP_WHOLE, pass, "*", step);
    return convert(emitter, infix(emitter, REP_WHOLE, scalar_arg(emitter, instr, 0), "+", pass),
                   rep_of(typed_result(instr)));
}

static Code range_count_code(Emitter *emitter, const Instr *instr) {
    if (arg_type(instr, 0).is_whole && arg_type(instr, 1).is_whole && arg_type(instr, 2).is_whole)
        return atom(emitter, REP_WHOLE, "mm_count_whole(%s, %s, %s)",
                    scalar_arg(emitter, instr, 0).text, scalar_arg(emitter, instr, 1).text,
                    scalar_arg(emitter, instr, 2).text);
    if (arg_type(instr, 0).is_whole && arg_type(instr, 1).is_whole && instr->block->loop)
        return atom(emitter, REP_WHOLE, "mm_count_to(%s, %s, %s)",
                    scalar_arg(emitter, instr, 0).text, scalar_arg(emitter, instr, 1).text,
                    double_arg(emitter, instr, 2));
    return atom(emitter, REP_WHOLE, "mm_count_real(%s, %s, %s)", double_arg(emitter, instr, 0),
                double_arg(emitter, instr, 1), double_arg(emitter, instr, 2));
}

static Code column_code(Emitter *emitter, const Instr *instr) {
    DaClass cls = type_class(arg_type(instr, 0));
    if (type_is_scalar(arg_type(instr, 0)))
        return scalar_arg(emitter, instr, 0);
    const char *array = boxed_arg(emitter, instr, 0), *window = window_of(emitter, instr),
               *pass = scalar_arg(emitter, instr, 1).text;
    return convert(emitter,
                   window
                       ? atom(emitter, REP_DOUBLE, "mm_load(%s, &%s, &%s, %s, 1, %s + 1, 1, 1)",
                              line_text(emitter, instr), window, array, class_constant(cls), pass)
                       : atom(emitter, REP_DOUBLE, "mm_get1(%s, %s, %s + 1)", array,
                              class_constant(cls), pass),
                   (Rep)cls);
}

static Code control_code(Emitter *emitter, const Instr *instr) {
    switch (instr->op) {
    case OP_TRUTH: return to_class(emitter, scalar_arg(emitter, instr, 0), DA_LOGICAL);
    case OP_DECIDES: {
        Code truth = to_class(emitter, scalar_arg(emitter, instr, 0), DA_LOGICAL);
        return instr->index ? truth : prefixed(emitter, REP_BOOL, "!", truth);
    }
    case OP_CASE:
        if (arg_type(instr, 0).is_whole && arg_type(instr, 1).is_whole)
            return whole_binary(emitter, DA_EQ, scalar_arg(emitter, instr, 0),
                                scalar_arg(emitter, instr, 1));
        return infix(emitter, REP_BOOL, scalar_arg(emitter, instr, 0),
                     "==", scalar_arg(emitter, instr, 1));
    case OP_IS_DEFINED:
        return infix(emitter, REP_BOOL, value_code(emitter, instr->args[0].value),
                     "!=", (Code){.text = "NULL"});
    case OP_END: return extent_code(emitter, instr, 0, instr->index, instr->count);
    case OP_RANGE_COUNT: return range_count_code(emitter, instr);
    case OP_ADD:
    case OP_BELOW:
        return whole_binary(emitter, instr->op == OP_ADD ? DA_PLUS : DA_LT,
                            scalar_arg(emitter, instr, 0), scalar_arg(emitter, instr, 1));
    case OP_NARGIN: return atom(emitter, REP_WHOLE, "(int64_t)call->nargin");
    case OP_NARGOUT: return atom(emitter, REP_WHOLE, "(int64_t)call->nargout");
    default: internal_error("'%s' has no scalar form", op_name(instr->op));
    }
}

Code scalar_code(Emitter *emitter, const Instr *instr, int index) {
    switch (instr->op) {
    case OP_NUMBER:
        return constant(emitter, rep_of(type_number((DaClass)instr->index, instr->number)),
                        instr->number);
    case OP_IMAGINARY:
        return atom(emitter, REP_COMPLEX, "mm_from_parts(0, %s)",
                    c_double(emitter->arena, instr->number));
    case OP_TEXT: return constant(emitter, (Rep)DA_CHAR, (unsigned char)instr->text[0]);
    case OP_COPY: return scalar_arg(emitter, instr, 0);
    case OP_CALL: return builtin_code(emitter, instr, index);
    case OP_INDEX:
        return instr->function ? builtin_code(emitter, instr, index) : element_code(emitter, instr);
    case OP_RANGE_AT: return range_at_code(emitter, instr);
    case OP_COLUMN: return column_code(emitter, instr);
    default: return control_code(emitter, instr);
    }
}
