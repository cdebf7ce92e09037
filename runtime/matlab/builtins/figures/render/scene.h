/* One axes as it lies on the page, and the parts of drawing it. */
#pragma once

#include "runtime/matlab/builtins/figures/model/geometry.h"
#include "runtime/matlab/builtins/figures/model/handles.h"
#include "runtime/matlab/builtins/figures/render/canvas.h"

enum { FIG_CROWD_CELLS = 48 };

typedef struct FigPiece FigPiece;

typedef struct FigScene {
    FigCanvas *canvas;
    FigNode *axes;
    FigScale scales[FIG_RIGHT_Y + 1];
    FigPalette palette;
    FigBox cell;       /* its share of the page, with its labels */
    FigBounds margins; /* from the box to the cell */
    FigBox box;        /* where the data go */
    bool is_3d;
    /* From fractions of the axes, less a half, to the page (x, y) and to depth. */
    double projection[3][3];
    bool is_right; /* the plot being drawn uses the right y axis */
    /* In space, what is drawn is held back, to be painted from far to near. */
    bool sorts;
    FigPiece *pieces;
    int64_t piece_count, piece_room;
    bool notes_crowding; /* for a legend that seeks the best place */
    bool is_crowded[FIG_CROWD_CELLS][FIG_CROWD_CELLS];
} FigScene;

/* scene.c */
void fig_fit_scene(FigScene *scene, FigBox room); /* sets the box and the projection */
FigPoint fig_place(const FigScene *scene, const double fractions[3]);
FigPoint fig_project(const FigScene *scene, double x, double y, double z);
FigPoint *fig_project_all(const FigScene *scene, FigSeries series);
double fig_polar_angle(const FigNode *axes, double theta); /* on the page, against the clock */
void fig_add_line(FigScene *scene, FigPoint *points, int64_t count, FigPen pen);
void fig_add_markers(FigScene *scene, FigPoint *points, int64_t count, const FigMarker *marker);

typedef struct FigFace {
    const FigPoint *corners;
    const double *values; /* at the corners, to be blended and mapped; NULL for one colour */
    int64_t count;
    FigColour fill; /* its alpha holds for blended values too */
    FigPen pen;
    bool has_neighbours;
} FigFace;

void fig_add_face(FigScene *scene, FigFace face); /* keeps the pointers */
void fig_paint_pieces(FigScene *scene);

/* plots.c and fields.c */
FigPen fig_line_pen(const FigNode *plot);
FigPen fig_edge_pen(const FigNode *plot, FigColour flat);
FigColour fig_face_colour(const FigNode *plot, FigColour flat);
FigColour fig_own_colour(const FigScene *scene, const FigNode *plot, int64_t index); /* by CData */
FigMarker fig_marker(const FigNode *plot, FigColour own);
void fig_draw_plots(FigScene *scene);
void fig_draw_notes(FigScene *scene); /* the text within an axes */
void fig_draw_image(FigScene *scene, const FigNode *image);
void fig_draw_surface(FigScene *scene, const FigNode *surface);
void fig_draw_contours(FigScene *scene, const FigNode *contour);

/* rulers.c */
typedef struct FigEdge {
    FigNode *ruler;
    const FigScale *scale;
    FigPoint start, end;
    FigPoint outward; /* a unit vector towards the labels */
    double inward_tick, outward_tick;
} FigEdge;

FigPen fig_ruler_pen(const FigNode *ruler);
FigTicks fig_fitting_ticks(FigCanvas *canvas, const FigEdge *edge);
void fig_draw_ticks(FigCanvas *canvas, const FigEdge *edge, const FigTicks *ticks);
/* Tick labels, the exponent and the caption, which is kept within `cell`. */
void fig_draw_labels(FigCanvas *canvas, const FigEdge *edge, const FigTicks *ticks, FigBox cell);
/* Level or upright text, made smaller or moved along itself if it would leave `cell`. */
void fig_write_heading(FigCanvas *canvas, const FigNode *text, FigPoint at, FigAnchor anchor,
                       FigBox cell);

/* frames.c: the grid that lies behind the plots, and all that lies before or around them. */
void fig_draw_backdrop(FigScene *scene);
void fig_draw_frame(FigScene *scene);

/* keys.c. Those that lie outside go beyond the ink so far. */
void fig_draw_colorbar(FigScene *scene, FigNode *bar);
void fig_draw_legend(FigScene *scene, const FigNode *legend);
FigBox fig_given_box(const FigCanvas *canvas, const FigNode *node); /* by its Position */

/* page.c */
typedef struct FigPage {
    FigNode *figure; /* NULL if it holds one axes alone */
    FigScene *scenes;
    int64_t count;
} FigPage;

/* Of a figure or an axes. Leaves the bounds of all that will be drawn in canvas->all. */
FigPage fig_lay_out(FigCanvas *canvas, FigNode *subject);
void fig_draw_page(FigCanvas *canvas, const FigPage *page);
