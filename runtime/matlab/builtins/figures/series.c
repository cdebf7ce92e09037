/* Plots of series of points: lines, stairs, stems, error bars, scatters and arrows. */
#include <string.h>

#include "runtime/matlab/builtins/figures/request.h"

static const FigProperty coordinates[] = {FIG_XData, FIG_YData, FIG_ZData};

/* `data` is y alone, or x and y, or x, y and z. A complex y alone is drawn in the complex plane. */
static void add_series(FigRequest *request, FigKind kind, int count, DArray **data, FigSpec spec) {
    if (count == 1 && data[0]->is_complex) {
        DArray *points = da_cast(data[0], DA_DOUBLE);
        data[0] = da_unary(DA_REAL, points, DA_SPARE_NONE);
        data[count++] = da_unary(DA_IMAG, points, DA_SPARE_NONE);
    }
    int64_t series = fig_align(request, count, data);
    for (int64_t k = 0; k < series; k++) {
        FigNode *plot = fig_add(request->axes, kind);
        for (int dim = 0; dim < count && dim < 3; dim++)
            fig_put(plot, coordinates[count == 1 ? FIG_Y : dim], fig_column(data[dim], k));
        fig_apply_spec(plot, spec);
    }
}

static void finish_series(const FigRequest *request, int64_t first) {
    for (int64_t k = first; k < request->axes->child_count; k++) {
        fig_apply_pairs(request, request->axes->children[k]);
        fig_take_colour(request->axes->children[k], FIG_Color);
    }
    fig_give_plots(request->call, request->axes, first);
}

static void add_lines(FigRequest *request, int least, int most) {
    int64_t first = request->axes->child_count;
    DArray *data[3];
    for (int count = fig_take_data(request, least, most, data); count >= least;
         count = fig_take_data(request, 0, most, data))
        add_series(request, FIG_LINE, count, data, fig_take_spec(request));
    finish_series(request, first);
}

/* The variant has a bit for each axis with a log scale. */
void mm_fig_plot(const MMCall *call) {
    FigRequest request = fig_request(call);
    FigNode *axes = fig_begin_plot(&request);
    for (FigPart dim = FIG_X; request.is_fresh && dim <= FIG_Y; dim++)
        if (call->function->variant & 1 << dim)
            fig_put_word(fig_ruler(axes, dim), FIG_Scale, "log");
    add_lines(&request, 1, 2);
}

void mm_fig_plot3(const MMCall *call) {
    FigRequest request = fig_request(call);
    fig_begin_plot(&request);
    fig_begin_3d(&request);
    for (FigPart dim = FIG_X; request.is_fresh && dim <= FIG_Z; dim++)
        fig_put(fig_part(request.axes, dim), FIG_Grid, NULL);
    add_lines(&request, 3, 3);
}

void mm_fig_polarplot(const MMCall *call) {
    FigRequest request = fig_request(call);
    FigNode *axes = fig_begin_plot(&request);
    if (!axes->is_polar && axes->child_count > 0)
        mm_fail(call, "MATLAB:polarplot:HoldOnCartesian",
                "the axes holds a plot that is not polar");
    axes->is_polar = true;
    int64_t first = axes->child_count;
    DArray *data[2];
    for (int count = fig_take_data(&request, 1, 2, data); count > 0;
         count = fig_take_data(&request, 0, 2, data)) {
        if (count == 1 && data[0]->is_complex) {
            data[1] = da_unary(DA_ABS, data[0], DA_SPARE_NONE);
            data[0] = da_unary(DA_ANGLE, data[0], DA_SPARE_NONE);
        } else if (count == 1) {
            int64_t points = da_is_vector(data[0]) ? data[0]->numel : data[0]->rows;
            data[1] = data[0];
            data[0] = da_new_matrix(DA_DOUBLE, points, 1);
            for (int64_t k = 0; k < points; k++)
                da_set_real_at(data[0], k, k ? 2 * M_PI * (double)k / (double)(points - 1) : 0);
        }
        add_series(&request, FIG_LINE, 2, data, fig_take_spec(&request));
    }
    finish_series(&request, first);
}

void mm_fig_line(const MMCall *call) {
    FigRequest request = fig_request(call);
    FigNode *axes = fig_target(&request);
    int64_t first = axes->child_count;
    DArray *data[3];
    int count = fig_take_data(&request, 0, 3, data);
    if (count > 0)
        add_series(&request, FIG_LINE, count, data, (FigSpec){0});
    else
        fig_put_numbers(fig_add(axes, FIG_LINE), FIG_YData, 2, (double[]){0, 1});
    if (count == 0) {
        fig_put_numbers(axes->children[first], FIG_XData, 2, (double[]){0, 1});
        fig_put_word(axes->children[first], FIG_Color, "k");
    }
    finish_series(&request, first);
}

