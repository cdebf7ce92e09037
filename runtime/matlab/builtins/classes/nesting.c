/* The variables that a function shares with its nested ones. They lie in a workspace object, which
 * each call of the outer function makes and each handle to a nested one captures. Its one field is
 * an array of places, which unlike the slots of a cell may be unassigned. */
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/compiled/variables.h"
#include "runtime/matlab/core/class.h"
#include "runtime/matlab/core/workspace.h"

static void release_places(DArray *workspace) {
    for (size_t k = 0; k < (size_t)da_slots(workspace)[0]->numel / sizeof(DArray *); k++)
        mm_forget(&mm_shared_places(workspace)[k]);
}

static const MMClass workspace_class = {.type = {"workspace of nested functions", release_places}};

bool mm_is_shared_place(const MMFrame *frame, DArray *const *place) {
    for (int k = 0; k < frame->info->slot_count; k++) {
        const DArray *value = frame->slots[k];
        if (value && mm_class_of(value) == &workspace_class &&
            (uintptr_t)place - (uintptr_t)mm_shared_places(value) <
                (uintptr_t)da_slots(value)[0]->numel)
            return true;
    }
    return false;
}

void mm_builtin_workspace(const MMCall *call) {
    int64_t size = mm_arg_integer(call, 0) * (int64_t)sizeof(DArray *);
    DArray *places = da_zeros(DA_UINT8, false, 2, (int64_t[]){size, 1});
    call->out[0] = da_new_object(&workspace_class.type, 1, (const char *[]){"places"});
    da_store(da_slots(call->out[0]), places);
}
