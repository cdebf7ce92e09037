/* Drawing the plots of an axes, but for those of a matrix. */
#include "runtime/matlab/builtins/figures/render/scene.h"

static const FigColour BLACK = {0, 0, 0, 1};

static FigColour faded(FigColour colour, const FigNode *plot, FigProperty alpha) {
    colour.alpha *= fmin(fmax(fig_number(plot, alpha), 0), 1);
    return colour;
}

FigPen fig_line_pen(const FigNode *plot) {
    /* MATLAB's default of half a point is a whole pixel on its screen, and people expect that. */
    double width = fig_number(plot, FIG_LineWidth);
    return (FigPen){fig_colour(plot, FIG_Color, BLACK), width == 0.5 ? 0.75 : width,
                    fig_word(plot, FIG_LineStyle)};
}

FigPen fig_edge_pen(const FigNode *plot, FigColour flat) {
    return (FigPen){faded(fig_colour(plot, FIG_EdgeColor, flat), plot, FIG_EdgeAlpha),
                    fig_number(plot, FIG_LineWidth), fig_word(plot, FIG_LineStyle)};
}

FigColour fig_face_colour(const FigNode *plot, FigColour flat) {
    return faded(fig_colour(plot, FIG_FaceColor, flat), plot, FIG_FaceAlpha);
}

FigColour fig_own_colour(const FigScene *scene, const FigNode *plot, int64_t index) {
    const DArray *colours = fig_value(plot, FIG_CData);
    if (!colours || colours->numel == 0 || plot->kind > FIG_BAR)
        return fig_colour_in_row(scene->palette.map, scene->palette.map.rows / 2);
    if (!fig_has_rgb_rows(plot))
        return fig_mapped(&scene->palette, da_real_at(colours, index % colours->numel));
    int64_t rows = colours->rows, row = index % rows;
    return (FigColour){da_real_at(colours, row), da_real_at(colours, rows + row),
                       da_real_at(colours, 2 * rows + row), 1};
}

FigMarker fig_marker(const FigNode *plot, FigColour own) {
    return (FigMarker){
        (char)fig_number(plot, FIG_Marker), fig_number(plot, FIG_MarkerSize),
        fmax(fig_number(plot, FIG_LineWidth), 0.65),
        faded(fig_colour(plot, FIG_MarkerFaceColor, own), plot, FIG_MarkerFaceAlpha),
        faded(fig_colour(plot, FIG_MarkerEdgeColor, own), plot, FIG_MarkerEdgeAlpha)};
}

/* A marker on the border is drawn whole, so clipping is lifted for markers. */
static void clip_to_box(FigScene *scene, bool is_clipped) {
    cairo_t *cairo = scene->canvas->cairo;
    const FigBox *box = &scene->box;
    cairo_reset_clip(cairo);
    if (!is_clipped || scene->is_3d)
        return;
    double dots = scene->canvas->dots_per_point; /* a clip of whole dots is much the fastest */
    double left = floor(box->x * dots) / dots, top = floor(box->y * dots) / dots;
    if (scene->axes->is_polar)
        cairo_arc(cairo, box->x + box->width / 2, box->y + box->height / 2, box->width / 2 + 0.5, 0,
                  2 * M_PI);
    else
        cairo_rectangle(cairo, left, top, ceil((box->x + box->width) * dots) / dots - left,
                        ceil((box->y + box->height) * dots) / dots - top);
    cairo_clip(cairo);
}

static void draw_markers(FigScene *scene, const FigNode *plot) {
    FigMarker marker = fig_marker(plot, fig_line_pen(plot).colour);
    if (marker.shape == 'n')
        return;
    FigSeries series = fig_series(plot);
    FigPoint *points = fig_project_all(scene, series);
    if (fig_value(plot, FIG_MarkerIndices)) {
        FigNumbers chosen = fig_numbers(plot, FIG_MarkerIndices);
        FigPoint *few = da_scratch(chosen.count, sizeof *few);
        for (int64_t k = 0; k < chosen.count; k++)
            few[k] = chosen.at[k] >= 1 && chosen.at[k] <= (double)series.count
                         ? points[(int64_t)chosen.at[k] - 1]
                         : fig_point(NAN, NAN);
        points = few;
        series.count = chosen.count;
    }
    clip_to_box(scene, false);
    fig_add_markers(scene, points, series.count, &marker);
}

/* What stands on a base that a log scale cannot show reaches down to the border. */
static FigSeries grounded(const FigScene *scene, FigSeries series, int dim) {
    const FigScale *scale = &scene->scales[dim == FIG_Y && scene->is_right ? FIG_RIGHT_Y : dim];
    if (!scale->is_log)
        return series;
    double *values = da_scratch(series.count, sizeof *values);
    for (int64_t k = 0; k < series.count; k++)
        values[k] = series.at[dim][k] <= 0 ? scale->low / 2 : series.at[dim][k];
    series.at[dim] = values;
    return series;
}

