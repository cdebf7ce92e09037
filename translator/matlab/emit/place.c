/* Inline accesses of fields and cells, each with its general form to fall back on; and the tests
 * that choose a method. See runtime/matlab/compiled/places.h. */
#include "translator/matlab/emit/emitter.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/resolve/property.h"

/* Where a walk over an access's steps has got to. */
typedef struct Walk {
    Emitter *emitter;
    const Instr *instr;
    int step, arg;
    const char *route; /* names the way so far; accesses by one route share their sites */
    bool may_reshape;  /* no declaration fixes the form of the place that it has reached */
    bool writes;
} Walk;

static const char *flag(bool value) {
    return value ? "true" : "false";
}

static const char *route_to(Emitter *emitter, const Value *base) {
    const Instr *def = base->def;
    if (base->variable->name)
        return base->variable->name;
    if (!def || !reads_a_place(def))
        return format(emitter, "%d", base->id);
    const char *field = def->step_count > 0 ? def->steps[def->step_count - 1].field : NULL;
    return format(emitter, "%s.%s", route_to(emitter, def->args[0].value), field ? field : "");
}

static Walk start_walk(Emitter *emitter, const Instr *instr) {
    bool writes = instr->op == OP_STORE || (instr->op == OP_PIN && instr->index == PIN_WRITES);
    return (Walk){emitter, instr, 0, 1, route_to(emitter, instr->args[0].value), true, writes};
}

static const char *position_text(Emitter *emitter, const Instr *instr, int index) {
    return arg_type(instr, index).is_whole
               ? scalar_arg(emitter, instr, index).text
               : format(emitter, "mm_position(%s)", double_arg(emitter, instr, index));
}

/* Takes a step of subscripts, as "count, i, j, k". */
static const char *take_subscripts(Walk *walk) {
    Emitter *emitter = walk->emitter;
    int count = walk->instr->steps[walk->step++].count;
    const char *texts[] = {"1", "1", "1"};
    for (int k = 0; k < count; k++, walk->arg++)
        texts[k] = position_text(emitter, walk->instr, walk->arg);
    return format(emitter, "%d, %s, %s, %s", count, texts[0], texts[1], texts[2]);
}

static const char *take_site(Walk *walk) {
    Emitter *emitter = walk->emitter;
    Unit *unit = emitter->unit;
    const char *field = walk->instr->steps[walk->step++].field;
    walk->route = format(emitter, "%s.%s", walk->route, field);
    const char *key = format(emitter, "%s %s %s", emitter->spec->c_name,
                             walk->writes ? "write" : "read", walk->route);
    char *site = table_get(&unit->sites, key);
    if (!site) {
        site = arena_format(&unit->arena, "%s", unique_name(unit, "site", field));
        table_set(&unit->arena, &unit->sites, arena_format(&unit->arena, "%s", key), site);
        write_line(&unit->data, "static MMSite %s = MM_SITE(%s);", site, quote(emitter, field));
    }
    return format(emitter, "&%s", site);
}

const char *reading_site(Emitter *emitter, const Instr *access, int step) {
    Walk walk = start_walk(emitter, access);
    walk.step = step;
    walk.writes = false;
    return take_site(&walk);
}

/* Takes a field's step, as "&site, handles". */
static const char *take_field(Walk *walk) {
    unsigned traits =
        name_traits(walk->emitter->unit->program, walk->instr->steps[walk->step].field);
    walk->may_reshape = !(traits & NAME_IS_CHECKED);
    return format(walk->emitter, "%s, %s", take_site(walk), flag(traits & NAME_OF_HANDLE));
}

/* Takes the first two steps, if they go through a column. */
static const char *take_column(Walk *walk) {
    const char *column = walk->step == 0 ? column_of(walk->emitter, walk->instr) : NULL;
    if (!column)
        return NULL;
    walk->route = format(walk->emitter, "%s.%s", walk->route, walk->instr->steps[1].field);
    walk->step = walk->arg = 2;
    return format(walk->emitter, "mm_column_place(&%s, %s, %s)", column, flag(walk->writes),
                  position_text(walk->emitter, walk->instr, 1));
}

