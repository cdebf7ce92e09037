/* Reading and writing a small block, of a small array or of a boxed one. Subscripts that inference
 * has not proved are tested together. If a test fails, general code grows the array or raises the
 * error, so both tiers word it alike. */
#include <math.h>

#include "translator/matlab/emit/small.h"
#include "translator/matlab/infer/rules.h"

enum { MAX_SUBSCRIPTS = 3 };

typedef struct Selection {
    Emitter *emitter;
    const Instr *instr;
    Code array;
    const char *window; /* of a boxed one, or NULL */
    DaClass cls;
    int extents[MAX_SUBSCRIPTS];
    Code places[MAX_SUBSCRIPTS][DA_SMALL_NUMEL]; /* from 1 */
    NameList tests;
} Selection;

static bool is_boxed(const Selection *selection) {
    return selection->array.rep == REP_BOXED;
}

static const char *extent_text(const Selection *selection, int position) {
    int count = selection->instr->steps[0].count;
    if (selection->window)
        return format(selection->emitter, "mm_window_end(&%s, %d, %d)", selection->window, position,
                      count);
    if (is_boxed(selection))
        return format(selection->emitter, "mm_end(%s, %d, %d)", selection->array.text, position,
                      count);
    return format(selection->emitter, "%.0f",
                  extent_type(arg_type(selection->instr, 0), position, count).low);
}

static void find_places(Selection *selection, int position) {
    Emitter *emitter = selection->emitter;
    const Instr *instr = selection->instr;
    const Value *subscript = instr->args[position + 1].value;
    Type type = arg_type(instr, position + 1);
    Operand operand = {0};
    for (int k = 0; k < selection->extents[position]; k++) {
        Code *place = &selection->places[position][k];
        double number = k + 1;
        if (is_colon(type) || find_constant_element(subscript, k, &number)) {
            bool is_valid = number >= 1 && number < WHOLE_MODEST && number == floor(number);
            *place = constant(emitter, REP_WHOLE, is_valid ? number : 0);
        } else if (type.is_whole) {
            *place = bind(emitter,
                          convert(emitter, scalar_arg(emitter, instr, position + 1), REP_WHOLE));
        } else {
            operand = k == 0 ? operand_of(emitter, instr, position + 1) : operand;
            const char *real = element_at(emitter, operand, k).text;
            PUSH(emitter->arena, selection->tests, format(emitter, "mm_is_integer(%s)", real));
            *place = bind(emitter, atom(emitter, REP_WHOLE, "mm_place_of(%s)", real));
        }
    }
}

static void add_tests(Selection *selection, int position) {
    Emitter *emitter = selection->emitter;
    const char *extent = extent_text(selection, position);
    if (is_colon(arg_type(selection->instr, position + 1))) {
        PUSH(emitter->arena, selection->tests,
             format(emitter, "%s == %d", extent, selection->extents[position]));
        return;
    }
    for (int k = 0; k < selection->extents[position]; k++)
        PUSH(emitter->arena, selection->tests,
             format(emitter, "mm_is_place(%s, %s)", selection->places[position][k].text, extent));
}

static void select_block(Selection *selection) {
    Emitter *emitter = selection->emitter;
    const Instr *instr = selection->instr;
    selection->window = is_boxed(selection) ? window_of(emitter, instr) : NULL;
    if (is_boxed(selection) && !selection->window)
        PUSH(emitter->arena, selection->tests,
             format(emitter, "mm_is_real(%s, %s)", selection->array.text,
                    class_constant(selection->cls)));
    if (is_boxed(selection) && instr->op == OP_STORE)
        PUSH(emitter->arena, selection->tests,
             selection->window ? format(emitter, "%s.is_writable", selection->window)
                               : format(emitter, "da_is_writable(%s)", selection->array.text));
    for (int k = 0; k < MAX_SUBSCRIPTS; k++) {
        selection->extents[k] = 1;
        selection->places[k][0] = constant(emitter, REP_WHOLE, 1);
        if (k >= instr->steps[0].count)
            continue;
        selection->extents[k] = block_extent(instr, k);
        find_places(selection, k);
        if (is_boxed(selection) || !is_proved_inside(instr, k))
            add_tests(selection, k);
    }
}

