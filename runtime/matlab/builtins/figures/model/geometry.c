/* From the properties of each kind of plot to its points. */
#include "runtime/matlab/builtins/figures/model/geometry.h"

#include <math.h>

typedef struct Path {
    double *at[3];
    int64_t count;
} Path;

static Path new_path(int64_t room, bool has_z) {
    Path path = {0};
    for (int dim = 0; dim < 2 + has_z; dim++)
        path.at[dim] = da_scratch(room, sizeof(double));
    return path;
}

static void add(Path *path, double x, double y, double z) {
    path->at[0][path->count] = x;
    path->at[1][path->count] = y;
    if (path->at[2])
        path->at[2][path->count] = z;
    path->count++;
}

static FigSeries finished(Path path) {
    return (FigSeries){{path.at[0], path.at[1], path.at[2]}, path.count};
}

static FigSeries disagreeing(const FigNode *plot) {
    fig_notice("a %s whose data differ in size", fig_type_name(plot));
    return (FigSeries){0};
}

FigNumbers fig_counting(int64_t count) {
    double *at = da_scratch(count, sizeof *at);
    for (int64_t k = 0; k < count; k++)
        at[k] = (double)k + 1;
    return (FigNumbers){at, count, 1, count};
}

FigSeries fig_series(const FigNode *plot) {
    FigNumbers y = fig_numbers(plot, FIG_YData), z = fig_numbers(plot, FIG_ZData);
    FigNumbers x = plot->values[FIG_XData] ? fig_numbers(plot, FIG_XData) : fig_counting(y.count);
    if (x.count != y.count || (z.count && z.count != y.count))
        return disagreeing(plot);
    return (FigSeries){{x.at, y.at, z.count ? z.at : NULL}, y.count};
}

bool fig_has_rgb_rows(const FigNode *plot) {
    const DArray *colours = fig_value(plot, FIG_CData);
    return colours && colours->cols == 3 && colours->rows > 0;
}

/* Where each value of a bar or an area starts, on top of the earlier ones of its group. Bars below
 * zero stack apart from those above. */
static double *stack_bases(const FigNode *plot, FigSeries own, bool is_stacked) {
    double *bases = da_scratch(own.count, sizeof *bases);
    for (int64_t k = 0; k < own.count; k++)
        bases[k] = 0;
    for (FigNode **earlier = plot->parent->children; is_stacked && *earlier != plot; earlier++) {
        if ((*earlier)->group != plot->group)
            continue;
        FigNumbers y = fig_numbers(*earlier, FIG_YData);
        for (int64_t k = 0; k < own.count && k < y.count; k++)
            if (isfinite(y.at[k]) &&
                (plot->kind == FIG_AREA || (y.at[k] < 0) == (own.at[1][k] < 0)))
                bases[k] += y.at[k];
    }
    return bases;
}

static FigSeries area_border(const FigNode *plot, FigSeries data) {
    const double *bases = stack_bases(plot, data, true), *x = data.at[0], *y = data.at[1];
    bool is_lowest = plot->group == plot->serial;
    Path path = new_path(3 * data.count, false);
    for (int64_t start = 0, end = 0; start < data.count; start = ++end) {
        for (; end < data.count && isfinite(x[end] + y[end]); end++)
            add(&path, x[end], bases[end] + y[end], 0);
        for (int64_t k = end - 1; k >= start; k--)
            add(&path, x[k], is_lowest ? fig_number(plot, FIG_BaseValue) : bases[k], 0);
        if (end > start)
            add(&path, NAN, NAN, 0);
    }
    return finished(path);
}

