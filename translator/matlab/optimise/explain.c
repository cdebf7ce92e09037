/* mm2mpi explain: for each loop, the copy that normally runs, what it tests, and what in it is
 * still general code and why. */
#include <string.h>

#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/fuse.h"
#include "translator/matlab/optimise/optimise.h"
#include "translator/matlab/optimise/strips.h"

static const char *work_text(Arena *arena, const Instr *instr) {
    if (instr->function && instr->op != OP_HANDLE && instr->op != OP_CHOOSES)
        return arena_format(arena, "the call of %s", instr->function->name);
    switch (instr->op) {
    case OP_INDEX:
        return instr->steps[instr->step_count - 1].kind == STEP_FIELD ? "reading a field"
                                                                      : "indexing";
    case OP_STORE:
    case OP_STORE_LIST: return "an indexed assignment";
    case OP_DELETE: return "a deletion";
    case OP_CONCAT:
    case OP_CELL_ROW: return "a concatenation";
    case OP_TRUTH:
    case OP_CASE: return "a condition";
    case OP_RANGE_AT:
    case OP_COLUMN: return "the loop variable";
    default: return NULL;
    }
}

static const char *subject_text(Arena *arena, const Variable *variable, const char *nameless) {
    if (variable->spelling)
        return variable->spelling;
    if (variable->kind == VARIABLE_HIDDEN)
        return arena_format(arena, "the loop's %s", strchr(variable->name, '_') + 1);
    return variable->name ? variable->name : nameless;
}

static const char *reason_text(Arena *arena, const Instr *instr) {
    for (int k = 0; k < instr->arg_count; k++) {
        Type type = arg_type(instr, k);
        bool is_base = k == 0 && instr->step_count > 0;
        const Variable *variable = instr->args[k].variable;
        if (is_colon(type) && instr->step_count > 0)
            return "it takes a whole dimension";
        if (is_base ? type_has_c_elements(type) || instr->function : type_is_c_scalar(type))
            continue;
        const char *subject = subject_text(arena, variable, "an operand");
        return arena_format(arena, "%s is %s", subject, type_text(arena, type));
    }
    return may_leave_reals(instr) ? "its result may be complex" : "it has no scalar form";
}

static void explain_guard(Arena *arena, const Instr *guard, Writer *writer) {
    int line = guard->position.line;
    if (guard->op == OP_GUARD_REAL)
        write_line(writer, "    line %d: tests that %s is real", line, guard->function->name);
    for (int k = 0; guard->op == OP_GUARD && k < guard->arg_count; k++) {
        const Variable *variable = guard->args[k].variable;
        if (!type_within(guard->args[k].value->type, guard->expected[k]))
            write_line(writer, "    line %d: tests that %s is %s", line,
                       subject_text(arena, variable, "a result"),
                       type_class(guard->expected[k]) == DA_CLASS_COUNT &&
                               type_defined(guard->expected[k]).classes
                           ? "one value"
                           : type_text(arena, guard->expected[k]));
    }
}

/* The user's variables that the loop holds by value. */
static void explain_small(Arena *arena, BlockList blocks, Writer *writer) {
    Table seen = {0};
    const char *names = NULL;
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            for (int k = 0; k < instr->arg_count && block->loop == blocks.items[0]->loop; k++) {
                Value *value = instr->args[k].value;
                if (!value->type.is_small || value->variable->kind != VARIABLE_NAMED)
                    continue;
                const char *name = arena_format(arena, "%s (%dx%d)", value->variable->name,
                                                value->type.rows, value->type.cols);
                if (!table_get(&seen, name))
                    names = names ? arena_format(arena, "%s, %s", names, name) : name;
                table_set(arena, &seen, name, value);
            }
        }
    }
    if (names)
        write_line(writer, "    small, so not on the heap: %s", names);
}

static void explain_group(const Instr *instr, Writer *writer) {
    int line = instr->position.line;
    if (instr->fusion && instr == instr->fusion->last)
        write_line(writer, "    line %d: %d operations are one pass, if their operands are real",
                   line, instr->fusion->members.count + 1);
    if (instr->strips && instr == instr->strips->last && instr->strips->end < STRIPS_ENTRIES)
        write_line(writer, "    line %d: an inline loop takes real operands of one size", line);
    if (instr->waiting_rows && instr->results[0].variable == instr->args[0].variable)
        write_line(writer, "    line %d: the rows of %s are kept apart until the loop ends", line,
                   instr->args[0].variable->name);
}

/* Returns how many operations are general. */
static int explain_blocks(Arena *arena, const Body *body, int header, Writer *writer) {
    const Loop *loop = body->blocks.items[header]->loop;
    if (loop->preheader->predecessors.count == 1)
        explain_guard(arena, loop->preheader->predecessors.items[0]->last, writer);
    int general_count = 0;
    for (int k = header; k < body->blocks.count && loop_contains(loop, body->blocks.items[k]);
         k++) {
        const Block *block = body->blocks.items[k];
        if (block->loop != loop || strcmp(block->role, "no_method") == 0)
            continue;
        FOR_EACH_INSTR (instr, block) {
            const char *work = instr->is_typed || instr->spec || instr->fusion || instr->strips ||
                                       instr->mapped || find_direct_form(instr) ||
                                       instr->waiting_rows || trims_own_variable(instr) ||
                                       instr->is_inline
                                   ? NULL
                                   : work_text(arena, instr);
            explain_group(instr, writer);
            if (work)
                write_line(writer, "    line %d: %s is general: %s", instr->position.line, work,
                           reason_text(arena, instr));
            general_count += work != NULL;
        }
        if (block->successor_count == 2 && block->successors[0]->loop == loop &&
            block->successors[1]->loop != loop && block->successors[1]->loop != loop->parent)
            explain_guard(arena, block->last, writer);
    }
    return general_count;
}

void explain_loops(const Spec *spec, Writer *writer) {
    Arena arena = {0};
    Table explained = {0};
    if (spec->is_huge && spec->body.loops.count > 0)
        write_line(writer, "%s: %s is so long that the C compiler optimises it only lightly",
                   spec->function->position.source->path, spec->function->name);
    FOR_EACH (block, spec->body.blocks) {
        const Loop *loop = block->loop;
        if (!loop || block != loop->header || loop->is_whole_body)
            continue;
        const char *place = arena_format(&arena, "%s:%d:%d", loop->position.source->path,
                                         loop->position.line, loop->position.column);
        if (table_get(&explained, place)) /* the copy that normally runs comes first */
            continue;
        table_set(&arena, &explained, place, block);
        Writer notes = {0};
        explain_small(&arena, loop_blocks(spec->body.blocks, block_index), &notes);
        int general_count = explain_blocks(&arena, &spec->body, block_index, &notes);
        write_line(writer, "%s: loop in %s: %s%s%s", place, spec_signature(&arena, spec),
                   general_count ? "partly general" : "typed",
                   loop->is_hoisted ? ", with subscripts checked on entry" : "",
                   loop->has_try ? "; it holds a try, so nothing in it is guessed" : "");
        write_part(writer, &notes);
    }
    arena_free(&arena);
}
