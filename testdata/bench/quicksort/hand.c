#include "../clock.h"

enum { N = 1000000 };

static void quicksort(double *x, int low, int high) {
    double pivot = x[(low + high) / 2];
    int i = low, j = high;
    while (i <= j) {
        while (x[i] < pivot)
            i++;
        while (x[j] > pivot)
            j--;
        if (i <= j) {
            double kept = x[i];
            x[i++] = x[j];
            x[j--] = kept;
        }
    }
    if (low < j)
        quicksort(x, low, j);
    if (i < high)
        quicksort(x, i, high);
}

int main(void) {
    static double x[N];
    for (long k = 0, seed = 1; k < N; k++) {
        seed = 16807 * seed % 2147483647;
        x[k] = (double)seed / 2147483647;
    }
    double start = now();
    quicksort(x, 0, N - 1);
    report(x[999] + x[N / 2 - 1], now() - start);
}
