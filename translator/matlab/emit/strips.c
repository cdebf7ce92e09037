/* A loop over strips, what takes its elements, and the general code for when it declines. */
#include "translator/matlab/emit/strips.h"

#include "translator/matlab/optimise/fuse.h"

static void put_line(Emitter *emitter, const char *text) {
    put(emitter, "%s", text);
    flush_line(emitter);
}

/* Declares the operands and `count`, and opens the braces of the case that the loop can do. */
static void open_case(StripWriter *writer, const Strips *strips, const char *size) {
    Emitter *emitter = writer->emitter;
    FOR_EACH (declaration, writer->declarations)
        put_line(emitter, declaration);
    put(emitter, "int64_t count = mm_count_of(%s)%s;", size,
        writer->loop.may_fail ? ", declines = 0" : "");
    if (strips->longest > 0)
        require(writer, "count <= %d", strips->longest);
    open_braces(emitter, format(emitter, "if (mm_likely(%s))",
                                join_texts(emitter->arena, writer->tests, " && ")));
    FOR_EACH (spreading, writer->spreadings)
        put(emitter, "%s", spreading);
}

static void put_loop(StripWriter *writer, const char *heading, const char *statement) {
    Emitter *emitter = writer->emitter;
    open_braces(emitter, heading);
    FOR_EACH (line, writer->loop.lines)
        put(emitter, "%s", line);
    put(emitter, "%s", statement);
    close_braces(emitter);
}

static const char *const in_order = "for (int64_t i = 0; i < count; i++)";

/* What follows runs only if the loop has succeeded, and `condition`, which may be NULL, holds. */
static bool open_success(StripWriter *writer, const char *condition) {
    Emitter *emitter = writer->emitter;
    if (writer->loop.may_fail)
        condition = condition ? format(emitter, "!declines && %s", condition) : "!declines";
    if (condition)
        open_braces(emitter, format(emitter, "if (mm_likely(%s))", condition));
    return condition != NULL;
}

static void close_case(Emitter *emitter, bool has_success) {
    put(emitter, "break;");
    if (has_success)
        close_braces(emitter);
    close_braces(emitter);
}

/* Values */

/* The old value's buffer may be taken if each element is read only where it is then written. */
static const char *old_value(StripWriter *writer, const Value *result) {
    if (value_is_temporary(result) || rep_of(result->type) != REP_BOXED || writer->loop.may_fail)
        return "NULL";
    FOR_EACH (reading, writer->readings)
        if (reading.variable == result->variable && reading.strip->kind != STRIP_WHOLE)
            return "NULL";
    return slot_of(writer->emitter, result->variable);
}

static void emit_value(StripWriter *writer, const Strips *strips) {
    Emitter *emitter = writer->emitter;
    Term value = strip_term(writer, strips->value);
    DaClass cls = strips->value->cls;
    open_case(writer, strips, value.size);
    put(emitter, "DArray *made = mm_strip_value(%s, %s, %s);",
        old_value(writer, strips->last->results[0].value), class_constant(cls), value.size);
    put(emitter, "%s *y = made->data;", element_type(cls));
    put_loop(writer, "MM_EACH", format(emitter, "y[i] = %s;", value.code.text));
    bool has_success = open_success(writer, NULL);
    const Value *result = strips->last->results[0].value;
    if (!value_is_temporary(result) && rep_of(result->type) == REP_BOXED)
        put(emitter, "if (made != %s)", slot_of(emitter, result->variable));
    define(emitter, strips->last, 0, atom(emitter, REP_BOXED, "made"));
    close_case(emitter, has_success);
}

/* Stores */

/* It comes first, since it may replace the array that the operands are strips of. */
static const char *declare_target(StripWriter *writer, const Instr *store, DaClass cls) {
    add_declaration(writer, "MMWindow target = mm_target(&frame, &%s, %s);",
                    boxed_base(writer->emitter, store), class_constant(cls));
    return "target";
}

static void require_fit(StripWriter *writer, const Strips *strips, Term value, const char *size) {
    Emitter *emitter = writer->emitter;
    if (!value.size)
        return;
    const char *fits = format(emitter, "mm_count_of(%s) == mm_count_of(%s)", value.size, size);
    if (strips->last->steps[0].count > 1)
        fits = format(emitter, "%s && mm_is_thin(%s)", fits, value.size);
    if (strips->value->is_loose)
        require(writer, "(mm_is_one(%s) || (%s))", value.size, fits);
    else
        require(writer, "%s", fits);
}

