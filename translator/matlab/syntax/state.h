/* What the parts of the parser share during one parse.
 *
 * M cannot be cut into tokens without context, so the work is done in layers:
 *   scanner.l   recognises words, and asks context.c and lookahead.c where one is ambiguous;
 *   context.c   follows brackets and spacing, and inserts the separators that M leaves out;
 *   keyword.c   follows blocks, and closes functions that have no `end`;
 *   parser.y    sees a plain, conflict-free language, and builds the tree through tree.h.
 * A fault is recorded and work goes on, harmlessly, until the parser asks for the next token. */
#pragma once

#include "translator/common/table.h"
#include "translator/matlab/syntax/parse.h"

typedef enum BracketKind {
    BRACKET_GROUP,
    BRACKET_SUBSCRIPT,
    BRACKET_ARRAY,      /* where spaces and line breaks separate */
    BRACKET_PARAMETERS, /* of an anonymous function */
} BracketKind;

typedef struct Bracket {
    BracketKind kind;
    char opener; /* NUL stands for no bracket */
    Position position;
    bool starts_statement, within_subscript, spans_lines;
    Position ignored_output; /* of a lone ~, if there is one */
} Bracket;

typedef struct Block {
    int opener; /* its keyword's token */
    const char *word;
    Position position;
    bool within_loop;
    bool has_statements, declares;
} Block;

typedef struct Token {
    int kind;
    Position position;
    const char *spelling; /* in the source, so not NUL-terminated */
    size_t length;
    const char *text; /* a name, or an operator's function */
    Expr *expr;       /* a literal or a command */
    Bracket enclosing;
} Token;

typedef struct Comment {
    int line;
    bool follows_code;
    const char *text;
} Comment;

typedef enum ArgumentRole { ROLE_INPUT, ROLE_REPEATING, ROLE_OUTPUT } ArgumentRole;

/* A line of an `arguments` or `properties` block: name.field (dims) class {validators} = fallback
 */
typedef struct Declaration {
    Position position;
    const char *name, *field;
    ExprList dims; /* EXPR_NUMBER or EXPR_COLON */
    const char *class_name;
    ExprList validators;
    Expr *fallback;
    ArgumentRole role;
} Declaration;
typedef LIST(Declaration) DeclarationList;

/* What a function that is being read has in the parser, while one nested in it is. */
typedef struct OuterFunction {
    FunctionSyntax *function;
    DeclarationList declarations;
    Table function_names;
} OuterFunction;

typedef struct Parser {
    Arena *arena;
    const Source *source;
    SyntaxOptions options;
    SyntaxError *error;
    bool failed;

    /* Tokens */
    void *scanner;
    const char *scanner_text; /* flex's own copy of the source */
    const char *resume_at;    /* the end of a command's arguments */
    Token word;               /* the one that the scanner has just matched */
    LIST(Token) queue;
    int delivered; /* how many of the queue the parser has had */
    LIST(Comment) comments;
    LIST(Position) block_comments;

    /* Context */
    int previous; /* the kind of the last token */
    bool after_space, after_operand, at_statement_start;
    bool in_header; /* of a block: there a statement may follow without a separator */
    LIST(Bracket) brackets;
    LIST(Block) blocks;
    Block misaligned; /* the first block whose `end` is indented less than its keyword */
    Block unended;    /* the first function without an `end` */
    bool functions_have_end;
    bool nests, must_nest; /* a function inside another is nested; a second reading must say so */

    /* The tree */
    FileSyntax *file;
    FunctionSyntax *function; /* NULL in a script's own statements */
    Table function_names, script_variables, function_variables;
    int lambda_nesting;
    LIST(OuterFunction) outer_functions;
    DeclarationList declarations; /* of the function's arguments */
    ArgumentRole argument_role;

    /* A classdef */
    bool in_class;
    Traits traits;                    /* of the block that is open */
    LIST(FunctionSyntax *) accessors; /* get. and set. methods */
    NameList inferiors, constructed;  /* the second has the parents that the constructor calls */
} Parser;

/* Records a fault, unless there is an earlier one. */
void syntax_fail(Parser *parser, Position position, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Reports that the grammar allows only the named things where the current token stands. */
void syntax_fail_unexpected(Parser *parser, NameList expected);

/* A variable's name never starts a command. */
void syntax_declare_variable(Parser *parser, const char *name);
bool syntax_is_variable(const Parser *parser, const char *name);

#define TOP(list) (&(list).items[(list).count - 1])
