#include <stdint.h>

#include "../clock.h"

enum { N = 64, WORDS = 624, SHIFT = 397 };
static uint32_t words[WORDS];
static int used = WORDS, spin[N][N];

/* The Mersenne Twister, which is what rand uses. */
static uint32_t next_word(void) {
    if (used == WORDS) {
        for (int k = 0; k < WORDS; k++) {
            uint32_t y = (words[k] & 0x80000000) | (words[(k + 1) % WORDS] & 0x7fffffff);
            words[k] = words[(k + SHIFT) % WORDS] ^ y >> 1 ^ (y & 1) * 0x9908b0df;
        }
        used = 0;
    }
    uint32_t y = words[used++];
    y ^= y >> 11;
    y ^= y << 7 & 0x9d2c5680;
    y ^= y << 15 & 0xefc60000;
    return y ^ y >> 18;
}

static double uniform(void) {
    double high = next_word() >> 5, low = next_word() >> 6;
    return (high * 0x1p26 + low) * 0x1p-53;
}

int main(void) {
    double total = 0, start = now();
    uint64_t state = 88172645463325252, lcg = 1;
    uint32_t small = 2463534242;
    for (int k = 0; k < 10000000; k++) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        small ^= small << 13;
        small ^= small >> 17;
        small ^= small << 5;
        lcg = (1664525 * lcg + 1013904223) % 4294967296;
        double x = (double)(state >> 11) / 0x1p53, y = small / 0x1p32, z = (double)lcg / 0x1p32;
        total += x * x + y * y + z * z < 1;
    }
    words[0] = 1;
    for (uint32_t k = 1; k < WORDS; k++)
        words[k] = 1812433253 * (words[k - 1] ^ words[k - 1] >> 30) + k;
    for (int k = 0; k < N * N; k++)
        spin[k / N][k % N] = 1;
    for (int step = 0; step < 2000000; step++) {
        int i = (int)(uniform() * N), j = (int)(uniform() * N);
        int change = 2 * spin[i][j] *
                     (spin[(i + 1) % N][j] + spin[(i + N - 1) % N][j] + spin[i][(j + 1) % N] +
                      spin[i][(j + N - 1) % N]);
        if (change <= 0 || uniform() < exp(-0.42 * change))
            spin[i][j] = -spin[i][j];
    }
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            total += spin[i][j];
    report(total, now() - start);
}
