/* The leftmost object among the arguments chooses the method, unless a later one is superior. An
 * object whose class lacks the method leaves the choice to the others. */
#include "runtime/matlab/objects/dispatch.h"

#include <string.h>

#include "darray/container.h"
#include "darray/error.h"
#include "runtime/matlab/objects/definition.h"

const MMFunction *(*mm_default_method)(const char *name, int nargin, DArray *const *args);
const MMFunction *(*mm_stand_in)(const MMFunction *function, int nargin, DArray *const *args);

static bool names(const DArray *classes, const MMClass *cls) {
    return classes && da_find_field(classes, cls->type.name) >= 0;
}

static bool is_superior(const MMClass *cls, const MMClass *other) {
    if (!cls->definition || !other->definition)
        return cls->definition != NULL;
    return names(mm_layout(cls)->inferior, other) || names(mm_layout(other)->superior, cls);
}

/* A private method is not overridden: its own class always gets it. */
static const MMEntry *method_entry(const MMClass *cls, const char *name) {
    const MMEntry *entry = mm_find_entry(cls, name);
    if (!entry || entry->member->kind != MM_METHOD)
        return NULL;
    const MMClass *running = mm_running_class();
    if (!running || running == entry->owner || !mm_class_derives(cls, running))
        return entry;
    const MMEntry *own = mm_find_entry(running, name);
    return own && own->owner == running && own->member->access == MM_PRIVATE ? own : entry;
}

const MMFunction *mm_find_method(const MMClass *cls, const char *name) {
    for (const MMFunction *const *method = cls->methods; method && *method; method++)
        if ((*method)->name[0] == name[0] && strcmp((*method)->name, name) == 0)
            return *method;
    const MMEntry *entry = cls->definition ? method_entry(cls, name) : NULL;
    /* The delete of a handle is its destructor, which the default method runs. */
    if (!entry || (cls->is_handle && strcmp(name, "delete") == 0))
        return NULL;
    if (!mm_has_access(entry->owner, entry->member->access, mm_running_class()))
        da_fail("MATLAB:class:MethodRestricted", "The method '%s' of class %s is not public.", name,
                entry->owner->type.name);
    return entry->member->function;
}

const MMFunction *mm_method_for(const char *name, int nargin, DArray *const *args) {
    const MMClass *chosen = NULL;
    const MMFunction *method = NULL;
    for (int k = 0; k < nargin; k++) {
        const MMClass *cls = mm_class_of(args[k]);
        if (!cls || cls == chosen || (chosen && !is_superior(cls, chosen)))
            continue;
        const MMFunction *found = mm_find_method(cls, name);
        if (found) {
            chosen = cls;
            method = found;
        }
    }
    return method || !mm_default_method ? method : mm_default_method(name, nargin, args);
}

/* Local, private and anonymous functions come before methods, and a method is already one. */
const MMFunction *mm_dispatch(const MMFunction *function, int nargin, DArray *const *args) {
    if (function->scope)
        return function;
    const MMFunction *method = mm_method_for(function->name, nargin, args);
    return method ? method : mm_stand_in ? mm_stand_in(function, nargin, args) : function;
}

DArray *mm_try_method(const char *name, int nargin, DArray *const *args) {
    const MMFunction *method = mm_method_for(name, nargin, args);
    if (!method)
        return NULL;
    DArray *result;
    mm_call_exactly(method, nargin, args, 1, &result);
    return result;
}

DArray *mm_convert_object(DArray *object, const char *class_name) {
    return mm_try_method(class_name, 1, &object);
}

static bool class_is(const MMClass *cls, const char *name) {
    if (strcmp(cls->type.name, name) == 0 || (cls->is_handle && strcmp(name, "handle") == 0))
        return true;
    if (!cls->definition)
        return false;
    for (const char *const *mixin = cls->definition->mixins; mixin && *mixin; mixin++)
        if (strcmp(*mixin, name) == 0)
            return true;
    const MMLayout *layout = mm_layout(cls);
    for (int k = 0; k < layout->parent_count; k++)
        if (class_is(layout->parents[k], name))
            return true;
    return false;
}

bool mm_object_is(const DArray *object, const char *class_name) {
    return object->cls == DA_OBJECT && class_is(mm_class_of(object), class_name);
}
