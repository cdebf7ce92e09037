#include "../clock.h"

enum { M = 30, N = M * M, COUNT = 2 * (M - 1) * (M - 1) };

static double nodes[N][2], stiffness[N][N];
static int triangles[COUNT][3];

static void add_triangle(const int *corners) {
    const double *p = nodes[corners[0]], *q = nodes[corners[1]], *r = nodes[corners[2]];
    double a = q[0] - p[0], b = q[1] - p[1], c = r[0] - p[0], d = r[1] - p[1], det = a * d - b * c;
    double slopes[2][3] = {{(b - d) / det, d / det, -b / det}, {(c - a) / det, -c / det, a / det}};
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++)
            stiffness[corners[j]][corners[i]] +=
                (slopes[0][i] * slopes[0][j] + slopes[1][i] * slopes[1][j]) * det / 2;
}

int main(void) {
    int count = 0;
    for (int k = 0; k < N; k++) {
        int row = k / M, col = k % M;
        nodes[k][0] = col + 0.2 * sin(k + 1);
        nodes[k][1] = row + 0.2 * cos(k + 1);
        for (int half = 0; half < 2 && row < M - 1 && col < M - 1; half++, count++) {
            triangles[count][0] = k + half;
            triangles[count][1] = k + half * M + 1;
            triangles[count][2] = k + M;
        }
    }
    double start = now(), trace = 0;
    for (int sweep = 0; sweep < 3000; sweep++)
        for (int e = 0; e < count; e++)
            add_triangle(triangles[e]);
    for (int k = 0; k < N; k++)
        trace += stiffness[k][k];
    report(trace, now() - start);
}
