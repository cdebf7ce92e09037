/* Checks a loop's subscripts once instead of on every pass. In an innermost for loop, a subscript
 * of the form start + stride * pass is in range throughout if it is at both ends. If all such
 * subscripts are, a copy of the loop runs that goes through plain pointers, which the C compiler
 * can vectorise. Otherwise the checked loop runs, and grows the array or fails at the right pass.
 */
#include <math.h>

#include "darray/elementwise.h"
#include "translator/matlab/emit/emitter.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/optimise.h"

enum { MAX_ACCESSES = 64, MAX_SUBSCRIPT_TERMS = 64, MAX_SUBSCRIPTS = 3 };
/* A constant below this, times any count of passes, fits an int64_t. */
enum { MAX_STRIDE = 1024 };

/* Each is a whole number, or a double that is NaN if one of its terms is not a modest whole one. */
typedef struct Affine {
    Code start, stride;
} Affine;

typedef struct Access {
    const Instr *instr;
    Affine subscripts[MAX_SUBSCRIPTS];
} Access;

typedef struct Hoister {
    Emitter *emitter;
    const Loop *loop;
    BlockList blocks;
    int terms_left;
    LIST(Access) accesses;
    NameList tests;
    Table known; /* the tests and pointers so far, by their text */
} Hoister;

static bool is_outside(const Hoister *hoister, const Value *value) {
    return value->def && !loop_contains(hoister->loop, value->def->block);
}

static bool is_assigned(const Hoister *hoister, const Variable *variable) {
    FOR_EACH (block, hoister->blocks)
        FOR_EACH_INSTR (instr, block)
            for (int k = 0; k < instr->result_count; k++)
                if (instr->results[k].variable == variable)
                    return true;
    return false;
}

/* Before the loop it is read as NaN if it is not there, which fails the tests. */
static bool can_read_early(const Instr *read) {
    if (!is_element_access(read) || read->op != OP_INDEX || !is_real_double(arg_type(read, 0)) ||
        read->args[0].variable->opaque || rep_of(read->args[0].value->type) != REP_BOXED)
        return false;
    for (int k = 1; k < read->arg_count; k++)
        if (!arg_type(read, k).is_whole)
            return false;
    return true;
}

static bool is_invariant(Hoister *hoister, const Value *value) {
    if (is_outside(hoister, value))
        return !(value->type.classes & CLASSES_UNDEFINED);
    const Instr *def = value->def;
    if (!def || def->result_count > 1 || !(is_pure_scalar(def) || can_read_early(def)) ||
        rep_of(value->type) == REP_BOXED || hoister->terms_left-- <= 0)
        return false;
    for (int k = 0; k < def->arg_count; k++)
        if (!is_invariant(hoister, def->args[k].value))
            return false;
    return true;
}

static Code exact(Emitter *emitter, Code code) {
    if (code.is_constant && fabs(code.number) < MAX_STRIDE && code.number == floor(code.number))
        return constant(emitter, REP_WHOLE, code.number + 0.0);
    return atom(emitter, REP_DOUBLE, "mm_term(%s)", convert(emitter, code, REP_DOUBLE).text);
}

static Code term(Emitter *emitter, const Value *value) {
    Type type = type_defined(value->type);
    Code code = convert(emitter, value_code(emitter, value), rep_of(type));
    bool is_modest = type.is_whole && type.low >= -WHOLE_COUNTED && type.high <= WHOLE_COUNTED;
    return is_modest && !code.is_constant ? convert(emitter, code, REP_WHOLE)
                                          : exact(emitter, code);
}

static bool is_number(Code code, double number) {
    return code.is_constant && code.number == number;
}

