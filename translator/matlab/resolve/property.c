#include "translator/matlab/resolve/property.h"

#include <string.h>

#include "translator/matlab/resolve/class.h"

static unsigned member_traits(const Class *class, const Member *member) {
    const MemberSyntax *syntax = &member->syntax;
    bool is_stored = syntax->kind == MEMBER_PROPERTY && !syntax->getter &&
                     !syntax->traits.is_constant && !syntax->traits.is_dependent;
    return NAME_IS_MEMBER | (class->is_handle ? NAME_OF_HANDLE : 0) |
           (is_stored ? 0 : NAME_RUNS_CODE) | (syntax->check ? NAME_IS_CHECKED : 0) |
           (syntax->kind == MEMBER_METHOD ? NAME_IS_METHOD : 0);
}

unsigned name_traits(const Program *program, const char *name) {
    unsigned traits = program_overloads(program, "subsref") ? NAME_RUNS_CODE : 0;
    FOR_EACH (class, program->classes) {
        Class *owner;
        const Member *member = class_find_member(class, name, &owner);
        if (member)
            traits |= member_traits(class, member);
    }
    return traits;
}

FunctionList methods_named(const Program *program, Arena *arena, const char *name) {
    FunctionList methods = {0};
    FOR_EACH (class, program->classes)
        FOR_EACH (member, class->members)
            if (member->is_live && member->syntax.kind == MEMBER_METHOD &&
                !member->syntax.traits.is_static && strcmp(member->name, name) == 0)
                PUSH(arena, methods, member->function);
    return methods;
}
