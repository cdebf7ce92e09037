/* Checking and ordering the samples that an interpolant passes through. */
#include "runtime/matlab/builtins/numerics/samples.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "darray/kernel.h"
#include "darray/lanes.h"
#include "darray/sort.h"
#include "runtime/matlab/core/frame.h"

MMInterpolant mm_interpolant_named(const MMCall *call, const char *name) {
    static const struct {
        const char *name;
        MMInterpolant method;
    } methods[] = {
        {"linear", MM_LINEAR},     {"bilinear", MM_LINEAR},     {"nearest", MM_NEAREST},
        {"next", MM_NEXT},         {"pchip", MM_PCHIP},         {"previous", MM_PREVIOUS},
        {"cubic", MM_CONVOLUTION}, {"v5cubic", MM_CONVOLUTION}, {"bicubic", MM_CONVOLUTION},
        {"makima", MM_MAKIMA},     {"spline", MM_SPLINE},
    };
    const char *word = name + (name[0] == '*'); /* an old promise of even spacing */
    for (size_t k = 0; k < sizeof methods / sizeof *methods; k++)
        if (strncasecmp(word, methods[k].name, strlen(word)) == 0)
            return methods[k].method;
    mm_fail(call, "MATLAB:interp1:InvalidMethod", "there is no method '%s'", name);
}

static MMSamples select_samples(MMSamples samples, const DaKeyed *items, int64_t count) {
    DaLanes lanes = da_lanes(samples.values, samples.dim);
    DArray *values =
        da_new_along(DA_DOUBLE, samples.values->is_complex, samples.values, samples.dim, count);
    for (int64_t slab = 0; slab < lanes.outer; slab++)
        for (int64_t k = 0; k < count; k++)
            da_copy_elements(values, (slab * count + k) * lanes.inner, samples.values,
                             (slab * lanes.length + items[k].index) * lanes.inner, lanes.inner);
    DArray *sites = da_gather_keyed(samples.sites, items, &(DaShape){2, {1, count}});
    return (MMSamples){sites, values, samples.dim};
}

MMSamples mm_drop_missing_samples(const MMCall *call, MMSamples samples) {
    if (!da_any_nan(samples.values))
        return samples;
    DaLanes lanes = da_lanes(samples.values, samples.dim);
    bool *is_missing = da_zeros(DA_LOGICAL, false, 2, (int64_t[]){lanes.length, 1})->data;
    for (int64_t i = 0; i < samples.values->numel; i++)
        if (isnan(da_real_at(samples.values, i)) || isnan(da_imag_at(samples.values, i)))
            is_missing[i / lanes.inner % lanes.length] = true;
    DaKeyed *kept = da_scratch(lanes.length, sizeof *kept);
    int64_t count = 0;
    for (int64_t k = 0; k < lanes.length; k++)
        if (!is_missing[k])
            kept[count++].index = k;
    mm_warn("MATLAB:chckxy:IgnoreNaN", "%s: samples that hold NaN are left out",
            call->function->name);
    return select_samples(samples, kept, count);
}

static bool is_rising(const DArray *sites) {
    const double *x = sites->data;
    bool rises = true;
    for (int64_t k = 1; k < sites->numel; k++)
        rises &= x[k - 1] < x[k];
    return rises;
}

MMSamples mm_sort_samples(const MMCall *call, MMSamples samples) {
    int64_t count = samples.sites->numel;
    if (count < 2 || samples.sites->is_complex)
        mm_fail(call, "MATLAB:griddedInterpolant:DegenerateGridErrId",
                "at least two real sample points are needed in each dimension");
    bool is_sorted = is_rising(samples.sites);
    if (!is_sorted) {
        DaKeyed *items = da_keys(samples.sites, DA_BY_CLASS);
        da_sort_keyed(items, count, da_scratch(count, sizeof *items));
        samples = select_samples(samples, items, count);
    }
    if (!isfinite(da_real_at(samples.sites, 0)) || !isfinite(da_real_at(samples.sites, count - 1)))
        mm_fail(call, "MATLAB:griddedInterpolant:NonFiniteInputPtsErrId",
                "the sample points must be finite");
    if (!is_sorted && !is_rising(samples.sites))
        mm_fail(call, "MATLAB:griddedInterpolant:NonUniqueCompVecsPtsErrId",
                "the sample points must be unique");
    return samples;
}
