/* The instructions within a block, and the tests of guards. */
#include <string.h>

#include "translator/matlab/emit/emitter.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/fuse.h"
#include "translator/matlab/optimise/optimise.h"
#include "translator/matlab/optimise/strips.h"

void move_to(Emitter *emitter, Position position) {
    Position *origin = &emitter->body.origin;
    if (position.source != origin->source || position.line != origin->line)
        flush_line(emitter);
    *origin = position;
}

const char *line_text(Emitter *emitter, const Instr *instr) {
    return instr->script
               ? format(emitter, "MM_SCRIPT_LINE(%d, %d)", instr->script, instr->position.line)
               : format(emitter, "%d", instr->position.line);
}

static bool may_store_nan_as_flag(const Instr *instr) {
    return instr->op == OP_STORE && type_class(typed_result(instr)) == DA_LOGICAL &&
           !arg_type(instr, instr->arg_count - 1).is_whole;
}

/* Its usual way cannot fail, and its other way notes the line. */
static bool notes_own_line(const Emitter *emitter, const Instr *instr) {
    if (instr->small)
        return instr->small == SMALL_READ || instr->small == SMALL_WRITE;
    if (instr->is_inline)
        return instr->op == OP_INDEX ||
               (instr->op == OP_STORE && instr->steps[instr->step_count - 1].kind == STEP_FIELD);
    bool is_access = is_element_access(instr) || instr->op == OP_CONCAT || instr->op == OP_DELETE;
    return instr->is_typed && is_access && window_of(emitter, instr) &&
           !may_store_nan_as_flag(instr);
}

static void note_line(Emitter *emitter, const Instr *instr) {
    const char *line = line_text(emitter, instr);
    if (!emitter->spec->needs_frame ||
        (emitter->frame_line && strcmp(line, emitter->frame_line) == 0))
        return;
    emitter->frame_line = notes_own_line(emitter, instr) ? NULL : line;
    if (emitter->frame_line)
        put(emitter, "frame.line = %s;", line);
}

static bool can_fail(const Emitter *emitter, const Instr *instr) {
    if (instr->spec)
        return instr->spec->needs_frame || instr->spec->makes_calls;
    if (hoisted_element(emitter, instr)) /* only NaN in a logical array is left to fail */
        return may_store_nan_as_flag(instr);
    return instr->is_typed ? instr->may_fail : !op_has(instr->op, TRAIT_PURE);
}

static void emit_copy(Emitter *emitter, const Instr *instr) {
    const Value *source = instr->args[0].value, *target = instr->results[0].value;
    if (source->type.is_small || target->type.is_small)
        define(emitter, instr, 0, value_code(emitter, source));
    else if (type_is_c_scalar(arg_type(instr, 0)))
        define(emitter, instr, 0, scalar_arg(emitter, instr, 0));
    else if (value_is_temporary(target) && !value_is_temporary(source) && !instr->is_borrowed)
        define(emitter, instr, 0,
               atom(emitter, REP_BOXED, "da_hold(%s)", boxed_arg(emitter, instr, 0)));
    else if (source->variable != target->variable && can_move(emitter, instr, 0))
        put(emitter, "mm_transfer(&%s, &%s);", slot_of(emitter, target->variable),
            slot_of(emitter, source->variable));
    else
        define(emitter, instr, 0, value_code(emitter, source));
}

static void emit_save(Emitter *emitter, const Instr *instr) {
    const Value *kept = instr->restore ? instr->restore->results[0].value : NULL;
    if (kept && rep_of(kept->type) != REP_BOXED)
        put(emitter, "saved%d = %s;", kept->id,
            convert(emitter, scalar_arg(emitter, instr, 0), rep_of(kept->type)).text);
    else
        boxed_base(emitter, instr);
}

static void emit_clear(Emitter *emitter, const Instr *clear) {
    Variable *variable = clear->results[0].variable;
    if (variable->opaque && !variable->is_shared)
        put(emitter, "mm_unlink(%s);", slot_index(emitter, variable));
    else if (clear->arg_count == 0 || rep_of(clear->args[0].value->type) == REP_BOXED)
        put(emitter, "mm_forget(&%s);", slot_of(emitter, variable));
}

