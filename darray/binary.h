/* Between da_binary, which checks operands and makes the result, and the kernels that fill it. */
#pragma once

#include "darray/expansion.h"
#include "darray/kernel.h"

typedef struct DaBinaryJob {
    DaBinaryOp op;
    DArray *result;
    const DArray *left, *right;
    bool in_single; /* the operands are rounded to single first */
} DaBinaryJob;

/* Each fills one run of the result. */
typedef void DaBinaryKernel(const DaBinaryJob *job, const DaRun *run);
DaBinaryKernel da_binary_real;    /* at most DA_BLOCK elements, unless nothing is converted */
DaBinaryKernel da_binary_logical; /* and, or and xor of two logical arrays */
DaBinaryKernel da_binary_bits;    /* the same of two integer arrays of one class */
DaBinaryKernel da_binary_complex; /* at most DA_BLOCK elements */
DaBinaryKernel da_binary_exact;   /* real, with a 64-bit integer operand */
