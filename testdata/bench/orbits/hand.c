#include <string.h>

#include "../clock.h"

enum { N = 400 };

static double x[N][3], v[N][3], a[N][3], mass[N];

static void accelerate(void) {
    memset(a, 0, sizeof a);
    for (int i = 0; i < N; i++)
        for (int j = i + 1; j < N; j++) {
            double r[] = {x[j][0] - x[i][0], x[j][1] - x[i][1], x[j][2] - x[i][2]};
            double d = sqrt(r[0] * r[0] + r[1] * r[1] + r[2] * r[2]) + 0.1;
            for (int k = 0; k < 3; k++) {
                double pull = r[k] / (d * d * d);
                a[i][k] += mass[j] * pull;
                a[j][k] -= mass[i] * pull;
            }
        }
}

int main(void) {
    double dt = 1e-4, energy = 0;
    for (int i = 0; i < N; i++) {
        x[i][0] = cos(i + 1);
        x[i][1] = sin(2 * (i + 1));
        x[i][2] = cos(3 * (i + 1));
        mass[i] = 1 + (i + 1) % 3;
    }
    double start = now();
    for (int step = 0; step < 200; step++) {
        accelerate();
        for (int i = 0; i < N; i++)
            for (int k = 0; k < 3; k++) {
                v[i][k] += dt * a[i][k];
                x[i][k] += dt * v[i][k];
            }
    }
    for (int i = 0; i < N; i++)
        for (int k = 0; k < 3; k++)
            energy += v[i][k] * v[i][k];
    report(energy, now() - start);
}