static void emit_narrow(Emitter *emitter, const Value *narrow, const Value *wide) {
    if (wide->is_folded || rep_of(narrow->type) != rep_of(wide->type))
        assign(emitter, narrow, value_code(emitter, wide));
}

/* A boxed value is in its slot already. */
static void emit_restore(Emitter *emitter, const Value *value) {
    if (rep_of(value->type) != REP_BOXED)
        assign(emitter, value, atom(emitter, rep_of(value->type), "saved%d", value->id));
}

static void emit_comment(Emitter *emitter, const char *text) {
    flush_line(emitter);
    emitter->body.origin.source = NULL;
    write_line(&emitter->body, "%s", c_comment(emitter->arena, text));
}

static void emit_typed(Emitter *emitter, const Instr *instr) {
    switch (instr->op) {
    case OP_PARAMETER:
    case OP_CAPTURE: break;
    case OP_COPY: emit_copy(emitter, instr); break;
    case OP_PEEK: emit_peek(emitter, instr); break;
    case OP_PIN: emit_pin(emitter, instr); break;
    case OP_SAVE: emit_save(emitter, instr); break;
    case OP_RESTORE: emit_restore(emitter, instr->results[0].value); break;
    case OP_NARROW: emit_narrow(emitter, instr->results[0].value, instr->args[0].value); break;
    case OP_CLEAR: emit_clear(emitter, instr); break;
    case OP_CAPTURED:
        define(emitter, instr, 0,
               atom(emitter, REP_BOXED, "mm_captured(mm_captures(%s), %d)",
                    boxed_arg(emitter, instr, 0), instr->index));
        break;
    case OP_STORE: emit_element_store(emitter, instr); break;
    case OP_CONCAT:
    case OP_DELETE: emit_change_of_end(emitter, instr); break;
    case OP_COMMENT: emit_comment(emitter, instr->text); break;
    case OP_DRAIN:
        if (instr != emitter->drained_at)
            put(emitter, is_repeated(emitter, instr) && emitter->spec->needs_frame
                             ? "mm_tidy(&frame);"
                             : "mm_drain();");
        break;
    case OP_REQUIRE:
        put(emitter, "if (!%s) %s(%s);", boxed_arg(emitter, instr, 0),
            instr->index ? "mm_fail_unset_output" : "mm_fail_undefined",
            quote(emitter, written_name(instr->args[0].variable)));
        break;
    default:
        for (int k = 0; k < instr->result_count; k++)
            define(emitter, instr, k, scalar_code(emitter, instr, k));
    }
}

void emit_instr(Emitter *emitter, const Instr *instr) {
    if (instr->op == OP_PHI || (instr->fusion && instr != instr->fusion->last) ||
        (instr->strips && instr != instr->strips->last))
        return;
    move_to(emitter, instr->position);
    if (can_fail(emitter, instr))
        note_line(emitter, instr);
    if (instr->result_count == 1 && instr->results[0].value->is_folded)
        return;
    emit_opening(emitter, instr);
    if (instr->strips)
        emit_strips(emitter, instr->strips);
    else if (is_repeated(emitter, instr) && find_direct_form(instr))
        emit_direct_form(emitter, instr);
    else if (instr->mapped)
        emit_mapping(emitter, instr);
    else if (instr->fusion)
        emit_formula(emitter, instr->fusion);
    else if (instr->small)
        emit_small(emitter, instr);
    else if (instr->spec)
        emit_direct_call(emitter, instr);
    else if (instr->is_typed)
        emit_typed(emitter, instr);
    else
        emit_general(emitter, instr);
    emit_closing(emitter, instr);
}

static const char *with_shape_tests(Emitter *emitter, const char *test, const char *array,
                                    Type expected) {
    if (!expected.maybe_nd)
        test = format(emitter, "%s && %s->ndims == 2", test, array);
    if (expected.rows != DIM_UNKNOWN)
        test = format(emitter, "%s && %s->dims[0] == %d", test, array, expected.rows);
    if (expected.cols != DIM_UNKNOWN)
        test = format(emitter, "%s && %s->dims[1] == %d", test, array, expected.cols);
    return test;
}

