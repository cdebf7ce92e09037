/* Builds a classdef. Whatever needs code becomes a function: the default and the validation of a
 * property, the arguments of an enumeration member, and the constructor if the file has none. */
#include <string.h>

#include "translator/matlab/syntax/compose.h"

static const char *stem_of(const char *dotted_name) {
    const char *dot = strrchr(dotted_name, '.');
    return dot ? dot + 1 : dotted_name;
}

static bool is_one_of(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; (at = strstr(at, word)); at += length)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static const char *word_of(const Expr *value) {
    bool is_word =
        value->kind == EXPR_NAME || value->kind == EXPR_CHARS || value->kind == EXPR_STRING;
    return is_word ? value->text : "";
}

/* A list of the classes that have access counts as public. */
static Visibility read_access(Parser *parser, const Expr *value) {
    static const char *const words[] = {"public", "protected", "private", "immutable"};
    for (Visibility access = ACCESS_PUBLIC; access <= ACCESS_IMMUTABLE; access++)
        if (strcmp(word_of(value), words[access]) == 0)
            return access;
    if (value->kind != EXPR_CELL && *word_of(value) != '?')
        syntax_fail(parser, value->position, "expected public, protected or private");
    return ACCESS_PUBLIC;
}

static bool read_flag(Parser *parser, const Expr *value) {
    if (value->kind != EXPR_NUMBER &&
        !is_one_of(*word_of(value) ? word_of(value) : "-", "true false"))
        syntax_fail(parser, value->position, "expected true or false");
    return value->kind == EXPR_NUMBER ? value->number != 0 : strcmp(word_of(value), "true") == 0;
}

static void read_inferiors(Parser *parser, const Expr *value) {
    if (*word_of(value) == '?')
        PUSH(parser->arena, parser->inferiors, value->text + 1);
    FOR_EACH (item, value->items)
        read_inferiors(parser, item);
}

static void read_attribute(Parser *parser, const Expr *name, const Expr *value) {
    Traits *traits = &parser->traits;
    const struct {
        const char *name;
        bool *flag;
    } flags[] = {{"Static", &traits->is_static},       {"Abstract", &traits->is_abstract},
                 {"Constant", &traits->is_constant},   {"Dependent", &traits->is_dependent},
                 {"Transient", &traits->is_transient}, {"NonCopyable", &traits->is_uncopied},
                 {"Hidden", &traits->is_hidden}};
    const char *word = name->text;
    for (size_t k = 0; k < sizeof flags / sizeof *flags; k++) {
        if (strcmp(word, flags[k].name) == 0) {
            *flags[k].flag = read_flag(parser, value);
            return;
        }
    }
    if (is_one_of(word, "Access GetAccess"))
        traits->access = read_access(parser, value);
    if (is_one_of(word, "Access SetAccess"))
        traits->set_access = read_access(parser, value);
    if (strcmp(word, "InferiorClasses") == 0)
        read_inferiors(parser, value);
    if (!is_one_of(word, "Access GetAccess SetAccess InferiorClasses Sealed "
                         "HandleCompatible ConstructOnLoad AllowedSubclasses SetObservable "
                         "GetObservable ListenAccess NotifyAccess Description"))
        syntax_fail(parser, name->position, "the attribute '%s' is not supported", word);
}

/* The grammar reads them as arguments, where Name = value is the text 'Name' and the value. */
void syntax_read_attributes(Parser *parser, ExprList items) {
    parser->traits = (Traits){0};
    for (int k = 0; k < items.count; k++) {
        const Expr *item = items.items[k];
        Composer here = {parser, item->position};
        bool is_negated = item->kind == EXPR_OPERATOR && strcmp(item->text, "not") == 0;
        const Expr *name = is_negated ? item->items.items[0] : item;
        if (name->kind == EXPR_NAME)
            read_attribute(parser, name, compose_number(here, !is_negated));
        else if (item->kind == EXPR_CHARS && k + 1 < items.count)
            read_attribute(parser, name, items.items[++k]);
        else
            syntax_fail(parser, item->position, "expected an attribute");
    }
}

/* A class of the library stands for MException, which is written in C. */
static const char *actual_parent(const char *parent) {
    return strcmp(parent, "MException") == 0 ? "matlab.internal.Exception" : parent;
}

