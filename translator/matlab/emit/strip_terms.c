/* The expression of a loop over strips: its operands, the tests of their sizes, and one element. */
#include <string.h>

#include "translator/matlab/emit/strips.h"
#include "translator/matlab/infer/rules.h"

void add_declaration(StripWriter *writer, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    PUSH(writer->emitter->arena, writer->declarations,
         arena_vformat(writer->emitter->arena, pattern, args));
    va_end(args);
}

void require(StripWriter *writer, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    const char *test = arena_vformat(writer->emitter->arena, pattern, args);
    va_end(args);
    FOR_EACH (known, writer->tests)
        if (strcmp(known, test) == 0)
            return;
    PUSH(writer->emitter->arena, writer->tests, test);
}

static const char *new_name(StripWriter *writer, const char *prefix) {
    return format(writer->emitter, "%s%d", prefix, ++writer->name_count);
}

/* Operands */

const char *bound_text(Emitter *emitter, const Instr *instr, int index) {
    Type type = arg_type(instr, index);
    if (type.is_whole)
        return convert(emitter, scalar_arg(emitter, instr, index), REP_WHOLE).text;
    return type_is_simple_scalar(type)
               ? format(emitter, "mm_bound(%s)", double_arg(emitter, instr, index))
               : format(emitter, "mm_bound_in(%s)", boxed_arg(emitter, instr, index));
}

static const char *steps_text(Emitter *emitter, const Instr *range) {
    if (!range)
        return "MM_COLON";
    return format(emitter, "mm_steps(%s, %s, %s)", bound_text(emitter, range, 0),
                  range->arg_count == 3 ? bound_text(emitter, range, 1) : "1",
                  bound_text(emitter, range, range->arg_count - 1));
}

static const Value *array_of(const Strip *strip) {
    return strip->instr->args[strip->kind == STRIP_WHOLE ? strip->index : 0].value;
}

/* A small array is held as doubles, whatever its class. */
static DaClass stored_class(const Strip *strip) {
    return array_of(strip)->type.is_small ? DA_DOUBLE : strip->cls;
}

bool has_unit_step(const Strip *selection) {
    if (selection->kind == STRIP_WHOLE)
        return true;
    const Instr *range = selection->kind == STRIP_SLICE ? slice_range(selection) : NULL;
    return selection->index == 0 && (!range || range->arg_count == 2);
}

const char *declare_line(StripWriter *writer, const Strip *selection, const char *window) {
    Emitter *emitter = writer->emitter;
    const Instr *access = selection->instr;
    int count = access->steps[0].count;
    const char *name = new_name(writer, "x"), *places[] = {"1", "1", "1"};
    for (int k = 0; k < count; k++)
        if (k != selection->index)
            places[k] = bound_text(emitter, access, k + 1);
    if (selection->kind == STRIP_PICK && count == 1)
        add_declaration(writer, "MMStrip %s = mm_whole_strip(%s);", name, window);
    else
        add_declaration(
            writer, "MMStrip %s = mm_slice(%s, sizeof(%s), %d, %d, %s, %s, %s, %s);", name, window,
            element_type(stored_class(selection)), count, selection->index,
            steps_text(emitter, selection->kind == STRIP_SLICE ? slice_range(selection) : NULL),
            places[0], places[1], places[2]);
    require(writer, "%s.size.rows > 0", name);
    return name;
}

static Code loaded(StripWriter *writer, const Strip *strip, const char *name, const char *index) {
    Emitter *emitter = writer->emitter;
    PUSH(emitter->arena, writer->readings, ((Reading){array_of(strip)->variable, strip, name}));
    Code element = atom(
        emitter, (Rep)stored_class(strip), "((%s *)%s.data)[%s]", element_type(stored_class(strip)),
        name, has_unit_step(strip) ? index : format(emitter, "%s * %s.step", index, name));
    return stored_class(strip) == strip->cls
               ? element
               : infix(emitter, REP_BOOL, element, "!=", constant(emitter, REP_DOUBLE, 0));
}

static Term whole_term(StripWriter *writer, const Strip *strip) {
    Emitter *emitter = writer->emitter;
    const Variable *variable = array_of(strip)->variable;
    const char *name = NULL;
    FOR_EACH (reading, writer->readings)
        if (reading.variable == variable && reading.strip->kind == STRIP_WHOLE &&
            reading.strip->cls == strip->cls && reading.strip->is_loose == strip->is_loose)
            name = reading.name;
    if (!name) {
        name = new_name(writer, "x");
        add_declaration(writer, "MMStrip %s = mm_whole_strip(%s);", name,
                        window_text(emitter, strip->instr, strip->index, strip->cls));
        require(writer, "%s.size.rows > 0", name);
        if (strip->is_loose) {
            require(writer, "(count <= MM_LONGEST_SPREAD || !mm_is_one(%s.size))", name);
            const char *spreading =
                format(emitter, "mm_spread_out(&%s, %d, sizeof(%s), count);", name,
                       writer->spreadings.count, element_type(stored_class(strip)));
            PUSH(emitter->arena, writer->spreadings, spreading);
        }
    }
    return (Term){loaded(writer, strip, name, "i"), format(emitter, "%s.size", name)};
}

