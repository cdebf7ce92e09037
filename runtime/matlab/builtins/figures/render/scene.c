/* From data to the page. Space is seen without perspective, and painted from far to near. */
#include "runtime/matlab/builtins/figures/render/scene.h"

#include <stdlib.h>
#include <string.h>

struct FigPiece {
    double depth;
    int64_t order;
    FigFace face; /* two corners make a segment, and one a marker */
    const FigMarker *marker;
};

/* False if the sides may stretch to fill the room. */
static bool side_lengths(const FigScene *scene, double sides[3]) {
    FigNumbers units = fig_numbers(scene->axes, FIG_DataAspectRatio);
    FigNumbers given = fig_numbers(scene->axes, FIG_PlotBoxAspectRatio);
    for (int dim = 0; dim < 3; dim++) {
        const FigScale *scale = &scene->scales[dim];
        double span =
            scale->is_log ? log10(scale->high) - log10(scale->low) : scale->high - scale->low;
        sides[dim] = scene->axes->is_polar ? 1
                     : units.count         ? span / units.at[dim]
                     : given.count         ? given.at[dim]
                                           : 1;
    }
    return units.count || given.count || scene->axes->is_polar;
}

void fig_fit_scene(FigScene *scene, FigBox room) {
    const double *view = scene->is_3d ? fig_numbers(scene->axes, FIG_View).at : (double[]){0, 90};
    double turn = view[0] * M_PI / 180, tilt = view[1] * M_PI / 180;
    double rotation[3][3] = {{cos(turn), sin(turn), 0},
                             {sin(tilt) * sin(turn), -sin(tilt) * cos(turn), -cos(tilt)},
                             {cos(tilt) * sin(turn), -cos(tilt) * cos(turn), sin(tilt)}};
    double sides[3], spans[3] = {0};
    bool keeps_shape = side_lengths(scene, sides);
    for (int row = 0; row < 3; row++)
        for (int dim = 0; dim < 3; dim++) {
            rotation[row][dim] *= fabs(rotation[row][dim]) < 1e-12 ? 0 : sides[dim];
            spans[row] += fabs(rotation[row][dim]);
        }
    double zooms[] = {room.width / spans[0], room.height / spans[1], 1 / spans[2]};
    if (keeps_shape)
        zooms[0] = zooms[1] = fmin(zooms[0], zooms[1]);
    for (int row = 0; row < 3; row++)
        for (int dim = 0; dim < 3; dim++)
            scene->projection[row][dim] = rotation[row][dim] * zooms[row];
    double width = spans[0] * zooms[0], height = spans[1] * zooms[1];
    scene->box = (FigBox){room.x + (room.width - width) / 2, room.y + (room.height - height) / 2,
                          width, height};
}

FigPoint fig_place(const FigScene *scene, const double fractions[3]) {
    double place[] = {scene->box.x + scene->box.width / 2, scene->box.y + scene->box.height / 2, 0};
    for (int row = 0; row < 3; row++)
        for (int dim = 0; dim < 3; dim++)
            place[row] += scene->projection[row][dim] * (fractions[dim] - 0.5);
    return (FigPoint){place[0], place[1], (float)place[2], 0};
}

double fig_polar_angle(const FigNode *axes, double theta) {
    int quarters = fig_is(axes, FIG_ThetaZeroLocation, "top") +
                   2 * fig_is(axes, FIG_ThetaZeroLocation, "left") +
                   3 * fig_is(axes, FIG_ThetaZeroLocation, "bottom");
    return quarters * M_PI_2 + (fig_is(axes, FIG_ThetaDir, "clockwise") ? -theta : theta);
}

