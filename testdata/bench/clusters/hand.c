#include "../clock.h"

enum { N = 20000, DIMS = 16, GROUPS = 10 };
static double points[N][DIMS], centres[GROUPS][DIMS];

static int nearest(const double *point) {
    double best = INFINITY;
    int label = 0;
    for (int k = 0; k < GROUPS; k++) {
        double distance = 0;
        for (int d = 0; d < DIMS; d++)
            distance += (point[d] - centres[k][d]) * (point[d] - centres[k][d]);
        if (distance < best) {
            best = distance;
            label = k;
        }
    }
    return label;
}

int main(void) {
    for (int i = 0; i < N; i++)
        for (int d = 0; d < DIMS; d++)
            points[i][d] = sin((i + 1) * (d + 1) * 0.37);
    memcpy(centres, points, sizeof centres);
    double start = now(), total = 0;
    for (int pass = 0; pass < 40; pass++) {
        double sums[GROUPS][DIMS] = {0}, counts[GROUPS] = {0};
        for (int i = 0; i < N; i++) {
            int label = nearest(points[i]);
            counts[label]++;
            for (int d = 0; d < DIMS; d++)
                sums[label][d] += points[i][d];
        }
        for (int k = 0; k < GROUPS; k++)
            for (int d = 0; d < DIMS; d++)
                centres[k][d] = sums[k][d] / counts[k];
    }
    for (int k = 0; k < GROUPS; k++)
        for (int d = 0; d < DIMS; d++)
            total += centres[k][d] * centres[k][d];
    report(total, now() - start);
}
