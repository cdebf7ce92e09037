/* Drawing on a page, in points from its top left corner. Only this folder uses cairo.
 *
 * A canvas that is measuring draws nothing, and only notes where text and boxes would go. Margins
 * come from such a pass over the same code that draws the labels, so the two cannot disagree. */
#pragma once

#include <cairo.h>
#include <stdio.h>

#include "runtime/matlab/builtins/figures/model/colours.h"

typedef struct FigPoint {
    double x, y;   /* NaN leaves a gap */
    float depth;   /* greater is nearer */
    int32_t sides; /* in space, a bit for each side of the axes that it lies beyond */
} FigPoint;

typedef struct FigBounds {
    double left, top, right, bottom;
} FigBounds;

typedef struct FigCanvas {
    cairo_t *cairo;
    FigBox page;
    double dots_per_point; /* for a vector format, how finely images and dense data are kept */
    bool is_raster, is_measuring;
    FILE *svg_text; /* if set, text goes here as SVG elements, and not to cairo */
    FigBounds ink;  /* what margins must make room for */
    FigBounds all;  /* everything on the page */
} FigCanvas;

typedef struct FigPen {
    FigColour colour;
    double width;
    const char *style;
} FigPen;

typedef struct FigMarker {
    char shape; /* the first letter of its name; 'n' for none */
    double size, width;
    FigColour face, edge;
} FigMarker;

static inline FigPoint fig_point(double x, double y) {
    return (FigPoint){.x = x, .y = y};
}

static inline bool fig_is_gap(FigPoint point) {
    return !isfinite(point.x) || !isfinite(point.y);
}

void fig_set_up(cairo_t *cairo); /* a new context */
void fig_note_ink(FigCanvas *canvas, FigPoint point);
void fig_set_colour(FigCanvas *canvas, FigColour colour);
void fig_stroke(FigCanvas *canvas, const FigPoint *points, int64_t count, FigPen pen);
/* Gaps part the rings of a polygon, and a ring within a ring is a hole. */
void fig_polygon(FigCanvas *canvas, const FigPoint *points, int64_t count, FigColour fill,
                 FigPen pen);
/* A polygon that leaves no seam against its neighbours. */
void fig_tile(FigCanvas *canvas, const FigPoint *points, int64_t count, FigColour fill);
/* A straight line, kept sharp if it is level or upright. */
void fig_rule(FigCanvas *canvas, FigPoint from, FigPoint to, FigPen pen);
void fig_rectangle(FigCanvas *canvas, FigBox box, FigColour fill, FigPen pen);
void fig_mark(FigCanvas *canvas, FigPoint at, const FigMarker *marker);
/* Among many markers of one size, makes gaps of those that later ones would hide. */
void fig_drop_covered(const FigCanvas *canvas, FigPoint *points, int64_t count, double alpha);
void fig_mark_all(FigCanvas *canvas, FigPoint *points, int64_t count, const FigMarker *marker);
/* With its corner at a place counted in dots. It destroys the picture. */
void fig_paint_picture(FigCanvas *canvas, cairo_surface_t *picture, double left, double top);

typedef struct FigFont {
    const char *family, *interpreter;
    double size;
    bool is_bold, is_italic;
    FigColour colour;
} FigFont;

/* Where a text's point lies within it: 0 is left or top, and 1 right or bottom. */
typedef struct FigAnchor {
    double across, down, degrees;
} FigAnchor;

FigFont fig_font(const FigNode *node);
FigLines fig_one_line(const char *text);
FigBox fig_measure(FigCanvas *canvas, FigLines lines, const FigFont *font); /* width and height */
void fig_write(FigCanvas *canvas, FigLines lines, const FigFont *font, FigPoint at,
               FigAnchor anchor);