static FigSeries rectangle_border(const FigNode *plot) {
    enum { ARC_STEPS = 24 };
    const double *box = fig_numbers(plot, FIG_Position).at;
    FigNumbers curvature = fig_numbers(plot, FIG_Curvature);
    double radii[2] = {0, 0};
    for (int dim = 0; dim < 2 && curvature.count; dim++)
        radii[dim] = curvature.count > 1 ? curvature.at[dim] * box[2 + dim] / 2
                                         : curvature.at[0] * fmin(box[2], box[3]) / 2;
    int steps = radii[0] > 0 && radii[1] > 0 ? ARC_STEPS : 0;
    Path path = new_path(4 * (steps + 1), false);
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 0 || corner == 3 ? box[0] + box[2] - radii[0] : box[0] + radii[0];
        double y = corner < 2 ? box[1] + box[3] - radii[1] : box[1] + radii[1];
        for (int step = 0; step <= steps; step++) {
            double angle = M_PI_2 * (corner + (double)step / ARC_STEPS);
            add(&path, x + radii[0] * cos(angle), y + radii[1] * sin(angle), 0);
        }
    }
    return finished(path);
}

/* So that the longest arrow is about as long as the points are apart. */
static double arrow_scale(const FigNode *plot, FigSeries tails, const FigNumbers parts[3]) {
    FigNumbers shape = fig_numbers(plot, FIG_UData);
    bool is_grid = shape.rows > 1 && shape.cols > 1;
    double spacing = 0, longest = 0;
    for (int dim = 0; dim < 3 && tails.at[dim]; dim++) {
        double low = INFINITY, high = -INFINITY;
        for (int64_t k = 0; k < tails.count; k++) {
            low = fmin(low, tails.at[dim][k]);
            high = fmax(high, tails.at[dim][k]);
        }
        double across =
            is_grid ? (double)(dim ? shape.rows : shape.cols) : sqrt((double)tails.count);
        spacing = hypot(spacing, (high - low) / across);
    }
    for (int64_t k = 0; k < tails.count; k++) {
        double length =
            hypot(hypot(parts[0].at[k], parts[1].at[k]), parts[2].count ? parts[2].at[k] : 0);
        longest = isfinite(length) ? fmax(longest, length) : longest;
    }
    return fig_number(plot, FIG_AutoScaleFactor) *
           (spacing > 0 && longest > 0 ? spacing / longest : 1);
}

static FigSeries arrows(const FigNode *plot, FigSeries tails) {
    FigNumbers parts[] = {fig_numbers(plot, FIG_UData), fig_numbers(plot, FIG_VData),
                          fig_numbers(plot, FIG_WData)};
    if (parts[0].count != tails.count || parts[1].count != tails.count ||
        parts[2].count != (tails.at[2] ? tails.count : 0))
        return disagreeing(plot);
    double scale = fig_on(plot, FIG_AutoScale) ? arrow_scale(plot, tails, parts) : 1;
    Path path = new_path(3 * tails.count, tails.at[2]);
    for (int64_t k = 0; k < tails.count; k++) {
        double x = tails.at[0][k], y = tails.at[1][k], z = tails.at[2] ? tails.at[2][k] : 0;
        add(&path, x, y, z);
        add(&path, x + scale * parts[0].at[k], y + scale * parts[1].at[k],
            parts[2].count ? z + scale * parts[2].at[k] : 0);
        add(&path, NAN, NAN, NAN);
    }
    return finished(path);
}

FigSeries fig_outline(const FigNode *plot) {
    if (plot->kind == FIG_RECTANGLE)
        return rectangle_border(plot);
    FigSeries data = fig_series(plot);
    if (plot->kind == FIG_AREA)
        return area_border(plot, data);
    if (plot->kind == FIG_QUIVER)
        return arrows(plot, data);
    if (plot->kind != FIG_STAIR && plot->kind != FIG_STEM)
        return data;
    Path path = new_path(3 * data.count, data.at[2]);
    double base = fig_number(plot, FIG_BaseValue);
    for (int64_t k = 0; k < data.count; k++) {
        double x = data.at[0][k], y = data.at[1][k];
        add(&path, x, y, data.at[2] ? data.at[2][k] : 0);
        if (plot->kind == FIG_STEM) {
            add(&path, x, data.at[2] ? y : base, base);
            add(&path, NAN, NAN, NAN);
        } else if (k + 1 < data.count) {
            add(&path, data.at[0][k + 1], y, 0);
        }
    }
    return finished(path);
}

