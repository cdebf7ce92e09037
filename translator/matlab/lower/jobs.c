/* eval(MPI_Run(name, n, machines)) and eval(pRUN(...)), compiled. The statement becomes
 *
 *     switch MatMPI_Begin(command, {'MPI_Run:a', 'MPI_Run:b'})
 *       case 1, global MPI_COMM_WORLD; a; MatMPI_End;
 *       case 2, ...
 *
 * with a case for each name that the job may have, so a script runs in the driver's workspace as
 * any other script would. For the other ranks, each job also gets a function of its own. */
#include <string.h>

#include "translator/matlab/lower/lowering.h"
#include "translator/matlab/resolve/walk.h"

typedef struct Job {
    const char *name, *key;
    bool is_pmatlab;
} Job;
typedef LIST(Job) JobList;

/* Makes syntax that stands at one place of the source. */
typedef struct Maker {
    Arena *arena;
    Position position;
} Maker;

static Expr *make_expr(Maker maker, ExprKind kind, const char *text) {
    Expr *expr = NEW(maker.arena, Expr);
    *expr = (Expr){.kind = kind, .position = maker.position, .text = text, .length = strlen(text)};
    return expr;
}

static Expr *make_number(Maker maker, int number) {
    Expr *expr = make_expr(maker, EXPR_NUMBER, "");
    expr->number = number;
    return expr;
}

static Expr *make_call(Maker maker, const char *name, Expr *argument) {
    Expr *call = make_expr(maker, EXPR_PAREN, "");
    call->base = make_expr(maker, EXPR_NAME, name);
    PUSH(maker.arena, call->items, argument);
    return call;
}

static Stmt *make_stmt(Maker maker, StmtKind kind, Expr *value) {
    Stmt *stmt = NEW(maker.arena, Stmt);
    *stmt = (Stmt){.kind = kind, .position = maker.position, .value = value};
    return stmt;
}

static void add_command(Maker maker, StmtList *body, const char *name) {
    PUSH(maker.arena, *body, make_stmt(maker, STMT_EXPR, make_expr(maker, EXPR_NAME, name)));
}

/* What every rank runs. runtime/matlab/mpi/driver/request.c has the same as text. */
static StmtList make_job_body(Maker maker, Job job) {
    StmtList body = {0};
    Stmt *globals = make_stmt(maker, STMT_GLOBAL, NULL);
    PUSH(maker.arena, body, globals);
    PUSH(maker.arena, globals->names, "MPI_COMM_WORLD");
    if (job.is_pmatlab) {
        PUSH(maker.arena, globals->names, "pMATLAB");
        add_command(maker, &body, "pMatlab_Init");
    }
    add_command(maker, &body, job.name);
    if (job.is_pmatlab)
        add_command(maker, &body, "pMatlab_Finalize");
    return body;
}

static bool is_starter(const char *name) {
    return strcmp(name, "MPI_Run") == 0 || strcmp(name, "pRUN") == 0;
}

static bool is_job_call(const Expr *expr) {
    return expr->kind == EXPR_PAREN && expr->base->kind == EXPR_NAME &&
           is_starter(expr->base->text) && expr->items.count > 0;
}

static void add_job(Lowering *lowering, JobList *jobs, const char *starter, const char *name) {
    const char *key = arena_format(lowering->program->arena, "%s:%s", starter, name);
    FOR_EACH (job, *jobs)
        if (strcmp(job.key, key) == 0)
            return;
    PUSH(lowering->arena, *jobs, ((Job){name, key, strcmp(starter, "pRUN") == 0}));
}

static void add_jobs(Lowering *lowering, JobList *jobs, const char *starter, const Expr *name) {
    Program *program = lowering->program;
    if (is_text_literal(name)) {
        add_job(lowering, jobs, starter, name->text);
        return;
    }
    program->computes_job_name = true;
    FOR_EACH (candidate, program->job_names) {
        if (!program_can_run(program, lowering->file, candidate))
            continue;
        const Function *function = program_resolve(program, lowering->file, candidate);
        if (function->kind != FUNCTION_SCRIPT || !is_running(lowering, function))
            add_job(lowering, jobs, starter, candidate);
    }
}

/* Where the argument of an eval comes from. */
typedef struct Command {
    Lowering *lowering;
    const char *variable;
    JobList jobs;
    bool may_be_job, may_be_other;
} Command;

static void add_source(Command *command, const Expr *call) {
    command->may_be_job = true;
    if (!command->lowering->is_in_job && !command->lowering->function->is_job) /* none nest */
        add_jobs(command->lowering, &command->jobs, call->base->text, call->items.items[0]);
}

static void find_source(const Stmt *stmt, void *context) {
    Command *command = context;
    FOR_EACH (target, stmt->targets) {
        if (!root_name(target) || strcmp(root_name(target), command->variable) != 0)
            continue;
        if (stmt->kind == STMT_ASSIGN && target->kind == EXPR_NAME && is_job_call(stmt->value))
            add_source(command, stmt->value);
        else
            command->may_be_other = true;
    }
}

static Command trace_command(Lowering *lowering, const Expr *argument) {
    Command command = {.lowering = lowering, .variable = argument->text};
    const Function *function = lowering->function;
    if (is_job_call(argument)) {
        add_source(&command, argument);
    } else if (argument->kind == EXPR_NAME) {
        bool is_own_code = function->syntax && lowering->file == function->file;
        walk_statements(is_own_code ? function->syntax->body : lowering->file->syntax->script,
                        find_source, &command);
    }
    return command;
}

