/* Lines, polygons and markers. However many points there are, cairo is given only what can be seen:
 * segments are clipped, points within one column of dots are reduced to their extremes, and markers
 * on one dot are drawn once. */
#include "runtime/matlab/builtins/figures/render/canvas.h"

#include <string.h>

enum {
    FAR_AWAY = 4000,   /* points beyond the page; cairo's coordinates are fixed-point */
    STROKE_CHUNK = 64, /* the cost of a stroke grows with its crossings */
    MANY_POINTS = 2000,
};

void fig_note_ink(FigCanvas *canvas, FigPoint point) {
    FigBounds *both[] = {&canvas->ink, &canvas->all};
    for (int k = 0; k < 2; k++)
        *both[k] = (FigBounds){fmin(both[k]->left, point.x), fmin(both[k]->top, point.y),
                               fmax(both[k]->right, point.x), fmax(both[k]->bottom, point.y)};
}

void fig_set_colour(FigCanvas *canvas, FigColour colour) {
    cairo_set_source_rgba(canvas->cairo, colour.red, colour.green, colour.blue, colour.alpha);
}

static bool take_pen(FigCanvas *canvas, FigPen pen) {
    static const struct {
        const char *style;
        int count;
        double lengths[4];
    } patterns[] = {{"--", 2, {4.5, 2.5}}, {":", 2, {1, 1.8}}, {"-.", 4, {5, 1.8, 1, 1.8}}};
    if (canvas->is_measuring || !pen.style || pen.colour.alpha <= 0 || !(pen.width > 0) ||
        strcmp(pen.style, "none") == 0)
        return false;
    fig_set_colour(canvas, pen.colour);
    double width = fmin(pen.width, FAR_AWAY), dashes[4];
    int count = 0;
    for (size_t k = 0; k < sizeof patterns / sizeof *patterns; k++)
        for (; strcmp(pen.style, patterns[k].style) == 0 && count < patterns[k].count; count++)
            dashes[count] = patterns[k].lengths[count] * fmax(0.8 * width, 0.9);
    cairo_set_line_width(canvas->cairo, width);
    cairo_set_dash(canvas->cairo, dashes, count, 0);
    return true;
}

/* Moves `end` along the segment to the border of the page. False if the segment lies outside. */
static bool clip_end(const FigCanvas *canvas, FigPoint *end, FigPoint other) {
    const double room = 50;
    double x = fmin(fmax(end->x, -room), canvas->page.width + room);
    if (x != end->x) {
        if ((other.x < x) == (end->x < x))
            return false;
        *end = fig_point(x, other.y + (end->y - other.y) * ((x - other.x) / (end->x - other.x)));
    }
    double y = fmin(fmax(end->y, -room), canvas->page.height + room);
    if (y != end->y) {
        if ((other.y < y) == (end->y < y))
            return false;
        *end = fig_point(other.x + (end->x - other.x) * ((y - other.y) / (end->y - other.y)), y);
    }
    return true;
}

typedef struct Stroke {
    FigCanvas *canvas;
    FigPoint last;
    int segments;
    double length; /* so far, for a dash pattern to go on across chunks */
} Stroke;

static void flush(Stroke *stroke) {
    cairo_t *cairo = stroke->canvas->cairo;
    double dashes[4];
    cairo_stroke(cairo);
    cairo_get_dash(cairo, dashes, NULL);
    cairo_set_dash(cairo, dashes, cairo_get_dash_count(cairo), stroke->length);
    stroke->segments = 0;
}

static void line_to(Stroke *stroke, FigPoint point) {
    FigPoint from = stroke->last, to = point;
    stroke->last = point;
    if (fig_is_gap(from) || fig_is_gap(to) || (from.x == to.x && from.y == to.y))
        return;
    if (!clip_end(stroke->canvas, &from, to) || !clip_end(stroke->canvas, &to, from))
        return;
    cairo_t *cairo = stroke->canvas->cairo;
    double x, y;
    cairo_get_current_point(cairo, &x, &y);
    if (stroke->segments == 0 || fabs(x - from.x) + fabs(y - from.y) > 0.02)
        cairo_move_to(cairo, from.x, from.y);
    cairo_line_to(cairo, to.x, to.y);
    stroke->length += hypot(to.x - from.x, to.y - from.y);
    if (++stroke->segments == STROKE_CHUNK)
        flush(stroke);
}

