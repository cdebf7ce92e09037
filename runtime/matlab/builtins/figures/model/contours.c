/* Contours by marching squares. Each crossing of a cell links the edge where the line enters to the
 * edge where it leaves, with the higher ground always on the same side; lines are chains of links.
 *
 * The grid is framed by a ring of points without a value, which lie on its border. */
#include <math.h>
#include <string.h>

#include "runtime/matlab/builtins/figures/model/geometry.h"
#include "runtime/matlab/builtins/figures/model/scales.h"

/* Edge 2p runs down from point p of the framed grid, and edge 2p + 1 to its right. */
typedef struct Tracer {
    const FigGrid *grid;
    double level;
    int64_t rows, cols;
    int64_t *next; /* or 0, which is an edge of the frame and never crossed */
    bool *is_entered;
    int64_t links;
    double *x, *y;
    int64_t count;
} Tracer;

static double height_at(const Tracer *tracer, int64_t row, int64_t col) {
    if (row < 1 || col < 1 || row > tracer->rows - 2 || col > tracer->cols - 2)
        return NAN;
    double z = tracer->grid->z.at[(col - 1) * (tracer->rows - 2) + row - 1];
    return isfinite(z) ? z : NAN;
}

static void link_cell(Tracer *tracer, int64_t row, int64_t col, bool encloses) {
    double z[] = {height_at(tracer, row, col), height_at(tracer, row + 1, col),
                  height_at(tracer, row + 1, col + 1), height_at(tracer, row, col + 1)};
    double middle = (z[0] + z[1] + z[2] + z[3]) / 4;
    if (isnan(middle) && !encloses)
        return;
    int64_t point = col * tracer->rows + row;
    int64_t edges[] = {2 * point, 2 * (point + 1) + 1, 2 * (point + tracer->rows), 2 * point + 1};
    bool is_high[4];
    for (int k = 0; k < 4; k++)
        is_high[k] = z[k] >= tracer->level;
    int turn = middle >= tracer->level ? 1 : 3; /* decides a saddle */
    for (int from = 0; from < 4; from++) {
        if (!is_high[from] || is_high[(from + 1) % 4])
            continue;
        int to = (from + turn) % 4;
        while (is_high[to] || !is_high[(to + 1) % 4])
            to = (to + turn) % 4;
        tracer->next[edges[from]] = edges[to];
        tracer->is_entered[edges[to]] = true;
        tracer->links++;
    }
}

static void add_crossing(Tracer *tracer, int64_t edge) {
    int64_t rows[2], cols[2];
    rows[0] = edge / 2 % tracer->rows, rows[1] = rows[0] + !(edge % 2);
    cols[0] = edge / 2 / tracer->rows, cols[1] = cols[0] + edge % 2;
    double z[] = {height_at(tracer, rows[0], cols[0]), height_at(tracer, rows[1], cols[1])};
    int from = isnan(z[0]), to = !isnan(z[1]);
    double along = from == to ? 0 : (tracer->level - z[0]) / (z[1] - z[0]);
    double x = fig_grid_x(tracer->grid, rows[from] - 1, cols[from] - 1);
    double y = fig_grid_y(tracer->grid, rows[from] - 1, cols[from] - 1);
    tracer->x[tracer->count] =
        x + along * (fig_grid_x(tracer->grid, rows[to] - 1, cols[to] - 1) - x);
    tracer->y[tracer->count] =
        y + along * (fig_grid_y(tracer->grid, rows[to] - 1, cols[to] - 1) - y);
    tracer->count++;
}

static void follow(Tracer *tracer, int64_t edge) {
    while (edge) {
        add_crossing(tracer, edge);
        int64_t next = tracer->next[edge];
        tracer->next[edge] = 0;
        edge = next;
    }
    tracer->x[tracer->count] = tracer->y[tracer->count] = NAN;
    tracer->count++;
}

FigSeries fig_contour_lines(const FigGrid *grid, double level, bool encloses) {
    Tracer tracer = {grid, level, .rows = grid->z.rows + 2, .cols = grid->z.cols + 2};
    int64_t edges = 2 * tracer.rows * tracer.cols;
    tracer.next = da_zeros(DA_INT64, false, 2, (int64_t[]){edges, 1})->data;
    tracer.is_entered = da_zeros(DA_LOGICAL, false, 2, (int64_t[]){edges, 1})->data;
    for (int64_t col = 0; col + 1 < tracer.cols; col++)
        for (int64_t row = 0; row + 1 < tracer.rows; row++)
            link_cell(&tracer, row, col, encloses);
    tracer.x = da_scratch(3 * tracer.links, sizeof(double));
    tracer.y = da_scratch(3 * tracer.links, sizeof(double));
    for (int loops = 0; loops < 2; loops++) /* the open lines first, each from its start */
        for (int64_t edge = 0; edge < edges; edge++)
            if (tracer.next[edge] && (loops || !tracer.is_entered[edge]))
                follow(&tracer, edge);
    return (FigSeries){{tracer.x, tracer.y, NULL}, tracer.count};
}

static DArray *level_matrix(const FigGrid *grid, double level) {
    FigSeries lines = fig_contour_lines(grid, level, false);
    DArray *matrix = da_new_matrix(DA_DOUBLE, 2, lines.count);
    double *columns = matrix->data;
    for (int64_t k = 0, head = 0; k < lines.count; k++)
        if (isnan(lines.at[0][k]) || k + 1 == lines.count) {
            columns[2 * head] = level;
            columns[2 * head + 1] = (double)(k - head);
            head = k + 1;
        } else {
            columns[2 * k + 2] = lines.at[0][k];
            columns[2 * k + 3] = lines.at[1][k];
        }
    return matrix;
}

DArray *fig_contour_matrix(const FigGrid *grid, FigNumbers levels) {
    DArray **parts = da_scratch(levels.count + 1, sizeof *parts);
    parts[0] = da_new_matrix(DA_DOUBLE, 2, 0);
    for (int64_t k = 0; k < levels.count; k++) {
        size_t mark = da_mark();
        parts[k + 1] = da_drain_keeping(mark, level_matrix(grid, levels.at[k]));
    }
    return da_concat(1, levels.count + 1, parts);
}

FigNumbers fig_choose_levels(FigNumbers z, int64_t count, bool is_filled) {
    enum { MOST_ROUND_LEVELS = 14 };
    double low = INFINITY, high = -INFINITY;
    for (int64_t k = 0; k < z.count; k++)
        if (isfinite(z.at[k])) {
            low = fmin(low, z.at[k]);
            high = fmax(high, z.at[k]);
        }
    double *levels = da_scratch(count + MOST_ROUND_LEVELS + 2, sizeof *levels);
    int64_t total = 0;
    if (is_filled && low <= high)
        levels[total++] = low;
    for (int64_t k = 1; low < high && k <= count; k++)
        levels[total++] = low + (high - low) * (double)k / (double)(count + 1);
    if (count == 0 && low < high) {
        double step = fig_round_step((high - low) / MOST_ROUND_LEVELS);
        for (int k = 1; k <= MOST_ROUND_LEVELS; k++) {
            double level = (floor(low / step) + k) * step;
            if (level > low && level < high)
                levels[total++] = level;
        }
    }
    return (FigNumbers){levels, total, 1, total};
}

FigNumbers fig_levels(const FigNode *contour) {
    if (fig_value(contour, FIG_LevelList))
        return fig_numbers(contour, FIG_LevelList);
    return fig_choose_levels(fig_numbers(contour, FIG_ZData), 0, fig_on(contour, FIG_Fill));
}
