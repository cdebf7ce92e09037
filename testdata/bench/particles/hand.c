#include "../clock.h"

enum { N = 500, STEPS = 20000 };
static struct { double x, v, bounces; } p[N];

int main(void) {
    for (int k = 0; k < N; k++)
        p[k].x = (k + 1) / 100.0;
    double start = now(), heights = 0, bounces = 0;
    for (int step = 0; step < STEPS; step++) {
        for (int k = 0; k < N; k++) {
            p[k].v += 0.01 * (sin(p[k].x) - 2 - 0.1 * p[k].v);
            p[k].x += 0.01 * p[k].v;
            if (p[k].x < 0) {
                p[k].x = -p[k].x;
                p[k].v = 1 - p[k].v;
                p[k].bounces++;
            }
        }
    }
    for (int k = 0; k < N; k++)
        heights += p[k].x, bounces += p[k].bounces;
    report(heights + bounces, now() - start);
}