/* Of each run of points within half a dot's width, keeps the first, the last and the extremes. */
static const FigPoint *thinned(const FigCanvas *canvas, const FigPoint *points, int64_t *count) {
    if (*count < MANY_POINTS)
        return points;
    FigPoint *kept = da_scratch(*count, sizeof *kept);
    double columns_per_point = 2 * canvas->dots_per_point;
    int64_t total = 0;
    for (int64_t first = 0, end; first < *count; first = end) {
        double column =
            fig_is_gap(points[first]) ? NAN : floor(points[first].x * columns_per_point);
        int64_t low = first, high = first;
        for (end = first + 1; end < *count && !fig_is_gap(points[end]) &&
                              floor(points[end].x * columns_per_point) == column;
             end++) {
            low = points[end].y < points[low].y ? end : low;
            high = points[end].y > points[high].y ? end : high;
        }
        int64_t chosen[] = {first, low < high ? low : high, low < high ? high : low, end - 1};
        for (int k = 0; k < 4; k++)
            if (k == 0 || chosen[k] != chosen[k - 1])
                kept[total++] = points[chosen[k]];
    }
    *count = total;
    return kept;
}

void fig_stroke(FigCanvas *canvas, const FigPoint *points, int64_t count, FigPen pen) {
    if (!take_pen(canvas, pen))
        return;
    Stroke stroke = {canvas, .last = fig_point(NAN, NAN)};
    points = thinned(canvas, points, &count);
    for (int64_t k = 0; k < count; k++)
        line_to(&stroke, points[k]);
    flush(&stroke);
}

static double near_page(double place, double size) {
    return fmin(fmax(place, -FAR_AWAY), size + FAR_AWAY);
}

static void trace_rings(FigCanvas *canvas, const FigPoint *points, int64_t count) {
    for (int64_t k = 0; k <= count; k++)
        if (k < count && !fig_is_gap(points[k])) {
            cairo_line_to(canvas->cairo, near_page(points[k].x, canvas->page.width),
                          near_page(points[k].y, canvas->page.height));
        } else {
            cairo_close_path(canvas->cairo);
            cairo_new_sub_path(canvas->cairo);
        }
}

static void paint_path(FigCanvas *canvas, FigColour fill, FigPen pen) {
    if (fill.alpha > 0 && !canvas->is_measuring) {
        fig_set_colour(canvas, fill);
        cairo_fill_preserve(canvas->cairo);
    }
    if (take_pen(canvas, pen))
        cairo_stroke(canvas->cairo);
    cairo_new_path(canvas->cairo);
}

void fig_polygon(FigCanvas *canvas, const FigPoint *points, int64_t count, FigColour fill,
                 FigPen pen) {
    points = thinned(canvas, points, &count);
    trace_rings(canvas, points, count);
    paint_path(canvas, fill, count < MANY_POINTS ? pen : (FigPen){0});
    if (count < MANY_POINTS)
        return;
    for (int64_t first = 0, end = 0; first < count; first = ++end) { /* in chunks */
        while (end < count && !fig_is_gap(points[end]))
            end++;
        fig_stroke(canvas, points + first, end - first, pen);
        if (end > first)
            fig_stroke(canvas, (FigPoint[]){points[end - 1], points[first]}, 2, pen);
    }
}

