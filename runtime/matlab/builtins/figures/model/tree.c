/* Making, finding and deleting nodes. A number holds its node's slot in the register as its whole
 * part and the serial in its fraction, so a look-up is constant and a reused slot is told apart. */
#include "runtime/matlab/builtins/figures/model/tree.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "darray/memory.h"
#include "runtime/matlab/core/frame.h"

enum { SERIAL_BITS = 26 };

typedef struct Slot {
    FigNode *node;
    int64_t next_free;
} Slot;

static struct {
    Slot *slots;
    int64_t count, capacity, first_free, serial;
} nodes = {.first_free = -1};

static void *with_room(void *items, int64_t count, int64_t *capacity, size_t size) {
    if (count < *capacity)
        return items;
    items = da_reallocate(items, *capacity * size, (2 * count + 4) * size);
    *capacity = 2 * count + 4;
    return items;
}

static FigNode *new_node(FigNode *parent, FigKind kind) {
    nodes.slots = with_room(nodes.slots, nodes.count, &nodes.capacity, sizeof(Slot));
    FigNode *node = da_allocate_zeroed(sizeof *node);
    node->slot = nodes.first_free < 0 ? nodes.count++ : nodes.first_free;
    if (nodes.first_free >= 0)
        nodes.first_free = nodes.slots[node->slot].next_free;
    nodes.slots[node->slot].node = node;
    node->kind = kind;
    node->parent = parent;
    node->serial = ++nodes.serial;
    int64_t odd = 2 * (node->serial % (1 << SERIAL_BITS)) + 1;
    node->number = (double)node->slot + ldexp((double)odd, -SERIAL_BITS - 1);
    return node;
}

FigNode *fig_root(void) {
    if (nodes.count == 0)
        new_node(NULL, FIG_ROOT)->number = 0;
    return nodes.slots[0].node;
}

FigNode *fig_add(FigNode *parent, FigKind kind) {
    parent->children = with_room(parent->children, parent->child_count, &parent->child_capacity,
                                 sizeof(FigNode *));
    FigNode *node = new_node(parent, kind);
    parent->children[parent->child_count++] = node;
    node->is_right = parent->is_right;
    node->tile = (FigTile){1, 1, 0, 0, 1, 1};
    return node;
}

FigNode *fig_add_figure(double number) {
    while (fig_find(number))
        number++;
    FigNode *figure = fig_add(fig_root(), FIG_FIGURE);
    figure->number = number;
    return figure;
}

FigNode *fig_part(FigNode *owner, FigPart part) {
    static const FigKind kinds[FIG_PART_COUNT] = {
        FIG_RULER, FIG_RULER,  FIG_RULER,    FIG_RULER,  FIG_TEXT,       FIG_TEXT,
        FIG_TEXT,  FIG_LEGEND, FIG_COLORBAR, FIG_LAYOUT, FIG_PLACEHOLDER};
    if (!owner->parts[part])
        owner->parts[part] = new_node(owner, kinds[part]);
    return owner->parts[part];
}

FigPart fig_role(const FigNode *node) {
    for (FigPart part = 0; node->parent && part < FIG_PART_COUNT; part++)
        if (node->parent->parts[part] == node)
            return part;
    return FIG_PART_COUNT;
}

FigNode *fig_ruler(FigNode *axes, FigPart dimension) {
    return fig_part(axes, dimension == FIG_Y && axes->is_right ? FIG_RIGHT_Y : dimension);
}

FigNode *fig_find(double number) {
    FigNode *root = fig_root();
    if (number == floor(number)) {
        for (int64_t k = 0; k < root->child_count; k++)
            if (root->children[k]->number == number)
                return root->children[k];
        return number == 0 ? root : NULL;
    }
    FigNode *node =
        number > 0 && number < (double)nodes.count ? nodes.slots[(int64_t)number].node : NULL;
    return node && node->number == number ? node : NULL;
}

FigNode *fig_ancestor(FigNode *node, FigKind kind) {
    while (node && node->kind != kind)
        node = node->parent;
    return node;
}

