/* A field of one name mostly holds one kind of value throughout a program, and what fills it is
 * mostly analysed before what reads it. That is only evidence for a guess, which is still tested.
 */
#include <string.h>

#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/small.h"
#include "translator/matlab/optimise/places.h"

static const char *place_name(const Instr *instr, const Variable *variable) {
    if (instr->step_count > 0)
        return instr->steps[instr->step_count - 1].field;
    return instr->op == OP_COPY && variable->opaque ? variable->name : NULL;
}

/* zeros(n, 1) and the like, whose sizes or class may not be known. */
static bool is_filled(const Instr *def) {
    const Builtin *builtin = def && def->op == OP_CALL ? named_builtin(def) : NULL;
    return builtin && builtin->rule == RULE_FILL && def->arg_count > 0;
}

static bool calls(const Instr *instr, const char *name) {
    return instr && named_builtin(instr) && strcmp(instr->function->name, name) == 0;
}

/* A scalar, a map, an array of surely several elements, or bottom if the value says nothing. */
static Type evidence_of(const Value *value) {
    Type type = type_defined(value->type);
    if (calls(value->def, "containers.Map"))
        return type_scalar(DA_OBJECT);
    if (type_is_simple_scalar(type) || (type.classes == CLASS_BIT(DA_HANDLE) && type.function))
        return type;
    Type likely = value->def ? likely_shape(value->def, type) : (Type){0};
    if (likely.classes)
        type = likely;
    if (is_filled(value->def) && type_class(type) == DA_CLASS_COUNT)
        type = type_array(CLASS_BIT(named_builtin(value->def)->variant));
    bool is_array = type.rows > 1 || type.cols > 1 || is_filled(value->def) ||
                    (value->def && value->def->op == OP_RANGE);
    return is_array && type_has_simple_elements(type)
               ? with_small_dims(type_array(type.classes), type)
               : (Type){0};
}

static void note_type(Program *program, const char *name, Type seen) {
    if (!name || !seen.classes)
        return;
    Type *hint = table_get(&program->hints, name);
    if (!hint) {
        hint = NEW(program->arena, Type);
        table_set(program->arena, &program->hints, arena_format(program->arena, "%s", name), hint);
    }
    bool conflicts = hint->classes && type_is_scalar(*hint) != type_is_scalar(seen);
    *hint = conflicts ? type_any() : type_join(*hint, seen);
}

static void note(Program *program, const char *name, const Value *value) {
    note_type(program, name, evidence_of(value));
}

static void note_struct(Program *program, const Instr *call) {
    for (int k = 0; k + 1 < call->arg_count; k += 2) {
        const Instr *name = call->args[k].value->def;
        if (name && name->op == OP_TEXT)
            note(program, name->text, call->args[k + 1].value);
    }
}

static void note_map(Program *program, const Value *map) {
    const Instr *read = map->def && reads_a_place(map->def) ? map->def : NULL;
    map->variable->seems_map = true;
    if (read)
        note_type(program, place_name(read, read->args[0].variable), type_scalar(DA_OBJECT));
}

void note_hints(Program *program, const Body *body) {
    FOR_EACH (block, body->order) {
        FOR_EACH_INSTR (instr, block) {
            if (!instr->is_live || instr->is_implied)
                continue;
            if (instr->op == OP_STORE || instr->op == OP_COPY)
                note(program, place_name(instr, instr->results[0].variable),
                     instr->args[instr->arg_count - 1].value);
            else if (calls(instr, "struct"))
                note_struct(program, instr);
            else if (calls(instr, "containers.Map") && instr->nargout == 1)
                instr->results[0].variable->seems_map = true;
            else if (calls(instr, "isKey") && instr->op == OP_CALL && instr->arg_count > 0)
                note_map(program, instr->args[0].value);
        }
    }
}

Type stored_type(const Program *program, const Instr *read) {
    if (read->op == OP_COPY && value_is_temporary(read->args[0].value))
        read = read->args[0].value->def;
    const char *name =
        read && reads_a_place(read) ? place_name(read, read->args[0].variable) : NULL;
    const Type *hint = name ? table_get(&program->hints, name) : NULL;
    if (!hint || type_class(*hint) == DA_CLASS_COUNT)
        return (Type){0};
    if (type_class(*hint) == DA_HANDLE)
        return hint->function ? *hint : (Type){0};
    return type_is_scalar(*hint) ? type_scalar(type_class(*hint)) : *hint;
}

bool seems_map(const Program *program, const Value *value) {
    const Variable *variable = value->variable;
    const Type *hint = variable->opaque ? table_get(&program->hints, variable->name) : NULL;
    return variable->seems_map || (hint && type_class(*hint) == DA_OBJECT) ||
           (value->def && type_class(stored_type(program, value->def)) == DA_OBJECT);
}
