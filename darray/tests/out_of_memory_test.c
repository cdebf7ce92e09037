/* Makes each allocation of an operation fail in turn. The operation must then either finish with
 * the right result, or raise MATLAB:nomem and leave its variable alone; and it must never leak. */
#include "darray/elementwise.h"
#include "darray/linalg.h"
#include "darray/sparse/sparse.h"
#include "darray/tests/values_fixture.h"

typedef DArray *Start(void);
typedef void Operation(DArray **variable);

static DArray *numbers(void) {
    return counting(DIMS(20, 10));
}

static DArray *records(void) {
    return da_concat(0, VALUES(record("a", 1, "b", 2), record("a", 3, "b", 4)));
}

static DArray *cells(void) {
    return da_cell_of(VALUES(numbers(), records(), da_text("text"), numbers(), records()));
}

static void grow_complex(DArray **variable) {
    da_assign(variable, AT(by(ROW(21, 1, 3, 5, 7)), one(2), one(1), one(2)), da_complex(1, 2));
}

static void append_page(DArray **variable) {
    da_assign(variable, AT(all(), all(), one(1), one(2)), da_cast(numbers(), DA_INT16));
}

static void append_record(DArray **variable) {
    da_assign(variable, AT(one(3)), record("b", 5, "a", 6));
}

static void add_field(DArray **variable) {
    da_hold(*variable);
    da_add_field(da_unshare(variable), "c");
}

static void assign_to_itself(DArray **variable) {
    da_assign(variable, AT(by(ROW(9, 2, 2, 1, 4))), *variable);
}

static void delete_some(DArray **variable) {
    da_delete(variable, AT(all(), by(ROW(5, 1, 3))));
}

static void rearrange(DArray **variable) {
    DArray *joined = da_concat(3, VALUES(*variable, da_empty(), *variable));
    DArray *turned = da_permute(joined, 4, (int[]){3, 1, 2, 0});
    da_store(variable, da_index_view(turned, AT(by(ROW(2, 1, 2)), all())));
}

static void fill_the_pool(DArray **variable) {
    for (int k = 0; k < 200; k++)
        da_hold(*variable);
    da_store(variable, da_string(da_text(da_shape_text(*variable))));
}

/* With an edit that is still to be merged. */
static DArray *edited_sparse(void) {
    DArray **slot = da_slots(da_cell_of(VALUES(da_sparse_identity(20, 10))));
    da_assign(slot, AT(one(7), one(2)), da_scalar(5));
    return *slot;
}

static void grow_sparse(DArray **variable) {
    da_assign(variable, AT(by(ROW(21, 1, 3, 1, 7)), span(2, 30)), da_complex(1, 2));
}

static void compute_sparse(DArray **variable) {
    DArray *product = da_multiply(*variable, DA_TRANSPOSED, *variable, DA_AS_IS);
    DArray *part = da_index(*variable, AT(span(3, 12), all()));
    da_store(variable, da_binary(DA_MINUS, product, part, DA_SPARE_NONE));
}

static bool completes(Operation *operation, DArray **variable) {
    DaTry attempt;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump) != 0)
        return false;
    operation(variable);
    da_try_end(&attempt);
    return true;
}

static void fail_each_allocation(Start *start, Operation *operation) {
    int64_t failures = 0;
    for (bool has_failed = true; has_failed; failures += has_failed) {
        DArray *variable = keep(start());
        da_trim();
        da_memory.fail_at = failures + 1;
        bool finished = completes(operation, &variable);
        has_failed = da_memory.fail_at == 0;
        da_memory.fail_at = 0;
        DArray *expected = keep(start());
        if (finished)
            operation(&expected);
        else
            assert_string_equal(da_error.identifier, "MATLAB:nomem");
        assert_same(da_disown(variable), da_disown(expected));
        check_no_leak(NULL);
    }
    assert_true(failures >= 2);
}

static void numbers_survive(void **state) {
    (void)state;
    fail_each_allocation(numbers, grow_complex);
    fail_each_allocation(numbers, append_page);
    fail_each_allocation(numbers, delete_some);
    fail_each_allocation(numbers, rearrange);
    fail_each_allocation(numbers, fill_the_pool);
}

static void containers_survive(void **state) {
    (void)state;
    fail_each_allocation(records, append_record);
    fail_each_allocation(records, add_field);
    fail_each_allocation(records, rearrange);
    fail_each_allocation(cells, assign_to_itself);
    fail_each_allocation(cells, delete_some);
    fail_each_allocation(cells, rearrange);
}

static void sparse_matrices_survive(void **state) {
    (void)state;
    fail_each_allocation(edited_sparse, grow_sparse);
    fail_each_allocation(edited_sparse, delete_some);
    fail_each_allocation(edited_sparse, compute_sparse);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LEAK_TEST(numbers_survive),
        LEAK_TEST(containers_survive),
        LEAK_TEST(sparse_matrices_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
