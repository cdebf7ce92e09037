#include "../clock.h"

enum { N = 50000, DEGREE = 6 };
static int target[N][DEGREE], nodes[N * DEGREE], queue[N], level[N];
static double weight[N][DEGREE], keys[N * DEGREE], dist[N];
static char visited[N];

static double shortest_paths(int source) {
    for (int u = 0; u < N; u++)
        dist[u] = INFINITY;
    dist[source] = keys[1] = 0;
    nodes[1] = source;
    for (int count = 1; count > 0;) {
        double d = keys[1], key = keys[count];
        int u = nodes[1], node = nodes[count--], i = 1;
        while (2 * i <= count) {
            int child = 2 * i;
            if (child < count && keys[child + 1] < keys[child])
                child++;
            if (keys[child] >= key)
                break;
            keys[i] = keys[child];
            nodes[i] = nodes[child];
            i = child;
        }
        keys[i] = key;
        nodes[i] = node;
        for (int e = 0; e < DEGREE && d <= dist[u]; e++) {
            int v = target[u][e];
            if (d + weight[u][e] >= dist[v])
                continue;
            dist[v] = d + weight[u][e];
            for (i = ++count; i > 1 && keys[i / 2] > dist[v]; i /= 2) {
                keys[i] = keys[i / 2];
                nodes[i] = nodes[i / 2];
            }
            keys[i] = dist[v];
            nodes[i] = v;
        }
    }
    double total = 0;
    for (int u = 0; u < N; u++)
        total += isfinite(dist[u]) ? dist[u] : 0;
    return total;
}

static double levels(int source) {
    memset(visited, 0, sizeof visited);
    visited[source] = 1;
    level[source] = 0;
    queue[0] = source;
    double total = 0;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int e = 0, u = queue[head]; e < DEGREE; e++) {
            int v = target[u][e];
            if (!visited[v]) {
                visited[v] = 1;
                total += level[v] = level[u] + 1;
                queue[tail++] = v;
            }
        }
    return total;
}

int main(void) {
    long seed = 1;
    for (int u = 0; u < N; u++)
        for (int e = 0; e < DEGREE; e++) {
            seed = 16807 * seed % 2147483647;
            target[u][e] = (int)(seed % N);
            weight[u][e] = (double)(1 + seed / N % 100);
        }
    double total = 0, start = now();
    for (int source = 0; source < 8; source++)
        total += shortest_paths(source) + levels(source);
    report(total, now() - start);
}
