#include <ctype.h>

#include "../clock.h"

enum { N = 1000000, LENGTH = 4000 };
static char text[N];

static int least(int a, int b) {
    return a < b ? a : b;
}

static int edit_distance(const char *a, const char *b) {
    static int previous[LENGTH + 1], current[LENGTH + 1];
    for (int j = 0; j <= LENGTH; j++)
        previous[j] = j;
    for (int i = 0; i < LENGTH; i++) {
        current[0] = i + 1;
        for (int j = 0; j < LENGTH; j++)
            current[j + 1] =
                least(least(previous[j + 1] + 1, current[j] + 1), previous[j] + (a[i] != b[j]));
        memcpy(previous, current, sizeof current);
    }
    return previous[LENGTH];
}

int main(void) {
    const char alphabet[] = "etaoin shrdlu ETAOIN 0123, cmfwyp.";
    for (long k = 0, seed = 1; k < N; k++) {
        seed = 16807 * seed % 2147483647;
        text[k] = alphabet[seed % (sizeof alphabet - 1)];
    }
    double total = 0, counts[26] = {0}, start = now();
    for (int pass = 0; pass < 5; pass++) {
        double value = 0;
        for (int k = 0, in_word = 0; k < N; k++) {
            int ch = (unsigned char)text[k];
            if (isspace(ch)) {
                in_word = 0;
            } else if (isalpha(ch)) {
                total += !in_word;
                in_word = 1;
                counts[tolower(ch) - 'a']++;
            } else if (ch >= '0' && ch <= '9') {
                value = 10 * value + (ch - '0');
            } else {
                total += ch == ',' || ch == ';' ? fmod(value, 1000) : ch == '.';
                value = 0;
            }
        }
    }
    total += counts[4] + edit_distance(text, text + LENGTH);
    printf("result %.8e\nseconds %.6f\n", total, now() - start);
}
