/* Reads the size-prefixed encoding. Every count is checked against the bytes that are left before
 * anything of that size is allocated, and every value that comes out keeps the invariants of its
 * class, whatever went in. */
#include "darray/encoding.h"

#include "darray/container.h"
#include "darray/error.h"
#include "darray/index.h"
#include "darray/sparse/hooks.h"
#include "darray/text.h"
#include "darray/wire.h"

#include <limits.h>
#include <string.h>

typedef struct Decoder {
    DaCursor cursor;
    const DaEncoding *encoding;
    const DaNaming *naming;
    int64_t blocks_taken;
    uint64_t promised; /* values that were announced and have not begun */
    bool swapped;
    /* Cells, once there is a state: those met so far, and the objects that have them. */
    DArray **states, **holders;
} Decoder;

typedef struct Header {
    DaClass cls;
    bool is_complex, is_block;
    int64_t numel;
    DaShape shape;
} Header;

typedef struct FieldNames {
    int count;
    const char **names;
} FieldNames;

__attribute__((cold)) static _Noreturn void fail_damaged(const char *fault) {
    da_fail("Isthmus:encoding:damaged", "The message is damaged: %s.", fault);
}

static inline uint64_t take_number(Decoder *decoder, uint64_t most) {
    uint64_t number = 0;
    if (!da_take_varint(&decoder->cursor, &number))
        fail_damaged("a number is cut short or too long");
    if (number > most)
        fail_damaged("a count is out of range");
    return number;
}

static inline const uint8_t *take_bytes(Decoder *decoder, uint64_t count) {
    const uint8_t *bytes = da_take_bytes(&decoder->cursor, count);
    if (!bytes)
        fail_damaged("it is cut short");
    return bytes;
}

static const char *take_name(Decoder *decoder) {
    uint64_t size = take_number(decoder, UINT64_MAX);
    const char *name = (const char *)take_bytes(decoder, size);
    if (size == 0 || strnlen(name, size) != size - 1)
        fail_damaged("a name does not have its stated length");
    return name;
}

/* Each value takes a byte at least. Counting those of the enclosing containers too keeps nested
 * claims from multiplying the memory that a short message can ask for. */
static inline void promise(Decoder *decoder, uint64_t elements, uint64_t values_each) {
    uint64_t count = 0;
    if (__builtin_mul_overflow(elements, values_each, &count) ||
        __builtin_add_overflow(decoder->promised, count, &decoder->promised) ||
        decoder->promised > da_bytes_left(&decoder->cursor))
        fail_damaged("it announces more values than it holds");
}

static void take_dims(Decoder *decoder, Header *header) {
    DaShape *shape = &header->shape;
    shape->ndims = (int)take_number(decoder, DA_MAX_DIMS);
    int64_t product = 1; /* of the dimensions that are not 0 */
    for (int k = 0; k < shape->ndims; k++) {
        int64_t extent = shape->dims[k] = (int64_t)take_number(decoder, DA_MAX_NUMEL);
        if (extent > 0 &&
            (__builtin_mul_overflow(product, extent, &product) || product > DA_MAX_NUMEL))
            fail_damaged("an array is too large");
        header->numel *= extent;
    }
    if (shape->ndims < 2 || (shape->ndims > 2 && shape->dims[shape->ndims - 1] == 1))
        fail_damaged("a shape is malformed");
}

static inline void take_header(Decoder *decoder, Header *header) {
    uint8_t first = *take_bytes(decoder, 1);
    header->cls = first & DA_WIRE_CLASS;
    header->is_complex = first & DA_WIRE_COMPLEX;
    header->is_block = first & DA_WIRE_BLOCK;
    if (header->cls > DA_OBJECT || (header->is_complex && header->cls > DA_UINT64) ||
        (header->is_block && header->cls > DA_CHAR))
        fail_damaged("a class is unknown");
    header->numel = header->shape.dims[0] = header->shape.dims[1] = 1;
    header->shape.ndims = 2;
    if (!(first & DA_WIRE_SCALAR))
        take_dims(decoder, header);
}

