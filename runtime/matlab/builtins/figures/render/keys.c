/* Legends and colour bars. */
#include <string.h>

#include "runtime/matlab/builtins/figures/render/scene.h"

static const double GAP = 6, PADDING = 3, ICON_LENGTH = 22; /* in points */

FigBox fig_given_box(const FigCanvas *canvas, const FigNode *node) {
    FigBox box = fig_nominal_box(node), page = canvas->page;
    return (FigBox){box.x * page.width, (1 - box.y - box.height) * page.height,
                    box.width * page.width, box.height * page.height};
}

static FigBox colorbar_box(const FigScene *scene, const FigNode *bar, char side) {
    const FigBounds *ink = &scene->canvas->ink;
    FigBox box = scene->box;
    double thickness = fmin(13, 0.05 * fmax(box.width, box.height) + 2);
    /* The last tick label of another ruler may reach past the box, but only at a corner. */
    bool is_clear = !scene->is_3d && ink->right < box.x + box.width + 2 * GAP;
    double right = is_clear ? box.x + box.width + GAP / 2 : ink->right;
    if (bar->values[FIG_Position])
        return fig_given_box(scene->canvas, bar);
    if (side == 'e' || side == 'w')
        return (FigBox){side == 'e' ? right + GAP : ink->left - GAP - thickness, box.y, thickness,
                        box.height};
    return (FigBox){box.x, side == 's' ? ink->bottom + GAP : ink->top - GAP - thickness, box.width,
                    thickness};
}

static void paint_colours(FigScene *scene, FigBox box, const FigScale *scale, bool is_upright) {
    int steps = scene->palette.map.rows < 64 ? 1024 : 256;
    for (int k = 0; !scene->canvas->is_measuring && k < steps; k++) {
        double along = (k + 0.5) / steps, from = (double)k / steps;
        along = scale->is_reversed ? 1 - along : along;
        double value = scale->is_log ? scale->low * pow(scale->high / scale->low, along)
                                     : scale->low * (1 - along) + scale->high * along;
        /* Each band runs to the end and is covered by the next, so there are no seams. */
        double left = is_upright ? box.x : box.x + from * box.width, right = box.x + box.width;
        double bottom = box.y + (is_upright ? 1 - from : 1) * box.height;
        FigPoint corners[] = {fig_point(left, box.y), fig_point(right, box.y),
                              fig_point(right, bottom), fig_point(left, bottom)};
        fig_tile(scene->canvas, corners, 4, fig_mapped(&scene->palette, value));
    }
}

void fig_draw_colorbar(FigScene *scene, FigNode *bar) {
    char side = *fig_word(bar, FIG_Location);
    FigBox box = colorbar_box(scene, bar, side);
    bool is_upright = side == 'e' || side == 'w';
    FigNode *ruler = fig_part(bar, FIG_Y);
    FigScale scale = fig_scale(ruler);
    FigBounds before = scene->canvas->ink;
    paint_colours(scene, box, &scale, is_upright);
    double x = box.x + (side == 'e' ? box.width : 0), y = box.y + (side == 'n' ? 0 : box.height);
    FigEdge edge = {ruler,
                    &scale,
                    fig_point(x, y),
                    is_upright ? fig_point(x, box.y) : fig_point(x + box.width, y),
                    fig_point((side == 'e') - (side == 'w'), (side == 's') - (side == 'n')),
                    2.5,
                    0};
    FigTicks ticks = fig_fitting_ticks(scene->canvas, &edge);
    fig_rectangle(scene->canvas, box, (FigColour){0},
                  fig_on(bar, FIG_Box) ? fig_ruler_pen(ruler) : (FigPen){0});
    fig_draw_ticks(scene->canvas, &edge, &ticks);
    fig_draw_labels(scene->canvas, &edge, &ticks, scene->cell);
    FigPoint above =
        fig_point(box.x + box.width / 2, box.y - (ticks.exponent || side == 'n' ? 16 : PADDING));
    double top = scene->canvas->ink.top;
    fig_write_heading(scene->canvas, bar->parts[FIG_TITLE], above, (FigAnchor){0.5, 1, 0},
                      scene->cell);
    if (bar->values[FIG_Position])
        scene->canvas->ink = before;
    else
        scene->canvas->ink.top = fmin(top, scene->canvas->ink.top);
}

