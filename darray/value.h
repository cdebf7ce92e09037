/* DArray: any MATLAB value, as a class, dimensions and a buffer that is copied on write.
 *
 * Ownership. Every function that returns a DArray returns a *temporary*: the pool holds one
 * reference to it until the pool is drained. So code that only computes never releases anything,
 * and an error, which unwinds with longjmp, leaks nothing. Whoever keeps a value (a variable, a
 * cell, a pending send) retains it. Arguments are borrowed and never changed, except through a
 * `DArray **slot`, which owns its reference. Accessors that say "borrowed" add no reference.
 *
 * Nothing here is thread-safe: values belong to the thread that runs M code. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum DaClass {
    DA_DOUBLE,
    DA_SINGLE,
    DA_INT8,
    DA_UINT8,
    DA_INT16,
    DA_UINT16,
    DA_INT32,
    DA_UINT32,
    DA_INT64,
    DA_UINT64,
    DA_LOGICAL, /* one byte, 0 or 1 */
    DA_CHAR,    /* a UTF-16 code unit */
    /* From here on the buffer is an array of owned, non-null DArray pointers. */
    DA_STRING, /* each element is a char row */
    DA_CELL,
    DA_STRUCT, /* element-major: slot [element * field count + field] */
    DA_HANDLE, /* 1x1; its one slot is the cell of captured values */
    DA_OBJECT, /* laid out like a struct, with a DaObjectType */
    DA_SPARSE, /* a matrix whose slots are not its elements; see sparse/sparse.h */
    DA_LIST,   /* a comma-separated list of other than one value; never stored in a variable */
    DA_CLASS_COUNT
} DaClass;

/* How the buffer is laid out. Kernels refuse a layout that they do not know. */
typedef enum DaLayout { DA_DENSE } DaLayout;

enum {
    DA_MAX_DIMS = 32,
    DA_MAX_NESTING = 1000, /* of containers, wherever a walk over them recurses */
};
#define DA_MAX_NUMEL ((int64_t)1 << 48)

typedef uint16_t DaChar;
typedef struct DArray DArray;
typedef struct DaFields DaFields;

typedef struct DaObjectType {
    const char *name;
    /* Runs when the last reference goes, or is NULL. It may run M code, but must not raise an
     * error. Objects that have one cannot be copied. */
    void (*destroy)(DArray *object);
} DaObjectType;

struct DArray {
    int64_t refs;
    DArray *lender; /* the array whose buffer this one shares, or NULL if it owns its own */
    void *data;     /* column-major; complex elements are interleaved */
    int64_t numel;
    int64_t rows; /* dims[0] */
    int64_t cols; /* the product of all other dimensions */
    uint8_t cls;  /* a DaClass */
    bool is_complex;
    uint8_t layout; /* a DaLayout */
    int32_t ndims;  /* at least 2, with no trailing 1 beyond the second */
    int64_t *dims;
    size_t capacity;  /* bytes that `data` has room for */
    DaFields *fields; /* of a struct or an object */
    union {
        const void *function; /* of a handle; its meaning is the runtime's */
        const DaObjectType *object_type;
    };
    int64_t small_dims[3];
    union {
        double small_data[4];
        struct {               /* while `data` lies elsewhere */
            int64_t imag_hint; /* where an imaginary part was last seen */
            size_t lead;       /* the bytes of its block that lie before it */
        };
    };
};

typedef struct DaShape {
    int ndims;
    int64_t dims[DA_MAX_DIMS];
} DaShape;

/* References and the pool */

typedef struct DaPool {
    DArray **values;
    size_t count, capacity;
} DaPool;
extern DaPool da_pool;

void da_destroy(DArray *value);

static inline DArray *da_retain(DArray *value) {
    value->refs++;
    return value;
}

/* Accepts NULL. */
static inline void da_release(DArray *value) {
    if (value && --value->refs == 0)
        da_destroy(value);
}

static inline size_t da_mark(void) {
    return da_pool.count;
}