static void swap_bytes(DArray *value) {
    size_t width = da_class_sizes[value->cls], size = da_wire_size(value);
    uint8_t *bytes = value->data;
    for (size_t part = 0; part < size; part += width) {
        for (size_t low = part, high = part + width - 1; low < high; low++, high--) {
            uint8_t byte = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = byte;
        }
    }
}

static void check_logical(const DArray *value) {
    const uint8_t *elements = value->data;
    uint8_t bits = 0;
    for (int64_t k = 0; k < value->numel; k++)
        bits |= elements[k];
    if (bits > 1)
        fail_damaged("a logical is neither 0 nor 1");
}

static DArray *take_block(Decoder *decoder, const Header *header) {
    if (decoder->blocks_taken == decoder->encoding->block_count)
        fail_damaged("a block is missing");
    DArray *block = decoder->encoding->blocks[decoder->blocks_taken++];
    if (block->cls != header->cls || block->is_complex != header->is_complex ||
        block->numel != header->numel)
        fail_damaged("a block does not fit its description");
    const DaShape *shape = &header->shape;
    /* A block that never left the process has its shape, and other owners. */
    if (block->ndims != shape->ndims ||
        memcmp(block->dims, shape->dims, (size_t)shape->ndims * sizeof *shape->dims) != 0)
        da_set_dims(block, shape->ndims, shape->dims);
    return decoder->swapped ? da_copy(block) : da_hold(block);
}

static inline DArray *take_inline(Decoder *decoder, const Header *header) {
    size_t size = (size_t)header->numel * da_class_sizes[header->cls] << header->is_complex;
    const uint8_t *bytes = take_bytes(decoder, size);
    DArray *value =
        da_new(header->cls, header->is_complex, header->shape.ndims, header->shape.dims);
    if (size > 0)
        memcpy(value->data, bytes, size);
    return value;
}

static inline DArray *take_plain(Decoder *decoder, const Header *header) {
    DArray *value = header->is_block ? take_block(decoder, header) : take_inline(decoder, header);
    if (decoder->swapped)
        swap_bytes(value);
    if (header->cls == DA_LOGICAL)
        check_logical(value);
    return value;
}

static DArray *take_value(Decoder *decoder, int depth);

static DArray *fill_slots(Decoder *decoder, DArray *container, int64_t count, int depth) {
    size_t mark = da_mark();
    for (int64_t slot = 0; slot < count; slot++) {
        bool had_states = decoder->states != NULL;
        da_store(&da_slots(container)[slot], take_value(decoder, depth + 1));
        if (decoder->states && !had_states) /* their cells are temporaries */
            mark = da_mark();
        da_drain(mark);
    }
    return container;
}

static DArray *take_cell(Decoder *decoder, const Header *header, int depth) {
    promise(decoder, (uint64_t)header->numel, 1);
    DArray *cell = da_new(DA_CELL, false, header->shape.ndims, header->shape.dims);
    return fill_slots(decoder, cell, header->numel, depth);
}

static FieldNames take_fields(Decoder *decoder, int64_t numel) {
    size_t left = da_bytes_left(&decoder->cursor);
    int count = (int)take_number(decoder, left < INT_MAX ? left : INT_MAX);
    const char **names = da_scratch(count, sizeof *names);
    for (int field = 0; field < count; field++)
        names[field] = take_name(decoder);
    promise(decoder, (uint64_t)numel, (uint64_t)count);
    return (FieldNames){count, names};
}

static DArray *take_struct(Decoder *decoder, const Header *header, int depth) {
    FieldNames fields = take_fields(decoder, header->numel);
    DArray *value =
        da_new_struct(fields.count, fields.names, header->shape.ndims, header->shape.dims);
    return fill_slots(decoder, value, header->numel * fields.count, depth);
}