void fig_tile(FigCanvas *canvas, const FigPoint *points, int64_t count, FigColour fill) {
    /* Whoever shows a vector file will smooth the edges, so there the tiles overlap a little. */
    bool overlaps = !canvas->is_raster && fill.alpha == 1;
    cairo_set_antialias(canvas->cairo,
                        canvas->is_raster ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
    fig_polygon(canvas, points, count, fill, (FigPen){fill, overlaps ? 0.4 : 0, "-"});
    cairo_set_antialias(canvas->cairo, CAIRO_ANTIALIAS_DEFAULT);
}

/* A line of whole dots is sharp if its edges lie between dots. */
static FigPoint sharpened(const FigCanvas *canvas, FigPoint point, FigPen *pen) {
    if (!canvas->is_raster)
        return point;
    double dots = canvas->dots_per_point, width = fmax(1, round(pen->width * dots));
    pen->width = width / dots;
    return fig_point((round(point.x * dots - width / 2) + width / 2) / dots,
                     (round(point.y * dots - width / 2) + width / 2) / dots);
}

void fig_rule(FigCanvas *canvas, FigPoint from, FigPoint to, FigPen pen) {
    fig_note_ink(canvas, from);
    fig_note_ink(canvas, to);
    if (from.x == to.x || from.y == to.y) {
        from = sharpened(canvas, from, &pen);
        to = sharpened(canvas, to, &pen);
    }
    fig_stroke(canvas, (FigPoint[]){from, to}, 2, pen);
}

void fig_rectangle(FigCanvas *canvas, FigBox box, FigColour fill, FigPen pen) {
    FigPoint from = fig_point(box.x, box.y), to = fig_point(box.x + box.width, box.y + box.height);
    fig_note_ink(canvas, from);
    fig_note_ink(canvas, to);
    from = sharpened(canvas, from, &pen);
    to = sharpened(canvas, to, &pen);
    fig_polygon(canvas, (FigPoint[]){from, fig_point(to.x, from.y), to, fig_point(from.x, to.y)}, 4,
                fill, pen);
}

/* A regular polygon, or with an inner radius a star. The first corner is at `degrees`. */
static void trace_star(cairo_t *cairo, FigPoint at, int corners, double degrees, double outer,
                       double inner) {
    for (int k = 0; k<2 * corners; k += inner> 0 ? 1 : 2) {
        double angle = degrees * M_PI / 180 + M_PI * k / corners, radius = k % 2 ? inner : outer;
        cairo_line_to(cairo, at.x + radius * cos(angle), at.y - radius * sin(angle));
    }
    cairo_close_path(cairo);
}

static void trace_spokes(cairo_t *cairo, FigPoint at, int count, double degrees, double radius) {
    for (int k = 0; k < count; k++) {
        double angle = degrees * M_PI / 180 + M_PI * k / count;
        cairo_move_to(cairo, at.x - radius * cos(angle), at.y - radius * sin(angle));
        cairo_line_to(cairo, at.x + radius * cos(angle), at.y + radius * sin(angle));
    }
}

void fig_mark(FigCanvas *canvas, FigPoint at, const FigMarker *marker) {
    double radius = fmin(marker->size / 2, FAR_AWAY);
    if (!(radius > 0) || !(fabs(at.x) < FAR_AWAY + canvas->page.width) ||
        !(fabs(at.y) < FAR_AWAY + canvas->page.height))
        return;
    cairo_t *cairo = canvas->cairo;
    FigPen pen = {marker->edge, marker->width, "-"};
    if (strchr(".+x*_|", marker->shape) && pen.colour.alpha == 0)
        pen.colour = marker->face;
    switch (marker->shape) {
    case '.':
        cairo_arc(cairo, at.x, at.y, fmax(radius / 3, 0.4), 0, 2 * M_PI);
        paint_path(canvas, pen.colour, (FigPen){0});
        return;
    case 'o': cairo_arc(cairo, at.x, at.y, radius, 0, 2 * M_PI); break;
    case 's': trace_star(cairo, at, 4, 45, 1.2 * radius, 0); break;
    case 'd': trace_star(cairo, at, 4, 0, 1.2 * radius, 0); break;
    case '^': trace_star(cairo, at, 3, 90, 1.25 * radius, 0); break;
    case 'v': trace_star(cairo, at, 3, 270, 1.25 * radius, 0); break;
    case '<': trace_star(cairo, at, 3, 180, 1.25 * radius, 0); break;
    case '>': trace_star(cairo, at, 3, 0, 1.25 * radius, 0); break;
    case 'p': trace_star(cairo, at, 5, 90, 1.3 * radius, 0.52 * radius); break;
    case 'h': trace_star(cairo, at, 6, 90, 1.25 * radius, 0.72 * radius); break;
    case '+': trace_spokes(cairo, at, 2, 0, radius); break;
    case 'x': trace_spokes(cairo, at, 2, 45, radius); break;
    case '*': trace_spokes(cairo, at, 4, 0, radius); break;
    case '_': trace_spokes(cairo, at, 1, 0, radius); break;
    case '|': trace_spokes(cairo, at, 1, 90, radius); break;
    default: break;
    }
    paint_path(canvas, marker->face, pen);
}

/* The marker, drawn once in the middle of a square of 2 * reach + 1 dots. */
static cairo_surface_t *new_stamp(const FigCanvas *canvas, const FigMarker *marker, int reach) {
    cairo_surface_t *stamp =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2 * reach + 1, 2 * reach + 1);
    FigCanvas small = *canvas;
    small.cairo = cairo_create(stamp);
    cairo_translate(small.cairo, reach + 0.5, reach + 0.5);
    cairo_scale(small.cairo, canvas->dots_per_point, canvas->dots_per_point);
    fig_mark(&small, fig_point(0, 0), marker);
    cairo_destroy(small.cairo);
    return stamp;
}