static void draw_icon(FigScene *scene, const FigNode *plot, FigBox box) {
    FigCanvas *canvas = scene->canvas;
    FigPoint middle = fig_point(box.x + box.width / 2, box.y + box.height / 2);
    FigColour own = fig_own_colour(scene, plot, 0);
    bool is_outline = plot->kind == FIG_CONTOUR ? !fig_on(plot, FIG_Fill)
                                                : fig_is(plot, FIG_DisplayStyle, "stairs");
    bool has_face = fig_has_property(plot->kind, FIG_FaceColor);
    if (has_face && !is_outline) {
        fig_rectangle(canvas, box, fig_face_colour(plot, own), fig_edge_pen(plot, own));
        return;
    }
    FigPen pen = has_face ? fig_edge_pen(plot, own) : fig_line_pen(plot);
    if (plot->kind != FIG_SCATTER)
        fig_stroke(canvas,
                   (FigPoint[]){fig_point(box.x, middle.y), fig_point(box.x + box.width, middle.y)},
                   2, pen);
    if (plot->kind == FIG_ERROR_BAR)
        fig_rule(canvas, fig_point(middle.x, box.y), fig_point(middle.x, box.y + box.height),
                 (FigPen){pen.colour, pen.width, "-"});
    FigMarker marker = fig_marker(plot, plot->kind == FIG_SCATTER ? own : pen.colour);
    marker.size = fmin(marker.size, marker.shape == '.' ? 24 : 9);
    fig_mark(canvas, middle, &marker);
}

/* Inside the axes: 0 is at the left or the top, and 1 at the right or the bottom. */
static FigBox placed_inside(const FigScene *scene, FigBox size, double across, double down) {
    const FigBox *box = &scene->box;
    return (FigBox){box->x + GAP + across * (box->width - 2 * GAP - size.width),
                    box->y + GAP + down * (box->height - 2 * GAP - size.height), size.width,
                    size.height};
}

static int crowding(const FigScene *scene, FigBox place) {
    int count = 0;
    for (int row = 0; row < FIG_CROWD_CELLS; row++)
        for (int col = 0; col < FIG_CROWD_CELLS; col++) {
            double x = scene->box.x + (col + 0.5) / FIG_CROWD_CELLS * scene->box.width - place.x;
            double y = scene->box.y + (row + 0.5) / FIG_CROWD_CELLS * scene->box.height - place.y;
            count += scene->is_crowded[row][col] && x > -PADDING && x < place.width + PADDING &&
                     y > -PADDING && y < place.height + PADDING;
        }
    return count;
}

static FigBox best_place(const FigScene *scene, FigBox size) {
    static const double places[][2] = {{1, 0},   {0, 0},   {1, 1},   {0, 1},
                                       {1, 0.5}, {0, 0.5}, {0.5, 0}, {0.5, 1}};
    FigBox best = placed_inside(scene, size, 1, 0);
    for (size_t k = 1; k < sizeof places / sizeof *places; k++) {
        FigBox place = placed_inside(scene, size, places[k][0], places[k][1]);
        best = crowding(scene, place) < crowding(scene, best) ? place : best;
    }
    return best;
}

static FigBox legend_box(const FigScene *scene, const FigNode *legend, FigBox size) {
    if (legend->values[FIG_Position]) {
        FigBox given = fig_given_box(scene->canvas, legend);
        return (FigBox){given.x + (given.width - size.width) / 2,
                        given.y + (given.height - size.height) / 2, size.width, size.height};
    }
    const char *where = fig_is(legend, FIG_Location, "bestoutside")
                            ? "northeastoutside"
                            : fig_word(legend, FIG_Location);
    if (strcmp(where, "best") == 0 || strcmp(where, "none") == 0)
        return best_place(scene, size);
    double across = strstr(where, "west") ? 0 : strstr(where, "east") ? 1 : 0.5;
    double down = strstr(where, "north") ? 0 : strstr(where, "south") ? 1 : 0.5;
    FigBox place = placed_inside(scene, size, across, down);
    if (!strstr(where, "outside"))
        return place;
    const FigBounds *ink = &scene->canvas->ink;
    if (across == 0.5) {
        place.y = down == 0 ? ink->top - PADDING - size.height : ink->bottom + GAP;
        return place;
    }
    place.x = across == 0 ? ink->left - GAP - size.width : ink->right + GAP;
    place.y += (2 * down - 1) * GAP;
    return place;
}

typedef struct Table {
    int64_t rows, cols;
    bool runs_across;
    double *starts; /* of each column, and the end of the last */
    double row_height;
} Table;

