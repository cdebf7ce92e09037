#include "../clock.h"

enum { N = 200, STEPS = 3000 };
static double u[N][N], v[N][N];

int main(void) {
    double t = 0, dt = 0.1, peak = 0, total = 0;
    u[N / 2 - 1][N / 2 - 1] = 1;
    double start = now();
    for (int step = 0; step < STEPS; step++) {
        for (int j = 1; j < N - 1; j++)
            for (int i = 1; i < N - 1; i++)
                v[j][i] +=
                    dt * (u[j][i - 1] + u[j][i + 1] + u[j - 1][i] + u[j + 1][i] - 4 * u[j][i]);
        for (int j = 1; j < N - 1; j++)
            for (int i = 1; i < N - 1; i++)
                u[j][i] += dt * v[j][i];
        t += dt;
        peak = fmax(peak, u[1][1]);
    }
    for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++)
            total += u[j][i] * u[j][i];
    report(t + peak + total, now() - start);
}
