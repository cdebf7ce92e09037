/* Colours: their names, the order that plots take them in, and the maps from data to colour. */
#pragma once

#include "runtime/matlab/builtins/figures/model/scales.h"

typedef struct FigColour {
    double red, green, blue, alpha; /* nothing is drawn with an alpha of 0 */
} FigColour;

typedef struct FigPalette {
    FigNumbers map;
    FigScale scale;
} FigPalette;

bool fig_parse_colour(const char *name, FigColour *colour);
/* Of a colour property. `automatic` stands in for every word but 'none'. */
FigColour fig_colour(const FigNode *node, FigProperty property, FigColour automatic);
FigColour fig_colour_of(const DArray *value, FigColour automatic); /* in its stored form */
FigColour fig_colour_in_row(FigNumbers rows, int64_t row);
DArray *fig_colour_order(const FigNode *axes);

/* NULL if there is no such map. A negative count asks for its usual length. */
DArray *fig_named_map(const char *name, int64_t count);
DArray *fig_colormap(const FigNode *node); /* of a figure or an axes */
FigPalette fig_palette(FigNode *axes);
FigColour fig_mapped(const FigPalette *palette, double value); /* NaN has no colour */