/* Releases the temporaries made since `mark`. Long loops in C do this once per pass. */
void da_drain(size_t mark);
/* Drains to `mark`, but `result` survives as a temporary. */
DArray *da_drain_keeping(size_t mark, DArray *result);
/* Makes a borrowed value a temporary, by adding a reference. */
DArray *da_hold(DArray *value);
/* Hands a reference that the caller owns to the pool. */
DArray *da_disown(DArray *value);
/* Makes `slot` own `value`, which may be NULL, and releases what it held. */
void da_store(DArray **slot, DArray *value);
/* Uninitialised working memory that lives as long as a temporary does. */
void *da_scratch(int64_t count, size_t size);

/* Making values. A size that cannot be allocated is an error. */

/* Numeric elements are uninitialised; container slots hold []. Not for structs or handles. */
DArray *da_new(DaClass cls, bool is_complex, int ndims, const int64_t *dims);
DArray *da_new_matrix(DaClass cls, int64_t rows, int64_t cols);
DArray *da_zeros(DaClass cls, bool is_complex, int ndims, const int64_t *dims);
DArray *da_empty(void); /* [] */
DArray *da_scalar(double value);
DArray *da_complex(double real, double imag); /* real if imag is 0 */
DArray *da_bool(bool value);
DArray *da_scalar_of(DaClass cls, double value); /* rounded and saturated to the class */
/* Of the class, complexity and fields of `model`; zeros, or [] in every slot. */
DArray *da_new_like(const DArray *model, int ndims, const int64_t *dims);
DArray *da_copy(const DArray *value);
/* Shares the buffer. The number of elements must not change. */
DArray *da_reshape(DArray *value, int ndims, const int64_t *dims);
/* Gives a value that nobody else has seen new dimensions, of no more elements. */
void da_set_dims(DArray *value, int ndims, const int64_t *dims);

static inline bool da_is_writable(const DArray *value) {
    return value->refs == 1 && !value->lender;
}

/* Makes the value in `slot` writable, copying it if it is shared, and returns it (borrowed). */
DArray *da_unshare(DArray **slot);
/* Copies elements between arrays of one class, complexity and field order, retaining slots. */
void da_copy_elements(DArray *to, int64_t to_index, const DArray *from, int64_t from_index,
                      int64_t count);

/* Asking about values */

const char *da_class_name(DaClass cls);
const char *da_class_of(const DArray *value); /* as class() says it */
bool da_class_from_name(const char *name, DaClass *cls);
size_t da_element_size(const DArray *value); /* in bytes, with both parts or all fields */
DaShape da_shape(const DArray *value);
bool da_same_shape(const DArray *a, const DArray *b);
const char *da_shape_text(const DArray *value); /* "2x3", in scratch memory */
const char *da_dims_text(int ndims, const int64_t *dims);

static inline bool da_class_is_integer(DaClass cls) {
    return cls >= DA_INT8 && cls <= DA_UINT64;
}
static inline bool da_is_float(const DArray *value) {
    return value->cls <= DA_SINGLE;
}
static inline bool da_is_numeric(const DArray *value) {
    return value->cls <= DA_UINT64;
}
/* Numeric, logical or char: the classes that arithmetic takes. */
static inline bool da_is_plain(const DArray *value) {
    return value->cls <= DA_CHAR;
}
static inline bool da_is_vector(const DArray *value) {
    return value->ndims == 2 && (value->rows == 1 || value->cols == 1);
}
/* Dimension `k`, counted from 0; 1 beyond the last. */
static inline int64_t da_dim(const DArray *value, int64_t k) {
    return k < value->ndims ? value->dims[k] : 1;
}
static inline DArray **da_slots(const DArray *container) {
    return container->data;
}

/* The parts of element `index` of a plain array, as doubles. */
double da_real_at(const DArray *value, int64_t index);
double da_imag_at(const DArray *value, int64_t index);
/* Stores a real part, rounded and saturated to the class. */
void da_set_real_at(DArray *value, int64_t index, double real);

/* Conversions between plain classes. Each may return its argument. */

DArray *da_cast(DArray *value, DaClass cls);
DArray *da_to_complex(DArray *value);
DArray *da_narrow(DArray *value); /* real, if every imaginary part is 0 */
/* What `if` makes of a value: not empty, and no zero. NaN and containers are errors. */
bool da_truth(const DArray *value);
