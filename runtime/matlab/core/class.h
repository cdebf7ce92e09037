/* Classes, whether written in M or in C. Every object's DaObjectType is the head of an MMClass.
 *
 * A value object is laid out like a struct. Each element of a handle object has one slot, its
 * *state*: a 1x1 struct that all copies share, and that is changed in place. */
#pragma once

#include "runtime/matlab/core/call.h"

typedef struct MMDefinition MMDefinition;

struct MMClass {
    DaObjectType type;
    bool is_handle;
    /* Ends with NULL. A call with an object among its arguments, or after its dot, looks here. */
    const MMFunction *const *methods;

    /* What indexing means for a class written in C; any may be NULL. Each gets a 1x1 object, and
     * the setters are for handles. `get` returns NULL, and `set` false, if there is no such name.
     */
    DArray *(*get)(DArray *object, const char *name);
    bool (*set)(DArray *object, const char *name, DArray *value);
    /* With `paren`, objects form no arrays. It returns NULL for a missing key if `may_miss`. */
    DArray *(*paren)(DArray *object, int count, DArray *const *keys, bool may_miss);
    void (*set_paren)(DArray *object, int count, DArray *const *keys, DArray *value);
    /* Checks an element that came in a message or from a file. If NULL, such objects stay here. */
    bool (*is_sound)(const DArray *object, int64_t element);

    const MMDefinition *definition; /* of a class written in M */
    const MMClass *next;            /* among those registered */
};

static inline const MMClass *mm_class_of(const DArray *value) {
    return value->cls == DA_OBJECT ? (const MMClass *)value->object_type : NULL;
}

/* Makes a class known by name. One written in C does so from a constructor function, so a program
 * knows the classes that it links. */
void mm_register_class(MMClass *cls);
const MMClass *mm_find_class(const char *name); /* or NULL */

/* A 1x1 handle object. Two are the same object if they have the same state. */
DArray *mm_handle_object(const MMClass *cls, DArray *state);

/* Borrowed. Its slots may be stored into, however many references it has. */
static inline DArray *mm_state(const DArray *object, int64_t element) {
    return da_slots(object)[element];
}

/* The method, inherited or not, or NULL. */
const MMFunction *mm_find_method(const MMClass *cls, const char *name);
