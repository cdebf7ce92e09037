/* Every transform is one FFTW plan over the array as it lies. Real data takes the half-length
 * real transforms. Plans are estimated, never measured, so results repeat from run to run, and
 * the latest are kept. */
#include "darray/fft.h"

#include <fftw3.h>
#include <string.h>

#include "darray/elementwise.h"
#include "darray/error.h"

/* The array as stride x length x width x count, transformed over the middle two. The width is the
 * product of `rank` dimensions. */
typedef struct Geometry {
    int64_t stride, length, width, count;
    int64_t rank, sizes[DA_MAX_DIMS];
} Geometry;

typedef enum Method { FORWARD, BACKWARD, FROM_REAL, TO_REAL } Method;

typedef struct PlanKey {
    Geometry geometry;
    int64_t method, is_single, is_aligned; /* no padding, so keys compare as bytes */
} PlanKey;

typedef struct Plan {
    PlanKey key;
    fftw_plan for_double;
    fftwf_plan for_single;
} Plan;

static void make_plan(Plan *plan, void *in, void *out) {
    Geometry g = plan->key.geometry;
    int64_t column = g.stride * g.length, page = column * g.width;
    /* The real transforms halve the last of these. */
    fftw_iodim64 dims[DA_MAX_DIMS];
    dims[g.rank] = (fftw_iodim64){g.length, g.stride, g.stride};
    for (int64_t k = 0, step = column; k < g.rank; step *= g.sizes[k++])
        dims[g.rank - 1 - k] = (fftw_iodim64){g.sizes[k], step, step};
    fftw_iodim64 loops[] = {{g.count, page, page}, {g.stride, 1, 1}};
    int rank = (int)g.rank + 1, sign = plan->key.method == FORWARD ? FFTW_FORWARD : FFTW_BACKWARD;
    unsigned flags = FFTW_ESTIMATE | (plan->key.is_aligned ? 0 : FFTW_UNALIGNED);
    if (plan->key.is_single)
        plan->for_single = plan->key.method == FROM_REAL
                               ? fftwf_plan_guru64_dft_r2c(rank, dims, 2, loops, in, out, flags)
                           : plan->key.method == TO_REAL
                               ? fftwf_plan_guru64_dft_c2r(rank, dims, 2, loops, in, out, flags)
                               : fftwf_plan_guru64_dft(rank, dims, 2, loops, in, out, sign, flags);
    else
        plan->for_double = plan->key.method == FROM_REAL
                               ? fftw_plan_guru64_dft_r2c(rank, dims, 2, loops, in, out, flags)
                           : plan->key.method == TO_REAL
                               ? fftw_plan_guru64_dft_c2r(rank, dims, 2, loops, in, out, flags)
                               : fftw_plan_guru64_dft(rank, dims, 2, loops, in, out, sign, flags);
}

static const Plan *find_plan(const PlanKey *key, void *in, void *out) {
    enum { KEPT = 32 };
    static Plan plans[KEPT];
    static int oldest;
    for (int i = 0; i < KEPT; i++)
        if (memcmp(&plans[i].key, key, sizeof *key) == 0)
            return &plans[i];
    Plan fresh = {.key = *key}, *plan = &plans[oldest];
    make_plan(&fresh, in, out);
    if (!fresh.for_double && !fresh.for_single)
        da_fail("Isthmus:fftw", "FFTW has no plan for a transform of length %lld.",
                (long long)key->geometry.length);
    if (plan->for_double)
        fftw_destroy_plan(plan->for_double);
    if (plan->for_single)
        fftwf_destroy_plan(plan->for_single);
    *plan = fresh;
    oldest = (oldest + 1) % KEPT;
    return plan;
}

/* TO_REAL overwrites its input. */
static DArray *execute(Method method, Geometry geometry, DArray *value) {
    DArray *result = da_new(value->cls, method != TO_REAL, value->ndims, value->dims);
    void *in = value->data, *out = result->data;
    PlanKey key = {geometry, method, value->cls == DA_SINGLE,
                   fftw_alignment_of(in) == 0 && fftw_alignment_of(out) == 0};
    const Plan *plan = find_plan(&key, in, out);
    if (method == FROM_REAL && key.is_single)
        fftwf_execute_dft_r2c(plan->for_single, in, out);
    else if (method == FROM_REAL)
        fftw_execute_dft_r2c(plan->for_double, in, out);
    else if (method == TO_REAL && key.is_single)
        fftwf_execute_dft_c2r(plan->for_single, in, out);
    else if (method == TO_REAL)
        fftw_execute_dft_c2r(plan->for_double, in, out);
    else if (key.is_single)
        fftwf_execute_dft(plan->for_single, in, out);
    else
        fftw_execute_dft(plan->for_double, in, out);
    return result;
}

/* Goes over the elements of one column that mirror those of its partner, and either makes each the
 * conjugate of its mirror image, or tests that it is. */
