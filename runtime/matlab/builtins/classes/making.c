/* What constructors and class names are translated to. The class is that of the running method. */
#include <string.h>

#include "darray/encoding.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/member.h"

static const MMClass *running_class(const MMCall *call) {
    const MMClass *cls = mm_running_class();
    if (!cls)
        mm_fail(call, "MATLAB:class:NotInConstructor", "this is allowed only inside a class");
    return cls;
}

static const MMClass *named_class(const char *name) {
    const MMClass *cls = mm_find_class(name);
    if (!cls || !cls->definition)
        da_fail("MATLAB:class:InvalidSuperClass", "There is no class named %s.", name);
    return cls;
}

void mm_builtin_instance(const MMCall *call) {
    call->out[0] = mm_start_construction(running_class(call));
}

static bool is_mixin(const MMClass *cls, const char *name) {
    for (const char *const *mixin = cls->definition->mixins; mixin && *mixin; mixin++)
        if (strcmp(*mixin, name) == 0)
            return true;
    return false;
}

static const MMClass *named_ancestor(const MMCall *call) {
    const MMClass *cls = running_class(call);
    const char *name = mm_arg_text(call, 0);
    if (is_mixin(cls, name))
        return NULL;
    const MMClass *ancestor = named_class(name);
    if (ancestor == cls || !mm_class_derives(cls, ancestor))
        da_fail("MATLAB:class:InvalidSuperClass", "%s is not a superclass of %s.", name,
                cls->type.name);
    return ancestor;
}

void mm_builtin_construct(const MMCall *call) {
    const MMClass *ancestor = named_ancestor(call);
    call->out[0] = ancestor
                       ? mm_construct_as(ancestor, call->args[1], call->nargin - 2, call->args + 2)
                       : call->args[1];
}

void mm_builtin_inherited(const MMCall *call) {
    const MMClass *ancestor = named_ancestor(call);
    const char *name = mm_arg_text(call, 1);
    const MMEntry *entry = ancestor ? mm_find_entry(ancestor, name) : NULL;
    const MMFunction *method = entry && entry->member->kind <= MM_STATIC
                                   ? entry->member->function
                                   : mm_default_method(name, call->nargin - 2, call->args + 2);
    if (!method)
        da_fail("MATLAB:class:InvalidSuperClassMethod", "Class %s has no method '%s'.",
                mm_arg_text(call, 0), name);
    mm_call_exactly(method, call->nargin - 2, call->args + 2, call->nargout, call->out);
}

/* It needs no prototype, so a property may start as an empty array of its own class. */
static DArray *empty_objects(const MMClass *cls, DaShape shape) {
    DArray *model = da_new_object(&cls->type, 0, NULL);
    const MMLayout *layout = mm_layout(cls);
    if (cls->is_handle)
        da_add_field(model, DA_STATE_FIELD);
    for (int k = 0; !cls->is_handle && k < layout->entry_count; k++)
        if (layout->entries[k].field >= 0)
            da_add_field(model, layout->entries[k].member->name);
    if (!cls->is_handle && layout->is_enumeration) {
        da_add_field(model, MM_MEMBER_NAME);
        da_add_field(model, MM_MEMBER_VALUE);
    }
    return da_new_like(model, shape.ndims, shape.dims);
}

/* The one capture is the name of the class. */
static void make_empty(const MMCall *call) {
    DaShape shape = call->nargin > 0 ? mm_arg_shape(call, 0, call->nargin) : (DaShape){2, {0, 0}};
    bool is_empty = false;
    for (int k = 0; k < shape.ndims; k++)
        is_empty |= shape.dims[k] == 0;
    if (!is_empty)
        mm_fail(call, "MATLAB:class:emptyMustBeZero", "at least one dimension must be 0");
    DaClass cls;
    const char *name = da_utf8(call->captures[0]);
    call->out[0] = !da_class_from_name(name, &cls) ? empty_objects(named_class(name), shape)
                   : cls == DA_STRUCT              ? da_new_struct(0, NULL, shape.ndims, shape.dims)
                   : cls == DA_HANDLE ? da_new(DA_DOUBLE, false, shape.ndims, shape.dims)
                                      : da_new(cls, false, shape.ndims, shape.dims);
}