static Code combine(Emitter *emitter, Code left, DaBinaryOp op, Code right) {
    if (left.is_constant && right.is_constant)
        return exact(emitter, constant(emitter, REP_DOUBLE,
                                       op == DA_TIMES  ? left.number * right.number
                                       : op == DA_PLUS ? left.number + right.number
                                                       : left.number - right.number));
    if (op == DA_TIMES && is_number(left, 1))
        return right;
    Rep rep = op != DA_TIMES && left.rep == right.rep ? left.rep : REP_DOUBLE;
    Code code = infix(emitter, rep, convert(emitter, left, rep),
                      op == DA_TIMES  ? "*"
                      : op == DA_PLUS ? "+"
                                      : "-",
                      convert(emitter, right, rep));
    return op == DA_TIMES ? exact(emitter, code) : code;
}

static bool find_affine(Hoister *hoister, const Value *value, Affine *affine);

static bool find_affine_call(Hoister *hoister, const Instr *call, Affine *affine) {
    Emitter *emitter = hoister->emitter;
    const Builtin *builtin = called_builtin(call);
    DaBinaryOp op = (DaBinaryOp)builtin->variant;
    Affine left, right;
    if ((builtin->rule != RULE_BINARY && builtin->rule != RULE_MATRIX) ||
        (op != DA_PLUS && op != DA_MINUS && op != DA_TIMES) ||
        !find_affine(hoister, call->args[0].value, &left) ||
        !find_affine(hoister, call->args[1].value, &right))
        return false;
    /* With one side fixed, no two large terms can cancel and hide a rounding. */
    bool is_left_fixed = is_number(left.stride, 0);
    if (!is_left_fixed && !is_number(right.stride, 0))
        return false;
    affine->start = combine(emitter, left.start, op, right.start);
    if (op == DA_TIMES)
        affine->stride = combine(emitter, is_left_fixed ? right.stride : left.stride, op,
                                 is_left_fixed ? left.start : right.start);
    else
        affine->stride =
            is_left_fixed ? combine(emitter, left.stride, op, right.stride) : left.stride;
    return true;
}

static bool find_affine(Hoister *hoister, const Value *value, Affine *affine) {
    Emitter *emitter = hoister->emitter;
    if (rep_of(value->type) == REP_BOXED || hoister->terms_left-- <= 0)
        return false;
    int terms_left = hoister->terms_left;
    if (is_invariant(hoister, value)) {
        *affine = (Affine){term(emitter, value), constant(emitter, REP_WHOLE, 0)};
        return true;
    }
    hoister->terms_left = terms_left;
    const Instr *def = value->def;
    if (!def->is_typed || def->small || def->form != FORM_REAL ||
        type_class(value->type) != DA_DOUBLE)
        return false;
    if (def->op == OP_RANGE_AT && def->args[4].variable == hoister->loop->pass) {
        *affine = (Affine){term(emitter, def->args[0].value), term(emitter, def->args[1].value)};
        return true;
    }
    if (def->op == OP_COPY)
        return find_affine(hoister, def->args[0].value, affine);
    return def->op == OP_CALL && find_affine_call(hoister, def, affine);
}

static void find_access(Hoister *hoister, const Instr *instr) {
    Access access = {.instr = instr};
    if (value_is_temporary(instr->args[0].value) || instr->args[0].variable->opaque ||
        rep_of(instr->args[0].value->type) != REP_BOXED || hoister->accesses.count == MAX_ACCESSES)
        return;
    for (int k = 0; k < instr->steps[0].count; k++) {
        hoister->terms_left = MAX_SUBSCRIPT_TERMS;
        if (!find_affine(hoister, instr->args[k + 1].value, &access.subscripts[k]))
            return;
    }
    PUSH(hoister->emitter->arena, hoister->accesses, access);
}

static bool is_affine(const Hoister *hoister, const Instr *instr) {
    FOR_EACH (access, hoister->accesses)
        if (access.instr == instr)
            return true;
    return false;
}

