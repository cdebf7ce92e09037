#include "../clock.h"

enum { N = 2000, DEGREE = 8 };
static int next[N][DEGREE], count[N], depth[N], queue[N];

static double search(int source) {
    double total = 0;
    for (int k = 0; k < N; k++)
        depth[k] = -1;
    depth[source] = 0;
    queue[0] = source;
    for (int head = 0, tail = 1; head < tail; head++) {
        int u = queue[head];
        for (int m = 0; m < count[u]; m++) {
            int w = next[u][m];
            if (depth[w] < 0) {
                depth[w] = depth[u] + 1;
                queue[tail++] = w;
                total += depth[w];
            }
        }
    }
    return total;
}

int main(void) {
    long long seed = 1;
    for (int k = 1; k <= DEGREE * N; k++) {
        seed = seed * 16807 % 2147483647;
        next[k % N][count[k % N]++] = (int)(seed % N);
    }
    double start = now(), total = 0;
    for (int source = 0; source < N; source++)
        total += search(source);
    report(total, now() - start);
}
