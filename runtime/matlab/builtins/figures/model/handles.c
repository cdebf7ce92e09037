/* The class of graphics handles. Its state is the number of its node, or NaN for none. */
#include "runtime/matlab/builtins/figures/model/handles.h"

#include <math.h>
#include <stdio.h>

#include "runtime/matlab/builtins/figures/model/properties.h"
#include "runtime/matlab/core/class.h"

static const char CLASS_NAME[] = "matlab.graphics.Graphics";
static MMClass graphics;

bool fig_is_handle_object(const DArray *value) {
    return mm_class_of(value) == &graphics;
}

static double number_at(const DArray *value, int64_t index) {
    if (!fig_is_handle_object(value))
        return da_is_numeric(value) && !value->is_complex ? da_real_at(value, index) : NAN;
    const DArray *state = mm_state(value, index);
    return state->cls == DA_STRUCT ? da_real_at(da_slots(state)[0], 0) : NAN;
}

FigNode *fig_node_at(const DArray *value, int64_t index) {
    return fig_find(number_at(value, index));
}

FigNodes fig_nodes_of(const DArray *value) {
    FigNodes nodes = {da_scratch(value->numel, sizeof(FigNode *)), value->numel};
    for (int64_t k = 0; k < nodes.count; k++)
        if (!(nodes.at[k] = fig_node_at(value, k)))
            da_fail("MATLAB:class:InvalidHandle", "invalid or deleted graphics object");
    return nodes;
}

static DArray *new_state(double number) {
    DArray *state = da_new_struct(1, (const char *[]){"number"}, 2, (int64_t[]){1, 1});
    da_store(&da_slots(state)[0], da_scalar(number));
    return state;
}

DArray *fig_handles(FigNodes nodes) {
    DArray *model = mm_handle_object(&graphics, da_empty());
    DArray *handles = da_new_like(model, 2, (int64_t[]){nodes.count, nodes.count > 0});
    for (int64_t k = 0; k < nodes.count; k++) {
        FigNode *node = nodes.at[k];
        if (node && !node->state)
            da_store(&node->state, new_state(node->number));
        da_store(&da_slots(handles)[k], node ? node->state : new_state(NAN));
    }
    return handles;
}

DArray *fig_handle(FigNode *node) {
    return fig_handles((FigNodes){&node, node != NULL});
}

void fig_delete_all(const DArray *handles) {
    for (int64_t k = 0; k < handles->numel; k++)
        fig_delete(fig_node_at(handles, k));
}

bool fig_is_listable(const FigNode *plot) {
    return plot->kind >= FIG_LINE && plot->kind != FIG_IMAGE && plot->kind != FIG_RECTANGLE &&
           fig_on(plot, FIG_HandleVisibility);
}

FigNodes fig_legend_entries(const FigNode *legend) {
    const FigNode *axes = legend->parent;
    FigNumbers listed = fig_numbers_of(legend->entries);
    FigNodes entries = {da_scratch(listed.count + axes->child_count, sizeof(FigNode *)), 0};
    for (int64_t k = 0; k < listed.count; k++)
        if ((entries.at[entries.count] = fig_find(listed.at[k])))
            entries.count++;
    /* A legend's group is the serial of the newest plot that was there when it was filled. */
    for (int64_t k = 0; fig_on(legend, FIG_AutoUpdate) && k < axes->child_count; k++) {
        FigNode *plot = axes->children[k];
        if (plot->serial > legend->group && fig_is_listable(plot) &&
            fig_value(plot, FIG_DisplayName)->numel > 0)
            entries.at[entries.count++] = plot;
    }
    return entries;
}

static DArray *get_property(DArray *object, const char *name) {
    return fig_get(fig_nodes_of(object).at[0], name);
}

static bool set_property(DArray *object, const char *name, DArray *value) {
    fig_set(fig_nodes_of(object).at[0], name, value);
    return true;
}

static void delete_method(const MMCall *call) {
    fig_delete_all(call->args[0]);
}