void syntax_open_class(Parser *parser, Position position, const char *name, NameList parents) {
    FOR_EACH (parent, parents)
        parents.items[parent_index] = actual_parent(parent);
    ClassSyntax *class = parser->file->class = NEW(parser->arena, ClassSyntax);
    *class = (ClassSyntax){.position = position,
                           .name = name,
                           .parents = parents,
                           .is_abstract = parser->traits.is_abstract};
    parser->file->is_script = false;
    parser->in_class = true;
}

static MemberSyntax *find_member(const Parser *parser, const char *name) {
    FOR_EACH (member, parser->file->class->members)
        if (strcmp(member->name, name) == 0)
            return member;
    return NULL;
}

static MemberSyntax *add_member(Parser *parser, Position position, const char *name,
                                MemberKind kind) {
    const MemberSyntax *namesake = find_member(parser, name);
    if (namesake)
        syntax_fail(parser, position, "'%s' is already defined on line %d", name,
                    namesake->position.line);
    MemberSyntax *member = NEW(parser->arena, MemberSyntax);
    *member =
        (MemberSyntax){.position = position, .name = name, .kind = kind, .traits = parser->traits};
    PUSH(parser->arena, parser->file->class->members, member);
    return member;
}

static FunctionSyntax *function_of_value(Composer here, const char *name, Expr *value) {
    FunctionSyntax *function = compose_function(here, "_value", name, NULL);
    PUSH(here.parser->arena, function->body,
         compose_assignment(here, compose_name(here, "_value"), value));
    return function;
}

/* Whether a vector of any length fits. */
static bool may_grow(const Declaration *rule) {
    bool has_colon = false;
    FOR_EACH (dim, rule->dims) {
        has_colon |= dim->kind == EXPR_COLON;
        if (dim->kind != EXPR_COLON && dim->number != 1)
            return false;
    }
    return has_colon || rule->dims.count == 0;
}

void syntax_add_property(Parser *parser, const Declaration *rule) {
    Composer here = {parser, rule->position};
    if (rule->field || strcmp(rule->name, "~") == 0)
        syntax_fail(parser, rule->position, "expected the name of a property");
    MemberSyntax *property = add_member(parser, rule->position, rule->name, MEMBER_PROPERTY);
    FunctionSyntax *check = compose_function(here, rule->name, rule->name, rule->name);
    Expr *subject = compose_name(here, rule->name);
    compose_checks(parser, rule, subject, &check->body);
    property->check = check->body.count > 0 ? check : NULL;
    property->has_validators = rule->validators.count > 0;
    property->may_grow = may_grow(rule);
    Expr *first = rule->fallback ? rule->fallback : compose_blank(parser, rule);
    if (!first)
        return;
    property->function = compose_function(here, rule->name, rule->name, NULL);
    PUSH(parser->arena, property->function->body, compose_assignment(here, subject, first));
    if (rule->fallback)
        compose_checks(parser, rule, subject, &property->function->body);
}

void syntax_add_enumerated(Parser *parser, Expr *member) {
    const Expr *name = member->kind == EXPR_PAREN ? member->base : member;
    if (name->kind != EXPR_NAME) {
        syntax_fail(parser, member->position, "expected the name of a member, and its arguments");
        return;
    }
    Composer here = {parser, member->position};
    add_member(parser, member->position, name->text, MEMBER_ENUMERATED)->function =
        function_of_value(here, name->text, compose_row(here, EXPR_CELL, member->items));
}

/* An event is a hidden property, in which addlistener keeps its listeners. */
void syntax_add_event(Parser *parser, Position position, const char *name) {
    add_member(parser, position, arena_format(parser->arena, "_on_%s", name), MEMBER_PROPERTY)
        ->traits = (Traits){.is_hidden = true, .is_transient = true, .is_uncopied = true};
}

void syntax_add_method(Parser *parser, FunctionSyntax *function, bool has_body) {
    ClassSyntax *class = parser->file->class;
    if (strchr(function->name, '.')) {
        PUSH(parser->arena, parser->accessors, function);
    } else if (strcmp(function->name, class->name) != 0) {
        add_member(parser, function->position, function->name, MEMBER_METHOD)->function =
            has_body ? function : NULL;
    } else if (!has_body || class->constructor || function->outputs.count == 0) {
        syntax_fail(parser, function->position,
                    "a class has one constructor, here in its classdef, that returns the object");
    } else {
        class->constructor = function;
        class->constructor_access = parser->traits.access;
    }
}