FigSeries fig_error_bars(const FigNode *plot, FigPart dim) {
    FigSeries data = fig_series(plot);
    FigNumbers below = fig_numbers(plot, dim == FIG_X ? FIG_XNegativeDelta : FIG_YNegativeDelta);
    FigNumbers above = fig_numbers(plot, dim == FIG_X ? FIG_XPositiveDelta : FIG_YPositiveDelta);
    if ((below.count && below.count != data.count) || (above.count && above.count != data.count))
        return disagreeing(plot);
    Path path = new_path(3 * data.count, false);
    for (int64_t k = 0; (below.count || above.count) && k < data.count; k++) {
        double ends[] = {below.count ? -fabs(below.at[k]) : 0, above.count ? fabs(above.at[k]) : 0};
        for (int end = 0; end < 2; end++)
            add(&path, data.at[0][k] + (dim == FIG_X ? ends[end] : 0),
                data.at[1][k] + (dim == FIG_Y ? ends[end] : 0), 0);
        add(&path, NAN, NAN, 0);
    }
    return finished(path);
}

static FigBars histogram_bars(const FigNode *plot) {
    FigNumbers edges = fig_numbers(plot, FIG_BinEdges), counts = fig_numbers(plot, FIG_BinCounts);
    FigBars bars = {.is_horizontal = fig_is(plot, FIG_Orientation, "horizontal")};
    bars.count = edges.count == counts.count + 1 ? counts.count : disagreeing(plot).count;
    bars.at = da_scratch(bars.count, sizeof *bars.at);
    double total = (double)fig_numbers(plot, FIG_Data).count, so_far = 0;
    for (int64_t k = 0; plot->values[FIG_Data] == NULL && k < bars.count; k++)
        total += counts.at[k];
    bool is_cdf = fig_is(plot, FIG_Normalization, "cdf");
    bool is_pdf = fig_is(plot, FIG_Normalization, "pdf");
    double unit = is_cdf || is_pdf || fig_is(plot, FIG_Normalization, "probability") ? total
                  : fig_is(plot, FIG_Normalization, "percentage")                    ? total / 100
                                                                                     : 1;
    for (int64_t k = 0; k < bars.count; k++) {
        so_far += counts.at[k];
        double top = is_cdf || fig_is(plot, FIG_Normalization, "cumcount") ? so_far : counts.at[k];
        if (is_pdf || fig_is(plot, FIG_Normalization, "countdensity"))
            top /= edges.at[k + 1] - edges.at[k];
        bars.at[k] = (FigBar){edges.at[k], edges.at[k + 1], 0, top / unit};
    }
    return bars;
}

FigBars fig_bars(const FigNode *plot) {
    if (plot->kind == FIG_HISTOGRAM)
        return histogram_bars(plot);
    FigSeries data = fig_series(plot);
    FigBars bars = {da_scratch(data.count, sizeof(FigBar)), data.count, INFINITY, 0,
                    fig_on(plot, FIG_Horizontal)};
    for (int64_t k = 1; k < data.count; k++)
        if (data.at[0][k] != data.at[0][k - 1])
            bars.pitch = fmin(bars.pitch, fabs(data.at[0][k] - data.at[0][k - 1]));
    bars.pitch = isfinite(bars.pitch) ? bars.pitch : 1;
    bool is_stacked = fig_is(plot, FIG_BarLayout, "stacked");
    double members = 0, place = 0, room = bars.pitch;
    for (int64_t k = 0; !is_stacked && k < plot->parent->child_count; k++) {
        place = plot->parent->children[k] == plot ? members : place;
        members += plot->parent->children[k]->group == plot->group;
    }
    if (members > 1) {
        room *= fmin(0.8, members / (members + 1.5)) / members;
        bars.offset = room * (place - (members - 1) / 2);
    }
    const double *bases = stack_bases(plot, data, is_stacked);
    double half = room * fig_number(plot, FIG_BarWidth) / 2,
           floor = fig_number(plot, FIG_BaseValue);
    for (int64_t k = 0; k < data.count; k++) {
        double middle = data.at[0][k] + bars.offset;
        bars.at[k] = (FigBar){middle - half, middle + half, bases[k] != 0 ? bases[k] : floor,
                              bases[k] + data.at[1][k]};
    }
    return bars;
}

