/* Where values live in C, and how they are read and assigned. */
#include <string.h>

#include "translator/matlab/emit/emitter.h"

enum { LINE_WIDTH = 100 };

void flush_line(Emitter *emitter) {
    if (emitter->pending)
        write_line(&emitter->body, "%s", emitter->pending);
    emitter->pending = NULL;
}

/* The statements of one M line share C lines, since each further C line needs a #line. */
void put(Emitter *emitter, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    const char *text = arena_vformat(emitter->arena, pattern, args);
    va_end(args);
    if (emitter->pending && strlen(emitter->pending) + strlen(text) < LINE_WIDTH) {
        emitter->pending = format(emitter, "%s %s", emitter->pending, text);
        return;
    }
    flush_line(emitter);
    emitter->pending = text;
}

void open_braces(Emitter *emitter, const char *heading) {
    flush_line(emitter);
    put(emitter, "%s {", heading);
    flush_line(emitter);
    emitter->body.indent++;
    emitter->frame_line = NULL;
}

void close_braces(Emitter *emitter) {
    flush_line(emitter);
    Position origin = emitter->body.origin;
    emitter->body.origin.source = NULL; /* a brace needs no #line */
    write_close(&emitter->body);
    emitter->body.origin = origin;
    emitter->frame_line = NULL;
}

void close_once(Emitter *emitter) {
    flush_line(emitter);
    emitter->body.indent--;
    put(emitter, "} while (false);");
    flush_line(emitter);
}

const char *variable_name(Emitter *emitter, const Variable *variable, Rep rep) {
    static const char *const prefixes[REP_COUNT] = {
        [DA_DOUBLE] = "d",  [DA_SINGLE] = "f",  [DA_INT8] = "sb",    [DA_UINT8] = "ub",
        [DA_INT16] = "sh",  [DA_UINT16] = "uh", [DA_INT32] = "sw",   [DA_UINT32] = "uw",
        [DA_LOGICAL] = "b", [DA_CHAR] = "c",    [REP_WHOLE] = "n",   [REP_BOXED] = "a",
        [DA_INT64] = "sl",  [DA_UINT64] = "ul", [REP_COMPLEX] = "z", [REP_ENTRY] = "e"};
    return variable->name ? format(emitter, "%s_%s", prefixes[rep], variable->name)
                          : format(emitter, "%s%d", prefixes[rep], variable->number);
}

const char *slot_index(Emitter *emitter, Variable *variable) {
    if (!emitter->storage[variable->id].has_slot)
        PUSH(emitter->arena, emitter->slots, variable);
    emitter->storage[variable->id].has_slot = true;
    return variable_name(emitter, variable, REP_BOXED);
}

const char *slot_of(Emitter *emitter, Variable *variable) {
    if (variable->is_pinned)
        return format(emitter, "(*p_%s)", variable->name);
    return format(emitter, variable->opaque ? "(*mm_place(&frame, %s))" : "v[%s]",
                  slot_index(emitter, variable));
}

static const char *storage_of(Emitter *emitter, Variable *variable, Rep rep) {
    if (rep >= REP_SMALL)
        return small_storage(emitter, variable, rep);
    if (variable->kind == VARIABLE_TEMPORARY) {
        while (emitter->temporaries.count <= variable->number)
            PUSH(emitter->arena, emitter->temporaries, 0);
        emitter->temporaries.items[variable->number] |= 1U << rep;
    } else if (rep == REP_BOXED) {
        return slot_of(emitter, variable);
    } else {
        emitter->storage[variable->id].reps |= 1U << rep;
    }
    return variable_name(emitter, variable, rep);
}

Code value_code(Emitter *emitter, const Value *value) {
    Rep rep = rep_of(value->type);
    const Instr *def = value->def;
    if (value->is_folded ||
        (emitter->expanding && def && loop_contains(emitter->expanding, def->block)))
        return convert(emitter,
                       def->is_typed ? scalar_code(emitter, def, 0) : general_code(emitter, def),
                       rep);
    return (Code){.text = storage_of(emitter, value->variable, rep), .rep = rep};
}

Code scalar_arg(Emitter *emitter, const Instr *instr, int index) {
    return convert(emitter, value_code(emitter, instr->args[index].value),
                   rep_of(arg_type(instr, index)));
}

const char *double_arg(Emitter *emitter, const Instr *instr, int index) {
    return convert(emitter, scalar_arg(emitter, instr, index), REP_DOUBLE).text;
}

const char *boxed_arg(Emitter *emitter, const Instr *instr, int index) {
    return convert(emitter, value_code(emitter, instr->args[index].value), REP_BOXED).text;
}

