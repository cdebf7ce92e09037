#include <complex.h>

#include "../clock.h"

int main(void) {
    int n = 400, limit = 100;
    double complex c = -0.8 + 0.156 * I;
    double total = 0, start = now();
    for (int col = 1; col <= n; col++)
        for (int row = 1; row <= n; row++) {
            double complex z = (-1.5 + 3.0 * col / n) + I * (-1 + 2.0 * row / n);
            int k = 0;
            for (; k < limit && cabs(z) <= 2; k++)
                z = z * z + c;
            total += k;
        }
    double complex *found = calloc(n * n, sizeof *found), *spectrum = calloc(n, sizeof *spectrum);
    for (int col = 1; col <= n; col++)
        for (int row = 1; row <= n; row++) {
            double complex z = (-1 + 2.0 * col / n + 1e-3) + I * (-1 + 2.0 * row / n);
            for (int k = 0; k < 8; k++)
                z -= (z * z * z - 1) / (3 * (z * z));
            found[row - 1 + (col - 1) * n] = z;
        }
    for (int k = 0; k < n; k++) {
        double complex w = cexp(-2 * I * M_PI * k / n), turn = 1;
        for (int m = 0; m < 25 * n; m++) {
            spectrum[k] += found[m] * turn;
            turn *= w;
        }
    }
    printf("result %.4e\nseconds %.6f\n", total + cabs(spectrum[0]) + cabs(spectrum[1]),
           now() - start);
}
