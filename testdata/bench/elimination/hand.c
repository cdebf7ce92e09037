#include "../clock.h"

enum { N = 300 };
static double original[N][N], a[N][N], x[N]; /* by columns */

static void swap(double *first, double *second) {
    double kept = *first;
    *first = *second;
    *second = kept;
}

static void eliminate(int k) {
    int p = k;
    for (int i = k; i < N; i++)
        if (fabs(a[k][i]) > fabs(a[k][p]))
            p = i;
    for (int j = 0; j < N; j++)
        swap(&a[j][k], &a[j][p]);
    swap(&x[k], &x[p]);
    for (int i = k + 1; i < N; i++)
        a[k][i] /= a[k][k];
    for (int j = k + 1; j < N; j++) {
        double factor = a[j][k];
        for (int i = k + 1; i < N; i++)
            a[j][i] -= a[k][i] * factor;
    }
    for (int i = k + 1; i < N; i++)
        x[i] -= a[k][i] * x[k];
}

int main(void) {
    for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++)
            original[j][i] = (i + 1) * (j + 1) % 17 + 5 * (i == j);
    double start = now(), total = 0;
    for (int trial = 1; trial <= 50; trial++) {
        memcpy(a, original, sizeof a);
        for (int i = 0; i < N; i++)
            x[i] = trial;
        for (int k = 0; k < N - 1; k++)
            eliminate(k);
        for (int k = N - 1; k >= 0; k--) {
            double known = 0;
            for (int j = k + 1; j < N; j++)
                known += a[j][k] * x[j];
            x[k] = (x[k] - known) / a[k][k];
            total += x[k];
        }
    }
    report(total, now() - start);
}
