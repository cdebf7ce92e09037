/* What is malformed or not supported is refused at its cause, in words that say what to do. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "translator/matlab/syntax/tests/outline.h"

static void expected_things(void **state) {
    (void)state;
    static const Example examples[] = {
        {"x = ;", "1:5: expected a value, but found ';'"},
        {"x = 1 +\n2",
         "1:8: expected a value, but found the end of the line; '...' continues a line"},
        {"x = 1 2", "1:7: expected an operator or the end of the statement, but found '2'"},
        {"f(1 2)", "1:5: expected an operator, ',' or ')', but found '2'"},
        {"[1,,2]", "1:4: expected a value or ']', but found ','"},
        {"* 2", "1:1: expected a statement, but found '*'"},
        {"for 1", "1:5: expected a name or '(', but found '1'"},
        {"for k 1", "1:7: expected '='"},
        {"s.1 = 2", "1:2: expected an operator"},
        {"switch k\nx = 1\nend", "2:1: expected 'case', 'otherwise' or 'end', but found 'x'"},
        {"if a, else, else, end", "1:13: expected a statement or 'end', but found 'else'"},
        {"if x = 1, end",
         "1:6: expected an operator or the end of the statement, but found '='; '==' compares"},
        {"x = if", "1:5: expected a value, but found 'if'"},
    };
    CHECK(examples, .octave_strings = false);
}

static void unclosed_things(void **state) {
    (void)state;
    static const Example examples[] = {
        {"x = [1 2\ny = 3", "1:5: this '[' is not closed: expected ']' before '=' on line 2"},
        {"x = f(1\ny = 3", "1:6: this '(' is not closed: expected ')' before 'y' on line 2"},
        {"x = f(1;", "1:6: this '(' is not closed: expected ')' before ';'"},
        {"x = {1\nif a", "1:5: this '{' is not closed: expected '}' before 'if' on line 2"},
        {"x = (1]", "1:5: this '(' is not closed: expected ')' before ']'"},
        {"x = [1", "1:5: this '[' is not closed: expected ']' before the end of the file"},
        {"x = 1)", "1:6: this ')' has no bracket to close"},
        {"x = 'abc\n'", "1:5: this text has no closing '"},
        {"x = 'abc''", "1:5: this text has no closing '"},
        {"disp 'abc", "1:1: 'disp' is read as a command here"},
        {"a\n%{\nb", "2:1: this block comment is not closed"},
        {"a\nwhile b\nc", "2:1: this 'while' is not closed: it needs an 'end'"},
        {"for k = 1:2\n  if k\n    a\nend", "2:3: this 'if' is not closed"},
        {"function f\nif a\nfunction g",
         "2:1: this 'if' is not closed: it needs an 'end', since a function cannot"},
        {"function f\nend\nfunction g", "3:1: this 'function' is not closed"},
        {"while a\nif b\nendwhile", "2:1: this 'if' is not closed"},
        {"do\nend", "1:1: this 'do' is not closed: it needs an 'until'"},
        {"a\nend", "2:1: this 'end' belongs to no open block"},
        {"else", "1:1: this 'else' belongs to no if block"},
    };
    CHECK(examples, .octave_strings = false);
}

static void misplaced_things(void **state) {
    (void)state;
    static const Example examples[] = {
        {"1 = x", "1:1: only a variable or a part of one can be assigned to"},
        {"[a, b + 1] = f", "1:7: only a variable"},
        {"[a; b] = f", "1:1: the outputs of a call form one row"},
        {"x = [~, 1]", "1:6: a lone ~ belongs among the outputs"},
        {"x = [end]", "1:6: 'end' is a keyword, and has a value only in a subscript"},
        {"if a, break, end", "1:7: 'break' is only allowed in a loop"},
        {"function f(a, a)", "1:15: 'a' is named twice"},
        {"function f\nfunction f", "2:10: the function 'f' is already defined on line 1"},
        {"function f\nend\nx = 1", "3:1: this statement is outside every function"},
        {"function f(a)\narguments\nb\nend", "3:1: 'b' is not a parameter of 'f'"},
        {"x = 2y", "1:5: this number is malformed"},
        {"x = 0x100u8", "1:5: this number does not fit in 8 bits"},
        {"x = ‘a’",
         "1:5: the character '‘' (U+2018) is allowed only in quotes and comments; use a plain '"},
    };
    CHECK(examples, .octave_strings = false);
}

static void unsupported_things(void **state) {
    (void)state;
    static const Example examples[] = {
        {"classdef A\nproperties (Odd)\nend\nend", "2:13: the attribute 'Odd' is not supported"},
        {"classdef A\nproperties\nx\nx\nend\nend", "4:1: 'x' is already defined on line 3"},
        {"classdef A\nmethods\nfunction y = get.y(a)\nend\nend\nend", "3:1: 'get.y' must be get."},
        {"classdef A\nproperties\nend", "1:1: this 'classdef' is not closed"},
        {"classdef A\nend\nx = 1", "3:1: expected"},
        {"spmd\nend", "1:1: 'spmd' is not supported"},
        {"unwind_protect\n", "1:1: this 'unwind_protect' is not closed"},
        {"2^-1^-2^3", "1:8: this chain of powers with signed exponents is ambiguous"},
        {"function f(a = 1)", "1:14: expected ',' or ')', but found '='; a default value belongs"},
        {"for [v, k] = s", "1:5: expected a name or '(', but found '['; a loop over a struct's"},
        {"!", "1:1: expected a shell command after '!'"},
        {"x = ?A", "1:5: metaclass queries with ? are not supported"},
        {"function f\nfunction g\nend", "1:1: this 'function' is not closed"},
        {"function f(a)\narguments (Repeating)\na = 1\nend",
         "3:1: only a plain input can have a default"},
        {"function f(a, b)\narguments\na.x\nb\nend", "1:1: 'b' is out of order"},
        {"y = x++;", "1:6: expected an operator or the end of the statement, but found '++'; it is "
                     "supported only"},
    };
    CHECK(examples, .octave_strings = false);
}

static void unsupported_octave(void **state) {
    (void)state;
    static const Example examples[] = {
        {"y = ++x;", "1:5: expected a value, but found '++'; it is supported only as a statement"},
        {"f(x = 1)", "1:3: an assignment inside an expression is not supported"},
    };
    CHECK(examples, .octave_strings = true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expected_things),    cmocka_unit_test(unclosed_things),
        cmocka_unit_test(misplaced_things),   cmocka_unit_test(unsupported_things),
        cmocka_unit_test(unsupported_octave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
