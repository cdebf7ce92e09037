/* Indexing and assignment as functions, and `builtin`. A call of subsref or subsasgn gets here only
 * if it passed by any method of that name, so its first step does not look for one again. */
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/member.h"

void mm_builtin_subsref(const MMCall *call) {
    int count;
    const MMStep *steps = mm_steps_of(call->args[1], &count);
    DArray *value = call->args[0];
    /* objects(k).name is one step of the class's, and not a second call of its subsref. */
    int plain_steps = value->cls != DA_OBJECT ? 0 : count > 1 && steps->kind == MM_PAREN ? 2 : 1;
    for (int k = 0; k < count; k++) {
        MMSequel sequel = k + 1 == count                  ? MM_LAST
                          : steps[k + 1].kind == MM_PAREN ? MM_THEN_PAREN
                                                          : MM_THEN_MORE;
        bool is_plain = k < plain_steps && mm_class_of(value) == mm_class_of(call->args[0]);
        int nargout = sequel == MM_LAST ? call->nargout : 1;
        value = is_plain ? mm_plain_step(value, &steps[k], sequel, nargout)
                         : mm_step(mm_single(value), &steps[k], sequel, nargout);
    }
    bool is_none = value->cls == DA_LIST && value->numel == 0;
    for (int k = 0; k < call->nargout || (k == 0 && !is_none); k++)
        call->out[k] = mm_list_item(value, k);
}

void mm_builtin_subsasgn(const MMCall *call) {
    int count;
    const MMStep *steps = mm_steps_of(call->args[1], &count);
    MMUpdate update = {steps + count, call->args + 2, call->nargin - 2};
    const DArray *value = call->args[2];
    if (call->nargin == 3 && count > 0 && steps[count - 1].kind == MM_PAREN &&
        value->cls == DA_DOUBLE && value->rows == 0 && value->cols == 0)
        update.values = NULL;
    DArray **slot = mm_temporary_slot(call->args[0]);
    if (count > 0 && call->args[0]->cls == DA_OBJECT)
        mm_update_plainly(slot, steps, &update);
    else
        mm_update_part(slot, steps, &update);
    call->out[0] = *slot;
}

void mm_builtin_substruct(const MMCall *call) {
    if (call->nargin % 2 != 0)
        mm_fail(call, "MATLAB:substruct:nargin", "the arguments must be pairs of type and subs");
    DArray *steps =
        da_new_struct(2, (const char *[]){"type", "subs"}, 2, (int64_t[]){1, call->nargin / 2});
    for (int k = 0; k < call->nargin; k++)
        da_store(&da_slots(steps)[k],
                 da_is_text(call->args[k]) ? da_chars(call->args[k]) : call->args[k]);
    int count;
    mm_steps_of(steps, &count);
    call->out[0] = steps;
}

/* The compiler gives a handle in the place of a literal name, to pass by users' files too. */
void mm_builtin_builtin(const MMCall *call) {
    const MMFunction *function = mm_function_of(call->args[0]);
    const MMFunction *method =
        mm_default_method ? mm_default_method(function->name, call->nargin - 1, call->args + 1)
                          : NULL;
    mm_call_exactly(method ? method : function, call->nargin - 1, call->args + 1, call->nargout,
                    call->out);
}
