/* The size-prefixed encoding: exact bytes worked out from docs/wire-format.md, round trips of
 * random values, and damaged input, which must give an error or a value that is sound. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "darray/container.h"
#include "darray/encoding.h"
#include "darray/error.h"
#include "darray/memory.h"
#include "darray/text.h"

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
#define DAMAGED "Isthmus:encoding:damaged"

enum { ONE = DA_WIRE_SCALAR, MOST_VALUES = 4 };

static const char known_function[] = "f", unknown_function[] = "g";
static const DaObjectType note_type = {"Note", NULL}, lock_type = {"Lock", NULL};

static const char *function_key(const void *function) {
    return function;
}

static const void *find_function(const char *key, int64_t capture_count) {
    return strcmp(key, known_function) == 0 && capture_count == 1 ? known_function : NULL;
}

static const DaObjectType *find_type(const char *name) {
    return strcmp(name, note_type.name) == 0 ? &note_type : NULL;
}

static bool is_sound(const DArray *object) {
    return da_field_count(object) == 1;
}

static const DaNaming naming = {function_key, find_function, find_type, is_sound, NULL};

static uint64_t seed;

static int64_t below(int64_t limit) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)(seed >> 33) % limit;
}

static DArray *random_plain(void) {
    DaClass cls = (DaClass)below(DA_CHAR + 1);
    int64_t dims[] = {below(8) ? below(4) : 500 + below(4000), 1 + below(2), 1 + below(2),
                      below(3)};
    DArray *value = da_new(cls, cls <= DA_UINT64 && below(3) == 0, 2 + (int)below(3), dims);
    for (size_t k = 0; k < da_wire_size(value); k++)
        ((uint8_t *)value->data)[k] = (uint8_t)below(cls == DA_LOGICAL ? 2 : 256);
    return value;
}

static DArray *random_value(int depth) {
    static const char *const names[] = {"a", "second", "c3"};
    int64_t dims[] = {below(3), 1 + below(2)};
    DArray *value = NULL;
    switch (depth == 0 ? -1 : below(8)) {
    case 0: return da_string(da_text(below(2) ? "gr\303\274n" : ""));
    case 1: return da_new_handle(known_function, da_cell_of(1, (DArray *[]){random_value(0)}));
    case 2: value = da_new_object(&note_type, 1, names); break;
    case 3: value = da_new(DA_CELL, false, 2, dims); break;
    case 4: value = da_new_struct((int)below(4), names, 2, dims); break;
    default: return random_plain();
    }
    for (int64_t k = 0; k < value->numel * da_slots_per_element(value); k++)
        da_store(&da_slots(value)[k], random_value(depth - 1));
    return value;
}

static void assert_same(const DArray *a, const DArray *b) {
    assert_int_equal(a->cls, b->cls);
    assert_int_equal(a->is_complex, b->is_complex);
    assert_true(da_same_shape(a, b) && da_same_fields(a, b));
    if (da_is_plain(a)) {
        assert_memory_equal(a->data, b->data, da_wire_size(a));
        return;
    }
    if (a->cls == DA_HANDLE || a->cls == DA_OBJECT)
        assert_ptr_equal(a->function, b->function);
    for (int64_t k = 0; k < a->numel * da_slots_per_element(a); k++)
        assert_same(da_slots(a)[k], da_slots(b)[k]);
}

static DaEncoding encode(int64_t count, DArray *const *values) {
    enum { ROOM = 48 };
    return da_encode(count, values, &naming, da_scratch(ROOM, 1), ROOM);
}

/* What a transport delivers: the same bytes in new memory, and blocks without their shapes. */
static DaEncoding carry(DaEncoding sent) {
    DArray **blocks = da_scratch(sent.block_count, sizeof *blocks);
    for (int64_t k = 0; k < sent.block_count; k++) {
        const DArray *block = sent.blocks[k];
        blocks[k] = da_new(block->cls, block->is_complex, 2, (int64_t[]){block->numel, 1});
        memcpy(blocks[k]->data, block->data, da_wire_size(block));
    }
    uint8_t *bytes = memcpy(da_scratch((int64_t)sent.length, 1), sent.description, sent.length);
    return (DaEncoding){bytes, sent.length, blocks, sent.block_count};
}

/* Returns the error's identifier, or "" with the first value in `out`. */
static const char *try_decode(DaEncoding encoding, DArray **out) {
    DaTry attempt;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump))
        return da_error.identifier;
    da_decode(&encoding, &naming, 1, out);
    da_try_end(&attempt);
    return "";
}

static const char *try_encode(DArray *value) {
    DaTry attempt;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump))
        return da_error.identifier;
    encode(1, &value);
    da_try_end(&attempt);
    return "";
}

static DArray *decoded(const uint8_t *bytes, size_t length) {
    DArray *value = da_empty();
    assert_string_equal(try_decode((DaEncoding){bytes, length, NULL, 0}, &value), "");
    return value;
}

static void assert_refused(const char *identifier, const uint8_t *bytes, size_t length) {
    DArray *value = NULL;
    assert_string_equal(try_decode((DaEncoding){bytes, length, NULL, 0}, &value), identifier);
}

