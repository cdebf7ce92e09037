/* The text of a path, where the translator can work it out: literals, brackets, fullfile,
 * fileparts, filesep, pwd, mfilename, and variables that are assigned such text once. */
#include "translator/matlab/resolve/constant.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "translator/matlab/resolve/walk.h"

static const char unknown[] = "";

static const char *absolute(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? arena_format(arena, "%s", real) : NULL;
}

static const char *joined(Constants *constants, ExprList parts, const char *separator) {
    const char *text = "";
    FOR_EACH (item, parts) {
        const char *part = constant_text(constants, item);
        if (!part)
            return NULL;
        text = arena_format(constants->arena, "%s%s%s", text, *text ? separator : "", part);
    }
    return text;
}

static const char *before_last(Arena *arena, const char *text, char mark) {
    const char *last = text ? strrchr(text, mark) : NULL;
    return text ? arena_copy_text(arena, text, last ? (size_t)(last - text) : 0) : NULL;
}

static bool is_mfilename(const Expr *expr) {
    return expr->kind == EXPR_NAME && strcmp(expr->text, "mfilename") == 0;
}

static const char *result_of_call(Constants *constants, const char *name, ExprList args) {
    Arena *arena = constants->arena;
    if (strcmp(name, "fullfile") == 0)
        return joined(constants, args, "/");
    if (args.count == 0)
        return strcmp(name, "filesep") == 0 ? "/"
               : strcmp(name, "pwd") == 0   ? absolute(arena, constants->main_folder)
                                            : NULL;
    const Expr *first = args.items[0];
    if (strcmp(name, "fileparts") == 0)
        return before_last(arena, constant_text(constants, first), '/');
    if (strcmp(name, "which") == 0 && is_mfilename(first))
        return absolute(arena, constants->file);
    if (strcmp(name, "mfilename") == 0 && is_text_literal(first) &&
        strcmp(first->text, "fullpath") == 0)
        return before_last(arena, absolute(arena, constants->file), '.');
    return NULL;
}

const char *constant_text(Constants *constants, const Expr *expr) {
    if (is_text_literal(expr))
        return expr->text;
    if (expr->kind == EXPR_MATRIX && expr->items.count == 1)
        return joined(constants, expr->items.items[0]->items, "");
    const Expr *name = expr->kind == EXPR_PAREN ? expr->base : expr;
    if (name->kind != EXPR_NAME)
        return NULL;
    const char *text = table_get(&constants->variables, name->text);
    if (text)
        return text == unknown || name != expr ? NULL : text;
    return result_of_call(constants, name->text, expr->items);
}

void constants_follow(Constants *constants, const Stmt *stmt) {
    FOR_EACH (target, stmt->targets) {
        const char *name = root_name(target);
        if (!name)
            continue;
        bool is_plain = target_index == 0 && target->kind == EXPR_NAME && stmt->kind != STMT_FOR &&
                        !table_get(&constants->variables, name);
        const char *text = is_plain ? constant_text(constants, stmt->value) : NULL;
        table_set(constants->arena, &constants->variables, name,
                  text ? arena_format(constants->arena, "%s", text) : (void *)unknown);
    }
}