static void store_scalar(Emitter *emitter, Variable *variable, Code code) {
    if (code.rep >= REP_SMALL) {
        store_small(emitter, variable, code);
        return;
    }
    if (code.rep == REP_COMPLEX)
        put(emitter, "mm_set_complex(&%s, %s);", slot_of(emitter, variable), code.text);
    else if (code.rep == REP_ENTRY)
        put(emitter, "mm_set_entry(&%s, %s);", slot_of(emitter, variable), code.text);
    else if (rep_is_wide(code.rep))
        put(emitter, "mm_set_exact(&%s, %s, %s);", slot_of(emitter, variable),
            class_constant(rep_class(code.rep)), code.text);
    else
        put(emitter, "%s(&%s, %s, %s);",
            variable->opaque || variable->is_pinned ? "mm_set_global" : "mm_set_scalar",
            slot_of(emitter, variable), class_constant(rep_class(code.rep)),
            convert(emitter, code, REP_DOUBLE).text);
}

const char *boxed_base(Emitter *emitter, const Instr *instr) {
    const Ref *base = &instr->args[0];
    if (rep_of(base->value->type) != REP_BOXED)
        store_scalar(emitter, base->variable, value_code(emitter, base->value));
    return slot_of(emitter, base->variable);
}

static bool handler_reads(const Try *try, const Variable *variable) {
    for (; try; try = try->parent)
        FOR_EACH_INSTR (instr, try->handler)
            if (instr->op == OP_RESTORE && instr->results[0].variable == variable)
                return true;
    return false;
}

bool may_be_cleanup(const Emitter *emitter, const Value *value) {
    return emitter->unit->program->uses_cleanups &&
           type_defined(value->type).classes & ~(unsigned)CLASSES_PLAIN;
}

bool can_move(const Emitter *emitter, const Instr *instr, int index) {
    const Ref *ref = &instr->args[index];
    if (!ref->is_last_use || value_is_temporary(ref->value) || instr->shares_workspace ||
        ref->variable->is_pinned || rep_of(ref->value->type) != REP_BOXED)
        return false;
    for (int k = 0; k < instr->arg_count; k++)
        if (k != index && instr->args[k].variable == ref->variable)
            return false;
    return !may_be_cleanup(emitter, ref->value) && !handler_reads(instr->block->try, ref->variable);
}

static bool is_loop_scalar(const Value *value) {
    const Loop *loop = value->def ? value->def->block->loop : NULL;
    return loop && loop->copy != COPY_GENERAL && type_is_simple_scalar(value->type);
}

void assign(Emitter *emitter, const Value *value, Code code) {
    Rep rep = rep_of(value->type);
    if (rep != REP_BOXED || value_is_temporary(value))
        put(emitter, "%s = %s;", storage_of(emitter, value->variable, rep),
            convert(emitter, code, rep).text);
    else if (code.rep != REP_BOXED && is_loop_scalar(value))
        put(emitter, "mm_reset_scalar(&%s, %s, %s);", slot_of(emitter, value->variable),
            class_constant(rep_class(code.rep)), convert(emitter, code, REP_DOUBLE).text);
    else if (code.rep != REP_BOXED)
        store_scalar(emitter, value->variable, code);
    else
        put(emitter, "%s(&%s, %s);",
            value->def && runs_often(value->def->block) ? "mm_keep" : "da_store",
            slot_of(emitter, value->variable), code.text);
}

/* A variable that becomes a scalar lets go of its array. A loop is not slowed for the memory alone.
 */
static void release_old_array(Emitter *emitter, const Instr *instr, Variable *variable) {
    const Storage *storage = &emitter->storage[variable->id];
    if (instr->block->loop ? storage->holds_containers && emitter->unit->program->uses_cleanups
                           : storage->holds_arrays)
        put(emitter, "mm_forget(&%s);", slot_of(emitter, variable));
}

void define(Emitter *emitter, const Instr *instr, int index, Code code) {
    const Value *value = instr->results[index].value;
    bool is_boxed = rep_of(value->type) == REP_BOXED;
    if (value_is_temporary(value) && value->use_count == 0) {
        put(emitter, code.rep == REP_BOXED && strchr(code.text, '(') ? "%s;" : "(void)(%s);",
            code.text);
    } else if (is_boxed && code.rep == REP_BOXED && !value_is_temporary(value) &&
               instr->result_count == 1 && instr->next->op == OP_DRAIN) {
        put(emitter,
            instr->spec && runs_often(instr->block) ? "mm_set_result(&frame, &%s, %s);"
                                                    : "mm_set(&%s, %s);",
            slot_of(emitter, value->variable), code.text);
        emitter->drained_at = instr->next;
    } else {
        assign(emitter, value, code);
        if (!is_boxed && value->variable->kind == VARIABLE_NAMED)
            release_old_array(emitter, instr, value->variable);
    }
}
