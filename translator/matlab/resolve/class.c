#include "translator/matlab/resolve/class.h"

#include <string.h>

#include "translator/common/diagnostic.h"
#include "translator/common/file.h"

enum { MOST_PARENTS = 16 };

bool class_is_built_in(const char *name) {
    for (DaClass cls = DA_DOUBLE; cls <= DA_STRUCT; cls++)
        if (strcmp(name, class_name(cls)) == 0)
            return true;
    return strcmp(name, "function_handle") == 0;
}

static Member *own_member(const Class *class, const char *name) {
    FOR_EACH (member, class->members)
        if (strcmp(member->name, name) == 0)
            return member;
    return NULL;
}

Member *class_find_member(const Class *class, const char *name, Class **owner) {
    Member *member = own_member(class, name);
    *owner = (Class *)class;
    for (int k = 0; !member && k < class->parents.count; k++)
        member = class_find_member(class->parents.items[k], name, owner);
    return member;
}

/* A static method is called by its full name, and any other only through its object. */
static Function *adopt(Program *program, const Class *class, const Member *member,
                       Function *function) {
    if (function && member->syntax.traits.is_static)
        function->name = arena_format(program->arena, "%s.%s", class->name, member->name);
    if (function)
        function->scope =
            member->syntax.traits.is_static && !member->syntax.traits.access ? NULL : "";
    return function;
}

Function *class_method(Program *program, Class *class, Member *member) {
    if (member->function || !member->path)
        return member->function;
    Function *function = program_load(program, member->path, member->name);
    if (function && function->kind != FUNCTION_USER) {
        diagnose(SEVERITY_ERROR, function->position,
                 "a file in a class's folder must be a function");
        function = NULL;
    }
    member->path = NULL;
    if (function)
        function->file->owner = class;
    return member->function = adopt(program, class, member, function);
}

static Member *add_member(Program *program, Class *class, MemberSyntax syntax) {
    Member *member = NEW(program->arena, Member);
    *member = (Member){.name = syntax.name, .syntax = syntax};
    PUSH(program->arena, class->members, member);
    return member;
}

static void add_declared(Program *program, File *file, const MemberSyntax *syntax) {
    Member *member = add_member(program, file->owner, *syntax);
    const FunctionSyntax *parts[] = {syntax->function, syntax->check, syntax->getter,
                                     syntax->setter};
    Function **functions[] = {&member->function, &member->check, &member->getter, &member->setter};
    for (size_t k = 0; k < sizeof parts / sizeof *parts; k++)
        if (parts[k])
            *functions[k] = adopt(program, file->owner, member,
                                  program_define(program, file, parts[k], parts[k]->name));
}

static void add_method_files(Program *program, File *file) {
    FOR_EACH (name, *program_files_in(program, file->folder)) {
        if (strcmp(name, path_base_name(file->folder) + 1) == 0 || strcmp(name, "Contents") == 0)
            continue;
        Member *member = own_member(file->owner, name);
        if (!member)
            member = add_member(program, file->owner,
                                (MemberSyntax){.name = name, .kind = MEMBER_METHOD});
        if (member->syntax.kind == MEMBER_METHOD && !member->function)
            member->path = arena_format(program->arena, "%s/%s.m", file->folder, name);
    }
}

bool class_is_enumeration(const Class *class) {
    FOR_EACH (member, class->members)
        if (member->syntax.kind == MEMBER_ENUMERATED)
            return true;
    return false;
}

static bool add_mixin(Program *program, Class *class, const char *name) {
    bool is_handle = strcmp(name, "handle") == 0 || strcmp(name, "matlab.mixin.Copyable") == 0 ||
                     strcmp(name, "matlab.mixin.SetGet") == 0;
    bool is_number = false;
    for (DaClass cls = DA_DOUBLE; cls <= DA_LOGICAL; cls++)
        is_number |= strcmp(name, class_name(cls)) == 0;
    if (!is_handle && !(is_number && class_is_enumeration(class)) &&
        strcmp(name, "matlab.mixin.Heterogeneous") != 0)
        return false;
    class->is_handle |= is_handle;
    PUSH(program->arena, class->mixins, name);
    return true;
}

static void add_parent(Program *program, File *file, const char *name) {
    Class *class = file->owner;
    if (add_mixin(program, class, name))
        return;
    const Function *constructor = program_resolve(program, file, name);
    Class *parent = constructor->constructs;
    const char *fault = constructor->kind == FUNCTION_MISSING && strncmp(name, "matlab.", 7) != 0
                            ? "it is not on the search path (see -I)"
                        : !parent || !parent->syntax
                            ? "only classdef files, handle and MException can be superclasses"
                        : !parent->is_complete                 ? "it inherits from this class"
                        : class->parents.count == MOST_PARENTS ? "there are too many superclasses"
                                                               : NULL;
    if (fault) {
        diagnose(SEVERITY_ERROR, class->syntax->position, "cannot inherit from '%s': %s", name,
                 fault);
        return;
    }
    PUSH(program->arena, class->parents, parent);
    class->is_handle |= parent->is_handle;
    FOR_EACH (mixin, parent->mixins)
        PUSH(program->arena, class->mixins, mixin);
}

static bool implements(const Class *class, const char *name) {
    const Member *member = own_member(class, name);
    bool is_found = member && !member->syntax.traits.is_abstract;
    FOR_EACH (parent, class->parents)
        is_found |= implements(parent, name);
    return is_found;
}

static bool leaves_abstract(const Class *class, const Class *ancestor) {
    FOR_EACH (member, ancestor->members)
        if (member->syntax.traits.is_abstract && !implements(class, member->name))
            return true;
    FOR_EACH (parent, ancestor->parents)
        if (leaves_abstract(class, parent))
            return true;
    return false;
}

void class_define(Program *program, File *file, const char *name) {
    const ClassSyntax *syntax = file->syntax->class;
    Class *class = file->owner = NEW(program->arena, Class);
    *class = (Class){.name = name, .syntax = syntax, .constructor = file->first};
    file->first->constructs = class;
    if (strcmp(name, "matlab.internal.Exception") == 0)
        PUSH(program->arena, class->mixins, "MException");
    if (syntax)
        FOR_EACH (member, syntax->members)
            add_declared(program, file, member);
    if (*path_base_name(file->folder) == '@')
        add_method_files(program, file);
    FOR_EACH (member, class->members)
        if (member->syntax.kind == MEMBER_METHOD && !member->function && !member->path &&
            !member->syntax.traits.is_abstract)
            diagnose(SEVERITY_WARNING, member->syntax.position,
                     "the method '%s' is declared, but has no file in the class's folder",
                     member->name);
    if (syntax)
        FOR_EACH (parent, syntax->parents)
            add_parent(program, file, parent);
    class->is_abstract = syntax && (syntax->is_abstract || leaves_abstract(class, class));
    class->is_complete = true;
}
