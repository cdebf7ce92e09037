/* The size-prefixed encoding of a list of values; docs/wire-format.md gives its bytes.
 *
 * An encoding is a *description*, which holds classes, dimensions, names and small data, and a list
 * of *blocks*: the large arrays themselves, which are never copied. Whoever carries an encoding
 * moves each block's buffer as it lies in memory, into a new array of the same class, complexity
 * and number of elements. The decoder gives that array its shape.
 *
 * The decoder trusts nothing: damaged input raises an error, and what it allocates
 * is proportional to the size of the input. */
#pragma once

#include "darray/storage.h"

enum {
    DA_ENCODING_VERSION = 1,
    DA_INLINE_LIMIT = 3584, /* an array of more bytes is a block */
};

/* A value's first byte is its DaClass and these flags. */
enum {
    DA_WIRE_CLASS = 0x1f,
    DA_WIRE_COMPLEX = 0x20,
    DA_WIRE_BLOCK = 0x40,  /* the elements are the next block */
    DA_WIRE_SCALAR = 0x80, /* 1x1: no dimensions follow */
};
_Static_assert(DA_DOUBLE == 0 && DA_INT8 == 2 && DA_LOGICAL == 10 && DA_STRING == 12 &&
                   DA_OBJECT == 16 && DA_SPARSE == 17,
               "the numbers of the classes are part of the wire format");

/* The description's second byte: the order of the bytes in elements. */
enum {
    DA_WIRE_LITTLE_ENDIAN = 0,
    DA_WIRE_BIG_ENDIAN = 1,
    DA_WIRE_NATIVE_ORDER = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__,
};

/* How the commonest message, one real double, begins. Both ends have a short cut for it. */
static const uint8_t da_wire_one_double[] = {DA_ENCODING_VERSION, DA_WIRE_NATIVE_ORDER, 1,
                                             DA_WIRE_SCALAR | DA_DOUBLE};
enum { DA_WIRE_ONE_DOUBLE_SIZE = sizeof da_wire_one_double + sizeof(double) };

/* Functions and the types of objects travel by name. The finders return NULL for an unknown one;
 * the encoder asks them too, and refuses what could not be decoded. */
typedef struct DaNaming {
    const char *(*function_key)(const void *function);
    const void *(*find_function)(const char *key, int64_t capture_count);
    const DaObjectType *(*find_type)(const char *name);
    /* Whether every element of a decoded object has what the code of its type relies on. */
    bool (*is_sound)(const DArray *object);
    /* Whether each element of such an object is one slot, holding a *state*: 1x1 fields that
     * several objects may share, even in a ring. It may be NULL. */
    bool (*has_states)(const DaObjectType *type);
} DaNaming;

#define DA_STATE_FIELD "state"

typedef struct DaEncoding {
    const uint8_t *description;
    size_t length;
    DArray *const *blocks; /* borrowed */
    int64_t block_count;
} DaEncoding;

/* The description is written into `room` if it fits, and otherwise into scratch memory. */
DaEncoding da_encode(int64_t count, DArray *const *values, const DaNaming *naming, uint8_t *room,
                     size_t room_size);

/* Returns the number of values, and stores the first `wanted` of them in `out` as temporaries. An
 * encoding may be decoded again; the results then share its blocks. */
int64_t da_decode(const DaEncoding *encoding, const DaNaming *naming, int64_t wanted, DArray **out);

/* The size of the elements of a plain array. */
static inline size_t da_wire_size(const DArray *value) {
    return (size_t)value->numel * da_stride(value);
}
