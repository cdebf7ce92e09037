/* Turns words into tokens by what stands around them: the open brackets, the token before, and the
 * spacing on both sides. Two operands in a row get the separator that M lets one leave out: a comma
 * in an array, or a line break after the header of a block. Empty statements are dropped. */
#include <string.h>

#include "translator/matlab/syntax/parser.h"
#include "translator/matlab/syntax/tokens.h"
#include "translator/matlab/syntax/tree.h"

void syntax_locate_word(Parser *parser, size_t offset, size_t length) {
    const Source *source = parser->source;
    const char *start = source->text + offset;
    int line = parser->word.position.line;
    while (line < source->line_count && source->lines[line] <= start)
        line++;
    while (source->lines[line - 1] > start) /* the scanner has gone back */
        line--;
    Position position = {source, line, (int)(start - source->lines[line - 1]) + 1};
    parser->word = (Token){.position = position, .spelling = start, .length = length};
}

const char *syntax_word_text(Parser *parser) {
    return arena_copy_text(parser->arena, parser->word.spelling, parser->word.length);
}

static bool in_array(const Parser *parser) {
    return parser->brackets.count > 0 && TOP(parser->brackets)->kind == BRACKET_ARRAY;
}

static bool starts_element(const Parser *parser) {
    return parser->after_operand && parser->after_space && in_array(parser);
}

bool syntax_quote_is_transpose(const Parser *parser) {
    return parser->after_operand && !starts_element(parser);
}

static bool is_only_an_operand_start(int kind) {
    return kind == TOKEN_NAME || kind == TOKEN_LITERAL || kind == TOKEN_HANDLE ||
           kind == TOKEN_END_INDEX || kind == TOKEN_NOT || kind == TOKEN_IGNORE || kind == '@' ||
           kind == '[';
}

static bool is_operand_end(int kind) {
    return kind == TOKEN_NAME || kind == TOKEN_LITERAL || kind == TOKEN_HANDLE ||
           kind == TOKEN_END_INDEX || kind == TOKEN_TRANSPOSE || kind == TOKEN_IGNORE ||
           kind == TOKEN_SUPERCLASS || kind == ')' || kind == ']' || kind == '}';
}

void syntax_insert_token(Parser *parser, int kind) {
    Token token = parser->word;
    token.kind = kind;
    if (parser->brackets.count > 0)
        token.enclosing = *TOP(parser->brackets);
    PUSH(parser->arena, parser->queue, token);
    parser->previous = kind;
    parser->after_operand = is_operand_end(kind);
    parser->at_statement_start =
        parser->brackets.count == 0 && (kind == TOKEN_LINE_BREAK || kind == ',' || kind == ';');
    if (parser->at_statement_start)
        parser->in_header = false;
}

void syntax_end_statement(Parser *parser) {
    if (!parser->at_statement_start)
        syntax_insert_token(parser, TOKEN_LINE_BREAK);
}

static void separate_operands(Parser *parser) {
    if (starts_element(parser))
        syntax_insert_token(parser, ',');
    else if (parser->after_operand && parser->in_header && parser->brackets.count == 0)
        syntax_end_statement(parser);
}

void syntax_add_token(Parser *parser, int kind) {
    bool is_separator = kind == TOKEN_LINE_BREAK || kind == ',' || kind == ';';
    if (is_only_an_operand_start(kind))
        separate_operands(parser);
    if (is_separator && parser->at_statement_start)
        parser->previous = kind;
    else
        syntax_insert_token(parser, kind);
    parser->after_space = false;
}

void syntax_add_literal(Parser *parser, Expr *literal) {
    parser->word.expr = literal;
    syntax_add_token(parser, TOKEN_LITERAL);
}

void syntax_add_operator(Parser *parser, int kind) {
    size_t length = parser->word.length - (kind == TOKEN_UPDATE);
    parser->word.text = syntax_operator_function(parser->word.spelling, length);
    syntax_add_token(parser, kind);
}

void syntax_add_sign(Parser *parser) {
    if (starts_element(parser) && !syntax_word_is_followed_by_space(parser))
        syntax_insert_token(parser, ',');
    syntax_add_operator(parser, TOKEN_SIGN);
}

