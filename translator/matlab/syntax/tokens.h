/* The layers between the scanner and the grammar. Their subject is `parser->word`. */
#pragma once

#include "translator/matlab/syntax/state.h"

/* scanner.l */
bool syntax_scanner_open(Parser *parser);
/* Reads one word, which may add any number of tokens to the queue. */
void syntax_scan_word(Parser *parser);
void syntax_scanner_close(Parser *parser);

/* context.c */
void syntax_locate_word(Parser *parser, size_t offset, size_t length);
const char *syntax_word_text(Parser *parser);
void syntax_add_token(Parser *parser, int kind);
/* Adds a token that is implied by the word, and stands before it. */
void syntax_insert_token(Parser *parser, int kind);
void syntax_end_statement(Parser *parser);
void syntax_add_literal(Parser *parser, Expr *literal);
void syntax_add_operator(Parser *parser, int kind);
void syntax_add_sign(Parser *parser);
/* ++ or --. Returns false if they are two signs. */
bool syntax_add_increment(Parser *parser);
void syntax_add_not(Parser *parser);
void syntax_add_line_break(Parser *parser);
void syntax_open_bracket(Parser *parser);
void syntax_close_bracket(Parser *parser);
bool syntax_quote_is_transpose(const Parser *parser);
void syntax_fail_unclosed_bracket(Parser *parser, const Bracket *bracket, const Token *found);

/* keyword.c */
/* Adds a keyword or a name. Returns true, and adds nothing, if the name starts a command. */
bool syntax_add_word(Parser *parser);
/* ?Name, which only the attributes in a classdef can hold. */
void syntax_add_metaclass(Parser *parser);
void syntax_add_end_of_file(Parser *parser);

/* lookahead.c. `text` points into the source. */
/* The first character after the word that is not a blank or a continuation. */
const char *syntax_peek(const Parser *parser);
bool syntax_word_is_followed_by_space(const Parser *parser);
bool syntax_is_statement_end(const char *text);
bool syntax_is_name_start(const char *text);
bool syntax_is_assignment(const char *text);
bool syntax_word_starts_command(const Parser *parser);
/* Reads the arguments of the command that the word names, and returns where they end. */
const char *syntax_add_command(Parser *parser);
/* The same for the rest of the line after a `!`. */
const char *syntax_add_shell_command(Parser *parser);

/* literal.c */
Expr *syntax_decimal(Parser *parser);
Expr *syntax_based_integer(Parser *parser);
Expr *syntax_quoted(Parser *parser);

/* comment.c */
void syntax_add_comment(Parser *parser, bool follows_code);

/* message.c */
const char *syntax_describe_token(Parser *parser, const Token *token);
void syntax_fail_stray_character(Parser *parser);
