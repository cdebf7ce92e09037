/* Tells keywords from names, and follows the blocks that they open and close. Words that only
 * Octave reserves are keywords only where no MATLAB program could mean a name by them.
 *
 * A function that meets the next one, or the end of the file, gets an END inserted. If an `end`
 * closes a function later on, the first was meant to enclose the next, and the file is read again.
 */
#include <string.h>

#include "translator/matlab/syntax/parser.h"
#include "translator/matlab/syntax/tokens.h"
#include "translator/matlab/syntax/tree.h"

typedef enum Trait {
    OPENS = 1,      /* a block */
    HAS_HEADER = 2, /* an expression or a signature follows */
    IS_LOOP = 4,
    DIVIDES = 8, /* or closes a block, so it also ends a statement */
    OCTAVE_ONLY = 16,
    DECLARES = 32, /* its block holds declarations, and no statements */
} Trait;

typedef struct Keyword {
    const char *word;
    int token;
    unsigned traits;
    const char *block; /* the keyword of the block that it must stand in, if any */
} Keyword;

static const Keyword keywords[] = {
    {"end", TOKEN_END, DIVIDES, NULL},
    {"if", TOKEN_IF, OPENS | HAS_HEADER, NULL},
    {"elseif", TOKEN_ELSEIF, DIVIDES | HAS_HEADER, "if"},
    {"else", TOKEN_ELSE, DIVIDES, "if"},
    {"for", TOKEN_FOR, OPENS | HAS_HEADER | IS_LOOP, NULL},
    {"parfor", TOKEN_PARFOR, OPENS | HAS_HEADER | IS_LOOP, NULL},
    {"while", TOKEN_WHILE, OPENS | HAS_HEADER | IS_LOOP, NULL},
    {"switch", TOKEN_SWITCH, OPENS | HAS_HEADER, NULL},
    {"case", TOKEN_CASE, DIVIDES | HAS_HEADER, "switch"},
    {"otherwise", TOKEN_OTHERWISE, DIVIDES, "switch"},
    {"try", TOKEN_TRY, OPENS, NULL},
    {"catch", TOKEN_CATCH, DIVIDES, "try"},
    {"function", TOKEN_FUNCTION, OPENS | HAS_HEADER, NULL},
    {"arguments", TOKEN_ARGUMENTS, OPENS | DECLARES, NULL},
    {"classdef", TOKEN_CLASSDEF, OPENS | DECLARES, NULL},
    {"properties", TOKEN_PROPERTIES, OPENS | DECLARES, "classdef"},
    {"methods", TOKEN_METHODS, OPENS | DECLARES, "classdef"},
    {"events", TOKEN_EVENTS, OPENS | DECLARES, "classdef"},
    {"enumeration", TOKEN_ENUMERATION, OPENS | DECLARES, "classdef"},
    {"break", TOKEN_BREAK, 0, NULL},
    {"continue", TOKEN_CONTINUE, 0, NULL},
    {"return", TOKEN_RETURN, 0, NULL},
    {"global", TOKEN_GLOBAL, 0, NULL},
    {"persistent", TOKEN_PERSISTENT, 0, NULL},
    {"do", TOKEN_DO, OCTAVE_ONLY | OPENS | IS_LOOP, NULL},
    {"until", TOKEN_UNTIL, OCTAVE_ONLY | DIVIDES | HAS_HEADER, "do"},
    {"endif", TOKEN_END, OCTAVE_ONLY | DIVIDES, "if"},
    {"endfor", TOKEN_END, OCTAVE_ONLY | DIVIDES, "for"},
    {"endparfor", TOKEN_END, OCTAVE_ONLY | DIVIDES, "parfor"},
    {"endwhile", TOKEN_END, OCTAVE_ONLY | DIVIDES, "while"},
    {"endswitch", TOKEN_END, OCTAVE_ONLY | DIVIDES, "switch"},
    {"end_try_catch", TOKEN_END, OCTAVE_ONLY | DIVIDES, "try"},
    {"endfunction", TOKEN_END, OCTAVE_ONLY | DIVIDES, "function"},
    {"endarguments", TOKEN_END, OCTAVE_ONLY | DIVIDES, "arguments"},
    {"endclassdef", TOKEN_END, OCTAVE_ONLY | DIVIDES, "classdef"},
    {"endproperties", TOKEN_END, OCTAVE_ONLY | DIVIDES, "properties"},
    {"endmethods", TOKEN_END, OCTAVE_ONLY | DIVIDES, "methods"},
    {"endevents", TOKEN_END, OCTAVE_ONLY | DIVIDES, "events"},
    {"endenumeration", TOKEN_END, OCTAVE_ONLY | DIVIDES, "enumeration"},
    {"spmd", TOKEN_SYNTAX_BISON_UNDEF, 0, NULL},
    {"unwind_protect", TOKEN_PROTECT, OCTAVE_ONLY | OPENS, NULL},
    {"unwind_protect_cleanup", TOKEN_CLEANUP, OCTAVE_ONLY | DIVIDES, "unwind_protect"},
    {"end_unwind_protect", TOKEN_END, OCTAVE_ONLY | DIVIDES, "unwind_protect"},
};

