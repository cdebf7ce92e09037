/* Limits: the range of the data, widened to round numbers unless an image or a grid fills it. */
#include "runtime/matlab/builtins/figures/model/scales.h"

#include <float.h>
#include <string.h>

#include "runtime/matlab/builtins/figures/model/colours.h"
#include "runtime/matlab/builtins/figures/model/geometry.h"

typedef struct Range {
    double low, high;
    bool is_log;
} Range;

typedef struct Extent {
    Range all, exact; /* the second is of the plots that want no space around them */
} Extent;

static void take(Range *range, double value) {
    if (!isfinite(value) || (range->is_log && value <= 0))
        return;
    range->low = value < range->low ? value : range->low;
    range->high = value > range->high ? value : range->high;
}

static void take_all(Range *range, const double *values, int64_t count) {
    for (int64_t k = 0; values && k < count; k++)
        take(range, values[k]);
}

static void take_numbers(Range *range, FigNumbers numbers) {
    take_all(range, numbers.at, numbers.count);
}

static void take_series(Range *range, FigSeries series, int dim) {
    take_all(range, series.at[dim], series.count);
}

static void take_bars(Extent *extent, const FigNode *plot, int dim) {
    FigBars bars = fig_bars(plot);
    bool is_across = (dim == FIG_Y) == bars.is_horizontal;
    for (int64_t k = 0; dim < FIG_Z && k < bars.count; k++) {
        FigBar bar = bars.at[k];
        if (!is_across) {
            take_all(&extent->all, (double[]){bar.base, bar.top}, 2);
            continue;
        }
        double space = plot->kind == FIG_BAR ? 0.6 * bars.pitch : 0;
        take_all(&extent->all, (double[]){bar.left, bar.right}, 2);
        if (plot->kind == FIG_BAR) {
            double centre = bar.left / 2 + bar.right / 2 - bars.offset;
            take_all(&extent->exact, (double[]){centre - space, centre + space}, 2);
        }
    }
}

static void take_plot(Extent *extent, const FigNode *plot, int dim, bool is_3d) {
    Range *all = &extent->all;
    switch (plot->kind) {
    case FIG_BAR:
    case FIG_HISTOGRAM: take_bars(extent, plot, dim); return;
    case FIG_IMAGE:
        if (dim < FIG_Z)
            take_numbers(&extent->exact, fig_image_edges(plot, dim));
        return;
    case FIG_SURFACE:
    case FIG_CONTOUR: {
        FigGrid grid = fig_grid(plot);
        bool is_flat = plot->kind == FIG_CONTOUR && !fig_is(plot, FIG_ZLocation, "level");
        if (dim < FIG_Z)
            take_numbers(is_3d ? all : &extent->exact, dim == FIG_X ? grid.x : grid.y);
        else if (!is_flat)
            take_numbers(all, grid.z);
        return;
    }
    case FIG_CONSTANT_LINE:
        if (fig_is(plot, FIG_InterceptAxis, (const char *[]){"x", "y", "z"}[dim]))
            take(all, fig_number(plot, FIG_Value));
        return;
    case FIG_PATCH: take_series(all, fig_faces(plot).corners, dim); return;
    case FIG_TEXT: return;
    default: take_series(all, fig_outline(plot), dim);
    }
    if (plot->kind == FIG_ERROR_BAR) {
        take_series(all, fig_error_bars(plot, FIG_X), dim);
        take_series(all, fig_error_bars(plot, FIG_Y), dim);
    }
}

static void take_axes(Extent *extent, const FigNode *ruler) {
    const FigNode *axes = ruler->parent;
    FigPart role = fig_role(ruler);
    int dim = role == FIG_RIGHT_Y ? FIG_Y : (int)role;
    for (int64_t k = 0; k < axes->child_count; k++) {
        const FigNode *plot = axes->children[k];
        size_t mark = da_mark();
        if (fig_on(plot, FIG_Visible) && (dim != FIG_Y || plot->is_right == (role == FIG_RIGHT_Y)))
            take_plot(extent, plot, dim, fig_is_3d(axes));
        da_drain(mark);
    }
}

static bool is_one_value(Range range) {
    return range.high - range.low <= 8 * DBL_EPSILON * fabs(range.high) + 1e-300;
}

static Range widened(Range range) {
    if (range.low > range.high)
        return range.is_log ? (Range){1, 10, true} : (Range){0, 1, false};
    if (!is_one_value(range))
        return range;
    double room = fmax(1, fabs(range.low) * 1e-6);
    return range.is_log ? (Range){range.low / 10, fmin(range.high * 10, DBL_MAX), true}
                        : (Range){range.low - room, fmin(range.high + room, DBL_MAX), false};
}

