/* A formula's kernel, and the call that tries it before the general code.
 *
 * The kernel is one loop, but for the functions that have vector forms: the argument of each is
 * computed into a buffer by a loop of its own, and mapped there. */
#include "translator/matlab/emit/element.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/fuse.h"

typedef struct Kernel {
    Emitter *emitter;
    NameList lines;     /* of its body */
    NameList letters;   /* MMFormula.operands */
    NameList arguments; /* that those describe */
    NameList scalings;
    ElementLoop loop; /* the one that is being written */
    DaClass cls;      /* of its arrays */
    int operand_count, number_count, buffer_count;
    bool needs_doubles;
} Kernel;

/* An element as C, and the bits of the operands that it is made of. */
typedef struct Term {
    Code code;
    uint32_t operands;
} Term;

static Term operator_term(Kernel *kernel, const Instr *instr);

static void add_line(Kernel *kernel, NameList *lines, const char *line) {
    PUSH(kernel->emitter->arena, *lines, line);
}

static Term number_term(Kernel *kernel, const Instr *instr, int index) {
    Emitter *emitter = kernel->emitter;
    Code code = convert(emitter, scalar_arg(emitter, instr, index), REP_DOUBLE);
    if (code.is_constant)
        return (Term){code, 0};
    add_line(kernel, &kernel->letters, "n");
    add_line(kernel, &kernel->arguments, code.text);
    return (Term){atom(emitter, REP_DOUBLE, "s%d", kernel->number_count++), 0};
}

static Term argument_term(Kernel *kernel, const Instr *instr, int index) {
    Emitter *emitter = kernel->emitter;
    const Instr *source = fused_source(instr, index);
    if (source && source->op == OP_CALL)
        return operator_term(kernel, source);
    if (is_fused_number(instr, index))
        return number_term(kernel, instr, index);
    add_line(kernel, &kernel->letters, "a");
    add_line(kernel, &kernel->arguments,
             source ? boxed_arg(emitter, source, 0) : boxed_arg(emitter, instr, index));
    if (source)
        add_line(kernel, &kernel->letters, path_text(emitter, source, &kernel->arguments));
    int operand = kernel->operand_count++;
    return (Term){atom(emitter, (Rep)kernel->cls, "x%d[i]", operand), 1U << operand};
}

/* Writes the loop so far, and goes on with `outer`. */
static void add_loop(Kernel *kernel, const char *target, Code value, NameList outer) {
    Emitter *emitter = kernel->emitter;
    add_line(kernel, &kernel->lines, "MM_EACH {");
    FOR_EACH (line, kernel->loop.lines)
        add_line(kernel, &kernel->lines, format(emitter, "    %s", line));
    add_line(kernel, &kernel->lines, format(emitter, "    %s[i] = %s;", target, value.text));
    add_line(kernel, &kernel->lines, "}");
    kernel->loop.lines = outer;
}

static NameList start_loop(Kernel *kernel) {
    NameList outer = kernel->loop.lines;
    kernel->loop.lines = (NameList){0};
    return outer;
}

static Term unary_term(Kernel *kernel, const Instr *instr, DaUnaryOp op) {
    Emitter *emitter = kernel->emitter;
    if (!da_has_vector_form(op)) {
        Term term = argument_term(kernel, instr, 0);
        term.code = unary_element(&kernel->loop, instr, term.code,
                                  unary_ops[op].kind == UNARY_TEST ? DA_LOGICAL : kernel->cls);
        return term;
    }
    NameList outer = start_loop(kernel);
    Term term = argument_term(kernel, instr, 0);
    const char *buffer = format(emitter, "t%d", kernel->buffer_count++);
    add_loop(kernel, buffer, within_domain(&kernel->loop, op, term.code), outer);
    add_line(kernel, &kernel->lines,
             format(emitter, "da_vector_math(%s, count, %s, %s, total);", unary_ops[op].id, buffer,
                    buffer));
    return (Term){atom(emitter, REP_DOUBLE, "%s[i]", buffer), term.operands};
}

static void require_scaling(Kernel *kernel, DaBinaryOp op, Term left, Term right, bool is_outer) {
    uint32_t first = op == DA_TIMES ? left.operands : ~0U;
    uint32_t second = op == DA_POWER ? left.operands | right.operands : right.operands;
    if (first && second)
        add_line(
            kernel, &kernel->scalings,
            format(kernel->emitter, "{%#x, %#x, %s}", first, second, is_outer ? "true" : "false"));
}

