/* Sparse matrices in messages: bytes worked out from docs/wire-format.md, and damage to them. */
#include "darray/encoding.h"
#include "darray/sparse/sparse.h"
#include "darray/tests/values_fixture.h"

#define INT64(low) low, 0, 0, 0, 0, 0, 0, 0

static const void *no_function(const char *key, int64_t capture_count) {
    (void)key;
    (void)capture_count;
    return NULL;
}

static const DaObjectType *no_type(const char *name) {
    (void)name;
    return NULL;
}

static const DaNaming naming = {.find_function = no_function, .find_type = no_type};

/* logical(sparse([1 3], [2 2], 1)), from a little-endian sender. */
/* clang-format off */
static const uint8_t message[] = {
    1, 0, 1, 0x11, 3,
    8, 2, 3, 1, INT64(0), INT64(0), INT64(2),
    8, 2, 2, 1, INT64(0), INT64(2),
    10, 2, 2, 1, 1, 1,
};
/* clang-format on */

static DArray *message_value(void) {
    return da_sparse_from_triplets(3, 2, 2, (int64_t[]){0, 2}, (int64_t[]){1, 1}, da_bool(true));
}

static DaEncoding encode(DArray *value) {
    return da_encode(1, &value, &naming, da_scratch(8, 1), 8);
}

/* NULL if the message is refused. */
static DArray *decode(DaEncoding encoding) {
    DaTry attempt;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump) != 0)
        return NULL;
    DArray *value = NULL;
    da_decode(&encoding, &naming, 1, &value);
    da_try_end(&attempt);
    return value;
}

static void has_the_documented_bytes(void **state) {
    (void)state;
    DArray *value = decode((DaEncoding){message, sizeof message, NULL, 0});
    assert_true(value && da_is_sparse(value));
    assert_string_equal(da_class_of(value), "logical");
    assert_true(da_equal(value, MATRIX(3, 2, 0, 0, 0, 1, 0, 1), false));
    DaEncoding encoding = encode(message_value());
    assert_int_equal(encoding.length, sizeof message);
    if (DA_WIRE_NATIVE_ORDER == DA_WIRE_LITTLE_ENDIAN)
        assert_memory_equal(encoding.description, message, sizeof message);
}

static void large_parts_are_blocks_that_no_edit_changes(void **state) {
    (void)state;
    DArray *variable = keep(da_sparse_identity(1000, 1000));
    DaEncoding encoding = encode(variable);
    assert_int_equal(encoding.block_count, 3);
    DArray *received = decode(encoding);
    assert_ptr_equal(da_sparse_parts(received).row_of, da_sparse_parts(variable).row_of);
    da_assign(&variable, AT(one(1), one(1)), da_scalar(0));
    assert_int_equal(da_sparse_parts(da_disown(variable)).count, 999);
    assert_true(da_equal(received, da_sparse_identity(1000, 1000), false));
}

static void damage_is_refused_or_harmless(void **state) {
    (void)state;
    int refusals = 0;
    for (size_t place = 0; place < sizeof message; place++) {
        assert_null(decode((DaEncoding){message, place, NULL, 0}));
        for (int byte = 0; byte <= UINT8_MAX; byte++) {
            uint8_t *damaged = memcpy(da_scratch(sizeof message, 1), message, sizeof message);
            damaged[place] = (uint8_t)byte;
            DArray *value = decode((DaEncoding){damaged, sizeof message, NULL, 0});
            refusals += !value;
            if (value && da_is_sparse(value))
                assert_true(da_equal(value, da_sparse_of(da_full(value)), true));
            da_drain(0);
        }
    }
    assert_true(refusals > (int)sizeof message * 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LEAK_TEST(has_the_documented_bytes),
        LEAK_TEST(large_parts_are_blocks_that_no_edit_changes),
        LEAK_TEST(damage_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
