/* Loop versioning. A nest gets a typed copy, entered if a guard finds its inputs to be what the
 * trial expected. Inside, each guess has a guard of its own, which on failure goes to the same
 * place in the general copy: nothing runs twice, and SSA then boxes whatever is live there. The
 * general copy's innermost loops are versioned again, so one wrong guess does not slow a whole
 * nest. A guard that inference can prove disappears, and with the last one the general copy does.
 */
#include <string.h>

#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/small.h"
#include "translator/matlab/optimise/blocks.h"
#include "translator/matlab/optimise/invariant.h"
#include "translator/matlab/optimise/optimise.h"
#include "translator/matlab/optimise/strips.h"

enum { MAX_GUARDS = 200 };

static bool has_guess(const Instr *instr) {
    for (int k = 0; instr->expected && k < instr->result_count; k++)
        if (instr->expected[k].classes)
            return true;
    return false;
}

/* Cuts the blocks so that a guessed result ends its block, and a call that must be real starts one.
 */
static BlockList split_at_guesses(Body *body, BlockList blocks) {
    BlockList split = {0};
    FOR_EACH (block, blocks) {
        BlockList tails = {0};
        for (Instr *instr = block->last, *previous; instr; instr = previous) {
            previous = instr->previous;
            if (instr->wants_real || (previous && has_guess(previous)))
                PUSH(&body->arena, tails, split_before(body, instr));
        }
        PUSH(&body->arena, split, block);
        while (tails.count > 0)
            PUSH(&body->arena, split, tails.items[--tails.count]);
    }
    return split;
}

/* Turns the jump that ends `block` into a guard, whose failure goes to `general`. */
static Instr *replace_jump(Body *body, Block *block, Op op, int arg_count, Block *general) {
    Instr *guard = ir_instr_like(body, block->last, op, arg_count, 0);
    ir_remove(block->last);
    ir_append(block, guard);
    block->successors[1] = general;
    block->successor_count = 2;
    return guard;
}

static void add_guard(Body *body, Block *block, GuessList guesses, Block *general) {
    Instr *guard = replace_jump(body, block, OP_GUARD, guesses.count, general);
    Instr *start = block->successors[0]->first;
    guard->expected = NEW_ARRAY(&body->arena, Type, guesses.count);
    FOR_EACH (guess, guesses) {
        Instr *narrow = ir_instr_like(body, guard, OP_NARROW, 1, 1);
        guard->args[guess_index].variable = guess.variable;
        guard->expected[guess_index] = guess.expected;
        narrow->args[0].variable = narrow->results[0].variable = guess.variable;
        narrow->expected = &guard->expected[guess_index];
        ir_insert_before(start, narrow);
    }
}

/* A loop that only reads and writes elements must not fail a guard for the sake of a shape. */
static bool gains_from_shapes(BlockList blocks) {
    FOR_EACH (block, blocks)
        FOR_EACH_INSTR (instr, block)
            if (instr->is_live && (instr->spec ? instr->spec->keeps_shapes
                                               : !instr->is_typed && find_small_form(instr)))
                return true;
    return false;
}

static void forget_shapes(BlockList blocks) {
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            Type *expected = instr->expected;
            if (instr->op != OP_NARROW && instr->result_count == 1 && expected &&
                has_small_dim(*expected))
                *expected = instr->op == OP_STORE ? (Type){0} : type_array(expected->classes);
        }
    }
}

static void guard_results(Body *body, const Block *block) {
    const Instr *instr = block->last->previous;
    if (!instr || !has_guess(instr))
        return;
    GuessList guesses = {0};
    for (int k = 0; k < instr->result_count; k++)
        if (instr->expected[k].classes)
            PUSH(&body->arena, guesses, ((Guess){instr->results[k].variable, instr->expected[k]}));
    add_guard(body, block->twin, guesses, block->successors[0]);
}

/* Returns the block that holds the call, which is new and follows the twin. */
static Block *guard_reality(Body *body, Block *block) {
    Instr *call = block->twin->first;
    while (call->op == OP_NARROW)
        call = call->next;
    if (!call->wants_real)
        return NULL;
    Block *rest = split_before(body, call);
    int first = call_first_arg(call);
    Instr *guard = replace_jump(body, block->twin, OP_GUARD_REAL, call->arg_count - first, block);
    guard->function = call->function;
    memcpy(guard->args, call->args + first, (size_t)guard->arg_count * sizeof *guard->args);
    return rest;
}

static bool is_absent(const Value *value) {
    return value->variable->is_unlikely && value->type.classes == CLASSES_UNDEFINED;
}

static bool is_worth_a_test(const Value *value) {
    return (type_has_c_elements(value->type) &&
            value->type.maybe_complex == value->type.seems_complex) ||
           type_holds_entries(value->type) || is_absent(value);
}

static Type input_expectation(const Value *value, const Instr *use, bool tests_shapes) {
    if (type_holds_entries(value->type)) {
        Type expected = type_is_scalar(value->type) ? type_entry() : type_entries();
        expected.classes = value->type.classes;
        expected.seems_sparse = value->type.seems_sparse;
        return expected;
    }
    bool needs_shape = type_is_scalar(value->type) || use->op == OP_COLUMN || is_absent(value);
    Type expected = needs_shape ? type_coarsen(value->type) : type_array(value->type.classes);
    if (tests_shapes)
        expected = with_small_dims(expected, value->type);
    expected.maybe_complex = value->type.maybe_complex;
    return expected;
}

