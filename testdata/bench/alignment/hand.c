#include "../clock.h"

enum { N = 4000, ROOM = 100000, ITEMS = 1000 };
static double score[N + 1][N + 1], best[ROOM + 1];
static int a[N], b[N];

static double larger(double x, double y) {
    return x > y ? x : y;
}

int main(void) {
    for (int k = 1; k <= N; k++) {
        a[k - 1] = k * k % 7;
        b[k - 1] = (3 * k + k / 7) % 7;
    }
    double start = now(), top = 0;
    for (int j = 1; j <= N; j++) {
        for (int i = 1; i <= N; i++) {
            double paired = score[j - 1][i - 1] + 3 * (a[i - 1] == b[j - 1]) - 1;
            score[j][i] =
                larger(larger(larger(paired, score[j][i - 1] - 1), score[j - 1][i] - 1), 0);
        }
    }
    for (int item = 1; item <= ITEMS; item++) {
        int weight = 37 * item % 500 + 1, worth = 91 * item % 300 + 1;
        for (int used = ROOM; used >= weight; used--)
            best[used] = larger(best[used], best[used - weight] + worth);
    }
    for (int i = 0; i <= N; i++)
        top = larger(top, score[N][i]);
    report(top + best[ROOM], now() - start);
}