static bool may_be_mask(const Instr *instr, int index) {
    return !fused_source(instr, index) || fused_source(instr, index)->op != OP_CALL
               ? arg_type(instr, index).classes & CLASS_BIT(DA_LOGICAL)
               : false;
}

/* A scalar exponent that may be a fraction has a vector form, and so a loop of its own. */
static Term power_term(Kernel *kernel, const Instr *instr) {
    Emitter *emitter = kernel->emitter;
    NameList outer = start_loop(kernel);
    Term base = argument_term(kernel, instr, 0);
    Code code = named_element(&kernel->loop, convert(emitter, base.code, REP_DOUBLE));
    const char *exponent = number_term(kernel, instr, 1).code.text;
    decline_if(&kernel->loop,
               format(emitter, "(%s < 0) & (%s != trunc(%s))", code.text, exponent, exponent));
    const char *buffer = format(emitter, "t%d", kernel->buffer_count++);
    add_loop(kernel, buffer, code, outer);
    add_line(
        kernel, &kernel->lines,
        format(emitter, "da_vector_power(count, %s, %s, %s, total);", buffer, buffer, exponent));
    return (Term){atom(emitter, REP_DOUBLE, "%s[i]", buffer), base.operands};
}

static Term binary_term(Kernel *kernel, const Instr *instr, const Builtin *builtin) {
    Emitter *emitter = kernel->emitter;
    DaBinaryOp op = (DaBinaryOp)builtin->variant;
    if (op == DA_POWER && builtin->rule == RULE_BINARY && is_fused_number(instr, 1) &&
        !arg_type(instr, 1).is_whole)
        return power_term(kernel, instr);
    Term left = argument_term(kernel, instr, 0), right = argument_term(kernel, instr, 1);
    bool is_outer = builtin->rule == RULE_MATRIX && is_outer_product(instr);
    if (builtin->rule == RULE_MATRIX)
        require_scaling(kernel, op, left, right, is_outer);
    if (op == DA_MIN || op == DA_MAX) {
        bool is_mask[] = {left.code.rep == REP_BOOL, right.code.rep == REP_BOOL};
        kernel->needs_doubles |=
            (is_mask[0] || may_be_mask(instr, 0)) && (is_mask[1] || may_be_mask(instr, 1));
        if (is_mask[0] && is_mask[1])
            decline_if(&kernel->loop, "true");
    }
    Code code = binary_element(&kernel->loop, instr, left.code, right.code, kernel->cls);
    if (is_outer) /* a matrix product's sum starts from 0, and so is never -0 */
        code = infix(emitter, code.rep, code, "+", constant(emitter, REP_WHOLE, 0));
    return (Term){code, left.operands | right.operands};
}

static Term operator_term(Kernel *kernel, const Instr *instr) {
    const Builtin *builtin = named_builtin(instr);
    return builtin->rule == RULE_UNARY ? unary_term(kernel, instr, (DaUnaryOp)builtin->variant)
                                       : binary_term(kernel, instr, builtin);
}

/* "type a0 = from[0], a1 = from[1];", or nothing if there are none. */
static void declare(Kernel *kernel, NameList *lines, const char *type, int count, const char *name,
                    const char *from) {
    Emitter *emitter = kernel->emitter;
    NameList parts = {0};
    for (int k = 0; k < count; k++)
        add_line(kernel, &parts,
                 from ? format(emitter, "%s%d = %s[%d]", name, k, from, k)
                      : format(emitter, "%s%d[MM_RUN]", name, k));
    if (count > 0)
        add_line(kernel, lines,
                 format(emitter, "%s %s;", type, join_texts(emitter->arena, parts, ", ")));
}

static NameList kernel_lines(Kernel *kernel, bool is_logical) {
    NameList lines = {0};
    bool is_single = kernel->cls == DA_SINGLE;
    declare(kernel, &lines, is_single ? "const float" : "const double", kernel->operand_count, "*x",
            "in");
    declare(kernel, &lines, "const double", kernel->number_count, "s", "numbers");
    declare(kernel, &lines, "_Alignas(64) double", kernel->buffer_count, "t", NULL);
    add_line(kernel, &lines,
             is_logical  ? "uint8_t *y = out;"
             : is_single ? "float *y = out;"
                         : "double *y = out;");
    if (kernel->loop.may_fail)
        add_line(kernel, &lines, "int64_t declines = 0;");
    FOR_EACH (line, kernel->lines)
        add_line(kernel, &lines, line);
    add_line(kernel, &lines, kernel->loop.may_fail ? "return !declines;" : "return true;");
    return lines;
}