static const Keyword *find_keyword(const char *word) {
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (keywords[i].word[0] == word[0] && strcmp(keywords[i].word, word) == 0)
            return &keywords[i];
    return NULL;
}

static bool in_block(const Parser *parser, int opener) {
    return parser->blocks.count > 0 && TOP(parser->blocks)->opener == opener;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool opens_arguments_block(Parser *parser) {
    if (!parser->at_statement_start || !in_block(parser, TOKEN_FUNCTION) ||
        TOP(parser->blocks)->has_statements)
        return false;
    const char *next = syntax_peek(parser);
    if (*next != '(')
        return syntax_is_statement_end(next);
    next += 1 + strspn(next + 1, " \t");
    size_t length = strcspn(next, " \t)");
    return (starts_with(next, "Input") || starts_with(next, "Repeating") ||
            starts_with(next, "Output")) &&
           next[length + strspn(next + length, " \t")] == ')';
}

static bool holds_declarations(const Parser *parser) {
    return parser->blocks.count > 0 && TOP(parser->blocks)->declares;
}

static bool acts_as_keyword(Parser *parser, const Keyword *keyword) {
    if (parser->previous == '.')
        return false;
    if (keyword->token == TOKEN_ARGUMENTS)
        return opens_arguments_block(parser);
    if (keyword->traits & DECLARES && keyword->block)
        return parser->at_statement_start && in_block(parser, TOKEN_CLASSDEF);
    if (keyword->token == TOKEN_END && parser->previous == '=' &&
        ((parser->in_header && in_block(parser, TOKEN_FUNCTION)) ||
         in_block(parser, TOKEN_METHODS)))
        return false; /* a class's method of that name */
    if (!(keyword->traits & OCTAVE_ONLY))
        return true;
    if (parser->brackets.count > 0 || syntax_is_variable(parser, keyword->word))
        return false;
    if (!parser->at_statement_start && !parser->after_operand && !(keyword->traits & DIVIDES))
        return false;
    if (keyword->token == TOKEN_UNTIL)
        return in_block(parser, TOKEN_DO);
    const char *next = syntax_peek(parser);
    return syntax_is_statement_end(next) || syntax_is_name_start(next);
}

static void fail_unclosed_block(Parser *parser) {
    const Block *block = TOP(parser->blocks);
    if (parser->misaligned.position.line > block->position.line)
        block = &parser->misaligned;
    bool meets_function = starts_with(parser->word.spelling, "function");
    syntax_fail(parser, block->position, "this '%s' is not closed: it needs %s%s", block->word,
                block->opener == TOKEN_DO ? "an 'until'" : "an 'end'",
                meets_function ? ", since a function cannot be defined inside it" : "");
}

/* At the next function, or at the end of the file. */
static void close_function_without_end(Parser *parser) {
    if (parser->blocks.count == 0)
        return;
    if (!in_block(parser, TOKEN_FUNCTION)) {
        fail_unclosed_block(parser);
        return;
    }
    if (!parser->unended.word)
        parser->unended = *TOP(parser->blocks);
    parser->blocks.count--;
    syntax_insert_token(parser, TOKEN_END);
}

static void open_block(Parser *parser, const Keyword *keyword) {
    parser->nests |= keyword->token == TOKEN_CLASSDEF;
    if (keyword->token == TOKEN_FUNCTION && !in_block(parser, TOKEN_METHODS) &&
        !(parser->nests && in_block(parser, TOKEN_FUNCTION)))
        close_function_without_end(parser);
    Block block = {.opener = keyword->token,
                   .word = keyword->word,
                   .position = parser->word.position,
                   .declares = keyword->traits & DECLARES};
    block.within_loop = (keyword->traits & IS_LOOP) ||
                        (parser->blocks.count > 0 && TOP(parser->blocks)->within_loop);
    PUSH(parser->arena, parser->blocks, block);
    if (parser->blocks.count > SYNTAX_MAX_NESTING)
        syntax_fail(parser, block.position, "blocks are nested more than %d deep",
                    SYNTAX_MAX_NESTING);
}

static bool starts_its_line(Position position) {
    const char *line = position.source->lines[position.line - 1];
    for (int column = position.column - 1; column > 0; column--)
        if (line[column - 1] != ' ' && line[column - 1] != '\t')
            return false;
    return true;
}

/* If an `end` lines up with the block outside the one that it closes, and one is missing later,
 * the inner block is the likely culprit. The first such in an outermost block is kept. */
static void note_misalignment(Parser *parser, const Block *closed) {
    Position end = parser->word.position;
    if (parser->blocks.count == 0 ||
        parser->misaligned.position.line > parser->blocks.items[0].position.line)
        return;
    if (end.column < closed->position.column &&
        end.column == TOP(parser->blocks)->position.column && starts_its_line(end))
        parser->misaligned = *closed;
}

static void close_block(Parser *parser) {
    Block block = parser->blocks.items[--parser->blocks.count];
    note_misalignment(parser, &block);
    if (block.opener != TOKEN_FUNCTION)
        return;
    parser->functions_have_end = true;
    parser->must_nest = parser->unended.word != NULL;
    if (parser->must_nest)
        syntax_fail(parser, block.position, "the function on line %d lacks an 'end'",
                    parser->unended.position.line);
}

static bool is_open(const Parser *parser, const char *word) {
    FOR_EACH (block, parser->blocks)
        if (!word || strcmp(block.word, word) == 0)
            return true;
    return false;
}

static void divide_block(Parser *parser, const Keyword *keyword) {
    if (!is_open(parser, keyword->block))
        syntax_fail(parser, parser->word.position, "this '%s' belongs to no %s block",
                    keyword->word, keyword->block ? keyword->block : "open");
    else if (keyword->block ? strcmp(TOP(parser->blocks)->word, keyword->block) != 0
                            : in_block(parser, TOKEN_DO))
        fail_unclosed_block(parser);
    else if (keyword->token == TOKEN_END || keyword->token == TOKEN_UNTIL)
        close_block(parser);
}

static void note_statement(Parser *parser) {
    if (parser->at_statement_start && parser->blocks.count > 0)
        TOP(parser->blocks)->has_statements = true;
}

static void add_keyword(Parser *parser, const Keyword *keyword) {
    Position position = parser->word.position;
    if (keyword->token == TOKEN_SYNTAX_BISON_UNDEF)
        syntax_fail(parser, position, "'%s' is not supported", keyword->word);
    if (keyword->traits & DIVIDES)
        syntax_end_statement(parser);
    if (!parser->at_statement_start) { /* the grammar will say what it wanted instead */
        syntax_add_token(parser, keyword->token);
        return;
    }
    if (keyword->token != TOKEN_ARGUMENTS)
        note_statement(parser);
    if (keyword->traits & OPENS)
        open_block(parser, keyword);
    if (keyword->traits & DIVIDES)
        divide_block(parser, keyword);
    if ((keyword->token == TOKEN_BREAK || keyword->token == TOKEN_CONTINUE) &&
        (parser->blocks.count == 0 || !TOP(parser->blocks)->within_loop))
        syntax_fail(parser, position, "'%s' is only allowed in a loop; 'return' leaves the file",
                    keyword->word);
    syntax_add_token(parser, keyword->token);
    parser->in_header = keyword->traits & HAS_HEADER;
    parser->at_statement_start =
        !(keyword->traits & (HAS_HEADER | DECLARES)) && (keyword->traits & (OPENS | DIVIDES));
}

static void add_keyword_in_brackets(Parser *parser, const Keyword *keyword) {
    const Bracket *bracket = TOP(parser->brackets);
    bool is_end = keyword->token == TOKEN_END;
    if (is_end && bracket->within_subscript)
        syntax_add_token(parser, TOKEN_END_INDEX);
    else if (bracket->position.line != parser->word.position.line)
        syntax_fail_unclosed_bracket(parser, bracket, &parser->word);
    else
        syntax_fail(parser, parser->word.position, "'%s' is a keyword, and %s", keyword->word,
                    is_end ? "has a value only in a subscript" : "cannot stand in brackets");
}

/* In `catch name`, on one line, the name receives the exception; in `catch f(1)` it does not. */
static bool is_caught_name(const Parser *parser) {
    const char *next = syntax_peek(parser);
    return parser->previous == TOKEN_CATCH &&
           (syntax_is_statement_end(next) || syntax_is_name_start(next));
}

static bool add_name(Parser *parser, const char *name) {
    parser->word.text = name;
    if (is_caught_name(parser)) {
        syntax_declare_variable(parser, name);
        syntax_add_token(parser, TOKEN_CAUGHT_NAME);
        parser->at_statement_start = true;
        return false;
    }
    note_statement(parser);
    if (parser->at_statement_start && !holds_declarations(parser) &&
        !syntax_is_variable(parser, name) && syntax_word_starts_command(parser))
        return true;
    syntax_add_token(parser, TOKEN_NAME);
    return false;
}

bool syntax_add_word(Parser *parser) {
    if (parser->in_header && parser->after_operand && parser->brackets.count == 0)
        syntax_end_statement(parser);
    const char *word = syntax_word_text(parser);
    const Keyword *keyword = find_keyword(word);
    if (!keyword || !acts_as_keyword(parser, keyword))
        return add_name(parser, word);
    if (parser->brackets.count > 0)
        add_keyword_in_brackets(parser, keyword);
    else
        add_keyword(parser, keyword);
    return false;
}

void syntax_add_metaclass(Parser *parser) {
    const Token *word = &parser->word;
    if (!holds_declarations(parser) || in_block(parser, TOKEN_ARGUMENTS) ||
        parser->brackets.count == 0)
        syntax_fail(parser, word->position, "metaclass queries with ? are not supported");
    syntax_add_literal(parser, syntax_chars(parser, word->position, word->spelling, word->length));
}

void syntax_add_end_of_file(Parser *parser) {
    if (parser->brackets.count > 0)
        syntax_fail_unclosed_bracket(parser, TOP(parser->brackets), &parser->word);
    if (!parser->at_statement_start) {
        syntax_end_statement(parser);
        return; /* the grammar sees this first, and the scanner comes back */
    }
    if ((parser->functions_have_end || parser->nests) && parser->blocks.count > 0)
        fail_unclosed_block(parser);
    close_function_without_end(parser);
    syntax_insert_token(parser, TOKEN_END_OF_FILE);
}
