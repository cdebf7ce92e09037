/* Element-wise expressions in one pass.
 *
 * The compiler turns such an expression into a *kernel*: a loop over runs of doubles. Everything
 * that depends on the operands' classes and shapes is here: slices, implicit expansion, and a
 * target that overlaps them. These functions decline whatever the kernel does not cover, such as a
 * complex or an integer operand, or sizes that do not agree. They have then changed nothing, and
 * the compiled code goes on with one call for each operator. */
#pragma once

#include "darray/vector_math.h"
#include "runtime/matlab/core/call.h"

enum { MM_RUN = 512, MM_MOST_OPERANDS = 16, MM_MOST_NUMBERS = 32 };

/* Computes `count` <= MM_RUN elements of a result of `total`: doubles or floats, as its operands
 * are, or bytes if it is logical. `out` may be one of `in`. It returns false if a result is
 * complex, or a NaN is used as a logical.
 */
#define MM_KERNEL(name)                                                                            \
    bool name(int64_t count, void *out, const void *const *in, const double *numbers, int64_t total)
typedef MM_KERNEL(MMKernel);

/* A kernel's loop. */
#ifdef __clang__
#define MM_EACH _Pragma("clang loop vectorize(assume_safety)") for (int64_t i = 0; i < count; i++)
#else
#define MM_EACH _Pragma("GCC ivdep") for (int64_t i = 0; i < count; i++)
#endif

/* A matrix operator is element-wise if all the operands in one of these sets of bits are scalars.
 * A column times a row is the other way round: it must have no scalar side. */
typedef struct MMScaling {
    uint32_t left, right;
    bool is_outer;
} MMScaling;

typedef struct MMFormula {
    MMKernel *kernel;
    /* The arguments that follow: `n` a number, and `a` an array, with its subscripts if it is a
     * slice, as in compiled/paths.h. */
    const char *operands;
    bool is_single; /* its arrays and its value are */
    bool is_logical, may_fail;
    bool needs_doubles; /* a logical operand would change the class of the result */
    int scaling_count;
    const MMScaling *scalings;
} MMFormula;

/* The value, or NULL. It may be written over `old`, the value that it replaces, if that is not
 * NULL. */
DArray *mm_fuse(const MMFormula *formula, DArray *old, ...);
/* (*slot)(subscripts) = the value, and the end of the statement. The path's arguments come first.
 */
bool mm_fuse_into(const MMFormula *formula, DArray **slot, const char *path, ...);

typedef enum MMClosing { MM_SUM, MM_LARGEST, MM_SMALLEST, MM_ANY, MM_ALL } MMClosing;
/* The built-in `reduction` of the value, or NULL. For a vector it does what `closing` says. */
DArray *mm_fuse_reduced(const MMFormula *formula, MMClosing closing, const MMFunction *reduction,
                        ...);