/* The brackets keep it from being taken for a job again. */
static Clause make_plain_eval(Maker maker, Expr *argument) {
    Expr *group = make_expr(maker, EXPR_GROUP, "");
    group->base = argument;
    Clause otherwise = {0};
    PUSH(maker.arena, otherwise.body, make_stmt(maker, STMT_EXPR, make_call(maker, "eval", group)));
    return otherwise;
}

Stmt *job_statement(Lowering *lowering, const Stmt *stmt) {
    const ExprList *args = statement_arguments(stmt, "eval");
    Command command =
        args && args->count == 1 ? trace_command(lowering, args->items[0]) : (Command){0};
    if (!command.may_be_job)
        return NULL;
    Maker maker = {lowering->arena, stmt->position};
    Expr *begin = make_call(maker, "MatMPI_Begin", args->items[0]);
    Expr *keys = make_expr(maker, EXPR_CELL, ""), *row = make_expr(maker, EXPR_ROW, "");
    PUSH(maker.arena, begin->items, keys);
    PUSH(maker.arena, begin->items, make_number(maker, command.may_be_other));
    Stmt *choice = make_stmt(maker, STMT_SWITCH, begin);
    FOR_EACH (job, command.jobs) {
        PUSH(maker.arena, row->items, make_expr(maker, EXPR_CHARS, job.key));
        Clause clause = {make_number(maker, job_index + 1), make_job_body(maker, job)};
        add_command(maker, &clause.body, "MatMPI_End");
        PUSH(maker.arena, choice->clauses, clause);
    }
    if (row->items.count > 0)
        PUSH(maker.arena, keys->items, row);
    if (command.may_be_other)
        PUSH(maker.arena, choice->clauses, make_plain_eval(maker, args->items[0]));
    return choice;
}

static Function *job_function(Lowering *lowering, const char *starter, Job job) {
    Program *program = lowering->program;
    Function *function = table_get(&program->jobs, job.key);
    if (function)
        return function;
    Maker maker = {program->arena, lowering->position};
    FunctionSyntax *syntax = NEW(program->arena, FunctionSyntax);
    *syntax = (FunctionSyntax){
        .position = maker.position, .name = starter, .body = make_job_body(maker, job)};
    function = NEW(program->arena, Function);
    *function = (Function){.kind = FUNCTION_USER,
                           .name = starter,
                           .key = job.key,
                           .scope = "",
                           .file = lowering->file,
                           .position = maker.position,
                           .syntax = syntax,
                           .has_handle = true,
                           .is_job = true};
    table_set(program->arena, &program->jobs, job.key, function);
    return function;
}

void note_job_call(Lowering *lowering, const Function *callee, ExprList args) {
    if (!lowering->literals || !callee->builtin || !is_starter(callee->name) || args.count == 0)
        return;
    Program *program = lowering->program;
    program->starts_jobs = true;
    JobList jobs = {0};
    add_jobs(lowering, &jobs, callee->name, args.items[0]);
    FOR_EACH (job, jobs)
        if (program_can_run(program, lowering->file, job.name))
            note_reached(program, job_function(lowering, callee->name, job));
    /* For a command that reaches eval by a way that cannot be followed. */
    static const char *const steps[] = {"MatMPI_Begin", "MatMPI_End"};
    for (size_t k = 0; k < sizeof steps / sizeof *steps; k++) {
        Function *step = program_operator(program, steps[k]);
        step->has_handle = true;
        note_reached(program, step);
    }
}

typedef struct NameFinder {
    Program *program;
    File *file;
    const Expr *used_up; /* the literal name in the last call of MPI_Run: it goes nowhere else */
} NameFinder;

static void note_name(NameFinder *finder, const char *text) {
    Program *program = finder->program;
    if (!has_name(program->job_names, text) && program_can_run(program, finder->file, text))
        PUSH(program->arena, program->job_names, text);
}

static void note_names_that_begin(NameFinder *finder, const char *prefix, size_t length) {
    enum { SHORTEST_PREFIX = 2 };
    FOR_EACH (folder, finder->program->folders)
        FOR_EACH (name, *program_files_in(finder->program, folder))
            if (length >= SHORTEST_PREFIX && strncmp(name, prefix, length) == 0)
                note_name(finder, name);
}

/* A literal is a whole name, or its start in sprintf('job%d', k) and ['job' suffix]. */
static void note_literal(const Expr *expr, void *context) {
    NameFinder *finder = context;
    if (is_job_call(expr))
        finder->used_up = expr->items.items[0];
    const Expr *first =
        expr->kind == EXPR_ROW && expr->items.count > 1 ? expr->items.items[0] : NULL;
    if (first && is_text_literal(first) && !is_text_literal(expr->items.items[1]))
        note_names_that_begin(finder, first->text, first->length);
    if (expr == finder->used_up || !is_text_literal(expr))
        return;
    note_name(finder, expr->text);
    if (strchr(expr->text, '%'))
        note_names_that_begin(finder, expr->text, strcspn(expr->text, "%"));
}

bool find_job_names(Program *program) {
    int known = program->job_names.count;
    for (int k = 0; program->computes_job_name && k < program->opened.count; k++) {
        NameFinder finder = {.program = program, .file = program->opened.items[k]};
        if (!finder.file->is_library)
            walk_file_expressions(finder.file->syntax, note_literal, &finder);
    }
    return program->job_names.count != known;
}