static const char *read_step(Walk *walk, const char *base) {
    Emitter *emitter = walk->emitter;
    const char *in_column = take_column(walk);
    if (in_column)
        return format(emitter, "mm_content(%s)", in_column);
    StepKind kind = walk->instr->steps[walk->step].kind;
    if (kind == STEP_FIELD)
        return format(emitter, "mm_field_of(%s, %s)", base, take_field(walk));
    const char *subscripts = take_subscripts(walk);
    return kind == STEP_BRACE
               ? format(emitter, "mm_cell_at(%s, %s)", base, subscripts)
               : format(emitter, "mm_field_at(%s, %s, %s)", base, take_field(walk), subscripts);
}

Code inline_read(Emitter *emitter, const Instr *instr, Code general) {
    Walk walk = start_walk(emitter, instr);
    const char *value = read_step(&walk, boxed_arg(emitter, instr, 0));
    return atom(emitter, REP_BOXED,
                instr->is_borrowed ? "(%s ?: (frame.line = %s, %s))"
                                   : "(mm_held(%s) ?: (frame.line = %s, %s))",
                value, line_text(emitter, instr), general.text);
}

Code inline_end(Emitter *emitter, const Instr *instr, Code general) {
    Walk walk = start_walk(emitter, instr);
    const char *value = boxed_arg(emitter, instr, 0);
    while (walk.step < instr->step_count)
        value = read_step(&walk, value);
    return atom(emitter, REP_WHOLE, "mm_end_or(%s, %d, %d, %s)", value, instr->index, instr->count,
                general.text);
}

static const char *store_step(Walk *walk, const char *place) {
    Emitter *emitter = walk->emitter;
    const char *in_column = take_column(walk);
    if (in_column)
        return in_column;
    StepKind kind = walk->instr->steps[walk->step].kind;
    if (kind == STEP_FIELD) {
        bool is_last = walk->step + 1 == walk->instr->step_count;
        return format(emitter, "%s(%s, %s)", is_last ? "mm_onto_field" : "mm_into_field", place,
                      take_field(walk));
    }
    const char *subscripts = take_subscripts(walk);
    if (kind == STEP_PAREN)
        return format(emitter, "mm_into_field_at(%s, %s, %s)", place, take_field(walk), subscripts);
    bool may_grow = walk->may_reshape && walk->step == walk->instr->step_count;
    walk->may_reshape = true;
    return format(emitter, "mm_into_cell(%s, %s, %s)", place, flag(may_grow), subscripts);
}

const char *inline_store(Emitter *emitter, const Instr *instr, const char *slot) {
    Walk walk = start_walk(emitter, instr);
    bool is_element = instr->steps[instr->step_count - 1].kind == STEP_PAREN;
    const char *place = format(emitter, "&%s", slot);
    while (walk.step < instr->step_count - is_element)
        place = store_step(&walk, place);
    int last = instr->arg_count - 1;
    Type value = instr->args[last].value->type;
    if (value.is_small)
        return format(emitter, "mm_place_small(%s, %s, %d, %d, MM_ELEMENTS(%s))", place,
                      class_constant(type_class(value)), value.rows, value.cols,
                      value_code(emitter, instr->args[last].value).text);
    if (!type_is_simple_scalar(arg_type(instr, last)))
        return format(emitter, "mm_place_value(%s, %s)", place, boxed_arg(emitter, instr, last));
    const char *args =
        format(emitter, "%s, %s, %s, %s", place, flag(walk.may_reshape),
               class_constant(type_class(arg_type(instr, last))), double_arg(emitter, instr, last));
    return is_element ? format(emitter, "mm_place_element(%s, %s)", args, take_subscripts(&walk))
                      : format(emitter, "mm_place_scalar(%s)", args);
}

