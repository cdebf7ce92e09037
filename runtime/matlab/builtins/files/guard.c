/* A guard is an object in the pool, whose destroy hook runs the cleanup. */
#include "runtime/matlab/builtins/files/guard.h"

#include "darray/container.h"

typedef struct Guard {
    void (*cleanup)(void *state);
    uint64_t state[];
} Guard;

static void run_cleanup(DArray *object) {
    const DArray *memory = *da_field_slot(object, 0, 0);
    if (memory->numel > 0) {
        Guard *guard = memory->data;
        guard->cleanup(guard->state);
    }
}

void *mm_guarded(size_t size, void (*cleanup)(void *state)) {
    static const DaObjectType type = {.name = "guard", .destroy = run_cleanup};
    DArray *memory = da_zeros(DA_UINT8, false, 2, (int64_t[]){(int64_t)(sizeof(Guard) + size), 1});
    Guard *guard = memory->data;
    guard->cleanup = cleanup;
    DArray *object = da_new_object(&type, 1, (const char *[]){"memory"});
    da_store(da_field_slot(object, 0, 0), memory);
    return guard->state;
}
