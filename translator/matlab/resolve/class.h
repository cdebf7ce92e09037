/* The classes of a program: @folders and classdef files. A class is live once its constructor can
 * be reached, and of its methods only those are compiled whose names the program uses. */
#pragma once

#include "translator/matlab/resolve/program.h"

typedef struct Member {
    const char *name;
    MemberSyntax syntax;
    const char *path; /* of a method in a file of its own, which is read when it is needed */
    Function *function, *check, *getter, *setter;
    bool is_live;
} Member;

struct Class {
    const char *name;
    const ClassSyntax *syntax; /* NULL for an @folder without a classdef */
    Function *constructor;
    LIST(Class *) parents;
    NameList mixins; /* the built-in classes among its ancestors */
    LIST(Member *) members;
    bool is_handle, is_abstract, is_complete, is_live;
    const char *c_name;
    int parent_fields; /* the most parents that a call of class() gives it */
};

/* Whether a folder of this name, without its @, holds methods for a built-in class. */
bool class_is_built_in(const char *name);
/* Makes the class of a classdef file, or of a constructor in its @folder. */
void class_define(Program *program, File *file, const char *name);
bool class_is_enumeration(const Class *class);
/* A member of the class or of an ancestor, or NULL. */
Member *class_find_member(const Class *class, const char *name, Class **owner);
/* NULL if the method is abstract, or its file is faulty. */
Function *class_method(Program *program, Class *class, Member *member);
