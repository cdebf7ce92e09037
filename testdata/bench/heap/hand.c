#include "../clock.h"

enum { PENDING = 50000, EVENTS = 1500000, MODULUS = 2147483647 };
static double keys[PENDING + 1];
static int count;

static void push(double key) {
    int k = ++count;
    for (; k > 1 && keys[k / 2] > key; k /= 2)
        keys[k] = keys[k / 2];
    keys[k] = key;
}

static double pop(void) {
    double least = keys[1], key = keys[count--];
    int k = 1;
    while (2 * k <= count) {
        int child = 2 * k;
        if (child < count && keys[child + 1] < keys[child])
            child++;
        if (keys[child] >= key)
            break;
        keys[k] = keys[child];
        k = child;
    }
    keys[k] = key;
    return least;
}

int main(void) {
    long long seed = 1;
    double start = now(), t = 0;
    for (int k = 0; k < PENDING; k++) {
        seed = seed * 16807 % MODULUS;
        push((double)seed / MODULUS);
    }
    for (int k = 0; k < EVENTS; k++) {
        t = pop();
        seed = seed * 16807 % MODULUS;
        push(t - log((double)seed / MODULUS));
    }
    report(t, now() - start);
}
