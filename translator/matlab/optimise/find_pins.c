/* Which places a loop can pin, and what it expects of them; see pin.h. */
#include <string.h>

#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/effects.h"
#include "translator/matlab/optimise/pin.h"
#include "translator/matlab/resolve/property.h"

/* Accesses */

int link_length(const Instr *instr) {
    const Step *step = instr->steps;
    if (instr->step_count == 0 || (step->kind == STEP_FIELD && !step->field))
        return 0;
    if (step->kind != STEP_FIELD && (step->count == 0 || step->count > MOST_SUBSCRIPTS))
        return 0;
    return step->kind != STEP_PAREN ? 1 : instr->step_count > 1 && step[1].field ? 2 : 0;
}

const char *link_name(const Instr *access) {
    return access->args[0].variable->opaque ? NULL : access->steps[link_length(access) - 1].field;
}

int link_subscripts(const Instr *access) {
    return access->args[0].variable->opaque ? 0 : access->steps[0].count;
}

bool changes_base(const Instr *instr) {
    return instr->op == OP_STORE || instr->op == OP_STORE_LIST || instr->op == OP_DELETE;
}

static bool is_fixed_in(const Loop *loop, const Instr *access, int index) {
    const Value *value = access->args[index].value;
    return is_double_scalar(value->type) && value->def &&
           (constant_of(&access->args[index]) ||
            (!value_is_temporary(value) && !loop_contains(loop, value->def->block)));
}

static bool is_pinnable(const Pinner *pinner, const Instr *instr) {
    int length = link_length(instr);
    if (length == 0 || !instr->is_live || instr->function ||
        instr->args[0].value->type.classes & CLASSES_UNDEFINED)
        return false;
    for (int k = 1; k <= instr->steps[0].count; k++)
        if (!is_fixed_in(pinner->loop, instr, k))
            return false;
    unsigned barred = NAME_RUNS_CODE | (changes_base(instr) ? NAME_IS_CHECKED : 0);
    if (link_name(instr) && name_traits(pinner->program, link_name(instr)) & barred)
        return false;
    if (instr->op == OP_STORE)
        return !(arg_type(instr, instr->arg_count - 1).classes & CLASSES_LIST);
    return instr->op == OP_INDEX ? reads_a_place(instr) && length == instr->step_count
                                 : instr->op == OP_TARGET_END ||
                                       (instr->op == OP_DELETE && length < instr->step_count);
}

static bool only_looks(const Instr *instr) {
    return instr->op == OP_REQUIRE || instr->op == OP_SAVE || instr->op == OP_RETURN ||
           (instr->is_typed && (instr->op == OP_END || instr->op == OP_CALL));
}

bool has_same_name(const Instr *a, const Instr *b) {
    const char *first = link_name(a), *second = link_name(b);
    return first && second ? strcmp(first, second) == 0 : first == second;
}

static bool is_same_place(const Instr *a, const Instr *b) {
    if (!has_same_name(a, b) || link_subscripts(a) != link_subscripts(b))
        return false;
    for (int k = 1; k <= link_subscripts(a); k++) {
        const Instr *first = constant_of(&a->args[k]), *second = constant_of(&b->args[k]);
        if (first && second ? first->number != second->number
                            : a->args[k].value != b->args[k].value)
            return false;
    }
    return true;
}

bool is_property_of_handle(const Pinner *pinner, const Instr *access) {
    return link_name(access) && name_traits(pinner->program, link_name(access)) & NAME_OF_HANDLE;
}

/* Finding the pins */

Root *find_root(const Pinner *pinner, const Variable *variable) {
    FOR_EACH (root, pinner->roots)
        if (root->variable == variable)
            return root;
    return NULL;
}

Pin *find_pin(const Root *root, const Instr *access) {
    FOR_EACH (pin, root->pins)
        if (root->variable->opaque || is_same_place(pin->first, access))
            return pin;
    return NULL;
}

static Root *root_for(Pinner *pinner, Variable *variable) {
    Root *root = find_root(pinner, variable);
    if (!root) {
        root = NEW(&pinner->body->arena, Root);
        *root = (Root){.variable = variable, .is_exposed = variable->opaque != NULL};
        PUSH(&pinner->body->arena, pinner->roots, root);
    }
    return root;
}

static Pin *pin_for(Pinner *pinner, Root *root, const Instr *access) {
    Pin *pin = find_pin(root, access);
    if (!pin) {
        pin = NEW(&pinner->body->arena, Pin);
        pin->first = access;
        PUSH(&pinner->body->arena, root->pins, pin);
        root->is_refused |= ++pinner->pin_count > MOST_PINS;
    }
    pin->access_count++;
    return pin;
}

static void expect(Pin *pin, Type type) {
    type = type_defined(type);
    Type known = pin->expected;
    if (!type_has_simple_elements(type)) {
        pin->is_doubtful = true;
    } else if (!known.classes || (type_is_scalar(known) && type_within(type, known))) {
        pin->expected = type;
    } else if (known.classes != type.classes || type_is_scalar(known) != type_is_scalar(type)) {
        pin->expected = type_any();
    } else if (!type_is_scalar(known) && !type_equal(known, type)) {
        pin->expected = type_array(known.classes);
    }
}

/* What is left of an access, beyond the pin, is `rest` steps. */
static bool stores_element(const Instr *instr, int rest) {
    return instr->op == OP_STORE && rest == 1 &&
           instr->steps[instr->step_count - 1].kind == STEP_PAREN &&
           type_is_simple_scalar(arg_type(instr, instr->arg_count - 1));
}

