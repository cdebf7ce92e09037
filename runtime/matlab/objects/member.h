/* Reading and assigning parts of objects. */
#pragma once

#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/update.h"
#include "runtime/matlab/objects/definition.h"

/* read.c */
/* As mm_step, for an object. */
DArray *mm_object_step(DArray *object, const MMStep *step, MMSequel sequel, int nargout);
/* The same, as if the class had no subsref. */
DArray *mm_plain_step(DArray *object, const MMStep *step, MMSequel sequel, int nargout);
/* A property of an element (borrowed, or a temporary), through its getter. */
DArray *mm_get_property(DArray *object, int64_t element, MMEntry *entry);
/* An element of an array, as a 1x1 object. */
DArray *mm_object_at(DArray *objects, int64_t element);
/* The class whose methods are running, if `object` is of it or of a subclass; else NULL. */
const MMClass *mm_insider(const DArray *object);
/* Whether that getter or setter is the function that is running. */
bool mm_is_running(const MMFunction *accessor, const MMClass *owner);
_Noreturn void mm_fail_member(const DArray *object, const char *name) __attribute__((cold));
/* For an @folder class: the field that holds the parent through which `ancestor` is reached. */
int mm_parent_field(const DArray *object, const MMClass *ancestor);

/* reference.c: indexing that a class's subsref does. */
bool mm_defers_reading(const DArray *object);
/* Collects the steps until the last one, and then calls subsref with them all. */
DArray *mm_deferred_step(DArray *object, const MMStep *step, MMSequel sequel, int nargout);
/* What the steps collected so far lead to. Any other value is returned as it is. */
DArray *mm_settle(DArray *value);
/* Steps as the struct array that subsref and subsasgn take, and back, in scratch memory. */
DArray *mm_steps_value(int count, const MMStep *steps);
const MMStep *mm_steps_of(const DArray *value, int *count);
/* The subscripts of a step as arguments, with lists spread. */
DArray *const *mm_step_arguments(const MMStep *step, int *count);

/* write.c */
/* The last assignment that called a subsasgn, for its inputname(1). Only to compare with. */
typedef struct MMAssignment {
    const MMFrame *frame;
    DArray *const *slot;
} MMAssignment;
extern MMAssignment mm_assignment;
/* Takes the steps of an assignment from `step` on, into the object in `slot`. */
void mm_update_object(DArray **slot, const MMStep *step, const MMUpdate *update);
/* The same, as if the class had no subsasgn. */
void mm_update_plainly(DArray **slot, const MMStep *step, const MMUpdate *update);
/* (*slot)(subscripts) = objects, where the slot may hold anything. */
void mm_assign_objects(DArray **slot, const MMStep *step, DArray *objects);
