/* The words of M. Each match returns, having queued whatever tokens it stands for; state.h
 * describes the layers that decide which. The source is valid UTF-8 with LF line ends. */

%option reentrant prefix="syntax_flex_" extra-type="Parser *"
%option 8bit never-interactive nodefault noreject noinput nounput noyywrap warn

%{
#include "translator/matlab/syntax/parser.h"
#include "translator/matlab/syntax/tokens.h"

#define YY_DECL static int scan(yyscan_t yyscanner, Parser *parser)
#define LOCATE() syntax_locate_word(parser, (size_t)(yytext - parser->scanner_text), (size_t)yyleng)
#define YY_USER_ACTION LOCATE();
#define YY_BREAK return 0;
#define KEEP_ONLY(length) do { yyless(length); LOCATE(); } while (0)
#define FAIL(...) syntax_fail(parser, parser->word.position, __VA_ARGS__)

static void skip_to(yyscan_t yyscanner, const char *end);
%}

%x BLOCK_COMMENT QUOTED ESCAPED SKIPPING

blank     [ \t\f\v]
name      [A-Za-z_][A-Za-z0-9_]*
digits    [0-9][0-9_]*
decimal   ({digits}("."{digits}?)?|"."{digits})([DdEe][+-]?{digits})?[IiJj]?
based     (0[Xx][0-9A-Fa-f][0-9A-Fa-f_]*|0[Bb][01][01_]*)([su](8|16|32|64))?

%%

<INITIAL,BLOCK_COMMENT>^{blank}*[%#]"{"{blank}*\n {
    PUSH(parser->arena, parser->block_comments, parser->word.position);
    BEGIN(BLOCK_COMMENT);
}
<BLOCK_COMMENT>{
^{blank}*[%#]"}"{blank}*\n?     { if (--parser->block_comments.count == 0) BEGIN(INITIAL); }
.+\n?|\n                        { }
<<EOF>> {
    syntax_fail(parser, *TOP(parser->block_comments),
                "this block comment is not closed: it needs a line that holds only %%}");
    return 0;
}
}

    /* A line that is all comment takes its line break along, so a continuation passes over it. */
^{blank}*[%#].*\n?              { syntax_add_comment(parser, false); }
[%#].*                          { syntax_add_comment(parser, true); }
{blank}+|"...".*\n?             { parser->after_space = true; }
\n                              { syntax_add_line_break(parser); }

{name} {
    if (syntax_add_word(parser))
        skip_to(yyscanner, syntax_add_command(parser));
}
"@"{blank}*{name}("."{name})* {
    parser->word.text = syntax_word_text(parser) + strspn(yytext, "@ \t\f\v");
    bool follows_name = parser->previous == TOKEN_NAME && !parser->after_space;
    syntax_add_token(parser, follows_name ? TOKEN_SUPERCLASS : TOKEN_HANDLE);
}
"?"{name}("."{name})*           { syntax_add_metaclass(parser); }

    /* In 1./x and 1... the point is not the number's. Each trailing context must keep a fixed
     * length and an action of its own, or flex uses a fixed buffer that a long word overruns. */
{digits}/"."[*/\\^']             { syntax_add_literal(parser, syntax_decimal(parser)); }
{digits}/"..."                  { syntax_add_literal(parser, syntax_decimal(parser)); }
{decimal}                       { syntax_add_literal(parser, syntax_decimal(parser)); }
{based}                         { syntax_add_literal(parser, syntax_based_integer(parser)); }
{decimal}{name}|{based}{name}   { FAIL("this number is malformed; a product needs its '*'"); }

"'" {
    if (syntax_quote_is_transpose(parser)) {
        syntax_add_operator(parser, TOKEN_TRANSPOSE);
    } else {
        yyless(0);
        BEGIN(QUOTED);
    }
}
\" {
    yyless(0);
    BEGIN(parser->options.octave_strings ? ESCAPED : QUOTED);
}
<QUOTED>('[^'\n]*')+|(\"[^"\n]*\")+ |
<ESCAPED>(\"([^"\\\n]|\\(.|\n))*\")+ {
    if (parser->word.spelling[yyleng] == yytext[0]) /* its last quote is half of a pair */
        FAIL("this text has no closing %c on its line", yytext[0]);
    syntax_add_literal(parser, syntax_quoted(parser));
    BEGIN(INITIAL);
}
<QUOTED,ESCAPED>.|\n            { FAIL("this text has no closing %s on its line", yytext); }

"++"|"--" {
    if (!syntax_add_increment(parser)) {
        KEEP_ONLY(1);
        syntax_add_sign(parser);
    }
}
[+-]                            { syntax_add_sign(parser); }
[~!] {
    if (*yytext == '!' && parser->at_statement_start && !parser->options.octave_strings)
        skip_to(yyscanner, syntax_add_shell_command(parser));
    else
        syntax_add_not(parser);
}
"."?[*/\\]                      { syntax_add_operator(parser, TOKEN_PRODUCT); }
"."?("^"|"**")                  { syntax_add_operator(parser, TOKEN_POWER); }
".'"                            { syntax_add_operator(parser, TOKEN_TRANSPOSE); }
[<>]"="?|[=~!]"="               { syntax_add_operator(parser, TOKEN_COMPARISON); }
([-+&|]|"."?[*/\\^])"="         { syntax_add_operator(parser, TOKEN_UPDATE); }
"&&"                            { syntax_add_token(parser, TOKEN_AND_AND); }
"||"                            { syntax_add_token(parser, TOKEN_OR_OR); }
[&|:=,;.@]                      { syntax_add_token(parser, yytext[0]); }
[([{]                           { syntax_open_bracket(parser); }
[)\]}]                          { syntax_close_bracket(parser); }
.                               { syntax_fail_stray_character(parser); }

<SKIPPING>.|\n {
    if (parser->word.spelling + 1 == parser->resume_at)
        BEGIN(INITIAL);
}

<<EOF>> {
    syntax_locate_word(parser, parser->source->length, 0);
    syntax_add_end_of_file(parser);
    return 0;
}

%%

/* Passes over text that lookahead.c has read already. */
static void skip_to(yyscan_t yyscanner, const char *end) {
    struct yyguts_t *yyg = yyscanner;
    yyextra->resume_at = end;
    BEGIN(SKIPPING);
}

bool syntax_scanner_open(Parser *parser) {
    size_t size = parser->source->length + 2; /* flex wants two NULs */
    char *text = arena_alloc(parser->arena, size, 1);
    parser->scanner_text = memcpy(text, parser->source->text, parser->source->length);
    if (yylex_init_extra(parser, &parser->scanner) != 0)
        return false;
    yy_scan_buffer(text, size, parser->scanner);
    return true;
}

void syntax_scan_word(Parser *parser) {
    scan(parser->scanner, parser);
}

void syntax_scanner_close(Parser *parser) {
    yylex_destroy(parser->scanner);
}
