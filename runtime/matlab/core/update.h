/* What assignment shares with the code for objects. */
#pragma once

#include "runtime/matlab/core/access.h"

/* What happens at the end of the path. With one value it is an ordinary assignment. */
typedef struct MMUpdate {
    const MMStep *end;     /* after the last step */
    DArray *const *values; /* NULL to delete */
    int64_t count;
} MMUpdate;

void mm_update_part(DArray **slot, const MMStep *step, const MMUpdate *update);
/* A place whose value the pool will release, even after an error. NULL leaves it unassigned. */
DArray **mm_temporary_slot(DArray *value);
/* The step with a scalar for each subscript: the highest index that it selects. It is an error
 * unless it selects `expected` elements, or that is negative. */
MMStep mm_corner_of(const DArray *base, const MMStep *step, int64_t expected);
/* The step with its lists spread. */
MMStep mm_spread_step(const MMStep *step);
void mm_check_target_count(int64_t selected, int64_t given);
/* mm_update_part, on one of the slots of the cell, struct or value object in `slot`. */
void mm_update_slot(DArray **slot, int64_t index, const MMStep *step, const MMUpdate *update);