static void note_change(Root *root, Pin *pin, const Instr *instr, int rest) {
    root->is_written = pin->is_written = true;
    pin->is_replaced |= rest == 0;
    if (rest == 0 && pin->access_count == 1)
        pin->expected = type_any();
    else if (stores_element(instr, rest) && !pin->expected.classes)
        expect(pin, type_array(arg_type(instr, instr->arg_count - 1).classes));
}

static void note_access(Pinner *pinner, const Instr *instr) {
    Root *root = root_for(pinner, instr->args[0].variable);
    Pin *pin = pin_for(pinner, root, instr);
    int rest = instr->step_count - link_length(instr);
    bool is_member = link_name(instr) && name_traits(pinner->program, link_name(instr));
    root->is_exposed |= is_property_of_handle(pinner, instr);
    /* A field that is assigned before it is read may well be new. */
    root->is_refused |= instr->op == OP_STORE && rest == 0 && pin->access_count == 1 && !is_member;
    if (instr->op == OP_INDEX)
        expect(pin, instr->expected ? instr->expected[0] : (Type){0});
    else if (changes_base(instr))
        note_change(root, pin, instr, rest);
}

static void note_opaque(Pinner *pinner, const Instr *instr) {
    for (int k = 0; k < instr->result_count; k++) {
        if (!instr->results[k].variable->opaque)
            continue;
        Root *root = root_for(pinner, instr->results[k].variable);
        root->is_refused |= instr->op == OP_CLEAR || !instr->is_live;
        note_change(root, pin_for(pinner, root, instr), instr,
                    changes_base(instr) ? instr->step_count : 0);
    }
    if (instr->op == OP_COPY && instr->args[0].variable->opaque) {
        Root *root = root_for(pinner, instr->args[0].variable);
        expect(pin_for(pinner, root, instr), instr->expected ? instr->expected[0] : (Type){0});
    }
}

bool is_pinned_access(const Pinner *pinner, const Instr *instr) {
    const Root *root = instr->arg_count > 0 ? find_root(pinner, instr->args[0].variable) : NULL;
    return root && !root->is_refused && !root->variable->opaque && is_pinnable(pinner, instr);
}

static void refuse_other_uses(const Pinner *pinner, const Instr *instr) {
    bool is_access = is_pinned_access(pinner, instr);
    for (int k = is_access; k < instr->arg_count && !only_looks(instr); k++) {
        Root *root = find_root(pinner, instr->args[k].variable);
        if (root && !root->variable->opaque)
            root->is_refused = true;
    }
    for (int k = is_access && changes_base(instr); k < instr->result_count; k++) {
        Root *root = find_root(pinner, instr->results[k].variable);
        if (root && !root->variable->opaque)
            root->is_refused = true;
    }
}

/* An inner loop may be short, and is then slowed by taking a reference to what it reads. */
static bool reads_element_briefly(const Pinner *pinner, const Pin *pin) {
    return pinner->loop->parent && !pinner->loop->has_loop && link_subscripts(pin->first) > 0 &&
           !pin->is_doubtful && type_has_simple_elements(pin->expected) &&
           !is_fixed_in(pinner->loop->parent, pin->first, 1);
}

/* Otherwise invariant.c serves a loop that only reads a struct, a cell or a global. */
static bool is_worth_pinning(const Pinner *pinner, const Root *root) {
    bool has_member = false, is_reused = !pinner->loop->is_whole_body || pinner->loop->has_loop;
    bool is_brief = !root->variable->opaque;
    FOR_EACH (pin, root->pins) {
        const char *name = root->variable->opaque ? NULL : link_name(pin->first);
        is_brief = is_brief && reads_element_briefly(pinner, pin);
        has_member |= name && name_traits(pinner->program, name);
        is_reused |= pin->access_count > 1;
    }
    /* In a general copy, it may well be a pin that has failed. */
    bool may_fail_again = pinner->loop->copy == COPY_GENERAL && !root->variable->opaque;
    return (root->is_written || has_member || is_brief) && is_reused && !may_fail_again;
}

/* Other code */

static bool is_quiet(const Pinner *pinner, const Instr *instr) {
    const Program *program = pinner->program;
    const Root *root = instr->arg_count > 0 ? find_root(pinner, instr->args[0].variable) : NULL;
    bool is_own = is_pinned_access(pinner, instr);
    if (!is_own && !(root && root->variable->opaque && !root->is_refused && changes_base(instr)))
        return !may_reach_places(program, instr);
    int rest = instr->step_count - (is_own ? link_length(instr) : 0);
    const Pin *pin = find_pin(root, instr);
    return rest == 0 || program->classes.count == 0 ||
           (stores_element(instr, rest) && type_has_simple_elements(pin->expected) &&
            !type_is_scalar(pin->expected) && !pin->is_replaced);
}

static bool runs_no_other_code(const Pinner *pinner) {
    FOR_EACH_TWIN (instr, pinner)
        if (!is_quiet(pinner, instr))
            return false;
    return true;
}

void find_pins(Pinner *pinner) {
    bool has_optional_fields = false;
    FOR_EACH_TWIN (instr, pinner) {
        has_optional_fields |= names_builtin(instr, "isfield");
        note_opaque(pinner, instr);
        if (instr->arg_count > 0 && instr->args[0].variable->name &&
            !instr->args[0].variable->opaque && instr->args[0].value &&
            instr->args[0].value->variable == instr->args[0].variable && is_pinnable(pinner, instr))
            note_access(pinner, instr);
    }
    FOR_EACH_TWIN (instr, pinner)
        refuse_other_uses(pinner, instr);
    FOR_EACH (root, pinner->roots)
        root->is_refused |=
            !is_worth_pinning(pinner, root) || (has_optional_fields && !root->variable->opaque);
    if (pinner->roots.count > 0 && !runs_no_other_code(pinner))
        FOR_EACH (root, pinner->roots)
            root->is_refused |= root->is_exposed;
}