/* Those of an early read's first step. They may still be boxed, since the guard comes after. */
static const char *early_subscripts(Emitter *emitter, const Instr *read) {
    const char *texts[] = {"1", "1"};
    for (int k = 1; k <= read->steps[0].count; k++) {
        Type type = read->args[k].value->type;
        texts[k - 1] = rep_of(type) == REP_WHOLE ? scalar_arg(emitter, read, k).text
                       : rep_of(type) == REP_DOUBLE
                           ? format(emitter, "mm_position(%s)", double_arg(emitter, read, k))
                           : format(emitter, "mm_position_in(%s)", boxed_arg(emitter, read, k));
    }
    return format(emitter, "%d, %s, %s, 1", read->steps[0].count, texts[0], texts[1]);
}

void emit_peek(Emitter *emitter, const Instr *instr) {
    const char *value =
        rep_of(instr->args[0].value->type) == REP_BOXED ? boxed_arg(emitter, instr, 0) : "NULL";
    for (int k = 0; k < instr->step_count; k++) {
        const Step *step = &instr->steps[k];
        if (step->kind == STEP_FIELD)
            value = format(emitter, "mm_peek(%s, %s)", value, quote(emitter, step->field));
        else if (step->kind == STEP_BRACE)
            value = format(emitter, "mm_cell_at(%s, %s)", value, early_subscripts(emitter, instr));
        else
            value =
                format(emitter, "mm_peek_at(%s, %s, %s)", value,
                       quote(emitter, instr->steps[++k].field), early_subscripts(emitter, instr));
    }
    put(emitter, "mm_keep(&%s, mm_if_plain(%s));", slot_of(emitter, instr->results[0].variable),
        value);
}

static const char *pinned_place(Emitter *emitter, const Instr *pin) {
    static const char *const uses[] = {"MM_READS", "MM_OWNS", "MM_WRITES"};
    if (rep_of(pin->args[0].value->type) != REP_BOXED)
        return "&mm_no_place";
    const char *root = slot_of(emitter, pin->args[0].variable);
    if (pin->step_count == 0)
        return format(emitter, "&%s", root);
    const char *subscripts = early_subscripts(emitter, pin);
    if (pin->steps[0].kind == STEP_BRACE)
        return format(emitter, "mm_pin_cell(&%s, %s, %s)", root, uses[pin->index], subscripts);
    Walk walk = start_walk(emitter, pin);
    walk.step = pin->step_count - 1;
    return format(emitter, "mm_pin_field(&%s, %s, %s, %s)", root, uses[pin->index],
                  take_field(&walk), subscripts);
}

void emit_pin(Emitter *emitter, const Instr *pin) {
    const Variable *holder = pin->results[0].variable;
    const char *place = pinned_place(emitter, pin);
    for (int k = pin->step_count ? pin->steps[0].count + 1 : 1; k < pin->arg_count; k++)
        place = format(emitter, "mm_pin_apart(%s, p_%s)", place, pin->args[k].variable->name);
    PUSH(emitter->arena, emitter->declarations, format(emitter, "DArray **p_%s;", holder->name));
    put(emitter, "p_%s = %s;", holder->name, place);
}

Code choice_code(Emitter *emitter, const Instr *instr) {
    const char *choice = unique_name(emitter->unit, "choice", instr->function->name);
    write_line(&emitter->unit->data, "static MMChoice %s;", choice);
    const char *object = boxed_arg(emitter, instr, 0);
    const char *test =
        format(emitter, "mm_chooses(%s, &%s, %s, &%s)", object,
               descriptor_name(emitter->unit, instr->function), flag(instr->index), choice);
    for (int k = 1; k < instr->arg_count; k++)
        if (may_be_object(instr, k))
            test = format(emitter, "%s && mm_yields(%s, %s)", test, boxed_arg(emitter, instr, k),
                          object);
    return atom(emitter, REP_BOOL, "(%s)", test);
}

Code fields_test(Emitter *emitter, const Instr *instr) {
    NameList tests = {0};
    const char *base = boxed_arg(emitter, instr, 0);
    for (Walk walk = start_walk(emitter, instr); walk.step < instr->step_count;) {
        walk.route = instr->args[0].variable->name;
        PUSH(emitter->arena, tests, read_step(&walk, base));
    }
    return atom(emitter, REP_BOOL, "(mm_is_real(%s, DA_STRUCT) && %s)", base,
                join_texts(emitter->arena, tests, " && "));
}