static void draw_series(FigScene *scene, FigSeries series, FigPen pen) {
    fig_add_line(scene, fig_project_all(scene, series), series.count, pen);
}

static void draw_error_bars(FigScene *scene, const FigNode *plot, FigPart dim) {
    FigSeries bars = grounded(scene, fig_error_bars(plot, dim), dim);
    FigPoint *ends = fig_project_all(scene, bars), *caps = da_scratch(3 * bars.count, sizeof *caps);
    double half = fig_number(plot, FIG_CapSize) / 2, across = dim == FIG_Y ? half : 0,
           down = half - across;
    for (int64_t k = 0; k < bars.count; k++) {
        caps[3 * k] = fig_point(ends[k].x - across, ends[k].y - down);
        caps[3 * k + 1] = fig_point(ends[k].x + across, ends[k].y + down);
        caps[3 * k + 2] = fig_point(NAN, NAN);
    }
    FigPen pen = fig_line_pen(plot);
    pen.style = "-";
    fig_add_line(scene, ends, bars.count, pen);
    fig_add_line(scene, caps, 3 * bars.count, pen);
}

static void draw_arrows(FigScene *scene, const FigNode *plot) {
    FigSeries shafts = fig_outline(plot);
    FigPoint *ends = fig_project_all(scene, shafts),
             *heads = da_scratch(shafts.count / 3 * 4, sizeof *heads);
    for (int64_t k = 0; k < shafts.count / 3; k++) {
        FigPoint tail = ends[3 * k], tip = ends[3 * k + 1], *head = &heads[4 * k];
        double share = fmin(0.3, 9 / hypot(tip.x - tail.x, tip.y - tail.y));
        double back_x = share * (tail.x - tip.x), back_y = share * (tail.y - tip.y);
        head[0] = head[1] = head[2] = tip;
        for (int side = -1; side <= 1; side += 2) {
            head[1 + side].x += back_x + 0.4 * side * back_y;
            head[1 + side].y += back_y - 0.4 * side * back_x;
        }
        head[3] = fig_point(NAN, NAN);
    }
    fig_add_line(scene, ends, shafts.count, fig_line_pen(plot));
    if (fig_on(plot, FIG_ShowArrowHead))
        fig_add_line(scene, heads, shafts.count / 3 * 4, fig_line_pen(plot));
}

static void draw_scatter(FigScene *scene, const FigNode *plot) {
    FigSeries series = fig_series(plot);
    FigPoint *points = fig_project_all(scene, series);
    FigNumbers areas = fig_numbers(plot, FIG_SizeData);
    const DArray *colours = fig_value(plot, FIG_CData);
    bool has_one_colour = !colours || colours->numel == (fig_has_rgb_rows(plot) ? 3 : 1);
    int64_t alike = has_one_colour && areas.count <= 1 ? series.count : 1;
    clip_to_box(scene, false);
    if (alike == 1 && areas.count <= 1 && !scene->is_3d)
        fig_drop_covered(scene->canvas, points, series.count,
                         fmax(fig_number(plot, FIG_MarkerFaceAlpha), 0.01));
    for (int64_t k = 0; k < series.count; k += alike) {
        if (alike == 1 && fig_is_gap(points[k]))
            continue;
        FigMarker marker = fig_marker(plot, fig_own_colour(scene, plot, k));
        marker.size = areas.count ? sqrt(areas.at[k % areas.count]) : marker.size;
        fig_add_markers(scene, points + k, alike, &marker);
    }
}

static void draw_base_line(FigScene *scene, const FigNode *plot, bool is_upright) {
    const FigScale *along = &scene->scales[is_upright ? FIG_Y : FIG_X];
    double base = fig_number(plot, FIG_BaseValue), ends[] = {along->low, along->high};
    FigSeries line = {{ends, ends, NULL}, 2};
    line.at[!is_upright] = (double[]){base, base};
    FigPoint *points = fig_project_all(scene, line);
    if (!scene->is_3d)
        fig_rule(scene->canvas, points[0], points[1], fig_ruler_pen(fig_part(scene->axes, FIG_X)));
}

