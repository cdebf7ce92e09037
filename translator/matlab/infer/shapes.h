/* What the rules for shapes share. */
#pragma once

#include <limits.h>

#include "translator/matlab/infer/small.h"

static inline Type matrix_of(Type type, int rows, int cols) {
    return type_with_shape(type, type_matrix(DA_DOUBLE, rows, cols));
}

static inline int numel_of(Type type) {
    bool is_known =
        !type.maybe_nd && type.rows > 0 && type.cols > 0 && type.rows <= INT_MAX / type.cols;
    return is_known ? type.rows * type.cols : DIM_UNKNOWN;
}

static inline bool is_never_scalar(Type type) {
    return type.rows > 1 || type.cols > 1;
}

/* call_shapes.c: refine_shape and likely_shape for a call of a built-in. */
Type call_shape(const Instr *instr, const Builtin *builtin, Type type);
Type likely_filled(const Instr *instr, Type type);
