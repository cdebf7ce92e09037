/* A class written in M, as generated code describes it, and what the runtime works out from that.
 *
 * A classdef object has one field for each stored property, its own before those it inherits. An
 * object of an @folder class has the fields that its constructor gave to class(). */
#pragma once

#include "runtime/matlab/core/class.h"

typedef enum MMAccess { MM_PUBLIC, MM_PROTECTED, MM_PRIVATE, MM_IMMUTABLE } MMAccess;

typedef enum MMMemberKind {
    MM_METHOD,
    MM_STATIC,
    MM_STORED,
    MM_DEPENDENT,
    MM_CONSTANT,
    MM_ENUMERATED,
} MMMemberKind;

typedef struct MMMember {
    const char *name;
    MMMemberKind kind;
    /* A method; or what gives a property's first value, or an enumeration member's arguments. */
    const MMFunction *function;
    const MMFunction *check, *getter, *setter;
    MMAccess access, set_access;
    bool is_hidden, is_transient, is_uncopied;
    bool has_validators,
        may_grow; /* what `check` looks at: the values too; a vector of any length */
} MMMember;

/* A member of a class or of one of its ancestors. */
typedef struct MMEntry {
    const MMMember *member;
    const MMClass *owner;
    int field;      /* of a stored property */
    DArray *value;  /* of a constant or an enumeration member, once it has been asked for */
    bool is_coming; /* that value is being computed */
} MMEntry;

enum { MM_MOST_PARENTS = 16 };

typedef struct MMLayout {
    DArray *names; /* a struct whose field k is named as entry k, for its hashed lookup */
    MMEntry *entries;
    int entry_count;
    const MMClass *parents[MM_MOST_PARENTS];
    int parent_count;
    DArray *prototype;           /* a struct of the fields, with their first values */
    DArray *inferior, *superior; /* structs whose fields are named after classes */
    bool is_coming;              /* the prototype is being computed */
    bool has_subsref, has_subsasgn, is_enumeration;
    MMClass state_class; /* of the states of a handle class that has a destructor */
    const MMClass *cls;
} MMLayout;

struct MMDefinition {
    const MMFunction *constructor;
    bool is_classdef, is_abstract;
    MMAccess constructor_access;
    int parent_fields; /* so many of the last fields of an @folder class may hold its parents */
    const MMClass *const *parents; /* each list ends with NULL */
    const char *const *mixins;     /* the ancestors that are built in, such as handle */
    const MMMember *members;
    MMLayout *layout; /* zeros at first */
};

/* The hidden fields. */
#define MM_DELETED "_deleted"
#define MM_MEMBER_NAME "_name"
#define MM_MEMBER_VALUE "_value"

/* layout.c */
MMLayout *mm_layout(const MMClass *cls);
MMEntry *mm_find_entry(const MMClass *cls, const char *name); /* or NULL */
/* An @folder class learns its parents when it makes its first object. */
void mm_add_parent(const MMClass *cls, const MMClass *parent);
bool mm_class_derives(const MMClass *cls, const MMClass *ancestor);
/* The class of the method that is running, or NULL. */
const MMClass *mm_running_class(void);
bool mm_has_access(const MMClass *owner, MMAccess access, const MMClass *from);
/* Borrowed. */
DArray *mm_prototype(const MMClass *cls);

/* instance.c */
DArray *mm_new_instance(const MMClass *cls);
/* From getDefaultScalarElement, or the constructor with no arguments, for the gaps of an array. */
DArray *mm_default_object(const MMClass *cls);
/* A shallow copy; of a handle, a new object. */
DArray *mm_clone_object(DArray *object);
/* Runs the destructors of an element of a handle array, unless they have run. */
void mm_delete_object(const DArray *handles, int64_t element);
bool mm_is_deleted(const DArray *object, int64_t element);
/* The value of a constant or of an enumeration member (borrowed). */
DArray *mm_constant_value(MMEntry *entry);
/* Runs the constructor of an ancestor on an object that is being made. */
DArray *mm_construct_as(const MMClass *ancestor, DArray *object, int nargin, DArray *const *args);
/* What a constructor of `cls` starts from. */
DArray *mm_start_construction(const MMClass *cls);
/* MMClass.is_sound of every class written in M. It also resets what is Transient. */
bool mm_is_sound_instance(const DArray *object, int64_t element);

/* What has the fields of an element, and its place there (borrowed). */
static inline DArray *mm_fields_of(const DArray *object, int64_t *element) {
    if (!mm_class_of(object)->is_handle)
        return (DArray *)object;
    DArray *state = mm_state(object, *element);
    *element = 0;
    return state;
}

/* Gives the classes of a program their default methods, and registers them. Ends with NULL. */
void mm_register_definitions(MMClass *const *classes);
