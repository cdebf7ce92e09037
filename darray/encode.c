/* Writes the size-prefixed encoding in one walk over the values. A message of small values needs
 * no memory but the caller's room. */
#include "darray/encoding.h"

#include "darray/container.h"
#include "darray/error.h"
#include "darray/sparse/hooks.h"
#include "darray/wire.h"

#include <string.h>

/* The states met so far, in order, and a hash table of their numbers, which count from 1. */
typedef struct States {
    const DArray **items;
    int64_t *numbers;
    int64_t count, capacity; /* the table is twice as large */
} States;

typedef struct Encoder {
    uint8_t *start, *at, *end;
    DArray **blocks;
    int64_t block_count, block_capacity;
    const DaNaming *naming;
    States states;
} Encoder;

__attribute__((noinline)) static void grow(Encoder *encoder, size_t needed) {
    size_t used = (size_t)(encoder->at - encoder->start);
    size_t capacity = 2 * (used + needed);
    uint8_t *larger = da_scratch((int64_t)capacity, 1);
    memcpy(larger, encoder->start, used);
    encoder->start = larger;
    encoder->at = larger + used;
    encoder->end = larger + capacity;
}

static inline void reserve(Encoder *encoder, size_t needed) {
    if ((size_t)(encoder->end - encoder->at) < needed)
        grow(encoder, needed);
}

static inline void put_number(Encoder *encoder, uint64_t number) {
    reserve(encoder, DA_VARINT_MAX);
    encoder->at = da_put_varint(encoder->at, number);
}

static inline void put_bytes(Encoder *encoder, const void *bytes, size_t count) {
    reserve(encoder, count);
    if (count > 0)
        memcpy(encoder->at, bytes, count);
    encoder->at += count;
}

/* A name ends with its NUL, so that the decoder can use it where it lies. */
static void put_name(Encoder *encoder, const char *name) {
    size_t size = strlen(name) + 1;
    put_number(encoder, size);
    put_bytes(encoder, name, size);
}

static inline void put_header(Encoder *encoder, const DArray *value, int flags) {
    reserve(encoder, 1);
    flags |= value->is_complex ? DA_WIRE_COMPLEX : 0;
    flags |= value->numel == 1 ? DA_WIRE_SCALAR : 0;
    *encoder->at++ = (uint8_t)(value->cls | flags);
    if (flags & DA_WIRE_SCALAR)
        return;
    put_number(encoder, (uint64_t)value->ndims);
    for (int k = 0; k < value->ndims; k++)
        put_number(encoder, (uint64_t)value->dims[k]);
}

static void add_block(Encoder *encoder, DArray *value) {
    if (encoder->block_count == encoder->block_capacity) {
        encoder->block_capacity = 2 * encoder->block_capacity + 4;
        DArray **larger = da_scratch(encoder->block_capacity, sizeof *larger);
        for (int64_t k = 0; k < encoder->block_count; k++)
            larger[k] = encoder->blocks[k];
        encoder->blocks = larger;
    }
    encoder->blocks[encoder->block_count++] = value;
}

static inline void put_plain(Encoder *encoder, DArray *value) {
    size_t size = da_wire_size(value);
    put_header(encoder, value, size > DA_INLINE_LIMIT ? DA_WIRE_BLOCK : 0);
    if (size > DA_INLINE_LIMIT)
        add_block(encoder, value);
    else
        put_bytes(encoder, value->data, size);
}

/* Returns the number of fields. */
static int put_fields(Encoder *encoder, const DArray *value) {
    int count = da_field_count(value);
    put_number(encoder, (uint64_t)count);
    for (int field = 0; field < count; field++)
        put_name(encoder, da_field_name(value, field));
    return count;
}

static void put_function(Encoder *encoder, const DArray *handle) {
    const char *key = encoder->naming->function_key(handle->function);
    if (!encoder->naming->find_function(key, da_slots(handle)[0]->numel))
        da_fail("Isthmus:encoding:unsupported",
                "The handle to '%s' cannot be sent: another process could not find it by name.",
                key);
    put_name(encoder, key);
}

static void put_type(Encoder *encoder, const DArray *object) {
    const char *name = object->object_type->name;
    if (encoder->naming->find_type(name) != object->object_type)
        da_fail("Isthmus:encoding:unsupported",
                "An object of class %s cannot be sent: it belongs to the process that made it.",
                name);
    put_name(encoder, name);
}

static int64_t *number_of(const States *states, const DArray *state) {
    uint64_t mask = 2 * (uint64_t)states->capacity - 1;
    uint64_t at = ((uintptr_t)state * 0x9e3779b97f4a7c15U) >> 32 & mask;
    while (states->numbers[at] && states->items[states->numbers[at] - 1] != state)
        at = (at + 1) & mask;
    return &states->numbers[at];
}

