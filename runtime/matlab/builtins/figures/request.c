/* Reading the arguments of plotting calls. */
#include "runtime/matlab/builtins/figures/request.h"

#include <string.h>
#include <strings.h>

#include "darray/sparse/sparse.h"

DArray *fig_peek(const FigRequest *request) {
    return request->next < request->call->nargin ? request->call->args[request->next] : NULL;
}

FigNode *fig_take_node(FigRequest *request, FigKind kind) {
    const DArray *value = fig_peek(request);
    FigNode *node = value && value->numel == 1 ? fig_node_at(value, 0) : NULL;
    if (!node && value && value->numel == 1 && fig_is_handle_object(value))
        mm_fail(request->call, "MATLAB:class:InvalidHandle", "invalid or deleted graphics object");
    if (!node || node->kind != kind)
        return NULL;
    request->next++;
    return node;
}

FigRequest fig_request(const MMCall *call) {
    FigRequest request = {.call = call};
    request.axes = fig_take_node(&request, FIG_AXES);
    for (int k = request.next; !request.axes && k + 1 < call->nargin; k++)
        if (mm_arg_is(call, k, "Parent"))
            request.axes = fig_take_node(&(FigRequest){.call = call, .next = k + 1}, FIG_AXES);
    return request;
}

FigNode *fig_target(FigRequest *request) {
    if (!request->axes)
        request->axes = fig_current_axes(fig_current_figure());
    return request->axes;
}

FigNode *fig_begin_plot(FigRequest *request) {
    FigNode *axes = fig_target(request);
    if (fig_is(axes, FIG_NextPlot, "add"))
        return axes;
    for (int64_t k = axes->child_count - 1; k >= 0; k--)
        if (axes->children[k]->is_right == axes->is_right)
            fig_delete(axes->children[k]);
    fig_put(axes, FIG_ColorOrderIndex, NULL);
    request->is_fresh = !fig_is(axes, FIG_NextPlot, "replacechildren");
    if (request->is_fresh && !axes->parts[FIG_RIGHT_Y])
        fig_reset(axes);
    if (request->is_fresh)
        fig_put_switch(axes, FIG_Box, true);
    return axes;
}

void fig_begin_3d(FigRequest *request) {
    if (!request->is_fresh)
        return;
    fig_put_numbers(request->axes, FIG_View, 2, (double[]){-37.5, 30});
    fig_put_switch(request->axes, FIG_Box, false);
    for (FigPart dim = FIG_X; dim <= FIG_Z; dim++)
        fig_put_switch(fig_part(request->axes, dim), FIG_Grid, true);
}

bool fig_take_word(FigRequest *request, const char *word) {
    bool is_next = mm_arg_is(request->call, request->next, word);
    request->next += is_next;
    return is_next;
}

int fig_take_data(FigRequest *request, int least, int most, DArray **data) {
    int count = 0;
    for (DArray *value; count < most && (value = fig_peek(request)); request->next++) {
        if (value->cls > DA_LOGICAL && !da_is_sparse(value))
            break;
        data[count++] = da_full(value);
    }
    if (count < least && fig_peek(request))
        mm_fail(request->call, "MATLAB:hg:InvalidData", "argument %d must be numeric, not %s",
                request->next + 1, da_class_of(fig_peek(request)));
    if (count < least)
        mm_fail(request->call, "MATLAB:minrhs", "not enough input arguments");
    return count;
}

void fig_expect_end(const FigRequest *request) {
    const DArray *value = fig_peek(request);
    if (value)
        mm_fail(request->call, "MATLAB:hg:InvalidArgument", "argument %d (%s) is not understood",
                request->next + 1, da_is_text(value) ? da_utf8(value) : da_class_of(value));
}

void fig_fail_sizes(const FigRequest *request, const DArray *a, const DArray *b) {
    mm_fail(request->call, "MATLAB:samelen", "the sizes of the data do not agree (%s and %s)",
            da_shape_text(a), da_shape_text(b));
}

/* Moves past the first of the words that `*text` starts with, if any. */
static const char *take_prefix(const char **text, const char *const *words) {
    for (; *words; words++)
        if (strncmp(*text, *words, strlen(*words)) == 0) {
            *text += strlen(*words);
            return *words;
        }
    return NULL;
}

FigSpec fig_take_spec(FigRequest *request) {
    static const char *const styles[] = {"--", "-.", "-", ":", NULL};
    static const char *const colours[] = {"red",   "green", "blue", "cyan", "magenta", "yellow",
                                          "black", "white", "r",    "g",    "b",       "c",
                                          "m",     "y",     "k",    "w",    NULL};
    static const char *const markers[] = {
        "square", "diamond", "pentagram", "hexagram", "o", "+", "*", ".", "x", "s",
        "d",      "^",       "v",         ">",        "<", "p", "h", "_", "|", NULL};
    if (!fig_peek(request) || !da_is_text(fig_peek(request)))
        return (FigSpec){0};
    FigSpec spec = {0};
    for (const char *text = da_utf8(fig_peek(request)), *colour; *text;) {
        if (*text == ' ')
            text++;
        else if (!spec.colour && (colour = take_prefix(&text, colours)))
            spec.colour = da_text(colour);
        else if ((spec.style || !(spec.style = take_prefix(&text, styles))) &&
                 (spec.marker || !(spec.marker = take_prefix(&text, markers))))
            return (FigSpec){0};
    }
    request->next++;
    return spec;
}