static FigLines name_of(const FigNode *plot) {
    return fig_lines_of(fig_value(plot, FIG_DisplayName));
}

static Table arrange(FigCanvas *canvas, FigNodes entries, const FigFont *font, int64_t cols,
                     bool runs_across) {
    Table table = {(entries.count + cols - 1) / cols, cols, runs_across,
                   da_zeros(DA_DOUBLE, false, 2, (int64_t[]){cols + 1, 1})->data, 0};
    for (int64_t k = 0; k < entries.count; k++) {
        FigBox size = fig_measure(canvas, name_of(entries.at[k]), font);
        double *width = &table.starts[1 + (runs_across ? k % cols : k / table.rows)];
        *width = fmax(*width, size.width + ICON_LENGTH + 3.5 * PADDING);
        table.row_height =
            fmax(table.row_height, fmax(size.height, font->size) + 0.15 * font->size);
    }
    for (int64_t col = 1; col <= cols; col++)
        table.starts[col] += table.starts[col - 1];
    return table;
}

/* Unless the columns are given, a legend that would be too long is folded. */
static Table fitting_table(FigScene *scene, const FigNode *legend, FigNodes entries,
                           const FigFont *font) {
    bool runs_across = fig_is(legend, FIG_Orientation, "horizontal");
    double given = fig_number(legend, FIG_NumColumns);
    int64_t cols = given >= 1    ? (int64_t)fmin(given, (double)entries.count)
                   : runs_across ? entries.count
                                 : 1;
    Table table = arrange(scene->canvas, entries, font, cols, runs_across);
    double excess = runs_across
                        ? table.starts[cols] / (0.9 * scene->cell.width)
                        : (double)table.rows * table.row_height / (0.8 * scene->cell.height);
    if (given >= 1 || excess <= 1)
        return table;
    return arrange(scene->canvas, entries, font,
                   (int64_t)(runs_across ? fmax((double)cols / excess, 1)
                                         : fmin(ceil(excess), (double)entries.count)),
                   runs_across);
}

void fig_draw_legend(FigScene *scene, const FigNode *legend) {
    FigCanvas *canvas = scene->canvas;
    FigNodes entries = fig_legend_entries(legend);
    bool takes_room =
        strstr(fig_word(legend, FIG_Location), "outside") && !legend->values[FIG_Position];
    if (entries.count == 0)
        return;
    FigFont font = fig_font(legend);
    Table table = fitting_table(scene, legend, entries, &font);
    const FigNode *title = legend->parts[FIG_TITLE];
    FigFont title_font = title ? fig_font(title) : font;
    FigLines heading = fig_lines_of(title ? fig_value(title, FIG_String) : NULL);
    FigBox head = fig_measure(canvas, heading, &title_font);
    FigBox box =
        legend_box(scene, legend,
                   (FigBox){0, 0, fmax(table.starts[table.cols], head.width + 2 * PADDING),
                            (double)table.rows * table.row_height + head.height + 1.5 * PADDING});
    FigBounds before = canvas->ink;
    FigPen pen = {fig_colour(legend, FIG_EdgeColor, font.colour), fig_number(legend, FIG_LineWidth),
                  "-"};
    bool is_boxed = fig_on(legend, FIG_Box);
    fig_rectangle(canvas, box,
                  is_boxed ? fig_colour(legend, FIG_Color, font.colour) : (FigColour){0},
                  is_boxed ? pen : (FigPen){0});
    fig_write(canvas, heading, &title_font, fig_point(box.x + box.width / 2, box.y + PADDING / 2),
              (FigAnchor){0.5, 0, 0});
    for (int64_t k = 0; k < entries.count; k++) {
        int64_t row = table.runs_across ? k / table.cols : k % table.rows,
                col = table.runs_across ? k % table.cols : k / table.rows;
        double x = box.x + table.starts[col] + PADDING,
               y = box.y + head.height + 0.75 * PADDING + ((double)row + 0.5) * table.row_height;
        draw_icon(scene, entries.at[k],
                  (FigBox){x, y - 0.42 * font.size, ICON_LENGTH, 0.84 * font.size});
        fig_write(canvas, name_of(entries.at[k]), &font, fig_point(x + ICON_LENGTH + PADDING, y),
                  (FigAnchor){0, 0.5, 0});
    }
    if (!takes_room)
        canvas->ink = before;
}
