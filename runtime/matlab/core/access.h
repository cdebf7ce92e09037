/* What (), {} and . mean on any value, for reading and for assignment. Results are temporaries.
 * A subscript whose value is a DA_LIST is spread. */
#pragma once

#include "darray/index.h"
#include "runtime/matlab/core/call.h"

typedef enum MMStepKind { MM_PAREN, MM_BRACE, MM_FIELD } MMStepKind;

typedef struct MMStep {
    MMStepKind kind;
    int count;
    const DaSubscript *subscripts;
    const char *field;
} MMStep;

/* base(subscripts): an index, or a call if base is a handle. `out` is as for mm_call. */
void mm_paren(DArray *base, int count, const DaSubscript *subscripts, int nargout, DArray **out);
DArray *mm_paren1(DArray *base, int count, const DaSubscript *subscripts);
/* As mm_paren1, with da_index_view. */
DArray *mm_paren_view(DArray *base, int count, const DaSubscript *subscripts);
/* These three give one value or a DA_LIST. */
DArray *mm_brace(DArray *base, int count, const DaSubscript *subscripts);
DArray *mm_field(DArray *base, const char *name);
/* base(subscripts).name, without making the element if base is a struct array. */
DArray *mm_paren_field(DArray *base, int count, const DaSubscript *subscripts, const char *name);

/* What follows a step of a chain. Objects need to know: a method is not called if its parentheses
 * are still to come, and a class's subsref gets the whole chain at once. */
typedef enum MMSequel { MM_LAST, MM_THEN_PAREN, MM_THEN_MORE } MMSequel;
/* Any one step, giving a value or a list. `nargout` is what a method or a handle is asked for.
 * Unless the step is the last, its result is fit only for the next step and for mm_end_of. */
DArray *mm_step(DArray *base, const MMStep *step, MMSequel sequel, int64_t nargout);
/* The value of `end` at `position` (from 0) of `count` subscripts, by a method if there is one. */
int64_t mm_end_of(DArray *base, int position, int count);
/* The name in s.(name), in scratch memory. */
const char *mm_field_name(DArray *name);

/* first:step:limit as a subscript, with no array behind it if its elements are integers. */
DaSubscript mm_range_subscript(double first, double step, double limit);

/* The value, unless it is a list: that is an error. */
DArray *mm_single(DArray *value);
/* Value `index` of a list or a single value; an error if there are too few. */
DArray *mm_list_item(DArray *list, int64_t index);

/* These two end the statement. They release its other temporaries *before* they write, so that a
 * part of the variable that the right side read is not shared, and is updated in place. After an
 * error the variable is unchanged. */
void mm_assign(DArray **slot, int step_count, const MMStep *steps, DArray *value);
void mm_delete(DArray **slot, int step_count, const MMStep *steps);
/* mm_assign for built-ins: it ends no statement and releases no temporaries. The caller must hold
 * a reference to `value` and to the subscripts that is not the slot's. */
void mm_assign_path(DArray **slot, int step_count, const MMStep *steps, DArray *value);

/* For a target in [a{1:2}, s.x] = ...: how many values it takes. `root` may be NULL. */
int64_t mm_target_count(DArray *root, int step_count, const MMStep *steps);
/* Assigns to such a target its values, from value `first` of `list` on, and ends the statement. */
void mm_assign_list(DArray **slot, int step_count, const MMStep *steps, DArray *list,
                    int64_t first);
/* [c{1:nargout}] = f() where that selects nothing, and is the only target: if f gave a value all
 * the same (else NULL), it goes to c{1}. Ends the statement. */
void mm_assign_optional(DArray **slot, int step_count, const MMStep *steps, DArray *value);
/* `end` in a target, after the given steps. What does not exist yet counts as []. */
int64_t mm_target_end(DArray *root, int step_count, const MMStep *steps, int position, int count);