bool syntax_add_increment(Parser *parser) {
    const char *next = syntax_peek(parser);
    bool is_prefix = syntax_is_name_start(next) && parser->at_statement_start;
    bool is_postfix = parser->after_operand && (syntax_is_statement_end(next) || *next == ')');
    if (!is_prefix && !is_postfix && !parser->options.octave_strings)
        return false;
    parser->word.text = syntax_operator_function(parser->word.spelling, 1);
    syntax_add_token(parser, is_prefix ? TOKEN_PRE_INCREMENT : TOKEN_INCREMENT);
    return true;
}

void syntax_add_not(Parser *parser) {
    char next = *syntax_peek(parser);
    bool is_alone = parser->brackets.count > 0 && (next == ',' || next == ']' || next == ')');
    is_alone |= parser->at_statement_start && parser->blocks.count > 0 &&
                TOP(parser->blocks)->opener == TOKEN_ARGUMENTS;
    if (is_alone && in_array(parser))
        TOP(parser->brackets)->ignored_output = parser->word.position;
    syntax_add_token(parser, is_alone ? TOKEN_IGNORE : TOKEN_NOT);
}

void syntax_add_line_break(Parser *parser) {
    if (parser->brackets.count == 0)
        syntax_add_token(parser, TOKEN_LINE_BREAK);
    else if (in_array(parser))
        syntax_add_token(parser, ';');
    else
        TOP(parser->brackets)->spans_lines = true;
}

static BracketKind kind_of_bracket(const Parser *parser, char opener) {
    if (opener != '[' && parser->after_operand)
        return BRACKET_SUBSCRIPT;
    if (opener != '(')
        return BRACKET_ARRAY;
    return parser->previous == '@' ? BRACKET_PARAMETERS : BRACKET_GROUP;
}

void syntax_open_bracket(Parser *parser) {
    char opener = *parser->word.spelling;
    if (opener == '[' || in_array(parser))
        separate_operands(parser);
    Bracket bracket = {.kind = kind_of_bracket(parser, opener),
                       .opener = opener,
                       .position = parser->word.position,
                       .starts_statement = parser->at_statement_start};
    bracket.within_subscript =
        bracket.kind == BRACKET_SUBSCRIPT ||
        (parser->brackets.count > 0 && TOP(parser->brackets)->within_subscript);
    syntax_add_token(parser, opener);
    PUSH(parser->arena, parser->brackets, bracket);
    if (parser->brackets.count > SYNTAX_MAX_NESTING)
        syntax_fail(parser, bracket.position, "brackets are nested more than %d deep",
                    SYNTAX_MAX_NESTING);
}

static char closer_of(char opener) {
    static const char pairs[] = "()[]{}";
    return strchr(pairs, opener)[1];
}

void syntax_fail_unclosed_bracket(Parser *parser, const Bracket *bracket, const Token *found) {
    const char *where = found->length > 0 && found->position.line != bracket->position.line
                            ? arena_format(parser->arena, " on line %d", found->position.line)
                            : "";
    syntax_fail(parser, bracket->position, "this '%c' is not closed: expected '%c' before %s%s",
                bracket->opener, closer_of(bracket->opener), syntax_describe_token(parser, found),
                where);
}

void syntax_close_bracket(Parser *parser) {
    char closer = *parser->word.spelling;
    if (parser->brackets.count == 0) {
        syntax_fail(parser, parser->word.position, "this '%c' has no bracket to close", closer);
        return;
    }
    Bracket bracket = *TOP(parser->brackets);
    if (closer != closer_of(bracket.opener))
        syntax_fail_unclosed_bracket(parser, &bracket, &parser->word);
    bool holds_targets =
        closer == ']' && bracket.starts_statement && syntax_is_assignment(syntax_peek(parser));
    if (bracket.ignored_output.source && !holds_targets)
        syntax_fail(parser, bracket.ignored_output,
                    "a lone ~ belongs among the outputs of a call, as in [~, k] = max(x)");
    syntax_add_token(parser, closer);
    parser->brackets.count--;
    parser->after_operand = bracket.kind != BRACKET_PARAMETERS;
}
