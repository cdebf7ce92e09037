/* Statistics of a window that slides along a dimension.
 *
 * Nothing is ever subtracted, so an Inf or a large value leaves no trace once it has passed. The
 * window is a queue in two parts: for each element of the older part, the summary from there to the
 * split; for the newer part, one running summary. That takes linear time at any width. Medians keep
 * the window sorted instead. */
#include <string.h>

#include "runtime/matlab/builtins/data/reduction.h"
#include "runtime/matlab/builtins/math/operands.h"

typedef enum Statistic { SUM, MEAN, PRODUCT, LEAST, GREATEST, VAR, STD, MEDIAN, MAD } Statistic;
typedef enum Ends { SHRINK, DISCARD, FILL } Ends;

typedef struct Window {
    Statistic statistic;
    double before, after; /* in elements, or in the units of `sites` */
    bool is_open_after;   /* a site at exactly `after` is outside */
    const double *sites;  /* or NULL */
    int dim;
    bool omits_nan, is_sample;
    Ends ends;
    double fill;
} Window;

/* `value` is the statistic itself, but the sum for a mean, and the mean for a variance. */
typedef struct Summary {
    double count, value, squares;
} Summary;

static Summary merge(Statistic statistic, Summary a, Summary b) {
    if (a.count == 0 || b.count == 0)
        return a.count == 0 ? b : a;
    double count = a.count + b.count, gap = b.value - a.value;
    switch (statistic) {
    case SUM:
    case MEAN: return (Summary){count, a.value + b.value, 0};
    case PRODUCT: return (Summary){count, a.value * b.value, 0};
    case LEAST: return isnan(a.value) || a.value < b.value ? a : b;
    case GREATEST: return isnan(a.value) || a.value > b.value ? a : b;
    default:
        return (Summary){count, a.value + gap * b.count / count,
                         a.squares + b.squares + gap * gap * a.count * b.count / count};
    }
}

static double conclude(const Window *window, Summary summary) {
    Statistic statistic = window->statistic;
    if (summary.count == 0)
        return statistic == SUM ? 0 : statistic == PRODUCT ? 1 : NAN;
    if (statistic != VAR && statistic != STD)
        return statistic == MEAN ? summary.value / summary.count : summary.value;
    double variance = summary.squares / (summary.count - (window->is_sample && summary.count > 1));
    return statistic == STD ? sqrt(variance) : variance;
}

/* Holds the elements from `first` up to `end` of a lane. */
typedef struct Queue {
    const double *lane;
    int64_t first, split, end;
    Summary *older, newer;
    double *sorted; /* the elements that are not NaN */
    int64_t sorted_count;
} Queue;

static Summary summary_of(const Window *window, double x) {
    return window->omits_nan && isnan(x) ? (Summary){0} : (Summary){1, x, isfinite(x) ? 0 : NAN};
}

static double slide_summaries(const Window *window, Queue *queue, int64_t first, int64_t end) {
    Statistic statistic = window->statistic;
    for (; queue->end < end; queue->end++)
        queue->newer = merge(statistic, queue->newer, summary_of(window, queue->lane[queue->end]));
    if (first >= queue->split) {
        queue->older[end] = queue->newer = (Summary){0};
        for (int64_t k = end - 1; k >= first; k--)
            queue->older[k] =
                merge(statistic, summary_of(window, queue->lane[k]), queue->older[k + 1]);
        queue->split = end;
    }
    return conclude(window, merge(statistic, queue->older[first], queue->newer));
}

static void update_sorted(Queue *queue, double x, bool is_entering) {
    if (isnan(x))
        return;
    int64_t low = 0;
    for (int64_t high = queue->sorted_count; low < high;)
        if (queue->sorted[(low + high) / 2] < x)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    double *place = queue->sorted + low;
    size_t later = (size_t)(queue->sorted_count - low - !is_entering);
    memmove(place + is_entering, place + !is_entering, later * sizeof x);
    if (is_entering)
        *place = x;
    queue->sorted_count += is_entering ? 1 : -1;
}