/* Dividing by the inverse makes 3 steps of 0.1 the double nearest to 0.3. */
static double multiple(double count, double step) {
    return (step < 1 ? count / round(1 / step) : count * step) + 0.0;
}

static Range rounded(Range range, int most_steps) {
    const double slack = 1e-9;
    if (range.is_log && range.high >= 10 * range.low)
        return (Range){fmax(pow(10, floor(log10(range.low) + slack)), DBL_TRUE_MIN),
                       fmin(pow(10, ceil(log10(range.high) - slack)), DBL_MAX), true};
    double step = fig_round_step(range.high / most_steps - range.low / most_steps);
    while (ceil(range.high / step - slack) - floor(range.low / step + slack) > most_steps)
        step = fig_round_step(step * 1.5);
    Range round = {multiple(floor(range.low / step + slack), step),
                   multiple(ceil(range.high / step - slack), step), range.is_log};
    if (round.is_log && round.low <= 0)
        round.low = range.low;
    return isfinite(round.low) && isfinite(round.high) && round.low < round.high ? round : range;
}

static Range padded(Range range) {
    const double share = 0.07;
    if (range.is_log) {
        double factor = pow(range.high / range.low, share);
        return (Range){range.low / factor, range.high * factor, true};
    }
    double room = share * range.high - share * range.low;
    return (Range){range.low - room, range.high + room, false};
}

static Range automatic_range(FigNode *ruler, bool is_tight) {
    Range none = {INFINITY, -INFINITY, fig_is(ruler, FIG_Scale, "log")};
    Extent extent = {none, none};
    int64_t cursor = 0;
    take_axes(&extent, ruler);
    for (FigNode *linked; ruler->group && (linked = fig_next_node(&cursor));)
        if (linked != ruler && linked->kind == FIG_RULER && linked->group == ruler->group)
            take_axes(&extent, linked);
    Range range = extent.all;
    take_all(&range, (double[]){extent.exact.low, extent.exact.high}, 2);
    if (ruler->parent->is_polar)
        range = (Range){0, fmax(fmax(range.high, -range.low), 0), false};
    bool is_filled = range.low == extent.exact.low && range.high == extent.exact.high;
    range = ruler->parent->is_polar && range.high == 0 ? widened(none) : widened(range);
    if (fig_is(ruler, FIG_LimitMethod, "padded"))
        return padded(range);
    if (is_tight || is_filled || fig_is(ruler, FIG_LimitMethod, "tight"))
        return range;
    return rounded(range, fig_most_steps(ruler));
}

/* After `axis equal`, the limits grow in one direction so that the plot still fills its place. */
static bool fills_with_equal_units(FigNode *axes) {
    if (!fig_value(axes, FIG_DataAspectRatio) || fig_is_3d(axes) || axes->parts[FIG_RIGHT_Y])
        return false;
    for (FigPart dim = FIG_X; dim <= FIG_Y; dim++) {
        const FigNode *ruler = fig_part(axes, dim);
        if (fig_value(ruler, FIG_Limits) || !fig_is(ruler, FIG_LimitMethod, "tickaligned") ||
            fig_is(ruler, FIG_Scale, "log"))
            return false;
    }
    for (int64_t k = 0; k < axes->child_count; k++)
        if (axes->children[k]->kind >= FIG_IMAGE)
            return false;
    return true;
}

static Range equal_range(FigNode *axes, FigPart dim) {
    FigBox box = fig_nominal_box(axes), page = fig_page(axes->parent);
    const double *units = fig_numbers(axes, FIG_DataAspectRatio).at;
    double sides[] = {box.width * page.width * units[0], box.height * page.height * units[1]};
    Range own = padded(automatic_range(fig_part(axes, dim), true));
    Range other = padded(automatic_range(fig_part(axes, 1 - dim), true));
    double room = ((other.high - other.low) * sides[dim] / sides[1 - dim] - own.high + own.low) / 2;
    return room > 0 && isfinite(room) ? (Range){own.low - room, own.high + room, false} : own;
}

/* An infinite limit, or one that a log scale cannot show, is left to the data. */
static bool is_usable(FigNumbers given, int end, bool is_log) {
    return given.count && isfinite(given.at[end]) && (!is_log || given.at[end] > 0);
}

static FigScale with_given_ends(Range range, FigNumbers given) {
    bool has_low = is_usable(given, 0, range.is_log), has_high = is_usable(given, 1, range.is_log);
    double low = has_low ? given.at[0] : range.low, high = has_high ? given.at[1] : range.high;
    if (low >= high && has_low)
        high = widened((Range){low, low, range.is_log}).high;
    else if (low >= high)
        low = widened((Range){high, high, range.is_log}).low;
    return (FigScale){low, high, range.is_log, false};
}

