/* Which method a call means. */
#pragma once

#include "runtime/matlab/core/class.h"

/* The method that takes the place of `function` for these arguments, or `function` itself. */
const MMFunction *mm_dispatch(const MMFunction *function, int nargin, DArray *const *args);
/* The method of that name for these arguments, or NULL. One that may not be called is an error. */
const MMFunction *mm_method_for(const char *name, int nargin, DArray *const *args);
/* What every class written in M does unless it has a method of that name: isequal, disp... */
extern const MMFunction *(*mm_default_method)(const char *name, int nargin, DArray *const *args);
/* What takes the place of a function for which there is no method, or `function` itself. */
extern const MMFunction *(*mm_stand_in)(const MMFunction *function, int nargin,
                                        DArray *const *args);

/* What the method named after a class, such as double, makes of an object; or NULL. */
DArray *mm_convert_object(DArray *object, const char *class_name);
/* The result of a method of one output, or NULL if the arguments have no such method. */
DArray *mm_try_method(const char *name, int nargin, DArray *const *args);
/* As isa tests it. */
bool mm_object_is(const DArray *object, const char *class_name);
