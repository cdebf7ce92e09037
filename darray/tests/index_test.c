/* The rules of indexing, assignment and deletion, one example each. */
#include <math.h>

#include "darray/tests/values_fixture.h"

static DArray *variable;

static void set(DArray *value) {
    da_store(&variable, value);
    da_drain(0);
}

static void assert_shape(const DArray *value, const char *shape) {
    assert_string_equal(da_shape_text(value), shape);
}

static void one_subscript_gives_its_shape(void **state) {
    (void)state;
    DArray *matrix = counting(DIMS(2, 3));
    DArray *column = counting(DIMS(4, 1));
    assert_same(da_index(matrix, AT(by(ROW(6, 1)))), ROW(6, 1));
    assert_same(da_index(column, AT(by(ROW(4, 1)))), MATRIX(2, 1, 4, 1));
    assert_same(da_index(column, AT(by(MATRIX(2, 2, 1, 1, 2, 3)))), MATRIX(2, 2, 1, 1, 2, 3));
    assert_same(da_index(matrix, AT(by(da_cast(MATRIX(2, 2, 0, 1, 1, 0), DA_LOGICAL)))),
                MATRIX(2, 1, 2, 3));
    assert_shape(da_index(matrix, AT(by(da_text(":")))), "6x1");
    assert_shape(da_index(column, AT(span(9, 8))), "0x1");
    assert_shape(da_index(column, AT(by(da_empty()))), "0x0");
    assert_shape(da_index(counting(DIMS(1, 1, 5)), AT(span(1, 2))), "1x1x2");
    assert_shape(da_index(counting(DIMS(2, 3, 4)), AT(one(1), all())), "1x12");
}

static void bad_subscripts_are_errors(void **state) {
    (void)state;
    static const double bad[] = {0, -1, 1.5, 7, 1e300, INFINITY, NAN};
    DArray *matrix = counting(DIMS(2, 3));
    for (volatile size_t k = 0; k < sizeof bad / sizeof *bad; k++) {
        assert_int_equal(da_element_offset(matrix, AT(by(ROW(bad[k])))), -1);
        ASSERT_RAISES("MATLAB:badsubscript", da_index(matrix, AT(by(ROW(bad[k])))));
        ASSERT_RAISES("MATLAB:badsubscript", da_index(matrix, AT(all(), by(ROW(1, bad[k])))));
    }
    ASSERT_RAISES("MATLAB:badsubscript", da_index(matrix, AT({NULL, 1, INT64_MAX, 9})));
    ASSERT_RAISES("MATLAB:badsubscript", da_index(matrix, AT(by(da_complex(1, 1)))));
    ASSERT_RAISES("MATLAB:badsubscript", da_index(matrix, AT(by(da_cell_of(0, NULL)))));
    assert_int_equal(da_element_offset(matrix, AT(one(2), one(3), one(1))), 5);
}

static void appending_doubles_the_buffer(void **state) {
    (void)state;
    int moves = 0;
    set(da_empty());
    for (int64_t k = 1; k <= 5000; k++) {
        size_t capacity = variable->capacity;
        da_assign(&variable, AT(all(), one(k)), ROW(2.0 * k - 1, 2.0 * k));
        moves += variable->capacity != capacity;
    }
    assert_same(variable, counting(DIMS(2, 5000)));
    assert_in_range(moves, 1, 13);
    da_delete(&variable, AT(all(), span(4, 5000)));
    assert_same(variable, counting(DIMS(2, 3)));
    assert_in_range(variable->capacity, 48, 4096);
    set(NULL);
}

static void failed_assignments_change_nothing(void **state) {
    (void)state;
    set(counting(DIMS(2, 2)));
    ASSERT_RAISES("MATLAB:indexed_matrix_cannot_be_resized",
                  da_assign(&variable, AT(one(5)), ROW(1)));
    ASSERT_RAISES("MATLAB:subsassigndimmismatch",
                  da_assign(&variable, AT(one(3), all()), ROW(1, 2, 3)));
    ASSERT_RAISES("MATLAB:invalidConversion",
                  da_assign(&variable, AT(one(3), one(3)), record("a", 1, "b", 2)));
    ASSERT_RAISES("MATLAB:nomem",
                  da_assign(&variable, AT(one(1), by(ROW(1e300))), da_complex(1, 1)));
    ASSERT_RAISES("MATLAB:null_assignment_multiple_indices",
                  da_delete(&variable, AT(one(1), one(1))));
    ASSERT_RAISES("MATLAB:subsdeldimmismatch", da_delete(&variable, AT(one(5))));
    assert_same(variable, counting(DIMS(2, 2)));
    set(NULL);
}

