/* Chooses which small arrays are held by value, and which instructions work on them inline.
 *
 * Only code that repeats gets either, since they cost the C compiler time. Any instruction accepts
 * a small array boxed or not, so the choice is one of speed alone. Values that flow into each other
 * form a web, which is held by value if that saves more boxes than it makes. */
#include <math.h>

#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/small.h"
#include "translator/matlab/optimise/optimise.h"
#include "translator/matlab/optimise/strips.h"

/* In units of the time that it takes to read a box. */
enum { BOXING_COST = 4, PASSES_PER_LOOP = 8 };
enum { MOST_HANDED_OVER = 12 }; /* elements */

typedef struct Web {
    struct Web *parent;
    double gain;
    bool needs_box;
} Web;

typedef struct Chooser {
    Spec *spec;
    Web *webs; /* by value id */
} Chooser;

static bool repeats(const Spec *spec, const Block *block) {
    return spec->repeats || block->loop;
}

static void mark_callees(const Spec *spec) {
    FOR_EACH (block, spec->body.order) {
        FOR_EACH_INSTR (instr, block) {
            Spec *callee = instr->mapped          ? instr->mapped
                           : repeats(spec, block) ? instr->spec
                                                  : NULL;
            if (callee && !callee->repeats) {
                callee->repeats = true;
                mark_callees(callee);
            }
        }
    }
}

static double frequency(const Block *block) {
    double passes = 1;
    for (const Loop *loop = block->loop; loop; loop = loop->parent)
        passes *= loop->copy == COPY_GENERAL ? 1.0 / PASSES_PER_LOOP : PASSES_PER_LOOP;
    return passes;
}

static Web *web_of(const Chooser *chooser, const Value *value) {
    Web *web = &chooser->webs[value->id];
    while (web->parent) {
        if (web->parent->parent)
            web->parent = web->parent->parent;
        web = web->parent;
    }
    return web;
}

static bool can_be_small(const Chooser *chooser, const Value *value) {
    return type_fits_small(value->type) && value->def && !web_of(chooser, value)->needs_box;
}

static bool is_move(const Instr *instr) {
    return instr->op == OP_PHI || instr->op == OP_COPY || instr->op == OP_NARROW;
}

/* General code boxes what it is given. Typed code of other kinds expects the box to be there. */
static bool accepts_small(const Instr *instr) {
    return instr->small || !instr->is_typed || is_move(instr) || instr->op == OP_GUARD ||
           instr->op == OP_RETURN || instr->op == OP_SAVE || instr->op == OP_CLEAR;
}

static bool gives_small(const Instr *instr) {
    return instr->small || instr->spec || is_move(instr) || instr->op == OP_PARAMETER ||
           instr->op == OP_CAPTURE || instr->op == OP_CAPTURED || instr->op == OP_TABLE ||
           instr->op == OP_CONCAT ||
           (!instr->is_typed && (instr->op == OP_CALL || instr->op == OP_INDEX));
}

/* double(x(...)) of another class is read as doubles at once, and the cast has nothing left to do.
 */
static void widen_block(Instr *read) {
    const Instr *cast = read->next;
    const Builtin *builtin = cast && cast->op == OP_CALL ? called_builtin(cast) : NULL;
    if (read->op != OP_INDEX || read->is_typed || !builtin || builtin->rule != RULE_CAST ||
        builtin->variant != DA_DOUBLE || cast->arg_count != 1 || sole_source(cast, 0) != read ||
        cast->nargout != 1 || !type_fits_small(cast->results[0].value->type))
        return;
    Value *block = read->results[0].value;
    Type narrow = block->type;
    block->type = cast->results[0].value->type;
    if (find_small_form(read) != SMALL_READ)
        block->type = narrow;
}

/* Then one loop over strips can make the operand and use it, with no box between them. */
static bool ends_general_work(const Instr *instr) {
    for (int k = 0; k < instr->arg_count && !instr->is_typed && suits_strips(instr); k++) {
        const Instr *source = sole_source(instr, k);
        if (source && !source->is_typed && !source->small && !type_is_scalar(arg_type(instr, k)) &&
            (is_elementwise_call(source) ||
             (source->op == OP_INDEX && !source->function && !reads_a_place(source))))
            return true;
    }
    return false;
}

static void find_form(const Chooser *chooser, Instr *instr) {
    bool stores_scalar = instr->op == OP_STORE && type_is_scalar(instr->results[0].value->type);
    if (repeats(chooser->spec, instr->block))
        widen_block(instr);
    /* No other code can make that scalar, and a table gives the C compiler constants. */
    if (repeats(chooser->spec, instr->block) || stores_scalar || instr->op == OP_TABLE)
        instr->small = ends_general_work(instr) ? SMALL_NONE : find_small_form(instr);
}

/* Past a dozen elements, a loop over strips beats making each and then handing them all over. */
static void leave_to_strips(const Instr *instr) {
    for (int k = 0;
         k < instr->arg_count && !instr->small && !instr->is_typed && suits_strips(instr); k++) {
        Instr *source = sole_source(instr, k);
        Type type = arg_type(instr, k);
        if (source && (source->small == SMALL_ELEMENTWISE || source->small == SMALL_READ) &&
            (type.rows == 1 || type.cols == 1) && type.rows * type.cols > MOST_HANDED_OVER) {
            source->small = SMALL_NONE;
            leave_to_strips(source);
        }
    }
}

