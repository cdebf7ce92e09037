/* Literals in code that runs often are made once, and compared with no call of a built-in. */
#pragma once

#include "runtime/matlab/compiled/elements.h"
#include "runtime/matlab/core/call.h"

/* Keeps a value for good, with references enough that nothing writes to it. */
DArray *mm_keep_literal(DArray **place, DArray *value) __attribute__((cold));
/* `make` runs the first time only. The value is borrowed. */
#define mm_literal(place, make) (mm_likely(place != NULL) ? place : mm_keep_literal(&place, make))

DArray *mm_lasting_truth(bool truth); /* borrowed */

/* strcmp, isKey and struct, where `general` is that built-in. Results may be borrowed. */
DArray *mm_compare_texts(const MMFunction *general, DArray *left, DArray *right);
DArray *mm_test_key(const MMFunction *general, DArray *map, DArray *key);
/* map(key) and map(key) = value, which ends the statement. Any other base gives NULL or false. */
DArray *mm_get_key(DArray *map, DArray *key);
bool mm_put_key(DArray *map, DArray *key, DArray *value);
/* The names are literals, so the table of the first struct made here serves for the rest.
 * There are at most MM_ROOM fields. */
DArray *mm_make_struct(const MMFunction *general, DaFields **fields, int count,
                       DArray *const *args);
/* zeros, ones, false or true, of two sizes. */
DArray *mm_filled_matrix(const MMFunction *general, bool is_one, double rows, double cols);
/* mm_case_matches, for a label that is a literal row of chars. */
bool mm_matches_text(DArray *subject, DArray *label);

/* The truth of a logical scalar, or of anything else what `general` gives. */
#define mm_flag_or(value, general)                                                                 \
    (mm_is_scalar(value, DA_LOGICAL) ? mm_element(value, DA_LOGICAL, 0) != 0 : (general))