Term picked_index(StripWriter *writer, const Strip *pick, const char *line) {
    Emitter *emitter = writer->emitter;
    Term places = strip_term(writer, pick->left);
    Code index = named_element(&writer->loop, atom(emitter, REP_WHOLE, "mm_index_in(%s, %s)", line,
                                                   convert(emitter, places.code, REP_DOUBLE).text));
    stop_if(&writer->loop, format(emitter, "%s < 0", index.text));
    const char *size = new_name(writer, "size");
    if (pick->instr->steps[0].count == 1)
        add_declaration(writer, "MMSize %s = mm_picked_size(%s.size, %s);", size, line,
                        places.size);
    else
        add_declaration(writer,
                        pick->index ? "MMSize %s = {1, mm_count_of(%s)};"
                                    : "MMSize %s = {mm_count_of(%s), 1};",
                        size, places.size);
    return (Term){index, size};
}

static Term selection_term(StripWriter *writer, const Strip *strip) {
    const char *line =
        declare_line(writer, strip, window_text(writer->emitter, strip->instr, 0, strip->cls));
    if (strip->kind == STRIP_SLICE)
        return (Term){loaded(writer, strip, line, "i"), format(writer->emitter, "%s.size", line)};
    Term index = picked_index(writer, strip, line);
    return (Term){loaded(writer, strip, line, index.code.text), index.size};
}

static Term range_term(StripWriter *writer, const Instr *range) {
    Emitter *emitter = writer->emitter;
    const char *name = new_name(writer, "steps"), *size = new_name(writer, "size");
    add_declaration(writer, "MMSteps %s = %s;", name, steps_text(emitter, range));
    add_declaration(writer, "MMSize %s = {1, %s.count};", size, name);
    require(writer, "%s.count > 0", name);
    for (int k = 0; k < range->arg_count; k++)
        if (!arg_type(range, k).is_whole)
            require(writer, "mm_is_modest(%s)", double_arg(emitter, range, k));
    return (Term){atom(emitter, REP_DOUBLE, "(double)(%s.first + i * %s.step)", name, name), size};
}

static Term number_term(StripWriter *writer, const Strip *strip) {
    Emitter *emitter = writer->emitter;
    Code code = convert(emitter, scalar_arg(emitter, strip->instr, strip->index), (Rep)strip->cls);
    if (code.is_constant)
        return (Term){code, NULL};
    Code name = atom(emitter, code.rep, "%s", new_name(writer, "k"));
    add_declaration(writer, "%s %s = %s;", rep_c_type(code.rep), name.text, code.text);
    return (Term){name, NULL};
}

/* Operators */

static const char *one_test(Emitter *emitter, const Strip *strip, Term term) {
    return !term.size        ? "true"
           : strip->is_loose ? format(emitter, "mm_is_one(%s)", term.size)
                             : "false";
}

/* A side that is not loose is never spread out. */
static const char *joined_size(StripWriter *writer, const Strip *strip, Term left, Term right) {
    Emitter *emitter = writer->emitter;
    const Builtin *builtin = named_builtin(strip->instr);
    const char *first = one_test(emitter, strip->left, left),
               *second = one_test(emitter, strip->right, right);
    if (builtin->rule == RULE_MATRIX && builtin->variant != DA_TIMES && right.size)
        require(writer, "%s", second);
    if (builtin->rule == RULE_MATRIX && builtin->variant == DA_POWER && left.size)
        require(writer, "%s", first);
    if (!left.size || !right.size)
        return left.size ? left.size : right.size;
    NameList ways = {0};
    if (strip->left->is_loose)
        PUSH(emitter->arena, ways, first);
    if (strip->right->is_loose)
        PUSH(emitter->arena, ways, second);
    if (builtin->rule != RULE_MATRIX)
        PUSH(emitter->arena, ways,
             format(emitter, "mm_is_same_size(%s, %s)", left.size, right.size));
    if (builtin->rule == RULE_MATRIX || strcmp(left.size, right.size) != 0)
        require(writer, ways.count > 1 ? "(%s)" : "%s", join_texts(emitter->arena, ways, " || "));
    if (!strip->is_loose)
        return strip->left->is_loose ? right.size : left.size;
    const char *size = new_name(writer, "size");
    add_declaration(writer, "MMSize %s = %s ? %s : %s;", size, first, right.size, left.size);
    return size;
}

static Term operator_term(StripWriter *writer, const Strip *strip) {
    Term left = strip_term(writer, strip->left);
    if (!strip->right)
        return (Term){unary_element(&writer->loop, strip->instr, left.code, strip->cls), left.size};
    Term right = strip_term(writer, strip->right);
    const char *size = joined_size(writer, strip, left, right);
    return (Term){binary_element(&writer->loop, strip->instr, left.code, right.code, strip->cls),
                  size};
}

Term strip_term(StripWriter *writer, const Strip *strip) {
    switch (strip->kind) {
    case STRIP_NUMBER: return number_term(writer, strip);
    case STRIP_WHOLE: return whole_term(writer, strip);
    case STRIP_RANGE: return range_term(writer, strip->instr);
    case STRIP_OPERATOR: return operator_term(writer, strip);
    case STRIP_TRANSPOSE: {
        Term term = strip_term(writer, strip->left);
        require(writer, "mm_is_thin(%s)", term.size);
        return (Term){term.code, format(writer->emitter, "mm_turned(%s)", term.size)};
    }
    default: return selection_term(writer, strip);
    }
}