void mm_fig_animatedline(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[3] = {da_empty(), da_empty(), da_empty()};
    fig_take_data(&request, 0, 3, data);
    FigNode *plot = fig_add(fig_target(&request), FIG_LINE);
    for (int dim = 0; dim < 3; dim++)
        fig_put(plot, coordinates[dim], data[dim]);
    fig_apply_pairs(&request, plot);
    fig_give(call, plot);
}

void mm_fig_addpoints(const MMCall *call) {
    FigRequest request = {.call = call};
    FigNode *plot = fig_take_node(&request, FIG_LINE);
    if (!plot)
        fig_expect_end(&request);
    DArray *data[3];
    int count = fig_take_data(&request, 2, 3, data);
    for (int dim = 0; dim < count; dim++)
        if (data[dim]->numel != data[0]->numel)
            fig_fail_sizes(&request, data[0], data[dim]);
    for (int dim = 0; plot && dim < count; dim++) {
        DArray **slot = &plot->values[coordinates[dim]];
        if (!*slot)
            da_store(slot, da_empty());
        double length = (double)(*slot)->numel;
        DArray *places =
            da_range(da_scalar(length + 1), NULL, da_scalar(length + (double)data[dim]->numel));
        da_assign(slot, 1, &(DaSubscript){.value = places}, fig_real_data(data[dim]));
    }
}

static void fill_markers(FigNode *axes, int64_t first, const char *colour) {
    for (int64_t k = first; k < axes->child_count; k++)
        fig_put_word(axes->children[k], FIG_MarkerFaceColor, colour);
}

static bool take_filled(FigRequest *request) {
    return fig_take_word(request, "filled") || fig_take_word(request, "fill");
}

void mm_fig_stem(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[3];
    bool is_3d = call->function->variant;
    int count = fig_take_data(&request, is_3d ? 3 : 1, is_3d ? 3 : 2, data);
    bool is_filled = take_filled(&request);
    int64_t first = fig_begin_plot(&request)->child_count;
    if (is_3d)
        fig_begin_3d(&request);
    add_series(&request, FIG_STEM, count, data, fig_take_spec(&request));
    if (take_filled(&request) || is_filled)
        fill_markers(request.axes, first, "auto");
    finish_series(&request, first);
}

void mm_fig_stairs(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[2];
    int count = fig_take_data(&request, 1, 2, data);
    int64_t first = fig_begin_plot(&request)->child_count;
    add_series(&request, FIG_STAIR, count, data, fig_take_spec(&request));
    finish_series(&request, first);
}

static DArray *deltas_of(const FigRequest *request, DArray *deltas, DArray *y, int64_t series) {
    deltas = fig_real_data(deltas);
    if (deltas->numel == 1)
        return da_binary(DA_PLUS, da_zeros(DA_DOUBLE, false, 2, (int64_t[]){y->rows, 1}), deltas,
                         DA_SPARE_NONE);
    if (deltas->numel == 0 || (da_is_vector(deltas) && deltas->numel == y->rows))
        return deltas;
    if (deltas->numel != y->numel)
        fig_fail_sizes(request, y, deltas);
    return fig_column(deltas->rows == y->rows ? deltas : da_transpose(deltas, false), series);
}

static void take_directions(FigRequest *request, bool *in_x, bool *in_y) {
    bool is_horizontal = fig_take_word(request, "horizontal");
    *in_x |= is_horizontal || fig_take_word(request, "both");
    *in_y &= !is_horizontal;
    fig_take_word(request, "vertical");
}

void mm_fig_errorbar(const MMCall *call) {
    static const FigProperty sides[] = {FIG_YNegativeDelta, FIG_YPositiveDelta, FIG_XNegativeDelta,
                                        FIG_XPositiveDelta};
    FigRequest request = fig_request(call);
    DArray *data[6];
    int count = fig_take_data(&request, 2, 6, data), places = count == 2 ? 1 : 2;
    bool in_x = count == 6, in_y = true;
    take_directions(&request, &in_x, &in_y);
    int64_t first = fig_begin_plot(&request)->child_count;
    data[0] = fig_real_data(data[0]);
    add_series(&request, FIG_ERROR_BAR, places, data, fig_take_spec(&request));
    take_directions(&request, &in_x, &in_y);
    for (int64_t k = first; k < request.axes->child_count; k++)
        for (int side = in_y ? 0 : 2; side < (in_x ? 4 : 2); side++) {
            DArray *deltas = data[places + side % (count - places)];
            fig_put(request.axes->children[k], sides[side],
                    deltas_of(&request, deltas, data[places - 1], k - first));
        }
    finish_series(&request, first);
}

static void put_scatter_colour(const FigRequest *request, FigNode *plot, DArray *colours) {
    DArray *y = plot->values[FIG_YData];
    FigColour named;
    if (da_is_text(colours) && fig_parse_colour(da_utf8(colours), &named))
        colours = fig_row(3, (double[]){named.red, named.green, named.blue});
    bool is_rgb = colours->cols == 3 && (colours->rows == 1 || colours->rows == y->numel);
    if (!is_rgb && colours->numel != y->numel && colours->numel != 1)
        fig_fail_sizes(request, y, colours);
    da_store(&plot->values[FIG_CData],
             is_rgb ? fig_real_data(colours)
                    : da_reshape(fig_real_data(colours), 2, (int64_t[]){colours->numel, 1}));
}