FigNode *fig_next_node(int64_t *cursor) {
    while (*cursor < nodes.count)
        if (nodes.slots[(*cursor)++].node)
            return nodes.slots[*cursor - 1].node;
    return NULL;
}

const char *fig_kind_name(FigKind kind) {
    static const char *const names[FIG_KIND_COUNT] = {
        "root",      "figure",       "tiledlayout", "axes",      "ruler",   "legend",
        "colorbar",  "placeholder",  "text",        "line",      "stair",   "stem",
        "errorbar",  "scatter",      "bar",         "histogram", "area",    "patch",
        "rectangle", "constantline", "quiver",      "image",     "surface", "contour"};
    return names[kind];
}

const char *fig_type_name(const FigNode *node) {
    return node->is_polar ? "polaraxes" : fig_kind_name(node->kind);
}

static void detach(FigNode *node) {
    FigNode *parent = node->parent;
    FigPart role = fig_role(node);
    if (role < FIG_PART_COUNT) {
        parent->parts[role] = NULL;
        return;
    }
    int64_t place = --parent->child_count;
    while (parent->children[place] != node)
        place--;
    memmove(&parent->children[place], &parent->children[place + 1],
            (parent->child_count - place) * sizeof(FigNode *));
    if (parent->current == node)
        parent->current = parent->child_count ? parent->children[parent->child_count - 1] : NULL;
}

/* Left to the pool, since releasing UserData may run M code, which must find the tree whole. */
static void drop(DArray **slot) {
    if (*slot)
        da_disown(*slot);
    *slot = NULL;
}

void fig_delete_children(FigNode *node) {
    while (node->child_count > 0)
        fig_delete(node->children[node->child_count - 1]);
}

void fig_delete(FigNode *node) {
    if (!node || node->kind == FIG_ROOT)
        return;
    fig_delete_children(node);
    for (FigPart part = 0; part < FIG_PART_COUNT; part++)
        fig_delete(node->parts[part]);
    for (FigProperty property = 0; property < FIG_PROPERTY_COUNT; property++)
        drop(&node->values[property]);
    drop(&node->extras);
    drop(&node->state);
    drop(&node->entries);
    detach(node);
    nodes.slots[node->slot] = (Slot){NULL, nodes.first_free};
    nodes.first_free = node->slot;
    da_free(node->children, node->child_capacity * sizeof(FigNode *));
    da_free(node, sizeof *node);
}

void fig_reset(FigNode *node) {
    for (FigProperty property = 0; property < FIG_PROPERTY_COUNT; property++)
        if (property != FIG_Position && property != FIG_Units)
            drop(&node->values[property]);
    for (FigPart part = 0; part < FIG_PART_COUNT; part++)
        if (part == FIG_RIGHT_Y || part > FIG_CAPTION)
            fig_delete(node->parts[part]);
        else if (node->parts[part])
            fig_reset(node->parts[part]);
    if (node->kind == FIG_AXES)
        node->is_right = node->is_polar = false;
}

FigNode *fig_current_figure(void) {
    FigNode *root = fig_root();
    if (!root->current)
        root->current = fig_add_figure(0);
    return root->current;
}

FigNode *fig_current_axes(FigNode *figure) {
    if (!figure->current)
        figure->current = fig_add(figure, FIG_AXES);
    return figure->current;
}

void fig_make_current(FigNode *node) {
    for (; node->parent; node = node->parent)
        node->parent->current = node;
}

void fig_notice(const char *format, ...) {
    static DArray *given;
    char subject[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(subject, sizeof subject, format, arguments);
    va_end(arguments);
    if (!given)
        da_store(&given, da_new_struct(0, NULL, 2, (int64_t[]){1, 1}));
    if (da_find_field(given, subject) >= 0)
        return;
    da_add_field(da_unshare(&given), subject);
    mm_warn("Isthmus:figures:ignored", "%s is ignored in figures", subject);
}