/* A face with fewer corners than the others is padded with NaN, and repeats its last corner here.
 */
static FigFaces indexed_faces(const FigNode *patch) {
    FigNumbers list = fig_numbers(patch, FIG_Faces), vertices = fig_numbers(patch, FIG_Vertices);
    FigNumbers colours = fig_numbers(patch, FIG_FaceVertexCData);
    bool by_vertex = colours.rows == vertices.rows && (colours.cols == 1 || colours.cols == 3);
    DArray *spread = da_new_matrix(DA_DOUBLE, by_vertex ? list.count : 0, colours.cols);
    Path path = new_path(list.count, vertices.cols > 2);
    for (int64_t k = 0, vertex = 0; k < list.count; k++) {
        double index = list.at[k % list.cols * list.rows + k / list.cols];
        if (vertices.cols < 2 || vertices.rows < 1 || index < 1 || index > (double)vertices.rows)
            return (FigFaces){.corners = disagreeing(patch)};
        vertex = isnan(index) ? vertex : (int64_t)index - 1;
        const double *at = vertices.at + vertex;
        add(&path, at[0], at[vertices.rows], vertices.cols > 2 ? at[2 * vertices.rows] : 0);
        for (int64_t col = 0; by_vertex && col < colours.cols; col++)
            da_set_real_at(spread, col * list.count + k, colours.at[col * colours.rows + vertex]);
    }
    FigFaces faces = {finished(path), list.rows, list.cols, {0}, {0}};
    *(colours.cols == 3 ? &faces.rgb_rows : &faces.values) =
        by_vertex ? fig_numbers_of(spread) : colours;
    return faces;
}

FigFaces fig_faces(const FigNode *patch) {
    if (fig_value(patch, FIG_Faces))
        return indexed_faces(patch);
    FigFaces faces = {.corners = fig_series(patch)};
    FigNumbers y = fig_numbers(patch, FIG_YData), colours = fig_numbers(patch, FIG_CData);
    faces.corners_each = y.rows == 1 ? y.count : y.rows;
    faces.count = faces.corners.count ? faces.corners.count / faces.corners_each : 0;
    if (colours.count && da_dim(fig_value(patch, FIG_CData), 2) == 3)
        faces.rgb_rows = (FigNumbers){colours.at, colours.count, colours.count / 3, 3};
    else
        faces.values = colours;
    return faces;
}

FigGrid fig_grid_of(FigNumbers x, FigNumbers y, FigNumbers z) {
    FigGrid grid = {x.count ? x : fig_counting(z.cols), y.count ? y : fig_counting(z.rows), z};
    bool x_fits = grid.x.count == z.cols || (x.rows == z.rows && x.cols == z.cols);
    bool y_fits = grid.y.count == z.rows || (y.rows == z.rows && y.cols == z.cols);
    return x_fits && y_fits && z.count ? grid : (FigGrid){0};
}

FigGrid fig_grid(const FigNode *plot) {
    FigNumbers z = fig_numbers(plot, FIG_ZData);
    FigGrid grid = fig_grid_of(fig_numbers(plot, FIG_XData), fig_numbers(plot, FIG_YData), z);
    if (grid.z.count != z.count)
        disagreeing(plot);
    return grid;
}

FigNumbers fig_image_edges(const FigNode *image, int dim) {
    const DArray *pixels = fig_value(image, FIG_CData);
    if (!pixels || pixels->numel == 0)
        return (FigNumbers){0};
    int64_t count = pixels->dims[1 - dim];
    FigNumbers ends = fig_numbers(image, dim == FIG_X ? FIG_XData : FIG_YData);
    double first = ends.count ? ends.at[0] : 1,
           span = ends.count ? ends.at[ends.count - 1] - first : 0;
    double step = span != 0 ? span / fmax((double)count - 1, 1) : 1;
    double *edges = da_scratch(count + 1, sizeof *edges);
    for (int64_t k = 0; k <= count; k++)
        edges[k] = first + ((double)k - 0.5) * step;
    return (FigNumbers){edges, count + 1, 1, count + 1};
}