/* The test that the elements can go straight into the target; NULL if they always can. */
static const char *apart_test(StripWriter *writer, const Strips *strips, const char *target) {
    Emitter *emitter = writer->emitter;
    NameList tests = {0};
    if (writer->loop.may_fail)
        return "false";
    FOR_EACH (reading, writer->readings)
        if (reading.variable == strips->last->args[0].variable)
            PUSH(emitter->arena, tests,
                 format(emitter, "mm_is_apart(%s, %s, sizeof *y, count)", reading.name, target));
    return tests.count > 0 ? join_texts(emitter->arena, tests, " && ") : NULL;
}

static void emit_slice_store(StripWriter *writer, const Strips *strips) {
    Emitter *emitter = writer->emitter;
    const Strip *slice = strips->other;
    const char *target =
        declare_line(writer, slice, declare_target(writer, strips->last, slice->cls));
    const char *size = format(emitter, "%s.size", target);
    Term value = strip_term(writer, strips->value);
    require_fit(writer, strips, value, size);
    open_case(writer, strips, size);
    const char *apart = apart_test(writer, strips, target), *type = element_type(slice->cls);
    const char *place = has_unit_step(slice) ? "i" : "i * step";
    put(emitter, "%s *y = %s.data; int64_t step = %s.step;", type, target, target);
    if (apart)
        put(emitter, "if (!(%s)) { y = mm_strip_room(count, sizeof *y); step = 1; }", apart);
    put_loop(writer, "MM_EACH",
             format(emitter, "y[%s] = %s;", place, to_class(emitter, value.code, slice->cls).text));
    bool has_success = open_success(writer, NULL);
    if (apart)
        put(emitter, "if (y != %s.data) mm_put_strip(%s, y, sizeof *y, count);", target, target);
    close_case(emitter, has_success);
}

/* Values and places are all found before the first is written. */
static void emit_scatter(StripWriter *writer, const Strips *strips) {
    Emitter *emitter = writer->emitter;
    const Strip *pick = strips->other;
    const char *target =
        declare_line(writer, pick, declare_target(writer, strips->last, pick->cls));
    Term index = picked_index(writer, pick, target), value = strip_term(writer, strips->value);
    require_fit(writer, strips, value, index.size);
    open_case(writer, strips, index.size);
    const char *type = element_type(pick->cls);
    put(emitter, "struct { int64_t index; %s value; } *y = mm_strip_room(count, sizeof *y);", type);
    put_loop(writer, in_order,
             format(emitter, "y[i].index = %s; y[i].value = %s;", index.code.text,
                    to_class(emitter, value.code, pick->cls).text));
    bool has_success = open_success(writer, NULL);
    put(emitter, "%s ((%s *)%s.data)[y[i].index * %s.step] = y[i].value;", in_order, type, target,
        target);
    close_case(emitter, has_success);
}

static void emit_masked(StripWriter *writer, const Strips *strips) {
    Emitter *emitter = writer->emitter;
    const char *target = declare_target(writer, strips->last, DA_DOUBLE);
    Term mask = strip_term(writer, strips->other), value = strip_term(writer, strips->value);
    require(writer, "mm_count_of(%s) == %s.numel", mask.size, target);
    bool is_direct = !writer->loop.may_fail;
    FOR_EACH (reading, writer->readings)
        is_direct &= reading.variable != strips->last->args[0].variable ||
                     reading.strip->kind == STRIP_WHOLE;
    open_case(writer, strips, mask.size);
    put(emitter, "double *old = %s.data, *y = %s;", target,
        is_direct ? "old" : "mm_strip_room(count, sizeof *y)");
    put_loop(writer, "MM_EACH",
             format(emitter, "double kept = old[i]; y[i] = (%s) ? %s : kept;", mask.code.text,
                    convert(emitter, value.code, REP_DOUBLE).text));
    bool has_success = open_success(writer, NULL);
    if (!is_direct)
        put(emitter, "__builtin_memcpy(old, y, count * sizeof *y);");
    close_case(emitter, has_success);
}

/* Reductions */

static void define_scalar(Emitter *emitter, const Strips *strips, int index, Code code) {
    const Value *result = strips->last->results[index].value;
    if (result->use_count == 0 && (index > 0 || value_is_temporary(result)))
        return;
    if (rep_of(result->type) != REP_BOXED) {
        define(emitter, strips->last, index, code);
        return;
    }
    const char *box =
        slot_of(emitter, strips->boxes[index] ? strips->boxes[index] : result->variable);
    put(emitter, "mm_reset_scalar(&%s, %s, %s);", box, class_constant(rep_class(code.rep)),
        code.text);
    if (strips->boxes[index])
        assign(emitter, result, atom(emitter, REP_BOXED, "%s", box));
}