/* Whether the array's buffer stays where it is, and if it is written, stays unshared. */
static bool stays_in_place(const Hoister *hoister, const Variable *array) {
    bool is_written = false, is_shared = false;
    FOR_EACH (block, hoister->blocks) {
        FOR_EACH_INSTR (instr, block) {
            for (int k = 0; k < instr->result_count && instr->op != OP_PHI; k++) {
                if (instr->results[k].variable == array && !is_affine(hoister, instr))
                    return false;
                is_written |= instr->results[k].variable == array;
            }
            for (int k = 0; k < instr->arg_count; k++)
                is_shared |= instr->args[k].variable == array &&
                             (!instr->is_typed || (instr->op == OP_COPY && !instr->is_idle));
        }
    }
    return !is_written || !is_shared;
}

static void add_test(Hoister *hoister, const char *test) {
    if (table_get(&hoister->known, test))
        return;
    table_set(hoister->emitter->arena, &hoister->known, test, hoister);
    PUSH(hoister->emitter->arena, hoister->tests, test);
}

static bool is_whole(Affine affine) {
    return affine.start.rep == REP_WHOLE && affine.stride.is_constant;
}

/* The window of an array of another class has no elements, so its class needs no test. */
static void add_span_tests(Hoister *hoister, const Access *access, const char *count) {
    Emitter *emitter = hoister->emitter;
    const Instr *instr = access->instr;
    const char *array = slot_of(emitter, instr->args[0].variable),
               *window = window_of(emitter, instr);
    Type type = instr->op == OP_STORE ? typed_result(instr) : arg_type(instr, 0);
    if (!window)
        add_test(hoister,
                 format(emitter, "mm_is_real(%s, %s)", array, class_constant(type_class(type))));
    for (int k = 0; k < instr->steps[0].count; k++)
        add_test(hoister,
                 format(emitter, "%s(%s, %s, %s, %s%s, %d, %d))",
                        is_whole(access->subscripts[k]) ? "mm_spans" : "mm_spans_real",
                        access->subscripts[k].start.text, access->subscripts[k].stride.text, count,
                        window ? "mm_window_end(&" : "mm_end(", window ? window : array, k,
                        instr->steps[0].count));
}

static void add_tests(Hoister *hoister, const char *count) {
    Emitter *emitter = hoister->emitter;
    FOR_EACH (access, hoister->accesses)
        add_span_tests(hoister, &access, count);
    FOR_EACH (access, hoister->accesses) {
        const char *array = slot_of(emitter, access.instr->args[0].variable),
                   *window = window_of(emitter, access.instr);
        if (access.instr->op == OP_STORE)
            add_test(hoister, window ? format(emitter, "mm_make_window_writable(&%s, &%s, %s)",
                                              window, array, count)
                                     : format(emitter, "mm_make_writable(&%s, %s)", array, count));
    }
}

/* Declares a constant unless an equal one is there, and returns its name. */
static const char *declare(Hoister *hoister, const char *c_type, const char *prefix,
                           const char *value) {
    Emitter *emitter = hoister->emitter;
    char *name = table_get(&hoister->known, value);
    if (!name) {
        name = arena_format(emitter->arena, "%s%zu", prefix,
                            hoister->known.count - (size_t)hoister->tests.count + 1);
        table_set(emitter->arena, &hoister->known, value, name);
        write_line(&emitter->body, "%s%s = %s;", c_type, name, value);
    }
    return name;
}