/* The variant is the number of coordinates. */
void mm_fig_scatter(const MMCall *call) {
    FigRequest request = fig_request(call);
    int dims = call->function->variant;
    DArray *data[5] = {0};
    fig_take_data(&request, dims, dims + 2, data);
    DArray *sizes = data[dims], *colours = data[dims + 1];
    int64_t first = fig_begin_plot(&request)->child_count;
    if (request.is_fresh)
        fig_put_switch(request.axes, FIG_Box, false);
    if (dims == 3)
        fig_begin_3d(&request);
    bool is_filled = false;
    const char *marker = NULL;
    for (int before = -1; before != request.next;) { /* these come in any order */
        before = request.next;
        is_filled |= take_filled(&request);
        FigSpec spec = fig_take_spec(&request);
        marker = spec.marker ? spec.marker : marker;
        colours = spec.colour ? spec.colour : colours;
        if (fig_peek(&request) && da_is_text(fig_peek(&request)) &&
            *da_utf8(fig_peek(&request)) == '#')
            colours = call->args[request.next++];
    }
    add_series(&request, FIG_SCATTER, dims, data, (FigSpec){.marker = marker});
    for (int64_t k = first; k < request.axes->child_count; k++) {
        FigNode *plot = request.axes->children[k];
        if (sizes && sizes->numel > 1 && sizes->numel != data[1]->rows)
            fig_fail_sizes(&request, data[1], sizes);
        if (sizes && sizes->numel > 0)
            fig_put(plot, FIG_SizeData, sizes);
        if (colours && colours->numel > 0)
            put_scatter_colour(&request, plot, colours);
        if (is_filled) {
            fig_put_word(plot, FIG_MarkerFaceColor, "flat");
            fig_put_word(plot, FIG_MarkerEdgeColor, "none");
        }
        fig_apply_pairs(&request, plot);
        fig_take_colour(plot, FIG_CData);
    }
    fig_give_plots(call, request.axes, first);
}

/* One coordinate of every point of the grid. */
static DArray *spread_over(const FigGrid *grid, FigPart dim) {
    DArray *spread = da_new_matrix(DA_DOUBLE, grid->z.rows, grid->z.cols);
    for (int64_t k = 0; k < spread->numel; k++)
        da_set_real_at(
            spread, k,
            (dim == FIG_X ? fig_grid_x : fig_grid_y)(grid, k % spread->rows, k / spread->rows));
    return spread;
}

/* The variant is the number of coordinates. */
void mm_fig_quiver(const MMCall *call) {
    static const FigProperty parts[] = {FIG_UData, FIG_VData, FIG_WData};
    FigRequest request = fig_request(call);
    int dims = call->function->variant == 3 ? 3 : 2;
    DArray *data[7];
    int count = fig_take_data(&request, dims == 3 ? 6 : 2, 2 * dims + 1, data);
    for (int k = 0; k < count; k++)
        data[k] = fig_real_data(data[k]);
    DArray **arrows = count < 4 ? data : data + dims;
    DArray *tails[] = {count < 4 ? NULL : data[0], count < 4 ? NULL : data[1],
                       dims == 3 ? data[2] : NULL};
    FigGrid grid =
        fig_grid_of(fig_numbers_of(tails[0]), fig_numbers_of(tails[1]), fig_numbers_of(arrows[0]));
    for (int dim = 0; dim < dims; dim++) {
        if (dim < 2 && grid.z.count)
            tails[dim] = spread_over(&grid, (FigPart)dim);
        tails[dim] = tails[dim] ? tails[dim] : da_empty();
        if (tails[dim]->numel != arrows[0]->numel || arrows[dim]->numel != arrows[0]->numel)
            fig_fail_sizes(&request, arrows[0],
                           arrows[dim]->numel != arrows[0]->numel ? arrows[dim] : tails[dim]);
    }
    FigNode *plot = fig_add(fig_begin_plot(&request), FIG_QUIVER);
    if (dims == 3)
        fig_begin_3d(&request);
    for (int dim = 0; dim < dims; dim++) {
        fig_put(plot, coordinates[dim], tails[dim]);
        fig_put(plot, parts[dim], arrows[dim]);
    }
    if (count % 2)
        fig_put(plot, FIG_AutoScaleFactor, data[count - 1]);
    if (fig_take_word(&request, "off") || fig_number(plot, FIG_AutoScaleFactor) == 0)
        fig_put_switch(plot, FIG_AutoScale, false);
    fig_apply_spec(plot, fig_take_spec(&request));
    take_filled(&request);
    finish_series(&request, request.axes->child_count - 1);
}
