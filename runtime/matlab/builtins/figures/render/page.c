/* Laying out a figure. Each axes has a cell of the page, and its margins are what its labels were
 * measured to need. Since ticks change with the size of the box, that is repeated a few times. */
#include "runtime/matlab/builtins/figures/render/scene.h"

enum { PASSES = 4, MOST_SHAPES = 20000 };
static const double PAGE_PADDING = 5, CELL_PADDING = 4; /* in points */

/* Draws the titles and labels of the whole figure, and returns the room within them. */
static FigBox draw_headings(FigCanvas *canvas, FigNode *figure) {
    FigBox page = canvas->page;
    FigBounds room = {PAGE_PADDING, PAGE_PADDING, page.width - PAGE_PADDING,
                      page.height - PAGE_PADDING};
    FigNode *layout = figure ? figure->parts[FIG_ITS_LAYOUT] : NULL;
    const FigNode *titles[] = {figure ? figure->parts[FIG_TITLE] : NULL,
                               layout ? layout->parts[FIG_TITLE] : NULL,
                               layout ? layout->parts[FIG_SUBTITLE] : NULL};
    const FigBounds inverted = {page.width, page.height, 0, 0};
    canvas->ink = inverted;
    for (int k = 0; k < 3; k++) {
        fig_write_heading(canvas, titles[k], fig_point(page.width / 2, room.top),
                          (FigAnchor){0.5, 0, 0}, page);
        room.top = fmax(room.top, canvas->ink.bottom);
    }
    if (layout) {
        canvas->ink = inverted;
        fig_write_heading(canvas, fig_part(layout, FIG_X)->parts[FIG_CAPTION],
                          fig_point(page.width / 2, room.bottom), (FigAnchor){0.5, 1, 0}, page);
        fig_write_heading(canvas, fig_part(layout, FIG_Y)->parts[FIG_CAPTION],
                          fig_point(room.left, page.height / 2), (FigAnchor){0.5, 0, 90}, page);
        room.bottom = fmin(room.bottom, canvas->ink.top);
        room.left = fmax(room.left, canvas->ink.right);
    }
    return (FigBox){room.left, room.top, room.right - room.left, room.bottom - room.top};
}

static FigScene new_scene(FigCanvas *canvas, FigNode *axes, FigBox room) {
    FigScene scene = {
        .canvas = canvas, .axes = axes, .palette = fig_palette(axes), .is_3d = fig_is_3d(axes)};
    for (FigPart role = FIG_X; role <= (axes->parts[FIG_RIGHT_Y] ? FIG_RIGHT_Y : FIG_Z); role++)
        scene.scales[role] = fig_scale(fig_part(axes, role));
    FigTile tile = axes->tile;
    double width = room.width / tile.grid_cols, height = room.height / tile.grid_rows;
    scene.cell = (FigBox){room.x + tile.col * width, room.y + tile.row * height, tile.cols * width,
                          tile.rows * height};
    if (axes->values[FIG_Position])
        scene.cell = canvas->page;
    const FigNode *legend = axes->parts[FIG_ITS_LEGEND];
    scene.notes_crowding = legend && fig_is(legend, FIG_Location, "best");
    return scene;
}

/* A Position is kept, unless labels would leave the page. */
static FigBox room_for_box(const FigScene *scene) {
    const FigBox *cell = &scene->cell;
    const FigBounds *margins = &scene->margins;
    bool is_placed = scene->axes->values[FIG_Position];
    double across = fmin(1, 0.8 * cell->width / (margins->left + margins->right));
    double down = fmin(1, 0.8 * cell->height / (margins->top + margins->bottom));
    FigBounds room = {cell->x + across * margins->left, cell->y + down * margins->top,
                      cell->x + cell->width - across * margins->right,
                      cell->y + cell->height - down * margins->bottom};
    if (is_placed) {
        FigBox given = fig_given_box(scene->canvas, scene->axes);
        room = (FigBounds){fmax(room.left, given.x), fmax(room.top, given.y),
                           fmin(room.right, given.x + given.width),
                           fmin(room.bottom, given.y + given.height)};
    }
    return (FigBox){room.left, room.top, fmax(room.right - room.left, 2),
                    fmax(room.bottom - room.top, 2)};
}

static void measure_margins(FigScene *scene) {
    size_t mark = da_mark();
    fig_fit_scene(scene, room_for_box(scene));
    fig_draw_frame(scene);
    da_drain(mark);
    const FigBox *box = &scene->box;
    const FigBounds *ink = &scene->canvas->ink;
    double padding = scene->axes->values[FIG_Position] ? 0 : CELL_PADDING;
    scene->margins = (FigBounds){box->x - ink->left + padding, box->y - ink->top + padding,
                                 ink->right - box->x - box->width + padding,
                                 ink->bottom - box->y - box->height + padding};
}

