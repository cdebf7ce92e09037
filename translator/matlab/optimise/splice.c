/* Puts the code of a short function that reads fields in the place of a loop's call of it. On its
 * own it would look each field up at every call, and box a result whose type rests on guesses; in
 * the loop, the fields are read once. Like a script's, its lines still show in the M stack.
 *
 * Its statements release temporaries, so those of the caller that outlive the call become
 * variables.
 */
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/lower/lower.h"
#include "translator/matlab/optimise/blocks.h"
#include "translator/matlab/optimise/optimise.h"

enum { MOST_SPLICED = 250, MOST_IN_ALL = 1500 }; /* instructions */

typedef struct Splice {
    Instr *call;
    Body callee; /* lowered afresh, in the caller's arena */
} Splice;

typedef struct Splicer {
    Program *program;
    Spec *spec;
    Body *body;
    int temporary_count;
} Splicer;

bool gains_from_splicing(const Body *body) {
    FOR_EACH (block, body->order)
        FOR_EACH_INSTR (instr, block)
            if (instr->spec ? instr->spec->is_worth_splicing
                            : instr->op == OP_INDEX && reads_a_place(instr))
                return true;
    return false;
}

/* Choosing */

static bool is_candidate(const Splicer *splicer, const Instr *call) {
    const Spec *callee = call->is_live ? call->spec : NULL;
    if (!callee || !callee->is_worth_splicing || callee->is_active || call->nargout < 1 ||
        call->shares_workspace || !can_version(call->block) || call->block->loop->is_whole_body)
        return false;
    const Function *function = callee->function;
    return function->escape == ESCAPE_NEVER && !function->has_varargin &&
           !function->file->is_library &&
           function->file->owner == splicer->spec->function->file->owner;
}

static bool needs_own_frame(const Splicer *splicer, const Function *function, const Instr *instr) {
    const Builtin *builtin = instr->function ? instr->function->builtin : NULL;
    unsigned barred = BUILTIN_WORKSPACE | BUILTIN_PARENT | BUILTIN_SEARCHES |
                      (function->file == splicer->spec->function->file ? 0 : BUILTIN_CALLS);
    return instr->shares_workspace || names_builtin(instr, "print_usage") ||
           (builtin && builtin->flags & barred);
}

/* The number of its instructions, or -1. One that changes a struct does better with its own pins.
 */
static int spliced_length(const Splicer *splicer, const Splice *splice) {
    const Body *callee = &splice->callee;
    if (callee->loops.count > 0 || callee->tries.count > 0 || callee->scripts.count > 0)
        return -1;
    FOR_EACH (variable, callee->variables)
        if (variable->opaque)
            return -1;
    int length = 0;
    FOR_EACH (block, callee->blocks)
        FOR_EACH_INSTR (instr, block)
            if (++length > MOST_SPLICED ||
                needs_own_frame(splicer, splice->call->function, instr) ||
                (instr->op == OP_STORE &&
                 (instr->step_count > 1 || instr->steps[0].kind != STEP_PAREN)))
                return -1;
    return length;
}

static Body lower_afresh(const Splicer *splicer, const Spec *callee) {
    Body *body = splicer->body;
    Spec fresh = *callee;
    fresh.body = (Body){
        .arena = body->arena, .block_count = body->block_count, .hidden_count = body->hidden_count};
    lower(splicer->program, &fresh);
    body->arena = fresh.body.arena;
    body->block_count = fresh.body.block_count;
    body->hidden_count = fresh.body.hidden_count;
    return fresh.body;
}

/* The caller's temporaries */

static void hide(Body *body, Variable *variable) {
    variable->spelling = variable->name;
    variable->kind = VARIABLE_HIDDEN;
    variable->name = arena_format(&body->arena, "%d_%s", ++body->hidden_count,
                                  variable->name ? variable->name : "value");
}

/* With the variable as its argument, it is only there to let go of an array. */
static Instr *clear_before(Body *body, Instr *place, Variable *variable, bool only_releases) {
    Instr *clear = ir_instr_like(body, place, OP_CLEAR, only_releases, 1);
    clear->results[0].variable = variable;
    if (only_releases)
        clear->args[0].variable = variable;
    ir_insert_before(place, clear);
    return clear;
}