static int size_of(const Selection *selection) {
    return selection->extents[0] * selection->extents[1] * selection->extents[2];
}

/* Element `index` of the block, as a C variable. */
static Code selected_element(const Selection *selection, int index) {
    Emitter *emitter = selection->emitter;
    const int *extents = selection->extents;
    const char *array = selection->array.text;
    Code i = selection->places[0][index % extents[0]];
    Code j = selection->places[1][index / extents[0] % extents[1]];
    Code k = selection->places[2][index / extents[0] / extents[1]];
    if (selection->window)
        return atom(emitter, REP_DOUBLE, "((%s *)%s.data)[mm_window_offset(&%s, %s, %s, %s)]",
                    element_type(selection->cls), selection->window, selection->window, i.text,
                    j.text, k.text);
    if (is_boxed(selection))
        return atom(emitter, REP_DOUBLE, "((%s *)%s->data)[mm_offset(%s, %s, %s, %s)]",
                    element_type(selection->cls), array, array, i.text, j.text, k.text);
    Type type = arg_type(selection->instr, 0);
    double offset = i.number - 1 + (j.number - 1) * type.rows;
    if (i.is_constant && j.is_constant) /* one that is outside fails its test */
        return atom(emitter, REP_DOUBLE, "%s.at[%.0f]", array,
                    offset >= 0 && offset < type.rows * type.cols ? offset : 0);
    if (selection->instr->steps[0].count == 1)
        return atom(emitter, REP_DOUBLE, "%s.at[%s - 1]", array, i.text);
    return atom(emitter, REP_DOUBLE, "%s.at[%s - 1 + (%s - 1) * %d]", array, i.text, j.text,
                type.rows);
}

static const char *condition_text(const Selection *selection) {
    return format(selection->emitter, "mm_likely(%s)",
                  join_texts(selection->emitter->arena, selection->tests, " && "));
}

void emit_block_read(Emitter *emitter, const Instr *instr) {
    Selection selection = {.emitter = emitter,
                           .instr = instr,
                           .array = value_code(emitter, instr->args[0].value),
                           .cls = type_class(arg_type(instr, 0))};
    if (instr->args[0].value->is_folded)
        selection.array = bind(emitter, selection.array);
    select_block(&selection);
    if (selection.tests.count > 0)
        put(emitter, "if (!%s) { frame.line = %s; mm_fail_type(%s, %s); }",
            condition_text(&selection), line_text(emitter, instr),
            general_code(emitter, instr).text, class_constant(selection.cls));
    Code elements[DA_SMALL_NUMEL] = {0};
    for (int k = 0; k < size_of(&selection); k++)
        elements[k] = selected_element(&selection, k);
    define(emitter, instr, 0, gathered(emitter, instr->results[0].value->type, elements));
}

/* The array that a store changes, with its old value in it. */
static Code written_array(Emitter *emitter, const Instr *instr) {
    const Value *base = instr->args[0].value, *result = instr->results[0].value;
    if (!result->type.is_small)
        return atom(emitter, REP_BOXED, "%s", boxed_base(emitter, instr));
    if (!base->type.is_small)
        assign(emitter, result, value_code(emitter, base));
    return value_code(emitter, result);
}

void emit_block_write(Emitter *emitter, const Instr *instr) {
    int last = instr->arg_count - 1;
    Operand value = operand_of(emitter, instr, last);
    if (instr->args[last].variable == instr->args[0].variable)
        value.code = bind(emitter, value.code);
    Selection selection = {.emitter = emitter,
                           .instr = instr,
                           .array = written_array(emitter, instr),
                           .cls = DA_DOUBLE};
    select_block(&selection);
    if (selection.tests.count > 0)
        put(emitter, "if (%s) {", condition_text(&selection));
    for (int k = 0; k < size_of(&selection); k++)
        put(emitter, "%s = %s;", selected_element(&selection, k).text,
            element_at(emitter, value, k).text);
    if (selection.tests.count == 0)
        return;
    put(emitter, "} else { frame.line = %s;", line_text(emitter, instr));
    emit_general(emitter, instr);
    look_again(emitter, instr);
    emitter->drained_at = NULL;
    put(emitter, is_boxed(&selection) ? "}" : "mm_unreachable(); }");
}
