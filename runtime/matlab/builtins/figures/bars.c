/* Plots that stand on a base line: bars, areas and histograms. */
#include "runtime/matlab/builtins/figures/request.h"

enum { MOST_NAMED_BARS = 15 };

/* One plot for each series, all in one group. Returns the index of the first. */
static int64_t add_group(FigRequest *request, FigKind kind, int count, DArray **data) {
    int64_t series = fig_align(request, count, data);
    int64_t first = fig_begin_plot(request)->child_count;
    for (int64_t k = 0; k < series; k++) {
        FigNode *plot = fig_add(request->axes, kind);
        plot->group = request->axes->children[first]->serial;
        if (count == 2)
            fig_put(plot, FIG_XData, fig_column(data[0], k));
        fig_put(plot, FIG_YData, fig_column(data[count - 1], k));
    }
    return first;
}

static void finish_group(const FigRequest *request, int64_t first) {
    for (int64_t k = first; k < request->axes->child_count; k++) {
        fig_apply_pairs(request, request->axes->children[k]);
        fig_take_colour(request->axes->children[k], FIG_FaceColor);
    }
    fig_give_plots(request->call, request->axes, first);
    if (request->call->nargout > 0)
        request->call->out[0] = da_transpose(request->call->out[0], false);
}

/* A few bars get a tick each, if they stand at whole numbers. */
static void tick_each_bar(FigNode *ruler, const FigNode *bars, DArray *names) {
    FigSeries series = fig_series(bars);
    const double *x = series.at[0];
    for (int64_t k = 0; k < series.count; k++)
        if (x[k] != floor(x[k]) || (k > 0 && !(x[k] > x[k - 1])))
            return;
    if (names || series.count <= MOST_NAMED_BARS)
        fig_put_numbers(ruler, FIG_TickValues, series.count, x);
    fig_put(ruler, FIG_TickLabels, names);
}

/* The variant is 1 for horizontal bars. */
void mm_fig_bar(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[3], *names = fig_peek(&request), *width = NULL;
    names = names && (names->cls == DA_STRING || names->cls == DA_CELL) ? names : NULL;
    if (names) {
        data[0] = fig_row(names->numel, fig_counting(names->numel).at);
        request.next++;
    }
    int count = !!names + fig_take_data(&request, 1, 3 - !!names, data + !!names);
    if (count == 3 || (count == 2 && data[1]->numel == 1 && data[0]->numel > 1))
        width = data[--count];
    bool is_stacked = false;
    DArray *colour = NULL;
    for (int before = -1; before != request.next;) {
        before = request.next;
        is_stacked |= fig_take_word(&request, "stacked") || fig_take_word(&request, "stack");
        if (fig_take_word(&request, "hist") || fig_take_word(&request, "histc"))
            width = da_scalar(1);
        fig_take_word(&request, "grouped");
        FigSpec spec = fig_take_spec(&request);
        colour = spec.colour ? spec.colour : colour;
    }
    int64_t first = add_group(&request, FIG_BAR, count, data);
    for (int64_t k = first; k < request.axes->child_count; k++) {
        FigNode *plot = request.axes->children[k];
        fig_put(plot, FIG_BarWidth, width);
        fig_put(plot, FIG_FaceColor, colour);
        fig_put_word(plot, FIG_BarLayout, is_stacked ? "stacked" : "grouped");
        fig_put_switch(plot, FIG_Horizontal, call->function->variant);
        if (k == first && (request.is_fresh || names))
            tick_each_bar(fig_ruler(request.axes, (FigPart)call->function->variant), plot, names);
    }
    finish_group(&request, first);
    /* A row for each bar, so that b.CData(k, :) = colour changes one. */
    for (int64_t k = first; k < request.axes->child_count; k++) {
        FigNode *plot = request.axes->children[k];
        if (plot->values[FIG_CData])
            continue;
        if (fig_value(plot, FIG_FaceColor)->cls == DA_CHAR)
            fig_take_colour(plot, FIG_CData);
        DArray *own = plot->values[plot->values[FIG_CData] ? FIG_CData : FIG_FaceColor];
        DArray *rows =
            da_zeros(DA_DOUBLE, false, 2, (int64_t[]){plot->values[FIG_YData]->numel, 1});
        fig_put(plot, FIG_CData, da_binary(DA_PLUS, rows, fig_row(3, own->data), DA_SPARE_NONE));
    }
}

void mm_fig_area(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[3], *base = NULL;
    int count = fig_take_data(&request, 1, 3, data);
    if (count == 3 || (count == 2 && data[1]->numel == 1 && data[0]->numel > 1))
        base = data[--count];
    int64_t first = add_group(&request, FIG_AREA, count, data);
    for (int64_t k = first; k < request.axes->child_count; k++)
        fig_put(request.axes->children[k], FIG_BaseValue, base);
    finish_group(&request, first);
}

void fig_draw_hist(DArray *centres, DArray *counts) {
    static const MMFunction hist = {.name = "hist"};
    FigRequest request = {.call = &(MMCall){.function = &hist}};
    int64_t first = add_group(&request, FIG_BAR, 2, (DArray *[]){centres, counts});
    for (int64_t k = first; k < request.axes->child_count; k++)
        fig_put_number(request.axes->children[k], FIG_BarWidth, 1);
    finish_group(&request, first);
}

/* histogram.m counts, and gives the bins as properties. */
void mm_fig_drawbins(const MMCall *call) {
    FigRequest request = fig_request(call);
    FigNode *plot = fig_add(fig_begin_plot(&request), FIG_HISTOGRAM);
    fig_apply_pairs(&request, plot);
    bool is_outline = fig_is(plot, FIG_DisplayStyle, "stairs");
    fig_take_colour(plot, is_outline ? FIG_EdgeColor : FIG_FaceColor);
    fig_give(call, plot);
}
