/* Typed instructions on complex scalars, entries, exact integers and deep elements; see
 * infer/scalar_forms.h. */
#include <string.h>

#include "translator/matlab/emit/emitter.h"
#include "translator/matlab/infer/rules.h"

bool rep_is_wide(Rep rep) {
    return rep == (Rep)DA_INT64 || rep == (Rep)DA_UINT64;
}

/* Complex scalars */

static const char *complex_arg(Emitter *emitter, const Instr *instr, int index) {
    return convert(emitter, scalar_arg(emitter, instr, index), REP_COMPLEX).text;
}

static Code complex_unary(Emitter *emitter, DaUnaryOp op, const char *operand) {
    switch (op) {
    case DA_REAL: return atom(emitter, REP_DOUBLE, "%s.real", operand);
    case DA_IMAG: return atom(emitter, REP_DOUBLE, "mm_imag_part(%s)", operand);
    case DA_ABS: return atom(emitter, REP_DOUBLE, "mm_complex_abs(%s)", operand);
    case DA_UMINUS: return atom(emitter, REP_COMPLEX, "mm_complex_uminus(%s)", operand);
    case DA_CONJ: return atom(emitter, REP_COMPLEX, "mm_complex_conj(%s)", operand);
    case DA_SQRT: return atom(emitter, REP_COMPLEX, "mm_complex_sqrt(%s)", operand);
    default:
        return atom(emitter, REP_COMPLEX, "mm_complex_unary(%s, %s)", unary_ops[op].id, operand);
    }
}

static Code complex_binary(Emitter *emitter, DaBinaryOp op, const char *left, const char *right) {
    static const char *const names[DA_BINARY_COUNT] = {
        [DA_PLUS] = "plus",       [DA_MINUS] = "minus",     [DA_TIMES] = "times",
        [DA_RDIVIDE] = "rdivide", [DA_LDIVIDE] = "ldivide", [DA_POWER] = "power"};
    if (names[op])
        return atom(emitter, REP_COMPLEX, "mm_complex_%s(%s, %s)", names[op], left, right);
    if (op != DA_EQ && op != DA_NE)
        return infix(emitter, REP_BOOL, atom(emitter, REP_DOUBLE, "%s.real", left), c_operator(op),
                     atom(emitter, REP_DOUBLE, "%s.real", right));
    Code equal = atom(emitter, REP_BOOL, "mm_complex_eq(%s, %s)", left, right);
    return op == DA_EQ ? equal : prefixed(emitter, REP_BOOL, "!", equal);
}

static Code complex_call(Emitter *emitter, const Instr *instr, const Builtin *builtin) {
    int first = call_first_arg(instr);
    if (call_arg_count(instr) == 0)
        return atom(emitter, REP_COMPLEX, "mm_from_parts(0, 1)");
    if (builtin->rule == RULE_ANY)
        return atom(emitter, REP_COMPLEX, "mm_kept_complex(%s, %s)",
                    double_arg(emitter, instr, first), double_arg(emitter, instr, first + 1));
    const char *operand = complex_arg(emitter, instr, first);
    switch (builtin->rule) {
    case RULE_UNARY: return complex_unary(emitter, (DaUnaryOp)builtin->variant, operand);
    case RULE_LOGICAL_SCALAR:
        return prefixed(emitter, REP_BOOL, "!", atom(emitter, REP_BOOL, "%s.is_complex", operand));
    default:
        return complex_binary(emitter, (DaBinaryOp)builtin->variant, operand,
                              complex_arg(emitter, instr, first + 1));
    }
}

/* Entries */

static Code entry_call(Emitter *emitter, const Instr *instr, const Builtin *builtin) {
    NameList args = {0};
    for (int k = call_first_arg(instr); k < instr->arg_count; k++)
        PUSH(emitter->arena, args, convert(emitter, scalar_arg(emitter, instr, k), REP_ENTRY).text);
    return atom(emitter, REP_ENTRY, "mm_entry_%s(%s)", entry_function(builtin),
                join_texts(emitter->arena, args, ", "));
}

/* Exact integers */

static const char *exact_arg(Emitter *emitter, const Instr *instr, int index) {
    Code code = scalar_arg(emitter, instr, index);
    return format(emitter,
                  code.rep <= (Rep)DA_SINGLE ? "mm_exact_float(%s, %s)" : "mm_exact(%s, %s)",
                  class_constant(rep_class(code.rep)), code.text);
}

Code wide_to_class(Emitter *emitter, const char *wide, Rep rep) {
    if (rep == REP_DOUBLE || rep_is_wide(rep))
        return atom(emitter, rep, "mm_wide_to_%s(%s)", class_name((DaClass)rep), wide);
    if (da_class_is_integer((DaClass)rep))
        return to_class(emitter, atom(emitter, REP_WHOLE, "mm_wide_to_int64(%s)", wide),
                        (DaClass)rep);
    return prefixed(emitter, rep, format(emitter, "(%s)", rep_c_type(rep)), (Code){.text = wide});
}

