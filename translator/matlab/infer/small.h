/* Arrays of a few elements and a known shape, which typed code can hold in C variables.
 *
 * Inference only follows their shapes. Whether one is held by value, and which instructions work on
 * it inline, is chosen afterwards, by optimise/small.c. */
#pragma once

#include "darray/small.h"
#include "translator/matlab/ir/ir.h"

static inline bool is_made_by(const Value *value, Op op) {
    return value->def && value->def->op == op;
}

static inline bool type_is_vector(Type type) {
    return !type.maybe_nd && (type.rows == 1 || type.cols == 1);
}

/* Real doubles or logicals, in two known dimensions and of 1 to DA_SMALL_NUMEL elements. */
bool type_is_fixed(Type type);
/* The same, and not a scalar. */
bool type_fits_small(Type type);
bool is_small_dim(int dim);
bool has_small_dim(Type type);
/* `coarse`, with those dimensions of `type` that a small array or a slice of one row could have. */
Type with_small_dims(Type coarse, Type type);

/* shapes.c: the type that another rule gave, with all that can be proved of its shape. */
Type refine_shape(const Instr *instr, Type type);
/* The same with what is only likely, or bottom if that is no more. */
Type likely_shape(const Instr *instr, Type type);
/* How many places subscript `position`, from 0, of an access selects, or DIM_UNKNOWN. */
int selected_count(const Instr *access, int position);
/* The shape after d(2) = x or d(2, 1) = x makes a small array or makes it longer; else bottom. */
Type grown_type(const Instr *store);
/* Finds element `index` of a value, if it is a constant. */
bool find_constant_element(const Value *value, int index, double *number);
/* The dimension, from 0, along which sum or its like reduces an array of known shape, or -1. */
int reduced_dim(const Instr *call);

/* small.c: how the instruction can be done inline. */
SmallForm find_small_form(const Instr *instr);
/* The form that a built-in has if its arguments suit it. */
SmallForm named_small_form(const Instr *instr);
/* How many places a subscript selects in an access that has a small form. */
int block_extent(const Instr *access, int position);
/* Whether inference has shown that a subscript of such an access selects only what is there. */
bool is_proved_inside(const Instr *access, int position);
bool small_form_may_fail(const Instr *instr);
