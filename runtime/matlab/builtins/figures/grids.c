/* Plots of a matrix: images, surfaces and contours. */
#include <stdlib.h>

#include "runtime/matlab/builtins/figures/images/image.h"
#include "runtime/matlab/builtins/figures/request.h"

static FigNode *add_image(FigRequest *request, DArray *pixels, bool is_scaled) {
    if (pixels && (pixels->ndims > 3 || (pixels->ndims == 3 && pixels->dims[2] != 3)))
        mm_fail(request->call, "MATLAB:hg:InvalidData", "an image must be MxN or MxNx3, not %s",
                da_shape_text(pixels));
    FigNode *axes = pixels ? fig_begin_plot(request) : fig_target(request);
    FigNode *image = fig_add(axes, FIG_IMAGE);
    fig_put(image, FIG_CData, pixels);
    fig_put_word(image, FIG_CDataMapping, is_scaled ? "scaled" : "direct");
    if (request->is_fresh) {
        fig_put_word(fig_ruler(axes, FIG_Y), FIG_Direction, "reverse");
        fig_put_word(axes, FIG_Layer, "top");
    }
    return image;
}

/* The variant is 1 for imagesc. */
void mm_fig_image(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[4];
    int count = fig_take_data(&request, 0, 3 + call->function->variant, data);
    DArray *limits = count == 2 || count == 4 ? data[--count] : NULL;
    FigNode *image = add_image(&request, count ? data[count - 1] : NULL, call->function->variant);
    if (count == 3) {
        fig_put(image, FIG_XData, data[0]);
        fig_put(image, FIG_YData, data[1]);
    }
    if (fig_peek(&request) && request.next + 1 == call->nargin && da_is_numeric(fig_peek(&request)))
        limits = call->args[request.next++];
    if (limits)
        fig_put(request.axes, FIG_CLim, limits);
    fig_apply_pairs(&request, image);
    fig_give(call, image);
}

void mm_fig_imshow(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[2] = {0};
    if (fig_peek(&request) && da_is_text(fig_peek(&request)))
        mm_unsupported(call, "a file name (use imshow(imread(name)))");
    fig_take_data(&request, 1, 2, data);
    bool is_indexed = data[1] && data[1]->cols == 3;
    FigNode *image = add_image(&request, data[0], !is_indexed), *axes = request.axes;
    DArray *range =
        data[1] && !is_indexed ? data[1] : fig_row(2, (double[]){0, fig_full_intensity(data[0])});
    fig_put(axes, FIG_Colormap, is_indexed ? data[1] : fig_named_map("gray", -1));
    for (; request.next + 1 < call->nargin; request.next += 2) {
        DArray *value = call->args[request.next + 1];
        if (mm_arg_is(call, request.next, "DisplayRange"))
            range = value;
        else if (mm_arg_is(call, request.next, "Colormap"))
            fig_put(axes, FIG_Colormap, value);
        else
            fig_set(image, mm_arg_text(call, request.next), value);
    }
    fig_expect_end(&request);
    fig_put(axes, FIG_CLim, is_indexed || range->numel == 0 ? NULL : range);
    fig_put_numbers(axes, FIG_DataAspectRatio, 3, (double[]){1, 1, 1});
    fig_put_switch(axes, FIG_Visible, false);
    fig_give(call, image);
}

/* x and y may be NULL. */
static FigGrid checked_grid(const FigRequest *request, DArray *x, DArray *y, DArray *z) {
    if (z->ndims > 2 || (z->numel > 0 && (z->rows < 2 || z->cols < 2)))
        mm_fail(request->call, "MATLAB:hg:InvalidData",
                "Z must be a matrix of at least 2x2, not %s", da_shape_text(z));
    FigNumbers heights = fig_numbers_of(fig_real_data(z));
    FigNumbers across = fig_numbers_of(x ? fig_real_data(x) : NULL);
    FigGrid grid = fig_grid_of(across, fig_numbers_of(y ? fig_real_data(y) : NULL), heights);
    if (x && y && grid.z.count != z->numel)
        fig_fail_sizes(request, fig_grid_of(across, (FigNumbers){0}, heights).z.count ? y : x, z);
    return grid;
}

static FigNode *add_grid(FigNode *axes, FigKind kind, DArray *x, DArray *y, DArray *z) {
    FigNode *plot = fig_add(axes, kind);
    fig_put(plot, FIG_XData, x);
    fig_put(plot, FIG_YData, y);
    fig_put(plot, FIG_ZData, z);
    return plot;
}

enum { MESH = 1, WITH_CONTOURS = 2, INTO_AXES = 4 }; /* the bits of the variant */

