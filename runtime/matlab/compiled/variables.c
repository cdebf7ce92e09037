#include "runtime/matlab/compiled/variables.h"

#include "darray/container.h"
#include "darray/sparse/sparse.h"
#include "runtime/matlab/core/language.h"

DArray *mm_peek(const DArray *base, const char *field) {
    return base && base->cls == DA_STRUCT && base->numel == 1 ? da_get_field(base, field) : NULL;
}

void mm_unlink(int index) {
    mm_frame->links[index] = NULL;
    mm_forget(&mm_frame->slots[index]);
}

DArray *mm_answer(DArray *value, DArray *old) {
    if (value && value->cls == DA_LIST)
        value = value->numel > 0 ? da_slots(value)[value->numel - 1] : NULL;
    return value ? value : old;
}

void mm_show(const char *name, DArray *value) {
    if (value)
        mm_echo(name, value);
}

bool mm_decides(const DArray *value, bool truth) {
    return value->numel == 1 && (da_is_plain(value) || da_is_sparse(value)) &&
           da_truth(value) == truth;
}

void mm_unreachable(void) {
    da_fail("Isthmus:internal", "Internal error: the compiler took this place to be unreachable. "
                                "Translating with -O0 avoids this; please report it.");
}