static void find_boxes(const Chooser *chooser, const Instr *instr) {
    for (int k = 0; k < instr->arg_count; k++)
        chooser->webs[instr->args[k].value->id].needs_box |= !accepts_small(instr);
    for (int k = 0; k < instr->result_count; k++)
        chooser->webs[instr->results[k].value->id].needs_box |= !gives_small(instr);
}

static void add_gain(const Chooser *chooser, const Value *value, double gain) {
    if (can_be_small(chooser, value))
        web_of(chooser, value)->gain += gain;
}

static void weigh_move(const Chooser *chooser, const Value *from, const Value *to, double passes) {
    if (!can_be_small(chooser, from) || !can_be_small(chooser, to)) {
        add_gain(chooser, from, -BOXING_COST * passes);
        add_gain(chooser, to, -passes);
        return;
    }
    Web *source = web_of(chooser, from), *target = web_of(chooser, to);
    if (source != target) {
        source->parent = target;
        target->gain += source->gain;
    }
}

static bool takes_by_value(const Chooser *chooser, const Instr *instr, int index) {
    int parameter = index - call_first_arg(instr);
    if (instr->spec)
        return parameter >= 0 && instr->spec->parameters[parameter].is_small;
    if (instr->op == OP_RETURN)
        return index < chooser->spec->result_count && chooser->spec->results[index].is_small;
    bool fills_place = instr->op == OP_STORE && index == instr->arg_count - 1 &&
                       instr->steps[instr->step_count - 1].kind != STEP_PAREN;
    return instr->small || instr->op == OP_GUARD || instr->op == OP_SAVE || instr->op == OP_CLEAR ||
           fills_place || (repeats(chooser->spec, instr->block) && suits_strips(instr));
}

static void weigh(const Chooser *chooser, const Instr *instr) {
    double passes = frequency(instr->block);
    int moved = is_move(instr) ? instr->arg_count : instr->small == SMALL_WRITE;
    for (int k = 0; k < moved; k++)
        weigh_move(chooser, instr->args[k].value, instr->results[0].value,
                   instr->op == OP_PHI
                       ? fmin(passes, frequency(instr->block->predecessors.items[k]))
                       : passes);
    for (int k = is_move(instr) ? moved : 0; k < instr->arg_count; k++)
        add_gain(chooser, instr->args[k].value,
                 takes_by_value(chooser, instr, k) ? passes : -BOXING_COST * passes);
    for (int k = 0; k < instr->result_count && !is_move(instr); k++) {
        bool is_made_small =
            instr->spec ? k < instr->spec->result_count && instr->spec->results[k].is_small
                        : instr->small || (instr->op == OP_PARAMETER && chooser->spec->repeats);
        add_gain(chooser, instr->results[k].value, is_made_small ? BOXING_COST * passes : -passes);
    }
}

/* General code is as quick at making a boxed literal, and typed code at one element of a box. */
static bool is_worth_its_form(const Instr *instr) {
    const Value *result = instr->results[0].value;
    if (instr->small == SMALL_TABLE || instr->small == SMALL_RANGE)
        return result->type.is_small;
    if (!instr->is_typed || instr->small == SMALL_GROW)
        return true;
    return (instr->small == SMALL_READ ? instr->args[0].value : result)->type.is_small;
}

static void settle(const Chooser *chooser, Instr *instr) {
    if (instr->op == OP_PARAMETER && !chooser->spec->is_general)
        chooser->spec->parameters[instr->index].is_small =
            chooser->spec->repeats && instr->results[0].value->type.is_small;
    if (instr->small && !is_worth_its_form(instr))
        instr->small = SMALL_NONE;
    if (instr->small) {
        instr->is_typed = true;
        instr->may_fail = small_form_may_fail(instr);
    }
}

static void choose_in(Spec *spec) {
    if (spec->has_chosen_small)
        return;
    spec->has_chosen_small = true;
    for (int k = 0; k < spec->result_count; k++)
        spec->results[k].is_small = spec->repeats && type_fits_small(spec->results[k]);
    Body *body = &spec->body;
    Chooser chooser = {spec, NEW_ARRAY(&body->arena, Web, body->value_count + 1)};
    FOR_EACH (block, body->order) {
        FOR_EACH_INSTR (instr, block) {
            if (instr->spec)
                choose_in(instr->spec);
            find_form(&chooser, instr);
            leave_to_strips(instr);
        }
    }
    FOR_EACH (block, body->order)
        FOR_EACH_INSTR (instr, block)
            find_boxes(&chooser, instr);
    FOR_EACH (block, body->order)
        FOR_EACH_INSTR (instr, block)
            weigh(&chooser, instr);
    FOR_EACH (block, body->order) {
        FOR_EACH_INSTR (instr, block) {
            for (int k = 0; k < instr->result_count; k++) {
                Value *value = instr->results[k].value;
                value->type.is_small =
                    can_be_small(&chooser, value) && web_of(&chooser, value)->gain > 0;
            }
        }
    }
    FOR_EACH (block, body->order)
        FOR_EACH_INSTR (instr, block)
            settle(&chooser, instr);
}

void choose_small_arrays(Program *program) {
    FOR_EACH (spec, program->specs)
        mark_callees(spec);
    FOR_EACH (spec, program->specs)
        choose_in(spec);
}
