/* Subscripts, checked and counted from 0: what reading, assignment and deletion have in common. A
 * selection holds no pointer into its subscript, which may be the very array that is changed. */
#pragma once

#include "darray/index.h"
#include "darray/walk.h"

typedef struct DaSelection {
    int64_t count;
    int64_t first, step; /* unless there is a list */
    const int64_t *list; /* in scratch memory */
    int64_t reach;       /* the largest position, plus 1; 0 if there is none */
    bool is_colon;
} DaSelection;

static inline int64_t da_selected(const DaSelection *selection, int64_t k) {
    return selection->list ? selection->list[k] : selection->first + k * selection->step;
}

static inline DaSelection da_select_all(int64_t extent) {
    return (DaSelection){.count = extent, .step = 1, .reach = extent, .is_colon = true};
}

/* Fills `extents` with the array's dimensions as `count` subscripts see them, and `selections`
 * with those subscripts, which may reach beyond. Both have room for DA_MAX_DIMS. */
void da_select(const DArray *array, int count, const DaSubscript *subscripts, int64_t *extents,
               DaSelection *selections);
/* The walk over selections that lie inside `extents`. */
void da_walk_selections(DaWalk *walk, int count, const DaSelection *selections,
                        const int64_t *extents);
/* The one dimension that is not 1, or -1 if there are none or several. */
int da_vector_dim(int ndims, const int64_t *dims);
/* The shape of a vector that lies along `dim`. */
void da_vector_shape(DaShape *shape, int dim, int64_t length);

/* What full and sparse arrays share. */

/* The shape of array(subscript). `subscript` is NULL for a range. */
void da_linear_shape(DaShape *shape, const DArray *array, const DArray *subscript,
                     const DaSelection *selection);
_Noreturn void da_fail_bounds(int position, int count, int64_t extent) __attribute__((cold));

typedef struct DaAssignment {
    int count;
    DaSelection selections[DA_MAX_DIMS];
    int64_t extents[DA_MAX_DIMS]; /* as the subscripts see the array, after growth */
    bool grows;
    DaShape grown; /* only if it grows */
} DaAssignment;

/* Checks array(subscripts) = value. False if there is nothing to do. */
bool da_plan_assignment(DaAssignment *plan, const DArray *array, int count,
                        const DaSubscript *subscripts, const DArray *value);
/* The dimension along which selections delete, or -1 if they delete nothing. */
int da_deleted_dim(int count, const DaSelection *selections, const int64_t *extents);
/* The shape of arrays that are joined along `dim`, or an error. */
void da_joined_shape(DaShape *shape, int dim, int64_t count, DArray *const *values);
