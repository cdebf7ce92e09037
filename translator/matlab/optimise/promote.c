/* Where a loop assigns to fields of a local struct and never uses the struct whole, it gets a copy
 * in which each field is a variable: taken out before the loop, and put back at every exit.
 * Guesses, hoisted subscripts and updates in place then apply as they do to any variable.
 *
 * Nothing can see the struct meanwhile: an error ends the function, since the loop is in no `try`.
 * The loop as it was written runs if the variable is not one struct with all those fields. */
#include <string.h>

#include "translator/matlab/optimise/blocks.h"
#include "translator/matlab/optimise/places.h"
#include "translator/matlab/resolve/property.h"

enum { MOST_COPIED = 800 }; /* instructions */

typedef struct Field {
    Variable *owner, *holder;
    const char *name;
    bool is_read, is_written;
} Field;

typedef struct Promoter {
    const Program *program;
    Body *body;
    BlockList blocks;  /* of the loop */
    VariableKind kind; /* of the structs that it looks for */
    const Instr *model;
    LIST(Variable *) structs;
    LIST(Field *) fields;
} Promoter;

static bool is_field_access(const Instr *instr) {
    bool is_read = instr->op == OP_INDEX && instr->nargout == 1 && instr->count <= 1;
    return (is_read || instr->op == OP_STORE || instr->op == OP_DELETE ||
            instr->op == OP_TARGET_END) &&
           instr->step_count > 0 && instr->steps[0].field;
}

static bool is_used_by_fields(const Promoter *promoter, const Variable *variable) {
    FOR_EACH (block, promoter->blocks) {
        FOR_EACH_INSTR (instr, block) {
            bool is_access = is_field_access(instr) && instr->args[0].variable == variable;
            if (is_access && name_traits(promoter->program, instr->steps[0].field))
                return false;
            for (int k = is_access; k < instr->arg_count && instr->op != OP_REQUIRE; k++)
                if (instr->args[k].variable == variable)
                    return false;
            for (int k = 0; k < instr->result_count; k++)
                if (instr->results[k].variable == variable && (!is_access || instr->op == OP_INDEX))
                    return false;
        }
    }
    return true;
}

/* An innermost loop that prints or the like has nothing to gain. */
static bool only_computes(const Promoter *promoter, const Loop *loop) {
    FOR_EACH (block, promoter->blocks)
        FOR_EACH_INSTR (instr, block)
            if (block->loop == loop && named_builtin(instr) && instr->nargout == 0 &&
                strcmp(instr->function->name, "error") != 0)
                return false;
    return !loop->has_loop;
}

static bool is_promoted(const Promoter *promoter, const Variable *variable) {
    FOR_EACH (chosen, promoter->structs)
        if (chosen == variable)
            return true;
    return false;
}

static bool choose_structs(Promoter *promoter) {
    int length = 0;
    FOR_EACH (block, promoter->blocks)
        FOR_EACH_INSTR (instr, block)
            if (block->try || block->loop->has_try || ++length > MOST_COPIED)
                return false;
    FOR_EACH (block, promoter->blocks) {
        FOR_EACH_INSTR (instr, block) {
            if (instr->op != OP_STORE || !is_field_access(instr))
                continue;
            Variable *variable = instr->args[0].variable;
            if (variable->kind == promoter->kind && !variable->opaque &&
                !is_promoted(promoter, variable) && only_computes(promoter, block->loop) &&
                is_used_by_fields(promoter, variable))
                PUSH(&promoter->body->arena, promoter->structs, variable);
        }
    }
    return promoter->structs.count > 0;
}

static Field *field_of(Promoter *promoter, const Instr *access) {
    Variable *owner = access->args[0].variable;
    const char *name = access->steps[0].field;
    FOR_EACH (field, promoter->fields)
        if (field->owner == owner && strcmp(field->name, name) == 0)
            return field;
    Field *field = NEW(&promoter->body->arena, Field);
    *field = (Field){.owner = owner, .holder = ir_hidden(promoter->body, name), .name = name};
    PUSH(&promoter->body->arena, promoter->fields, field);
    return field;
}

static bool is_defined_once(const Promoter *promoter, const Variable *temporary) {
    int count = 0;
    FOR_EACH (block, promoter->blocks)
        FOR_EACH_INSTR (instr, block)
            for (int k = 0; k < instr->result_count; k++)
                count += instr->results[k].variable == temporary;
    return temporary->kind == VARIABLE_TEMPORARY && count == 1;
}

