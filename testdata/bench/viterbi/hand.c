#include "../clock.h"

enum { STATES = 20, STEPS = 200000 };
static double move[STATES][STATES], emit[4][STATES], score[STEPS][STATES];
static int from[STEPS][STATES], seen[STEPS];

static void advance(int t) {
    for (int j = 0; j < STATES; j++) {
        double best = -INFINITY;
        int source = 0;
        for (int i = 0; i < STATES; i++) {
            if (score[t - 1][i] + move[j][i] > best) {
                best = score[t - 1][i] + move[j][i];
                source = i;
            }
        }
        score[t][j] = best + emit[seen[t]][j];
        from[t][j] = source;
    }
}

int main(void) {
    for (int j = 0; j < STATES; j++) {
        for (int i = 0; i < STATES; i++)
            move[j][i] = sin((i + 1) * (j + 1));
        for (int symbol = 0; symbol < 4; symbol++)
            emit[symbol][j] = cos((symbol + 1) * (j + 1));
    }
    for (long long t = 1; t <= STEPS; t++)
        seen[t - 1] = (int)(t * t % 7 / 2);
    double start = now();
    for (int t = 1; t < STEPS; t++)
        advance(t);
    int state = 0;
    for (int j = 0; j < STATES; j++)
        if (score[STEPS - 1][j] > score[STEPS - 1][state])
            state = j;
    double total = score[STEPS - 1][state];
    for (int t = STEPS - 1; t > 0; t--) {
        total += state + 1;
        state = from[t][state];
    }
    report(total, now() - start);
}