static DArray *take_strings(Decoder *decoder, const Header *header, int depth) {
    promise(decoder, (uint64_t)header->numel, 1);
    DArray *strings = da_new(DA_STRING, false, header->shape.ndims, header->shape.dims);
    fill_slots(decoder, strings, header->numel, depth);
    for (int64_t k = 0; k < strings->numel; k++) {
        const DArray *item = da_slots(strings)[k];
        bool is_blank = item->ndims == 2 && item->rows == 0 && item->cols == 0;
        if (item->cls == DA_CHAR ? !da_is_text(item) : item->cls != DA_DOUBLE || !is_blank)
            fail_damaged("a string is neither one row of chars nor missing");
    }
    return strings;
}

static DArray *take_handle(Decoder *decoder, int depth) {
    const char *key = take_name(decoder);
    promise(decoder, 1, 1);
    DArray *captures = take_value(decoder, depth + 1);
    if (captures->cls != DA_CELL)
        fail_damaged("a handle holds the wrong class");
    const void *function = decoder->naming->find_function(key, captures->numel);
    if (!function)
        da_fail("Isthmus:encoding:unknownName",
                "The message holds a handle to '%s', which this program does not have.", key);
    return da_new_handle(function, captures);
}

static void append(DArray **cell, DArray *value) {
    da_assign(cell, 1, &(DaSubscript){NULL, (*cell)->numel + 1, 1, 1}, da_cell_of(1, &value));
}

/* A state is empty until take_states reads it. */
static DArray *take_holder(Decoder *decoder, const Header *header, const DaObjectType *type) {
    if (!decoder->states) {
        decoder->states =
            da_slots(da_cell_of(2, (DArray *[]){da_cell_of(0, NULL), da_cell_of(0, NULL)}));
        decoder->holders = decoder->states + 1;
    }
    if ((uint64_t)header->numel > da_bytes_left(&decoder->cursor))
        fail_damaged("it announces more values than it holds");
    DArray *object = da_new_like(da_new_object(type, 1, (const char *[]){DA_STATE_FIELD}),
                                 header->shape.ndims, header->shape.dims);
    for (int64_t k = 0; k < object->numel; k++) {
        int64_t number = (int64_t)take_number(decoder, (uint64_t)(*decoder->states)->numel + 1);
        if (number == 0)
            fail_damaged("a count is out of range");
        if (number > (*decoder->states)->numel)
            append(decoder->states, da_new_struct(0, NULL, 2, (int64_t[]){1, 1}));
        da_store(&da_slots(object)[k], da_slots(*decoder->states)[number - 1]);
    }
    append(decoder->holders, object);
    return object;
}

static void take_states(Decoder *decoder) {
    size_t mark = da_mark();
    for (int64_t k = 0; k < (*decoder->states)->numel; k++) {
        DArray *state = da_slots(*decoder->states)[k];
        FieldNames fields = take_fields(decoder, 1);
        for (int field = 0; field < fields.count; field++)
            if (da_add_field(state, fields.names[field]) != field)
                fail_damaged("a field is named twice");
        fill_slots(decoder, state, fields.count, 0);
        da_drain(mark);
    }
    for (int64_t k = 0; k < (*decoder->holders)->numel; k++)
        if (!decoder->naming->is_sound(da_slots(*decoder->holders)[k]))
            fail_damaged("an object does not have the fields of its class");
}

static DArray *take_object(Decoder *decoder, const Header *header, int depth) {
    const char *name = take_name(decoder);
    const DaObjectType *type = decoder->naming->find_type(name);
    if (!type)
        da_fail("Isthmus:encoding:unknownName",
                "The message holds an object of class '%s', which this program does not have.",
                name);
    if (decoder->naming->has_states && decoder->naming->has_states(type))
        return take_holder(decoder, header, type);
    if (type->destroy && header->numel != 1)
        fail_damaged("an object that forms no arrays is not a scalar");
    FieldNames fields = take_fields(decoder, header->numel);
    DArray *object = da_new_object(type, fields.count, fields.names);
    if (header->numel != 1)
        object = da_new_like(object, header->shape.ndims, header->shape.dims);
    if (!decoder->naming->is_sound(
            fill_slots(decoder, object, header->numel * fields.count, depth)))
        fail_damaged("an object does not have the fields of its class");
    return object;
}

