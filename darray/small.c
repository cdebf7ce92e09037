#include "darray/small.h"

#include "darray/kernel.h"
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

DA_VECTORISED static double sum_of_squares(const double *x, int64_t count) {
    enum { LANES = DA_NORM_LANES }; /* independent sums, in an order that no processor changes */
    double total = 0;
    int64_t done = 0;
    if (count >= LANES) {
        double sums[LANES] = {0};
        for (; done + LANES <= count; done += LANES)
            for (int k = 0; k < LANES; k++)
                sums[k] += x[done + k] * x[done + k];
        for (int k = 0; k < LANES; k++)
            total += sums[k];
    }
    for (; done < count; done++)
        total += x[done] * x[done];
    return total;
}

double da_two_norm(const double *x, int64_t count) {
    double sum = sum_of_squares(x, count);
    return da_is_safe_square(sum) ? sqrt(sum) : da_scaled_norm(x, count, 2);
}