static void bytes_are_as_documented(void **state) {
    (void)state;
    DArray *record = da_new_struct(1, (const char *[]){"id"}, 2, (int64_t[]){1, 1});
    da_set_field(record, "id", da_scalar_of(DA_UINT8, 7));
    DArray *large = da_zeros(DA_DOUBLE, false, 2, (int64_t[]){300, 2});
    DaEncoding encoding = encode(3, (DArray *[]){record, da_empty(), large});
    const uint8_t expected[] = {
        1, DA_WIRE_NATIVE_ORDER, 3, 0x8e, 1, 3, 'i', 'd', 0, 0x83, 7, 0, 2, 0, 0, 0x40, 2, 0xac, 2,
        2};
    assert_int_equal(encoding.length, sizeof expected);
    assert_memory_equal(encoding.description, expected, sizeof expected);
    assert_int_equal(encoding.block_count, 1);
    assert_ptr_equal(encoding.blocks[0], large);
}

static void both_byte_orders_are_read(void **state) {
    (void)state;
    assert_same(decoded(BYTES(1, 0, 1, ONE, 0, 0, 0, 0, 0, 0, 0xf8, 0x3f)), da_scalar(1.5));
    assert_same(decoded(BYTES(1, 1, 1, ONE, 0x3f, 0xf8, 0, 0, 0, 0, 0, 0)), da_scalar(1.5));
    assert_same(decoded(BYTES(1, 0, 1, DA_CHAR, 2, 1, 2, 'h', 0, 'i', 0)), da_text("hi"));
    assert_same(decoded(BYTES(1, 1, 1, DA_CHAR, 2, 1, 2, 0, 'h', 0, 'i')), da_text("hi"));
    DArray *z =
        decoded(BYTES(1, 1, 1, ONE | DA_WIRE_COMPLEX | DA_SINGLE, 0x3f, 0x80, 0, 0, 0xc0, 0, 0, 0));
    assert_true(da_real_at(z, 0) == 1 && da_imag_at(z, 0) == -2);
}

static void a_block_in_the_other_order_can_be_read_twice(void **state) {
    (void)state;
    DArray *block = da_new_matrix(DA_UINT32, 6, 1);
    for (uint32_t k = 0; k < 6; k++)
        ((uint32_t *)block->data)[k] = k << 24 | 1U << 16;
    DaEncoding encoding = {BYTES(1, !DA_WIRE_NATIVE_ORDER, 1, DA_WIRE_BLOCK | DA_UINT32, 2, 2, 3),
                           &block, 1};
    for (int pass = 0; pass < 2; pass++) {
        DArray *value = da_empty();
        assert_string_equal(try_decode(encoding, &value), "");
        assert_string_equal(da_shape_text(value), "2x3");
        for (int k = 0; k < 6; k++)
            assert_true(da_real_at(value, k) == 256 + k);
    }
}

static void random_values_survive(void **state) {
    (void)state;
    seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        DArray *values[MOST_VALUES], *out[MOST_VALUES];
        int64_t count = below(MOST_VALUES + 1);
        for (int64_t k = 0; k < count; k++)
            values[k] = random_value(3);
        DaEncoding encoding = carry(encode(count, values));
        assert_int_equal(da_decode(&encoding, &naming, MOST_VALUES, out), count);
        for (int64_t k = 0; k < count; k++)
            assert_same(values[k], out[k]);
        da_drain(0);
    }
}

static void a_block_is_not_copied(void **state) {
    (void)state;
    DArray *cube = da_zeros(DA_SINGLE, true, 3, (int64_t[]){20, 30, 4}), *value = da_empty();
    DaEncoding encoding = carry(encode(1, &cube));
    assert_string_equal(try_decode(encoding, &value), "");
    assert_ptr_equal(value, encoding.blocks[0]);
    assert_same(value, cube);
}