#define DEFINE_MIRROR(name, Part)                                                                  \
    static bool name(Part *column, const Part *partner, const Geometry *g, int64_t first,          \
                     int64_t end, bool only_test) {                                                \
        for (int64_t i = first; i < end; i++) {                                                    \
            Part *to = column + 2 * i * g->stride;                                                 \
            const Part *from = partner + 2 * (i == 0 ? 0 : g->length - i) * g->stride;             \
            for (int64_t k = 0; k < 2 * g->stride; k += 2) {                                       \
                if (only_test && (to[k] != from[k] || to[k + 1] != -from[k + 1]))                  \
                    return false;                                                                  \
                if (!only_test) {                                                                  \
                    to[k] = from[k];                                                               \
                    to[k + 1] = to == from ? 0 : 0 - from[k + 1];                                  \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        return true;                                                                               \
    }
DEFINE_MIRROR(mirror_doubles, double)
DEFINE_MIRROR(mirror_singles, float)

static bool mirror_rows(DArray *value, const Geometry *g, int64_t column, int64_t partner,
                        int64_t first, int64_t end, bool only_test) {
    int64_t parts = 2 * g->stride * g->length;
    if (value->cls == DA_SINGLE) {
        float *data = value->data;
        return mirror_singles(data + column * parts, data + partner * parts, g, first, end,
                              only_test);
    }
    double *data = value->data;
    return mirror_doubles(data + column * parts, data + partner * parts, g, first, end, only_test);
}

/* The column at the opposite frequency in every dimension of the width. */
static int64_t partner_of(int64_t column, const Geometry *g) {
    int64_t partner = column;
    for (int64_t k = 0, step = 1; k < g->rank; step *= g->sizes[k++]) {
        int64_t place = column / step % g->sizes[k];
        partner += place == 0 ? 0 : (g->sizes[k] - 2 * place) * step;
    }
    return partner;
}

/* Row 0 and the middle row mirror themselves, so only their later columns are derived. */
static bool mirror(DArray *value, const Geometry *g, bool only_test) {
    for (int64_t column = 0; column < g->width * g->count; column++) {
        int64_t partner = partner_of(column, g);
        bool is_later = partner <= column;
        int64_t first = is_later ? (g->length + 1) / 2 : g->length / 2 + 1;
        if (!mirror_rows(value, g, column, partner, 0, is_later, only_test) ||
            !mirror_rows(value, g, column, partner, first, g->length, only_test))
            return false;
    }
    return true;
}

static DArray *forward(DArray *value, Geometry geometry) {
    DArray *result = execute(value->is_complex ? FORWARD : FROM_REAL, geometry, value);
    if (!value->is_complex)
        mirror(result, &geometry, false);
    return result;
}

static DArray *inverse(DArray *value, Geometry geometry, bool is_symmetric) {
    DArray *spectrum = da_to_complex(value), *result;
    if (is_symmetric || mirror(spectrum, &geometry, true))
        result = execute(TO_REAL, geometry, value->is_complex ? da_copy(spectrum) : spectrum);
    else
        result = execute(BACKWARD, geometry, spectrum);
    return da_binary(DA_RDIVIDE, result, da_scalar((double)(geometry.length * geometry.width)),
                     DA_SPARE_LEFT);
}

static DArray *transform(DArray *value, Geometry geometry, DaFftKind kind) {
    size_t mark = da_mark();
    value = da_cast(value, value->cls == DA_SINGLE ? DA_SINGLE : DA_DOUBLE);
    if (value->numel > 0) {
        geometry.count = value->numel / (geometry.stride * geometry.length * geometry.width);
        value = kind == DA_FFT_FORWARD ? forward(value, geometry)
                                       : inverse(value, geometry, kind == DA_FFT_INVERSE_SYMMETRIC);
    }
    return da_drain_keeping(mark, da_narrow(value));
}

DArray *da_fft(DArray *value, int dim, DaFftKind kind) {
    Geometry geometry = {.stride = 1, .length = da_dim(value, dim), .width = 1};
    for (int k = 0; k < dim && k < value->ndims; k++)
        geometry.stride *= value->dims[k];
    return transform(value, geometry, kind);
}

/* Dimensions of length 1 are left out, so that a real transform halves one that counts. */
static DArray *transform_leading(DArray *value, int ndims, DaFftKind kind) {
    Geometry geometry = {.stride = 1, .length = 1, .width = 1};
    for (int k = 0; k < ndims; k++)
        if (geometry.length == 1) {
            geometry.length = value->dims[k];
        } else if (value->dims[k] != 1) {
            geometry.sizes[geometry.rank++] = value->dims[k];
            geometry.width *= value->dims[k];
        }
    return transform(value, geometry, kind);
}

DArray *da_fft2(DArray *value, DaFftKind kind) {
    return transform_leading(value, 2, kind);
}

DArray *da_fftn(DArray *value, DaFftKind kind) {
    return transform_leading(value, value->ndims, kind);
}