void fig_apply_spec(FigNode *plot, FigSpec spec) {
    if (spec.colour)
        fig_put(plot, plot->kind == FIG_CONTOUR ? FIG_EdgeColor : FIG_Color, spec.colour);
    if (spec.marker)
        fig_put_word(plot, FIG_Marker, spec.marker);
    if (spec.style)
        fig_put_word(plot, FIG_LineStyle, spec.style);
    else if (spec.marker && (plot->kind == FIG_LINE || plot->kind == FIG_ERROR_BAR))
        fig_put_word(plot, FIG_LineStyle, "none");
}

void fig_apply_pairs(const FigRequest *request, FigNode *node) {
    FigRequest rest = *request;
    for (DArray *name; (name = fig_peek(&rest)); rest.next++) {
        if (name->cls == DA_STRUCT && name->numel == 1) {
            for (int field = 0; field < da_field_count(name); field++)
                fig_set(node, da_field_name(name, field), da_slots(name)[field]);
            continue;
        }
        if (!da_is_text(name) || rest.next + 1 == rest.call->nargin)
            fig_expect_end(&rest);
        fig_set(node, da_utf8(name), rest.call->args[++rest.next]);
    }
}

/* With two y axes, each side has one colour, and its lines differ in style. */
static void take_side_colour(FigNode *plot, FigProperty property) {
    FigNode *axes = plot->parent;
    fig_put(plot, property, fig_value(fig_ruler(axes, FIG_Y), FIG_Color));
    int64_t earlier = 0;
    for (int64_t k = 0; axes->children[k] != plot; k++)
        earlier +=
            axes->children[k]->is_right == plot->is_right && axes->children[k]->kind == FIG_LINE;
    if (plot->kind == FIG_LINE && !plot->values[FIG_LineStyle])
        fig_put_word(plot, FIG_LineStyle, (const char *[]){"-", "--", ":", "-."}[earlier % 4]);
}

void fig_take_colour(FigNode *plot, FigProperty property) {
    FigNode *axes = plot->parent;
    if (plot->values[property])
        return;
    if (axes->parts[FIG_RIGHT_Y] && plot->kind != FIG_BAR && plot->kind != FIG_AREA) {
        take_side_colour(plot, property);
        return;
    }
    FigNumbers order = fig_numbers_of(fig_colour_order(axes));
    double index = fmin(fmax(fig_number(axes, FIG_ColorOrderIndex), 1), 1e15);
    int64_t row = ((int64_t)index - 1) % order.rows;
    FigColour colour = fig_colour_in_row(order, row);
    fig_put_numbers(plot, property, 3, (double[]){colour.red, colour.green, colour.blue});
    fig_put_number(axes, FIG_ColorOrderIndex, (double)((row + 1) % order.rows + 1));
}

int64_t fig_align(const FigRequest *request, int count, DArray **data) {
    DArray *matrix = NULL, *vector = NULL;
    bool has_scalar = false;
    for (int k = 0; k < count; k++) {
        data[k] = fig_real_data(data[k]);
        if (data[k]->ndims > 2)
            mm_fail(request->call, "MATLAB:hg:InvalidData",
                    "data cannot have more than 2 dimensions");
        has_scalar |= data[k]->numel == 1;
    }
    for (int k = 0; k < count; k++) {
        bool is_vector = data[k]->numel <= 1 || (da_is_vector(data[k]) && !has_scalar);
        if (has_scalar && da_is_vector(data[k]))
            data[k] = da_reshape(data[k], 2, (int64_t[]){1, data[k]->numel});
        DArray **model = is_vector ? &vector : &matrix;
        if (*model &&
            (is_vector ? (*model)->numel != data[k]->numel : !da_same_shape(*model, data[k])))
            fig_fail_sizes(request, *model, data[k]);
        *model = data[k];
    }
    bool turns = matrix && vector && vector->numel != matrix->rows;
    if (turns && vector->numel != matrix->cols)
        fig_fail_sizes(request, vector, matrix);
    for (int k = 0; k < count; k++)
        if (!matrix || !da_same_shape(data[k], matrix))
            data[k] = da_reshape(data[k], 2, (int64_t[]){data[k]->numel, 1});
        else if (turns)
            data[k] = da_transpose(data[k], false);
    return !matrix ? data[0]->numel > 0 : turns ? matrix->rows : matrix->cols;
}

DArray *fig_column(DArray *matrix, int64_t col) {
    if (matrix->cols == 1)
        return matrix;
    return fig_row(matrix->rows, (const double *)matrix->data + col * matrix->rows);
}

void fig_give(const MMCall *call, FigNode *node) {
    if (call->nargout > 0)
        call->out[0] = fig_handle(node);
}

void fig_give_plots(const MMCall *call, FigNode *axes, int64_t first) {
    FigNodes made = {axes->child_count ? axes->children + first : NULL, axes->child_count - first};
    if (call->nargout > 0)
        call->out[0] = fig_handles(made);
}