/* Walks outwards from the median, which meets the deviations in rising order. */
static double median_deviation(const double *sorted, int64_t count, double median) {
    double previous = 0, latest = 0;
    for (int64_t below = (count - 1) / 2, above = below + 1; above - below - 1 <= count / 2;) {
        bool goes_down =
            above == count || (below >= 0 && median - sorted[below] < sorted[above] - median);
        previous = latest;
        latest = goes_down ? median - sorted[below--] : sorted[above++] - median;
    }
    return count % 2 ? latest : (previous + latest) / 2;
}

static double slide_sorted(const Window *window, Queue *queue, int64_t first, int64_t end) {
    while (queue->end < end)
        update_sorted(queue, queue->lane[queue->end++], true);
    while (queue->first < first)
        update_sorted(queue, queue->lane[queue->first++], false);
    int64_t count = queue->sorted_count;
    if (count == 0 || (count < end - first && !window->omits_nan))
        return NAN;
    double median = queue->sorted[(count - 1) / 2] / 2 + queue->sorted[count / 2] / 2;
    return window->statistic == MAD ? median_deviation(queue->sorted, count, median) : median;
}

static double site(const Window *window, int64_t index) {
    return window->sites ? window->sites[index] : (double)index;
}

/* Writes the statistics of the `count` windows from that of element `start` on. */
static void slide(const Window *window, Queue queue, int64_t length, int64_t start, int64_t count,
                  double *out) {
    int64_t first = 0, end = 0;
    for (int64_t k = start; k < start + count; k++) {
        double low = site(window, k) - window->before, high = site(window, k) + window->after;
        while (site(window, first) < low)
            first++;
        while (end < length && (end <= k || (window->is_open_after ? site(window, end) < high
                                                                   : site(window, end) <= high)))
            end++;
        *out++ = (window->statistic >= MEDIAN ? slide_sorted : slide_summaries)(window, &queue,
                                                                                first, end);
    }
}

static DArray *padding(double size, const DArray *columns, double fill) {
    int64_t rows = (int64_t)fmin(size, (double)DA_MAX_NUMEL);
    DArray *zeros = da_zeros(DA_DOUBLE, false, 2, (int64_t[]){rows, columns->cols});
    return da_binary(DA_PLUS, zeros, da_scalar(fill), DA_SPARE_LEFT);
}

static DArray *of_real_array(const Window *window, DArray *value) {
    DArray *columns = da_lanes_to_columns(value, window->dim);
    if (window->ends == FILL)
        columns = da_concat(0, 3,
                            (DArray *[]){padding(window->before, columns, window->fill), columns,
                                         padding(window->after, columns, window->fill)});
    int64_t length = columns->rows, start = 0, count = length;
    if (window->ends != SHRINK) {
        count = (int64_t)fmax(0, (double)length - window->before - window->after);
        start = count > 0 ? (int64_t)window->before : 0;
    }
    DArray *result = da_new_matrix(DA_DOUBLE, count, columns->cols);
    Queue queue = {0};
    if (window->statistic >= MEDIAN)
        queue.sorted = da_scratch(length, sizeof *queue.sorted);
    else
        queue.older = da_scratch(length + 1, sizeof *queue.older);
    for (int64_t lane = 0; lane < columns->cols && count > 0; lane++) {
        queue.lane = (const double *)columns->data + lane * length;
        slide(window, queue, length, start, count, (double *)result->data + lane * count);
    }
    return da_columns_to_lanes(result, value, window->dim);
}

static void read_ends(const MMCall *call, int index, Window *window) {
    window->ends = mm_arg_is(call, index, "shrink")    ? SHRINK
                   : mm_arg_is(call, index, "discard") ? DISCARD
                                                       : FILL;
    if (window->ends == FILL)
        window->fill = mm_arg_is(call, index, "fill") ? NAN : mm_arg_real(call, index);
}

static const double *read_sites(const MMCall *call, int index, int64_t length) {
    const DArray *sites = da_cast(mm_arg_real_array(call, index), DA_DOUBLE);
    const double *x = sites->data;
    bool is_valid = sites->numel == length && !da_any_nan(sites);
    for (int64_t k = 1; k < sites->numel; k++)
        is_valid &= x[k - 1] < x[k];
    if (!is_valid)
        mm_fail(call, "MATLAB:movfun:SamplePointsInvalid",
                "SamplePoints must rise, and be as many as the data");
    return x;
}

