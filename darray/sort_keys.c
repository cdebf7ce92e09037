/* From elements to keys, and from sorted keys back to elements. */
#include <math.h>
#include <string.h>

#include "darray/lanes.h"
#include "darray/sort.h"
#include "darray/text.h"

#define SIGN_BIT ((uint64_t)1 << 63)

static inline uint64_t real_key(double number) {
    double unsigned_zero = number + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &unsigned_zero, sizeof bits);
    uint64_t key = bits ^ (-(bits >> 63) | SIGN_BIT);
    return isnan(number) ? DA_KEY_NAN : key;
}

static inline uint64_t signed_key(int64_t number) {
    return (uint64_t)number ^ SIGN_BIT;
}

static inline uint64_t unsigned_key(uint64_t number) {
    return number;
}

#define READ_KEYS(Element, key_of)                                                                 \
    for (int64_t k = 0; k < count; k++)                                                            \
        items[k] = (DaKeyed) {                                                                     \
            key_of(((const Element *)data)[k]), k                                                  \
        }

static DaKeyed *real_keys(const DArray *value) {
    const void *data = value->data;
    int64_t count = value->numel;
    DaKeyed *items = da_scratch(count, sizeof *items);
    switch (value->cls) {
    case DA_DOUBLE: READ_KEYS(double, real_key); break;
    case DA_SINGLE: READ_KEYS(float, real_key); break;
    case DA_INT8: READ_KEYS(int8_t, signed_key); break;
    case DA_INT16: READ_KEYS(int16_t, signed_key); break;
    case DA_INT32: READ_KEYS(int32_t, signed_key); break;
    case DA_INT64: READ_KEYS(int64_t, signed_key); break;
    case DA_UINT8:
    case DA_LOGICAL: READ_KEYS(uint8_t, unsigned_key); break;
    case DA_UINT16:
    case DA_CHAR: READ_KEYS(uint16_t, unsigned_key); break;
    case DA_UINT32: READ_KEYS(uint32_t, unsigned_key); break;
    default: READ_KEYS(uint64_t, unsigned_key); break;
    }
    return items;
}

typedef enum Part { MAGNITUDE, ANGLE, REAL, IMAGINARY, PART_COUNT } Part;

/* The parts come after the polar form too, so that only equal numbers tie. */
typedef struct Numbers {
    const DArray *value;
    Part first_part;
} Numbers;

static double part_of(const DArray *value, int64_t index, Part part) {
    double real = da_real_at(value, index) + 0.0, imag = da_imag_at(value, index) + 0.0;
    if (isnan(real) || isnan(imag))
        return NAN;
    switch (part) {
    case MAGNITUDE: return hypot(real, imag);
    case ANGLE: return atan2(imag, real);
    case REAL: return real;
    default: return imag;
    }
}

static bool read_part(const void *context, int64_t level, DaKeyed *items, int64_t count) {
    const Numbers *numbers = context;
    int64_t part = numbers->first_part + level;
    for (int64_t k = 0; k < count && part < PART_COUNT; k++)
        items[k].key = real_key(part_of(numbers->value, items[k].index, (Part)part));
    return part < PART_COUNT;
}

static DaKeyed *complex_keys(const DArray *value, DaComparison comparison) {
    Numbers numbers = {value, comparison == DA_BY_REAL ? REAL : MAGNITUDE};
    DaKeyed *items = da_unsort(da_sort_levels(value->numel, read_part, &numbers), value->numel);
    for (int64_t k = 0; k < value->numel; k++)
        if (isnan(part_of(value, k, REAL)))
            items[k].key = DA_KEY_NAN;
    return items;
}

/* A char takes 17 bits of a key, so that the end of a text comes before char(0). */
enum { CHAR_BITS = 17, CHARS_PER_KEY = 3 };

static bool read_chars(const void *context, int64_t level, DaKeyed *items, int64_t count) {
    DArray *const *texts = da_slots(context);
    int64_t start = level * CHARS_PER_KEY;
    bool any_left = false;
    for (int64_t k = 0; k < count && !any_left; k++)
        any_left = texts[items[k].index]->numel > start;
    for (int64_t k = 0; k < count && any_left; k++) {
        const DArray *text = texts[items[k].index];
        const DaChar *chars = text->data;
        uint64_t key = 0;
        for (int64_t at = start; at < start + CHARS_PER_KEY; at++)
            key = key << CHAR_BITS | (at < text->numel ? chars[at] + 1U : 0U);
        items[k].key = key;
    }
    return any_left;
}

static DaKeyed *text_keys(const DArray *texts) {
    DaKeyed *items = da_unsort(da_sort_levels(texts->numel, read_chars, texts), texts->numel);
    for (int64_t k = 0; texts->cls == DA_STRING && k < texts->numel; k++)
        if (da_is_missing(da_slots(texts)[k]))
            items[k].key = DA_KEY_NAN;
    return items;
}

DaKeyed *da_keys(DArray *value, DaComparison comparison) {
    if (!da_is_plain(value))
        return text_keys(value);
    if (value->is_complex || comparison == DA_BY_MAGNITUDE)
        return complex_keys(value, comparison);
    return real_keys(value);
}

static inline void gather_bytes(char *to, const char *from, const DaKeyed *items, int64_t count,
                                size_t size) {
    for (int64_t k = 0; k < count; k++)
        memcpy(to + (size_t)k * size, from + (size_t)items[k].index * size, size);
}

DArray *da_gather_keyed(const DArray *value, const DaKeyed *items, const DaShape *shape) {
    DArray *result = da_new_shaped(value, shape);
    int64_t count = result->numel;
    switch (da_is_plain(value) ? da_element_size(value) : 0) {
    case 1: gather_bytes(result->data, value->data, items, count, 1); break;
    case 2: gather_bytes(result->data, value->data, items, count, 2); break;
    case 4: gather_bytes(result->data, value->data, items, count, 4); break;
    case 8: gather_bytes(result->data, value->data, items, count, 8); break;
    default:
        for (int64_t k = 0; k < count; k++)
            da_copy_elements(result, k, value, items[k].index, 1);
    }
    return result;
}