static void rewrite_read(const Promoter *promoter, Instr *read) {
    const Variable *result = read->results[0].variable;
    read->op = OP_COPY;
    if (!is_defined_once(promoter, result))
        return;
    FOR_EACH (block, promoter->blocks)
        FOR_EACH_INSTR (instr, block->twin)
            for (int k = 0; k < instr->arg_count; k++)
                if (instr->args[k].variable == result)
                    instr->args[k].variable = read->args[0].variable;
    ir_remove(read);
}

/* s.u = f(s.u) must become u = f(u), so that f is handed the array. */
static void rewrite_assignment(const Promoter *promoter, Instr *store) {
    Instr *source = store->previous;
    Variable *value = store->args[1].variable;
    store->op = OP_COPY;
    store->args[0].variable = value;
    store->arg_count = 1;
    if (source && source->result_count == 1 && source->results[0].variable == value &&
        is_defined_once(promoter, value) && !reads_a_place(source)) {
        source->results[0].variable = store->results[0].variable;
        ir_remove(store);
    }
}

static void rewrite(Promoter *promoter, Instr *instr) {
    if (instr->arg_count == 0 || !is_promoted(promoter, instr->args[0].variable))
        return;
    if (instr->op == OP_REQUIRE) {
        ir_remove(instr);
        return;
    }
    Field *field = field_of(promoter, instr);
    instr->args[0].variable = field->holder;
    instr->steps++;
    instr->step_count--;
    if (instr->op == OP_INDEX) {
        field->is_read = true;
        rewrite_read(promoter, instr);
    } else if (instr->op == OP_TARGET_END) {
        instr->op = instr->step_count > 0 ? OP_TARGET_END : OP_END;
    } else {
        field->is_written = true;
        instr->results[0].variable = field->holder;
        if (instr->step_count == 0)
            rewrite_assignment(promoter, instr);
    }
}

/* With no `result`, the instruction gets a temporary if it has a result at all. */
static Instr *append(const Promoter *promoter, Block *block, Op op, Variable *result, int arg_count,
                     Variable *const *args) {
    Body *body = promoter->body;
    bool has_result = op != OP_DRAIN && op != OP_BRANCH;
    Instr *instr = ir_instr_like(body, promoter->model, op, arg_count, has_result);
    for (int k = 0; k < arg_count; k++)
        instr->args[k].variable = args[k];
    if (has_result && !result) {
        result = ir_variable(body, VARIABLE_TEMPORARY, NULL);
        result->number = 1;
    }
    if (has_result)
        instr->results[0].variable = result;
    ir_append(block, instr);
    return instr;
}

static void add_step(Body *body, Instr *instr, const Field *field) {
    Step *steps = NEW_ARRAY(&body->arena, Step, instr->step_count + 1);
    for (int k = 0; k < instr->step_count; k++)
        steps[k] = instr->steps[k];
    steps[instr->step_count++] = (Step){STEP_FIELD, 0, field->name};
    instr->steps = steps;
}

static void append_store(const Promoter *promoter, Block *block, const Field *field,
                         Variable *value) {
    Instr *store =
        append(promoter, block, OP_STORE, field->owner, 2, (Variable *[]){field->owner, value});
    add_step(promoter->body, store, field);
    store->is_implied = true;
    append(promoter, block, OP_DRAIN, NULL, 0, NULL);
}

/* A zero stands in for a field that is written, so that the holder's array is not shared. */
static void take_out(const Promoter *promoter, Block *block) {
    FOR_EACH (field, promoter->fields) {
        Instr *read = append(promoter, block, OP_INDEX, NULL, 1, &field->owner);
        add_step(promoter->body, read, field);
        read->nargout = read->count = 1;
        read->take = TAKE_ONLY;
        append(promoter, block, OP_COPY, field->holder, 1, &read->results[0].variable);
        append(promoter, block, OP_DRAIN, NULL, 0, NULL);
        if (field->is_written)
            append_store(promoter, block, field,
                         append(promoter, block, OP_NUMBER, NULL, 0, NULL)->results[0].variable);
    }
}

