/* The tree of graphics objects: root, figures, axes, and what is plotted in them.
 *
 * A plotting call only stores its data here, by reference; nothing is measured or drawn until a
 * figure is saved. M code holds a node by its number, never by its address, so a handle that
 * outlives its node is found to be deleted. */
#pragma once

#include "runtime/matlab/builtins/builtin.h"

typedef enum FigKind {
    FIG_ROOT,
    FIG_FIGURE,
    FIG_LAYOUT,
    FIG_AXES,
    FIG_RULER,
    FIG_LEGEND,
    FIG_COLORBAR,
    FIG_PLACEHOLDER, /* stands for an object that is not drawn, and takes any property */
    FIG_TEXT,
    /* From here on, the plots. */
    FIG_LINE,
    FIG_STAIR,
    FIG_STEM,
    FIG_ERROR_BAR,
    FIG_SCATTER,
    FIG_BAR,
    FIG_HISTOGRAM,
    FIG_AREA,
    FIG_PATCH,
    FIG_RECTANGLE,
    FIG_CONSTANT_LINE,
    FIG_QUIVER,
    FIG_IMAGE,
    FIG_SURFACE,
    FIG_CONTOUR,
    FIG_KIND_COUNT
} FigKind;

/* Nodes that belong to another without being among its children. */
typedef enum FigPart {
    FIG_X,
    FIG_Y, /* also the ruler of a colour bar */
    FIG_Z,
    FIG_RIGHT_Y,
    FIG_TITLE,
    FIG_SUBTITLE,
    FIG_CAPTION, /* the label of a ruler */
    FIG_ITS_LEGEND,
    FIG_ITS_COLORBAR,
    FIG_ITS_LAYOUT,
    FIG_ITS_PLACEHOLDER,
    FIG_PART_COUNT
} FigPart;

typedef enum FigProperty {
#define FIG_PROPERTY(name, ...) FIG_##name,
#include "runtime/matlab/builtins/figures/model/properties.def"
#undef FIG_PROPERTY
    FIG_PROPERTY_COUNT
} FigProperty;

typedef struct FigBox {
    double x, y, width, height;
} FigBox;

/* The place of an axes in a grid, counted from 0 at the top left. */
typedef struct FigTile {
    int grid_rows, grid_cols, row, col, rows, cols;
} FigTile;

typedef struct FigNode FigNode;
struct FigNode {
    FigKind kind;
    double number;  /* 0 for the root, whole for a figure, and a fraction for the rest */
    int64_t serial; /* rises in order of creation */
    int64_t slot;   /* in the register */
    FigNode *parent;
    FigNode **children; /* oldest first */
    int64_t child_count, child_capacity;
    FigNode *parts[FIG_PART_COUNT];
    FigNode *current; /* the root's figure, or a figure's axes */
    DArray *values[FIG_PROPERTY_COUNT];
    DArray *extras;  /* a struct of the properties that were set but mean nothing here */
    DArray *state;   /* shared by all of its handles */
    DArray *entries; /* the numbers of the plots that a legend was told to list */
    int64_t group;   /* shared by linked rulers, and by the bars or areas of one call */
    FigTile tile;
    bool is_polar;
    bool is_right; /* a plot of the right y axis, or an axes whose right side is active */
};

FigNode *fig_root(void);
FigNode *fig_add(FigNode *parent, FigKind kind);
FigNode *fig_add_figure(double number);          /* 0 for the lowest that is free */
FigNode *fig_part(FigNode *owner, FigPart part); /* made on first use */
FigPart fig_role(const FigNode *node);           /* FIG_PART_COUNT if it is no part */
/* The ruler of dimension FIG_X, FIG_Y or FIG_Z, where FIG_Y is the active side. */
FigNode *fig_ruler(FigNode *axes, FigPart dimension);
FigNode *fig_find(double number);                   /* or NULL */
FigNode *fig_ancestor(FigNode *node, FigKind kind); /* perhaps itself, or NULL */
/* For a walk over every node: start `cursor` at 0. Gives NULL at the end. */
FigNode *fig_next_node(int64_t *cursor);
const char *fig_type_name(const FigNode *node);
const char *fig_kind_name(FigKind kind);

void fig_delete(FigNode *node); /* accepts NULL */
void fig_delete_children(FigNode *node);
/* Gives it and its parts their default properties, except for its place. */
void fig_reset(FigNode *node);

/* These two make one if there is none. */
FigNode *fig_current_figure(void);
FigNode *fig_current_axes(FigNode *figure);
void fig_make_current(FigNode *node);

/* Warns, the first time for each subject, that something cosmetic has no effect. */
void fig_notice(const char *format, ...) __attribute__((format(printf, 1, 2)));