typedef struct Sequel {
    InstrList instrs, drains; /* the rest of a statement, from its call on */
    BlockList blocks;
} Sequel;

static bool has_instr(InstrList list, const Instr *wanted) {
    FOR_EACH (instr, list)
        if (instr == wanted)
            return true;
    return false;
}

static bool has_block(BlockList list, const Block *wanted) {
    FOR_EACH (block, list)
        if (block == wanted)
            return true;
    return false;
}

static void follow_statement(Arena *arena, Sequel *sequel, Instr *instr) {
    Block *block = instr->block;
    PUSH(arena, sequel->blocks, block);
    for (; instr && instr->op != OP_DRAIN; instr = instr->next)
        PUSH(arena, sequel->instrs, instr);
    if (instr)
        PUSH(arena, sequel->drains, instr);
    for (int k = 0; !instr && k < block->successor_count; k++)
        if (!has_block(sequel->blocks, block->successors[k]))
            follow_statement(arena, sequel, block->successors[k]->first);
}

static void keep_temporaries(Body *body, Instr *call) {
    Sequel sequel = {0};
    follow_statement(&body->arena, &sequel, call);
    FOR_EACH (instr, sequel.instrs) {
        for (int k = 0; k < instr->arg_count && instr != call; k++) {
            const Value *value = instr->args[k].value;
            if (!value || !value_is_temporary(value) || !value->def ||
                value->def->op == OP_NUMBER || has_instr(sequel.instrs, value->def) ||
                (instr->op == OP_PHI &&
                 !has_block(sequel.blocks, instr->block->predecessors.items[k])))
                continue;
            hide(body, value->variable);
            FOR_EACH (drain, sequel.drains)
                clear_before(body, drain->next, value->variable, true);
        }
    }
}

/* The callee's variables */

static int count_assignments(const Body *callee, const Variable *variable) {
    int count = 0;
    FOR_EACH (block, callee->blocks)
        FOR_EACH_INSTR (instr, block)
            for (int k = 0; k < instr->result_count; k++)
                count += instr->results[k].variable == variable;
    return count;
}

static void substitute(const Body *callee, Instr *input, Variable *replacement) {
    FOR_EACH (block, callee->blocks)
        FOR_EACH_INSTR (instr, block)
            for (int k = 0; k < instr->arg_count; k++)
                if (instr->args[k].variable == input->results[0].variable)
                    instr->args[k].variable = replacement;
    ir_remove(input);
}

static void add_move(Body *body, Instr *place, Variable *to, Variable *from) {
    Instr *copy = ir_instr_like(body, place, OP_COPY, 1, 1);
    copy->args[0].variable = from;
    copy->results[0].variable = to;
    ir_insert_before(place, copy);
}

static void pass_argument(Body *body, const Splice *splice, Instr *input) {
    Variable *argument = splice->call->args[call_first_arg(splice->call) + input->index].variable;
    if (argument->kind != VARIABLE_TEMPORARY &&
        count_assignments(&splice->callee, input->results[0].variable) == 1) {
        substitute(&splice->callee, input, argument);
        return;
    }
    add_move(body, input, input->results[0].variable, argument);
    ir_remove(input);
}

/* Before the loops that leave the handle as it is. */
static void read_capture(Body *body, const Splice *splice, Instr *input) {
    const Instr *call = splice->call;
    const Value *handle = call->args[0].value;
    Instr *place = input;
    for (const Loop *loop = call->block->loop;
         loop && !loop->is_whole_body && handle->def &&
         !(handle->type.classes & CLASSES_UNDEFINED) && !loop_contains(loop, handle->def->block);
         loop = loop->parent)
        place = loop->preheader->last;
    Instr *read = ir_instr_like(body, place, OP_CAPTURED, 1, 1);
    read->args[0].variable = handle->variable;
    read->function = call->function;
    read->index = input->index;
    read->results[0].variable = ir_hidden(body, input->results[0].variable->spelling);
    read->results[0].variable->spelling = input->results[0].variable->spelling;
    ir_insert_before(place, read);
    substitute(&splice->callee, input, read->results[0].variable);
}

