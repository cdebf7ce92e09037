/* The register of classes. */
#include "runtime/matlab/core/class.h"

#include <string.h>

#include "darray/container.h"
#include "darray/encoding.h"

static const MMClass *registered;

void mm_register_class(MMClass *cls) {
    cls->next = registered;
    registered = cls;
}

const MMClass *mm_find_class(const char *name) {
    const MMClass *cls = registered;
    while (cls && strcmp(cls->type.name, name) != 0)
        cls = cls->next;
    return cls;
}

DArray *mm_handle_object(const MMClass *cls, DArray *state) {
    DArray *object = da_new_object(&cls->type, 1, (const char *[]){DA_STATE_FIELD});
    da_store(&da_slots(object)[0], state);
    return object;
}