/* A static method is given as a handle, for the call that follows. */
void mm_builtin_member(const MMCall *call) {
    static const MMFunction empty = {.name = "empty",
                                     .entry = make_empty,
                                     .max_in = MM_MANY,
                                     .max_out = 1,
                                     .scope = "",
                                     .capture_count = 1};
    const char *name = mm_arg_text(call, 1);
    const MMClass *cls = mm_find_class(mm_arg_text(call, 0));
    MMEntry *entry = cls && cls->definition ? mm_find_entry(cls, name) : NULL;
    if (!entry && strcmp(name, "empty") == 0) {
        call->out[0] = mm_handle(&empty, call->args);
        return;
    }
    MMMemberKind kind = entry ? entry->member->kind : MM_METHOD;
    if (kind != MM_STATIC && kind != MM_CONSTANT && kind != MM_ENUMERATED)
        da_fail("MATLAB:subscripting:classHasNoPropertyOrMethod",
                "Class %s has no constant property or static method named '%s'.",
                mm_arg_text(call, 0), name);
    if (!mm_has_access(entry->owner, entry->member->access, mm_running_class()))
        da_fail("MATLAB:class:GetProhibited", "The member '%s' of class %s is not public.", name,
                entry->owner->type.name);
    call->out[0] =
        kind == MM_STATIC ? mm_handle(entry->member->function, NULL) : mm_constant_value(entry);
}

static void add_parent(const MMCall *call, DArray *object, DArray *parent) {
    if (parent->cls != DA_OBJECT || (parent->numel != 1 && parent->numel != object->numel))
        mm_fail(call, "MATLAB:class:InvalidParent", "a parent must be an object, not a %s %s",
                da_shape_text(parent), da_class_of(parent));
    mm_add_parent(mm_class_of(object), mm_class_of(parent));
    int field = da_add_field(object, da_class_of(parent));
    for (int64_t k = 0; k < object->numel; k++)
        da_store(da_field_slot(object, k, field), mm_object_at(parent, k));
}

void mm_builtin_object(const MMCall *call) {
    const MMClass *cls = running_class(call);
    const char *name = mm_arg_text(call, 1), *stem = strrchr(cls->type.name, '.');
    if (strcmp(name, cls->type.name) != 0 && !(stem && strcmp(name, stem + 1) == 0))
        da_fail("MATLAB:class:NotInConstructor", "class: the folder @%s cannot make a %s",
                cls->type.name, name);
    DArray *fields = call->args[0];
    if (fields->cls != DA_STRUCT)
        da_fail("MATLAB:class:RequireStruct", "class: the fields must be a struct, not a %s",
                da_class_of(fields));
    bool has_no_fields = da_field_count(fields) == 0 && fields->numel == 0 && call->nargin > 2;
    DArray *object = has_no_fields ? da_new_struct(0, NULL, 2, (int64_t[]){1, 1}) : da_copy(fields);
    object->cls = DA_OBJECT;
    object->object_type = &cls->type;
    for (int k = 2; k < call->nargin; k++)
        add_parent(call, object, call->args[k]);
    call->out[0] = object;
}

void mm_builtin_rank_class(const MMCall *call) {
    MMLayout *layout = mm_layout(running_class(call));
    DArray **others = call->function->variant ? &layout->superior : &layout->inferior;
    if (!*others)
        da_store(others, da_new_struct(0, NULL, 2, (int64_t[]){1, 1}));
    for (int k = 0; k < call->nargin; k++)
        da_add_field(da_unshare(others), mm_arg_text(call, k));
}

static DArray *blank_objects(const MMClass *cls, DaShape shape, int64_t count) {
    DArray **objects = mm_temporary_slot(empty_objects(cls, count ? (DaShape){2, {0, 0}} : shape));
    for (int64_t k = 0; k < count; k++)
        da_assign(objects, 1, &(DaSubscript){NULL, k + 1, 1, 1}, mm_default_object(cls));
    return da_reshape(*objects, shape.ndims, shape.dims);
}

/* The sizes have -1 for a colon. A class that has no blank of its own starts as []. */
void mm_builtin_blank(const MMCall *call) {
    const DArray *sizes = mm_arg_plain(call, 0);
    const char *name = mm_arg_text(call, 1);
    DaShape shape = {2, {0, 0}};
    int64_t count = sizes->numel > 0;
    for (int k = 0; k < sizes->numel && k < DA_MAX_DIMS; k++) {
        shape.dims[k] = da_real_at(sizes, k) < 0 ? 0 : (int64_t)da_real_at(sizes, k);
        shape.ndims = k < 2 ? 2 : k + 1;
        count = count && shape.dims[k] ? shape.dims[k] * count : 0;
    }
    const MMClass *defined = mm_find_class(name);
    DaClass cls = DA_DOUBLE;
    bool is_basic = !*name || (da_class_from_name(name, &cls) && cls != DA_HANDLE);
    if (defined && defined->definition) {
        call->out[0] = blank_objects(defined, shape, count);
    } else if (!is_basic) {
        call->out[0] = da_empty();
    } else if (cls == DA_STRUCT) {
        call->out[0] = da_new_struct(0, NULL, shape.ndims, shape.dims);
    } else {
        DArray *blank = call->out[0] =
            (cls <= DA_CHAR ? da_zeros : da_new)(cls, false, shape.ndims, shape.dims);
        for (int64_t k = 0; cls == DA_STRING && k < count; k++)
            da_store(&da_slots(blank)[k], da_text(""));
    }
}