static void the_array_keeps_its_class(void **state) {
    (void)state;
    da_assign(&variable, AT(one(2)), da_scalar_of(DA_UINT8, 7));
    da_assign(&variable, AT(one(3)), ROW(300));
    assert_same(variable, da_cast(ROW(0, 7, 255), DA_UINT8));
    set(da_bool(false));
    da_assign(&variable, AT(one(2)), ROW(5));
    assert_same(variable, da_cast(ROW(0, 1), DA_LOGICAL));
    set(da_empty());
    da_assign(&variable, AT(one(2)), da_cell_of(VALUES(ROW(5))));
    assert_same(variable, da_cell_of(VALUES(da_empty(), ROW(5))));
    set(NULL);
}

static void complexity_follows_the_contents(void **state) {
    (void)state;
    set(counting(DIMS(1, 9)));
    da_assign(&variable, AT(by(ROW(2, 8))), da_complex(0, 1));
    assert_false(da_index(variable, AT(span(3, 7)))->is_complex);
    da_assign(&variable, AT(one(2)), ROW(2));
    assert_true(variable->is_complex);
    assert_int_equal(variable->imag_hint, 7);
    da_assign(&variable, AT(one(8)), ROW(8));
    assert_same(variable, counting(DIMS(1, 9)));
    da_assign(&variable, AT(one(10)), da_complex(0, 1));
    da_delete(&variable, AT(one(10)));
    assert_same(variable, counting(DIMS(1, 9)));
    set(NULL);
}

static void the_array_may_be_its_own_operand(void **state) {
    (void)state;
    set(ROW(2, 3, 4, 5, 6, 1));
    da_assign(&variable, AT(by(variable)), variable);
    assert_same(variable, ROW(1, 2, 3, 4, 5, 6));
    da_assign(&variable, AT(span(2, 6)), da_index_view(variable, AT(span(1, 5))));
    da_drain(0);
    da_assign(&variable, AT(span(7, 12)), variable);
    da_delete(&variable, AT(by(variable)));
    assert_same(variable, ROW(5, 1, 1, 2, 3, 4, 5));
    set(da_cell_of(VALUES(da_cell_of(VALUES(ROW(1), ROW(2))), ROW(3))));
    da_assign(&variable, AT(all()), da_slots(variable)[0]);
    assert_same(variable, da_cell_of(VALUES(ROW(1), ROW(2))));
    set(NULL);
}

static void structs_are_matched_by_field_name(void **state) {
    (void)state;
    set(record("a", 1, "b", 2));
    da_assign(&variable, AT(one(3)), record("b", 4, "a", 3));
    assert_same(*da_field_slot(variable, 2, 0), ROW(3));
    assert_same(*da_field_slot(variable, 1, 1), da_empty());
    ASSERT_RAISES("MATLAB:heterogeneousStrucAssignment",
                  da_assign(&variable, AT(one(1)), record("a", 1, "c", 2)));
    set(da_new_struct(0, NULL, DIMS(1, 1)));
    da_assign(&variable, AT(one(2), one(3)), variable);
    da_delete(&variable, AT(all(), one(1)));
    assert_shape(da_index(variable, AT(by(ROW(4, 1, 1)))), "1x3");
    set(NULL);
}

static void handles_and_strings_stay_scalar(void **state) {
    (void)state;
    DArray *handle = da_new_handle(&variable, NULL);
    da_assign(&variable, AT(one(1)), handle);
    assert_ptr_equal(variable, handle);
    ASSERT_RAISES("MATLAB:nonScalarFunctionHandle", da_assign(&variable, AT(one(2)), variable));
    set(da_string(da_text("a")));
    da_assign(&variable, AT(one(1)), da_text("bc"));
    assert_same(da_index(variable, AT(all())), da_string(da_text("bc")));
    assert_same(da_index(variable, AT(by(ROW(1, 1)))), da_concat(1, VALUES(variable, variable)));
    set(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LEAK_TEST(one_subscript_gives_its_shape),    LEAK_TEST(bad_subscripts_are_errors),
        LEAK_TEST(appending_doubles_the_buffer),     LEAK_TEST(failed_assignments_change_nothing),
        LEAK_TEST(the_array_keeps_its_class),        LEAK_TEST(complexity_follows_the_contents),
        LEAK_TEST(the_array_may_be_its_own_operand), LEAK_TEST(structs_are_matched_by_field_name),
        LEAK_TEST(handles_and_strings_stay_scalar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