/* name@Parent(arguments). In a constructor the name is the object's, and else a method's. */
Expr *syntax_superclass_call(Parser *parser, Expr *name, const char *parent, Expr *arguments) {
    Composer here = {parser, name->position};
    const FunctionSyntax *function = parser->function;
    parent = actual_parent(parent);
    if (!parser->in_class && !function)
        syntax_fail(parser, name->position, "a superclass can be named only inside a method");
    bool constructs = parser->in_class && function && function->outputs.count > 0 &&
                      strcmp(function->name, parser->file->class->name) == 0 &&
                      strcmp(function->outputs.items[0], name->text) == 0;
    if (constructs)
        PUSH(parser->arena, parser->constructed, parent);
    Expr *call =
        compose_call(here, constructs ? "_construct" : "_inherited", compose_text(here, parent),
                     constructs ? name : compose_text(here, name->text), NULL);
    FOR_EACH (argument, arguments->items)
        syntax_add_item(parser, call, argument);
    return call;
}

Stmt *syntax_expression_statement(Parser *parser, Position position, Expr *value) {
    bool constructs = value->kind == EXPR_PAREN && value->base->kind == EXPR_NAME &&
                      strcmp(value->base->text, "_construct") == 0 && value->items.count > 1;
    return constructs ? syntax_assignment(parser, position, value->items.items[1], value)
                      : syntax_statement(parser, STMT_EXPR, position, value);
}

static void attach_accessor(Parser *parser, FunctionSyntax *accessor) {
    MemberSyntax *property = find_member(parser, stem_of(accessor->name));
    bool gets = strncmp(accessor->name, "get.", 4) == 0;
    if ((!gets && strncmp(accessor->name, "set.", 4) != 0) || !property ||
        property->kind != MEMBER_PROPERTY)
        syntax_fail(parser, accessor->position,
                    "'%s' must be get. or set. and the name of a property of this class",
                    accessor->name);
    else
        *(gets ? &property->getter : &property->setter) = accessor;
}

static bool is_constructed(const Parser *parser, const char *parent) {
    FOR_EACH (name, parser->constructed)
        if (strcmp(name, parent) == 0)
            return true;
    return false;
}

static bool is_built_in(const char *parent) {
    return strcmp(parent, "handle") == 0 || strncmp(parent, "matlab.mixin.", 13) == 0;
}

/* The object exists before the first statement, and the parents that the constructor does not name
 * have made their parts. With no constructor, the arguments go to the only parent. */
static void complete_constructor(Parser *parser, ClassSyntax *class) {
    Composer here = {parser, class->constructor ? class->constructor->position : class->position};
    int parent_count = 0;
    FOR_EACH (parent, class->parents)
        parent_count += !is_built_in(parent);
    bool forwards = !class->constructor && parent_count == 1;
    if (!class->constructor)
        class->constructor =
            compose_function(here, "object", class->name, forwards ? "varargin" : NULL);
    Expr *object = compose_name(here, class->constructor->outputs.items[0]);
    StmtList body = {0};
    FOR_EACH (inferior, parser->inferiors)
        PUSH(
            parser->arena, body,
            syntax_statement(parser, STMT_EXPR, here.position,
                             compose_call(here, "superiorto", compose_text(here, inferior), NULL)));
    PUSH(parser->arena, body,
         compose_assignment(here, object, compose_call(here, "_instance", NULL)));
    FOR_EACH (parent, class->parents) {
        Expr *colon = syntax_leaf(parser, EXPR_COLON, here.position, NULL);
        Expr *call = compose_call(here, "_construct", compose_text(here, parent), object,
                                  forwards ? compose_brace(here, "varargin", colon) : NULL, NULL);
        if (!is_built_in(parent) && !is_constructed(parser, parent))
            PUSH(parser->arena, body, compose_assignment(here, object, call));
    }
    FOR_EACH (statement, class->constructor->body)
        PUSH(parser->arena, body, statement);
    class->constructor->body = body;
}

void syntax_close_class(Parser *parser) {
    FOR_EACH (accessor, parser->accessors)
        attach_accessor(parser, accessor);
    if (!parser->failed)
        complete_constructor(parser, parser->file->class);
    parser->in_class = false;
    parser->function_names = (Table){0};
}