void mm_fig_surf(const MMCall *call) {
    FigRequest request = fig_request(call);
    int variant = call->function->variant;
    DArray *data[4] = {0};
    int count = fig_take_data(&request, 1, 4, data);
    DArray *x = count > 2 ? data[0] : NULL, *y = count > 2 ? data[1] : NULL;
    DArray *z = data[count > 2 ? 2 : 0], *colours = count % 2 ? NULL : data[count - 1];
    checked_grid(&request, x, y, z);
    if (colours && (colours->rows < z->rows - 1 || colours->dims[1] < z->cols - 1) &&
        request.next == call->nargin)
        fig_fail_sizes(&request, z, colours);
    int64_t first = (variant & INTO_AXES ? fig_target : fig_begin_plot)(&request)->child_count;
    fig_begin_3d(&request);
    FigNode *surface = add_grid(request.axes, FIG_SURFACE, x, y, z);
    fig_put(surface, FIG_CData, colours);
    if (variant & MESH) {
        fig_put_word(surface, FIG_FaceColor, "w");
        fig_put_word(surface, FIG_EdgeColor, "flat");
    }
    fig_apply_pairs(&request, surface);
    if (variant & WITH_CONTOURS)
        fig_put_word(add_grid(request.axes, FIG_CONTOUR, x, y, z), FIG_ZLocation, "zmin");
    fig_give_plots(call, request.axes, first);
}

void mm_fig_pcolor(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[3] = {0};
    int count = fig_take_data(&request, 1, 3, data);
    if (count == 2)
        mm_fail(call, "MATLAB:minrhs", "either C, or X, Y and C are needed");
    DArray *x = count == 3 ? data[0] : NULL, *colours = data[count - 1];
    checked_grid(&request, x, data[1], colours);
    FigNode *surface = add_grid(fig_begin_plot(&request), FIG_SURFACE, x, data[1],
                                da_zeros(DA_DOUBLE, false, 2, colours->dims));
    fig_put(surface, FIG_CData, colours);
    fig_put_word(request.axes, FIG_Layer, "top");
    fig_apply_pairs(&request, surface);
    fig_give(call, surface);
}

static int compare_levels(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* From a count, or from the levels themselves, which may repeat. */
static DArray *levels_of(const MMCall *call, DArray *given, const FigGrid *grid, bool is_filled) {
    given = fig_real_data(given);
    if (given->numel == 1) {
        double count = da_real_at(given, 0);
        if (!(count >= 1 && count <= 1e5))
            mm_fail(call, "MATLAB:contour:InvalidLevels",
                    "one number is a count of levels; for a single level, give [v v]");
        FigNumbers levels = fig_choose_levels(grid->z, (int64_t)count, is_filled);
        return fig_row(levels.count, levels.at);
    }
    double *levels = da_scratch(given->numel, sizeof *levels);
    int64_t count = 0, distinct = 0;
    for (int64_t k = 0; k < given->numel; k++)
        count += !isnan(levels[count] = da_real_at(given, k));
    qsort(levels, count, sizeof *levels, compare_levels);
    for (int64_t k = 0; k < count; k++)
        if (k == 0 || levels[k] != levels[distinct - 1])
            levels[distinct++] = levels[k];
    return fig_row(distinct, levels);
}

enum { LINES, FILLED, RAISED, MATRIX_ONLY }; /* the variants */

void mm_fig_contour(const MMCall *call) {
    FigRequest request = fig_request(call);
    int variant = call->function->variant;
    DArray *data[4] = {0};
    int count = fig_take_data(&request, 1, 4, data);
    DArray *x = count > 2 ? data[0] : NULL, *y = count > 2 ? data[1] : NULL,
           *z = data[count > 2 ? 2 : 0];
    FigGrid grid = checked_grid(&request, x, y, z);
    DArray *levels = count % 2 ? NULL : levels_of(call, data[count - 1], &grid, variant == FILLED);
    if (variant == MATRIX_ONLY) {
        fig_expect_end(&request);
        call->out[0] = fig_contour_matrix(&grid, levels ? fig_numbers_of(levels)
                                                        : fig_choose_levels(grid.z, 0, false));
        return;
    }
    FigNode *plot = add_grid(fig_begin_plot(&request), FIG_CONTOUR, x, y, z);
    fig_put(plot, FIG_LevelList, levels);
    if (variant == FILLED) {
        fig_put_switch(plot, FIG_Fill, true);
        fig_put_word(plot, FIG_EdgeColor, "k");
        fig_put_word(request.axes, FIG_Layer, "top");
    } else if (variant == RAISED) {
        fig_put_word(plot, FIG_ZLocation, "level");
        fig_begin_3d(&request);
    }
    fig_apply_spec(plot, fig_take_spec(&request));
    fig_apply_pairs(&request, plot);
    if (call->nargout > 0)
        call->out[0] = fig_get(plot, "ContourMatrix");
    if (call->nargout > 1)
        call->out[1] = fig_handle(plot);
}

void mm_fig_clabel(const MMCall *call) {
    FigNode *given = fig_take_node(&(FigRequest){.call = call, .next = 1}, FIG_CONTOUR);
    FigNode *axes = given ? given->parent : fig_current_axes(fig_current_figure());
    for (int64_t k = 0; k < axes->child_count; k++)
        if (given ? axes->children[k] == given : axes->children[k]->kind == FIG_CONTOUR)
            fig_put_switch(axes->children[k], FIG_ShowText, true);
    if (call->nargin > 2)
        fig_notice("an option of clabel");
}