/* How a reduction is done: `step` has one %s for the element, which is `e` if it is named. */
typedef struct Fold {
    const char *start, *step;
    Rep rep;
    const char *result;
    const char *success; /* or NULL */
} Fold;

/* The loop cannot stop early if a later element may be an error. */
static const char *search_step(StripWriter *writer, const char *found) {
    return format(writer->emitter,
                  writer->loop.may_fail ? "if (%s && !place) place = i + 1;"
                                        : "if (%s) { place = i + 1; break; }",
                  found);
}

static Fold extreme_fold(Emitter *emitter, const Strips *strips, const char *x) {
    bool is_max = strips->end == STRIPS_MAX;
    const char *wins = format(emitter, "%s %s best", x, is_max ? ">" : "<");
    /* An infinite result cannot be told from nothing but NaN. */
    return (Fold){
        format(emitter, "double best = %sINFINITY; int64_t place = 0;", is_max ? "-" : ""),
        format(emitter, "place = %s ? i + 1 : place; best = %s ? %s : best;", wins, wins, x),
        REP_DOUBLE, "best", is_max ? "best > -INFINITY" : "best < INFINITY"};
}

static Fold single_fold(StripWriter *writer, const Strips *strips, Code element) {
    Emitter *emitter = writer->emitter;
    const char *x = element.text, *searching = "int64_t place = 0;";
    const char *sum = strips->value->cls == DA_DOUBLE ? "double total = 0;" : "int64_t total = 0;";
    switch (strips->end) {
    case STRIPS_SUM:
    case STRIPS_MEAN:
        return (Fold){sum, format(emitter, "total += %s;", x), REP_DOUBLE,
                      strips->end == STRIPS_SUM ? "(double)total" : "(double)total / (double)count",
                      NULL};
    case STRIPS_PROD:
        return (Fold){"double total = 1;", format(emitter, "total *= %s;", x), REP_DOUBLE, "total",
                      NULL};
    case STRIPS_NORM:
        return (Fold){"double *y = mm_strip_room(count, sizeof *y);",
                      format(emitter, "y[i] = %s;", x), REP_DOUBLE, "da_two_norm(y, count)", NULL};
    case STRIPS_NNZ:
        return (Fold){"int64_t total = 0;", format(emitter, "total += %s != 0;", x), REP_WHOLE,
                      "total", NULL};
    case STRIPS_ANY: /* which passes over NaN */
        return (Fold){searching,
                      search_step(writer, format(emitter, "(%s != 0 && %s == %s)", x, x, x)),
                      REP_BOOL, "(place > 0)", NULL};
    case STRIPS_ALL:
        return (Fold){searching, search_step(writer, format(emitter, "%s == 0", x)), REP_BOOL,
                      "(place == 0)", NULL};
    case STRIPS_FIND:
        return (Fold){searching, search_step(writer, format(emitter, "%s != 0", x)), REP_WHOLE,
                      "place", NULL};
    default: return extreme_fold(emitter, strips, x);
    }
}

static Fold pair_fold(StripWriter *writer, const Strips *strips, Term a, Term b) {
    Emitter *emitter = writer->emitter;
    if (strips->end == STRIPS_MEMBER)
        return (Fold){
            "int64_t place = 0;",
            search_step(writer, real_binary(emitter, DA_EQ, a.code, b.code, DA_LOGICAL).text),
            REP_BOOL, "(place > 0)", NULL};
    if (strips->end == STRIPS_EQUAL) {
        const char *alike = format(emitter, "mm_is_same_size(%s, %s)", a.size, b.size);
        if (writer->loop.may_fail)
            require(writer, "%s", alike);
        return (Fold){
            format(emitter, "int64_t place = !%s; count = place ? 0 : count;", alike),
            search_step(writer, real_binary(emitter, DA_NE, a.code, b.code, DA_LOGICAL).text),
            REP_BOOL, "(place == 0)", NULL};
    }
    if (strips->end == STRIPS_PRODUCT)
        require(writer, "%s.rows == 1 && %s.cols == 1", a.size, b.size);
    else
        require(writer, "mm_is_thin(%s) && mm_is_thin(%s)", a.size, b.size);
    require(writer, "mm_count_of(%s) == mm_count_of(%s)", a.size, b.size);
    /* A product of two scalars has no sum, so it keeps the sign of a zero. */
    return (Fold){
        "double total = count == 1 ? -0.0 : 0.0;",
        format(emitter, "total += %s;", infix(emitter, REP_DOUBLE, a.code, "*", b.code).text),
        REP_DOUBLE, "total", NULL};
}

