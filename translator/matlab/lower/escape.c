/* Which workspaces are used by name, by whom, and what that does to the meaning of names. A frame
 * says at run time whether it is shared, so a use that is missed here is an error, not a lost
 * assignment. */
#include <ctype.h>
#include <string.h>

#include "translator/matlab/lower/lowering.h"
#include "translator/matlab/resolve/class.h"
#include "translator/matlab/resolve/walk.h"

void note_input_name_reader(Program *program, const Function *function) {
    table_set(program->arena, &program->input_name_readers, function->name, program);
}

static bool is_base(const Program *program, const Function *function) {
    return function == program->main || function->is_job;
}

bool note_sharing(Lowering *lowering, const Function *callee, int nargout) {
    Function *function = lowering->function;
    unsigned flags = flags_of(callee);
    bool creates = (flags & BUILTIN_CREATES && nargout == 0) ||
                   (flags & BUILTIN_EVALUATES && flags & BUILTIN_WORKSPACE);
    bool shares = creates || flags & BUILTIN_WORKSPACE || callee->reaches_parent ||
                  (callee->reaches_base && is_base(lowering->program, function));
    if (creates && !(flags & BUILTIN_PARENT))
        function->receives_variables = function->receives_unknown = true;
    if (shares && function->escape == ESCAPE_NEVER)
        function->escape = ESCAPE_AT_CALLS;
    if (is_builtin(callee, "inputname"))
        note_input_name_reader(lowering->program, function);
    return shares;
}

void note_parent_access(Lowering *lowering, const Function *callee, ExprList args) {
    Program *program = lowering->program;
    const char *where = args.count > 0 && is_text_literal(args.items[0]) ? args.items[0]->text : "";
    lowering->function->reaches_base |= strcmp(where, "caller") != 0;
    lowering->function->reaches_parent |= strcmp(where, "base") != 0;
    if (flags_of(callee) & BUILTIN_EVALUATES || args.count < 2 || !is_text_literal(args.items[1])) {
        program->plants_unknown = true;
        return;
    }
    const char *name = args.items[1]->text;
    if (isalpha((unsigned char)name[0]) && !has_name(program->planted, name))
        PUSH(program->arena, program->planted, name);
}

static bool open_workspace(const Program *program, Function *function, Escape escape) {
    bool changed = !function->receives_variables || function->escape < escape ||
                   function->receives_unknown < program->plants_unknown;
    function->receives_variables = true;
    function->receives_unknown |= program->plants_unknown;
    if (function->escape < escape)
        function->escape = escape;
    return changed;
}

/* Marks the callers of what reaches the base, and returns true if there is a new one. Evaluated
 * text may call whatever is listed. */
static bool spread_base_access(Program *program) {
    bool is_listed = false, changed = false;
    FOR_EACH (function, program->reached)
        is_listed |= function->reaches_base && function->is_listed && !is_base(program, function);
    FOR_EACH (function, program->reached) {
        bool reaches = is_listed && function->evaluates;
        FOR_EACH (callee, function->callees)
            reaches |= callee->reaches_base;
        changed |= reaches && !function->reaches_base;
        function->reaches_base |= reaches;
    }
    return changed;
}

/* A method in an @ folder, unless it is named like a function or stands for syntax, is called only
 * through its bare name, which no function has. Returns what that name resolves to, or NULL. */
static Function *name_of_method(Program *program, const Function *function) {
    const Class *owner = function->file ? function->file->owner : NULL;
    if (!owner || owner->syntax || function->outer || strcmp(function->name, "end") == 0 ||
        strcmp(function->name, "subsindex") == 0)
        return NULL;
    Function *name = program_resolve(program, program->main->file, function->name);
    return name->kind == FUNCTION_MISSING && name->is_overloaded ? name : NULL;
}

bool find_escapes(Program *program) {
    bool changed = false, any_caller = false, any_base = false;
    while (spread_base_access(program))
        changed = true;
    FOR_EACH (function, program->reached) {
        Function *name = function->reaches_parent ? name_of_method(program, function) : NULL;
        if (name)
            name->reaches_parent = true;
        any_caller |= function->reaches_parent && function->has_handle && !name;
        any_base |= function->reaches_base && function->has_handle && !is_base(program, function);
    }
    FOR_EACH (function, program->reached) {
        bool is_open =
            is_base(program, function) && (function->reaches_base || function->reaches_parent);
        FOR_EACH (callee, function->callees)
            is_open |= callee->reaches_parent;
        if ((any_caller && function->file) || (any_base && is_base(program, function)))
            changed |= open_workspace(program, function, ESCAPE_ALWAYS);
        else if (is_open)
            changed |= open_workspace(program, function, ESCAPE_AT_CALLS);
    }
    return changed;
}

static bool may_be_subscripts(ExprList items) {
    FOR_EACH (item, items)
        if (is_text_literal(item) || item->kind == EXPR_HANDLE || item->kind == EXPR_LAMBDA ||
            item->kind == EXPR_CELL)
            return false;
    return items.count > 0;
}

/* Only a use that would make sense for an array counts, so most calls stay plain calls. */
static bool may_be_shadowed(const Function *function, const Expr *paren, int nargout) {
    if (function->kind == FUNCTION_MISSING)
        return true;
    if (function->kind == FUNCTION_SCRIPT || function->name[0] == '_' ||
        (nargout != 1 && nargout != NARGOUT_DYNAMIC))
        return false;
    unsigned special = flags_of(function) & ~(unsigned)(BUILTIN_SPARSE | BUILTIN_OBJECT);
    return paren ? !special && may_be_subscripts(paren->items) : !(special & BUILTIN_CALLS);
}

static bool looks_like_call(const Function *function, const Expr *paren) {
    const Builtin *builtin = function->builtin;
    if (paren)
        return function->kind != FUNCTION_MISSING;
    return builtin && builtin->min_in == 0 &&
           (builtin->rule == RULE_CONSTANT || builtin->rule == RULE_FILL ||
            builtin->rule == RULE_DOUBLE_SCALAR);
}

Variable *declare_shadow(Lowering *lowering, const char *name) {
    Variable *shadow = table_get(&lowering->shadows, name);
    if (!shadow) {
        shadow = add_named_variable(lowering, name);
        shadow->is_unlikely = true;
        table_set(lowering->arena, &lowering->shadows, name, shadow);
    }
    return shadow;
}

Variable *find_shadow(Lowering *lowering, const char *name, const Function *function,
                      const Expr *paren, int nargout) {
    if (!lowering->function->receives_unknown || lowering->file->is_library ||
        !may_be_shadowed(function, paren, nargout))
        return NULL;
    Variable *shadow = declare_shadow(lowering, name);
    shadow->is_unlikely &= looks_like_call(function, paren);
    return shadow;
}
