/* The wording of faults that the grammar finds. A message says what was expected, unless the
 * token found betrays a known slip; then it names the slip, and points at its cause. */
#include <string.h>

#include "translator/common/utf8.h"
#include "translator/matlab/syntax/parser.h"
#include "translator/matlab/syntax/tokens.h"

enum { LONGEST_QUOTATION = 40 };

void syntax_fail(Parser *parser, Position position, const char *format, ...) {
    if (parser->failed)
        return;
    va_list args;
    va_start(args, format);
    *parser->error = (SyntaxError){position, arena_vformat(parser->arena, format, args)};
    va_end(args);
    parser->failed = true;
}

const char *syntax_describe_token(Parser *parser, const Token *token) {
    if (token->length == 0)
        return "the end of the file";
    if (*token->spelling == '\n')
        return "the end of the line";
    if (token->kind == TOKEN_TRANSPOSE)
        return "a transpose";
    if (*token->spelling == '\'' || *token->spelling == '"')
        return "quoted text";
    int length = token->length < LONGEST_QUOTATION ? (int)token->length : LONGEST_QUOTATION;
    return arena_format(parser->arena, "'%.*s'", length, token->spelling);
}

static const char *alternatives(Parser *parser, NameList names) {
    const char *text = "";
    FOR_EACH (name, names) {
        const char *joint = name_index == 0 ? "" : name_index + 1 < names.count ? ", " : " or ";
        text = arena_format(parser->arena, "%s%s%s", text, joint, name);
    }
    return text;
}

static bool in_header_of(const Parser *parser, int keyword) {
    return parser->in_header && parser->blocks.count > 0 && TOP(parser->blocks)->opener == keyword;
}

/* What cannot stand in the bracket, but would be right had the bracket been closed. */
static bool betrays_open_bracket(const Token *token) {
    const Bracket *bracket = &token->enclosing;
    if (!bracket->opener)
        return false;
    if (bracket->kind == BRACKET_ARRAY)
        return token->kind == '=' && token->position.line > bracket->position.line;
    return token->kind == ';' || (bracket->spans_lines && token->kind != ',' &&
                                  (token->kind == '=' || token->text || token->kind == '['));
}

static const char *advice(const Parser *parser, const Token *token) {
    if (token->kind == '=' && in_header_of(parser, TOKEN_FUNCTION))
        return "; a default value belongs in an arguments block";
    if (token->kind == '[' && in_header_of(parser, TOKEN_FOR))
        return "; a loop over a struct's fields is not supported, use fieldnames";
    if (token->kind == '=')
        return "; '==' compares, and an assignment is a statement of its own";
    if (token->kind == TOKEN_UPDATE || token->kind == TOKEN_INCREMENT)
        return "; it is supported only as a statement of its own";
    if (*token->spelling == '\n' && !parser->brackets.count)
        return "; '...' continues a line";
    return "";
}

void syntax_fail_unexpected(Parser *parser, NameList expected) {
    const Token *token = &parser->queue.items[parser->delivered - 1];
    bool is_default_value = token->kind == '=' && in_header_of(parser, TOKEN_FUNCTION);
    if (betrays_open_bracket(token) && !is_default_value)
        syntax_fail_unclosed_bracket(parser, &token->enclosing, token);
    else
        syntax_fail(parser, token->position, "expected %s, but found %s%s",
                    alternatives(parser, expected), syntax_describe_token(parser, token),
                    advice(parser, token));
}

/* What word processors and web pages put in the place of M's characters. */
static const char *plain_twin(uint32_t code) {
    if (code == 0x2018 || code == 0x2019 || code == 0xB4 || code == '`')
        return "; use a plain '";
    if (code == 0x201C || code == 0x201D)
        return "; use a plain \"";
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212)
        return "; use a plain -";
    if (code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x3000)
        return "; use a plain space";
    return "";
}

void syntax_fail_stray_character(Parser *parser) {
    const char *text = parser->word.spelling;
    Position position = parser->word.position;
    uint32_t code;
    int size = (int)utf8_decode(text, strnlen(text, UTF8_MAX_BYTES), &code);
    syntax_fail(parser, position,
                "the character '%.*s' (U+%04X) is allowed only in quotes and comments%s", size,
                text, (unsigned)code, plain_twin(code));
}
