/* Frames, calls and errors, driven as generated code drives them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "darray/memory.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/entries.h"
#include "runtime/matlab/core/exception.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/warning.h"

static const MMScriptCall scripts[] = {{"outer", "outer.m", 4},
                                       {"inner", "inner.m", MM_SCRIPT_LINE(1, 7)}};
static const MMFrameInfo info = {
    .name = "work", .file = "work.m", .slot_count = 1, .scripts = scripts};
static int cleanups;

static void failing_task_entry(const MMCall *call) {
    (void)call;
    cleanups++;
    da_fail("task:failed", "from the task");
}

/* Fails inside two scripts, with an onCleanup that fails as well. */
static void work_entry(const MMCall *call) {
    static const MMFunction task = {.name = "task", .entry = failing_task_entry};
    static const MMFunction on_cleanup = {
        .name = "onCleanup", .entry = mm_builtin_on_cleanup, .max_in = 1, .max_out = 1};
    (void)call;
    MMFrame frame;
    DArray *slots[1] = {NULL};
    mm_enter(&frame, &info, slots);
    mm_set(&slots[0], mm_call1(&on_cleanup, 1, (DArray *[]){mm_handle(&task, NULL)}));
    frame.line = MM_SCRIPT_LINE(2, 9);
    da_fail("work:failed", "from the work");
}

static const MMFunction work = {.name = "work", .entry = work_entry};

static int reset(void **state) {
    (void)state;
    mm_start_errors();
    mm_set_warning_state("all", MM_WARNING_OFF);
    mm_drain();
    cleanups = 0;
    return 0;
}

static void test_the_stack_lists_scripts(void **state) {
    (void)state;
    MMTry attempt;
    DArray *ignored;
    mm_try_begin(&attempt);
    if (setjmp(attempt.jump.jump) == 0)
        mm_call(&work, 0, NULL, 0, &ignored);
    assert_int_equal(cleanups, 1);
    assert_string_equal(mm_exception_report(mm_catch(&attempt)),
                        "from the work\n  in inner at inner.m:9\n  in outer at outer.m:7\n"
                        "  in work at work.m:4");
}

static void test_a_plain_attempt_releases_only_deeper_frames(void **state) {
    (void)state;
    static MMFrame frame;
    static DArray *slots[1];
    mm_enter(&frame, &info, slots);
    mm_set(&slots[0], da_scalar(1));
    DaTry attempt;
    DArray *ignored;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump) == 0)
        mm_call(&work, 0, NULL, 0, &ignored);
    assert_int_equal(cleanups, 1);
    assert_ptr_equal(mm_frame, &frame);
    assert_non_null(slots[0]);
    assert_string_equal(da_error.identifier, "work:failed");
    assert_string_equal(da_error.message, "from the work");
    mm_leave(0, NULL);
}

static void count_entry(const MMCall *call) {
    da_scalar(-1);
    call->out[0] = da_scalar(call->nargin * 10 + call->function->variant);
}

static void test_a_call_leaves_only_its_result(void **state) {
    (void)state;
    const MMFunction count = {.name = "f", .entry = count_entry, .max_in = MM_MANY, .max_out = 1};
    DArray *args[] = {da_new_matrix(DA_LIST, 1, 40), da_empty(), da_list_of(0, NULL)};
    size_t mark = da_mark();
    assert_true(da_real_at(mm_call1(&count, 3, args), 0) == 410);
    assert_int_equal(da_mark(), mark + 1);
}

static void test_the_first_argument_chooses_the_method(void **state) {
    (void)state;
    const MMFunction for_cell = {.entry = count_entry, .variant = 1, .max_in = 3, .max_out = 1};
    const MMFunction for_char = {.entry = count_entry, .variant = 2, .max_in = 3, .max_out = 1};
    const MMMethod methods[] = {{"cell", &for_cell}, {"char", &for_char}, {NULL, NULL}};
    const MMFunction general = {
        .entry = count_entry, .max_in = 3, .max_out = 1, .methods = methods};
    DArray *args[] = {da_scalar(1), da_text("a"), da_cell_of(0, NULL)};
    assert_true(da_real_at(mm_call1(&general, 1, args), 0) == 10);
    assert_true(da_real_at(mm_call1(&general, 3, args), 0) == 30);
    assert_true(da_real_at(mm_call1(&general, 2, args + 1), 0) == 22);
    assert_true(da_real_at(mm_call1(&general, 1, args + 2), 0) == 11);
}

static void test_an_error_survives_lack_of_memory(void **state) {
    (void)state;
    for (volatile int64_t fail_at = 1; fail_at < 40; fail_at++) {
        MMTry attempt;
        mm_try_begin(&attempt);
        if (setjmp(attempt.jump.jump) == 0) {
            da_memory.fail_at = fail_at;
            da_fail("some:error", "a message that is long enough to need memory of its own");
        }
        bool ran_out = da_memory.fail_at == 0;
        da_memory.fail_at = 0;
        assert_string_equal(da_utf8(mm_exception_field(mm_catch(&attempt), MM_IDENTIFIER)),
                            ran_out ? "MATLAB:nomem" : "some:error");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_the_stack_lists_scripts, reset),
        cmocka_unit_test_setup(test_a_plain_attempt_releases_only_deeper_frames, reset),
        cmocka_unit_test_setup(test_a_call_leaves_only_its_result, reset),
        cmocka_unit_test_setup(test_the_first_argument_chooses_the_method, reset),
        cmocka_unit_test_setup(test_an_error_survives_lack_of_memory, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
