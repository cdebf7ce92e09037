/* What the plotting calls have in common: an optional axes, data, a line spec, and then names with
 * values. A request reads them in that order. */
#pragma once

#include "runtime/matlab/builtins/figures/model/colours.h"
#include "runtime/matlab/builtins/figures/model/geometry.h"
#include "runtime/matlab/builtins/figures/model/handles.h"

typedef struct FigRequest {
    const MMCall *call;
    int next;      /* the first argument that has not been read */
    FigNode *axes; /* NULL until it is known */
    bool is_fresh; /* the axes was cleared for this plot, so the plot may set it up */
} FigRequest;

FigRequest fig_request(const MMCall *call);
FigNode *fig_target(FigRequest *request); /* the axes given, or the current one */
/* The same, cleared first unless `hold` is on. */
FigNode *fig_begin_plot(FigRequest *request);
void fig_begin_3d(FigRequest *request); /* gives a fresh axes the usual view and grid */

DArray *fig_peek(const FigRequest *request); /* NULL at the end */
bool fig_take_word(FigRequest *request, const char *word);
/* Reads the numeric arguments that come next, as they are. An error if too few. */
int fig_take_data(FigRequest *request, int least, int most, DArray **data);
FigNode *fig_take_node(FigRequest *request, FigKind kind); /* or NULL */
void fig_expect_end(const FigRequest *request);
_Noreturn void fig_fail_sizes(const FigRequest *request, const DArray *a, const DArray *b);

typedef struct FigSpec {
    const char *style, *marker; /* NULL if not given */
    DArray *colour;             /* likewise */
} FigSpec;

FigSpec fig_take_spec(FigRequest *request);
void fig_apply_spec(FigNode *plot, FigSpec spec);
/* Sets the properties that the remaining arguments name, and leaves them unread. */
void fig_apply_pairs(const FigRequest *request, FigNode *node);
/* Gives the property the axes' next colour, unless it has been set. */
void fig_take_colour(FigNode *plot, FigProperty property);

/* Turns vectors and matrices so that each column is one series, and returns how many there are. A
 * single column serves them all. */
int64_t fig_align(const FigRequest *request, int count, DArray **data);
DArray *fig_column(DArray *matrix, int64_t col);

void fig_give(const MMCall *call, FigNode *node); /* only if an output is wanted */
/* The children of the axes from `first` on. */
void fig_give_plots(const MMCall *call, FigNode *axes, int64_t first);

/* For hist without outputs. `counts` has a column for each series. */
void fig_draw_hist(DArray *centres, DArray *counts);
