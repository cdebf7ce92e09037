/* Makes the typed copy of a loop use its pins. */
#include "translator/matlab/optimise/pin.h"

#include <string.h>

#include "translator/matlab/infer/small.h"
#include "translator/matlab/optimise/blocks.h"

/* [] passes for an array, but not for a scalar. */
static Type expectation(const Root *root, const Pin *pin) {
    if (type_has_simple_elements(pin->expected) &&
        !(pin->is_doubtful && (type_is_scalar(pin->expected) || has_small_dim(pin->expected))))
        return pin->is_replaced || !pin->is_written || type_is_scalar(pin->expected)
                   ? pin->expected
                   : type_array(pin->expected.classes);
    return root->variable->opaque ? (Type){0} : type_any();
}

static bool has_other_constants(const Instr *a, const Instr *b) {
    for (int k = 1; k <= link_subscripts(a) && link_subscripts(a) == link_subscripts(b); k++) {
        const Instr *first = constant_of(&a->args[k]), *second = constant_of(&b->args[k]);
        if (first && second && first->number != second->number)
            return a->args[0].variable == b->args[0].variable;
    }
    return false;
}

static bool may_coincide(const Pinner *pinner, const Pin *a, const Pin *b) {
    return (a->is_written || b->is_written) && has_same_name(a->first, b->first) &&
           (is_property_of_handle(pinner, a->first) ||
            (a->first->args[0].variable == b->first->args[0].variable &&
             !has_other_constants(a->first, b->first)));
}

/* The instruction that finds the place. After its subscripts come the pins that it must not be. */
static Instr *pinning(const Pinner *pinner, const Root *root, const Pin *pin) {
    const Instr *access = pin->first;
    bool is_opaque = root->variable->opaque != NULL;
    Instr *instr = ir_instr_like(pinner->body, access, OP_PIN, 1 + MOST_SUBSCRIPTS + MOST_PINS, 1);
    instr->args[0].variable = root->variable;
    instr->arg_count = 1;
    instr->results[0].variable = pin->holder;
    if (is_opaque)
        return instr;
    instr->steps = access->steps;
    instr->step_count = link_length(access);
    instr->index = pin->is_written ? PIN_WRITES : root->is_written ? PIN_OWNS : PIN_READS;
    for (; instr->arg_count <= link_subscripts(access); instr->arg_count++)
        instr->args[instr->arg_count] = access->args[instr->arg_count];
    FOR_EACH (other, pinner->roots)
        FOR_EACH (earlier, other->pins)
            if (earlier->holder && earlier != pin && !other->variable->opaque &&
                may_coincide(pinner, earlier, pin))
                instr->args[instr->arg_count++].variable = earlier->holder;
    return instr;
}

static void write_through(Body *body, Instr *def, Variable *holder) {
    Instr *save = ir_instr_like(body, def, OP_SAVE, 1, 0);
    save->args[0] = (Ref){holder, def->results[0].value, false};
    save->is_live = save->is_typed = true;
    ir_insert_before(def->next->op == OP_DRAIN ? def->next->next : def->next, save);
}

static void drop_link(Instr *access, Variable *holder) {
    int length = link_length(access), count = link_subscripts(access);
    access->arg_count -= count;
    memmove(access->args + 1, access->args + 1 + count,
            (size_t)(access->arg_count - 1) * sizeof *access->args);
    access->args[0].variable = holder;
    access->steps += length;
    access->step_count -= length;
}

/* An array that is never replaced is read where it lies. Its temporary stays, for the general copy.
 */
static void read_in_place(const Pinner *pinner, const Instr *copy) {
    const Value *result = copy->results[0].value;
    FOR_EACH_TWIN (user, pinner) {
        bool only_reads = (user->op == OP_INDEX || user->op == OP_END || user->op == OP_CALL) &&
                          !user->spec && value_is_temporary(result) && !copy->outlives_source;
        for (int k = 0; k < user->arg_count && only_reads; k++)
            if (user->args[k].value == result)
                user->args[k].variable = copy->args[0].variable;
    }
}

static void settle_read(const Pinner *pinner, const Root *root, const Pin *pin, Instr *copy) {
    Type expected = expectation(root, pin);
    if (type_has_simple_elements(expected) && !type_is_scalar(expected) && !pin->is_replaced)
        read_in_place(pinner, copy);
    copy->outlives_source = true;
}

static void rewrite_access(const Pinner *pinner, const Root *root, Instr *instr) {
    const Pin *pin = find_pin(root, instr);
    drop_link(instr, pin->holder);
    if (changes_base(instr)) {
        instr->results[0].variable = pin->holder;
        write_through(pinner->body, instr, pin->holder);
    }
    if (instr->step_count > 0)
        return;
    if (instr->op == OP_STORE)
        instr->args[0] = instr->args[--instr->arg_count];
    bool is_read = instr->op == OP_INDEX;
    instr->op = instr->op == OP_TARGET_END ? OP_END : OP_COPY;
    instr->is_typed = true;
    if (is_read)
        settle_read(pinner, root, pin, instr);
}

static void rewrite_opaque(const Pinner *pinner, const Root *root, Instr *instr) {
    const Pin *pin = root->pins.items[0];
    bool is_read = instr->op == OP_COPY && instr->args[0].variable == root->variable;
    for (int k = 0; k < instr->arg_count; k++)
        if (instr->args[k].variable == root->variable)
            instr->args[k].variable = pin->holder;
    for (int k = 0; k < instr->result_count; k++) {
        if (instr->results[k].variable == root->variable) {
            instr->results[k].variable = pin->holder;
            write_through(pinner->body, instr, pin->holder);
        }
    }
    if (is_read)
        settle_read(pinner, root, pin, instr);
}

static void pin_in_loop(Pinner *pinner, InvariantList *found) {
    Body *body = pinner->body;
    find_pins(pinner);
    FOR_EACH (root, pinner->roots) {
        for (int k = 0; k < root->pins.count && !root->is_refused; k++) {
            Pin *pin = root->pins.items[k];
            const char *name = root->variable->opaque ? NULL : link_name(pin->first);
            pin->holder = ir_hidden(body, name ? name : root->variable->name);
            pin->holder->is_pinned = true;
            PUSH(&body->arena, *found,
                 ((Invariant){pinner->loop, pinning(pinner, root, pin), expectation(root, pin)}));
            /* Rewriting changes the access that stands for the place. */
            pin->first = copy_instr(body, pin->first);
        }
    }
    FOR_EACH_TWIN (instr, pinner) {
        if (is_pinned_access(pinner, instr))
            rewrite_access(pinner, find_root(pinner, instr->args[0].variable), instr);
        FOR_EACH (root, pinner->roots)
            if (root->variable->opaque && !root->is_refused)
                rewrite_opaque(pinner, root, instr);
    }
}

InvariantList pin_places(const Program *program, Body *body, BlockList blocks) {
    InvariantList found = {0};
    FOR_EACH (block, blocks) {
        if (block != block->loop->header || program->uses_cleanups)
            continue;
        Pinner pinner = {program, body, block->loop, loop_blocks(blocks, block_index), {0}, 0};
        pin_in_loop(&pinner, &found);
    }
    return found;
}
