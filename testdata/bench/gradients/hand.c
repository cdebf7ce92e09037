#include "../clock.h"

enum { M = 300, N = M * M };
static int first[N + 1], column[5 * N];
static double value[5 * N], x[N], r[N], p[N], q[N];

static void assemble(void) {
    for (int row = 0, count = 0; row < N; row++) {
        const int places[] = {row - M, row % M > 0 ? row - 1 : -1, row,
                              row % M < M - 1 ? row + 1 : -1, row + M};
        for (int k = 0; k < 5; k++) {
            if (places[k] >= 0 && places[k] < N) {
                column[count] = places[k];
                value[count++] = places[k] == row ? 4 : -1;
            }
        }
        first[row + 1] = count;
    }
}

int main(void) {
    assemble();
    double start = now(), old = N, total = 0;
    for (int i = 0; i < N; i++)
        r[i] = p[i] = 1;
    for (int step = 0; step < 400; step++) {
        double curvature = 0, next = 0;
        for (int i = 0; i < N; i++) {
            double sum = 0;
            for (int k = first[i]; k < first[i + 1]; k++)
                sum += value[k] * p[column[k]];
            q[i] = sum;
            curvature += p[i] * sum;
        }
        for (int i = 0; i < N; i++) {
            x[i] += old / curvature * p[i];
            r[i] -= old / curvature * q[i];
            next += r[i] * r[i];
        }
        for (int i = 0; i < N; i++)
            p[i] = r[i] + next / old * p[i];
        old = next;
    }
    for (int i = 0; i < N; i++)
        total += x[i];
    report(total, now() - start);
}