static void press_stamp(cairo_t *cairo, cairo_surface_t *stamp, FigPoint at, int reach) {
    cairo_matrix_t matrix;
    cairo_user_to_device(cairo, &at.x, &at.y);
    cairo_get_matrix(cairo, &matrix);
    cairo_identity_matrix(cairo);
    cairo_set_source_surface(cairo, stamp, floor(at.x) - reach, floor(at.y) - reach);
    cairo_paint(cairo);
    cairo_set_matrix(cairo, &matrix);
}

void fig_drop_covered(const FigCanvas *canvas, FigPoint *points, int64_t count, double alpha) {
    if (count < MANY_POINTS)
        return;
    double dots = fmin(canvas->dots_per_point, 3);
    int64_t size[] = {(int64_t)(canvas->page.width * dots) + 1,
                      (int64_t)(canvas->page.height * dots) + 1};
    uint8_t *layers = da_zeros(DA_UINT8, false, 2, size)->data;
    int most_layers = alpha < 1 ? (int)fmin(4 / alpha, UINT8_MAX) : 1;
    for (int64_t k = count - 1; k >= 0; k--) {
        double x = points[k].x * dots, y = points[k].y * dots;
        bool is_on_page = x >= 0 && x < (double)size[0] && y >= 0 && y < (double)size[1];
        uint8_t *drawn = is_on_page ? &layers[(int64_t)y * size[0] + (int64_t)x] : NULL;
        if (drawn && *drawn < most_layers)
            ++*drawn;
        else
            points[k].x = NAN;
    }
}

void fig_mark_all(FigCanvas *canvas, FigPoint *points, int64_t count, const FigMarker *marker) {
    if (!(marker->size > 0))
        return;
    fig_drop_covered(canvas, points, count,
                     marker->face.alpha > 0 ? marker->face.alpha : marker->edge.alpha);
    if (count < MANY_POINTS || !canvas->is_raster || marker->size + fabs(marker->width) > 100) {
        for (int64_t k = 0; k < count; k++)
            fig_mark(canvas, points[k], marker);
        return;
    }
    int reach = (int)((0.7 * marker->size + fmax(marker->width, 0)) * canvas->dots_per_point) + 1;
    cairo_surface_t *stamp = new_stamp(canvas, marker, reach);
    for (int64_t k = 0; k < count; k++)
        if (!fig_is_gap(points[k]))
            press_stamp(canvas->cairo, stamp, points[k], reach);
    cairo_surface_destroy(stamp);
}

void fig_set_up(cairo_t *cairo) {
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
}

void fig_paint_picture(FigCanvas *canvas, cairo_surface_t *picture, double left, double top) {
    cairo_save(canvas->cairo);
    cairo_scale(canvas->cairo, 1 / canvas->dots_per_point, 1 / canvas->dots_per_point);
    cairo_set_source_surface(canvas->cairo, picture, left, top);
    cairo_paint(canvas->cairo);
    cairo_restore(canvas->cairo);
    cairo_surface_finish(picture); /* a vector surface takes its copy now */
    cairo_surface_destroy(picture);
}
