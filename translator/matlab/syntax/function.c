/* Builds functions and the file that holds them, and keeps each one's set of variables. */
#include <string.h>

#include "translator/matlab/syntax/compose.h"

void syntax_declare_variable(Parser *parser, const char *name) {
    Table *variables = parser->function ? &parser->function_variables : &parser->script_variables;
    table_set(parser->arena, variables, name, parser);
}

bool syntax_is_variable(const Parser *parser, const char *name) {
    const Table *variables =
        parser->function ? &parser->function_variables : &parser->script_variables;
    return table_get(variables, name) || strcmp(name, "ans") == 0;
}

void syntax_open_function(Parser *parser, NameList outputs, Position position, const char *name,
                          NameList parameters) {
    FunctionSyntax *function = NEW(parser->arena, FunctionSyntax);
    *function = (FunctionSyntax){
        .position = position, .name = name, .outputs = outputs, .parameters = parameters};
    const FunctionSyntax *namesake = table_get(&parser->function_names, name);
    if (namesake)
        syntax_fail(parser, position, "the function '%s' is already defined on line %d", name,
                    namesake->position.line);
    if (strchr(name, '.') && (!parser->in_class || parser->function))
        syntax_fail(parser, position,
                    "only the get and set methods of a class have a dot in their names");
    table_set(parser->arena, &parser->function_names, name, function);
    PUSH(parser->arena, parser->outer_functions,
         ((OuterFunction){parser->function, parser->declarations, parser->function_names}));
    if (!parser->function) /* a nested one sees the variables around it */
        parser->function_variables = (Table){0};
    parser->function = function;
    parser->declarations = (DeclarationList){0};
    parser->function_names = (Table){0};
    FOR_EACH (output, outputs)
        syntax_declare_variable(parser, output);
    FOR_EACH (parameter, parameters)
        syntax_declare_variable(parser, parameter);
}

FunctionSyntax *syntax_close_function(Parser *parser, Position position, StmtList body) {
    FunctionSyntax *function = parser->function;
    function->position = position;
    function->body = body;
    compose_arguments(parser, function, parser->declarations);
    OuterFunction outer = parser->outer_functions.items[--parser->outer_functions.count];
    parser->function = outer.function;
    parser->declarations = outer.declarations;
    parser->function_names = outer.function_names;
    if (outer.function)
        PUSH(parser->arena, outer.function->nested, function);
    return function;
}

void syntax_add_function(Parser *parser, FunctionSyntax *function) {
    FileSyntax *file = parser->file;
    if (file->functions.count == 0 && file->script.count == 0)
        file->is_script = false;
    PUSH(parser->arena, file->functions, function);
}

void syntax_add_script(Parser *parser, StmtList statements) {
    if (!parser->file->is_script && statements.count > 0)
        syntax_fail(parser, statements.items[0]->position,
                    "this statement is outside every function: remove an extra 'end' above it, or "
                    "start the file with '1;' to make it a script");
    FOR_EACH (statement, statements)
        PUSH(parser->arena, parser->file->script, statement);
}
