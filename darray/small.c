#include "darray/small.h"

#include "darray/scalar.h"

static double extreme_size(const double *x, int64_t count, bool is_largest) {
    double best = fabs(x[0]);
    for (int64_t i = 1; i < count; i++) {
        double size = fabs(x[i]);
        if (isnan(size) || (is_largest ? size > best : size < best))
            best = size;
    }
    return best;
}

double da_scaled_norm(const double *x, int64_t count, double p) {
    double scale = extreme_size(x, count, p > 0), sum = 0;
    if (isinf(p) || scale == 0 || !isfinite(scale))
        return scale;
    for (int64_t i = 0; i < count; i++)
        sum += da_power(fabs(x[i]) / scale, p);
    return scale * pow(sum, 1 / p);
}
