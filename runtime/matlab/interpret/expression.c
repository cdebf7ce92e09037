/* Literals, operators and conditions. An operator is a call of the built-in that it stands for. */
#include <string.h>

#include "darray/build.h"
#include "runtime/matlab/compiled/variables.h"
#include "runtime/matlab/core/language.h"
#include "runtime/matlab/interpret/interpreter.h"

static DArray *number_of(const Expr *expr) {
    DaClass cls = DA_DOUBLE;
    if (expr->integer_class)
        da_class_from_name(expr->integer_class, &cls);
    return da_scalar_of(cls, expr->number);
}

static DArray *evaluate_row(Run *run, const Expr *row, bool is_cell) {
    size_t mark = da_mark();
    DArray **items = (DArray **)da_scratch(row->items.count, sizeof(DArray *));
    FOR_EACH (item, row->items)
        items[item_index] = mm_evaluate_list(run, item, 1);
    return da_drain_keeping(mark, is_cell ? mm_cell_row(row->items.count, items)
                                          : mm_concat(1, row->items.count, items));
}

static DArray *evaluate_brackets(Run *run, const Expr *expr) {
    bool is_cell = expr->kind == EXPR_CELL;
    if (expr->items.count == 0)
        return is_cell ? mm_cell_row(0, NULL) : da_empty();
    DArray **rows = (DArray **)da_scratch(expr->items.count, sizeof(DArray *));
    FOR_EACH (row, expr->items)
        rows[row_index] = evaluate_row(run, row, is_cell);
    return expr->items.count == 1 ? rows[0] : mm_concat(0, expr->items.count, rows);
}

/* Also a range, whose operands are those of `colon`. */
static DArray *evaluate_operator(Run *run, const char *name, ExprList items) {
    size_t mark = da_mark();
    DArray *operands[3];
    FOR_EACH (item, items)
        operands[item_index] = mm_evaluate(run, item);
    return da_drain_keeping(mark, mm_call1(mm_operator_named(name), items.count, operands));
}

static bool operand_truth(Run *run, const Expr *expr) {
    return mm_operand_truth(mm_testable(mm_evaluate(run, expr)));
}

static bool evaluate_short_circuit(Run *run, const Expr *expr) {
    bool left = operand_truth(run, expr->items.items[0]);
    return left == (expr->kind == EXPR_OR) ? left : operand_truth(run, expr->items.items[1]);
}

/* In a condition, a | b and a & b stop after a scalar that decides them, as || and && do. */
static DArray *condition_value(Run *run, const Expr *expr) {
    while (expr->kind == EXPR_GROUP)
        expr = expr->base;
    bool is_or = expr->kind == EXPR_OPERATOR && strcmp(expr->text, "or") == 0;
    if (!is_or && (expr->kind != EXPR_OPERATOR || strcmp(expr->text, "and") != 0))
        return mm_evaluate(run, expr);
    DArray *operands[2] = {condition_value(run, expr->items.items[0])};
    if (mm_decides(operands[0], is_or))
        return da_bool(is_or);
    operands[1] = condition_value(run, expr->items.items[1]);
    return mm_call1(mm_operator_named(expr->text), 2, operands);
}

bool mm_evaluate_condition(Run *run, const Expr *expr) {
    mm_frame->line = run->line_base + expr->position.line;
    bool truth = da_truth(mm_testable(condition_value(run, expr)));
    mm_drain();
    return truth;
}

DArray *mm_evaluate_list(Run *run, const Expr *expr, int nargout) {
    switch (expr->kind) {
    case EXPR_NUMBER: return number_of(expr);
    case EXPR_IMAGINARY: return da_complex(0, expr->number);
    case EXPR_CHARS: return da_text_sized(expr->text, expr->length);
    case EXPR_STRING: return da_string(da_text_sized(expr->text, expr->length));
    case EXPR_COLON: return da_text(":");
    case EXPR_END: return mm_evaluate_end(run);
    case EXPR_OPERATOR: return evaluate_operator(run, expr->text, expr->items);
    case EXPR_RANGE: return evaluate_operator(run, "colon", expr->items);
    case EXPR_AND:
    case EXPR_OR: return da_bool(evaluate_short_circuit(run, expr));
    case EXPR_GROUP: return mm_evaluate_list(run, expr->base, nargout);
    case EXPR_MATRIX:
    case EXPR_CELL: return evaluate_brackets(run, expr);
    case EXPR_HANDLE: return mm_evaluate_handle(run, expr->text);
    case EXPR_LAMBDA: return mm_make_lambda(run->scope, expr, true);
    case EXPR_NAME:
    case EXPR_PAREN:
    case EXPR_BRACE:
    case EXPR_FIELD:
    case EXPR_DYNAMIC_FIELD: return mm_evaluate_access(run, expr, nargout);
    case EXPR_IGNORE:
    case EXPR_ROW: break;
    }
    da_fail("MATLAB:m_syntax_error", "'~' stands for an output only on the left of an assignment.");
}

DArray *mm_evaluate_cleanly(Run *run, const Expr *expr, int nargout) {
    size_t mark = da_mark();
    return da_drain_keeping(mark, mm_evaluate_list(run, expr, nargout));
}

DArray *mm_evaluate(Run *run, const Expr *expr) {
    return mm_single(mm_evaluate_list(run, expr, 1));
}
