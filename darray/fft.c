/* Transforms by FFTW. Real data takes the half-length real transforms. Plans are estimated, never
 * measured, so results repeat from run to run, and the latest are kept.
 *
 * The first dimension of a transform is done where the array lies. Each further one is done a few
 * lanes at a time in a buffer: at the usual strides, powers of two, they would share a cache set.
 */
#include "darray/fft.h"

#include <fftw3.h>
#include <string.h>

#include "darray/elementwise.h"
#include "darray/error.h"

/* The array as stride x length x width x count, transformed over the middle two. The width is the
 * product of `rank` dimensions, and is 1 unless the stride is. */
typedef struct Geometry {
    int64_t stride, length, width, count;
    int64_t rank, sizes[DA_MAX_DIMS];
} Geometry;

typedef enum Method { FORWARD, BACKWARD, FROM_REAL, TO_REAL } Method;

/* For an array of stride x length x count. There is no padding, so keys compare as bytes. */
typedef struct PlanKey {
    int64_t stride, length, count, method, is_single, is_aligned;
} PlanKey;

typedef struct Plan {
    PlanKey key;
    fftw_plan for_double;
    fftwf_plan for_single;
} Plan;

static void make_plan(Plan *plan, void *in, void *out) {
    const PlanKey *key = &plan->key;
    int64_t page = key->stride * key->length;
    const fftw_iodim64 dims[] = {{key->length, key->stride, key->stride}};
    const fftw_iodim64 loops[] = {{key->count, page, page}, {key->stride, 1, 1}};
    int sign = key->method == FORWARD ? FFTW_FORWARD : FFTW_BACKWARD;
    unsigned flags = FFTW_ESTIMATE | (plan->key.is_aligned ? 0 : FFTW_UNALIGNED);
    if (plan->key.is_single)
        plan->for_single = plan->key.method == FROM_REAL
                               ? fftwf_plan_guru64_dft_r2c(1, dims, 2, loops, in, out, flags)
                           : plan->key.method == TO_REAL
                               ? fftwf_plan_guru64_dft_c2r(1, dims, 2, loops, in, out, flags)
                               : fftwf_plan_guru64_dft(1, dims, 2, loops, in, out, sign, flags);
    else
        plan->for_double = plan->key.method == FROM_REAL
                               ? fftw_plan_guru64_dft_r2c(1, dims, 2, loops, in, out, flags)
                           : plan->key.method == TO_REAL
                               ? fftw_plan_guru64_dft_c2r(1, dims, 2, loops, in, out, flags)
                               : fftw_plan_guru64_dft(1, dims, 2, loops, in, out, sign, flags);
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
                (long long)key->length);
    if (plan->for_double)
        fftw_destroy_plan(plan->for_double);
    if (plan->for_single)
        fftwf_destroy_plan(plan->for_single);
    *plan = fresh;
    oldest = (oldest + 1) % KEPT;
    return plan;
}

/* TO_REAL overwrites its input. */
static void run_plan(PlanKey key, void *in, void *out) {
    key.is_aligned = fftw_alignment_of(in) == 0 && fftw_alignment_of(out) == 0;
    const Plan *plan = find_plan(&key, in, out);
    if (key.method == FROM_REAL && key.is_single)
        fftwf_execute_dft_r2c(plan->for_single, in, out);
    else if (key.method == FROM_REAL)
        fftw_execute_dft_r2c(plan->for_double, in, out);
    else if (key.method == TO_REAL && key.is_single)
        fftwf_execute_dft_c2r(plan->for_single, in, out);
    else if (key.method == TO_REAL)
        fftw_execute_dft_c2r(plan->for_double, in, out);
    else if (key.is_single)
        fftwf_execute_dft(plan->for_single, in, out);
    else
        fftw_execute_dft(plan->for_double, in, out);
}

enum { LANES = 8 };

static void copy_pieces(char *to, size_t to_pitch, const char *from, size_t from_pitch,
                        size_t count, size_t bytes) {
    enum { USUAL = LANES * sizeof(fftw_complex) }; /* a known size is copied with no call */
    for (size_t k = 0; k < count; k++)
        if (bytes == USUAL)
            memcpy(to + k * to_pitch, from + k * from_pitch, USUAL);
        else
            memcpy(to + k * to_pitch, from + k * from_pitch, bytes);
}

/* Transforms `key.stride` neighbouring lanes in place, whose elements lie `pitch` bytes apart. */
static void run_on_lanes(PlanKey key, char *first, size_t pitch, char *buffer) {
    size_t bytes =
        (size_t)key.stride * (key.is_single ? sizeof(fftwf_complex) : sizeof(fftw_complex));
    char *results = buffer + (size_t)key.length * bytes;
    copy_pieces(buffer, bytes, first, pitch, (size_t)key.length, bytes);
    run_plan(key, buffer, results);
    copy_pieces(first, pitch, results, bytes, (size_t)key.length, bytes);
}

/* Transforms the first `rows` rows of a complex array in place, along each dimension of the width.
 */
static void run_on_width(Method method, const Geometry *g, int64_t rows, DArray *value) {
    size_t size = da_element_size(value);
    for (int64_t axis = 0, inner = 1; axis < g->rank; inner *= g->sizes[axis++]) {
        PlanKey key = {0, g->sizes[axis], 1, method, value->cls == DA_SINGLE, 0};
        char *buffer = da_scratch(2 * (int64_t)LANES * key.length, size);
        for (int64_t line = 0; line < value->numel / g->length / key.length; line++) {
            int64_t column = line % inner + line / inner * inner * key.length;
            for (int64_t row = 0; row < rows; row += LANES) {
                key.stride = rows - row < LANES ? rows - row : LANES;
                run_on_lanes(key, (char *)value->data + (size_t)(column * g->length + row) * size,
                             (size_t)(inner * g->length) * size, buffer);
            }
        }
    }
}

/* TO_REAL overwrites its input. */
static DArray *execute(Method method, Geometry g, DArray *value) {
    DArray *result = da_new(value->cls, method != TO_REAL, value->ndims, value->dims);
    int64_t half = g.length / 2 + 1;
    if (method == TO_REAL)
        run_on_width(BACKWARD, &g, half, value);
    run_plan((PlanKey){g.stride, g.length, g.width * g.count, method, value->cls == DA_SINGLE, 0},
             value->data, result->data);
    if (method != TO_REAL)
        run_on_width(method == BACKWARD ? BACKWARD : FORWARD, &g,
                     method == FROM_REAL ? half : g.length, result);
    return result;
}

/* Goes over the elements of one column that mirror those of its partner, and either makes each the
 * conjugate of its mirror image, or tests that it is. */
#define DEFINE_MIRROR(name, Part)                                                                  \
    static bool name(Part *column, const Part *partner, const Geometry *g, int64_t first,          \
                     int64_t end, bool only_test) {                                                \
        if (g->stride == 1 && !only_test && 2 * first > g->length) {                               \
            const Part *restrict last = partner + 2 * g->length;                                   \
            for (int64_t k = 2 * first; k < 2 * end; k += 2) {                                     \
                column[k] = last[-k];                                                              \
                column[k + 1] = 0 - last[1 - k];                                                   \
            }                                                                                      \
            return true;                                                                           \
        }                                                                                          \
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
