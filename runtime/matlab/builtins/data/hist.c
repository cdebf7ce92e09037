/* hist: each value counts for the nearest centre, the lower one in a tie. */
#include <math.h>

#include "darray/lanes.h"
#include "runtime/matlab/builtins/figures/request.h"
#include "runtime/matlab/builtins/math/operands.h"

enum { DEFAULT_BINS = 10 };

typedef struct Bins {
    DArray *centres; /* a row */
    double *tops;    /* the upper edge of each bin; the last is not read */
} Bins;

static Bins even_bins(const DArray *data, int64_t count) {
    const double *values = data->data;
    double low = INFINITY, high = -INFINITY;
    for (int64_t k = 0; k < data->numel; k++)
        if (isfinite(values[k])) {
            low = fmin(low, values[k]);
            high = fmax(high, values[k]);
        }
    if (low >= high) { /* bins of width 1, around the only value or from 1 on */
        low = low == high ? low - floor((double)count / 2) - 0.5 : 0.5;
        high = low + (double)count;
    }
    Bins bins = {da_new_matrix(DA_DOUBLE, 1, count), da_scratch(count, sizeof(double))};
    double width = (high - low) / (double)count;
    for (int64_t k = 0; k < count; k++) {
        da_set_real_at(bins.centres, k, low + width * (double)k + width / 2);
        bins.tops[k] = low + width * (double)(k + 1);
    }
    return bins;
}

static Bins read_bins(const MMCall *call, const DArray *data) {
    if (call->nargin == 1)
        return even_bins(data, DEFAULT_BINS);
    DArray *given = da_cast(mm_arg_real_array(call, 1), DA_DOUBLE);
    if (given->numel <= 1) {
        if (mm_arg_integer(call, 1) < 1)
            mm_fail(call, "MATLAB:hist:InvalidInput", "there must be at least one bin");
        return even_bins(data, mm_arg_integer(call, 1));
    }
    Bins bins = {da_reshape(given, 2, (int64_t[]){1, given->numel}),
                 da_scratch(given->numel, sizeof(double))};
    const double *centres = given->data;
    for (int64_t k = 0; k + 1 < given->numel; k++) {
        if (!(centres[k] <= centres[k + 1]))
            mm_fail(call, "MATLAB:hist:InvalidInput", "the centres must be in rising order");
        bins.tops[k] = centres[k] + (centres[k + 1] - centres[k]) / 2;
    }
    return bins;
}

static int64_t bin_of(double value, const Bins *bins) {
    int64_t low = 0;
    for (int64_t size = bins->centres->numel; size > 1; size -= size / 2)
        low += bins->tops[low + size / 2 - 1] < value ? size / 2 : 0;
    return low;
}

void mm_hist(const MMCall *call) {
    DArray *data = da_cast(mm_arg_real_array(call, 0), DA_DOUBLE);
    bool is_vector = da_is_vector(data) || data->numel == 0;
    if (is_vector)
        data = da_column(data);
    Bins bins = read_bins(call, data);
    int64_t count = bins.centres->numel;
    DArray *totals = da_zeros(DA_DOUBLE, false, 2, (int64_t[]){count, data->cols});
    const double *value = data->data;
    for (int64_t col = 0; col < data->cols; col++)
        for (int64_t row = 0; row < data->rows; row++, value++)
            if (!isnan(*value))
                ((double *)totals->data)[col * count + bin_of(*value, &bins)]++;
    if (call->nargout == 0) {
        fig_draw_hist(bins.centres, totals);
        return;
    }
    call->out[0] = is_vector ? da_transpose(totals, false) : totals;
    if (call->nargout > 1)
        call->out[1] = is_vector ? bins.centres : da_column(bins.centres);
}