static const char *class_test(Emitter *emitter, const char *box, Type expected) {
    if (expected.maybe_complex || type_holds_entries(expected)) {
        const char *name = expected.maybe_complex ? "mm_is_double" : "mm_holds_entries";
        return with_shape_tests(emitter, format(emitter, "%s(%s)", name, box), box, expected);
    }
    if (rep_of(type_defined(expected)) == REP_WHOLE)
        return format(emitter, "mm_is_whole(%s)", box);
    const char *cls = class_constant(type_class(expected));
    if (type_is_scalar(expected))
        return format(emitter, "mm_is_scalar(%s, %s)", box, cls);
    return with_shape_tests(emitter, format(emitter, "mm_is_real(%s, %s)", box, cls), box,
                            expected);
}

static const char *entry_test(Emitter *emitter, const char *entry, Type expected) {
    if (type_class(expected) == DA_CLASS_COUNT)
        return "true";
    return format(emitter,
                  expected.is_whole ? "mm_is_full(%s, %s) && mm_is_modest(%s.value)"
                                    : "mm_is_full(%s, %s)",
                  entry, class_constant(type_class(expected)), entry);
}

static const char *type_test(Emitter *emitter, const Value *value, Type expected) {
    Code code = value_code(emitter, value);
    if (expected.classes == CLASSES_UNDEFINED)
        return code.rep == REP_BOXED ? format(emitter, "!%s", code.text) : "false";
    if (code.rep == REP_WHOLE)
        return format(emitter, "mm_is_modest_whole(%s)", code.text);
    if (code.rep == REP_COMPLEX)
        return format(emitter, expected.is_whole ? "mm_is_modest_real(%s)" : "!%s.is_complex",
                      code.text);
    if (code.rep == REP_ENTRY)
        return entry_test(emitter, code.text, expected);
    if (code.rep != REP_BOXED) /* only its wholeness can be in doubt */
        return format(emitter, "mm_is_modest(%s)", convert(emitter, code, REP_DOUBLE).text);
    if (type_equal(expected, type_any()) && value->type.classes & CLASSES_UNDEFINED)
        return format(emitter, "%s != NULL", code.text);
    if (expected.function)
        return format(emitter, "mm_is_handle_to(%s, &%s)", code.text,
                      descriptor_name(emitter->unit, expected.function));
    if (type_class(expected) == DA_CLASS_COUNT && !type_holds_entries(expected))
        return format(emitter,
                      expected.classes & CLASS_BIT(DA_OBJECT) ? "%s->cls != DA_LIST"
                                                              : "mm_is_ordinary(%s)",
                      code.text);
    const char *test = class_test(emitter, code.text, expected);
    return expected.classes & CLASSES_UNDEFINED ? format(emitter, "(!%s || (%s))", code.text, test)
                                                : test;
}

Code guard_condition(Emitter *emitter, const Instr *guard) {
    NameList tests = {0};
    if (guard->op == OP_GUARD) {
        for (int k = 0; k < guard->arg_count; k++)
            if (!type_within(guard->args[k].value->type, guard->expected[k]))
                PUSH(emitter->arena, tests,
                     type_test(emitter, guard->args[k].value, guard->expected[k]));
    } else if (may_leave_reals(guard) && guard->arg_count == 2) {
        PUSH(emitter->arena, tests,
             format(emitter, "da_power_is_real(%s, %s)", double_arg(emitter, guard, 0),
                    double_arg(emitter, guard, 1)));
    } else if (may_leave_reals(guard)) {
        const UnaryOp *row = &unary_ops[guard->function->builtin->variant];
        PUSH(emitter->arena, tests,
             format(emitter, "mm_is_within(%s, %s, %s)", double_arg(emitter, guard, 0),
                    c_double(emitter->arena, row->low), c_double(emitter->arena, row->high)));
    }
    return atom(emitter, REP_BOOL, "mm_likely(%s)",
                tests.count ? join_texts(emitter->arena, tests, " && ") : "true");
}
