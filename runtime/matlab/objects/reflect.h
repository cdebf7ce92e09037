/* Looking into objects, for the built-ins and the display. */
#pragma once

#include "runtime/matlab/core/call.h"

bool mm_is_enumeration(const DArray *value);
/* A field of an element that no property stands for (borrowed). */
DArray *mm_hidden_field(const DArray *object, int64_t element, const char *name);
/* The names of the public properties, as a cell column. */
DArray *mm_property_names(const MMClass *cls);
/* A struct of what the display of a 1x1 object shows. */
DArray *mm_shown_properties(DArray *object);

void mm_object_to_struct(const MMCall *call);
void mm_object_field_names(const MMCall *call);
