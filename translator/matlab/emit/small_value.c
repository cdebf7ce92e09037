/* The representation of small arrays: m3x1_y is y as a 3x1 of doubles, and q1x2_t is t as a 1x2 of
 * logicals. See runtime/matlab/compiled/small.h. */
#include "translator/matlab/emit/small.h"

#include <stdio.h>

enum { DIMS = DA_SMALL_NUMEL + 1 };

Rep small_rep(Type type) {
    bool is_logical = type_class(type) == DA_LOGICAL;
    return (Rep)(REP_SMALL + (is_logical * DIMS + type.rows) * DIMS + type.cols);
}

static Type small_type(Rep rep) {
    int code = (int)rep - REP_SMALL;
    return type_matrix(code >= DIMS * DIMS ? DA_LOGICAL : DA_DOUBLE, code / DIMS % DIMS,
                       code % DIMS);
}

const char *small_c_type(Rep rep) {
    static char names[DIMS][sizeof "MMSmall" + 2];
    unsigned numel = (unsigned)(small_type(rep).rows * small_type(rep).cols) % DIMS;
    snprintf(names[numel], sizeof names[numel], "MMSmall%u", numel);
    return names[numel];
}

static const char *shape_args(Emitter *emitter, Rep rep) {
    Type type = small_type(rep);
    return format(emitter, "%s, %d, %d", class_constant(type_class(type)), type.rows, type.cols);
}

const char *small_storage(Emitter *emitter, const Variable *variable, Rep rep) {
    Type type = small_type(rep);
    const char *prefix = format(emitter, "%c%dx%d", type_class(type) == DA_LOGICAL ? 'q' : 'm',
                                type.rows, type.cols);
    const char *name = variable->name ? format(emitter, "%s_%s", prefix, variable->name)
                                      : format(emitter, "%st%d", prefix, variable->number);
    if (!table_get(&emitter->small_names, name)) {
        table_set(emitter->arena, &emitter->small_names, name, emitter);
        PUSH(emitter->arena, emitter->declarations,
             format(emitter, "%s %s%s;", small_c_type(rep), name, variable->name ? " = {0}" : ""));
    }
    return name;
}

Code convert_small(Emitter *emitter, Code code, Rep rep) {
    if (code.rep >= REP_SMALL)
        code = atom(emitter, REP_BOXED, "mm_box_small(%s, MM_ELEMENTS(%s))",
                    shape_args(emitter, code.rep), code.text);
    code = convert(emitter, code, REP_BOXED);
    if (rep < REP_SMALL)
        return convert(emitter, code, rep);
    return atom(emitter, rep, "MM_UNBOX(%s, %s, %s)", small_c_type(rep), code.text,
                shape_args(emitter, rep));
}

void store_small(Emitter *emitter, Variable *variable, Code code) {
    put(emitter, "mm_set_small(&%s, %s, MM_ELEMENTS(%s));", slot_of(emitter, variable),
        shape_args(emitter, code.rep), code.text);
}

Code bind(Emitter *emitter, Code code) {
    if (emitter->binding_count == 0)
        put(emitter, "{");
    Code name = atom(emitter, code.rep, "x%d", ++emitter->binding_count);
    put(emitter, "%s %s = %s;", rep_c_type(code.rep), name.text, code.text);
    return name;
}

void close_bindings(Emitter *emitter) {
    if (emitter->binding_count > 0)
        put(emitter, "}");
    emitter->binding_count = 0;
}

Operand operand_of(Emitter *emitter, const Instr *instr, int index) {
    const Value *value = instr->args[index].value;
    Type type = arg_type(instr, index);
    Code code = type_is_scalar(type)
                    ? convert(emitter, scalar_arg(emitter, instr, index), REP_DOUBLE)
                    : convert(emitter, value_code(emitter, value), small_rep(type));
    bool is_computed = value->is_folded || rep_of(value->type) == REP_BOXED;
    return (Operand){is_computed && !code.is_constant ? bind(emitter, code) : code, type.rows,
                     type.cols};
}

Code element_at(Emitter *emitter, Operand operand, int index) {
    return operand.code.rep < REP_SMALL
               ? operand.code
               : atom(emitter, REP_DOUBLE, "%s.at[%d]", operand.code.text, index);
}

Code gathered(Emitter *emitter, Type type, const Code *elements) {
    if (type_is_scalar(type))
        return convert(emitter, elements[0], (Rep)type_class(type));
    NameList texts = {0};
    for (int k = 0; k < type.rows * type.cols; k++)
        PUSH(emitter->arena, texts, elements[k].text);
    return atom(emitter, small_rep(type), "((%s){{%s}})", small_c_type(small_rep(type)),
                join_texts(emitter->arena, texts, ", "));
}