/* Flat axes of one row or column get the same margins, so that their boxes line up. */
static void share_margins(FigScene *scene, const FigScene *other) {
    const FigBox *a = &scene->cell, *b = &other->cell;
    FigBounds *own = &scene->margins;
    if (scene->is_3d != other->is_3d || scene->axes->values[FIG_Position] ||
        other->axes->values[FIG_Position])
        return;
    if (fabs(a->x - b->x) < 0.01)
        own->left = fmax(own->left, other->margins.left);
    if (fabs(a->y - b->y) < 0.01)
        own->top = fmax(own->top, other->margins.top);
    if (fabs(a->x + a->width - b->x - b->width) < 0.01)
        own->right = fmax(own->right, other->margins.right);
    if (fabs(a->y + a->height - b->y - b->height) < 0.01)
        own->bottom = fmax(own->bottom, other->margins.bottom);
}

FigPage fig_lay_out(FigCanvas *canvas, FigNode *subject) {
    FigNode *figure = fig_ancestor(subject, FIG_FIGURE);
    FigPage page = {figure, da_scratch(figure->child_count, sizeof(FigScene)), figure->child_count};
    FigBox room = draw_headings(canvas, figure);
    for (int64_t k = 0; k < page.count; k++)
        page.scenes[k] = new_scene(canvas, figure->children[k], room);
    for (int pass = 0; pass < PASSES; pass++) {
        for (int64_t k = 0; k < page.count; k++)
            measure_margins(&page.scenes[k]);
        for (int64_t k = 0; k < page.count * page.count; k++)
            share_margins(&page.scenes[k / page.count], &page.scenes[k % page.count]);
    }
    for (int64_t k = 0; k < page.count; k++) {
        fig_fit_scene(&page.scenes[k], room_for_box(&page.scenes[k]));
        if (page.scenes[k].axes == subject)
            page = (FigPage){NULL, &page.scenes[k], 1};
    }
    canvas->all = (FigBounds){INFINITY, INFINITY, -INFINITY, -INFINITY};
    fig_draw_page(canvas, &page);
    return page;
}

/* About how many separate shapes the plot has. */
static int64_t shape_count(const FigScene *scene, const FigNode *plot) {
    const DArray *y = fig_value(plot, FIG_YData);
    switch (plot->kind) {
    case FIG_SURFACE: return fig_value(plot, FIG_ZData)->numel;
    case FIG_PATCH: return fig_faces(plot).count;
    case FIG_LINE:
        if (fig_is(plot, FIG_Marker, "none") && !scene->is_3d)
            return 0;
        break;
    default: break;
    }
    return y && plot->kind != FIG_CONTOUR && plot->kind != FIG_AREA && plot->kind != FIG_STAIR
               ? y->numel
               : 0;
}

/* A vector file with so many shapes could hardly be opened, so they go into it as one picture. */
static void draw_plots_as_picture(FigScene *scene) {
    const double room = 12; /* for markers on the border */
    FigCanvas *canvas = scene->canvas, vector = *canvas;
    double dots = canvas->dots_per_point;
    double left = floor((scene->box.x - room) * dots), top = floor((scene->box.y - room) * dots);
    cairo_surface_t *picture =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)((scene->box.width + 2 * room) * dots),
                                   (int)((scene->box.height + 2 * room) * dots));
    canvas->cairo = cairo_create(picture);
    canvas->is_raster = true;
    canvas->svg_text = NULL;
    fig_set_up(canvas->cairo);
    cairo_translate(canvas->cairo, -left, -top);
    cairo_scale(canvas->cairo, dots, dots);
    DaTry attempt;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump) != 0) {
        cairo_destroy(canvas->cairo);
        cairo_surface_destroy(picture);
        *canvas = vector;
        da_unwind();
    }
    fig_draw_plots(scene);
    da_try_end(&attempt);
    cairo_destroy(canvas->cairo);
    *canvas = vector;
    fig_paint_picture(canvas, picture, left, top);
}

static void draw_contents(FigScene *scene) {
    int64_t shapes = 0;
    for (int64_t k = 0; !scene->canvas->is_raster && k < scene->axes->child_count; k++)
        shapes += shape_count(scene, scene->axes->children[k]);
    fig_draw_backdrop(scene);
    if (shapes > MOST_SHAPES)
        draw_plots_as_picture(scene);
    else
        fig_draw_plots(scene);
}

void fig_draw_page(FigCanvas *canvas, const FigPage *page) {
    for (FigScene *scene = page->scenes; scene < page->scenes + page->count; scene++) {
        size_t mark = da_mark();
        if (!canvas->is_measuring)
            draw_contents(scene);
        fig_draw_frame(scene);
        da_drain(mark);
    }
    draw_headings(canvas, page->figure);
}