FigPoint fig_project(const FigScene *scene, double x, double y, double z) {
    const FigBox *box = &scene->box;
    double fractions[] = {fig_fraction(&scene->scales[FIG_X], x),
                          fig_fraction(&scene->scales[scene->is_right ? FIG_RIGHT_Y : FIG_Y], y),
                          0};
    if (scene->axes->is_polar) {
        double angle = fig_polar_angle(scene->axes, x);
        fractions[0] = (1 + fractions[1] * cos(angle)) / 2;
        fractions[1] = (1 + fractions[1] * sin(angle)) / 2;
    }
    if (!scene->is_3d)
        return fig_point(isnan(z) ? NAN : box->x + fractions[0] * box->width,
                         box->y + (1 - fractions[1]) * box->height);
    fractions[2] = fig_fraction(&scene->scales[FIG_Z], z);
    int32_t sides = 0;
    for (int dim = 0; dim < 3; dim++) {
        if (!isfinite(fractions[dim]))
            return fig_point(NAN, NAN);
        sides |= ((fractions[dim] < -1e-9) | (fractions[dim] > 1 + 1e-9) << 1) << 2 * dim;
        fractions[dim] = fmin(fmax(fractions[dim], 0), 1);
    }
    FigPoint point = fig_place(scene, fractions);
    point.sides = sides;
    return point;
}

FigPoint *fig_project_all(const FigScene *scene, FigSeries series) {
    FigPoint *points = da_scratch(series.count, sizeof *points);
    for (int64_t k = 0; k < series.count; k++)
        points[k] = fig_project(scene, series.at[0][k], series.at[1][k],
                                series.at[2] ? series.at[2][k] : 0);
    return points;
}

static void note_segment(FigScene *scene, FigPoint from, FigPoint to) {
    const FigBox *box = &scene->box;
    double x = (from.x - box->x) / box->width * FIG_CROWD_CELLS,
           y = (from.y - box->y) / box->height * FIG_CROWD_CELLS;
    double across = (to.x - from.x) / box->width * FIG_CROWD_CELLS,
           down = (to.y - from.y) / box->height * FIG_CROWD_CELLS;
    int steps = isfinite(across + down)
                    ? 1 + (int)fmin(fabs(across) + fabs(down), 4 * FIG_CROWD_CELLS)
                    : -1;
    for (int step = 0; step <= steps; step++) {
        double col = x + across * step / steps, row = y + down * step / steps;
        if (col >= 0 && col < FIG_CROWD_CELLS && row >= 0 && row < FIG_CROWD_CELLS)
            scene->is_crowded[(int)row][(int)col] = true;
    }
}

static void hold_back(FigScene *scene, FigFace face, const FigMarker *marker) {
    const double lift = 0.02; /* keeps a line or a marker before the surface that it lies on */
    if (scene->piece_count == scene->piece_room) {
        scene->piece_room = 2 * scene->piece_room + 256;
        FigPiece *larger = da_scratch(scene->piece_room, sizeof *larger);
        if (scene->piece_count)
            memcpy(larger, scene->pieces, scene->piece_count * sizeof *larger);
        scene->pieces = larger;
    }
    double depth = face.count < 3 ? lift : 0;
    for (int64_t k = 0; k < face.count; k++)
        depth += face.corners[k].depth / (double)face.count;
    scene->pieces[scene->piece_count] = (FigPiece){depth, scene->piece_count, face, marker};
    scene->piece_count++;
}

static void drop_outliers(FigPoint *points, int64_t count) {
    for (int64_t k = 0; k < count; k++)
        points[k].x = points[k].sides ? NAN : points[k].x;
}

void fig_add_line(FigScene *scene, FigPoint *points, int64_t count, FigPen pen) {
    if (strcmp(pen.style, "none") == 0)
        return;
    drop_outliers(points, count);
    for (int64_t k = 1; (scene->sorts || scene->notes_crowding) && k < count; k++) {
        note_segment(scene, points[k - 1], points[k]);
        if (scene->sorts && !fig_is_gap(points[k - 1]) && !fig_is_gap(points[k]))
            hold_back(scene, (FigFace){points + k - 1, .count = 2, .pen = pen}, NULL);
    }
    if (!scene->sorts)
        fig_stroke(scene->canvas, points, count, pen);
}

void fig_add_markers(FigScene *scene, FigPoint *points, int64_t count, const FigMarker *marker) {
    const double slack = 0.01;
    const FigBox *box = &scene->box;
    if (marker->shape == 'n')
        return;
    const FigMarker *kept =
        scene->sorts ? memcpy(da_scratch(1, sizeof *marker), marker, sizeof *marker) : NULL;
    for (int64_t k = 0; k < count; k++) {
        FigPoint *point = &points[k];
        if (point->sides || !(point->x > box->x - slack && point->x < box->x + box->width + slack &&
                              point->y > box->y - slack && point->y < box->y + box->height + slack))
            point->x = NAN;
        else if (kept)
            hold_back(scene, (FigFace){point, .count = 1}, kept);
        if (scene->notes_crowding)
            note_segment(scene, *point, *point);
    }
    if (!kept)
        fig_mark_all(scene->canvas, points, count, marker);
}

