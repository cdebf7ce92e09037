#include "runtime/matlab/compiled/deep.h"

#include "runtime/matlab/core/access.h"

static const DaSubscript *as_subscripts(MMPlaces places, DaSubscript *subscripts) {
    for (int k = 0; k < MM_MOST_DEEP; k++)
        subscripts[k] = (DaSubscript){NULL, places.at[k], 1, 1};
    return subscripts;
}

void mm_fail_get_deep(DArray *array, DaClass cls, int count, MMPlaces places) {
    DaSubscript subscripts[MM_MOST_DEEP];
    da_index(array, count, as_subscripts(places, subscripts));
    mm_fail_type(array, cls);
}

void mm_put_deep_slowly(DArray **slot, DaClass cls, int count, MMPlaces places, double value) {
    DaSubscript subscripts[MM_MOST_DEEP];
    MMStep step = {MM_PAREN, count, as_subscripts(places, subscripts), NULL};
    mm_assign(slot, 1, &step, da_scalar_of(cls, value));
}
