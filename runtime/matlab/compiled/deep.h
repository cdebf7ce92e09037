/* Elements that more than three subscripts select. */
#pragma once

#include "runtime/matlab/compiled/elements.h"

enum { MM_MOST_DEEP = 6 };

/* By value, so that the C compiler can keep them in registers until a slow way needs them. */
typedef struct MMPlaces {
    int64_t at[MM_MOST_DEEP];
} MMPlaces;

_Noreturn void mm_fail_get_deep(DArray *array, DaClass cls, int count, MMPlaces places)
    __attribute__((cold));
/* It may end the statement. */
void mm_put_deep_slowly(DArray **slot, DaClass cls, int count, MMPlaces places, double value)
    __attribute__((cold));

MM_INLINE bool mm_find_deep(const DArray *array, DaClass cls, int count, MMPlaces places,
                            int64_t *offset) {
    if (!mm_is_real(array, cls))
        return false;
    *offset = 0;
#pragma GCC unroll 6
    for (int k = count - 1; k >= 0; k--) {
        int64_t extent =
            mm_likely(array->ndims == count) ? array->dims[k] : mm_end(array, k, count);
        if (!mm_likely((uint64_t)places.at[k] - 1 < (uint64_t)extent))
            return false;
        *offset = *offset * extent + places.at[k] - 1;
    }
    return true;
}

MM_INLINE MMPlaces mm_copy_places(MMPlaces from) {
    return (MMPlaces){{from.at[0], from.at[1], from.at[2], from.at[3], from.at[4], from.at[5]}};
}

MM_INLINE double mm_get_deep(DArray *array, DaClass cls, int count, MMPlaces places) {
    int64_t offset;
    if (!mm_find_deep(array, cls, count, places, &offset))
        mm_fail_get_deep(array, cls, count, mm_copy_places(places));
    return mm_element(array, cls, offset);
}

MM_INLINE void mm_put_deep(DArray **slot, DaClass cls, int count, MMPlaces places, double value) {
    int64_t offset;
    if (mm_likely(mm_find_deep(*slot, cls, count, places, &offset) && da_is_writable(*slot)))
        mm_set_element(*slot, cls, offset, value);
    else
        mm_put_deep_slowly(slot, cls, count, mm_copy_places(places), value);
}