static void add_pointer(Hoister *hoister, const Access *access, const char *pass) {
    Emitter *emitter = hoister->emitter;
    const Instr *instr = access->instr;
    const char *array = slot_of(emitter, instr->args[0].variable);
    const char *starts[MAX_SUBSCRIPTS] = {"1", "1", "1"},
               *strides[MAX_SUBSCRIPTS] = {"0", "0", "0"};
    bool moves_down_a_column = access->subscripts[0].stride.is_constant;
    for (int k = 0; k < instr->steps[0].count; k++) {
        starts[k] = access->subscripts[k].start.text;
        strides[k] = access->subscripts[k].stride.text;
        moves_down_a_column &= k == 0 || is_number(access->subscripts[k].stride, 0);
    }
    Type type = instr->op == OP_STORE ? typed_result(instr) : arg_type(instr, 0);
    const char *c_type = rep_c_type((Rep)type_class(type));
    const char *window = window_of(emitter, instr);
    const char *origin = window ? format(emitter, "%s.data + mm_window_offset(&%s", window, window)
                                : format(emitter, "%s->data + mm_offset(%s", array, array);
    bool is_fixed = moves_down_a_column && is_number(access->subscripts[0].stride, 0);
    const char *pointer = declare(
        hoister, format(emitter, "%s *", c_type), "at",
        format(emitter, "(%s *)%s, %s, %s, %s)", c_type, origin, starts[0], starts[1], starts[2]));
    const char *index = pass;
    if (!moves_down_a_column)
        index = format(emitter, "%s * %s", pass,
                       declare(hoister, "int64_t ", "stride",
                               format(emitter, "mm_stride(%s, %s, %s, %s)", array, strides[0],
                                      strides[1], strides[2])));
    else if (is_fixed)
        index = "0";
    else if (!is_number(access->subscripts[0].stride, 1))
        index = format(emitter, "%s * %.0f", pass, access->subscripts[0].stride.number);
    const char *element = format(emitter, "%s[%s]", pointer, index);
    /* The C compiler cannot know that no store to another array changes it. */
    if (is_fixed && !is_assigned(hoister, instr->args[0].variable))
        element = declare(hoister, format(emitter, "%s ", c_type), "fixed", element);
    PUSH(emitter->arena, emitter->hoisted, ((HoistedAccess){instr, element}));
}

static void find_accesses(Hoister *hoister) {
    hoister->emitter->expanding = hoister->loop;
    FOR_EACH (block, hoister->blocks)
        FOR_EACH_INSTR (instr, block)
            if (is_element_access(instr))
                find_access(hoister, instr);
    hoister->emitter->expanding = NULL;

    Access *kept = NEW_ARRAY(hoister->emitter->arena, Access, hoister->accesses.count);
    int count = 0;
    FOR_EACH (access, hoister->accesses)
        if (stays_in_place(hoister, access.instr->args[0].variable))
            kept[count++] = access;
    hoister->accesses.items = kept;
    hoister->accesses.count = count;
}

/* The value of the loop's count, which its last test reads; NULL if no pass is followed by another.
 */
static const Value *find_count(const Hoister *hoister) {
    FOR_EACH (block, hoister->blocks)
        FOR_EACH_INSTR (instr, block)
            if (instr->op == OP_BELOW && instr->args[1].variable == hoister->loop->count)
                return instr->args[1].value;
    return NULL;
}

void emit_unchecked_loop(Emitter *emitter, int header) {
    BlockList blocks = loop_blocks(emitter->spec->body.blocks, header);
    Loop *loop = blocks.items[0]->loop;
    if (!loop->pass || loop->has_loop || loop->has_try || loop->copy == COPY_GENERAL)
        return;
    Hoister hoister = {.emitter = emitter, .loop = loop, .blocks = blocks};
    const Value *count = find_count(&hoister);
    if (count)
        find_accesses(&hoister);
    if (hoister.accesses.count == 0)
        return;
    loop->is_hoisted = true;
    add_tests(&hoister, value_code(emitter, count).text);

    flush_line(emitter);
    move_to(emitter, loop->position);
    const char *separator = format(emitter, " &&\n%*s", 4 * (emitter->body.indent + 1), "");
    open_braces(emitter, format(emitter, "if (mm_likely(%s))",
                                join_texts(emitter->arena, hoister.tests, separator)));
    FOR_EACH (access, hoister.accesses)
        add_pointer(&hoister, &access, variable_name(emitter, loop->pass, REP_WHOLE));
    emitter->unchecked = loop;
    emit_loop(emitter, header, NULL);
    emitter->unchecked = NULL;
    emitter->hoisted.count = 0;
    close_braces(emitter);
}