static DArray *take_container(Decoder *decoder, const Header *header, int depth) {
    if (depth >= DA_MAX_NESTING)
        fail_damaged("its values are nested too deeply");
    if (header->cls == DA_HANDLE && header->numel != 1)
        fail_damaged("a handle is not a scalar");
    switch (header->cls) {
    case DA_CELL: return take_cell(decoder, header, depth);
    case DA_STRUCT: return take_struct(decoder, header, depth);
    case DA_STRING: return take_strings(decoder, header, depth);
    case DA_HANDLE: return take_handle(decoder, depth);
    default: return take_object(decoder, header, depth);
    }
}

static DArray *take_sparse(Decoder *decoder) {
    if (!da_sparse_hooks)
        da_fail(
            "Isthmus:encoding:unknownName",
            "The message holds a sparse matrix, and this program has no function that makes one.");
    take_bytes(decoder, 1);
    int64_t rows = (int64_t)take_number(decoder, DA_MAX_NUMEL);
    DArray *columns[DA_SPARSE_EDITS];
    for (int slot = 0; slot < DA_SPARSE_EDITS; slot++) {
        Header header;
        take_header(decoder, &header);
        if (header.cls > DA_CHAR)
            fail_damaged("a part of a sparse matrix is not an array of numbers");
        columns[slot] = take_plain(decoder, &header);
    }
    DArray *matrix = da_sparse_hooks->assemble(rows, columns[DA_SPARSE_STARTS],
                                               columns[DA_SPARSE_ROWS], columns[DA_SPARSE_VALUES]);
    if (!matrix)
        fail_damaged("the parts of a sparse matrix do not fit together");
    return matrix;
}

static inline DArray *take_value(Decoder *decoder, int depth) {
    Header header;
    decoder->promised--;
    if (da_bytes_left(&decoder->cursor) > 0 && *decoder->cursor.at == DA_SPARSE)
        return take_sparse(decoder);
    take_header(decoder, &header);
    return header.cls <= DA_CHAR ? take_plain(decoder, &header)
                                 : take_container(decoder, &header, depth);
}

static void take_preamble(Decoder *decoder) {
    const uint8_t *preamble = take_bytes(decoder, 2);
    if (preamble[0] != DA_ENCODING_VERSION)
        da_fail("Isthmus:encoding:version",
                "The message has version %d of the encoding, and this program reads version %d.",
                preamble[0], DA_ENCODING_VERSION);
    if (preamble[1] > DA_WIRE_BIG_ENDIAN)
        fail_damaged("its byte order is unknown");
    decoder->swapped = preamble[1] != DA_WIRE_NATIVE_ORDER;
}

__attribute__((noinline)) static int64_t
decode_any(const DaEncoding *encoding, const DaNaming *naming, int64_t wanted, DArray **out) {
    Decoder decoder = {
        .cursor = {encoding->description, encoding->description + encoding->length},
        .encoding = encoding,
        .naming = naming,
    };
    take_preamble(&decoder);
    int64_t count = (int64_t)take_number(&decoder, INT64_MAX);
    promise(&decoder, (uint64_t)count, 1);
    for (int64_t k = 0; k < count; k++) {
        DArray *value = take_value(&decoder, 0);
        if (k < wanted)
            out[k] = value;
    }
    if (decoder.states)
        take_states(&decoder);
    if (da_bytes_left(&decoder.cursor) > 0 || decoder.blocks_taken < encoding->block_count)
        fail_damaged("it goes on after its last value");
    return count;
}

int64_t da_decode(const DaEncoding *encoding, const DaNaming *naming, int64_t wanted,
                  DArray **out) {
    if (encoding->length != DA_WIRE_ONE_DOUBLE_SIZE || encoding->block_count > 0 || wanted < 1 ||
        memcmp(encoding->description, da_wire_one_double, sizeof da_wire_one_double) != 0)
        return decode_any(encoding, naming, wanted, out);
    double number = 0;
    memcpy(&number, encoding->description + sizeof da_wire_one_double, sizeof number);
    out[0] = da_scalar(number);
    return 1;
}
