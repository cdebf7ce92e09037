/* The parser's entry. All state is in one Parser on the stack; state.h describes the parts. */
#include "translator/matlab/syntax/parse.h"

#include "translator/matlab/syntax/parser.h"
#include "translator/matlab/syntax/tokens.h"
#include "translator/matlab/syntax/tree.h"

static FileSyntax *read_file(Parser *parser) {
    parser->word.position = (Position){parser->source, 1, 1};
    parser->at_statement_start = true;
    parser->file = NEW(parser->arena, FileSyntax);
    *parser->file = (FileSyntax){.source = parser->source, .is_script = true};
    if (!syntax_scanner_open(parser)) {
        syntax_fail(parser, parser->word.position, "out of memory");
        return NULL;
    }
    syntax_bison_parse(parser);
    syntax_scanner_close(parser);
    if (parser->failed)
        return NULL;
    syntax_attach_comments(parser);
    return parser->file;
}

FileSyntax *syntax_parse(Arena *arena, const Source *source, SyntaxOptions options,
                         SyntaxError *error) {
    const Parser start = {.arena = arena, .source = source, .options = options, .error = error};
    Parser parser = start;
    FileSyntax *file = read_file(&parser);
    if (!parser.must_nest)
        return file;
    parser = start;
    parser.nests = true;
    return read_file(&parser);
}
