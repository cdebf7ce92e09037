/* Figures, and the axes within them. */
#include <stdlib.h>

#include "runtime/matlab/builtins/figures/request.h"

enum { MOST_TILES = 1000 }; /* in a row or a column */

static FigNode *take_figure(FigRequest *request) {
    FigNode *figure = fig_take_node(request, FIG_FIGURE);
    return figure ? figure : fig_current_figure();
}

void mm_fig_figure(const MMCall *call) {
    FigRequest request = {.call = call};
    FigNode *figure = fig_take_node(&request, FIG_FIGURE);
    if (!figure && call->nargin > 0 && da_is_numeric(call->args[0])) {
        int64_t number = mm_arg_integer(call, request.next++);
        if (number < 1 || number > INT32_MAX)
            mm_fail(call, "MATLAB:figure:InvalidNumber", "a figure's number must be from 1 to %d",
                    INT32_MAX);
        figure = fig_add_figure((double)number);
    }
    figure = figure ? figure : fig_add_figure(0);
    fig_make_current(figure);
    fig_apply_pairs(&request, figure);
    fig_give(call, figure);
}

static void close_named(const char *name) {
    FigNode *root = fig_root();
    for (int64_t k = root->child_count - 1; k >= 0; k--)
        if (fig_is(root->children[k], FIG_Name, name))
            fig_delete(root->children[k]);
}

void mm_fig_close(const MMCall *call) {
    if (call->nargin == 0 || mm_arg_is(call, 0, "force"))
        fig_delete(fig_root()->current);
    for (int k = 0; k < call->nargin; k++) {
        DArray *given = call->args[k];
        if (mm_arg_is(call, k, "all")) {
            fig_delete_children(fig_root());
        } else if (da_is_text(given)) {
            char *end;
            FigNode *numbered = fig_find(strtod(da_utf8(given), &end)); /* as in `close 2` */
            if (*end)
                close_named(da_utf8(given));
            else
                fig_delete(numbered);
        } else {
            fig_nodes_of(given);
            fig_delete_all(given);
        }
    }
    if (call->nargout > 0)
        call->out[0] = da_scalar(1);
}

void mm_fig_groot(const MMCall *call) {
    call->out[0] = fig_handle(fig_root());
}

void mm_fig_gcf(const MMCall *call) {
    call->out[0] = fig_handle(fig_current_figure());
}

void mm_fig_gca(const MMCall *call) {
    call->out[0] = fig_handle(fig_current_axes(take_figure(&(FigRequest){.call = call})));
}

static void clear_figure(FigNode *figure) {
    fig_delete_children(figure);
    fig_delete(figure->parts[FIG_ITS_LAYOUT]);
    fig_delete(figure->parts[FIG_TITLE]);
}

void mm_fig_clf(const MMCall *call) {
    FigRequest request = {.call = call};
    FigNode *figure = take_figure(&request);
    clear_figure(figure);
    if (fig_take_word(&request, "reset"))
        fig_reset(figure);
    fig_expect_end(&request);
    fig_give(call, figure);
}

void mm_fig_cla(const MMCall *call) {
    FigRequest request = fig_request(call);
    fig_delete_children(fig_target(&request));
    fig_put(request.axes, FIG_ColorOrderIndex, NULL);
    if (fig_take_word(&request, "reset"))
        fig_reset(request.axes);
    fig_expect_end(&request);
}

/* The variant is 1 for polaraxes. */
void mm_fig_axes(const MMCall *call) {
    FigRequest request = {.call = call};
    FigNode *axes = fig_take_node(&request, FIG_AXES);
    if (!axes) {
        request.next += fig_take_word(&(FigRequest){.call = call}, "Parent");
        axes = fig_add(take_figure(&request), FIG_AXES);
        axes->is_polar = call->function->variant;
    }
    fig_make_current(axes);
    fig_apply_pairs(&request, axes);
    fig_give(call, axes);
}

static int take_count(FigRequest *request) {
    int64_t count = mm_arg_integer(request->call, request->next++);
    if (count < 1 || count > MOST_TILES)
        mm_fail(request->call, "MATLAB:subplot:InvalidGrid",
                "a grid must have from 1 to %d rows and columns", MOST_TILES);
    return (int)count;
}

