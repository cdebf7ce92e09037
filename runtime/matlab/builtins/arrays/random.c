/* Arrays of random numbers. They take from the stream in element order, as scalar calls would. */
#include "runtime/matlab/builtins/arrays/random.h"

#include <math.h>
#include <string.h>

#include "darray/sort.h"
#include "runtime/matlab/builtins/arrays/fill.h"
#include "runtime/matlab/builtins/arrays/seed.h"
#include "runtime/matlab/compiled/elements.h"

static int64_t part_count(const DArray *array) {
    return array->is_complex ? 2 * array->numel : array->numel;
}

static DArray *uniform_doubles(bool is_complex, const DaShape *shape) {
    DArray *array = da_new(DA_DOUBLE, is_complex, shape->ndims, shape->dims);
    mm_twister_fill(&mm_streams.uniform, array->data, part_count(array));
    return array;
}

static DArray *uniform_singles(bool is_complex, const DaShape *shape) {
    DArray *array = da_new(DA_SINGLE, is_complex, shape->ndims, shape->dims);
    float *numbers = array->data;
    for (int64_t k = 0; k < part_count(array);) {
        numbers[k] = (float)mm_random_uniform();
        k += numbers[k] < 1;
    }
    return array;
}

void mm_rand(const MMCall *call) {
    if (mm_control_old_stream(call, false))
        return;
    MMFill fill = mm_arg_fill(call, 0, MM_FLOATS);
    call->out[0] = fill.cls == DA_DOUBLE ? uniform_doubles(fill.is_complex, &fill.shape)
                                         : uniform_singles(fill.is_complex, &fill.shape);
}

DArray *mm_random_matrix(const MMFunction *general, bool is_normal, double rows, double cols) {
    if (!mm_is_modest(rows) || !mm_is_modest(cols) || rows < 1 || cols < 1)
        return mm_call1(general, 2, (DArray *[]){da_scalar(rows), da_scalar(cols)});
    DArray *matrix = da_new_matrix(DA_DOUBLE, (int64_t)rows, (int64_t)cols);
    double *numbers = matrix->data;
    for (int64_t k = 0; k < matrix->numel; k++)
        numbers[k] = is_normal ? mm_random_normal() : mm_random_uniform();
    return matrix;
}

void mm_randn(const MMCall *call) {
    if (mm_control_old_stream(call, true))
        return;
    MMFill fill = mm_arg_fill(call, 0, MM_FLOATS);
    DArray *array = da_new(DA_DOUBLE, fill.is_complex, fill.shape.ndims, fill.shape.dims);
    double *numbers = array->data;
    double scale = fill.is_complex ? M_SQRT1_2 : 1; /* two parts share a variance of 1 */
    for (int64_t k = 0, count = part_count(array); k < count; k++)
        numbers[k] = scale * mm_random_normal();
    call->out[0] = da_cast(array, fill.cls);
}

static bool holds(DaClass cls, double number) {
    if (cls == DA_SINGLE)
        return fabs(number) <= 0x1p24;
    return cls == DA_DOUBLE || da_real_at(da_scalar_of(cls, number), 0) == number;
}

void mm_randi(const MMCall *call) {
    const DArray *limits = mm_arg_plain(call, 0);
    if (limits->numel < 1 || limits->numel > 2 || limits->is_complex)
        mm_fail(call, "MATLAB:randi:invalidLimits", "the limits must be imax or [imin, imax]");
    double low = limits->numel == 2 ? da_real_at(limits, 0) : 1;
    double high = da_real_at(limits, limits->numel - 1), span = high - low + 1;
    if (low != floor(low) || high != floor(high) || !(span >= 1 && span <= 0x1p53) ||
        low < -0x1p53 || high > 0x1p53)
        mm_fail(call, "MATLAB:randi:invalidLimits",
                "the limits must be whole numbers in rising order, less than 2^53 apart");
    MMFill fill = mm_arg_fill(call, 1, MM_NUMBERS);
    if (!holds(fill.cls, low) || !holds(fill.cls, high))
        mm_fail(call, "MATLAB:randi:invalidLimits", "the limits do not fit the class %s",
                da_class_name(fill.cls));
    DArray *array = uniform_doubles(fill.is_complex, &fill.shape);
    double *numbers = array->data;
    for (int64_t k = 0, count = part_count(array); k < count; k++)
        numbers[k] = low + (double)(int64_t)(numbers[k] * span);
    call->out[0] = da_cast(array, fill.cls);
}

/* The order that sorts a row of uniform numbers, which is MATLAB's permutation. */
static void choose_by_sorting(double *chosen, int64_t count, int64_t total) {
    DaKeyed *items = da_keys(uniform_doubles(false, &(DaShape){2, {1, total}}), DA_BY_CLASS);
    da_select_keyed(items, total, da_scratch(total, sizeof *items), 0, count - 1);
    for (int64_t k = 0; k < count; k++)
        chosen[k] = (double)(items[k].index + 1);
}

/* For a few of very many: draws again on a repeat, which a hash table of the choices reveals. */
static void choose_by_drawing(double *chosen, int64_t count, int64_t total) {
    int64_t size = 2 * count + 1;
    int64_t *taken = da_scratch(size, sizeof *taken);
    memset(taken, 0, (size_t)size * sizeof *taken);
    for (int64_t k = 0; k < count;) {
        int64_t choice = 1 + (int64_t)(mm_random_uniform() * (double)total);
        int64_t place = choice % size;
        while (taken[place] && taken[place] != choice)
            place = (place + 1) % size;
        if (!taken[place])
            chosen[k++] = (double)choice;
        taken[place] = choice;
    }
}

void mm_randperm(const MMCall *call) {
    int64_t total = mm_arg_integer(call, 0), count = mm_arg_integer(call, call->nargin - 1);
    if (count < 0 || count > total)
        mm_fail(call, "MATLAB:randperm:inputKTooLarge", "the arguments must have 0 <= K <= N");
    DArray *chosen = da_new_matrix(DA_DOUBLE, 1, count);
    if (count > total / 2)
        choose_by_sorting(chosen->data, count, total);
    else
        choose_by_drawing(chosen->data, count, total);
    call->out[0] = chosen;
}
