/* Nodes as M code holds them: objects of one handle class, or their numbers. */
#pragma once

#include "runtime/matlab/builtins/figures/model/tree.h"

typedef struct FigNodes {
    FigNode **at;
    int64_t count;
} FigNodes;

DArray *fig_handle(FigNode *node);   /* NULL gives an empty array of handles */
DArray *fig_handles(FigNodes nodes); /* a column */
bool fig_is_handle_object(const DArray *value);
/* NULL unless that element is the handle or the number of a node that exists. */
FigNode *fig_node_at(const DArray *value, int64_t index);
FigNodes fig_nodes_of(const DArray *value); /* an error unless every element is */
FigNodes fig_legend_entries(const FigNode *legend);
bool fig_is_listable(const FigNode *plot); /* in a legend */
void fig_delete_all(const DArray *handles);
