/* Raising and catching errors.
 *
 * Every error, from da_fail or mm_throw, first becomes `last_error`. The frames between it and its
 * catcher are then released, which may run onCleanup functions, and only then comes the longjmp.
 * Those functions may raise errors of their own, so mm_run_cleanup puts `last_error` and da_error
 * back afterwards. */
#include "darray/text.h"
#include "runtime/matlab/core/exception.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/program.h"
#include "runtime/matlab/core/warning.h"

enum { CLEANUP_CALLS = 100 }; /* that a cleanup may nest, even at the recursion limit */

/* NULL also if there was no memory to describe the error; da_error then has it. */
static DArray *last_error;

DArray *mm_last_error(void) {
    return last_error;
}

void mm_set_last_error(DArray *exception) {
    da_store(&last_error, exception);
}

static DArray *exception_of_da_error(void) {
    return mm_exception(da_text(da_error.identifier), da_text(da_error.message));
}

static void note_error(void) {
    static bool is_noting;
    mm_set_last_error(NULL);
    if (is_noting) { /* Memory ran out below, and this error replaces the first. */
        is_noting = false;
        return;
    }
    is_noting = true;
    size_t mark = da_mark();
    DArray *exception = exception_of_da_error();
    da_store(&da_slots(exception)[MM_STACK], mm_call_stack(0));
    mm_set_last_error(exception);
    da_drain(mark);
    is_noting = false;
}

static void *current_frame(void) {
    return mm_frame;
}

static void prepare_jump(const DaTry *target) {
    if (!target || target == mm_job.barrier)
        mm_exit_uncaught();
    mm_leave_to(target->context);
}

void mm_start_errors(void) {
    da_error_hook = note_error;
    da_context_hook = current_frame;
    da_unwind_hook = prepare_jump;
    da_warning_hook = mm_warn_text;
}

void mm_try_begin(MMTry *attempt) {
    mm_start_errors();
    attempt->mark = da_mark();
    da_try_begin(&attempt->jump);
}

void mm_try_end(MMTry *attempt) {
    da_try_end(&attempt->jump);
}

DArray *mm_catch(MMTry *attempt) {
    /* Statements in the block may have drained the pool to below the mark. */
    if (da_pool.count > attempt->mark)
        da_drain(attempt->mark);
    return last_error ? da_hold(last_error) : exception_of_da_error();
}

/* Makes it the last error, for M code and for C code. */
static void publish(DArray *exception) {
    size_t mark = da_mark();
    da_set_error(da_utf8(mm_exception_field(exception, MM_IDENTIFIER)),
                 da_utf8(mm_exception_field(exception, MM_MESSAGE)));
    mm_set_last_error(exception);
    da_drain(mark);
}

void mm_throw(DArray *exception) {
    if (mm_exception_field(exception, MM_STACK)->numel == 0)
        exception = mm_exception_with(exception, MM_STACK, mm_call_stack(0));
    publish(exception);
    da_unwind();
}

static void call_guarded(DArray *task) {
    MMTry attempt;
    mm_try_begin(&attempt);
    if (setjmp(attempt.jump.jump) == 0) {
        DArray *ignored;
        mm_feval(task, 0, NULL, 0, &ignored);
        mm_try_end(&attempt);
    } else {
        mm_warn("MATLAB:class:DestructorError", "an onCleanup function failed: %s",
                da_utf8(mm_exception_field(mm_catch(&attempt), MM_MESSAGE)));
    }
}

void mm_run_cleanup(DArray *task) {
    size_t mark = da_mark();
    DArray *in_flight = last_error ? da_hold(last_error) : NULL;
    int depth = mm_frame->depth;
    if (depth > MM_RECURSION_LIMIT - CLEANUP_CALLS)
        mm_frame->depth = MM_RECURSION_LIMIT - CLEANUP_CALLS;
    call_guarded(task);
    mm_frame->depth = depth;
    if (in_flight && last_error != in_flight)
        publish(in_flight);
    da_drain(mark);
}
