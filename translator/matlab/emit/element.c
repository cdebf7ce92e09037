#include "translator/matlab/emit/element.h"

#include <math.h>
#include <string.h>

#include "translator/matlab/infer/rules.h"

static void add_line(ElementLoop *loop, const char *line) {
    PUSH(loop->emitter->arena, loop->lines, line);
}

Code named_element(ElementLoop *loop, Code code) {
    if (code.is_constant || (code.binding == BINDS_ATOM && !strchr(code.text, '(')))
        return code;
    Code name = atom(loop->emitter, code.rep, "e%d", loop->local_count++);
    add_line(loop,
             format(loop->emitter, "%s %s = %s;", rep_c_type(code.rep), name.text, code.text));
    return name;
}

void decline_if(ElementLoop *loop, const char *condition) {
    loop->may_fail = true;
    add_line(loop, format(loop->emitter, "declines |= %s;", condition));
}

void stop_if(ElementLoop *loop, const char *condition) {
    loop->may_fail = true;
    add_line(loop, format(loop->emitter, "if (%s) { declines = 1; break; }", condition));
}

static Code as_truth(ElementLoop *loop, Code code, const Instr *call, int index) {
    Emitter *emitter = loop->emitter;
    if (code.rep == REP_BOOL)
        return code;
    code = named_element(loop, code);
    Type type = arg_type(call, index);
    if (code.rep <= (Rep)DA_SINGLE && type.classes & CLASSES_FLOAT && !type.is_whole)
        decline_if(loop, format(emitter, "%s != %s", code.text, code.text));
    return infix(emitter, REP_BOOL, code, "!=", constant(emitter, REP_WHOLE, 0));
}

Code within_domain(ElementLoop *loop, DaUnaryOp op, Code operand) {
    Emitter *emitter = loop->emitter;
    const UnaryOp *row = &unary_ops[op];
    Code code = convert(emitter, operand, REP_DOUBLE);
    if (row->low > -INFINITY || row->high < INFINITY)
        code = named_element(loop, code);
    if (row->low > -INFINITY)
        decline_if(loop, format(emitter, "%s < %g", code.text, row->low));
    if (row->high < INFINITY)
        decline_if(loop, format(emitter, "%s > %g", code.text, row->high));
    return code;
}

Code unary_element(ElementLoop *loop, const Instr *call, Code operand, DaClass cls) {
    Emitter *emitter = loop->emitter;
    const Builtin *builtin = named_builtin(call);
    if (builtin->rule == RULE_CAST)
        return to_class(emitter, operand, cls);
    DaUnaryOp op = (DaUnaryOp)builtin->variant;
    if (op == DA_NOT)
        return prefixed(emitter, REP_BOOL, "!", as_truth(loop, operand, call, 0));
    Code code = within_domain(loop, op, operand);
    code = op == DA_UMINUS ? prefixed(emitter, REP_DOUBLE, "-", code)
                           : atom(emitter, cls == DA_LOGICAL ? REP_BOOL : REP_DOUBLE, "%s(%s)",
                                  unary_ops[op].real_function, code.text);
    return to_class(emitter, code, cls);
}

Code binary_element(ElementLoop *loop, const Instr *call, Code left, Code right, DaClass cls) {
    Emitter *emitter = loop->emitter;
    DaBinaryOp op = (DaBinaryOp)named_builtin(call)->variant;
    BinaryKind kind = binary_ops[op].kind;
    if (kind == BINARY_LOGIC) {
        Code first = as_truth(loop, left, call, 0);
        return infix(emitter, REP_BOOL, first, c_operator(op), as_truth(loop, right, call, 1));
    }
    if (kind == BINARY_POWER && !arg_type(call, 1).is_whole && !(arg_type(call, 0).low >= 0)) {
        left = named_element(loop, left);
        right = named_element(loop, right);
        decline_if(loop, format(emitter, "!da_power_is_real(%s, %s)", left.text, right.text));
    }
    return real_binary(emitter, op, left, right, cls);
}
