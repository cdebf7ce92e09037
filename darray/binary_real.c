/* The real kernels of binary.def: for each function and for double and single, a loop over two
 * arrays and a loop for a scalar on either side. Other classes are converted around them. */
#include "darray/binary.h"
#include "darray/scalar.h"
#include "darray/vector_math.h"

typedef void Loop(void *out, const void *left, const void *right, const DaRun *run);

#define DEFINE_LOOP(loop, attributes, In, Out, function)                                           \
    attributes static void loop(void *out, const void *left, const void *right,                    \
                                const DaRun *run) {                                                \
        const In *x = left, *y = right, x0 = *x, y0 = *y;                                          \
        int64_t count = run->count;                                                                \
        if (run->right_step == 0) {                                                                \
            DA_INDEPENDENT for (int64_t i = 0; i < count; i++)((Out *)out)[i] =                    \
                (Out)function((double)x[i], (double)y0);                                           \
        } else if (run->left_step == 0) {                                                          \
            DA_INDEPENDENT for (int64_t i = 0; i < count; i++)((Out *)out)[i] =                    \
                (Out)function((double)x0, (double)y[i]);                                           \
        } else {                                                                                   \
            DA_INDEPENDENT for (int64_t i = 0; i < count; i++)((Out *)out)[i] =                    \
                (Out)function((double)x[i], (double)y[i]);                                         \
        }                                                                                          \
    }

/* By kind: the type of the result, and whether wider instructions gain anything. */
#define LOOP_ARITHMETIC(loop, In, function) DEFINE_LOOP(loop, DA_VECTORISED, In, In, function)
#define LOOP_COMPARE(loop, In, function) DEFINE_LOOP(loop, DA_VECTORISED, In, uint8_t, function)
#define LOOP_LOGIC(loop, In, function) DEFINE_LOOP(loop, , In, uint8_t, function)
#define LOOP_FLOAT(loop, In, function) DEFINE_LOOP(loop, , In, In, function)
#define LOOP_POWER LOOP_FLOAT
#define LOOP_BITS LOOP_FLOAT

#define DA_BINARY(id, name, kind, function, for_single)                                            \
    LOOP_##kind(name##_double, double, function) LOOP_##kind(name##_single, float, for_single)
#include "darray/binary.def"
#undef DA_BINARY

static Loop *const loops[][2] = {
#define DA_BINARY(id, name, kind, function, for_single) {name##_double, name##_single},
#include "darray/binary.def"
#undef DA_BINARY
};

/* The commonest power, with its exponent known to the compiler. */
static inline double square(double base, double exponent) {
    (void)exponent;
    return da_power(base, 2);
}
LOOP_ARITHMETIC(square_double, double, square)
LOOP_ARITHMETIC(square_single, float, square)

typedef struct Block {
    double doubles[DA_BLOCK];
    float singles[DA_BLOCK];
} Block;

/* The elements of an operand as the loop takes them. */
static const void *load(const DArray *value, int64_t first, int64_t count, bool in_single,
                        Block *block) {
    if (value->cls == DA_SINGLE && in_single)
        return (const float *)value->data + first;
    const double *doubles = da_load_parts(value, first, count, block->doubles);
    if (!in_single)
        return doubles;
    for (int64_t i = 0; i < count; i++)
        block->singles[i] = (float)doubles[i];
    return block->singles;
}

void da_binary_real(const DaBinaryJob *job, const DaRun *run) {
    Block left_block, right_block;
    const void *left =
        load(job->left, run->left, run->left_step ? run->count : 1, job->in_single, &left_block);
    const void *right = load(job->right, run->right, run->right_step ? run->count : 1,
                             job->in_single, &right_block);
    Loop *loop = loops[job->op][job->in_single];
    if (job->op == DA_POWER && run->right_step == 0 && da_real_at(job->right, run->right) == 2)
        loop = job->in_single ? square_single : square_double;
    else if (job->op == DA_POWER && run->right_step == 0 && run->left_step == 1 &&
             job->result->cls == DA_DOUBLE) {
        da_vector_power(run->count, da_part_address(job->result, run->out), left,
                        *(const double *)right, job->result->numel);
        return;
    }
    if (!da_class_is_integer(job->result->cls)) {
        loop(da_part_address(job->result, run->out), left, right, run);
        return;
    }
    double unrounded[DA_BLOCK];
    loop(unrounded, left, right, run);
    da_store_parts(job->result, run->out, run->count, unrounded);
}

#define ON_BYTES(function, operator)                                                               \
    static inline int function(uint8_t x, uint8_t y) {                                             \
        return x operator y;                                                                       \
    }                                                                                              \
    DEFINE_LOOP(function##_loop, DA_VECTORISED, uint8_t, uint8_t, function)
ON_BYTES(both, &)
ON_BYTES(either, |)
ON_BYTES(differ, ^)

void da_binary_logical(const DaBinaryJob *job, const DaRun *run) {
    Loop *loop = job->op == DA_AND || job->op == DA_BITAND ? both_loop
                 : job->op == DA_OR || job->op == DA_BITOR ? either_loop
                                                           : differ_loop;
    loop(da_part_address(job->result, run->out), da_part_address(job->left, run->left),
         da_part_address(job->right, run->right), run);
}
