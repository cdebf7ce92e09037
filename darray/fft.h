/* Discrete Fourier transforms of plain arrays, by FFTW. Single stays single; the rest is double.
 * The transform of a real array is exactly conjugate-symmetric, and the inverse of that is real. */
#pragma once

#include "darray/value.h"

typedef enum DaFftKind {
    DA_FFT_FORWARD,
    DA_FFT_INVERSE,
    DA_FFT_INVERSE_SYMMETRIC, /* reads the first half as if the rest mirrored it */
} DaFftKind;

/* Along `dim`, counted from 0. */
DArray *da_fft(DArray *value, int dim, DaFftKind kind);
/* Over the first two dimensions. */
DArray *da_fft2(DArray *value, DaFftKind kind);
/* Over every dimension. */
DArray *da_fftn(DArray *value, DaFftKind kind);