static void emit_reduction(StripWriter *writer, const Strips *strips) {
    Emitter *emitter = writer->emitter;
    Term value = strip_term(writer, strips->value), last = value;
    Fold fold;
    if (strips->other) {
        last = strip_term(writer, strips->other);
        fold = pair_fold(writer, strips, value, last);
    } else {
        fold = single_fold(writer, strips, named_element(&writer->loop, value.code));
        if (strips->dim > 0)
            require(writer, "%s.%s == 1", value.size, strips->dim == 1 ? "cols" : "rows");
        else if (strips->end != STRIPS_NNZ)
            require(writer, "mm_is_thin(%s)", value.size);
    }
    open_case(writer, strips, last.size);
    put(emitter, "%s", fold.start);
    put_loop(writer, strips->end == STRIPS_NORM ? "MM_EACH" : in_order, fold.step);
    bool has_success = open_success(writer, fold.success);
    if (strips->end == STRIPS_FIND) {
        open_braces(emitter, "if (!place)");
        define(emitter, strips->last, 0, atom(emitter, REP_BOXED, "mm_nowhere(%s)", value.size));
        put(emitter, "break;");
        close_braces(emitter);
    }
    define_scalar(emitter, strips, 0, atom(emitter, fold.rep, "%s", fold.result));
    if (strips->last->result_count > 1)
        define_scalar(emitter, strips, 1, atom(emitter, REP_WHOLE, "place"));
    close_case(emitter, has_success);
}

/* Rows and columns of sparse matrices */

static const char *sparse_line_text(Emitter *emitter, const Strips *strips) {
    const Instr *read = strips->members.items[0];
    return format(emitter, "%s, %d, %s", boxed_arg(emitter, read, 0), strips->dim,
                  bound_text(emitter, read, 2 - strips->dim));
}

static void emit_line_product(Emitter *emitter, const Strips *strips) {
    put(emitter, "double product;");
    open_braces(emitter,
                format(emitter, "if (mm_line_product(%s, %s, &product))",
                       sparse_line_text(emitter, strips), boxed_arg(emitter, strips->last, 1)));
    define_scalar(emitter, strips, 0, atom(emitter, REP_DOUBLE, "product"));
    close_case(emitter, false);
}

static void emit_entries(Emitter *emitter, const Strips *strips) {
    const Instr *find = strips->last;
    put(emitter, "DArray *entries[%d];", find->nargout);
    open_braces(emitter, format(emitter, "if (mm_line_entries(%s, %d, entries))",
                                sparse_line_text(emitter, strips), find->nargout));
    for (int k = 0; k < find->result_count; k++)
        if (find->results[k].value->use_count > 0 || find->result_count == 1)
            define(emitter, find, k, atom(emitter, REP_BOXED, "entries[%d]", k));
    close_case(emitter, false);
}

static void emit_declined(Emitter *emitter, const Instr *instr) {
    bool is_folded = instr->result_count == 1 && instr->results[0].value->is_folded;
    if (instr->fusion && instr == instr->fusion->last)
        emit_formula(emitter, instr->fusion);
    else if (!instr->fusion && !is_folded)
        emit_general(emitter, instr);
}

void emit_strips(Emitter *emitter, const Strips *strips) {
    StripWriter writer = {.emitter = emitter, .loop = {.emitter = emitter}};
    const char *frame_line = emitter->frame_line;
    open_braces(emitter, "do");
    if (strips->end == STRIPS_VALUE)
        emit_value(&writer, strips);
    else if (strips->end == STRIPS_STORE)
        (strips->other->kind == STRIP_PICK ? emit_scatter : emit_slice_store)(&writer, strips);
    else if (strips->end == STRIPS_MASKED)
        emit_masked(&writer, strips);
    else if (strips->end == STRIPS_ENTRIES)
        emit_entries(emitter, strips);
    else if (strips->end == STRIPS_LINE_PRODUCT)
        emit_line_product(emitter, strips);
    else
        emit_reduction(&writer, strips);
    FOR_EACH (member, strips->members)
        emit_declined(emitter, member);
    emit_declined(emitter, strips->last);
    FOR_EACH (member, strips->members)
        look_again(emitter, member);
    look_again(emitter, strips->last);
    close_once(emitter);
    emitter->frame_line = frame_line;
    emitter->drained_at = NULL;
}
