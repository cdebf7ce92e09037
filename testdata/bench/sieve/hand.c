#include <stdint.h>

#include "../clock.h"

enum { N = 5000000, M = 500000 };
static uint8_t is_prime[N + 1], pixels[M + 1];
static int32_t sums[M + 1];

static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
}

int main(void) {
    double start = now();
    long total = 0;
    memset(is_prime, 1, sizeof is_prime);
    for (int p = 2; p * p <= N; p++)
        for (int multiple = p * p; is_prime[p] && multiple <= N; multiple += p)
            is_prime[multiple] = 0;
    for (int k = 1; k <= N; k++)
        total += is_prime[k];
    for (long first = 1; first <= 50000; first++)
        for (long x = first; x != 1; total++)
            x = x % 2 == 0 ? x / 2 : 3 * x + 1;
    for (int k = 1; k <= M; k++) {
        for (int rest = k; rest > 0; rest /= 10)
            pixels[k] += rest % 10;
        total += (gcd(k, 360360) == 1) + (k >> 2 & 1);
    }
    for (int pass = 1; pass <= 20; pass++) {
        for (int k = 2; k <= M; k++)
            sums[k] = sums[k - 1] / 3 + (pixels[k] >> 1) * pass;
        total += sums[M];
    }
    printf("result %.8e\nseconds %.6f\n", (double)total, now() - start);
}