static FigColour blended(const FigScene *scene, double value, double alpha) {
    FigColour colour = fig_mapped(&scene->palette, value);
    colour.alpha *= alpha;
    return colour;
}

/* Halves the longest side until the triangle is small, or of nearly one colour. */
static void blend_triangle(FigScene *scene, const FigPoint at[3], const double values[3],
                           double alpha) {
    int longest = 0;
    double length = 0, spread = 0;
    for (int k = 0; k < 3; k++) {
        double side = hypot(at[k].x - at[(k + 1) % 3].x, at[k].y - at[(k + 1) % 3].y);
        longest = side > length ? k : longest;
        length = fmax(length, side);
        spread = fmax(spread, fabs(fig_fraction(&scene->palette.scale, values[k]) -
                                   fig_fraction(&scene->palette.scale, values[(k + 1) % 3])));
    }
    bool is_raster = scene->canvas->is_raster;
    if (length < (is_raster ? 1.5 : 5) || length > 1e4 || spread < (is_raster ? 0.01 : 0.03)) {
        fig_tile(scene->canvas, at, 3,
                 blended(scene, (values[0] + values[1] + values[2]) / 3, alpha));
        return;
    }
    int ends[] = {longest, (longest + 1) % 3}, apex = (longest + 2) % 3;
    FigPoint middle =
        fig_point((at[ends[0]].x + at[ends[1]].x) / 2, (at[ends[0]].y + at[ends[1]].y) / 2);
    for (int k = 0; k < 2; k++)
        blend_triangle(
            scene, (FigPoint[]){at[ends[k]], middle, at[apex]},
            (double[]){values[ends[k]], (values[ends[0]] + values[ends[1]]) / 2, values[apex]},
            alpha);
}

static void paint_face(FigScene *scene, const FigFace *face) {
    const FigPoint *at = face->corners;
    for (int64_t k = 2; face->values && k < face->count; k++)
        blend_triangle(scene, (FigPoint[]){at[0], at[k - 1], at[k]},
                       (double[]){face->values[0], face->values[k - 1], face->values[k]},
                       face->fill.alpha);
    bool is_tile = !face->values && face->has_neighbours;
    if (is_tile)
        fig_tile(scene->canvas, at, face->count, face->fill);
    if (!is_tile || face->pen.colour.alpha > 0)
        fig_polygon(scene->canvas, at, face->count,
                    face->values || is_tile ? (FigColour){0} : face->fill, face->pen);
}

void fig_add_face(FigScene *scene, FigFace face) {
    int32_t sides = -1;
    for (int64_t k = 0; k < face.count; k++) {
        sides &= face.corners[k].sides;
        if (face.has_neighbours && fig_is_gap(face.corners[k]))
            return;
        if (scene->notes_crowding) {
            note_segment(scene, face.corners[k], face.corners[(k + 1) % face.count]);
            note_segment(scene, face.corners[k], face.corners[face.count - 1 - k]);
        }
    }
    if (sides)
        return;
    if (scene->sorts)
        hold_back(scene, face, NULL);
    else
        paint_face(scene, &face);
}

static int compare_pieces(const void *first, const void *second) {
    const FigPiece *a = first, *b = second;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth)
                                : (a->order > b->order) - (a->order < b->order);
}

void fig_paint_pieces(FigScene *scene) {
    if (scene->piece_count)
        qsort(scene->pieces, scene->piece_count, sizeof(FigPiece), compare_pieces);
    for (int64_t k = 0; k < scene->piece_count; k++) {
        const FigPiece *piece = &scene->pieces[k];
        if (piece->marker)
            fig_mark(scene->canvas, piece->face.corners[0], piece->marker);
        else if (piece->face.count == 2)
            fig_stroke(scene->canvas, piece->face.corners, 2, piece->face.pen);
        else
            paint_face(scene, &piece->face);
    }
}
