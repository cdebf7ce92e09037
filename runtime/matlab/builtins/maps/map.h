/* containers.Map: a handle object whose state is a table of entries.h. */
#pragma once

#include "runtime/matlab/builtins/maps/entries.h"
#include "runtime/matlab/core/class.h"

extern MMClass mm_map_class;

/* The table of an argument, or an error if that is not a map. */
DArray *mm_arg_map(const MMCall *call, int index);
/* Converts both to the table's types, or raises an error. */
void mm_map_set(DArray *table, DArray *key, DArray *value);
/* vertcat: a new map, in which a later argument's value wins. */
void mm_map_join(const MMCall *call);