static void draw_bars(FigScene *scene, const FigNode *plot) {
    FigBars bars = fig_bars(plot);
    int up = bars.is_horizontal ? FIG_X : FIG_Y;
    bool is_outline = fig_is(plot, FIG_DisplayStyle, "stairs");
    FigPen pen = fig_edge_pen(plot, BLACK);
    for (int64_t k = 0; k < bars.count; k++) {
        FigBar bar = bars.at[k];
        if (is_outline)
            bar.base = k ? bars.at[k - 1].top : 0;
        double across[] = {bar.left, bar.left, bar.right, bar.right};
        double heights[] = {bar.base, bar.top, bar.top, is_outline ? 0 : bar.base};
        FigSeries series = {{across, across, NULL}, 4};
        series.at[up] = heights;
        FigPoint *corners = fig_project_all(scene, grounded(scene, series, up));
        FigFace face = {corners, NULL, 4, fig_face_colour(plot, fig_own_colour(scene, plot, k)),
                        pen,     false};
        /* Edges would hide the colour of narrow bars. */
        if (hypot(corners[2].x - corners[1].x, corners[2].y - corners[1].y) < 3 * pen.width &&
            !plot->values[FIG_EdgeColor])
            face.pen.colour = face.fill;
        if (is_outline)
            fig_add_line(scene, corners, k + 1 < bars.count ? 3 : 4, pen);
        else if (!isnan(bar.top))
            fig_add_face(scene, face);
    }
    if (plot->kind == FIG_BAR)
        draw_base_line(scene, plot, bars.is_horizontal);
}

/* Which of `count` colours a face has, if they may be for all faces, each face or each corner. */
static int64_t colour_of_face(const FigFaces *faces, int64_t face, int64_t count) {
    return count == faces->corners.count ? face * faces->corners_each : face % count;
}

static void draw_patch(FigScene *scene, const FigNode *plot) {
    FigFaces faces = fig_faces(plot);
    FigPoint *corners = fig_project_all(scene, faces.corners);
    bool blends =
        fig_is(plot, FIG_FaceColor, "interp") && faces.values.count == faces.corners.count;
    for (int64_t k = 0; k < faces.count; k++) {
        FigColour own = BLACK;
        if (faces.rgb_rows.count)
            own = fig_colour_in_row(faces.rgb_rows, colour_of_face(&faces, k, faces.rgb_rows.rows));
        else if (faces.values.count)
            own = fig_mapped(&scene->palette,
                             faces.values.at[colour_of_face(&faces, k, faces.values.count)]);
        int64_t first = k * faces.corners_each;
        fig_add_face(scene, (FigFace){corners + first, blends ? faces.values.at + first : NULL,
                                      faces.corners_each, fig_face_colour(plot, own),
                                      fig_edge_pen(plot, own), faces.count > 16});
    }
}

static void constant_line_ends(const FigScene *scene, const FigNode *plot, FigPoint ends[2]) {
    bool is_upright = fig_is(plot, FIG_InterceptAxis, "x");
    const FigScale *along = &scene->scales[!is_upright       ? FIG_X
                                           : scene->is_right ? FIG_RIGHT_Y
                                                             : FIG_Y];
    double value = fig_number(plot, FIG_Value);
    for (int k = 0; k < 2; k++) {
        double end = k != along->is_reversed ? along->high : along->low;
        ends[k] = fig_project(scene, is_upright ? value : end, is_upright ? end : value,
                              scene->scales[FIG_Z].low);
    }
}

static void draw_plot(FigScene *scene, const FigNode *plot) {
    switch (plot->kind) {
    case FIG_SCATTER: draw_scatter(scene, plot); break;
    case FIG_BAR:
    case FIG_HISTOGRAM: draw_bars(scene, plot); break;
    case FIG_PATCH: draw_patch(scene, plot); break;
    case FIG_QUIVER: draw_arrows(scene, plot); break;
    case FIG_IMAGE: fig_draw_image(scene, plot); break;
    case FIG_SURFACE: fig_draw_surface(scene, plot); break;
    case FIG_CONTOUR: fig_draw_contours(scene, plot); break;
    case FIG_AREA:
    case FIG_RECTANGLE: {
        FigSeries border = grounded(scene, fig_outline(plot), FIG_Y);
        fig_add_face(scene, (FigFace){fig_project_all(scene, border), NULL, border.count,
                                      fig_face_colour(plot, fig_own_colour(scene, plot, 0)),
                                      fig_edge_pen(plot, BLACK), false});
        break;
    }
    case FIG_CONSTANT_LINE: {
        FigPoint *ends = da_scratch(2, sizeof *ends);
        constant_line_ends(scene, plot, ends);
        fig_add_line(scene, ends, 2, fig_line_pen(plot));
        break;
    }
    case FIG_STEM:
        draw_base_line(scene, plot, false);
        draw_series(scene, grounded(scene, fig_outline(plot), FIG_Y), fig_line_pen(plot));
        draw_markers(scene, plot);
        break;
    default:
        draw_series(scene, fig_outline(plot), fig_line_pen(plot));
        for (FigPart dim = FIG_X; plot->kind == FIG_ERROR_BAR && dim <= FIG_Y; dim++)
            draw_error_bars(scene, plot, dim);
        draw_markers(scene, plot);
    }
}

