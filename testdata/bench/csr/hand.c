#include "../clock.h"

enum { M = 200, N = M * M };
static int first[N + 1], column[5 * N];
static double value[5 * N], x[N], y[N], b[N];

int main(void) {
    const int offsets[] = {-M, -1, 0, 1, M};
    for (int row = 0, count = 0; row < N; row++) {
        for (int k = 0; k < 5; k++)
            if (row + offsets[k] >= 0 && row + offsets[k] < N) {
                column[count] = row + offsets[k];
                value[count++] = 5.1 * (offsets[k] == 0) - 1;
            }
        first[row + 1] = count;
        b[row] = 1;
    }
    double total = 0, diagonal = 0, start = now();
    for (int sweep = 0; sweep < 150; sweep++) {
        for (int row = 0; row < N; row++) {
            double s = b[row];
            for (int k = first[row]; k < first[row + 1]; k++)
                if (column[k] == row)
                    diagonal = value[k];
                else
                    s -= value[k] * x[column[k]];
            x[row] = s / diagonal;
        }
        for (int row = 0; row < N; row++) {
            double s = 0;
            for (int k = first[row]; k < first[row + 1]; k++)
                s += value[k] * x[column[k]];
            y[row] = s;
        }
    }
    for (int row = 0; row < N; row++)
        total += x[row] + y[row];
    report(total, now() - start);
}
