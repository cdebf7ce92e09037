/* Members of enumerations, as the rest of the runtime meets them. */
#pragma once

#include "runtime/matlab/core/class.h"

/* The members that these names or values stand for, or NULL if one stands for none. */
DArray *mm_to_members(const MMClass *cls, DArray *given);
/* The values of members of a numeric class. Any other value is returned as it is. */
DArray *mm_member_values(DArray *value);
/* For mm_stand_in: lets sort, ismember, sum and their like take members. */
const MMFunction *mm_stand_in_for_members(const MMFunction *function, int nargin,
                                          DArray *const *args);