/* The smallest block that holds the numbered cells. */
static FigTile tile_around(const MMCall *call, int rows, int cols, FigNumbers cells) {
    int top = rows, bottom = 0, left = cols, right = 0;
    for (int64_t k = 0; k < cells.count || k == 0; k++) {
        if (!cells.count || !(cells.at[k] >= 1 && cells.at[k] <= rows * cols))
            mm_fail(call, "MATLAB:subplot:SubplotIndexTooLarge", "the index must be from 1 to %d",
                    rows * cols);
        int row = ((int)cells.at[k] - 1) / cols, col = ((int)cells.at[k] - 1) % cols;
        top = row < top ? row : top;
        bottom = row > bottom ? row : bottom;
        left = col < left ? col : left;
        right = col > right ? col : right;
    }
    return (FigTile){rows, cols, top, left, bottom - top + 1, right - left + 1};
}

/* Compared as fractions, since the grids may differ. */
static bool overlap(FigTile a, FigTile b) {
    return a.row * b.grid_rows < (b.row + b.rows) * a.grid_rows &&
           b.row * a.grid_rows < (a.row + a.rows) * b.grid_rows &&
           a.col * b.grid_cols < (b.col + b.cols) * a.grid_cols &&
           b.col * a.grid_cols < (a.col + a.cols) * b.grid_cols;
}

static bool coincide(FigTile a, FigTile b) {
    return a.row * b.grid_rows == b.row * a.grid_rows &&
           a.rows * b.grid_rows == b.rows * a.grid_rows &&
           a.col * b.grid_cols == b.col * a.grid_cols &&
           a.cols * b.grid_cols == b.cols * a.grid_cols;
}

/* The axes that is there, or a new one in place of those in the way. */
static FigNode *axes_at(FigNode *figure, FigTile tile, bool replaces) {
    for (int64_t k = figure->child_count - 1; k >= 0; k--) {
        FigNode *axes = figure->children[k];
        if (axes->values[FIG_Position] && axes->tile.grid_rows * axes->tile.grid_cols == 1)
            continue;
        if (!replaces && coincide(axes->tile, tile))
            return axes;
        if (overlap(axes->tile, tile))
            fig_delete(axes);
    }
    FigNode *axes = fig_add(figure, FIG_AXES);
    axes->tile = tile;
    return axes;
}

static FigTile take_subplot_tile(FigRequest *request) {
    const MMCall *call = request->call;
    if (call->nargin >= 3 && da_is_numeric(call->args[1])) {
        int rows = take_count(request), cols = take_count(request);
        return tile_around(call, rows, cols,
                           fig_numbers_of(fig_real_data(call->args[request->next++])));
    }
    double code =
        da_is_text(call->args[0]) ? strtod(mm_arg_text(call, 0), NULL) : mm_arg_real(call, 0);
    if (!(code >= 111 && code <= 999))
        mm_fail(call, "MATLAB:subplot:InvalidIndex", "rows, columns and an index are needed");
    request->next++;
    return tile_around(call, (int)code / 100, (int)code / 10 % 10,
                       fig_numbers_of(da_scalar((int)code % 10)));
}

void mm_fig_subplot(const MMCall *call) {
    FigRequest request = {.call = call};
    FigNode *axes = fig_take_node(&request, FIG_AXES), *figure = NULL;
    for (int k = 3; !figure && k + 1 < call->nargin; k++)
        if (mm_arg_is(call, k, "Parent"))
            figure = fig_take_node(&(FigRequest){.call = call, .next = k + 1}, FIG_FIGURE);
    figure = figure ? figure : axes ? axes->parent : fig_current_figure();
    if (mm_arg_is(call, 0, "Position")) {
        axes = fig_add(figure, FIG_AXES);
    } else if (!axes) {
        FigTile tile = take_subplot_tile(&request);
        axes = fig_take_node(&request, FIG_AXES);
        axes = axes ? axes : axes_at(figure, tile, fig_take_word(&request, "replace"));
        axes->tile = tile;
        fig_take_word(&request, "align");
    }
    fig_make_current(axes);
    fig_apply_pairs(&request, axes);
    fig_give(call, axes);
}

