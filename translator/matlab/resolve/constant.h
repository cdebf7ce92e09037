/* Text that is known at translation, within one function or script. */
#pragma once

#include "translator/common/table.h"
#include "translator/matlab/syntax/ast.h"

typedef struct Constants {
    Arena *arena;
    const char *file, *main_folder;
    Table variables;
} Constants;

/* Takes note of what a statement assigns. Give it the statements in source order. */
void constants_follow(Constants *constants, const Stmt *stmt);
const char *constant_text(Constants *constants, const Expr *expr); /* or NULL */
