/* Calls on graphics objects of any kind. */
#include <string.h>

#include "darray/equal.h"
#include "runtime/matlab/builtins/figures/request.h"

static DArray *all_properties(FigNode *node) {
    DArray *all = da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    for (FigProperty property = 0; property < FIG_PROPERTY_COUNT; property++)
        if (fig_has_property(node->kind, property))
            da_set_field(all, fig_property_name(property),
                         fig_get(node, fig_property_name(property)));
    da_set_field(all, "Type", fig_get(node, "Type"));
    return all;
}

static FigNodes objects_of(const MMCall *call) {
    const DArray *given = call->args[0];
    if (!da_is_numeric(given) && !fig_is_handle_object(given))
        mm_fail(call, "MATLAB:invalidType", "argument 1 must be a graphics object, not a %s",
                da_class_of(given));
    return fig_nodes_of(given);
}

void mm_fig_get(const MMCall *call) {
    FigNodes nodes = objects_of(call);
    bool has_list = call->nargin > 1 && call->args[1]->cls == DA_CELL;
    FigLines names = call->nargin > 1 ? fig_lines_of(fig_text_value(call->args[1])) : (FigLines){0};
    DArray *values = da_new_matrix(DA_CELL, nodes.count, names.count ? names.count : 1);
    for (int64_t k = 0; k < values->numel; k++) {
        FigNode *node = nodes.at[k % nodes.count];
        da_store(&da_slots(values)[k],
                 names.count ? fig_get(node, names.at[k / nodes.count]) : all_properties(node));
    }
    call->out[0] = nodes.count == 0                ? da_empty()
                   : nodes.count == 1 && !has_list ? da_slots(values)[0]
                                                   : values;
}

/* set(h, {names}, {values}), with a row of values for all or for each. */
static void set_table(const MMCall *call, FigNodes nodes) {
    FigLines names = fig_lines_of(fig_text_value(call->args[1]));
    const DArray *values = call->args[2];
    if (values->cls != DA_CELL || values->cols != names.count ||
        (values->rows != 1 && values->rows != nodes.count))
        mm_fail(call, "MATLAB:class:InvalidArgument",
                "the values need a column for each name, and a row for each object");
    for (int64_t k = 0; k < nodes.count; k++)
        for (int64_t col = 0; col < names.count; col++)
            fig_set(nodes.at[k], names.at[col],
                    da_slots(values)[col * values->rows + k % values->rows]);
}

void mm_fig_set(const MMCall *call) {
    FigNodes nodes = objects_of(call);
    bool has_table = call->nargin > 2 && call->args[1]->cls == DA_CELL;
    if (has_table)
        set_table(call, nodes);
    for (int64_t k = 0; k < nodes.count; k++)
        fig_apply_pairs(&(FigRequest){.call = call, .next = has_table ? 3 : 1}, nodes.at[k]);
}

void mm_fig_isgraphics(const MMCall *call) {
    const DArray *value = call->args[0];
    call->out[0] = da_new(DA_LOGICAL, false, value->ndims, value->dims);
    for (int64_t k = 0; k < value->numel; k++) {
        const FigNode *node = fig_node_at(value, k);
        da_set_real_at(call->out[0], k,
                       node && (call->nargin < 2 || mm_arg_is(call, 1, fig_type_name(node))));
    }
}

void mm_fig_gobjects(const MMCall *call) {
    DaShape shape = mm_arg_shape(call, 0, call->nargin);
    DArray *none = da_zeros(DA_INT64, false, shape.ndims, shape.dims);
    FigNodes nodes = {da_scratch(none->numel, sizeof(FigNode *)), none->numel};
    for (int64_t k = 0; k < nodes.count; k++)
        nodes.at[k] = NULL;
    call->out[0] = da_reshape(fig_handles(nodes), shape.ndims, shape.dims);
}

static bool matches(FigRequest request, FigNode *node) {
    const MMCall *call = request.call;
    for (; request.next + 1 < call->nargin; request.next += 2) {
        if (mm_arg_is(call, request.next, "-property")) {
            if (!fig_knows(node, mm_arg_text(call, request.next + 1)))
                return false;
            continue;
        }
        const char *name = mm_arg_text(call, request.next);
        if (*name == '-')
            mm_unsupported(call, name);
        DArray *value = fig_knows(node, name) ? fig_get(node, name) : NULL,
               *wanted = call->args[request.next + 1];
        FigColour colour;
        if (value && !da_is_text(value) && da_is_text(wanted) &&
            fig_parse_colour(da_utf8(wanted), &colour))
            wanted = fig_row(3, (double[]){colour.red, colour.green, colour.blue});
        if (!value || !(da_is_text(value) ? mm_arg_is(call, request.next + 1, da_utf8(value))
                                          : da_equal(value, wanted, true)))
            return false;
    }
    fig_expect_end(&request);
    return true;
}

/* The variant is 1 for findall, which also sees hidden objects, such as labels. */
static void search(const FigRequest *request, FigNode *node, FigNodes *found) {
    bool sees_all = request->call->function->variant;
    bool is_inner = node->kind == FIG_RULER || node->kind == FIG_PLACEHOLDER;
    if (!is_inner && matches(*request, node))
        found->at[found->count++] = node;
    for (FigPart part = 0; part < FIG_PART_COUNT; part++)
        if (node->parts[part] && (sees_all || part == FIG_ITS_LEGEND || part == FIG_ITS_COLORBAR))
            search(request, node->parts[part], found);
    for (int64_t k = node->child_count - 1; k >= 0; k--)
        if (sees_all || fig_on(node->children[k], FIG_HandleVisibility))
            search(request, node->children[k], found);
}

void mm_fig_findobj(const MMCall *call) {
    FigRequest request = {.call = call, .next = call->nargin > 0 && !da_is_text(call->args[0])};
    FigNodes starts = request.next ? objects_of(call) : (FigNodes){(FigNode *[]){fig_root()}, 1};
    DArray **lists = da_scratch(starts.count + 1, sizeof *lists);
    int64_t count = 0;
    for (int64_t k = 0; k < starts.count; k++) {
        int64_t cursor = 0; /* ends as the size of the register */
        while (fig_next_node(&cursor))
            continue;
        /* A look at a property may make the parts of an object. */
        FigNodes found = {da_scratch(cursor * FIG_PART_COUNT, sizeof(FigNode *)), 0};
        search(&request, starts.at[k], &found);
        if (found.count)
            lists[count++] = fig_handles(found);
    }
    call->out[0] = count == 0   ? fig_handle(NULL)
                   : count == 1 ? lists[0]
                                : da_concat(0, count, lists);
}

void mm_fig_drawnow(const MMCall *call) {
    (void)call;
}

void mm_fig_cosmetic(const MMCall *call) {
    fig_notice("%s", call->function->name);
    if (call->nargout > 0)
        fig_give(call, fig_part(fig_root(), FIG_ITS_PLACEHOLDER));
}