void mm_fig_tiledlayout(const MMCall *call) {
    FigRequest request = {.call = call};
    bool has_figure = call->nargin > 0 && fig_is_handle_object(call->args[0]);
    FigNode *figure = has_figure ? take_figure(&request) : fig_current_figure();
    clear_figure(figure);
    FigNode *layout = fig_part(figure, FIG_ITS_LAYOUT);
    if (fig_peek(&request) && da_is_numeric(fig_peek(&request))) {
        int rows = take_count(&request), cols = take_count(&request);
        fig_put_numbers(layout, FIG_GridSize, 2, (double[]){rows, cols});
    } else {
        bool is_named = (call->nargin - request.next) % 2;
        fig_put(layout, FIG_TileArrangement,
                is_named ? call->args[request.next++] : da_text("flow"));
    }
    fig_apply_pairs(&request, layout);
    fig_give(call, layout);
}

/* Adds an axes to a layout that has no fixed grid, and arranges them all again. */
static FigNode *add_flowing(FigNode *layout) {
    FigNode *figure = layout->parent, *axes = fig_add(figure, FIG_AXES);
    int count = (int)figure->child_count, rows = (int)ceil(sqrt(count));
    if (!fig_is(layout, FIG_TileArrangement, "flow"))
        rows = fig_is(layout, FIG_TileArrangement, "vertical") ? count : 1;
    int cols = (count + rows - 1) / rows;
    for (int k = 0; k < count; k++)
        figure->children[k]->tile = (FigTile){rows, cols, k / cols, k % cols, 1, 1};
    fig_put_numbers(layout, FIG_GridSize, 2, (double[]){rows, cols});
    return axes;
}

static FigNode *first_in_the_way(const FigNode *figure, FigTile tile) {
    for (int64_t k = 0; k < figure->child_count; k++)
        if (overlap(figure->children[k]->tile, tile))
            return figure->children[k];
    return NULL;
}

/* `wanted` counts from 1, and is 0 for the first free place. `span` may be NULL. */
static FigNode *add_tile(const MMCall *call, FigNode *layout, double wanted, const DArray *span) {
    const double *size = fig_numbers(layout, FIG_GridSize).at;
    int rows = (int)fmin(fmax(size[0], 1), MOST_TILES),
        cols = (int)fmin(fmax(size[1], 1), MOST_TILES);
    double high = span ? da_real_at(span, 0) : 1, wide = span ? da_real_at(span, 1) : 1;
    for (int cell = 0; high >= 1 && wide >= 1 && cell < rows * cols; cell++) {
        int row = cell / cols, col = cell % cols;
        if ((wanted && cell + 1 != wanted) || row + high > rows || col + wide > cols)
            continue;
        FigTile tile = {rows, cols, row, col, (int)high, (int)wide};
        FigNode *there = first_in_the_way(layout->parent, tile);
        if (wanted && there && !span)
            return there;
        if (wanted || !there)
            return axes_at(layout->parent, tile, false);
    }
    mm_fail(call, "MATLAB:nexttile:NoRoom", "the layout has no room for that tile");
}

void mm_fig_nexttile(const MMCall *call) {
    FigRequest request = {.call = call};
    FigNode *layout = fig_take_node(&request, FIG_LAYOUT);
    if (!layout && !(layout = fig_current_figure()->parts[FIG_ITS_LAYOUT])) {
        clear_figure(fig_current_figure());
        layout = fig_part(fig_current_figure(), FIG_ITS_LAYOUT);
        fig_put_word(layout, FIG_TileArrangement, "flow");
    }
    DArray *data[2];
    int count = fig_take_data(&request, 0, 2, data);
    fig_expect_end(&request);
    const DArray *span = count && data[count - 1]->numel == 2 ? data[count - 1] : NULL;
    double wanted = count && data[0]->numel == 1 ? da_real_at(data[0], 0) : 0;
    FigNode *axes, *figure = layout->parent;
    if (fig_is(layout, FIG_TileArrangement, "fixed"))
        axes = add_tile(call, layout, wanted, span);
    else if (wanted >= 1 && wanted <= (double)figure->child_count)
        axes = figure->children[(int64_t)wanted - 1];
    else
        axes = add_flowing(layout);
    fig_make_current(axes);
    fig_give(call, axes);
}