FigScale fig_scale(FigNode *ruler) {
    FigNode *owner = ruler->parent;
    FigNumbers given = fig_numbers(ruler, FIG_Limits);
    Range range = {0, 1, fig_is(ruler, FIG_Scale, "log")};
    if (owner->kind == FIG_COLORBAR) {
        FigScale colours = fig_colour_scale(owner->parent);
        range = (Range){colours.low, colours.high, colours.is_log};
    } else if (owner->kind != FIG_AXES) {
        range.is_log = false;
    } else if (fig_role(ruler) <= FIG_Y && fills_with_equal_units(owner)) {
        range = equal_range(owner, fig_role(ruler));
    } else if (!is_usable(given, 0, range.is_log) || !is_usable(given, 1, range.is_log)) {
        range = automatic_range(ruler, given.count > 0);
    }
    FigScale scale = with_given_ends(range, given);
    scale.is_reversed = fig_is(ruler, FIG_Direction, "reverse");
    return scale;
}

static FigNumbers mapped_values(const FigNode *plot) {
    const DArray *colours = fig_value(plot, FIG_CData);
    switch (plot->kind) {
    case FIG_CONTOUR: return fig_levels(plot);
    case FIG_PATCH: return fig_faces(plot).values;
    case FIG_SURFACE:
        if (!colours)
            return fig_numbers(plot, FIG_ZData);
        break;
    case FIG_SCATTER:
    case FIG_BAR:
        if (!colours || fig_has_rgb_rows(plot))
            return (FigNumbers){0};
        break;
    default: break;
    }
    bool is_mapped = colours && colours->ndims == 2;
    return is_mapped ? fig_numbers(plot, FIG_CData) : (FigNumbers){0};
}

FigScale fig_colour_scale(FigNode *axes) {
    Range range = {INFINITY, -INFINITY, fig_is(axes, FIG_ColorScale, "log")};
    for (int64_t k = 0; k < axes->child_count; k++) {
        const FigNode *plot = axes->children[k];
        if (plot->kind == FIG_IMAGE && fig_is(plot, FIG_CDataMapping, "direct"))
            take_all(&range, (double[]){1, (double)fig_colormap(axes)->rows + 1}, 2);
        else
            take_numbers(&range, mapped_values(plot));
    }
    return with_given_ends(widened(range), fig_numbers(axes, FIG_CLim));
}

bool fig_is_3d(const FigNode *axes) {
    const double *view = fig_numbers(axes, FIG_View).at;
    return !axes->is_polar && (view[0] != 0 || view[1] != 90);
}

double fig_points_per(const char *unit, double whole) {
    static const struct {
        const char *unit;
        double points;
    } units[] = {{"pixels", 0.75}, {"points", 1}, {"inches", 72}, {"centimeters", 72 / 2.54}};
    for (size_t k = 0; k < sizeof units / sizeof *units; k++)
        if (strcmp(unit, units[k].unit) == 0)
            return units[k].points;
    return whole;
}

FigBox fig_page(const FigNode *figure) {
    FigNumbers place = fig_numbers(figure, FIG_Position);
    if (!place.count)
        return (FigBox){0, 0, 420, 315};
    const char *unit = fig_word(figure, FIG_Units);
    return (FigBox){0, 0, fmax(place.at[2] * fig_points_per(unit, 1440), 1),
                    fmax(place.at[3] * fig_points_per(unit, 810), 1)};
}

FigBox fig_nominal_box(const FigNode *node) {
    FigNumbers place = fig_numbers(node, FIG_Position);
    if (place.count) {
        FigBox page = fig_page(fig_ancestor(node->parent, FIG_FIGURE));
        double across = fig_points_per(fig_word(node, FIG_Units), page.width) / page.width;
        double up = fig_points_per(fig_word(node, FIG_Units), page.height) / page.height;
        return (FigBox){place.at[0] * across, place.at[1] * up, place.at[2] * across,
                        place.at[3] * up};
    }
    if (node->kind != FIG_AXES) {
        FigBox axes = fig_nominal_box(node->parent);
        if (node->kind == FIG_COLORBAR)
            return (FigBox){axes.x + axes.width - 0.04, axes.y, 0.04, axes.height};
        return (FigBox){axes.x + axes.width - 0.2, axes.y + axes.height - 0.15, 0.18, 0.13};
    }
    const double gap_across = 0.24, gap_up = 0.28; /* as shares of the pitch of the grid */
    FigTile tile = node->tile;
    double across = 0.775 / (tile.grid_cols - gap_across), up = 0.815 / (tile.grid_rows - gap_up);
    return (FigBox){0.13 + tile.col * across, 0.11 + (tile.grid_rows - tile.row - tile.rows) * up,
                    (tile.cols - gap_across) * across, (tile.rows - gap_up) * up};
}