static void each_fault_is_refused(void **state) {
    (void)state;
    assert_refused("Isthmus:encoding:version", BYTES(2, 0, 0));
    assert_refused(DAMAGED, BYTES(1, 2, 0));
    assert_refused(DAMAGED, BYTES(1, 0, 0, 0));
    assert_refused(DAMAGED, BYTES(1, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 2));
    assert_refused(DAMAGED, BYTES(1, 0, 1, ONE | DA_LIST));
    assert_refused(DAMAGED, BYTES(1, 0, 1, ONE | DA_LOGICAL, 2));
    assert_refused(DAMAGED, BYTES(1, 0, 1, ONE | DA_WIRE_COMPLEX | DA_LOGICAL, 1, 1));
    assert_refused(DAMAGED, BYTES(1, 0, 1, ONE | DA_WIRE_BLOCK));
    assert_refused(DAMAGED, BYTES(1, 0, 1, DA_DOUBLE, 1, 0));
    assert_refused(DAMAGED, BYTES(1, 0, 1, DA_DOUBLE, 3, 0, 0, 1));
    assert_refused(DAMAGED, BYTES(1, 0, 1, DA_DOUBLE, 3, 0, 128, 128, 128, 64, 128, 128, 128, 64));
    assert_refused(DAMAGED, BYTES(1, 0, 1, DA_CELL, 2, 128, 128, 128, 64, 1));
    assert_refused(DAMAGED, BYTES(1, 0, 1, ONE | DA_STRING, ONE | DA_INT8, 1));
    assert_refused(DAMAGED, BYTES(1, 0, 1, ONE | DA_STRING, DA_CHAR, 2, 2, 1, 'a', 0, 'b', 0));
    assert_refused(DAMAGED, BYTES(1, 0, 1, DA_STRUCT, 2, 0, 0, 1, 2, 'a', 'b'));
    assert_refused(DAMAGED, BYTES(1, 0, 1, ONE | DA_OBJECT, 5, 'N', 'o', 't', 'e', 0, 0));
    assert_refused("MATLAB:DuplicateFieldName",
                   BYTES(1, 0, 1, DA_STRUCT, 2, 0, 0, 2, 2, 'a', 0, 2, 'a', 0));
    assert_refused("Isthmus:encoding:unknownName", BYTES(1, 0, 1, ONE | DA_OBJECT, 2, 'X', 0, 0));
    assert_refused("Isthmus:encoding:unknownName",
                   BYTES(1, 0, 1, ONE | DA_HANDLE, 2, 'f', 0, DA_CELL, 2, 1, 0));
}

static void what_cannot_travel_is_refused(void **state) {
    (void)state;
    DArray *lock = da_new_object(&lock_type, 0, NULL);
    assert_string_equal(try_encode(da_cell_of(1, &lock)), "Isthmus:encoding:unsupported");
    assert_non_null(strstr(da_error.message, "Lock"));
    assert_string_equal(try_encode(da_new_handle(unknown_function, NULL)),
                        "Isthmus:encoding:unsupported");
}

static void nesting_is_bounded(void **state) {
    (void)state;
    DArray *value = da_bool(true), *copy = NULL;
    for (int depth = 0; depth < DA_MAX_NESTING; depth++)
        value = da_cell_of(1, &value);
    assert_string_equal(try_decode(encode(1, &value), &copy), "");
    assert_string_equal(try_encode(da_cell_of(1, &value)), "Isthmus:encoding:tooDeep");
    enum { LENGTH = 1000000 };
    uint8_t *bytes = memset(da_scratch(LENGTH, 1), ONE | DA_CELL, LENGTH);
    memcpy(bytes, BYTES(1, 0, 1));
    assert_refused(DAMAGED, bytes, LENGTH);
}

static void every_prefix_is_refused(void **state) {
    (void)state;
    seed = 2;
    for (int trial = 0; trial < 100; trial++) {
        DArray *value = random_value(2);
        DaEncoding whole = encode(1, &value), part = whole;
        for (part.length = 0; part.length < whole.length; part.length += 1 + part.length / 50)
            assert_string_equal(try_decode(carry(part), &value), DAMAGED);
        part = whole;
        if (part.block_count-- > 0)
            assert_string_equal(try_decode(carry(part), &value), DAMAGED);
        da_drain(0);
    }
}

/* A value that comes out of damaged bytes must itself survive a round trip. */
static void damage_is_refused_or_harmless(void **state) {
    (void)state;
    enum { TRIALS = 20000 };
    seed = 3;
    int refusals = 0;
    da_drain(0);
    da_trim();
    int64_t blocks_before = da_memory.blocks;
    for (int trial = 0; trial < TRIALS; trial++) {
        DArray *value = random_value(3), *first = NULL, *second = NULL;
        DaEncoding encoding = carry(encode(1, &value));
        int64_t reach = encoding.length > 40 && below(2) ? 40 : (int64_t)encoding.length;
        for (int64_t hits = 1 + below(3); hits > 0; hits--)
            ((uint8_t *)encoding.description)[below(reach)] ^=
                below(2) ? 1 << below(8) : below(256);
        int64_t bytes_before = da_memory.bytes;
        const char *identifier = try_decode(encoding, &first);
        assert_string_not_equal(identifier, "MATLAB:nomem");
        assert_true(da_memory.bytes - bytes_before < 1 << 20);
        refusals += *identifier != '\0';
        if (!*identifier && first) {
            assert_string_equal(try_decode(carry(encode(1, &first)), &second), "");
            assert_same(first, second ? second : da_empty());
        }
        da_drain(0);
    }
    assert_in_range(refusals, TRIALS / 4, TRIALS - TRIALS / 20);
    da_trim();
    assert_int_equal(da_memory.blocks, blocks_before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_are_as_documented),
        cmocka_unit_test(both_byte_orders_are_read),
        cmocka_unit_test(a_block_in_the_other_order_can_be_read_twice),
        cmocka_unit_test(random_values_survive),
        cmocka_unit_test(a_block_is_not_copied),
        cmocka_unit_test(each_fault_is_refused),
        cmocka_unit_test(what_cannot_travel_is_refused),
        cmocka_unit_test(nesting_is_bounded),
        cmocka_unit_test(every_prefix_is_refused),
        cmocka_unit_test(damage_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
