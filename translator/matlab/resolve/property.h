/* What a name after a dot may mean in a program, beyond a struct's field. */
#pragma once

#include "translator/matlab/resolve/program.h"

enum {
    NAME_IS_MEMBER = 1,  /* of some class */
    NAME_OF_HANDLE = 2,  /* of some handle class */
    NAME_RUNS_CODE = 4,  /* reading it may call a method or a getter */
    NAME_IS_CHECKED = 8, /* some property of this name declares its size or class */
    NAME_IS_METHOD = 16,
};

unsigned name_traits(const Program *program, const char *name);
/* The methods of this name, in the classes that define one. */
FunctionList methods_named(const Program *program, Arena *arena, const char *name);