static DArray *as_numbers(DArray *value) {
    if (!fig_is_handle_object(value))
        return value;
    DArray *numbers = da_new(DA_DOUBLE, false, value->ndims, value->dims);
    for (int64_t k = 0; k < value->numel; k++)
        da_set_real_at(numbers, k, number_at(value, k));
    return numbers;
}

static void double_method(const MMCall *call) {
    call->out[0] = as_numbers(call->args[0]);
}

static DArray *as_handles(DArray *value) {
    if (!da_is_numeric(value) || value->numel == 0)
        return value;
    return da_reshape(fig_handles(fig_nodes_of(value)), value->ndims, value->dims);
}

/* Converts numbers, and without them makes the blank that fills a gap in an array. */
static void constructor(const MMCall *call) {
    call->out[0] =
        call->nargin ? as_handles(call->args[0]) : fig_handles((FigNodes){(FigNode *[]){NULL}, 1});
}

/* The variant is the dimension. */
static void join_method(const MMCall *call) {
    DArray **parts = da_scratch(call->nargin, sizeof *parts);
    for (int k = 0; k < call->nargin; k++)
        parts[k] = as_handles(call->args[k]);
    call->out[0] = da_concat(call->function->variant, call->nargin, parts);
}

static void compare_method(const MMCall *call) {
    call->out[0] = da_binary((DaBinaryOp)call->function->variant, as_numbers(call->args[0]),
                             as_numbers(call->args[1]), DA_SPARE_NONE);
}

static void isvalid_method(const MMCall *call) {
    const DArray *handles = call->args[0];
    call->out[0] = da_new(DA_LOGICAL, false, handles->ndims, handles->dims);
    for (int64_t k = 0; k < handles->numel; k++)
        da_set_real_at(call->out[0], k, fig_node_at(handles, k) != NULL);
}

static void disp_method(const MMCall *call) {
    const DArray *handles = call->args[0];
    const FigNode *node = handles->numel == 1 ? fig_node_at(handles, 0) : NULL;
    if (handles->numel != 1)
        printf("  %s graphics array\n", da_shape_text(handles));
    else
        printf("  %s graphics object\n", node ? fig_type_name(node) : "deleted");
}

static void isprop_method(const MMCall *call) {
    FigNode *node = call->args[0]->numel == 1 ? fig_node_at(call->args[0], 0) : NULL;
    call->out[0] = da_bool(node && fig_knows(node, mm_arg_text(call, 1)));
}

static const MMFunction *const methods[] = {
    &(const MMFunction){"disp", disp_method, .min_in = 1, .max_in = 1},
    &(const MMFunction){"delete", delete_method, .min_in = 1, .max_in = 1},
    &(const MMFunction){"double", double_method, .min_in = 1, .max_in = 1, .max_out = 1},
    &(const MMFunction){"isvalid", isvalid_method, .min_in = 1, .max_in = 1, .max_out = 1},
    &(const MMFunction){"isprop", isprop_method, .min_in = 2, .max_in = 2, .max_out = 1},
    &(const MMFunction){CLASS_NAME, constructor, .max_in = 1, .max_out = 1},
    &(const MMFunction){"vertcat", join_method, 0, .max_in = MM_MANY, .max_out = 1},
    &(const MMFunction){"horzcat", join_method, 1, .max_in = MM_MANY, .max_out = 1},
    &(const MMFunction){"eq", compare_method, DA_EQ, .min_in = 2, .max_in = 2, .max_out = 1},
    &(const MMFunction){"ne", compare_method, DA_NE, .min_in = 2, .max_in = 2, .max_out = 1},
    NULL,
};

static MMClass graphics = {.type = {.name = CLASS_NAME},
                           .is_handle = true,
                           .methods = methods,
                           .get = get_property,
                           .set = set_property};

__attribute__((constructor)) static void register_graphics(void) {
    mm_register_class(&graphics);
}
