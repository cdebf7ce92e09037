/* Operations on small arrays. Each does the arithmetic of the library's routine in the same order,
 * so both tiers give the same bits. */
#include "translator/matlab/emit/small.h"

#include <string.h>

typedef struct Work {
    Emitter *emitter;
    const Instr *instr;
    Type result;
    Operand a, b; /* the first two arguments, where the form reads them */
} Work;

static Code number(const Work *work, double value) {
    return constant(work->emitter, REP_DOUBLE, value);
}

static Code arithmetic(const Work *work, Code left, const char *op, Code right) {
    return infix(work->emitter, REP_DOUBLE, left, op, right);
}

/* A dimension of 1 is expanded. */
static Code entry(const Work *work, Operand operand, int row, int col) {
    return element_at(work->emitter, operand,
                      row % operand.rows + col % operand.cols * operand.rows);
}

static Code elementwise(const Work *work, int row, int col) {
    Emitter *emitter = work->emitter;
    int op = called_builtin(work->instr)->variant;
    Code left = entry(work, work->a, row, col);
    if (work->instr->arg_count == 1 && op == DA_UMINUS)
        return prefixed(emitter, REP_DOUBLE, "-", left);
    if (work->instr->arg_count == 1)
        return atom(emitter, REP_DOUBLE, "%s(%s)", unary_ops[op].real_function, left.text);
    Code right = entry(work, work->b, row, col);
    if (c_operator((DaBinaryOp)op) && binary_ops[op].kind != BINARY_LOGIC)
        return arithmetic(work, left, c_operator((DaBinaryOp)op), right);
    return atom(emitter, REP_DOUBLE, "%s(%s, %s)", binary_ops[op].real_function, left.text,
                right.text);
}

/* Of `count` elements of each operand, which start at an offset and lie a stride apart. */
static Code inner_product(const Work *work, int count, int a_start, int a_stride, int b_start) {
    Code sum = number(work, 0);
    for (int k = 0; k < count; k++)
        sum =
            arithmetic(work, sum, "+",
                       arithmetic(work, element_at(work->emitter, work->a, a_start + k * a_stride),
                                  "*", element_at(work->emitter, work->b, b_start + k)));
    return sum;
}

static Code cross_product(const Work *work, int index) {
    Emitter *emitter = work->emitter;
    int next = (index + 1) % 3, last = (index + 2) % 3;
    return arithmetic(work,
                      arithmetic(work, element_at(emitter, work->a, next), "*",
                                 element_at(emitter, work->b, last)),
                      "-",
                      arithmetic(work, element_at(emitter, work->a, last), "*",
                                 element_at(emitter, work->b, next)));
}

static Code fold_step(const Work *work, Code total, Code element) {
    switch (work->instr->small) {
    case SMALL_PROD: return arithmetic(work, total, "*", element);
    case SMALL_MIN:
    case SMALL_ALL:
        return atom(work->emitter, REP_DOUBLE, "da_min(%s, %s)", total.text, element.text);
    case SMALL_MAX:
    case SMALL_ANY:
        return atom(work->emitter, REP_DOUBLE, "da_max(%s, %s)", total.text, element.text);
    default: return arithmetic(work, total, "+", element);
    }
}

static Code folded(const Work *work, int count, int start, int stride) {
    SmallForm form = work->instr->small;
    Code total = element_at(work->emitter, work->a, start);
    if (form == SMALL_SUM || form == SMALL_MEAN || form == SMALL_TRACE)
        total = arithmetic(work, number(work, 0), "+", total);
    for (int k = 1; k < count; k++)
        total = fold_step(work, total, element_at(work->emitter, work->a, start + k * stride));
    return form == SMALL_MEAN ? arithmetic(work, total, "/", number(work, count)) : total;
}

static Code vector_norm(const Work *work) {
    int count = work->a.rows * work->a.cols;
    Code first = element_at(work->emitter, work->a, 0);
    Code sum = arithmetic(work, first, "*", first); /* never -0, so it needs no 0 before it */
    for (int k = 1; k < count; k++) {
        Code element = element_at(work->emitter, work->a, k);
        sum = arithmetic(work, sum, "+", arithmetic(work, element, "*", element));
    }
    const char *name = bind(work->emitter, sum).text;
    return atom(work->emitter, REP_DOUBLE,
                "(mm_likely(da_is_safe_square(%s)) ? sqrt(%s) : da_scaled_norm(MM_ELEMENTS(%s), "
                "%d, 2))",
                name, name, work->a.code.text, count);
}

