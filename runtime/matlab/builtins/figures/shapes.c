/* What is placed in an axes by hand: patches, rectangles, text and constant lines. */
#include "runtime/matlab/builtins/figures/request.h"

static void put_patch_colour(const FigRequest *request, FigNode *patch, DArray *colours) {
    FigFaces faces = fig_faces(patch);
    if (da_is_text(colours) || (colours->rows == 1 && colours->cols == 3 && colours->ndims == 2)) {
        fig_put(patch, FIG_FaceColor, colours);
        return;
    }
    int64_t count = da_dim(colours, 2) == 3 ? colours->numel / 3 : colours->numel;
    if (count != 1 && count != faces.count && count != faces.corners.count)
        fig_fail_sizes(request, patch->values[FIG_YData], colours);
    fig_put(patch, FIG_CData, colours);
    fig_put_word(patch, FIG_FaceColor,
                 count > 1 && count == faces.corners.count ? "interp" : "flat");
}

/* Reads coordinates and a colour, and returns the colour. `dims` is 0 if it may be 2 or 3. */
static DArray *take_polygons(FigRequest *request, int *dims, DArray **data) {
    int count = fig_take_data(request, *dims ? *dims : 2, *dims ? *dims + 1 : 4, data);
    DArray *next = fig_peek(request);
    FigColour named;
    bool is_named = next && da_is_text(next) && count <= (*dims ? *dims : 3) &&
                    (fig_parse_colour(da_utf8(next), &named) ||
                     mm_arg_is(request->call, request->next, "none"));
    if (!is_named && count <= (*dims ? *dims : 2))
        mm_fail(request->call, "MATLAB:minrhs", "a colour must follow the coordinates");
    request->next += is_named;
    *dims = count - !is_named;
    int64_t faces = fig_align(request, *dims, data);
    DArray *shape = da_zeros(DA_DOUBLE, false, 2, (int64_t[]){data[0]->rows, faces});
    for (int dim = 0; dim < *dims; dim++)
        data[dim] = da_binary(DA_PLUS, data[dim], shape, DA_SPARE_NONE);
    return is_named ? next : data[*dims];
}

static FigNode *add_patch(FigRequest *request, int dims, DArray **data, DArray *colours) {
    FigNode *patch = fig_add(fig_target(request), FIG_PATCH);
    for (int dim = 0; dim < dims && dim < 3; dim++)
        fig_put(patch, (FigProperty[]){FIG_XData, FIG_YData, FIG_ZData}[dim], data[dim]);
    if (colours)
        put_patch_colour(request, patch, colours);
    return patch;
}

void mm_fig_patch(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[4], *first = fig_peek(&request);
    int dims = 0;
    DArray *colours =
        first && first->cls <= DA_LOGICAL ? take_polygons(&request, &dims, data) : NULL;
    FigNode *patch = add_patch(&request, dims, data, colours);
    fig_apply_pairs(&request, patch);
    fig_give(call, patch);
}

/* The variant is the number of coordinates. */
void mm_fig_fill_polygons(const MMCall *call) {
    FigRequest request = fig_request(call);
    int64_t first = fig_begin_plot(&request)->child_count;
    int dims = call->function->variant;
    if (dims == 3)
        fig_begin_3d(&request);
    do {
        DArray *data[4];
        DArray *colours = take_polygons(&request, &dims, data);
        add_patch(&request, dims, data, colours);
    } while (fig_peek(&request) && fig_peek(&request)->cls <= DA_LOGICAL);
    for (int64_t k = first; k < request.axes->child_count; k++)
        fig_apply_pairs(&request, request.axes->children[k]);
    fig_give_plots(call, request.axes, first);
}

void mm_fig_rectangle(const MMCall *call) {
    FigRequest request = fig_request(call);
    FigNode *rectangle = fig_add(fig_target(&request), FIG_RECTANGLE);
    fig_apply_pairs(&request, rectangle);
    fig_give(call, rectangle);
}

/* The text for one of `count` places: its own line, if there is one for each. */
static DArray *text_for(DArray *text, int64_t index, int64_t count) {
    bool has_one_each = text && count > 1 && text->cls == DA_CELL && text->numel == count;
    return has_one_each ? da_slots(text)[index] : text;
}

void mm_fig_place_text(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *data[3];
    int dims = fig_take_data(&request, 0, 3, data);
    DArray *text =
        dims > 0 && fig_peek(&request) ? fig_text_value(call->args[request.next++]) : NULL;
    if (dims > 0 && (dims < 2 || !text))
        mm_fail(call, "MATLAB:minrhs", "x, y and a text are needed");
    int64_t count = dims ? data[0]->numel : 1;
    for (int dim = 0; dim < dims; dim++)
        if ((data[dim] = fig_real_data(data[dim]))->numel != count)
            fig_fail_sizes(&request, data[0], data[dim]);
    int64_t first = fig_target(&request)->child_count;
    for (int64_t k = 0; k < count; k++) {
        FigNode *node = fig_add(request.axes, FIG_TEXT);
        double place[3] = {0};
        for (int dim = 0; dim < dims; dim++)
            place[dim] = da_real_at(data[dim], k);
        fig_put_numbers(node, FIG_Position, 3, place);
        fig_put(node, FIG_String, text_for(text, k, count));
        fig_apply_pairs(&request, node);
    }
    fig_give_plots(call, request.axes, first);
}

/* The variant is 0 for xline and 1 for yline. */
void mm_fig_constant_line(const MMCall *call) {
    FigRequest request = fig_request(call);
    DArray *values, *label = NULL;
    fig_take_data(&request, 1, 1, &values);
    values = fig_real_data(values);
    FigSpec spec = fig_take_spec(&request);
    if ((call->nargin - request.next) % 2)
        label = fig_text_value(call->args[request.next++]);
    int64_t first = fig_target(&request)->child_count;
    for (int64_t k = 0; k < values->numel; k++) {
        FigNode *line = fig_add(request.axes, FIG_CONSTANT_LINE);
        fig_put_number(line, FIG_Value, da_real_at(values, k));
        fig_put_word(line, FIG_InterceptAxis, call->function->variant ? "y" : "x");
        fig_put(line, FIG_Label, text_for(label, k, values->numel));
        fig_apply_spec(line, spec);
        fig_apply_pairs(&request, line);
    }
    fig_give_plots(call, request.axes, first);
}