void fig_draw_plots(FigScene *scene) {
    const FigNode *axes = scene->axes;
    for (int64_t k = 0; scene->is_3d && k < axes->child_count; k++) {
        FigKind kind = axes->children[k]->kind;
        scene->sorts |= kind == FIG_SURFACE || kind == FIG_PATCH || kind == FIG_SCATTER;
    }
    for (int64_t k = 0; k < axes->child_count; k++) {
        const FigNode *plot = axes->children[k];
        if (plot->kind == FIG_TEXT || !fig_on(plot, FIG_Visible))
            continue;
        size_t mark = da_mark();
        scene->is_right = plot->is_right;
        clip_to_box(scene, true);
        draw_plot(scene, plot);
        if (!scene->sorts)
            da_drain(mark);
    }
    clip_to_box(scene, false);
    fig_paint_pieces(scene);
}

static double alignment(const FigNode *node, FigProperty property) {
    if (fig_is(node, property, "center") || fig_is(node, property, "middle"))
        return 0.5;
    return fig_is(node, property, "baseline")
               ? 0.8
               : fig_is(node, property, "right") || fig_is(node, property, "bottom");
}

static bool is_near_box(const FigScene *scene, FigPoint at, double share) {
    const FigBox *box = &scene->box;
    return fabs((at.x - box->x) / box->width - 0.5) < 0.5 + share &&
           fabs((at.y - box->y) / box->height - 0.5) < 0.5 + share;
}

static void draw_text(FigScene *scene, const FigNode *text) {
    FigNumbers place = fig_numbers(text, FIG_Position);
    const FigBox *box = &scene->box;
    if (!place.count)
        return;
    FigPoint at = fig_project(scene, place.at[0], place.at[1], place.count > 2 ? place.at[2] : 0);
    const char *unit = fig_word(text, FIG_Units);
    if (!fig_is(text, FIG_Units, "data"))
        at = fig_point(box->x + place.at[0] * fig_points_per(unit, box->width),
                       box->y + box->height - place.at[1] * fig_points_per(unit, box->height));
    if (!is_near_box(scene, at, 0.25))
        return;
    FigFont font = fig_font(text);
    FigLines lines = fig_lines_of(fig_value(text, FIG_String));
    FigAnchor anchor = {alignment(text, FIG_HorizontalAlignment),
                        alignment(text, FIG_VerticalAlignment),
                        fig_value(text, FIG_Rotation) ? fig_number(text, FIG_Rotation) : 0};
    FigColour fill = fig_colour(text, FIG_BackgroundColor, BLACK);
    FigPen pen = fig_edge_pen(text, BLACK);
    if (anchor.degrees == 0 && fill.alpha + pen.colour.alpha > 0) {
        FigBox size = fig_measure(scene->canvas, lines, &font);
        fig_rectangle(scene->canvas,
                      (FigBox){at.x - anchor.across * size.width - 3,
                               at.y - anchor.down * size.height - 2, size.width + 6,
                               size.height + 4},
                      fill, pen);
    }
    fig_write(scene->canvas, lines, &font, at, anchor);
}

static void label_constant_line(FigScene *scene, const FigNode *plot) {
    FigPoint ends[2];
    constant_line_ends(scene, plot, ends);
    bool is_upright = fig_is(plot, FIG_InterceptAxis, "x");
    double right = alignment(plot, FIG_LabelHorizontalAlignment),
           up = 1 - alignment(plot, FIG_LabelVerticalAlignment);
    double along = is_upright ? up : right, share = 0.015 + 0.97 * along;
    FigPoint at = fig_point(ends[0].x + share * (ends[1].x - ends[0].x),
                            ends[0].y + share * (ends[1].y - ends[0].y));
    FigFont font = fig_font(plot);
    FigAnchor anchor = {along, 1.2 * (is_upright ? 1 - right : up) - 0.1, is_upright ? 90 : 0};
    if (is_near_box(scene, at, 1e-6))
        fig_write(scene->canvas, fig_lines_of(fig_value(plot, FIG_Label)), &font, at, anchor);
}

void fig_draw_notes(FigScene *scene) {
    for (int64_t k = 0; k < scene->axes->child_count; k++) {
        const FigNode *child = scene->axes->children[k];
        scene->is_right = child->is_right;
        if (child->kind == FIG_TEXT && fig_on(child, FIG_Visible))
            draw_text(scene, child);
        else if (child->kind == FIG_CONSTANT_LINE && fig_on(child, FIG_Visible))
            label_constant_line(scene, child);
    }
}