static Code filling(const Work *work, int row, int col) {
    const char *name = called_builtin(work->instr)->name;
    if (strncmp(name, "rand", 4) == 0) /* an initialiser's elements may be computed in any order */
        return bind(work->emitter, atom(work->emitter, REP_DOUBLE, "mm_random_%s()",
                                        name[4] ? "normal" : "uniform"));
    return number(work, strcmp(name, "eye") == 0 ? row == col : strcmp(name, "ones") == 0);
}

static Code range_element(const Work *work, int index) {
    double step = work->instr->arg_count == 3 ? arg_type(work->instr, 1).low : 1;
    return arithmetic(work, work->a.code, "+", number(work, index * step));
}

static Code size_element(const Work *work, int position) {
    Type type = arg_type(work->instr, 0);
    int known = position ? type.cols : type.rows;
    return known != DIM_UNKNOWN ? number(work, known)
                                : atom(work->emitter, REP_DOUBLE, "(double)mm_end(%s, %d, 2)",
                                       boxed_arg(work->emitter, work->instr, 0), position);
}

static Code result_element(const Work *work, int row, int col) {
    Operand a = work->a;
    int index = row + col * work->result.rows;
    switch (work->instr->small) {
    case SMALL_TABLE: return number(work, work->instr->numbers[index]);
    case SMALL_RANGE: return range_element(work, index);
    case SMALL_FILL: return filling(work, row, col);
    case SMALL_SIZE: return size_element(work, col);
    case SMALL_ELEMENTWISE: return elementwise(work, row, col);
    case SMALL_TRANSPOSE: return element_at(work->emitter, a, col + row * a.rows);
    case SMALL_RESHAPE: return element_at(work->emitter, a, index);
    case SMALL_DIAGONAL:
        if (a.rows > 1 && a.cols > 1)
            return entry(work, a, row, row);
        return row == col ? element_at(work->emitter, a, row) : number(work, 0);
    case SMALL_PRODUCT: return inner_product(work, a.cols, row, a.rows, col * a.cols);
    case SMALL_DOT: return inner_product(work, a.rows * a.cols, 0, 1, 0);
    case SMALL_CROSS: return cross_product(work, index);
    case SMALL_NORM: return vector_norm(work);
    case SMALL_CUMSUM: return folded(work, index + 1, 0, 1);
    case SMALL_TRACE: return folded(work, a.rows, 0, a.rows + 1);
    default:
        return reduced_dim(work->instr) == 0 ? folded(work, a.rows, col * a.rows, 1)
                                             : folded(work, a.cols, row, a.rows);
    }
}

static Code computed(const Work *work) {
    Code elements[DA_SMALL_NUMEL];
    for (int k = 0; k < work->result.rows * work->result.cols; k++)
        elements[k] = result_element(work, k % work->result.rows, k / work->result.rows);
    return gathered(work->emitter, work->result, elements);
}

static Code joined(const Work *work) {
    Code elements[DA_SMALL_NUMEL];
    bool is_across = work->instr->index == 1;
    int rows = work->result.rows;
    for (int k = 0, start = 0; k < work->instr->arg_count; k++) {
        Type type = arg_type(work->instr, k);
        Operand part =
            type_is_scalar(type)
                ? (Operand){convert(work->emitter, scalar_arg(work->emitter, work->instr, k),
                                    REP_DOUBLE),
                            1, 1}
                : operand_of(work->emitter, work->instr, k);
        for (int at = 0; at < part.rows * part.cols; at++)
            elements[start + at % part.rows + at / part.rows * rows] =
                element_at(work->emitter, part, at);
        start += is_across ? part.cols * rows : part.rows;
    }
    return gathered(work->emitter, work->result, elements);
}

static Code grown(const Work *work) {
    const Instr *store = work->instr;
    Operand old = arg_type(store, 0).classes ? operand_of(work->emitter, store, 0) : (Operand){0};
    Code elements[DA_SMALL_NUMEL];
    int rows = work->result.rows, place = (int)arg_type(store, 1).low - 1;
    for (int k = 0; k < rows * work->result.cols; k++)
        elements[k] = k % rows < old.rows && k / rows < old.cols
                          ? element_at(work->emitter, old, k % rows + k / rows * old.rows)
                          : number(work, 0);
    if (store->steps[0].count == 2)
        place += ((int)arg_type(store, 2).low - 1) * rows;
    elements[place] = operand_of(work->emitter, store, store->arg_count - 1).code;
    return gathered(work->emitter, work->result, elements);
}

