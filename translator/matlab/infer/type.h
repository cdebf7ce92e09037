/* What is known about a value: a set of classes, complexity, shape, and bounds on a scalar.
 * Types form a lattice whose bottom, the zeroed Type, means "no value gets here". */
#pragma once

#include "darray/value.h"
#include "translator/common/arena.h"

typedef struct Function Function;

#define CLASS_BIT(cls) (1U << (unsigned)(cls))

enum {
    CLASSES_FLOAT = CLASS_BIT(DA_DOUBLE) | CLASS_BIT(DA_SINGLE),
    CLASSES_NUMERIC = CLASS_BIT(DA_LOGICAL) - 1,
    CLASSES_PLAIN = CLASS_BIT(DA_STRING) - 1,
    CLASSES_ENTRY = CLASS_BIT(DA_DOUBLE) | CLASS_BIT(DA_LOGICAL) | CLASS_BIT(DA_SPARSE),
    CLASSES_ALL = CLASS_BIT(DA_LIST) - 1,
    CLASSES_LIST = CLASS_BIT(DA_LIST),
    CLASSES_UNDEFINED = CLASS_BIT(DA_CLASS_COUNT), /* an unassigned variable */
};

enum { DIM_UNKNOWN = -1 };

/* The bound of a counter: a whole number that starts within WHOLE_MODEST and moves in steps of at
 * most COUNTER_STEP. It would need 2^48 steps to pass WHOLE_COUNTED and 2^50 to stop being exact,
 * so adding a step keeps the bound, and the counter stays an integer in C. */
#define WHOLE_MODEST 0x1p50
#define WHOLE_COUNTED 0x1p51
#define WHOLE_EXACT 0x1p53
#define COUNTER_STEP 4

typedef struct Type {
    unsigned classes;
    bool maybe_complex;
    bool seems_complex; /* only evidence, against a guess that it is real */
    bool seems_sparse;  /* the same, against a guess that it is full */
    bool maybe_nd;      /* it may have more than two dimensions */
    bool is_whole;      /* a real scalar integer within WHOLE_EXACT: never NaN or -0 */
    bool is_small;      /* held by value; chosen after inference, and no part of the lattice */
    int rows, cols;     /* the first two dimensions */
    double low, high;   /* a real scalar is not outside these; it may be NaN unless it is whole */
    Function *function; /* if it is a handle, then to this */
} Type;

Type type_any(void);
Type type_undefined(void);
Type type_array(unsigned class_set); /* real, of any shape */
Type type_matrix(DaClass cls, int rows, int cols);
Type type_scalar(DaClass cls);
Type type_complex_scalar(void); /* a double, which may be real */
Type type_entries(void);
Type type_entry(void);
Type type_number(DaClass cls, double value);
/* A double within bounds that are exact; whole only if they are within WHOLE_EXACT. */
Type type_whole(double low, double high);
Type type_count(void); /* a size of an array */
Type type_with_shape(Type type, Type shape);
Type type_defined(Type type); /* without CLASSES_UNDEFINED */

Type type_join(Type a, Type b);
/* A join that cannot go on growing for long, for values that go round a loop. */
Type type_widen(Type old, Type next);
/* What is left of `type` once a run-time test for `expected` has passed. */
Type type_meet(Type type, Type expected);
/* Only what is worth specialising a function, or testing a value, for. */
Type type_coarsen(Type type);
bool type_equal(Type a, Type b);
bool type_within(Type inner, Type outer);

/* The one class that a defined value can have, or DA_CLASS_COUNT. */
DaClass type_class(Type type);
bool type_is_scalar(Type type);
bool type_may_be_scalar(Type type);
/* Real, and of one class whose elements a double holds exactly: C can work on them directly. */
bool type_has_simple_elements(Type type);
bool type_is_simple_scalar(Type type);
bool type_is_wide_scalar(Type type); /* a real int64 or uint64 */
bool type_is_real_scalar(Type type); /* simple or wide */
bool type_is_complex_scalar(Type type);
/* Real, double or logical, and perhaps sparse: see compiled/entries.h in the runtime. */
bool type_holds_entries(Type type);
bool type_is_entry(Type type); /* a scalar of those */
/* Any of these scalars, which C holds with no box. */
bool type_is_c_scalar(Type type);
/* An array of such scalars, other than entries. */
bool type_has_c_elements(Type type);
bool type_is_constant(Type type); /* a whole number, which is `low` */

const char *class_name(DaClass cls);
const char *type_text(Arena *arena, Type type);