static void adopt_variables(Splicer *splicer, const Body *callee) {
    Body *body = splicer->body;
    int first_number = splicer->temporary_count;
    FOR_EACH (variable, callee->variables) {
        variable->id = body->variables.count;
        PUSH(&body->arena, body->variables, variable);
        if (variable->kind == VARIABLE_NAMED)
            hide(body, variable);
        else if (variable->kind == VARIABLE_TEMPORARY)
            variable->number += first_number;
    }
}

/* Each call starts with no variables, and leaves no reference behind. */
static void bound_lives(Body *body, const Body *callee, Instr *start, Instr *exit) {
    FOR_EACH (variable, callee->variables) {
        int count = variable->kind == VARIABLE_HIDDEN ? count_assignments(callee, variable) : 0;
        if (count == 0)
            continue;
        bool may_hide_array = false;
        for (const Instr *input = start; input->op != OP_DRAIN; input = input->next)
            may_hide_array |=
                count > 1 && input->result_count && input->results[0].variable == variable;
        clear_before(body, exit, variable, !may_hide_array);
        clear_before(body, start, variable, false)->is_implied = true;
    }
}

/* Returns the block that has what followed the call. */
static Block *put_in_place(Splicer *splicer, const Splice *splice) {
    Body *body = splicer->body;
    const Body *callee = &splice->callee;
    Instr *call = splice->call;
    Block *head = call->block, *entry = callee->blocks.items[0];
    PUSH(&body->arena, body->scripts,
         ((ScriptCall){call->function, call->script, call->position.line}));
    adopt_variables(splicer, callee);
    Instr *exit = entry->last; /* until the return is found */
    FOR_EACH (block, callee->blocks) {
        block->loop = head->loop;
        block->try = head->try;
        exit = block->last->op == OP_RETURN ? block->last : exit;
        FOR_EACH_INSTR (instr, block)
            instr->script = body->scripts.count;
    }
    FOR_EACH_INSTR (instr, entry)
        if (instr->op == OP_PARAMETER || instr->op == OP_CAPTURE)
            (instr->op == OP_PARAMETER ? pass_argument : read_capture)(body, splice, instr);
    for (int k = 0; k < call->result_count; k++)
        add_move(body, exit, call->results[k].variable, exit->args[k].variable);
    bound_lives(body, callee, entry->first, exit);

    Block *tail = split_before(body, call);
    head->successors[0] = entry;
    ir_remove(exit);
    end_with_jump(body, exit->block, call, tail);
    ir_remove(call);
    return tail;
}

bool splice_calls(Program *program, Spec *spec) {
    Body *body = &spec->body;
    if (program->uses_cleanups || program->input_name_readers.count > 0 ||
        spec->function->escape == ESCAPE_ALWAYS)
        return false;
    Splicer splicer = {program, spec, body, 0};
    LIST(Splice) splices = {0};
    FOR_EACH (block, body->blocks) {
        FOR_EACH_INSTR (instr, block) {
            if (!is_candidate(&splicer, instr))
                continue;
            Splice splice = {instr, lower_afresh(&splicer, instr->spec)};
            int length = spliced_length(&splicer, &splice);
            if (length < 0 || body->spliced_count + length > MOST_IN_ALL) {
                instr->spec->is_worth_splicing = length >= 0;
                continue;
            }
            body->spliced_count += length;
            instr->spec->is_spliced = true;
            keep_temporaries(body, instr);
            PUSH(&body->arena, splices, splice);
        }
    }
    FOR_EACH (variable, body->variables)
        if (variable->number > splicer.temporary_count)
            splicer.temporary_count = variable->number;
    BlockList blocks = {0};
    int next = 0;
    FOR_EACH (block, body->blocks) {
        PUSH(&body->arena, blocks, block);
        for (; next < splices.count && splices.items[next].call->block == block; next++) {
            block = put_in_place(&splicer, &splices.items[next]);
            FOR_EACH (spliced, splices.items[next].callee.blocks)
                PUSH(&body->arena, blocks, spliced);
            PUSH(&body->arena, blocks, block);
        }
    }
    body->blocks = blocks;
    return splices.count > 0;
}