static Operand transposed(const Work *work, Operand operand) {
    Code elements[DA_SMALL_NUMEL];
    for (int k = 0; k < operand.rows * operand.cols; k++)
        elements[k] = entry(work, operand, k / operand.cols, k % operand.cols);
    Type type = type_matrix(DA_DOUBLE, operand.cols, operand.rows);
    return (Operand){bind(work->emitter, gathered(work->emitter, type, elements)), type.rows,
                     type.cols};
}

static Operand identity(const Work *work, int order) {
    Code elements[DA_SMALL_NUMEL];
    for (int k = 0; k < order * order; k++)
        elements[k] = number(work, k % (order + 1) == 0);
    return (Operand){gathered(work->emitter, work->result, elements), order, order};
}

/* A matrix that is close to singular goes to the library, which may warn of it. */
static Code solved(const Work *work) {
    Emitter *emitter = work->emitter;
    bool is_inverse = work->instr->small == SMALL_INVERSE;
    bool is_right = !is_inverse && called_builtin(work->instr)->variant == DA_RDIVIDE;
    Operand matrix = is_right ? transposed(work, work->b) : work->a;
    Operand sides = is_right     ? transposed(work, work->a)
                    : is_inverse ? identity(work, matrix.rows)
                                 : work->b;
    sides.code = bind(emitter, sides.code);
    put(emitter, "%s(%d, %s.at, %s%s.at);", is_inverse ? "mm_invert_small" : "mm_solve_small",
        matrix.rows, matrix.code.text, is_inverse ? "" : format(emitter, "%d, ", sides.cols),
        sides.code.text);
    Code solution = is_right ? transposed(work, sides).code : sides.code;
    solution.rep = small_rep(work->result); /* the sides may have been logicals */
    return solution;
}

static Code sorted(const Work *work) {
    Code copy = bind(work->emitter, work->a.code);
    put(work->emitter, "mm_sort_small(%d, %s.at);", work->a.rows * work->a.cols, copy.text);
    return copy;
}

static Code drawn(const Work *work) {
    Emitter *emitter = work->emitter;
    bool has_low = work->a.rows * work->a.cols == 2;
    const char *low = has_low ? element_at(emitter, work->a, 0).text : "1",
               *high = element_at(emitter, work->a, has_low).text;
    Code elements[DA_SMALL_NUMEL];
    for (int k = 0; k < work->result.rows * work->result.cols; k++)
        elements[k] =
            bind(emitter, atom(emitter, REP_DOUBLE, "mm_draw_between(&%s, %s, %s)",
                               descriptor_name(emitter->unit, work->instr->function), low, high));
    return gathered(emitter, work->result, elements);
}

static Code small_code(Emitter *emitter, const Instr *instr) {
    SmallForm form = instr->small;
    Work work = {emitter, instr, instr->results[0].value->type, {{0}, 1, 1}, {{0}, 1, 1}};
    if (form == SMALL_JOIN)
        return joined(&work);
    if (form == SMALL_GROW)
        return grown(&work);
    if (form != SMALL_TABLE && form != SMALL_FILL && form != SMALL_SIZE)
        work.a = operand_of(emitter, instr, 0);
    if (form >= SMALL_ELEMENTWISE && form <= SMALL_SOLVE && instr->arg_count == 2)
        work.b = operand_of(emitter, instr, 1);
    if (form == SMALL_SORT || form == SMALL_DRAW)
        return (form == SMALL_SORT ? sorted : drawn)(&work);
    if (form == SMALL_DETERMINANT)
        return atom(emitter, REP_DOUBLE, "mm_small_determinant(%d, %s.at)", work.a.rows,
                    work.a.code.text);
    return form == SMALL_SOLVE || form == SMALL_INVERSE ? solved(&work) : computed(&work);
}

void emit_small(Emitter *emitter, const Instr *instr) {
    if (instr->small == SMALL_READ)
        emit_block_read(emitter, instr);
    else if (instr->small == SMALL_WRITE)
        emit_block_write(emitter, instr);
    else
        define(emitter, instr, 0, small_code(emitter, instr));
    close_bindings(emitter);
}