static const char *formula_fields(Kernel *kernel, bool is_logical) {
    Emitter *emitter = kernel->emitter;
    const char *scalings =
        kernel->scalings.count == 0
            ? ""
            : format(emitter, ", .scaling_count = %d, .scalings = (const MMScaling[]){%s}",
                     kernel->scalings.count, join_texts(emitter->arena, kernel->scalings, ", "));
    return format(
        emitter, ".operands = \"%s\"%s%s%s%s%s", join_texts(emitter->arena, kernel->letters, ""),
        kernel->cls == DA_SINGLE ? ", .is_single = true" : "",
        is_logical ? ", .is_logical = true" : "", kernel->loop.may_fail ? ", .may_fail = true" : "",
        kernel->needs_doubles ? ", .needs_doubles = true" : "", scalings);
}

/* Returns the formula's name. Copies of a loop, and forms of a function, share theirs. */
static const char *write_formula(Kernel *kernel, const Instr *top) {
    Emitter *emitter = kernel->emitter;
    Unit *unit = emitter->unit;
    Code value = operator_term(kernel, top).code;
    add_loop(kernel, "y", value, (NameList){0});
    NameList lines = kernel_lines(kernel, value.rep == REP_BOOL);
    const char *fields = formula_fields(kernel, value.rep == REP_BOOL);
    const char *key = format(emitter, "%s%s", fields, join_texts(emitter->arena, lines, ""));
    const char *name = table_get(&unit->formulas, key);
    if (name)
        return name;
    name = unique_name(unit, "formula", format(emitter, "%d", top->position.line));
    table_set(&unit->arena, &unit->formulas, arena_format(&unit->arena, "%s", key), (char *)name);
    write_open(&unit->data, "static MM_KERNEL(%s_kernel)", name);
    FOR_EACH (line, lines)
        write_line(&unit->data, "%s", line);
    write_close(&unit->data);
    write_line(&unit->data, "static const MMFormula %s = {%s_kernel, %s};", name, name, fields);
    write_blank(&unit->data);
    return name;
}

/* The slot that the value will replace, whose buffer it may take. */
static const char *old_value(Emitter *emitter, const Instr *last) {
    const Value *result = last->results[0].value;
    return value_is_temporary(result) ? "NULL" : slot_of(emitter, result->variable);
}

static const char *attempt_text(Emitter *emitter, const Fusion *fusion) {
    static const char *const closings[] = {"MM_SUM", "MM_LARGEST", "MM_SMALLEST", "MM_ANY",
                                           "MM_ALL"};
    const Instr *last = fusion->last;
    Kernel kernel = {.emitter = emitter,
                     .loop = {.emitter = emitter},
                     .cls = fusion->is_single ? DA_SINGLE : DA_DOUBLE};
    const char *path =
        fusion->end == FUSION_STORE ? path_text(emitter, last, &kernel.arguments) : NULL;
    const char *formula = write_formula(&kernel, fusion->top);
    const char *arguments = join_texts(emitter->arena, kernel.arguments, ", ");
    if (fusion->end == FUSION_STORE)
        return format(emitter, "mm_fuse_into(&%s, &%s, \"%s\", %s)", formula,
                      boxed_base(emitter, last), path, arguments);
    if (fusion->end == FUSION_VALUE)
        return format(emitter, "mm_fuse(&%s, %s, %s)", formula, old_value(emitter, last),
                      arguments);
    return format(emitter, "mm_fuse_reduced(&%s, %s, &%s, %s)", formula, closings[fusion->closing],
                  descriptor_name(emitter->unit, last->function), arguments);
}

void emit_formula(Emitter *emitter, const Fusion *fusion) {
    const char *attempt = attempt_text(emitter, fusion);
    if (fusion->end == FUSION_STORE) {
        open_braces(emitter, format(emitter, "if (!%s)", attempt));
    } else {
        emitter->has_fused_value = true;
        open_braces(emitter, format(emitter, "if ((fused = %s))", attempt));
        define(emitter, fusion->last, 0, atom(emitter, REP_BOXED, "fused"));
        flush_line(emitter);
        emitter->body.indent--;
        open_braces(emitter, "} else");
    }
    FOR_EACH (member, fusion->members)
        emit_general(emitter, member);
    emit_general(emitter, fusion->last);
    close_braces(emitter);
}
