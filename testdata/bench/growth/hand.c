#include "../clock.h"

typedef struct List {
    double *items;
    size_t count, room;
} List;

static void push(List *list, double item) {
    if (list->count == list->room) {
        list->room = 2 * list->room + 4;
        list->items = realloc(list->items, list->room * sizeof item);
    }
    list->items[list->count++] = item;
}

int main(void) {
    double total = 0, x = 0.3, start = now();
    for (int trial = 0; trial < 100; trial++) {
        List history = {0}, peaks = {0}, stack = {0}, events = {0};
        for (int k = 1; k <= 100000; k++) {
            x = 3.99 * x * (1 - x);
            push(&history, x);
            if (x > 0.9)
                push(&peaks, k);
            while (stack.count > 0 && stack.items[stack.count - 1] < x)
                stack.count--;
            push(&stack, x);
            if (x > 0.99749) {
                push(&events, k);
                push(&events, x);
            }
        }
        total += history.items[history.count - 1] + peaks.items[peaks.count - 1] +
                 (double)(peaks.count + stack.count);
        for (size_t k = 0; k < events.count; k += 2)
            total += events.items[k];
        free(history.items);
        free(peaks.items);
        free(stack.items);
        free(events.items);
    }
    printf("result %.8e\nseconds %.6f\n", total, now() - start);
}