/* What the trial found of each simple value that the loop takes from outside. */
static GuessList expected_inputs(Body *body, const Loop *loop, BlockList blocks,
                                 bool tests_shapes) {
    GuessList inputs = {0};
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            for (int k = 0; k < instr->arg_count; k++) {
                Value *value = instr->args[k].value;
                if (!value || !value->def || loop_contains(loop, value->def->block) ||
                    value->input_of == loop || op_has(value->def->op, TRAIT_CONTROL) ||
                    value->def->op == OP_NUMBER || !is_worth_a_test(value))
                    continue;
                value->input_of = loop;
                Type expected = input_expectation(value, instr, tests_shapes);
                PUSH(&body->arena, inputs, ((Guess){value->variable, expected}));
            }
        }
    }
    return inputs;
}

/* Tests the guesses on the way from `entry` into a typed loop, and returns its new preheader. */
static Block *guard_entry(Body *body, Block *entry, Loop *typed, GuessList guesses,
                          Block *general) {
    entry->successors[0] = new_preheader(body, typed, entry, "typed");
    add_guard(body, entry, guesses, general);
    return typed->preheader;
}

/* Returns the block that must follow the twin of `block`, if its guards need one. */
static Block *guard_within(Body *body, Block *block, InvariantList invariants) {
    Loop *inner = block->successor_count == 1 ? block->successors[0]->loop : NULL;
    GuessList guesses = {0};
    if (inner && inner->preheader == block)
        read_invariants(body, invariants, inner, block->twin, &guesses);
    return guesses.count > 0 ? guard_entry(body, block->twin, inner->twin, guesses, block)
                             : guard_reality(body, block);
}

/* Appends the loop's typed copy to `output`, and then the way into its general one. */
static void add_typed_copy(const Program *program, Body *body, Loop *loop, BlockList blocks,
                           BlockList *output) {
    Block *entry = loop->preheader;
    /* In a general copy, it may well be a shape that was guessed wrongly. */
    bool tests_shapes = loop->copy != COPY_GENERAL && gains_from_shapes(blocks);
    if (!tests_shapes)
        forget_shapes(blocks);
    GuessList inputs = expected_inputs(body, loop, blocks, tests_shapes);
    Loop *typed = copy_loop(body, loop, loop);
    copy_blocks(body, blocks, loop);
    InvariantList invariants = hoist_invariants(program, body, blocks);
    read_invariants(body, invariants, loop, entry, &inputs);
    Block *general = new_preheader(body, loop, entry, "general");
    PUSH(&body->arena, *output, guard_entry(body, entry, typed, inputs, general));

    FOR_EACH (block, blocks)
        guard_results(body, block);
    FOR_EACH (block, blocks) {
        PUSH(&body->arena, *output, block->twin);
        Block *rest = guard_within(body, block, invariants);
        if (rest)
            PUSH(&body->arena, *output, rest);
    }
    PUSH(&body->arena, *output, general);
    FOR_EACH (block, blocks) {
        block->twin = NULL;
        block->loop->twin = NULL;
        block->loop->copy = COPY_GENERAL;
    }
}

/* Each guard boxes every live variable, so very many of them would make the C quadratic. */
static bool is_worth_a_copy(BlockList blocks) {
    bool has_typed_work = false;
    int guards = 0;
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            has_typed_work |=
                (instr->op == OP_CALL || instr->step_count > 0) &&
                (instr->is_typed || instr->spec || (instr->is_live && find_small_form(instr)));
            has_typed_work |= has_guess(instr) && suits_strips(instr);
            guards += has_guess(instr) || may_leave_reals(instr);
        }
    }
    return has_typed_work && guards <= MAX_GUARDS;
}

static void version_nest(const Program *program, Body *body, BlockList blocks, BlockList *output) {
    Loop *root = blocks.items[0]->loop;
    blocks = split_at_guesses(body, blocks);
    add_typed_copy(program, body, root, blocks, output);
    FOR_EACH (block, blocks) {
        Loop *loop = block->loop;
        if (block == loop->header && loop != root && !loop->has_loop &&
            is_worth_a_copy(loop_blocks(blocks, block_index)))
            add_typed_copy(program, body, loop, loop_blocks(blocks, block_index), output);
        PUSH(&body->arena, *output, block);
    }
}

void version_loops(const Program *program, Body *body) {
    BlockList output = {0};
    FOR_EACH (block, body->blocks)
        FOR_EACH_INSTR (instr, block)
            instr->is_real = false;
    for (int k = 0; k < body->blocks.count;) {
        Block *block = body->blocks.items[k];
        bool is_root = can_version(block) && block == block->loop->header;
        BlockList nest = is_root ? loop_blocks(body->blocks, k) : (BlockList){0};
        if (is_worth_a_copy(nest)) {
            version_nest(program, body, nest, &output);
            k += nest.count;
        } else {
            PUSH(&body->arena, output, block);
            k++;
        }
    }
    body->blocks = output;
}