static Block *put_back(const Promoter *promoter, const Block *outside, Block *exit) {
    Block *block = block_like(promoter->body, outside, "put_back");
    FOR_EACH (field, promoter->fields) {
        if (field->is_written)
            append_store(promoter, block, field, field->holder);
        append(promoter, block, OP_CLEAR, field->holder, 0, NULL);
    }
    end_with_jump(promoter->body, block, promoter->model, exit);
    return block;
}

/* Ends `block` with the test of one struct, and returns the block that follows if it passes. */
static Block *test_struct(const Promoter *promoter, Block *block, Variable *owner, Block *failure) {
    Instr *test = append(promoter, block, OP_HAS_FIELDS, NULL, 1, &owner);
    FOR_EACH (field, promoter->fields)
        if (field->owner == owner)
            add_step(promoter->body, test, field);
    append(promoter, block, OP_BRANCH, NULL, 1, &test->results[0].variable);
    block->successors[0] = block_like(promoter->body, block, "take_out");
    block->successors[1] = failure;
    block->successor_count = 2;
    return block->successors[0];
}

static void add_exits(const Promoter *promoter, const Loop *loop, BlockList *output) {
    FOR_EACH (block, promoter->blocks) {
        for (int k = 0; k < block->successor_count; k++) {
            if (loop_contains(loop, block->successors[k]))
                continue;
            block->twin->successors[k] = put_back(promoter, loop->preheader, block->successors[k]);
            PUSH(&promoter->body->arena, *output, block->twin->successors[k]);
        }
    }
}

/* Only a field that the loop does not read is likely to be missing. Inside another loop, general
 * code would spoil the types of that one. */
static void finish_copying(const Promoter *promoter, const Loop *loop) {
    bool is_unlikely = !loop->parent;
    FOR_EACH (field, promoter->fields)
        is_unlikely &= field->is_read;
    FOR_EACH (block, promoter->blocks) {
        block->twin->loop->copy = COPY_ONLY;
        block->loop->is_fallback = is_unlikely;
        block->loop->twin = NULL;
        block->twin = NULL;
    }
}

/* Appends the copy to `output`, and then the way into the loop as it was written. */
static void add_promoted_copy(Promoter *promoter, Loop *loop, BlockList *output) {
    Body *body = promoter->body;
    copy_blocks(body, promoter->blocks, loop);
    FOR_EACH (block, promoter->blocks)
        FOR_EACH_INSTR (instr, block->twin)
            rewrite(promoter, instr);

    Block *entry = loop->preheader;
    Block *written = new_preheader(body, loop, entry, "as_written");
    ir_remove(entry->last);
    FOR_EACH (owner, promoter->structs) {
        entry = test_struct(promoter, entry, owner, written);
        PUSH(&body->arena, *output, entry);
    }
    take_out(promoter, entry);
    end_with_jump(body, entry, promoter->model, loop->twin->header);
    entry->successors[0] = new_preheader(body, loop->twin, entry, "enter");
    PUSH(&body->arena, *output, loop->twin->preheader);
    FOR_EACH (block, promoter->blocks)
        PUSH(&body->arena, *output, block->twin);
    add_exits(promoter, loop, output);
    PUSH(&body->arena, *output, written);
    finish_copying(promoter, loop);
}

static void promote_in_loops(const Program *program, Body *body, VariableKind kind) {
    BlockList output = {0};
    int copied_until = 0;
    FOR_EACH (block, body->blocks) {
        Loop *loop = block->loop;
        if (block_index >= copied_until && loop && block == loop->header && !loop->is_whole_body) {
            Promoter promoter = {.program = program,
                                 .body = body,
                                 .kind = kind,
                                 .blocks = loop_blocks(body->blocks, block_index),
                                 .model = loop->preheader->last};
            if (choose_structs(&promoter)) {
                add_promoted_copy(&promoter, loop, &output);
                copied_until = block_index + promoter.blocks.count;
            }
        }
        PUSH(&body->arena, output, block);
    }
    body->blocks = output;
}

void promote_fields(const Program *program, Spec *spec) {
    if (!program->options->optimise || program->uses_cleanups || spec->function->file->is_library)
        return;
    promote_in_loops(program, &spec->body, VARIABLE_NAMED);
    promote_in_loops(program, &spec->body, VARIABLE_HIDDEN); /* fields of those fields */
}