static int64_t state_number(States *states, const DArray *state) {
    if (states->count == states->capacity) {
        States larger = {.capacity = states->capacity ? 2 * states->capacity : 8};
        larger.items = da_scratch(larger.capacity, sizeof(DArray *));
        larger.numbers = da_zeros(DA_INT64, false, 2, (int64_t[]){2, larger.capacity})->data;
        for (int64_t k = 0; k < states->count; k++)
            state_number(&larger, states->items[k]);
        *states = larger;
    }
    int64_t *number = number_of(states, state);
    if (!*number) {
        states->items[states->count++] = state;
        *number = states->count;
    }
    return *number;
}

static void put_value(Encoder *encoder, DArray *value, int depth);

/* They come after the values, so a chain of any length needs no recursion. */
static void put_states(Encoder *encoder) {
    for (int64_t k = 0; k < encoder->states.count; k++) {
        const DArray *state = encoder->states.items[k];
        int count = put_fields(encoder, state);
        for (int field = 0; field < count; field++)
            put_value(encoder, da_slots(state)[field], 1);
    }
}

static void put_container(Encoder *encoder, const DArray *value, int depth) {
    if (depth >= DA_MAX_NESTING)
        da_fail("Isthmus:encoding:tooDeep", "A value nested more than %d deep cannot be sent.",
                DA_MAX_NESTING);
    put_header(encoder, value, 0);
    if (value->cls == DA_HANDLE)
        put_function(encoder, value);
    if (value->cls == DA_OBJECT)
        put_type(encoder, value);
    if (value->cls == DA_OBJECT && encoder->naming->has_states &&
        encoder->naming->has_states(value->object_type)) {
        for (int64_t k = 0; k < value->numel; k++)
            put_number(encoder, (uint64_t)state_number(&encoder->states, da_slots(value)[k]));
        return;
    }
    int64_t slot_count = value->numel;
    if (value->cls == DA_STRUCT || value->cls == DA_OBJECT)
        slot_count *= put_fields(encoder, value);
    for (int64_t slot = 0; slot < slot_count; slot++)
        put_value(encoder, da_slots(value)[slot], depth + 1);
}

static void put_sparse(Encoder *encoder, const DArray *matrix) {
    da_sparse_hooks->parts(matrix);
    const uint8_t first = DA_SPARSE;
    put_bytes(encoder, &first, 1);
    put_number(encoder, (uint64_t)matrix->rows);
    for (int slot = 0; slot < DA_SPARSE_EDITS; slot++)
        put_plain(encoder, da_slots(matrix)[slot]);
}

static inline void put_value(Encoder *encoder, DArray *value, int depth) {
    if (value->layout != DA_DENSE || value->cls > DA_SPARSE)
        da_fail("Isthmus:encoding:unsupported", "This kind of %s value cannot be sent.",
                da_class_of(value));
    if (da_is_plain(value))
        put_plain(encoder, value);
    else if (da_is_sparse(value))
        put_sparse(encoder, value);
    else
        put_container(encoder, value, depth);
}

__attribute__((noinline)) static DaEncoding encode_any(int64_t count, DArray *const *values,
                                                       const DaNaming *naming, uint8_t *room,
                                                       size_t room_size) {
    Encoder encoder = {.start = room, .at = room, .end = room + room_size, .naming = naming};
    const uint8_t preamble[] = {DA_ENCODING_VERSION, DA_WIRE_NATIVE_ORDER};
    put_bytes(&encoder, preamble, sizeof preamble);
    put_number(&encoder, (uint64_t)count);
    for (int64_t k = 0; k < count; k++)
        put_value(&encoder, values[k], 0);
    put_states(&encoder);
    return (DaEncoding){encoder.start, (size_t)(encoder.at - encoder.start), encoder.blocks,
                        encoder.block_count};
}

DaEncoding da_encode(int64_t count, DArray *const *values, const DaNaming *naming, uint8_t *room,
                     size_t room_size) {
    if (count != 1 || values[0]->cls != DA_DOUBLE || values[0]->numel != 1 ||
        values[0]->is_complex || values[0]->layout != DA_DENSE ||
        room_size < DA_WIRE_ONE_DOUBLE_SIZE)
        return encode_any(count, values, naming, room, room_size);
    memcpy(room, da_wire_one_double, sizeof da_wire_one_double);
    memcpy(room + sizeof da_wire_one_double, values[0]->data, sizeof(double));
    return (DaEncoding){room, DA_WIRE_ONE_DOUBLE_SIZE, NULL, 0};
}