static Code exact_call(Emitter *emitter, const Instr *instr, const Builtin *builtin) {
    int first = call_first_arg(instr);
    if (builtin->rule == RULE_CAST)
        return to_class(emitter, scalar_arg(emitter, instr, first), (DaClass)builtin->variant);
    const double *limits = drawn_limits(instr);
    if (limits)
        return atom(emitter, REP_WHOLE, "mm_draw(%.0f, %.0f)", limits[0], limits[1]);
    NameList args = {0};
    PUSH(emitter->arena, args,
         format(emitter, "&%s", descriptor_name(emitter->unit, instr->function)));
    if (!has_exact_form(builtin))
        PUSH(emitter->arena, args,
             builtin->rule == RULE_UNARY ? unary_ops[builtin->variant].id
                                         : binary_ops[builtin->variant].id);
    const char *name = exact_function(builtin);
    PUSH(emitter->arena, args, exact_arg(emitter, instr, first));
    if (call_arg_count(instr) > 1 && strcmp(name, "randi") != 0)
        PUSH(emitter->arena, args, exact_arg(emitter, instr, first + 1));
    if (strcmp(name, "idivide") == 0)
        PUSH(emitter->arena, args,
             call_arg_count(instr) > 2 ? quote(emitter, literal_text(instr, first + 2)) : "NULL");
    return wide_to_class(
        emitter, format(emitter, "mm_exact_%s(%s)", name, join_texts(emitter->arena, args, ", ")),
        rep_of(typed_result(instr)));
}

Code form_call_code(Emitter *emitter, const Instr *instr) {
    const Builtin *builtin = called_builtin(instr);
    if (instr->form == FORM_EXACT)
        return exact_call(emitter, instr, builtin);
    Code code = (instr->form == FORM_ENTRY ? entry_call : complex_call)(emitter, instr, builtin);
    return convert(emitter, code, rep_of(typed_result(instr)));
}

/* Elements */

Code form_element_code(Emitter *emitter, const Instr *instr) {
    const char *array = boxed_arg(emitter, instr, 0), *place = place_text(emitter, instr);
    DaClass cls = type_class(arg_type(instr, 0));
    if (instr->form == FORM_WAITING)
        return atom(emitter, REP_DOUBLE, "mm_get_in_rows(%s)", place);
    if (instr->form == FORM_DEEP)
        return convert(
            emitter,
            atom(emitter, REP_DOUBLE, "mm_get_deep(%s, %s, %s)", array, class_constant(cls), place),
            (Rep)cls);
    if (instr->form == FORM_ENTRY)
        return atom(emitter, REP_ENTRY, "mm_get_entry(%s, %s)", array, place);
    if (instr->form == FORM_COMPLEX)
        return atom(emitter, REP_COMPLEX, "mm_get_complex(%s, %s)", array, place);
    return convert(emitter,
                   atom(emitter, (Rep)DA_UINT64, "mm_get_exact(%s, %s, %s)", array,
                        class_constant(cls), place),
                   (Rep)cls);
}

void emit_form_store(Emitter *emitter, const Instr *instr) {
    const char *base = boxed_base(emitter, instr), *place = place_text(emitter, instr);
    int last = instr->arg_count - 1;
    DaClass cls = type_class(typed_result(instr));
    if (instr->form == FORM_WAITING)
        put(emitter, "mm_put_in_rows(%s, %s);", place, double_arg(emitter, instr, last));
    else if (instr->form == FORM_COMPLEX)
        put(emitter, "mm_put_complex(&%s, %s, %s);", base, place,
            complex_arg(emitter, instr, last));
    else
        put(emitter, "mm_put_%s(&%s, %s, %s, %s);", instr->form == FORM_DEEP ? "deep" : "exact",
            base, class_constant(cls), place,
            to_class(emitter, scalar_arg(emitter, instr, last), cls).text);
}

void emit_change_of_end(Emitter *emitter, const Instr *instr) {
    const char *base = boxed_base(emitter, instr), *operand = double_arg(emitter, instr, 1);
    const char *window = window_of(emitter, instr);
    if (window && instr->op == OP_DELETE)
        put(emitter, "mm_pop_in(%s, &%s, &%s, %s, %s);", line_text(emitter, instr), window, base,
            class_constant(type_class(arg_type(instr, 0))), operand);
    else if (window)
        put(emitter, "mm_push_in(%s, &%s, &%s, %s, %d, %s);", line_text(emitter, instr), window,
            base, class_constant(type_class(arg_type(instr, 1))), instr->index, operand);
    else if (instr->op == OP_DELETE)
        put(emitter, "mm_pop(&%s, %s);", base, operand);
    else
        put(emitter, "mm_push(&%s, %s, %d, %s);", base,
            class_constant(type_class(arg_type(instr, 1))), instr->index, operand);
    if (rep_of(instr->results[0].value->type) != REP_BOXED)
        assign(emitter, instr->results[0].value, (Code){.text = base, .rep = REP_BOXED});
}