static void read_options(const MMCall *call, Window *window) {
    int index = 2;
    bool has_weight = window->statistic == VAR || window->statistic == STD;
    if (has_weight && index < call->nargin && !da_is_text(call->args[index])) {
        window->is_sample = mm_arg_is_blank(call, index) || !mm_arg_flag(call, index);
        index++;
    }
    if (index < call->nargin && !da_is_text(call->args[index]))
        window->dim = mm_arg_dim(call, index++);
    for (; index < call->nargin; index++)
        if (mm_arg_is(call, index, "omitnan") || mm_arg_is(call, index, "omitmissing"))
            window->omits_nan = true;
        else if (mm_arg_is(call, index, "includenan") || mm_arg_is(call, index, "includemissing"))
            window->omits_nan = false;
        else if (mm_arg_is(call, index, "Endpoints"))
            read_ends(call, ++index, window);
        else if (mm_arg_is(call, index, "SamplePoints"))
            window->sites = read_sites(call, ++index, da_dim(call->args[0], window->dim));
        else
            mm_refuse_option(call, index);
    if (window->sites && window->ends != SHRINK)
        mm_fail(call, "MATLAB:movfun:EndpointsSamplePoints",
                "with SamplePoints, Endpoints must be 'shrink'");
}

static void read_extent(const MMCall *call, Window *window) {
    const DArray *extent = mm_arg_real_array(call, 1);
    if (extent->numel < 1 || extent->numel > 2 || da_any_nan(extent) ||
        da_any_outside(extent, extent->numel == 1 ? 0x1p-1074 : 0, INFINITY))
        mm_fail(call, "MATLAB:movfun:wrongWindowLength",
                "the window must be a positive length, or how far it reaches back and forward");
    window->is_open_after = extent->numel == 1;
    window->before = da_real_at(extent, 0) / (1 + window->is_open_after);
    window->after = window->is_open_after ? window->before : da_real_at(extent, 1);
    if (window->sites)
        return;
    window->before = floor(window->before);
    window->after = window->is_open_after ? ceil(window->after) - 1 : floor(window->after);
    window->is_open_after = false;
}

static DArray *of_complex_array(const MMCall *call, Window window, DArray *value) {
    if (window.statistic > MEAN || (window.omits_nan && da_any_nan(value)))
        mm_unsupported(call, "this statistic of complex data");
    DArray *real = of_real_array(&window, da_unary(DA_REAL, value, DA_SPARE_NONE));
    window.fill = isnan(window.fill) && window.omits_nan ? NAN : 0;
    const double *imag = of_real_array(&window, da_unary(DA_IMAG, value, DA_SPARE_NONE))->data;
    DArray *result = da_to_complex(real);
    for (int64_t k = 0; k < result->numel; k++)
        ((double *)result->data)[2 * k + 1] = imag[k];
    return da_narrow(result);
}

void mm_moving(const MMCall *call) {
    DArray *given = mm_arg_plain(call, 0), *value = da_cast(given, DA_DOUBLE);
    Statistic statistic = (Statistic)call->function->variant;
    bool is_extreme = statistic == LEAST || statistic == GREATEST;
    Window window = {statistic, .dim = mm_default_dim(value), .omits_nan = is_extreme,
                     .is_sample = true};
    read_options(call, &window);
    read_extent(call, &window);
    bool keeps_class = given->cls == DA_SINGLE || (is_extreme && given->cls != DA_CHAR) ||
                       (statistic == MEDIAN && da_is_numeric(given));
    if (keeps_class && da_class_is_64_bit_integer(given->cls) &&
        da_any_outside(value, -0x1p52, 0x1p52))
        mm_unsupported(call, "an integer beyond 2^52");
    DArray *result =
        value->is_complex ? of_complex_array(call, window, value) : of_real_array(&window, value);
    call->out[0] = keeps_class ? da_cast(result, given->cls) : result;
}
